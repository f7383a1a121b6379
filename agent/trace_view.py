"""A trace as lines for the terminal."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any

import typer

from cluewright.agent.output import percent, printable
from cluewright.graphs.traces.steps import ModelRequest, Step, fields_in
from cluewright.graphs.traces.store import Heading, Trace

_MOST_ITEMS = 8
_MOST_CHARACTERS = 200
_MOST_LINES = 14  # of a prompt, whose end is the part that is about the clue
_COLOURS = {"+": "green", "-": "red"}
# What each node of the clue graph chiefly works from. The rest of its input is earlier steps' output.
_READS = {
    "read": ("clue", "enumeration", "direction", "letters", "given"),
    "candidates": ("clue", "enumeration", "letters", "given", "candidates"),
    "wordplay": ("candidates", "tried"),
    "attempt": ("wordplay",),
    "formalise": (),
    "verify": (),
    "review": (),
    "vote": (),
    "decide": ("candidates",),
}
_GIVES = {"candidates": "candidates", "wordplay": "wordplays"}  # shown even when empty
_SHOWN_ELSEWHERE = {"read": ("breaks_known", "stage"), "decide": ("confidence", "proof", "derivation")}


def outcome(heading: Heading) -> str:
    result, failures = heading["result"], heading["failures"]
    parts = [f"stopped: {heading['error']}"] if heading["error"] else []
    if result and not parts:
        parts = [f"{result['answer']} {percent(result['confidence'])}" if result["answer"] else "no answer"]
        parts += ["proved"] if result["proved"] else []
    return ", ".join([*parts, f"{failures} of {heading['calls']} calls failed"] if failures else parts)


def trace_lines(trace: Trace, only: Sequence[Step] = (), full: bool = False) -> Iterator[str]:
    """Each step, with those of its subgraph under it. `full` gives every input and output whole, as JSON."""
    heading = trace.heading
    yield typer.style(printable(heading["title"]), bold=True)
    preset = heading["settings"]["preset"] if heading["settings"] else None
    facts = [f"{heading['kind']} {heading['id']}", preset, _time(heading["seconds"]), outcome(heading)]
    yield printable(" | ".join(filter(None, facts)))
    if heading["forked_from"]:
        yield f"forked from {printable(heading['forked_from'])}"
    if trace.note:
        yield printable(trace.note)
    inside: dict[int | None, list[Step]] = defaultdict(list)
    for step in trace.steps:
        inside[step["parent"]].append(step)

    def lines(steps: Sequence[Step], margin: str) -> Iterator[str]:
        for step in steps:
            edge = ", ".join(node.strip("_") for node in step["next"]) or "stopped"
            name = typer.style(printable(f"{step['number']} {step['node']}"), bold=True)
            yield f"\n{margin}{name}  {_time(step['seconds'])}  -> {printable(edge)}"
            for line in _whole(step) if full else _brief(step):
                yield indent(printable(line.expandtabs(4)), f"{margin}  ")
            for line in step.get("diff", "").splitlines():
                yield f"{margin}    {typer.style(printable(line), fg=_COLOURS.get(line[:1]))}"
            if "error" in step:
                yield f"{margin}  error: {printable(step['error'])}"
            yield from lines(inside[step["number"]], f"{margin}    ")

    yield from lines(only or inside[None], "")


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def _whole(step: Step) -> Iterator[str]:
    for side, value in (("input", step["input"]), ("output", step["output"])):
        yield f"{side}: {json.dumps(value, indent=2, ensure_ascii=False)}"
    yield from _requests(step.get("requests", []), full=True)


def _brief(step: Step) -> Iterator[str]:
    node, took, gave = step["node"], fields_in(step["input"]), fields_in(step["output"])
    if node not in _READS:
        yield from _requests(step.get("requests", []))
        yield from _changes(_flat(took), _flat(gave))
        return
    if reads := [f"{key}: {_short(took[key])}" for key in _READS[node] if took.get(key)]:
        yield f"took {'; '.join(reads)}"
    if node == "attempt":
        yield "gave a proof" if gave and gave["attempts"][0]["derivation"] else "gave no proof"
        return
    gave.pop("calls", None)
    yield from _requests(step.get("requests", []))
    attempts = gave.pop("attempts", None)
    if node == "formalise" and gave:
        draft = gave.pop("draft")
        if draft is None or step.get("unchanged"):
            yield "gave up" if draft is None else "gave a refused proof again, unchanged"
        else:
            yield "gave a rewrite:" if "diff" in step else _block("gave a proof", draft)
    if node == "verify" and attempts:
        draft = attempts[0]["drafts"][-1]
        refusal = "refused, though its asserts hold" if draft["asserts_hold"] else "refused"
        yield "proved" if draft["proved"] else refusal
        yield from (f"hint: {hint}" for hint in draft["hints"])
    for key, value in gave.items():
        is_news = value not in (None, "", []) or _GIVES.get(node) == key
        if is_news and key not in _SHOWN_ELSEWHERE.get(node, ()):
            yield f"gave {key}: {_short(value)}"


def _changes(took: dict[str, Any], gave: dict[str, Any]) -> Iterator[str]:
    """For a node of any other graph, such as the chat's: its latest input, and what it changed or added."""
    for key, value in took.items():
        if value:
            yield f"took {key}: {_short(value[-1] if isinstance(value, list) else value)}"
    for key, value in gave.items():
        before = took.get(key)
        if isinstance(value, list) and before and value[: len(before)] == before:
            value = value[len(before) :]
        if value and value != before:
            yield f"gave {key}: {_short(value)}"


def _flat(fields: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in fields.items():
        flat |= {f"{key}.{name}": each for name, each in value.items()} if isinstance(value, dict) else {key: value}
    return flat


def _requests(requests: list[ModelRequest], full: bool = False) -> Iterator[str]:
    for request in requests:
        prompt = "\n\n".join(map(_short, request["messages"]))
        label, lines = f"prompt to {request['model']}", prompt.splitlines()
        if not request["whole"]:
            label += " (only its last turn was recorded)"
        elif not full and len(lines) > _MOST_LINES:
            end = "\n".join(lines[-_MOST_LINES:])
            label, prompt = f"{label} (the last {len(end):,} of {len(prompt):,} characters; --full gives all)", end
        yield _block(label, prompt)
        for reply in request["replies"]:
            if reply["text"]:
                yield _block("reply, from the cache" if reply["cached"] else "reply", reply["text"])
            if reply["failure"]:
                yield f"call failed: {reply['failure']}"


def _block(label: str, text: str) -> str:
    text = text.strip()
    return f"{label}:\n{indent(text, '  ')}" if "\n" in text else f"{label}: {text}"


def _short(value: Any) -> str:
    match value:
        case []:
            return "none"
        case list():
            more = f", and {len(value) - _MOST_ITEMS} more" if len(value) > _MOST_ITEMS else ""
            return ", ".join(map(_short, value[:_MOST_ITEMS])) + more
        case {"answer": answer, "confidence": float(confidence)}:
            return f"{answer} {percent(confidence)}"
        case {"answer": answer, "dropped": dropped}:
            return f"{answer} ({dropped})" if dropped else answer
        case {"answer": answer, "definition": definition, "wordplay": wordplay}:
            return f"{answer} [{definition} | {wordplay}]" if wordplay else answer
        case {"role": role, "text": text, "tool_calls": tool_calls}:
            calls = (f"{call['name']}({call['args']})" for call in tool_calls)
            return " ".join(filter(None, [f"[{role}]", text, *calls]))
        case str():
            return value
        case float():
            return f"{value:.3g}"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"
