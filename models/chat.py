"""Gemini, or any other LangChain chat model, as a back end."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from statistics import fmean
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.tools import BaseTool

from cluewright.models.backend import CUT_OFF, EMPTY, Backend, Reply
from cluewright.models.clients import api_key, base_url, build_chat_model
from cluewright.models.faults import CallFailed, redact, with_retries
from cluewright.models.settings import GEMINI, ModelSettings, Settings, SettingsError
from cluewright.models.spending import CHARACTERS_A_TOKEN
from cluewright.prompts.build import Prompt

_CUT_OFF_REASONS = {"MAX_TOKENS", "LENGTH"}
_ORDINARY_REASONS = {"", "STOP", "END_TURN", "TOOL_CALLS", "TOOL_USE"}


def failure_of(message: AIMessage) -> str | None:
    """Why a reply is of little or no use. Clients return blocked and cut-off replies without raising."""
    details = message.response_metadata
    finish = str(details.get("finish_reason") or details.get("stop_reason") or details.get("done_reason") or "").upper()
    if blocked := (details.get("prompt_feedback") or {}).get("block_reason"):
        return f"the prompt was blocked ({getattr(blocked, 'name', blocked)})"
    if finish in _CUT_OFF_REASONS:
        return CUT_OFF
    if str(message.text).strip() or message.tool_calls:
        return None
    return EMPTY if finish in _ORDINARY_REASONS else f"the reply was blocked or malformed ({finish})"


def tokens_spent(asked: Sequence[BaseMessage], reply: AIMessage) -> int:
    if reply.usage_metadata and (counted := reply.usage_metadata["total_tokens"]):
        return counted
    return sum(len(each.text) for each in (*asked, reply)) // CHARACTERS_A_TOKEN


class ChatBackend(Backend):
    calls_tools = True

    def __init__(self, model: ModelSettings, settings: Settings) -> None:
        super().__init__(model, settings)
        # Its own threads bound the requests in flight, however many clues and attempts are waiting.
        self._requests = ThreadPoolExecutor(settings.concurrency)
        self._building = threading.Lock()
        self._is_down = self._refuses_tools = False
        self._stops: list[str] = []  # why the run could not go on, each time
        # Gemini's client takes two seconds to import, and `hybrid` often needs no call.
        api_key(model)
        self._client = None if model.provider == GEMINI and not model.options else build_chat_model(model, settings)

    def source(self) -> object:
        return base_url(self.model)

    def generate(self, prompt: Prompt, keys: list[str], tools: Sequence[BaseTool]) -> Iterator[tuple[str, Reply]]:
        with self._building:
            self._client = self._client or build_chat_model(self.model, self.settings)
        messages, stops = prompt.messages(), len(self._stops)
        waiting = {self._requests.submit(self._ask, messages, tools, stops): key for key in keys}
        try:
            for request in as_completed(waiting):
                if not request.exception():
                    yield waiting[request], request.result()
            for request in waiting:
                request.result()  # raises only now, when every reply that was paid for has been handed over
        finally:
            for request in waiting:
                request.cancel()

    def tokens_in(self, message: AIMessage) -> int:
        return message.usage_metadata["output_tokens"] if message.usage_metadata else 1

    def _ask(self, messages: list[BaseMessage], tools: Sequence[BaseTool], stops: int) -> Reply:
        if len(self._stops) > stops:  # the run was stopped while this waited its turn
            raise SettingsError(self._stops[-1])
        self.meter.check()
        try:
            message = redact(self._invoke(messages, tools), self.model)
        except SettingsError as error:
            self._stops.append(str(error))
            raise
        except CallFailed as error:
            self._is_down = True
            return Reply(failure=str(error))
        self._is_down = False
        self.meter.add(tokens_spent(messages, message))
        usage: Any = message.usage_metadata or {}
        scored = message.response_metadata.pop("logprobs", None)
        tokens = scored.get("content") if isinstance(scored, dict) else scored  # OpenAI's shape, or Ollama's
        logprob = fmean(token["logprob"] for token in tokens) if tokens else None
        return Reply(message, logprob, failure_of(message), usage.get("input_tokens", 0), usage.get("output_tokens", 0))

    def _invoke(self, messages: list[BaseMessage], tools: Sequence[BaseTool]) -> AIMessage:
        assert self._client
        tools = () if self._refuses_tools else tools
        client = self._client.bind_tools(tools) if tools else self._client
        try:
            # Once a call has failed all its tries, the rest get one each until the server answers again.
            return with_retries(lambda: client.invoke(messages), self.model, self.settings, not self._is_down)
        except CallFailed as error:
            if not (tools and error.refuses_tools):
                raise
        self._refuses_tools = True
        return self._invoke(messages, ())
