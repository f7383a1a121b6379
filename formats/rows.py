"""Streams the clues of a text, CSV or JSON Lines file."""

import csv
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from cluewright.formats.clue import Direction
from cluewright.formats.enumeration import split_enumeration
from cluewright.formats.errors import InputError
from cluewright.formats.fields import BadRow, Row, field_name, read_row
from cluewright.formats.lines import READ_ERRORS, open_lines
from cluewright.formats.numbering import pointed_at, read_heading, split_numbering
from cluewright.formats.text import plain_text
from cluewright.formats.typed import MOST_RAW_CHARACTERS, read_numbered_clue

__all__ = ["BadRow", "Row", "read_lines", "read_rows"]

Line = tuple[int, str]
Rows = Iterator[Row | BadRow]

_MOST_TITLE_LINES = 30
_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # for a table of one column, whose clues may hold bare commas
_NOT_UTF8 = 'not UTF-8 text: save the file as UTF-8 (in Excel, "CSV UTF-8")'
_NO_HEADER = "a table needs a header row with a column named `clue`"
_PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xd")


def read_rows(path: str | Path, split: str | None = None) -> Rows:
    """The rows of a clue file (`-` is standard input). A bad file raises at once; a bad row is a `BadRow`.

    `split` picks a file in a zip archive, such as Cryptonite's "train", "val" or (the default) "test".
    """
    with ExitStack() as files:
        try:
            name, lines = open_lines(path, split, files)
            rows = read_lines(lines, Path(name).suffix.lower())
        except (InputError, *READ_ERRORS) as error:
            source = "standard input" if str(path) == "-" else path
            raise InputError(f"cannot read {source}: {getattr(error, 'strerror', None) or error}") from error
        return _until_damaged(rows, files.pop_all())


def read_lines(text: Iterable[str], suffix: str = "") -> Rows:
    """The rows of a file's or a pasted list's lines. The first few lines show which kind it is."""
    if suffix in _PUZZLE_SUFFIXES:
        raise InputError("it is a whole puzzle: use `cluewright grid`")
    lines = enumerate(text, start=1)
    head: list[Line] = []
    for number, line in lines:
        if "\0" in line:
            raise InputError(f"it is {_NOT_UTF8}")
        if not line.strip():
            continue
        head.append((number, line))
        if re.match(r"\s*(?:\[\s*(?:\{|$)|\{\s*$)", line):
            raise InputError("it is one JSON document: put one object on each line, or use `grid` for a puzzle")
        if suffix in (".jsonl", ".ndjson") or re.match(r'\s*\{\s*"', line):
            return _json_rows(chain(head, lines))
        if header := _header(line):
            return _table_rows(lines, *header)
        if suffix in (".csv", ".tsv"):
            pass
        elif read_heading(_plain_line(line)):
            return _listed_rows(chain(head[-1:], lines))
        elif _ends_clue(_plain_line(line)):
            break
        if len(head) > _MOST_TITLE_LINES:
            break
    if not head:
        raise InputError("it is empty")
    if suffix in (".csv", ".tsv"):
        raise InputError(_NO_HEADER)
    return _listed_rows(chain(head, lines))


def _until_damaged(rows: Rows, files: ExitStack) -> Rows:
    line = 0
    with files:
        try:
            for row in rows:
                line = row.line
                yield row
        except READ_ERRORS as error:
            yield BadRow(line + 1, f"line {line + 1}: the file is damaged from here on: {error}")


def _attempt(number: int, line: str, read: Callable[[], Row]) -> Row | BadRow:
    try:
        if "\ufffd" in line:
            raise InputError(_NOT_UTF8)
        return read()
    except InputError as error:
        return BadRow(number, f"line {number}: {error}")


def _json_rows(lines: Iterable[Line]) -> Rows:
    for number, line in lines:
        if line.strip() and not line.startswith(("```", "#", "//")):
            yield _attempt(number, line, partial(_json_row, number, line))


