"""What kind of word each word is: its parts of speech, how it is used, and its kin."""

import zlib
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

import numpy as np

from cluewright.engine.lexicon.links import is_link
from cluewright.engine.store import Array, Store

LEVELS = 15  # a trait is stored as a whole number up to this
LOG_COUNT_SCALE = 12  # a trait that counts uses is the log of the count over this
COMMON_WORDS = 255


class Trait(IntEnum):
    """The columns of `WordClasses.traits`. Those up to ADVERB share out a word's uses; the next five, its senses."""

    NOUN = 0
    PLURAL = auto()
    VERB = auto()
    THIRD_PERSON = auto()
    PAST = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    COMPARATIVE = auto()
    SUPERLATIVE = auto()
    ADVERB = auto()
    PROPER = auto()
    NATURAL = auto()
    PERSON = auto()
    ARTEFACT = auto()
    PLACE = auto()
    SENSES = auto()
    IN_CLUES = auto()
    IN_DEFINITIONS = auto()
    AS_INDICATOR = auto()
    # The share of its plain definitions that are plural, as of CANDY; or that open or close with a preposition.
    DEFINED_AS_PLURAL = auto()
    AFTER_PREPOSITION = auto()
    TAKES_OBJECT = auto()


INFLECTIONS = slice(Trait.NOUN, Trait.ADVERB + 1)
SUBJECTS = slice(Trait.PROPER, Trait.PLACE + 1)
AS_DEFINED = slice(Trait.DEFINED_AS_PLURAL, Trait.TAKES_OBJECT + 1)
PREPOSITIONS = frozenset(
    "ABOUT AGAINST AS AT BY FOR FROM IN INTO LIKE OF ON OVER THROUGH TO UNDER UPON WITH WITHOUT".split()  # noqa: SIM905
)
_QUALIFYING = PREPOSITIONS | {"SUCH", "WHOSE"}


def head_of(keys: Sequence[str]) -> int:
    """The place of a phrase's chief word, if it defines a noun: the last before a link word."""
    ends = (at for at, key in enumerate(keys[1:]) if key in _QUALIFYING or is_link(key) and key != "S")
    return next(ends, len(keys) - 1)


def checksums(keys: Iterable[str]) -> Array:
    return np.array([zlib.crc32(key.encode()) for key in keys], np.uint32)


class WordClasses:
    """The tables go by the checksums of keys, so that they hold whatever the vocabulary is."""

    def __init__(self, store: Store) -> None:
        self._arrays = store.group("classes")

    def look_up(self, keys: Iterable[str]) -> tuple[Array, Array]:
        """[word, trait] from 0 to 1; and each word's rank among the commonest in clues, from 1, or else 0."""
        known, wanted = self._arrays["words"], checksums(keys)
        places = np.minimum(known.searchsorted(wanted), len(known) - 1)
        rows = self._arrays["rows"][self._arrays["row_of"][places]] * (known[places] == wanted)[:, None]
        return rows[:, :-1] * np.float32(1 / LEVELS), rows[:, -1]

    def groups(self, kind: str, keys: Iterable[str]) -> list[set[int]]:
        """Two words with a group in common are `siblings` (Mars, Earth) or `opposites`, as `kind` says."""
        known, groups, wanted = self._arrays[f"{kind}_words"], self._arrays[f"{kind}_groups"], checksums(keys)
        ranges = zip(known.searchsorted(wanted).tolist(), known.searchsorted(wanted, "right").tolist(), strict=True)
        return [set(groups[first:last].tolist()) for first, last in ranges]
