"""Watches a graph run, and notes what each node took and gave, what it asked a model, its time and the edge taken."""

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
from langchain_core.outputs import LLMResult
from langgraph.constants import END, START

from cluewright.formats.errors import InputError
from cluewright.graphs.traces.steps import LOGS, ModelReply, ModelRequest, Step, request_of
from cluewright.models.ledger import ASKED
lazy from cluewright.models.chat import failure_of
lazy from cluewright.models.faults import reason_for


class Timeline(BaseCallbackHandler):
    """Give it to any graph in `config["callbacks"]`. It sees the nodes of subgraphs and nested graphs too."""

    def __init__(self) -> None:
        self._began = time.perf_counter()
        self._lock = threading.Lock()
        self._steps: dict[UUID, Step] = {}
        self._within: dict[UUID | None, Step | None] = {}  # any run, and the step that it is part of
        self._overheard: dict[UUID, tuple[Step, ModelRequest]] = {}  # calls that a node made by itself, as a chat does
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
            outer = self._within[run_id] = self._within.get(parent_run_id)
            if not is_node or details.get("name") in (None, START) or details["name"] != metadata["langgraph_node"]:
                return
            cut = _history_in(inputs)
            step = Step(
                number=len(self._steps) + 1,
                node=details["name"],
                parent=outer["number"] if outer else None,
                superstep=metadata["langgraph_step"],
                input=_plain({**inputs, **{log: inputs[log][-1:] for log in cut}} if cut else inputs),
                output=None,
                started=self.elapsed,
                seconds=0.0,
                next=[],
            )
            if cut:
                step["cut"] = cut
            self._steps[run_id] = self._within[run_id] = step
            self._graphs[parent_run_id].append(step)

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        self._within[run_id] = self._within.get(parent_run_id)

    def on_custom_event(self, name: str, data: Any, *, run_id: UUID, **details: Any) -> None:
        if name == ASKED and (step := self._within.get(run_id)):
            step.setdefault("requests", []).append(request_of(data["calls"], _plain(data["messages"])))

    def on_chat_model_start(
        self, serialized: Any, messages: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **details: Any
    ) -> None:
        if step := self._within.get(parent_run_id):
            model = (details.get("metadata") or {}).get("ls_model_name", "the model")
            self._overheard[run_id] = (
                step,
                ModelRequest(model=model, messages=_plain(messages[0]), whole=True, replies=[]),
            )

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **details: Any) -> None:
        if message := getattr(response.generations[0][0], "message", None):
            calls = [f"{call['name']}({call['args']})" for call in message.tool_calls]
            self._replied(run_id, "\n".join(filter(None, [str(message.text), *calls])), failure_of(message))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **details: Any) -> None:
        reason = reason_for(error).partition(":")[0] if isinstance(error, Exception) else describe(error)
        self._replied(run_id, "", reason)

    def _replied(self, run_id: UUID, text: str, failure: str | None) -> None:
        if run_id in self._overheard:
            self._overheard[run_id][1]["replies"].append(ModelReply(text=text, failure=failure, cached=False))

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
            announced = {step["number"] for step in self._steps.values() if "requests" in step}
            for step, request in self._overheard.values():
                if step["number"] not in announced:
                    step.setdefault("requests", []).append(request)
            return list(self._steps.values())


def describe(error: BaseException) -> str:
    """Only our own messages are stored: a library's might quote a key."""
    return str(error) if isinstance(error, InputError) else type(error).__name__


def _history_in(state: Any) -> dict[str, int]:
    """How many entries come before the last in each log."""
    logs = {log: state.get(log) for log in LOGS} if isinstance(state, Mapping) else {}
    return {log: len(entries) - 1 for log, entries in logs.items() if isinstance(entries, list) and len(entries) > 1}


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
