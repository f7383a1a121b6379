"""Replies kept on disk, so that running a clue again costs nothing."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from cluewright.formats.home import home

FILE_NAME = "replies-v1.sqlite"


def key_of(request: object) -> str:
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()


def load(keys: list[str]) -> dict[str, Any]:
    """The replies that are held for these keys."""
    with _database() as database:
        rows = (database.execute("SELECT key, reply FROM replies WHERE key = ?", (key,)).fetchone() for key in keys)
        return {row[0]: json.loads(row[1]) for row in rows if row}


def store(key: str, reply: Any) -> None:
    with _database() as database:
        database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?)", (key, json.dumps(reply, default=str)))


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    home().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(home() / FILE_NAME, timeout=30)) as database, database:
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL)")
        yield database