def _json_row(number: int, line: str) -> Row:
    try:
        values = json.loads(line.strip().strip("\ufeff,"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {getattr(error, 'msg', 'too deep or too long')}") from error
    if not isinstance(values, dict):
        raise InputError("not a JSON object with a `clue`")
    return read_row(values, number)


def _header(line: str) -> tuple[list[str], str] | None:
    """The column names and the separator, if this line is a table's header."""
    line = line[:MOST_RAW_CHARACTERS].rstrip("\r\n")
    for separator in _SEPARATORS:
        names = [field_name(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]
        if names.count("clue") > 1:
            raise InputError("two of its columns are named `clue`")
        if "clue" in names and separator in line and not _ends_clue(line):
            return names, separator
    return (["clue"], _NO_SEPARATOR) if field_name(line) == "clue" else None


def _table_rows(lines: Iterator[Line], names: list[str], separator: str) -> Rows:
    heading: Direction | None = None
    for number, cells in _records(lines, separator):
        filled = [cell for cell in cells if cell.strip(" \t\r\n-:`")]
        if not filled or ("clue" in map(str.lower, filled) and list(map(field_name, cells)) == names):
            continue
        if len(filled) == 1 and (direction := read_heading(_plain_line(filled[0]))):
            heading = direction
            continue
        yield _attempt(number, "".join(cells), partial(_table_row, number, names, cells, heading))


def _table_row(number: int, names: list[str], cells: list[str], heading: Direction | None) -> Row:
    if any(cell.strip() for cell in cells[len(names) :]):
        raise InputError(f"{len(cells)} cells under {len(names)} columns: put quotes round a cell with a separator")
    values = {name: cell.strip() for name, cell in zip(names, cells, strict=False) if name and cell.strip()}
    return read_row({"direction": heading} | values, number)


def _records(lines: Iterator[Line], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A table's records. A stray quote is taken as text, so that it cannot swallow the rows after it."""
    taken: list[Line] = []
    put_back: deque[Line] = deque()

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, None):
            taken.append(line)
            yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True), None)
        except csv.Error:
            put_back.extendleft(reversed(taken[1:]))
            cells = taken[0][1].split(separator)
        if cells is None:
            return
        yield taken[0][0], cells


def _listed_rows(lines: Iterable[Line]) -> Rows:
    """Typed clues, one a line. Under an Across or Down heading they are numbered, and may wrap."""
    heading: Direction | None = None
    for number, line in _unwrapped(lines):
        text = _plain_line(line)
        if direction := read_heading(text):
            heading = direction
        elif not (heading and pointed_at(split_enumeration(split_numbering(text, expected=True).clue)[0])):
            yield _attempt(number, line, partial(_listed_row, number, line, heading))


def _listed_row(number: int, line: str, heading: Direction | None) -> Row:
    if re.search(r"[^\d\s][,;\t|]\"?\d[\d,-]*\"?(?:[,;\t|]|\s*$)", line) and not _ends_clue(_plain_line(line)):
        raise InputError(_NO_HEADER)
    label, clue = read_numbered_clue(line, direction=heading, numbered=bool(heading))
    fields = {"number": label} if label else {}
    if clue.letters.isalpha():  # the whole answer follows the clue, and the solver must not see it
        return Row(number, replace(clue, letters=""), clue.spaced(clue.letters), fields)
    return Row(number, clue, None, fields)


def _unwrapped(lines: Iterable[Line]) -> Iterator[Line]:
    """Drops blank lines, rules and comments, and joins each numbered clue that was pasted over several lines."""
    listed = False
    start, held = 0, ""
    for number, line in lines:
        text = _plain_line(line)
        is_heading = bool(read_heading(text))
        if not is_heading and re.fullmatch(r"[-=_*~]*|# .*|```\w*", text):
            continue
        listed = listed or is_heading
        is_numbered = listed and bool(split_numbering(split_enumeration(text)[0] + " ", expected=True).number)
        if held and not is_heading and (not is_numbered or not split_numbering(held + " ", expected=True).clue):
            number, line, is_numbered = start, f"{held} {text}", True
        elif held:
            yield start, held
        start, held = number, ""
        if is_numbered and not _ends_clue(text) and len(line) < MOST_RAW_CHARACTERS:
            held = plain_text(line)
        else:
            yield number, line
    if held:
        yield start, held


def _plain_line(line: str) -> str:
    return plain_text(line.strip()[: MOST_RAW_CHARACTERS + 1])


def _ends_clue(text: str) -> bool:
    """Whether a line ends with an enumeration, perhaps with known letters after it. '(2024)' ends a title."""
    _, enumeration, after = split_enumeration(text[-400:])
    return 0 < enumeration.total < 100 and not re.search(r"[a-z]{2} |\d", after)
