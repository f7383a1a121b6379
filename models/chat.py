"""Gemini, or any other LangChain chat model, as a back end."""

import json
import logging
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.tools import BaseTool

from cluewright.models.backend import CUT_OFF, EMPTY, Backend, Reply
from cluewright.models.faults import CallFailed, redact, with_retries
from cluewright.models.settings import ModelSettings, Settings, SettingsError
from cluewright.prompts.build import Prompt

GEMINI = "google_genai"
_CUT_OFF_REASONS = {"MAX_TOKENS", "LENGTH"}
_ORDINARY_REASONS = {"", "STOP", "END_TURN", "TOOL_CALLS", "TOOL_USE"}


def api_key(model: ModelSettings) -> str | None:
    """The key, or None where the provider's own client looks for it."""
    names = (
        [model.api_key_env]
        if model.api_key_env
        else ["GOOGLE_API_KEY", "GEMINI_API_KEY"]
        if model.provider == GEMINI
        else []
    )
    if not names:
        # Otherwise the client would send OPENAI_API_KEY to somebody else's server.
        return "none" if model.provider == "openai" and model.base_url else None
    for name in names:
        if key := os.environ.get(name, "").strip():
            return key
    raise SettingsError(f"{model.model} needs a key: set {names[0]}")


def build_chat_model(model: ModelSettings, settings: Settings) -> BaseChatModel:
    """A client that never retries by itself: call it through `with_retries`."""
    if model.is_local:
        raise SettingsError(f"{model.model} cannot call tools here; serve it with vLLM or Ollama and use openai:NAME")
    from langchain.chat_models import init_chat_model

    options: dict[str, Any] = {
        "api_key": api_key(model),
        "base_url": base_url(model),
        "timeout": settings.timeout,
        "max_retries": 0,
        "max_tokens": model.max_tokens,
        "temperature": model.temperature,
        "logprobs": model.logprobs or None,
    }
    if model.provider == GEMINI:
        options["max_retries"] = 1  # this client counts tries
        if model.temperature == 1 and "gemini" in model.name:
            del options["temperature"]  # it is the default, and current models warn when it is set
        for library in ("langchain_google_genai", "google_genai"):
            logging.getLogger(library).setLevel(logging.ERROR)  # each result reports its own faults
    try:
        given = {name: value for name, value in options.items() if value is not None}
        client: BaseChatModel = init_chat_model(model.name, model_provider=model.provider, **given)
    except Exception as error:
        cause = redact(" ".join(str(error).split()), model)
    else:
        return client
    raise SettingsError(f"cannot use {model.model}: {cause[:300]}")


def base_url(model: ModelSettings) -> str | None:
    variable = {GEMINI: "GOOGLE_GEMINI_BASE_URL", "openai": "OPENAI_BASE_URL"}.get(model.provider)
    return model.base_url or (variable and os.environ.get(variable)) or None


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


class ChatBackend(Backend):
    calls_tools = True

    def __init__(self, model: ModelSettings, settings: Settings) -> None:
        super().__init__(model, settings)
        # Its own threads bound the requests in flight, however many clues and attempts are waiting.
        self._requests = ThreadPoolExecutor(settings.concurrency)
        self._building = threading.Lock()
        self._is_down = False
        # Gemini's client takes two seconds to import, and `hybrid` often needs no call.
        api_key(model)
        self._client = None if model.provider == GEMINI else build_chat_model(model, settings)

    def source(self) -> object:
        return base_url(self.model)

    def generate(self, prompt: Prompt, keys: list[str], tools: Sequence[BaseTool]) -> Iterator[tuple[str, Reply]]:
        with self._building:
            self._client = self._client or build_chat_model(self.model, self.settings)
        client = self._client.bind_tools(tools) if tools else self._client
        waiting = {self._requests.submit(self._ask, client, prompt.messages()): key for key in keys}
        try:
            for request in as_completed(waiting):
                yield waiting[request], request.result()
        finally:
            for request in waiting:
                request.cancel()

    def _ask(self, client: Any, messages: list[BaseMessage]) -> Reply:
        try:
            # Once a call has failed all its tries, the rest get one each until the server answers again.
            message = with_retries(lambda: client.invoke(messages), self.model, self.settings, not self._is_down)
        except CallFailed as error:
            self._is_down = True
            return Reply(failure=str(error))
        self._is_down = False
        message.content = json.loads(redact(json.dumps(message.content), self.model))
        usage = message.usage_metadata or {}
        tokens = (message.response_metadata.pop("logprobs", None) or {}).get("content")
        logprob = sum(token["logprob"] for token in tokens) if tokens else None
        return Reply(message, logprob, failure_of(message), usage.get("input_tokens", 0), usage.get("output_tokens", 0))
