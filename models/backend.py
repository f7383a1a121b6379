"""What every language model back end shares: the allowance, the reply cache and the record of calls."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from langchain_core.callbacks import dispatch_custom_event
from langchain_core.messages import AIMessage, message_to_dict, messages_from_dict
from langchain_core.tools import BaseTool

from cluewright.models import cache
from cluewright.models.faults import redact
from cluewright.models.ledger import ASKED, Call, Ledger
from cluewright.models.settings import ModelSettings, Settings
from cluewright.models.spending import meter_of
from cluewright.prompts.build import Prompt

CUT_OFF = "the reply was cut off (raise max_tokens)"
EMPTY = "the reply was empty"
STORED_VERSION = 2


@dataclass(frozen=True)
class Reply:
    """A reply that was cut off has both its text and a failure."""

    message: AIMessage = field(default_factory=lambda: AIMessage(""))
    logprob: float | None = None  # the mean for each token
    failure: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def text(self) -> str:
        return str(self.message.text)

    @property
    def has_content(self) -> bool:
        return bool(self.text.strip() or self.message.tool_calls)


class Backend(ABC):
    calls_tools = False

    def __init__(self, model: ModelSettings, settings: Settings) -> None:
        self.model = model
        self.settings = settings
        self.meter = meter_of(settings)

    @abstractmethod
    def generate(self, prompt: Prompt, keys: list[str], tools: Sequence[BaseTool]) -> Iterator[tuple[str, Reply]]:
        """One reply for each key, as each arrives. A key identifies a sample, and can seed it."""

    @abstractmethod
    def source(self) -> object:
        """Whatever decides the replies, apart from the settings: a server's address, or an adapter's version."""

    @abstractmethod
    def tokens_in(self, message: AIMessage) -> int:
        """The length of a reply that was cached without it."""

    def sample(self, prompt: Prompt, count: int, ledger: Ledger, tools: Sequence[BaseTool] = ()) -> list[Reply]:
        """Up to `count` independent replies, as far as the allowance goes."""
        request = self._identify(prompt, tools)
        keys = [
            cache.key_of([request, ledger.place, len(ledger.calls) + index]) for index in range(ledger.grant(count))
        ]
        held: dict[str, Reply] = {}
        if self.settings.cache and keys:
            with _unless_cache_fails(ledger):
                held = {key: self._from_stored(stored) for key, stored in cache.load(keys).items()}

        replies = dict(held)
        if missing := [key for key in keys if key not in held]:
            for key, reply in self.generate(prompt, missing, tools):
                replies[key] = reply
                if self.settings.cache and reply.has_content:
                    with _unless_cache_fails(ledger):
                        cache.store(key, _to_stored(reply))
        calls = [self._call(prompt, replies[key], cached=key in held) for key in keys]
        for call in calls:
            ledger.record(call)
        if calls:
            with suppress(RuntimeError):  # outside a graph, no trace is listening
                dispatch_custom_event(ASKED, {"messages": prompt.messages(), "calls": calls})
        return [replies[key] for key in keys]

    def _identify(self, prompt: Prompt, tools: Sequence[BaseTool]) -> str:
        # Tool calls are named without their ids, which the client makes up afresh.
        turns = [
            (each.type, each.text, [(call["name"], call["args"]) for call in getattr(each, "tool_calls", ())])
            for each in prompt.messages()
        ]
        return cache.key_of(
            [self.model.identity(), self.source(), self.settings.seed, turns, [each.name for each in tools]]
        )

    def _call(self, prompt: Prompt, reply: Reply, cached: bool) -> Call:
        tool_calls = [f"{call['name']}({call['args']})" for call in reply.message.tool_calls]
        call = Call(
            role=prompt.role,
            model=str(self.model.model),
            prompt=prompt.last_turn,
            reply="\n".join(filter(None, [reply.text, *tool_calls])),
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            cached=cached,
            failure=reply.failure,
        )
        if (cost := self.model.cost_of(reply.input_tokens, reply.output_tokens)) is not None:
            call["cost"] = cost
        return call

    def _from_stored(self, stored: dict[str, Any]) -> Reply:
        (message,) = messages_from_dict([stored["message"]])
        assert isinstance(message, AIMessage)
        logprob = stored["logprob"]
        if logprob and stored.get("version", 1) == 1:  # which held the sum
            logprob /= max(1, self.tokens_in(message))
        return Reply(redact(message, self.model), logprob, stored["failure"])


@contextmanager
def _unless_cache_fails(ledger: Ledger) -> Iterator[None]:
    """A reply that has been paid for is not lost to a full disk."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        ledger.warnings.append(f"the reply cache ({cache.FILE_NAME}) cannot be used: {error}")


def _to_stored(reply: Reply) -> dict[str, Any]:
    message = message_to_dict(reply.message)
    return {"version": STORED_VERSION, "message": message, "logprob": reply.logprob, "failure": reply.failure}
