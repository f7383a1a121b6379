"""Reads which squares are meant: "third", "second to last", "first two", "ends", "second word"."""

import re
from difflib import get_close_matches

from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.text import quoted

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
_CARDINALS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
ORDINALS = {word: number for number, word in enumerate(f"{_ORDINALS} fifteenth".split(), 1)}
CARDINALS = {word: number for number, word in enumerate(_CARDINALS.split(), 1)}
# As counted from the end.
_BACKWARDS = {"penultimate": 2, "antepenultimate": 3, "next": 2, "before": 2}
_START = "start starts starting begin begins beginning open opens opening initial front prefix kicks commences original"
_END = "last final end ends ending finish finishes finishing closing closes terminates back suffix right"
_MIDDLE = "middle central centre center"
_KNOWN = [*ORDINALS, *CARDINALS, *_BACKWARDS, *f"{_START} {_END} {_MIDDLE} word".split()]


def is_entry_label(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)\d{1,3}(?:[ -]?(?:across|down|ac|dn)|[ad])?", text))


def number_in(text: str) -> int:
    """The first number, in figures or in words, or 0."""
    found = (
        int(word) if word.isdecimal() else CARDINALS.get(word, 0) for word in re.findall(r"\d+|[a-z]+", text.lower())
    )
    return next(filter(None, found), 0)


def edge_of(place: str) -> str:
    """Which end of a word is named: "start", "end" or neither."""
    words = _words(place)
    return "end" if words & set(_END.split()) else "start" if words & set(_START.split()) else ""


def rank_of(place: str) -> int:
    """3 for "third", -2 for "second to last", and 0 for what gives no rank."""
    words = _words(place)
    counted = (int(word[:-2]) for word in words if re.fullmatch(r"\d+(?:st|nd|rd|th)", word))
    ordinal = next(counted, 0) or next((ORDINALS[word] for word in words if word in ORDINALS), 0)
    if backwards := next((_BACKWARDS[word] for word in words if word in _BACKWARDS), 0):
        return -backwards
    if edge_of(place) == "end":
        return -(ordinal or 1 + number_in(place) * ("but" in words))
    return ordinal or (1 if edge_of(place) else number_in(place))


def squares_at(place: str, clue: Clue, size: int = 0) -> range:
    """The squares that a place names. `size` is how many letters are to go there, if that is known."""
    if not clue.length:
        raise InputError("I need the answer's length for that: give the letters as a pattern, such as C?R???")
    within = range(clue.length)
    which, is_word, rest = place.lower().partition("word")
    if is_word:
        lengths, rank = clue.word_lengths or (clue.length,), rank_of(which)
        if not 0 < abs(rank) <= len(lengths):
            raise InputError(f"the answer's length is ({clue.enumeration}), so it has no {place.lower()}")
        at = rank - 1 if rank > 0 else len(lengths) + rank
        within, place = range(sum(lengths[:at]), sum(lengths[: at + 1])), rest
        if not rest.strip():
            return within
    rank = rank_of(place)
    is_run = abs(rank) == 1 and "but" not in place.lower() and len(_words(place)) > 1
    size = size or is_run and number_in(re.sub(r"(?i)1st", "", place)) or 1
    if _words(place) & set(_MIDDLE.split()):
        if (len(within) - size) % 2:
            raise InputError(f"the answer has {len(within)} letters, so say which of the middle squares you mean")
        start = (len(within) - size) // 2
    elif rank:
        start = rank - 1 if rank > 0 else len(within) + rank + 1 - size
    else:
        raise InputError(f'I can\'t tell which square {quoted(place)} is: try "third letter is R"')
    if not 0 <= start <= len(within) - size:
        raise InputError(f"that does not fit, as the answer has {clue.length} letters")
    return within[start : start + size]


def _words(place: str) -> set[str]:
    """With slips of the keyboard put right."""
    return {
        word if word in _KNOWN else next(iter(get_close_matches(word, _KNOWN, 1, 0.75)), word)
        for word in re.findall(r"\w+", place.lower())
    }
