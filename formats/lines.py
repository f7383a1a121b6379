"""Streams the lines of a clue file, which may be gzipped, zipped or standard input."""

import gzip
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import IO, Any

from cluewright.formats.errors import InputError

READ_ERRORS = (OSError, EOFError, zlib.error, zipfile.BadZipFile, NotImplementedError, RuntimeError)
_MOST_LINE_CHARACTERS = 1_000_000


def open_lines(path: str | Path, split: str | None, files: ExitStack) -> tuple[str, Iterator[str]]:
    """The name of what is really read, inside any archive, and its lines. `files` closes what was opened."""
    stream: Any = sys.stdin.buffer if str(path) == "-" else files.enter_context(Path(path).open("rb"))  # noqa: SIM115
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    name, magic = Path(path).name.removesuffix(".gz"), stream.peek(4)[:4]
    if magic == b"PK\x03\x04":
        archive = files.enter_context(zipfile.ZipFile(stream if stream.seekable() else io.BytesIO(stream.read())))
        name = _member(archive, split)
        stream = files.enter_context(archive.open(name))
    elif split:
        raise InputError("a split can be chosen only in a zip archive")
    elif magic.startswith(b"\x1f\x8b"):
        stream = files.enter_context(gzip.open(stream))  # noqa: SIM115
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
    files.callback(text.detach)  # or else it would close standard input
    return name, _bounded_lines(text)


def files_in(archive: zipfile.ZipFile) -> list[str]:
    """The names in an archive, less its folders and the hidden files that macOS adds."""
    return [name for name in archive.namelist() if not re.search(r"/$|(?:^|/)(?:\.|__MACOSX)", name)]


def _member(archive: zipfile.ZipFile, split: str | None) -> str:
    """The one clue file in an archive. Of a data set's splits, the default is the test split."""
    names = files_in(archive)
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError("it is an office document: save it as CSV or plain text")
    names = [name for name in names if not re.match(r"(?i)readme|licen[cs]e", PurePosixPath(name).name)]
    if len(names) == 1 and not split:
        return names[0]
    wanted = {"validation": "val", "dev": "val"}.get(split or "", split or "test")
    chosen = [name for name in names if name == split or wanted in re.split(r"[\W_]", PurePosixPath(name).name)]
    if len(chosen) != 1:
        raise InputError(f"no single {wanted!r} split is among its files: {', '.join(map(repr, names[:6])) or 'none'}")
    return chosen[0]


def _bounded_lines(text: IO[str]) -> Iterator[str]:
    """A line of absurd length is cut short, so that it is refused as a row without filling the memory."""
    while line := text.readline(_MOST_LINE_CHARACTERS):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(_MOST_LINE_CHARACTERS)
