"""The steps of a trace, and what can be told from them: failures, repeated drafts and where an input is cut."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NotRequired, TypedDict

# These only grow, and each entry is in the output of the step that made it, so a stored input keeps just the last.
LOGS = ("calls", "samples", "attempts", "warnings")


class ModelReply(TypedDict):
    text: str
    failure: str | None
    cached: bool


class ModelRequest(TypedDict):
    """One prompt, with each reply that was drawn for it."""

    model: str
    messages: list[dict[str, Any]]  # role, text and tool calls
    whole: bool  # false if only the prompt's last turn was kept
    replies: list[ModelReply]


class Step(TypedDict):
    """One run of one node."""

    number: int  # from 1, in the order started
    node: str
    parent: int | None  # the step whose subgraph this ran in
    superstep: int  # LangGraph's count within that graph; steps that share one ran side by side
    started: float  # seconds into the trace
    seconds: float
    input: Any
    output: Any
    next: list[str]  # the edges taken
    error: NotRequired[str]
    diff: NotRequired[str]  # a rewritten proof against the draft before it
    unchanged: NotRequired[bool]  # the draft is one that has been refused already
    cut: NotRequired[dict[str, int]]  # how many entries the input leaves out of each log
    requests: NotRequired[list[ModelRequest]]


def request_of(calls: Sequence[Mapping[str, Any]], messages: list[dict[str, Any]] | None = None) -> ModelRequest:
    """For calls that share a prompt."""
    return ModelRequest(
        model=calls[0]["model"],
        messages=messages or [{"role": "human", "text": calls[0]["prompt"], "tool_calls": []}],
        whole=messages is not None,
        replies=[ModelReply(text=call["reply"], failure=call["failure"], cached=call["cached"]) for call in calls],
    )


def completed(steps: list[Step]) -> list[Step]:
    """Adds whatever was not recorded but follows from the rest, so that the traces of every release read alike."""
    parents = {step["parent"] for step in steps}
    made: dict[int | None, Counter[str]] = defaultdict(Counter)
    for step in steps:
        took, gave = fields_in(step["input"]), fields_in(step["output"])
        if "requests" not in step and step["number"] not in parents and gave.get("calls"):
            prompts = groupby(gave["calls"], lambda call: call["prompt"])
            step["requests"] = [request_of(list(calls)) for _, calls in prompts]
        if step["node"] == "formalise" and gave.get("draft"):
            refused = [draft["proof"] for attempt in gave["attempts"] for draft in attempt["drafts"]]
            if gave["draft"].strip() in map(str.strip, [*refused, took.get("draft") or ""]):
                step["unchanged"] = True
        so_far = made[step["parent"]]
        if cut := {log: so_far[log] - 1 for log in LOGS if so_far[log] > 1 and log in took}:
            step.setdefault("cut", cut)
        # Within an attempt, `attempts` is that attempt alone, and does not grow.
        so_far.update({log: len(gave.get(log, ())) for log in LOGS if not (step["parent"] and log == "attempts")})
    return steps


def replies_in(steps: Iterable[Step]) -> list[ModelReply]:
    return [reply for step in steps for request in step.get("requests", ()) for reply in request["replies"]]


def call_counts(steps: Iterable[Step]) -> dict[str, Any]:
    replies = replies_in(steps)
    return {"calls": len(replies), "failures": sum(bool(reply["failure"]) for reply in replies)}


def fields_in(state: Any) -> dict[str, Any]:
    return dict(state) if isinstance(state, dict) else {} if state is None else {"value": state}
