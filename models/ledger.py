"""Counts a step's calls to language models against its allowance, and keeps a record of each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict, cast

# The event that gives a trace a whole prompt with its calls. In the state, every checkpoint would repeat the prompt.
ASKED = "model asked"


class Call(TypedDict):
    """One reply asked of a model. `prompt` leaves out the fixed rules and examples."""

    role: str
    model: str
    prompt: str
    reply: str
    input_tokens: int
    output_tokens: int
    cached: bool
    failure: str | None
    cost: NotRequired[float]  # where the settings give prices


class Usage(TypedDict):
    """A clue's totals. Cached replies count as calls, so that a rerun takes the same path, but spend no tokens."""

    calls: int
    cached: int
    failures: int
    input_tokens: int
    output_tokens: int
    cost: NotRequired[float]


@dataclass
class Ledger:
    """`place` names the step within its clue, which keeps two samples of one prompt apart in the reply cache."""

    place: str
    allowance: int
    calls: list[Call] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def grant(self, wanted: int) -> int:
        """How many of the wanted calls may be made."""
        granted = max(0, min(wanted, self.allowance - len(self.calls)))
        if granted < wanted:
            self.warnings.append("the cap on calls (max_calls) cut the search short")
        return granted

    def record(self, call: Call) -> None:
        self.calls.append(call)
        if call["failure"]:
            self.warnings.append(f"{call['model']} failed: {call['failure']}")

    def entries(self) -> dict[str, Any]:
        """The step's additions to the state."""
        return {"calls": self.calls, "warnings": self.warnings} if self.calls or self.warnings else {}


def usage_of(calls: list[Call]) -> Usage:
    usage = Usage(
        calls=len(calls),
        cached=sum(call["cached"] for call in calls),
        failures=sum(call["failure"] is not None for call in calls),
        input_tokens=sum(call["input_tokens"] for call in calls),
        output_tokens=sum(call["output_tokens"] for call in calls),
    )
    if costs := [call["cost"] for call in calls if "cost" in call]:
        usage["cost"] = sum(costs)
    return usage


def added(usages: Iterable[Usage]) -> Usage:
    total: Counter[str] = Counter(usage_of([]))
    for usage in usages:
        total.update(usage)
    return cast(Usage, dict(total))


def describe_usage(usage: Usage) -> str:
    tokens = f"{usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out"
    cost = f", costing {usage['cost']:,.4f}" if "cost" in usage else ""
    return f"{usage['calls']:,} calls ({usage['cached']:,} from the cache), {tokens}{cost}"
