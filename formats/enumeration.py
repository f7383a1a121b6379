"""Reads the two things that can be known of an answer: its enumeration and its letters."""

import re
from typing import NamedTuple

from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS
from cluewright.formats.text import plain_text, quoted

_DASHES = "‐‑‒–—−-"  # the hyphen comes last, as this ends character classes
_APOSTROPHES = "'’‘`´"
_WORD_COUNT = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|\d{1,2}) ?(?:words?|wds?\.?)"
_BREAKS = rf"{_WORD_COUNT}|cells|hyphen(?:ated|ed|s)?|hyph\.?"
_REMARK = rf"{_BREAKS}|letters?|apostrophe|abbr(?:ev)?\.?|abbreviation"
_SPELLING = rf"(?P<numbers>\d+(?:[ ,.;:/+{_APOSTROPHES}{_DASHES}]{{1,4}}\d+)*?)(?P<remarks>(?:[ ,;:]*(?:{_REMARK}))*)"
_BARE = re.compile(rf"[-(\[{{ ]*{_SPELLING}[{_APOSTROPHES})\]}} ,.]*", re.IGNORECASE)
_BRACKETED = re.compile(rf"[(\[{{] ?{_SPELLING}[{_APOSTROPHES} ,.]*(?:[)\]}}]|$)", re.IGNORECASE)
_WILDCARDS = "?_.*·•…"
LETTER_PATTERN = re.compile(rf"(?:[^\W\d]|[{_WILDCARDS} ,/{_APOSTROPHES}{_DASHES}])+")


class Enumeration(NamedTuple):
    """An enumeration in its one normal spelling. `breaks_known` is false if it is only a total."""

    spelling: str = ""
    breaks_known: bool = True

    @property
    def total(self) -> int:
        return sum(map(int, re.findall(r"\d+", self.spelling)))


def read_enumeration(written: str) -> Enumeration:
    """Reads '(3, 4)', '3.4', '7, two words' and their like, and the '-7' that a spreadsheet makes of '(7)'."""
    text = re.sub(r"^(\d+)\.0$", r"\1", plain_text(written))
    if not text:
        return Enumeration()
    match = _BARE.fullmatch(text) if len(text) <= 4 * MOST_ANSWER_LETTERS else None
    if not match:
        raise InputError(f"the length {quoted(text)} is not an enumeration such as 7, 3,4 or 3-4")
    return checked(_enumeration_of(match))


def split_enumeration(text: str) -> tuple[str, Enumeration, str]:
    """The text before the last bracketed enumeration, the enumeration (empty if none), and the text after it."""
    matches = list(_BRACKETED.finditer(text))
    if not matches:
        return text, Enumeration(), ""
    last = matches[-1]
    return text[: last.start()].rstrip(), _enumeration_of(last), text[last.end() :]


def enumerations_in(text: str) -> list[tuple[Enumeration, int]]:
    """Each bracketed enumeration, and where it ends."""
    return [(_enumeration_of(match), match.end()) for match in _BRACKETED.finditer(text)]


def checked(enumeration: Enumeration) -> Enumeration:
    """Refuses an enumeration that no answer can have."""
    if re.search(r"\b0\b", enumeration.spelling):
        raise InputError(f"the length {quoted(enumeration.spelling)} has a word of no letters")
    check_answer_length(enumeration.total)
    return enumeration


def check_answer_length(length: int) -> None:
    if length > MOST_ANSWER_LETTERS:
        raise InputError(f"the answer's length is longer than the limit of {MOST_ANSWER_LETTERS} letters")


def read_letters(written: str, length: int = 0) -> str:
    """Reads known letters, such as 'c.r...', 'C-R---' or 'R?? T???', as one character a cell."""
    text = plain_text(written).replace("…", "...")
    if not text:
        return ""
    if not LETTER_PATTERN.fullmatch(text):
        raise InputError(f"the letters {quoted(text)} are not a pattern such as C?R???")
    # A dash is a word break beside other wildcards, or in a whole answer; otherwise it is the wildcard.
    dash_is_break = any(mark in text for mark in _WILDCARDS) or len(letters_of(text)) == length
    wildcards = _WILDCARDS if dash_is_break else _DASHES
    cells = "".join(UNKNOWN_LETTER if mark in wildcards else letters_of(mark) for mark in text)
    check_answer_length(len(cells))
    if length and len(cells) != length:
        raise InputError(f"the letters and the length disagree: {quoted(text)} has {len(cells)} cells, not {length}")
    return cells if letters_of(cells) or not length else ""


def _enumeration_of(match: re.Match[str]) -> Enumeration:
    spelling = re.sub(r"\d+|\D+", _normal_spelling, match["numbers"])
    breaks_hidden = spelling.isdigit() and re.search(rf"(?!one |1 )\b(?:{_BREAKS})", match["remarks"], re.IGNORECASE)
    return Enumeration(spelling, not breaks_hidden)


def _normal_spelling(run: re.Match[str]) -> str:
    if run[0].isdecimal():
        return str(int(run[0]))
    if any(mark in _DASHES for mark in run[0]):
        return "-"
    return "'" if run[0] in _APOSTROPHES else ","
