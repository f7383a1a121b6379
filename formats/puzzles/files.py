"""Tells the puzzle formats apart by their content, and keeps files within the limits."""

import gzip
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_PUZZLE_BYTES
from cluewright.formats.lines import READ_ERRORS, files_in
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles.assemble import assemble
from cluewright.formats.puzzles.clue_list import ClueList, read_clue_list
from cluewright.formats.puzzles.draft import PuzzleDraft
from cluewright.formats.puzzles.guardian import read_guardian
from cluewright.formats.puzzles.ipuz import read_ipuz, write_ipuz
from cluewright.formats.puzzles.jpz import read_jpz
from cluewright.formats.puzzles.puz import read_puz, write_puz
from cluewright.formats.puzzles.xd import is_xd, read_xd
from cluewright.formats.text import quoted

PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xd", ".json", ".xml")
_WRITERS = {".ipuz": write_ipuz, ".puz": write_puz}
_UNKNOWN = "it is not a .puz, .ipuz, .jpz or .xd file, the Guardian's JSON, or a list of numbered clues"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORDED = (*READ_ERRORS, json.JSONDecodeError, SyntaxError)  # errors whose own words mean something to a user
# What the readers and their libraries raise when a file lacks the structure that its format promises.
_MALFORMED = (
    *READ_ERRORS,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    SyntaxError,
    AssertionError,
    OverflowError,
)


def read_puzzle(path: str | Path) -> Puzzle:
    """Reads a .puz, .ipuz, .jpz or .xd file, or the Guardian's JSON."""
    return load_puzzle(file_bytes(path), str(path))


def load_puzzle(data: bytes, name: str = "the file") -> Puzzle:
    """As `read_puzzle`, from a file's bytes."""
    source = load_source(data, name)
    if isinstance(source, ClueList):
        raise InputError(f"cannot read {name}: it is a list of clues, with no grid")
    return source


def load_source(data: bytes, name: str = "the file") -> Puzzle | ClueList:
    """A puzzle, or a list of clues whose grid is still to be found."""
    with _reading(name):
        source = _source(_unpacked(_within_limit(io.BytesIO(data))))
        return source if isinstance(source, ClueList) else assemble(source)


def file_bytes(path: str | Path) -> bytes:
    """`-` is standard input."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
            return file.read(MOST_PUZZLE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Turns whatever a reader raises into one line that names the file."""
    try:
        yield
    except _MALFORMED as error:
        raise InputError(f"cannot read {name}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, KeyError):
        return f"it is damaged: {quoted(error.args[0])} is missing"
    if isinstance(error, _WORDED):
        return f"it is damaged or cut short: {' '.join(str(error)[:100].split())}"
    return "it is damaged: a part of it is empty, or holds the wrong kind of value"


def write_puzzle(puzzle: Puzzle, rows: Sequence[str], suffix: str) -> bytes:
    """The puzzle as an .ipuz or .puz file, with `rows` as the solver's letters. Its own solution is kept."""
    if not puzzle.has_grid:
        raise InputError("these clues fit no grid, so there is no puzzle file to write")
    if suffix.lower() not in _WRITERS:
        raise InputError(f"a puzzle can be written as .ipuz or .puz, not as {quoted(suffix)}")
    return _WRITERS[suffix.lower()](puzzle.filled(rows))


def _within_limit(file: IO[bytes] | gzip.GzipFile) -> bytes:
    data = file.read(MOST_PUZZLE_BYTES + 1)
    if len(data) > MOST_PUZZLE_BYTES:
        raise InputError(f"it is larger, unpacked, than the limit of {MOST_PUZZLE_BYTES // 10**6} MB")
    return data


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b\x08"):
        return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    if not data.startswith(b"PK\x03\x04"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = files_in(archive)
        if "[Content_Types].xml" in names or "mimetype" in names:
            raise InputError("it is an office document: copy its clues, and paste them or save them as text")
        names = [name for name in names if name.lower().endswith(PUZZLE_SUFFIXES)] or names
        if len(names) != 1:
            raise InputError(f"it is an archive of {len(names)} files, and not of one puzzle")
        # Python unpacks the rarer methods without a bound on the output.
        if archive.getinfo(names[0]).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it is zipped by an unusual method: unpack it first")
        with archive.open(names[0]) as file:
            return _within_limit(file)


def _source(data: bytes) -> PuzzleDraft | ClueList:
    if b"ACROSS&DOWN\0" in data[:1000]:
        return read_puz(data)
    if data.startswith(b"%PDF"):
        raise InputError("it is a PDF: copy its clues, and paste them or save them as text")
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best() or "")
    text = re.sub(r"\r\n?", "\n", text).strip()
    if not data.strip():
        raise InputError("it is empty")
    if re.match(r"(?:ipuz\(\s*)?\{(?![*/_-])", text):
        return _json_draft(text.removeprefix("ipuz(").rstrip().removesuffix(";").removesuffix(")"))
    if is_xd(text):
        return read_xd(text)
    if text.startswith("<") and not re.match(r"(?i)<(?:!doctype html|html|b>|p>|h\d>|div|strong)", text):
        return read_jpz(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    if clues := read_clue_list(text):
        return clues
    raise InputError(f"{_UNKNOWN}; for clues without numbers use `cluewright solve --file`")


def _json_draft(text: str) -> PuzzleDraft:
    data = json.loads(text)
    if "kind" in data:
        return read_ipuz(data)
    for part in (data, data.get("crossword"), data.get("data")):  # the Guardian's pages wrap the puzzle in these
        if isinstance(part, dict) and "entries" in part:
            return read_guardian(part)
    raise InputError(_UNKNOWN)
