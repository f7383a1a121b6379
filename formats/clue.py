"""A clue, as every part of Cluewright sees it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

Direction = Literal["across", "down"]
UNKNOWN_LETTER = "?"


def letters_of(text: str) -> str:
    """The letters that `text` would put in a grid: 'Café noir' gives 'CAFENOIR'."""
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", text).upper())


@dataclass(frozen=True)
class Clue:
    """Clue text without its enumeration, and what is known of the answer."""

    text: str
    enumeration: str = ""  # such as "4", "3,4" or "3-4"; empty when no length was given
    direction: Direction | None = None
    letters: str = ""  # such as "C?R???", one character a cell; empty when none is known
    breaks_known: bool = True  # false when the enumeration is only a total, as in "(9, two words)"

    @property
    def word_lengths(self) -> tuple[int, ...]:
        return tuple(int(number) for number in re.findall(r"\d+", self.enumeration))

    @property
    def length(self) -> int | None:
        return sum(self.word_lengths) or len(self.letters) or None
