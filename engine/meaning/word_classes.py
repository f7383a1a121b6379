"""What kind of word each word is: its parts of speech, how it is used, and its kin."""

import zlib
from collections.abc import Iterable
from enum import IntEnum, auto

import numpy as np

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


INFLECTIONS = slice(Trait.NOUN, Trait.ADVERB + 1)
SUBJECTS = slice(Trait.PROPER, Trait.PLACE + 1)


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
