"""What users are told when a file that keeps their work cannot be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cluewright.formats.errors import InputError

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF  # of an extended result code


class StoreError(InputError):
    """A store is damaged, locked or out of room. Its file is left as it is."""


@contextmanager
def guarded(path: Path) -> Iterator[None]:
    """Goes round each use of the SQLite store at `path`. Open a store when first used, so that the rest still works."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE in _DAMAGED:
            raise StoreError(f"{path} is damaged ({error}): restore it, or move it away to start afresh") from error
        if isinstance(error, sqlite3.OperationalError):
            raise StoreError(f"cannot use {path}: {error}") from error
        raise
    except OSError as error:
        raise StoreError(f"cannot use {path}: {error.strerror or error}") from error
