"""Splits a clue into the words that the grammar accounts for."""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from cluewright.formats.clue import letters_of

# A final 's is a word of its own, since it can be a link ("is", "has") as well as part of a phrase.
_WORD = re.compile(r"(?<=[^\W_])['’][sS](?![^\W_])|[^\W_]+(?:['’](?![sS](?![^\W_]))[^\W_]+)*|[&£$€%+@]")
_SYMBOLS = str.maketrans({"&": "AND", "£": "POUND", "$": "DOLLAR", "€": "EURO", "%": "PERCENT", "+": "PLUS", "@": "AT"})


@lru_cache(8192)
def key_of(text: str) -> str:
    """What a phrase is looked up by: its letters and digits, in upper case."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", text).translate(_SYMBOLS).upper())


_letters_of = lru_cache(8192)(letters_of)


@dataclass(frozen=True)
class Phrase:
    """Words `start` to `end` (exclusive) of a clue, and their text as written."""

    start: int
    end: int
    text: str

    @property
    def indexes(self) -> range:
        return range(self.start, self.end)


class Words:
    """The words of a clue. `places[i]` is the range of characters of word i in `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.places = [match.span() for match in _WORD.finditer(text)]
        self.written = [text[first:last] for first, last in self.places]
        self.keys = [key_of(word) for word in self.written]
        self.letters = [_letters_of(word) for word in self.written]
        self._found: dict[str, list[Phrase]] = {}

    def __len__(self) -> int:
        return len(self.places)

    def is_clitic(self, index: int) -> bool:
        """Whether the word is the 's of the word before it."""
        return self.written[index][0] in "'’"

    def key(self, start: int, end: int) -> str:
        return "".join(self.keys[start:end])

    def phrase(self, start: int, end: int) -> Phrase:
        return Phrase(start, end, self.text[self.places[start][0] : self.places[end - 1][1]])

    def find(self, text: str) -> list[Phrase]:
        """Every place where `text` stands as whole words, whatever its case and punctuation."""
        if (wanted := key_of(text)) not in self._found:
            self._found[wanted] = self._find(wanted)
        return list(self._found[wanted])

    def _find(self, wanted: str) -> list[Phrase]:
        found = []
        for start in range(len(self)):
            key = ""
            for end in range(start + 1, len(self) + 1):
                key += self.keys[end - 1]
                if not wanted.startswith(key):
                    break
                if key and key == wanted:
                    found.append(self.phrase(start, end))
        return found

    def stretches(self, indexes: Container[int]) -> list[Phrase]:
        """Some of the words, gathered into unbroken phrases."""
        groups = (list(group) for inside, group in groupby(range(len(self)), indexes.__contains__) if inside)
        return [self.phrase(group[0], group[-1] + 1) for group in groups]


def quote(*phrases: Phrase) -> str:
    return ", ".join(f'"{phrase.text}"' for phrase in phrases)


def singulars(key: str) -> list[str]:
    """What a plural might be the plural of."""
    endings = ("IES", "Y"), ("ES", ""), ("S", ""), ("MEN", "MAN"), ("PENCE", "PENNY")
    return [key.removesuffix(plural) + singular for plural, singular in endings if key.endswith(plural)]


def spaced_keys(text: str) -> str:
    """The keys of its words with spaces between, which is what the devices' patterns match."""
    return " ".join(Words(text).keys)
