"""Records a run: its state through LangGraph's checkpointer, and its timeline beside that."""

import secrets
import sqlite3
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver

from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.graphs import clue as clue_graph
from cluewright.graphs.run import run_clue
from cluewright.graphs.state import ClueState
from cluewright.graphs.traces.engines import note_engine
from cluewright.graphs.traces.steps import Step, call_counts, completed, fields_in
from cluewright.graphs.traces.store import Heading, Trace, opened, save_trace
from cluewright.graphs.traces.stored import filled_state
from cluewright.graphs.traces.timeline import Timeline, describe
from cluewright.models.presets import team_of
from cluewright.models.roles import Candidate, Team
from cluewright.models.settings import Settings
lazy from cluewright.models.faults import redact


class Recording:
    """A trace in the making. It stays in memory until the run ends, so that the disk cannot slow or stop a solve."""

    def __init__(self, database: sqlite3.Connection, heading: Heading) -> None:
        self.heading = heading
        self.timeline = Timeline()
        self._database = database

    @property
    def id(self) -> str:
        return self.heading["id"]

    @property
    def thread(self) -> RunnableConfig:
        return {"configurable": {"thread_id": self.id}}

    @property
    def config(self) -> RunnableConfig:
        return {**self.thread, "callbacks": [self.timeline]}

    def clue_graph(self) -> clue_graph.Graph:
        return clue_graph.graph.copy({"checkpointer": _saver_on(self._database)})

    def conclude(self, state: ClueState) -> None:
        kept = ("answer", "confidence", "proved", "verdict")
        self.heading["result"] = {key: value for key, value in state.items() if key in kept}


@contextmanager
def recording(kind: str, title: str, settings: Settings | None = None, path: Path | None = None) -> Iterator[Recording]:
    """Stores a trace on leaving, after an error too. Without a `path`, it goes in the user's store."""
    heading = Heading(
        id=secrets.token_hex(4),
        kind=kind,
        title=title,
        created=datetime.now().astimezone().isoformat(timespec="seconds"),
        seconds=0.0,
        settings=settings.model_dump() if settings else None,
        result=None,
        error=None,
        forked_from=None,
        origin=None,
        engine=None,
        calls=0,
        failures=0,
    )
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
        database.execute("PRAGMA page_size = 1024")  # most of a small trace would be the empty ends of pages
        recorded = Recording(database, heading)
        try:
            yield recorded
        except BaseException as error:
            heading["error"] = describe(error)
            raise
        finally:
            heading["seconds"] = recorded.timeline.elapsed
            steps = completed(recorded.timeline.steps())
            heading.update(call_counts(steps))  # type: ignore[typeddict-item]
            if settings and heading["calls"]:
                heading, steps = _without_keys([heading, steps], settings)
            try:
                save_trace(database, heading, steps, path)
            except OSError as error:
                print(f"warning: the trace was not saved: {error}", file=sys.stderr)


def record_clue(
    clue: Clue,
    settings: Settings | Team | None = None,
    *,
    given: str | None = None,
    candidates: Sequence[Candidate] = (),
    kind: str | None = None,
    path: Path | None = None,
) -> tuple[ClueState, str]:
    """As `run_clue`, with the ID of its trace."""
    team = team_of(settings)
    with recording(kind or ("explain" if given else "solve"), str(clue), team.settings, path) as recorded:
        recorded.heading["engine"] = note_engine(team.engine)
        graph, config = recorded.clue_graph(), recorded.config
        state = run_clue(clue, team, given=given, candidates=candidates, graph=graph, config=config)
        recorded.conclude(state)
    return state, recorded.id


def state_of(trace: Trace, before: Step | None = None) -> dict[str, Any]:
    """The clue graph's state before one of its own steps, or else at the end."""
    with opened(trace.path) as stored, closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
        stored.backup(database)
        thread: RunnableConfig = {"configurable": {"thread_id": trace.heading["id"], "checkpoint_ns": ""}}
        moment = {"step": before["superstep"] - 1} if before else None
        for saved in list(_saver_on(database).list(thread, filter=moment, limit=1)):
            return filled_state(ClueState, saved.checkpoint["channel_values"])
    raise InputError(f"trace {trace.heading['id']} does not hold the state at that step")


def with_whole_input(trace: Trace, step: Step) -> Step:
    """The step, with all that its stored input leaves out."""
    if "cut" not in step:
        return step
    if step["parent"] is None:
        state = state_of(trace, before=step)
    else:
        earlier = [each for each in trace.steps[: step["number"] - 1] if each["parent"] == step["parent"]]
        gave = [fields_in(each["output"]) for each in earlier]
        state = {log: [entry for each in gave for entry in each.get(log, ())] for log in step["cut"]}
    whole = step.copy()
    whole["input"] = step["input"] | {log: state[log] for log in whole.pop("cut")}
    return whole


def _without_keys(data: Any, settings: Settings) -> Any:
    """A chat's messages arrive as they were written, by the user or by the model."""
    return redact(data, settings.role())


class _Compressed(JsonPlusSerializer):
    """Each checkpoint repeats the whole state. It is plain data, so loading one builds no other class."""

    def __init__(self) -> None:
        super().__init__(allowed_msgpack_modules=None)

    def dumps_typed(self, value: Any) -> tuple[str, bytes]:
        kind, data = super().dumps_typed(value)
        return kind, zlib.compress(data, 1)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return super().loads_typed((data[0], zlib.decompress(data[1])))


def _saver_on(database: sqlite3.Connection) -> SqliteSaver:
    return SqliteSaver(database, serde=_Compressed())
