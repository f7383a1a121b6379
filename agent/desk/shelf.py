"""The user's puzzles and their progress, in SQLite. Every change is one statement, so none can undo another."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.puzzle import Cell, Puzzle

FILE_NAME = "puzzles-1.sqlite"  # the number is the format's version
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
"""


class NotFound(InputError):
    """A name or id that nothing has."""


class PuzzleStore:
    """A cell has the user's letter, in pencil, and may have ours over it, in ink. Ink never destroys pencil."""

    def __init__(self) -> None:
        self._path = home() / FILE_NAME
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._connect() as database:
            database.executescript(_SCHEMA)

    def add(self, puzzle: Puzzle) -> str:
        """Returns the puzzle's id. The same file again finds its progress waiting."""
        data = json.dumps(puzzle.to_data())
        name = hashlib.sha256(data.encode()).hexdigest()[:12]
        given = [
            (name, row, column, letter)
            for row, letters in enumerate(puzzle.rows)
            for column, letter in enumerate(letters)
            if letter.isalpha()
        ]
        with self._connect() as database:
            database.execute(
                "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET opened = excluded.opened",
                (name, puzzle.title, puzzle.author, time.time(), data),
            )
            database.executemany("INSERT OR IGNORE INTO letters VALUES (?, ?, ?, ?, '')", given)
        return name

    def titles(self) -> list[dict[str, str]]:
        rows = self._query("SELECT id, title, author FROM puzzles ORDER BY opened DESC")
        return [{"id": name, "title": title, "author": author} for name, title, author in rows]

    def puzzle(self, name: str) -> Puzzle:
        for (data,) in self._query("SELECT data FROM puzzles WHERE id = ?", name):
            return Puzzle.from_data(json.loads(data))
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
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            yield database
