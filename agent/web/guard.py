"""Keeps other web sites away from a server that trusts whoever can reach it."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that a forwarded one works.
_LOCAL_HOST = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class LocalOnly:
    """The Host check stops DNS rebinding; the Origin check stops another page from posting here."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = _objection(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        app = JSONResponse({"error": objection}, 403) if objection else self._app
        await app(scope, receive, send_with_headers)


def _objection(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host):
        return "the Host must be 127.0.0.1 or localhost"
    from_elsewhere = path.startswith("/api") and headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "requests from another Origin are refused"
    return None
