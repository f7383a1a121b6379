"""Reads a data set once, to count and hash it, and keeps it on disk so that memory does not grow with it."""

import hashlib
import json
import pickle
import random
import tempfile
from array import array
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.rows import BadRow, Row, read_rows
lazy from cluewright.engine.training.seen import share_seen

_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class Question:
    """A row, numbered from 1 among all the rows of its file."""

    number: int
    row: Row | BadRow


@dataclass(frozen=True)
class DataSet:
    rows: int
    sha256: str  # of the rows as read, so it is the same however the file is packed
    share_trained_on: float
    _spool: IO[bytes]

    def questions(self) -> Iterator[Question]:
        self._spool.seek(0)
        for number in range(1, self.rows + 1):
            yield Question(number, pickle.load(self._spool))


@contextmanager
def open_dataset(
    path: str | Path, split: str | None = None, limit: int | None = None, shuffle: int | None = None
) -> Iterator[DataSet]:
    read = read_rows(path, split)
    rows = map(_needing_answer, islice(read if shuffle is None else _shuffled(read, shuffle), limit))

    digest, count, clues, seen = hashlib.sha256(), 0, 0, 0.0
    first: Row | BadRow | None = None
    with tempfile.TemporaryFile() as spool:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            for row in batch:
                pickle.dump(row, spool)
                digest.update(_content(row))
            texts = [row.clue.text for row in batch if isinstance(row, Row)]
            seen += share_seen(texts) * len(texts) if texts else 0
            first, count, clues = first or batch[0], count + len(batch), clues + len(texts)
        if not clues:
            cause = first.error if isinstance(first, BadRow) else "it has no rows"
            raise InputError(f"nothing in {path} can be scored: {cause}")
        spool.flush()
        yield DataSet(count, digest.hexdigest(), seen / clues, spool)


def with_known_letters(clue: Clue, answer: str, percent: int, seed: int) -> Clue:
    """The clue with that share of its answer's letters shown, on average, but never all of them."""
    letters = letters_of(answer)
    if not percent or not clue.fits(letters):
        return clue
    chance = random.Random(f"{seed} {clue}")
    count = min(int(len(letters) * percent / 100 + chance.random()), len(letters) - 1)
    cells = list(clue.letters or UNKNOWN_LETTER * len(letters))
    for place in chance.sample(range(len(letters)), len(letters))[:count]:
        cells[place] = letters[place]
    return replace(clue, letters="".join(cells)) if count else clue


def _shuffled(rows: Iterable[Row | BadRow], seed: int) -> Iterator[Row | BadRow]:
    with tempfile.TemporaryFile() as spool:
        places = array("q")
        for row in rows:
            places.append(spool.tell())
            pickle.dump(row, spool)
        random.Random(seed).shuffle(places)
        for place in places:
            spool.seek(place)
            yield pickle.load(spool)


def _needing_answer(row: Row | BadRow) -> Row | BadRow:
    if isinstance(row, Row) and not letters_of(row.answer or ""):
        return BadRow(row.line, f"line {row.line}: the row has no `answer` to score against")
    return row


def _content(row: Row | BadRow) -> bytes:
    if isinstance(row, BadRow):
        return b"null"
    scored = [asdict(row.clue), row.answer, row.fields.get("quick"), row.fields.get("publisher")]
    return json.dumps(scored).encode()
