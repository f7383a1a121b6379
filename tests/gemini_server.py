"""A loopback server that speaks Gemini's REST protocol, so that tests run the real client.

Set `server.respond` to a function from a `Request` to a string or a `Response`, or call `server.script(...)`.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key-that-must-stay-secret"
MODEL = "google_genai:gemini-3.8-flash"
SIGNATURE = "c2lnbmF0dXJl"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 7


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def parts(self):
        return [part for content in self.body["contents"] for part in content["parts"]]

    @property
    def text(self):
        """All the conversation's text."""
        return "\n".join(part.get("text", "") for part in self.parts)

    @property
    def last_text(self):
        return self.parts[-1].get("text", "")

    @property
    def tool_results(self):
        return [part["functionResponse"] for part in self.parts if "functionResponse" in part]

    @property
    def tool_names(self):
        return [each["name"] for tool in self.body.get("tools", []) for each in tool["functionDeclarations"]]


@dataclass
class Response:
    body: dict | str
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0


def reply(*parts, finish="STOP"):
    content = {"role": "model", "parts": [{"text": part} if isinstance(part, str) else part for part in parts]}
    usage = {
        "promptTokenCount": INPUT_TOKENS,
        "candidatesTokenCount": OUTPUT_TOKENS,
        "totalTokenCount": INPUT_TOKENS + OUTPUT_TOKENS,
    }
    return Response({"candidates": [{"content": content, "finishReason": finish}], "usageMetadata": usage})


def tool_call(name, /, **arguments):
    return reply({"functionCall": {"name": name, "args": arguments}, "thoughtSignature": SIGNATURE})


def error(status, message="Something went wrong.", retry_delay=None):
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": retry_delay}] if retry_delay else []
    return Response({"error": {"code": status, "message": message, "status": "ERROR", "details": details}}, status)


def daily_quota_spent():
    spent = error(429, "You exceeded your current quota.", retry_delay="36s")
    violations = [{"quotaId": "GenerateRequestsPerDayPerProjectPerModel-FreeTier"}]
    spent.body["error"]["details"] += [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": violations}
    ]
    return spent


def blocked():
    return Response({"promptFeedback": {"blockReason": "SAFETY"}})


def hang(seconds=30):
    return Response({}, delay=seconds)


class GeminiServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.respond = lambda request: "I have no idea."
        self.closing = threading.Event()

    def script(self, *responses):
        """Gives these responses in turn, and the last one from then on."""
        waiting = list(responses)
        self.respond = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        response = self.server.respond(request)
        if isinstance(response, str):
            response = reply(response)
        if self.server.closing.wait(response.delay):
            return
        streams = ":streamGenerateContent" in self.path and response.status == 200
        payload = response.body if isinstance(response.body, str) else json.dumps(response.body)
        if streams and isinstance(response.body, dict):
            payload = "".join(f"data: {json.dumps(chunk)}\r\n\r\n" for chunk in _chunks(response.body))
        self.send_response(response.status)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.send_header("Content-Length", str(len(payload.encode())))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload.encode())

    def log_message(self, *_):
        pass


def _chunks(body):
    """A reply as a stream: one part a chunk, with the finish reason and the usage on the last."""
    for candidate in body.get("candidates", []):
        *early, last = candidate["content"]["parts"] or [{"text": ""}]
        for part in early:
            yield {"candidates": [{"content": {"role": "model", "parts": [part]}}]}
        body = {**body, "candidates": [{**candidate, "content": {"role": "model", "parts": [last]}}]}
    yield body
