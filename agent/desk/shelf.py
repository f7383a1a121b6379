"""The user's puzzles and their progress, in SQLite. Every change is one transaction, so none can undo another."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import Any

from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.puzzle import Cell, Puzzle
from cluewright.formats.stores import guarded

FILE_NAME = "puzzles-1.sqlite"  # the number is the tables' version; a stored puzzle has its own
_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS puzzles (id TEXT PRIMARY KEY, title TEXT, author TEXT, opened REAL, data TEXT);
CREATE TABLE IF NOT EXISTS letters (
    puzzle TEXT REFERENCES puzzles ON DELETE CASCADE, row INTEGER, col INTEGER,
    pencil TEXT DEFAULT '', ink TEXT DEFAULT '', PRIMARY KEY (puzzle, row, col)
);
CREATE TABLE IF NOT EXISTS workings (
    puzzle TEXT REFERENCES puzzles ON DELETE CASCADE, entry INTEGER, data TEXT, PRIMARY KEY (puzzle, entry)
);
CREATE TABLE IF NOT EXISTS sources (digest TEXT PRIMARY KEY, puzzle TEXT REFERENCES puzzles ON DELETE CASCADE);
"""


class NotFound(InputError):
    """A name or id that nothing has."""


class PuzzleStore:
    """A cell has the user's letter, in pencil, and may have ours over it, in ink. Ink never destroys pencil."""

    def __init__(self) -> None:
        self._path = home() / FILE_NAME
        self._has_tables = False

    def add(self, puzzle: Puzzle, source: bytes = b"") -> str:
        """Returns the puzzle's id. That comes from the `source` file's bytes, so a better reader keeps the progress."""
        data = json.dumps(puzzle.to_data())
        digest = hashlib.sha256(source or data.encode()).hexdigest()[:12]
        beneath = dict(puzzle.revealed)
        with self._connect() as database:
            database.execute("BEGIN IMMEDIATE")
            name = _name_for(database, puzzle, digest)
            stored = _read(database, name)
            database.execute(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET opened = excluded.opened",
                (name, puzzle.title, puzzle.author, time.time(), data),
            )
            database.execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", (digest, name))
            if stored and stored.shape != puzzle.shape:
                return name  # the user's letters belong to the grid as it was first read
            if stored and not puzzle.id:
                _read_anew(database, name, stored, puzzle)
            database.executemany(
                "INSERT OR IGNORE INTO letters VALUES (?, ?, ?, ?, ?)",
                [
                    (name, row, column, beneath.get((row, column), letter), letter * ((row, column) in beneath))
                    for row, letters in enumerate(puzzle.rows)
                    for column, letter in enumerate(letters)
                    if letter.isalpha()
                ],
            )
        return name

    def titles(self) -> list[dict[str, str]]:
        rows = self._query("SELECT id, title, author FROM puzzles ORDER BY opened DESC")
        return [{"id": name, "title": title, "author": author} for name, title, author in rows]

    def puzzle(self, name: str) -> Puzzle:
        with self._connect() as database:
            if puzzle := _read(database, name):
                return puzzle
        raise NotFound("there is no such puzzle")

    def remove(self, name: str) -> None:
        self._query("DELETE FROM puzzles WHERE id = ?", name)

    def letters(self, name: str) -> tuple[dict[Cell, str], dict[Cell, str]]:
        """The cells that have pencil, and those that have ink."""
        rows = self._query("SELECT row, col, pencil, ink FROM letters WHERE puzzle = ?", name)
        return (
            {(row, column): pencil for row, column, pencil, _ in rows if pencil},
            {(row, column): ink for row, column, _, ink in rows if ink},
        )

    def pencil(self, name: str, letters: Mapping[Cell, str]) -> None:
        """Writes the user's letters, over any ink. An empty string rubs one out."""
        self._write(
            "VALUES (?, ?, ?, ?, '') ON CONFLICT DO UPDATE SET pencil = excluded.pencil, ink = ''", name, letters
        )

    def ink(self, name: str, letters: Mapping[Cell, str]) -> None:
        self._write("VALUES (?, ?, ?, '', ?) ON CONFLICT DO UPDATE SET ink = excluded.ink", name, letters)

    def workings(self, name: str) -> dict[int, dict[str, Any]]:
        rows = self._query("SELECT entry, data FROM workings WHERE puzzle = ?", name)
        return {entry: json.loads(data) for entry, data in rows}

    def keep_working(self, name: str, entry: int, data: dict[str, Any]) -> None:
        self._query("INSERT OR REPLACE INTO workings VALUES (?, ?, ?)", name, entry, json.dumps(data))

    def _write(self, values: str, name: str, letters: Mapping[Cell, str]) -> None:
        with self._connect() as database:
            database.executemany(
                f"INSERT INTO letters {values}", [(name, *cell, letter) for cell, letter in letters.items()]
            )

    def _query(self, statement: str, *values: object) -> list[Any]:
        with self._connect() as database:
            return database.execute(statement, values).fetchall()

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        with guarded(self._path):
            is_ready = self._has_tables and self._path.exists()  # the user may have moved a damaged one away
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                database.executescript(f"PRAGMA foreign_keys = ON; {'' if is_ready else _SCHEMA}")
                self._has_tables = True
                try:
                    yield database
                except sqlite3.IntegrityError as error:
                    raise NotFound("the puzzle has been deleted") from error


