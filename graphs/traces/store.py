"""The trace store. Each trace is a SQLite file of its own, so writers never meet and a trace can be sent to someone."""

import json
import re
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NotRequired, Self, TypedDict

from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.text import quoted

if TYPE_CHECKING:
    from cluewright.models.settings import Settings

VERSION = 1
SUFFIX = ".sqlite"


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


class Heading(TypedDict):
    id: str
    kind: str  # "solve", "explain", "replay", "few-shot" or "chat"
    title: str
    created: str
    seconds: float
    settings: dict[str, Any] | None
    result: dict[str, Any] | None  # answer, confidence and proved
    error: str | None
    forked_from: str | None


@dataclass(frozen=True)
class Trace:
    path: Path
    heading: Heading
    steps: list[Step]

    @classmethod
    def read(cls, path: Path) -> Self:
        with opened(path) as database:
            heading, steps = database.execute("SELECT heading, steps FROM trace").fetchone()
            return cls(path, json.loads(heading), json.loads(zlib.decompress(steps)))

    @property
    def is_own(self) -> bool:
        """Whether it is in this user's store."""
        return self.path.parent == _folder()

    def steps_called(self, name: str) -> list[Step]:
        """The step with this number, or all the steps of this node."""
        if found := [step for step in self.steps if name.lower() in (str(step["number"]), step["node"])]:
            return found
        nodes = ", ".join(dict.fromkeys(step["node"] for step in self.steps))
        raise InputError(f"the trace has no step {quoted(name)}: give 1 to {len(self.steps)}, or one of {nodes}")

    def settings(self, changes: Mapping[str, Any] | None = None) -> "Settings":
        from cluewright.graphs.traces.stored import stored_settings  # listing and showing traces need no pydantic

        return stored_settings(self.heading["settings"], changes)

    def to_data(self) -> dict[str, Any]:
        return {**self.heading, "steps": self.steps}


def save_trace(database: sqlite3.Connection, heading: Heading, steps: list[Step], path: Path | None = None) -> Path:
    """Writes a database of checkpoints with its timeline. The file appears whole or not at all."""
    path = path or _folder() / f"{time.time_ns()}-{heading['id']}{SUFFIX}"
    database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("CREATE TABLE trace (heading TEXT, steps BLOB)")
    timeline = zlib.compress(json.dumps(steps).encode(), 1)
    database.execute("INSERT INTO trace VALUES (?, ?)", (json.dumps(heading), timeline))
    database.commit()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{heading['id']}.draft")
    try:
        draft.write_bytes(database.serialize())
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def load_trace(name: str) -> Trace:
    """The stored trace with this ID, or `last`. It takes no path, so the name may come from anyone."""
    paths = _newest_first()
    if name.lower() != "last":
        paths = [path for path in paths if path.stem.partition("-")[2] == name.lower()]
        if not paths:
            raise InputError(f"no trace has the ID {quoted(name)}: see `cluewright trace list`")
    if not paths:
        raise InputError("there are no traces yet: solve a clue first")
    return Trace.read(paths[0])


def list_traces(limit: int | None = 20) -> list[Heading]:
    """Newest first. A file that is damaged, or was pruned a moment ago, is passed over."""
    headings = []
    for path in _newest_first()[:limit]:
        with suppress(InputError), opened(path) as database:
            headings.append(json.loads(database.execute("SELECT heading FROM trace").fetchone()[0]))
    return headings


def prune_traces(keep: int = 0, older_than_days: float = 0) -> tuple[int, int]:
    """Deletes the traces that are both past the newest `keep` and that old. Returns their number and bytes."""
    cutoff = time.time_ns() - older_than_days * 86_400e9
    count = size = 0
    for path in _newest_first()[keep:]:
        if int(path.stem.partition("-")[0]) <= cutoff:
            with suppress(FileNotFoundError):
                size += path.stat().st_size
                path.unlink()
                count += 1
    return count, size


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A trace's database, read-only."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                raise InputError(f"{path} has trace format {version}, and this Cluewright reads format {VERSION}")
            yield database
    except (sqlite3.Error, zlib.error) as error:
        raise InputError(f"cannot read the trace {path}: {error}") from error


def _folder() -> Path:
    return home() / "traces"


def _newest_first() -> list[Path]:
    paths = (path for path in _folder().glob(f"*{SUFFIX}") if re.fullmatch(r"\d+-\w+", path.stem))
    return sorted(paths, key=lambda path: path.name, reverse=True)
