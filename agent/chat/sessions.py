"""Named chats, each a thread of the chat graph's SQLite checkpoints."""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, TypedDict

from filelock import FileLock
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.checkpoint.sqlite import SqliteSaver
from langsmith import tracing_context

from cluewright.agent.chat.graph import TRACEABLE, ChatInput, Helpers, Turn, graph
from cluewright.agent.desk.shelf import NotFound
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.limits import MOST_PROOF_BYTES
from cluewright.formats.stores import guarded
from cluewright.formats.text import plain_text
from cluewright.graphs.traces.record import recording
from cluewright.graphs.traces.store import Step
from cluewright.graphs.traces.timeline import Timeline

FOLDER_NAME = "chats-1"  # the number is the format's version
MOST_MESSAGE_CHARACTERS = MOST_PROOF_BYTES + 100  # a proof is the longest thing worth pasting
MOST_NAME_CHARACTERS = 100
_SUMMARIES = "CREATE TABLE IF NOT EXISTS summaries (name TEXT PRIMARY KEY, title TEXT, topic TEXT, updated REAL)"

Event = dict[str, str]  # {"text": more of the reply} or {"tool": the name of one being run}


class Summary(TypedDict):
    name: str
    title: str  # the user's, or else the chat's first clue
    updated: float  # seconds since 1970


class Sessions:
    def __init__(self, helpers: Helpers) -> None:
        self.helpers = helpers
        self._folder = home() / FOLDER_NAME
        self._path = self._folder / "sessions.sqlite"

    @cached_property
    def _graph(self) -> Any:
        """Opened when first used, so that a damaged store stops only the chat."""
        with self._lock(""):
            database = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
            saver = SqliteSaver(database, serde=JsonPlusSerializer(allowed_msgpack_modules=None))
            with saver.cursor() as cursor:
                cursor.execute(_SUMMARIES)
        return graph.copy({"checkpointer": saver})

    def say(self, name: str, said: ChatInput, on_event: Callable[[Event], None] = lambda event: None) -> Turn:
        """Runs one turn. It is saved whole, once finished, or not at all."""
        if not 0 < len(said["message"].strip()) <= MOST_MESSAGE_CHARACTERS:
            raise InputError(f"a message must have from 1 to {MOST_MESSAGE_CHARACTERS:,} characters")
        said = {**said, "message": said["message"].encode(errors="replace").decode()}  # no half characters
        timeline, is_traceable, state = _TurnTimeline(), False, dict[str, Any]()
        config: RunnableConfig = {**_thread(name), "callbacks": [timeline] if self.helpers.model else []}
        with self._holding(name), tracing_context(enabled=False):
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
            self._summarise(name, state["turns"], time.time())
        if is_traceable:
            with recording("chat", said["message"], self.helpers.solver.settings) as recorded:
                recorded.timeline = timeline
        turn: Turn = state["turns"][-1]
        return turn

    def turns(self, name: str) -> list[Turn]:
        with guarded(self._path):
            return list(self._graph.get_state(_thread(name)).values.get("turns", []))

    def names(self) -> list[str]:
        """Most recent first."""
        rows = self._run("SELECT thread_id FROM checkpoints GROUP BY thread_id ORDER BY MAX(checkpoint_id) DESC")
        return [name for (name,) in rows]

    def summaries(self) -> list[Summary]:
        """Most recent first. Chats from before there were summaries get theirs here."""
        for (name,) in self._run("SELECT thread_id FROM checkpoints EXCEPT SELECT name FROM summaries"):
            with self._holding(name):
                if (state := self._graph.get_state(_thread(name))).values.get("turns"):
                    self._summarise(name, state.values["turns"], datetime.fromisoformat(state.created_at).timestamp())
        rows = self._run("SELECT name, COALESCE(title, topic), updated FROM summaries ORDER BY updated DESC")
        return [Summary(name=name, title=title, updated=updated) for name, title, updated in rows]

    def rename(self, name: str, title: str) -> None:
        """Changes the title that is shown. The name, by which a chat is resumed, stays."""
        if len(title := " ".join(title.split())) > MOST_NAME_CHARACTERS or not title.isprintable():
            raise InputError(f"a title can have at most {MOST_NAME_CHARACTERS} printable characters")
        if not any(summary["name"] == name for summary in self.summaries()):
            raise NotFound("there is no such chat")
        self._run("UPDATE summaries SET title = ? WHERE name = ?", title or None, name)

    def delete(self, name: str) -> None:
        with self._holding(name):
            self._graph.checkpointer.delete_thread(name)
            self._run("DELETE FROM summaries WHERE name = ?", name)

    def _summarise(self, name: str, turns: list[Turn], updated: float) -> None:
        clues = ("".join(span["text"] for span in turn["card"]["spans"]) for turn in turns if turn["card"])
        topic = plain_text(next(clues, turns[0]["message"]))[:MOST_NAME_CHARACTERS]
        self._run(
            "INSERT INTO summaries VALUES (?, NULL, ?, ?)"
            " ON CONFLICT DO UPDATE SET topic = excluded.topic, updated = excluded.updated",
            *(name, topic, updated),
        )

    def _drop_old_checkpoints(self, name: str) -> None:
        """Each holds the whole conversation, so keeping them all would take quadratic space."""
        newest = "SELECT MAX(checkpoint_id) FROM checkpoints WHERE thread_id = ?"
        for table in ("writes", "checkpoints"):
            self._run(f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id < ({newest})", name, name)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with guarded(self._path), self._graph.checkpointer.cursor() as cursor:
            return list(cursor.execute(statement, values))

    @contextmanager
    def _holding(self, name: str) -> Iterator[None]:
        with guarded(self._path), self._lock(name):
            yield

    def _lock(self, name: str) -> FileLock:
        """Turns in one session take turns, across threads and processes."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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
