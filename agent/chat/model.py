"""The language model that runs a chat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, message_chunk_to_message
from langchain_core.tools import BaseTool

from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.speech import Speech
from cluewright.models.chat import failure_of, tokens_spent
from cluewright.models.clients import build_chat_model
from cluewright.models.faults import CallFailed, redact, with_retries
from cluewright.models.settings import Settings
from cluewright.models.spending import meter_of


class ChatModel:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._model = settings, settings.role()
        self._client = build_chat_model(self._model, settings)

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        """None when offline, and for a local model, which cannot call tools."""
        return cls(settings) if settings.calls_model and not settings.role().is_local else None

    def reply(
        self, messages: Sequence[BaseMessage], tools: Sequence[BaseTool], desk: Desk, say: Callable[[str], None]
    ) -> AIMessage:
        """Streams one reply to `say`, and returns it whole. Raises `CallFailed` if there is none."""
        client, meter = self._client.bind_tools(tools), meter_of(self._settings)
        meter.check()

        def stream() -> Any:
            speech = Speech(desk, partial(redact, model=self._model), say)
            whole: Any = AIMessageChunk(content="")
            try:
                for chunk in client.stream(messages):
                    whole += chunk
                    speech.add(str(chunk.text))
            except Exception:
                if speech.said:
                    return None  # a retry would say it all again
                raise
            speech.end()
            return message_chunk_to_message(whole)

        message: AIMessage | None = with_retries(stream, self._model, self._settings)
        if message is None:
            raise CallFailed("the reply broke off")
        meter.add(tokens_spent(messages, message))
        if failure := failure_of(message):
            raise CallFailed(failure)
        return redact(message, self._model)
