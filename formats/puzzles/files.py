"""Tells the puzzle formats apart by their content, and keeps files within the limits."""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_PUZZLE_BYTES
from cluewright.formats.lines import READ_ERRORS, files_in
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles.assemble import assemble
from cluewright.formats.puzzles.draft import Draft
from cluewright.formats.puzzles.guardian import read_guardian
from cluewright.formats.puzzles.ipuz import read_ipuz, write_ipuz
from cluewright.formats.puzzles.jpz import read_jpz
from cluewright.formats.puzzles.puz import read_puz, write_puz
from cluewright.formats.puzzles.xd import read_xd
from cluewright.formats.text import quoted

PUZZLE_SUFFIXES = (".puz", ".ipuz", ".jpz", ".xd", ".json", ".xml")
_WRITERS = {".ipuz": write_ipuz, ".puz": write_puz}
_UNKNOWN = "it is not a .puz, .ipuz, .jpz or .xd file, or the Guardian's JSON"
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
    try:
        with Path(path).open("rb") as file:
            return load_puzzle(_within_limit(file))
    except (InputError, OSError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


def load_puzzle(data: bytes) -> Puzzle:
    """As `read_puzzle`, from a file's bytes."""
    try:
        return assemble(_draft(_unpacked(_within_limit(io.BytesIO(data)))))
    except InputError:
        raise
    except UnicodeDecodeError as error:
        raise InputError(f"{_UNKNOWN}, or its text is not UTF-8") from error
    except KeyError as error:
        raise InputError(f"it is damaged: {quoted(error.args[0])} is missing") from error
    except _MALFORMED as error:
        raise InputError(f"it is damaged or cut short: {' '.join(str(error)[:100].split())}") from error


def write_puzzle(puzzle: Puzzle, rows: Sequence[str], suffix: str) -> bytes:
    """The puzzle as an .ipuz or .puz file, with `rows` as the solver's letters. Its own solution is kept."""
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
        names = [name for name in names if name.lower().endswith(PUZZLE_SUFFIXES)] or names
        if len(names) != 1:
            raise InputError(f"it is an archive of {len(names)} files, and not of one puzzle")
        # Python unpacks the rarer methods without a bound on the output.
        if archive.getinfo(names[0]).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it is zipped by an unusual method: unpack it first")
        with archive.open(names[0]) as file:
            return _within_limit(file)


def _draft(data: bytes) -> Draft:
    if b"ACROSS&DOWN\0" in data[:1000]:
        return read_puz(data)
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not data:
        raise InputError("it is empty")
    if data.startswith(b"<"):
        return read_jpz(data)
    text = data.decode()
    if re.match(r"(?:ipuz\(\s*)?\{", text):
        return _json_draft(text.removeprefix("ipuz(").rstrip().removesuffix(";").removesuffix(")"))
    if re.match(r"(?:##|[\w -]{1,40}:)", text):
        return read_xd(text)
    raise InputError(f"{_UNKNOWN}; for a list of clues use `cluewright solve --file`")


def _json_draft(text: str) -> Draft:
    data = json.loads(text)
    if "kind" in data:
        return read_ipuz(data)
    for part in (data, data.get("crossword"), data.get("data")):  # the Guardian's pages wrap the puzzle in these
        if isinstance(part, dict) and "entries" in part:
            return read_guardian(part)
    raise InputError(_UNKNOWN)
