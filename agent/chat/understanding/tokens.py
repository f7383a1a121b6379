"""Cuts a message into tokens, and describes each one to the tagger."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

FRAGMENT_BUCKETS = 4096
MOST_FRAGMENTS = 12
SHAPES = (
    *("length", "pattern", "number", "label", "ordinal", "mark"),
    *("small letter", "capital", "lower", "title", "upper"),
)
_CELLS = r"[A-Za-z?_.*-]"
_TOKEN = re.compile(
    r"(?P<length>[(\[{] ?\d[^()\[\]{}]{0,40}(?:[)\]}]|$))"
    r"|(?P<pattern>(?<![\w'’])(?:"
    r"(?=(?:[A-Za-z] )*[_?*.-] (?:[A-Za-z] )*[_?*.-])(?:[A-Za-z_?*.-] ){2,}[A-Za-z_?*.-](?![\w'’])"  # C _ N _ _
    rf"|(?={_CELLS}{{0,80}}?(?:[_*]|\?[A-Za-z])){_CELLS}{{2,}}"  # C?N_
    r"|(?:[A-Za-z]{1,2}|[A-Z]{3,})\?{2,}|[a-z]{3}\?{3,}|[A-Za-z]{1,3}(?:\.{4,}|-{3,})(?![A-Za-z.-])"  # CO???
    r"|[A-Z]{1,2}(?:\.\.\.?|--)(?![A-Za-z.-])"
    r"|(?=(?:[A-Za-z]*\.){3}|(?:[A-Za-z]*-){3}|[A-Za-z]*(?:--|\.\.)[A-Za-z])(?=[A-Za-z]*[.-]+[A-Za-z])"
    r"(?:[.-]|[A-Za-z]{1,2}(?![A-Za-z])|[A-Z]{3,4}(?![A-Za-z])){3,}(?![\w'’.-])"  # c-n---
    r"))"
    r"|(?P<ordinal>\d+(?i:st|nd|rd|th)\b)|(?P<label>\d+(?i:a|d|ac|dn|across|down)\b)|(?P<number>\d+)"
    r"|(?P<word>&lit\b|[^\W\d_]+(?:['’][^\W\d_]+)*)|(?P<mark>(?P<sign>\S)(?P=sign)*)"
)
_PLAIN_MARKS = str.maketrans("’‘“”–—…", '""""--.') | {ord("'"): ord('"')}


class Token(NamedTuple):
    text: str
    start: int
    end: int
    key: str  # what the tagger knows it by
    shape: str


def tokenise(text: str) -> list[Token]:
    return [Token(match[0], *match.span(), *describe(match[0], match.lastgroup)) for match in _TOKEN.finditer(text)]


def describe(text: str, kind: str | None = "word") -> tuple[str, str]:
    """A token's key and its shape."""
    if kind == "mark":
        return text[0].translate(_PLAIN_MARKS), kind
    if kind != "word":
        return f"<{kind}>", str(kind)
    key = re.sub("['’]", "", text.lower())
    if len(text) == 1:
        return key, "capital" if text.isupper() else "small letter"
    return key, "upper" if text.isupper() else "title" if text[0].isupper() else "lower"


@lru_cache(4096)
def fragments(key: str) -> list[int]:
    """Runs of three characters, hashed. By these a mistyped word still looks like itself."""
    padded = f"^{key}$"
    runs = (padded[at : at + 3] for at in range(min(len(key), MOST_FRAGMENTS)))
    return [crc32(run.encode(errors="replace")) % FRAGMENT_BUCKETS for run in runs]
