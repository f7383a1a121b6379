"""The trace store. Each trace is a SQLite file of its own, so writers never meet and a trace can be sent to someone."""

import json
import os
import re
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self, TypedDict, cast

from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.text import quoted
from cluewright.graphs.traces.index import add_to_index, entry_for, matching, read_index, trim_index
from cluewright.graphs.traces.steps import Step, call_counts, completed
lazy from cluewright.graphs.traces.stored import stored_settings
lazy from cluewright.models.settings import Settings

VERSION = 1  # raised only if a field changes its meaning: one that is added is filled in on reading
SUFFIX = ".sqlite"
_FILE_NAME = re.compile(rf"\d+-\w+\{SUFFIX}")
_INDEXING = threading.Lock()


class Origin(TypedDict):
    """What a fork came from."""

    trace: str
    edits: dict[str, Any]  # candidate, proof, words, and settings as [before, after]
    result: dict[str, Any] | None


class Heading(TypedDict):
    id: str
    kind: str  # "solve", "explain", "replay", "few-shot" or "chat"
    title: str
    created: str
    seconds: float
    settings: dict[str, Any] | None
    result: dict[str, Any] | None  # answer, confidence, proved and verdict
    error: str | None
    forked_from: str | None
    origin: Origin | None
    engine: dict[str, str] | None  # its fingerprint
    calls: int  # to language models
    failures: int


class TracePage(NamedTuple):
    headings: list[Heading]
    total: int


@dataclass(frozen=True)
class Trace:
    path: Path
    heading: Heading
    steps: list[Step]
    name: str  # its ID, or RUN:ROW
    note: str | None = None  # a caution for whoever reads it

    @classmethod
    def read(cls, path: Path) -> Self:
        with opened(path) as database:
            heading = _heading_in(database)
            return cls(path, heading, _steps_in(database), heading["id"])

    @property
    def is_own(self) -> bool:
        """Whether it is in this user's store."""
        return self.path.parent == traces_folder()

    def steps_called(self, name: str) -> list[Step]:
        """The step with this number, or all the steps of this node."""
        if found := [step for step in self.steps if name.lower() in (str(step["number"]), step["node"])]:
            return found
        nodes = ", ".join(dict.fromkeys(step["node"] for step in self.steps))
        raise InputError(f"the trace has no step {quoted(name)}: give 1 to {len(self.steps)}, or one of {nodes}")

    def settings(self, changes: Mapping[str, Any] | None = None) -> Settings:
        return stored_settings(self.heading["settings"], changes)

    def to_data(self) -> dict[str, Any]:
        return {**self.heading, "note": self.note, "steps": self.steps}


def save_trace(database: sqlite3.Connection, heading: Heading, steps: list[Step], path: Path | None = None) -> Path:
    """Writes a database of checkpoints with its timeline. The file appears whole or not at all."""
    path = path or traces_folder() / f"{time.time_ns()}-{heading['id']}{SUFFIX}"
    database.execute(f"PRAGMA user_version = {VERSION}")
    database.execute("CREATE TABLE trace (heading TEXT, steps BLOB)")
    timeline = zlib.compress(json.dumps(steps).encode(), 1)
    database.execute("INSERT INTO trace VALUES (?, ?)", (json.dumps(heading), timeline))
    database.commit()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{heading['id']}.draft")
    try:
        draft.write_bytes(database.serialize())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if path.parent == traces_folder():
        add_to_index(path.parent, [(path.name, entry_for(heading))])
    return path


def load_trace(name: str) -> Trace:
    """The stored trace with this ID, or `last`. It takes no path, so the name may come from anyone."""
    files = _newest_first()
    if name.lower() != "last":
        files = [file for file in files if file.partition("-")[2] == f"{name.lower()}{SUFFIX}"]
        if not files:
            raise InputError(f"no trace has the ID {quoted(name)}: see `cluewright trace list`")
    if not files:
        raise InputError("there are no traces yet: solve a clue first")
    return Trace.read(traces_folder() / files[0])


def place_in_list(trace: Trace) -> int | None:
    """How many stored traces are newer, if this is one of them."""
    return sum(file > trace.path.name for file in _newest_first()) if trace.is_own else None


def find_traces(query: str = "", offset: int = 0, limit: int | None = 20) -> TracePage:
    """Newest first. A file that is damaged, or was pruned a moment ago, is passed over."""
    files = _newest_first()
    if query.strip():
        found = matching(index_traces(files), query)
        files = [file for file in files if file in found]
    return TracePage([heading for _, heading in _headings(files[offset:][:limit])], len(files))


def index_traces(files: Iterable[str] | None = None) -> dict[str, str]:
    """The index, with a line added for each trace that lacks one, such as those of an earlier release."""
    with _INDEXING:
        entries = read_index(traces_folder())
        unknown = set(_newest_first() if files is None else files) - entries.keys()
        if added := {file: entry_for(heading) for file, heading in _headings(unknown)}:
            add_to_index(traces_folder(), added.items())
    return entries | added


def prune_traces(keep: int = 0, older_than_days: float = 0) -> tuple[int, int]:
    """Deletes the traces that are both past the newest `keep` and that old. Returns their number and bytes."""
    cutoff = time.time_ns() - older_than_days * 86_400e9
    count = size = 0
    for file in _newest_first()[keep:]:
        if int(file.partition("-")[0]) <= cutoff:
            with suppress(FileNotFoundError):
                size += (path := traces_folder() / file).stat().st_size
                path.unlink()
                count += 1
    if count:
        trim_index(traces_folder(), set(_newest_first()))
    return count, size


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A trace's database, read-only."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) != VERSION:
                raise InputError(f"{path} has trace format {version}, and this Cluewright reads format {VERSION}")
            yield database
    except (sqlite3.Error, zlib.error, json.JSONDecodeError) as error:
        raise InputError(f"cannot read the trace {path}: {error}") from error


def traces_folder() -> Path:
    return home() / "traces"


def _newest_first() -> list[str]:
    """The files' names: making ten thousand paths takes longer than all the rest of a search."""
    try:
        return sorted(filter(_FILE_NAME.fullmatch, os.listdir(traces_folder())), reverse=True)  # noqa: PTH208
    except FileNotFoundError, NotADirectoryError:
        return []


def _headings(files: Iterable[str]) -> Iterator[tuple[str, Heading]]:
    folder = traces_folder()
    for file in files:
        with suppress(InputError), opened(folder / file) as database:
            yield file, _heading_in(database)


def _heading_in(database: sqlite3.Connection) -> Heading:
    stored = json.loads(database.execute("SELECT heading FROM trace").fetchone()[0])
    if "calls" not in stored:
        stored |= call_counts(_steps_in(database))
    return cast(Heading, {"origin": None, "engine": None} | stored)


def _steps_in(database: sqlite3.Connection) -> list[Step]:
    return completed(json.loads(zlib.decompress(database.execute("SELECT steps FROM trace").fetchone()[0])))
