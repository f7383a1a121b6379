"""Builds a `Clue` from typed text or from fields. Every interface reads its clues here."""

import re

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.enumeration import (
    LETTER_PATTERN,
    Enumeration,
    check_answer_length,
    checked,
    read_enumeration,
    read_letters,
    split_enumeration,
)
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_ANSWER_LETTERS, MOST_CLUE_CHARACTERS, MOST_CLUE_WORDS
from cluewright.formats.numbering import pointed_at, read_direction, split_numbering
from cluewright.formats.text import plain_text, quoted

MOST_RAW_CHARACTERS = 10 * MOST_CLUE_CHARACTERS  # with its markup; checked first, so that a refusal is quick
_TOO_LONG = f"the clue is longer than the limit of {MOST_CLUE_CHARACTERS} characters or {MOST_CLUE_WORDS} words"
# Away from an enumeration, a pattern must not look like "Really??", "U.S.A.", "_italics_" or a blank to fill.
_LONE_PATTERN = re.compile(
    r"(?=.*[A-Za-z])(?!_?[A-Za-z][a-z]{2,}_$)[A-Za-z_]*_[A-Za-z_]*"
    r"|[A-Za-z?]*\?[A-Za-z][A-Za-z?]*|(?=.{4})(?:[A-Z]{0,3}|[a-z])\?{3,}"
    r"|(?=.*\.\.)(?=.+\.[A-Za-z])(?!.*[A-Za-z]{3})[A-Za-z.]+"
)


def read_clue(text: str, letters: str | None = "", direction: str | None = None) -> Clue:
    """Reads a clue as people type or paste it: '12A Vehicle and dog make floor covering (6) C?R???'."""
    return read_numbered_clue(text, letters, direction)[1]


def read_numbered_clue(
    text: str, letters: str | None = "", direction: str | None = None, numbered: bool = False
) -> tuple[str, Clue]:
    """As `read_clue`, with the number that was taken off. If `numbered`, any leading number is numbering."""
    numbered = numbered or bool(re.match(r"\s*\d+\t", text))
    number, typed_direction, text = split_numbering(plain_clue(text), numbered)
    return number, _typed(text, direction or typed_direction, letters)


def make_clue(
    text: str, enumeration: str | int | None = "", direction: str | None = None, letters: str | None = ""
) -> Clue:
    """Builds a clue from fields. The text keeps any leading number, and may end with the enumeration."""
    given = read_enumeration("" if enumeration is None else str(enumeration))
    text = plain_clue(text)
    if not given.spelling and split_enumeration(text)[1].spelling:
        return _typed(text, direction, letters)
    text, lengths = without_enumeration(text, given.total)
    if given.spelling and not (given.spelling.isdigit() and lengths.spelling):
        lengths = given
    return _clue(text, lengths, direction, read_letters(letters or "", lengths.total))


def without_enumeration(text: str, length: int = 0) -> tuple[str, Enumeration]:
    """Takes the enumeration off the end. A number that is not the answer's known `length` belongs to the clue."""
    before, enumeration, after = split_enumeration(text)
    if re.search(r"\w", after) or length not in (0, enumeration.total):
        return text, Enumeration()
    return before, checked(enumeration)


def read_answer(clue: Clue, answer: str) -> str:
    """The letters of an answer that a user offers for `clue`."""
    letters = letters_of(answer)
    if not letters:
        raise InputError(f"the answer {quoted(answer)} has no letters")
    check_answer_length(len(letters))
    if clue.length and len(letters) != clue.length:
        raise InputError(f"the answer {quoted(answer)} has {len(letters)} letters, but the clue asks for {clue.length}")
    if not clue.fits(letters):
        raise InputError(f"the answer {quoted(answer)} does not fit the known letters {clue.letters}")
    return letters


def check_clue_size(text: str) -> None:
    if len(text) > MOST_CLUE_CHARACTERS or sum(bool(re.search(r"\w", word)) for word in text.split()) > MOST_CLUE_WORDS:
        raise InputError(_TOO_LONG)


def check_clue_text(text: str) -> None:
    """Refuses text that the solver cannot take as a clue."""
    check_clue_size(text)
    if not re.search(r"[^\W_]", text):
        raise InputError('no clue text: give a clue such as "Beer holding bishop is competent (4)"')
    if pointed_at(text):
        raise InputError(f"{quoted(text)} is a cross-reference, not a clue: give the clue that it points to")


def _typed(text: str, direction: str | None, letters: str | None) -> Clue:
    text, enumeration, pattern = _split_ending(text)
    cells = _merged(read_letters(pattern, enumeration.total), read_letters(letters or "", enumeration.total))
    return _clue(text, enumeration, direction, cells)


def _clue(text: str, enumeration: Enumeration, direction: str | None, cells: str) -> Clue:
    check_clue_text(text)
    breaks_known = enumeration.breaks_known and bool(enumeration.spelling or not cells)
    return Clue(text, enumeration.spelling, read_direction(direction), cells, breaks_known)


def plain_clue(text: str) -> str:
    """As `plain_text`, but text far past the limit is refused before any work is spent on it."""
    if len(text.strip()) > MOST_RAW_CHARACTERS:
        raise InputError(_TOO_LONG)
    text = plain_text(text)
    if len(text) > 2 * MOST_CLUE_CHARACTERS:
        raise InputError(_TOO_LONG)
    return text


def _split_ending(text: str) -> tuple[str, Enumeration, str]:
    """Splits typed text into the clue, its enumeration and its letter pattern."""
    before, enumeration, after = split_enumeration(text)
    pattern = re.sub(r"^ [-–—] (?=\w\w)", "", after).strip(' :,;=~|[]()"“”')
    if not re.search(r"[^\W_]", after):
        text = before
    elif LETTER_PATTERN.fullmatch(pattern) and _is_pattern(pattern, enumeration.total):
        return before, checked(enumeration), pattern
    elif enumeration.total <= MOST_ANSWER_LETTERS:
        raise InputError(f"{quoted(after.strip())} follows the length: end the clue with its length, as in (6)")
    else:
        enumeration = Enumeration()  # a year, say, in the middle of the clue
    rest, _, last = text.rpartition(" ")
    last = last.strip("[]()")
    if rest and _LONE_PATTERN.fullmatch(last) and enumeration.total in (0, len(last)):
        return rest, checked(enumeration), last
    return text, checked(enumeration), ""


def _is_pattern(text: str, length: int) -> bool:
    """Whether the text after an enumeration is known letters, and not more of the clue."""
    if re.search(r"[_*]|[?.…]\w|\?\?|--|^\w{1,3}(?:\.\.|…)", text) or re.fullmatch(r"[A-Z]+[?.]|-?\w(?:-\w)+-?", text):
        return True
    return len(re.findall(r"[\w?.]", text)) == length and (text.isupper() or " " not in text)


def _merged(first: str, second: str) -> str:
    """Letters typed after the clue, together with letters given apart."""
    if not first or not second:
        return first or second
    pairs = list(zip(first, second, strict=False))
    if len(first) != len(second) or any(UNKNOWN_LETTER not in pair and pair[0] != pair[1] for pair in pairs):
        raise InputError(f"the letters {first} and {second} disagree")
    return "".join(other if one == UNKNOWN_LETTER else one for one, other in pairs)
