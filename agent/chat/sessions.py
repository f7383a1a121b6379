"""Named chats, each a thread of the chat graph's SQLite checkpoints."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

from filelock import FileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langsmith import tracing_context

from cluewright.agent.chat.graph import TRACEABLE, ChatInput, Helpers, Turn, graph
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.limits import MOST_PROOF_BYTES
from cluewright.graphs.traces.record import recording
from cluewright.graphs.traces.store import Step
from cluewright.graphs.traces.timeline import Timeline

FOLDER_NAME = "chats-1"  # the number is the format's version
MOST_MESSAGE_CHARACTERS = MOST_PROOF_BYTES + 100  # a proof is the longest thing worth pasting
MOST_NAME_CHARACTERS = 100

Event = dict[str, str]  # {"text": more of the reply} or {"tool": the name of one being run}


class Sessions:
    def __init__(self, helpers: Helpers) -> None:
        self.helpers = helpers
        self._folder = home() / FOLDER_NAME
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(self._folder / "sessions.sqlite", timeout=30, check_same_thread=False)
        self._saver = SqliteSaver(database, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
        with self._lock(""):
            self._saver.setup()
        self._graph = graph.copy({"checkpointer": self._saver})

    def say(self, name: str, said: ChatInput, on_event: Callable[[Event], None] = lambda event: None) -> Turn:
        """Runs one turn. It is saved whole, once finished, or not at all."""
        if not 0 < len(said["message"].strip()) <= MOST_MESSAGE_CHARACTERS:
            raise InputError(f"a message must have from 1 to {MOST_MESSAGE_CHARACTERS:,} characters")
        said = {**said, "message": said["message"].encode(errors="replace").decode()}  # no half characters
        timeline, is_traceable, state = _TurnTimeline(), False, dict[str, Any]()
        config: RunnableConfig = {**_thread(name), "callbacks": [timeline] if self.helpers.model else []}
        with self._lock(name), tracing_context(enabled=False):
            events: Iterator[Any] = self._graph.stream(
                said, config, context=self.helpers, stream_mode=["custom", "values"], durability="exit"
            )
            for mode, event in events:
                if mode == "values":
                    state = event
                elif event == TRACEABLE:
                    is_traceable = True
                else:
                    on_event(event)
            self._drop_old_checkpoints(name)
        if is_traceable:
            with recording("chat", said["message"], self.helpers.solver.settings) as recorded:
                recorded.timeline = timeline
        turn: Turn = state["turns"][-1]
        return turn

    def turns(self, name: str) -> list[Turn]:
        return list(self._graph.get_state(_thread(name)).values.get("turns", []))

    def names(self) -> list[str]:
        """Most recent first."""
        with self._saver.cursor(transaction=False) as cursor:
            cursor.execute("SELECT thread_id FROM checkpoints GROUP BY thread_id ORDER BY MAX(checkpoint_id) DESC")
            return [name for (name,) in cursor]

    def delete(self, name: str) -> None:
        with self._lock(name):
            self._saver.delete_thread(name)

    def _drop_old_checkpoints(self, name: str) -> None:
        """Each holds the whole conversation, so keeping them all would take quadratic space."""
        newest = "SELECT MAX(checkpoint_id) FROM checkpoints WHERE thread_id = :name"
        with self._saver.cursor() as cursor:
            for table in ("writes", "checkpoints"):
                cursor.execute(
                    f"DELETE FROM {table} WHERE thread_id = :name AND checkpoint_id < ({newest})", {"name": name}
                )

    def _lock(self, name: str) -> FileLock:
        """Turns in one session take turns, across threads and processes."""
        return FileLock(self._folder / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.lock")


class _TurnTimeline(Timeline):
    def steps(self) -> list[Step]:
        """Without the session's memory, which may hold an answer that is not yet revealed."""
        steps = super().steps()
        for step in steps:
            step["input"], step["output"] = (
                {key: value for key, value in state.items() if key not in ("memory", "turns")}
                for state in (step["input"], step["output"])
            )
        return steps


def _thread(name: str) -> RunnableConfig:
    if not (0 < len(name) <= MOST_NAME_CHARACTERS and name.isprintable()):
        raise InputError(f"a session's name must have from 1 to {MOST_NAME_CHARACTERS} printable characters")
    return {"configurable": {"thread_id": name}}
