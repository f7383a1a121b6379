"""Watches a graph run, and notes what each node took and gave, its time and the edge taken."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from difflib import unified_diff
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import BaseMessage
from langgraph.constants import END, START

from cluewright.formats.errors import InputError
from cluewright.graphs.traces.store import Step

# These only grow, and each entry is in the output of the step that made it, so an input keeps just the last.
_LOGS = ("calls", "samples", "attempts", "warnings", "messages")


class Timeline(BaseCallbackHandler):
    """Give it to any graph in `config["callbacks"]`. It sees the nodes of subgraphs and nested graphs too."""

    def __init__(self) -> None:
        self._began = time.perf_counter()
        self._lock = threading.Lock()
        self._steps: dict[UUID, Step] = {}
        self._within: dict[UUID | None, int | None] = {}  # any run, and the step that it is part of
        self._graphs: dict[UUID | None, list[Step]] = defaultdict(list)

    @property
    def elapsed(self) -> float:
        return round(time.perf_counter() - self._began, 6)

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        metadata = details.get("metadata") or {}
        is_node = any(tag.startswith("graph:step:") for tag in details.get("tags") or ())
        with self._lock:
            self._within[run_id] = self._within.get(parent_run_id)
            if not is_node or details.get("name") in (None, START) or details["name"] != metadata["langgraph_node"]:
                return
            step = Step(
                number=len(self._steps) + 1,
                node=details["name"],
                parent=self._within[run_id],
                superstep=metadata["langgraph_step"],
                input=_plain(_without_history(inputs)),
                output=None,
                started=self.elapsed,
                seconds=0.0,
                next=[],
            )
            self._steps[run_id], self._within[run_id] = step, step["number"]
            self._graphs[parent_run_id].append(step)

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        self._within[run_id] = self._within.get(parent_run_id)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **details: Any) -> None:
        if step := self._steps.get(run_id):
            step["seconds"] = round(self.elapsed - step["started"], 6)
            step["output"] = _plain(outputs)
            if step["node"] == "formalise" and (diff := _rewrite(step)):
                step["diff"] = diff

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **details: Any) -> None:
        if step := self._steps.get(run_id):
            step["seconds"] = round(self.elapsed - step["started"], 6)
            step["error"] = describe(error)

    def steps(self) -> list[Step]:
        with self._lock:
            for steps in self._graphs.values():
                nodes = defaultdict(list)
                for step in steps:
                    nodes[step["superstep"]].append(step["node"])
                for step in steps:
                    step["next"] = [] if "error" in step else list(dict.fromkeys(nodes[step["superstep"] + 1] or [END]))
            return list(self._steps.values())


def describe(error: BaseException) -> str:
    """Only our own messages are stored: a library's might quote a key."""
    return str(error) if isinstance(error, InputError) else type(error).__name__


def _without_history(state: Any) -> Any:
    if not isinstance(state, Mapping):
        return state
    return {key: value[-1:] if key in _LOGS and isinstance(value, list) else value for key, value in state.items()}


def _plain(value: Any) -> Any:
    """A copy made of JSON's types. A live object, such as a tool, is left out."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [plain for each in value if (plain := _plain(each)) is not None or each is None]
    if isinstance(value, BaseMessage):
        return {"role": value.type, "text": str(value.text), "tool_calls": _plain(getattr(value, "tool_calls", []))}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return None


def _rewrite(step: Step) -> str:
    old, new = step["input"].get("draft"), step["output"]["draft"]
    if not old or not new:
        return ""
    return "\n".join(unified_diff(old.splitlines(), new.splitlines(), "refused", "rewritten", n=1, lineterm=""))