def _read(database: sqlite3.Connection, name: str) -> Puzzle | None:
    row = database.execute("SELECT data FROM puzzles WHERE id = ?", (name,)).fetchone()
    return Puzzle.from_data(json.loads(row[0])) if row else None


def _name_for(database: sqlite3.Connection, puzzle: Puzzle, digest: str) -> str:
    if known := database.execute("SELECT puzzle FROM sources WHERE digest = ?", (digest,)).fetchone():
        return str(known[0])
    if puzzle.id:
        stored = _read(database, puzzle.id)
        return puzzle.id if stored is None or _is_alike(stored, puzzle) else digest
    # The first release kept no record of the file, so its puzzles are known by their contents.
    for name, data in database.execute("SELECT id, data FROM puzzles WHERE id NOT IN (SELECT puzzle FROM sources)"):
        stored = Puzzle.from_data(json.loads(data))
        if (stored.rows, bool(stored.solution)) == (puzzle.rows, bool(puzzle.solution)) and _is_alike(stored, puzzle):
            return str(name)
    return digest


def _is_alike(one: Puzzle, other: Puzzle) -> bool:
    """Two readings of a puzzle may differ in some clues."""
    ones, others = ({letters_of(entry.clue.text) for entry in each.entries} for each in (one, other))
    return one.shape == other.shape and 2 * len(ones & others) > len(ones)


def _read_anew(database: sqlite3.Connection, name: str, old: Puzzle, new: Puzzle) -> None:
    """Hints stay with each entry that reads as it did. One that was misread keeps only how many it had."""
    database.execute(
        "UPDATE puzzles SET title = ?, author = ?, data = ? WHERE id = ?",
        (new.title, new.author, json.dumps(new.to_data()), name),
    )
    places = {entry.lights[0]: index for index, entry in enumerate(new.entries)}
    for index, data in database.execute(
        "DELETE FROM workings WHERE puzzle = ? RETURNING entry, data", (name,)
    ).fetchall():
        before, working = old.entries[index], json.loads(data)
        if (place := places.get(before.lights[0])) is None:
            continue
        after = new.entries[place]
        if (before, old.answer(before)) != (after, new.answer(after)):
            working |= {"clue": asdict(after.clue), "setters_answer": new.answer(after), "solution": None}
            working |= {"level": working["hints_taken"], "trace": None}
        database.execute("INSERT OR REPLACE INTO workings VALUES (?, ?, ?)", (name, place, json.dumps(working)))
