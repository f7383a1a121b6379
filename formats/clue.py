"""A clue, as every part of Cluewright sees it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice
from typing import Literal

Direction = Literal["across", "down"]
UNKNOWN_LETTER = "?"


def letters_of(text: str) -> str:
    """The letters that `text` would put in a grid: 'Café noir' gives 'CAFENOIR'."""
    return re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", text).upper())


def words_in(text: str) -> tuple[str, ...]:
    """The letters of each word: "Jack-o'-lantern" gives JACK, O and LANTERN."""
    return tuple(filter(None, map(letters_of, re.split(r"[\s-]+", text))))


@dataclass(frozen=True)
class Clue:
    """Clue text without its enumeration, and what is known of the answer."""

    text: str
    enumeration: str = ""  # such as "4", "3,4", "3-4" or "4,1'4"; empty when no length was given
    direction: Direction | None = None
    letters: str = ""  # such as "C?R???", one character a cell; empty when none is known
    breaks_known: bool = True  # false when the enumeration is only a total, as in "(9, two words)"

    @property
    def word_lengths(self) -> tuple[int, ...]:
        """An apostrophe does not end a word: COUP D'ETAT has words of 4 and 5 letters."""
        words = re.findall(r"\d+(?:'\d+)*", self.enumeration)
        return tuple(sum(map(int, word.split("'"))) for word in words)

    @property
    def length(self) -> int | None:
        return sum(self.word_lengths) or len(self.letters) or None

    def fits(self, answer: str) -> bool:
        """Whether `answer`, however it is spaced, has the right length and agrees with the known letters."""
        letters = letters_of(answer)
        if not letters or len(letters) != (self.length or len(letters)):
            return False
        return all(known in (UNKNOWN_LETTER, letter) for known, letter in zip(self.letters, letters, strict=False))

    def spaced(self, letters: str) -> str:
        """`letters` with the enumeration's spaces, hyphens and apostrophes; unchanged if the lengths differ."""
        if len(letters) != sum(self.word_lengths):
            return letters
        remaining = iter(letters)
        return re.sub(r"\d+", lambda run: "".join(islice(remaining, int(run[0]))), self.enumeration.replace(",", " "))

    def in_words(self, letters: str) -> str:
        """As `spaced`, with a plain space at each break between words."""
        return " ".join(words_in(self.spaced(letters)))

    def __str__(self) -> str:
        return f"{self.text} ({self.enumeration})" if self.enumeration else self.text
