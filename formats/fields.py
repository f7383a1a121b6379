"""A row of a clue file, and the names that data sets and spreadsheets give to its fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted
from cluewright.formats.typed import make_clue

_OTHER_NAMES = {
    "clue": ("clue_text", "cryptic_clue"),
    "enumeration": ("enum", "enumerations", "word_lengths"),
    "length": ("lengths", "len", "answer_length", "letter_count", "number_of_letters", "no_of_letters"),
    "letters": ("known_letters", "crossers"),
    "direction": ("dir", "orientation", "ad", "a_d", "across_down", "across_or_down"),
    "answer": ("solution",),
    "number": ("no", "num", "clue_number", "clue_no"),
    "quick": ("is_quick",),
    "setter": ("author",),
}
_OUR_NAMES = {other: name for name, others in _OTHER_NAMES.items() for other in others}
_MARKED_DEFINITION = re.compile(r"\{([^{}\d][^{}]*|\d[^{}]*[^\W\d][^{}]*)\}")


@dataclass(frozen=True)
class Row:
    """A clue, kept apart from what the file says about its solution."""

    line: int
    clue: Clue
    answer: str | None = None  # as written, in upper case; it may not fit the clue
    fields: dict[str, Any] = field(default_factory=dict)  # all the rest, under our names


@dataclass(frozen=True)
class BadRow:
    """Stands in the place of a row that could not be read."""

    line: int
    error: str


@lru_cache(maxsize=256)
def field_name(written: str) -> str:
    """Our name for a column or key: ' Clue Text' gives 'clue'."""
    name = "_".join(re.findall(r"[^\W_]+", written.lower()))
    return _OUR_NAMES.get(name, name)


def read_row(values: Mapping[str, Any], line: int = 0) -> Row:
    """Reads one record of ours, of Cryptonite, of the Wordplay data set or of a spreadsheet."""
    fields = {field_name(name): value for name, value in values.items() if value is not None and value != ""}
    text = fields.pop("clue", None)
    if not isinstance(text, str):
        raise InputError("no clue text: the row needs a `clue`" + ("" if text is None else " that is text"))
    if "{" in text and (definitions := _MARKED_DEFINITION.findall(text[:5000])):
        fields.setdefault("definition", definitions)
        text = text.replace("{", "").replace("}", "")
    enumeration, letters = _pop_enumeration_and_letters(fields)
    clue = make_clue(text, enumeration, str(fields.pop("direction", "")), letters)
    if not _truth(fields.pop("word_breaks_known", True)):
        clue = replace(clue, breaks_known=False)
    if "quick" in fields:
        fields["quick"] = _truth(fields["quick"])
    if isinstance(fields.get("definition"), str):
        fields["definition"] = [fields["definition"]]
    return Row(line, clue, str(fields.pop("answer", "")).strip().upper() or None, fields)


def _pop_enumeration_and_letters(fields: dict[str, Any]) -> tuple[str, str]:
    """`pattern` and `letters` each mean an enumeration to some people, and known letters to others."""
    enumeration = letters = ""
    for name in ("enumeration", "pattern", "length", "letters"):
        value = fields.pop(name, "")
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        if name in ("enumeration", "length") or re.search(r"\d", text):
            enumeration = enumeration or text
        else:
            letters = letters or text
    return enumeration, letters


def _truth(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "y", "1", "1.0", "false", "no", "n", "0", "0.0"):
        raise InputError(f"{quoted(value)} is neither true nor false")
    return word[0] in "ty1"
