"""The words and phrases that can be answers or pieces. A word's number is its place in alphabetical order."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.store import Array, Store
from cluewright.formats.clue import UNKNOWN_LETTER

LONGEST_WORD = 31
KEY = np.dtype(f"S{LONGEST_WORD + 1}")
SOLID = 1  # the bit of `breaks` for a spelling as one word; bit k marks a break before letter k
MISSING = -1
UNSUPPORTED = -30.0  # the log prior of a word that may not be an answer


class Form(IntEnum):
    """Inflections. The values index the columns of `Vocabulary.inflections`."""

    BASE = 0
    PLURAL = 1
    THIRD_PERSON = 2
    PAST = 3
    PARTICIPLE = 4
    GERUND = 5
    COMPARATIVE = 6
    SUPERLATIVE = 7


def find(sorted_keys: Array, keys: Sequence[str] | Array) -> Array:
    """The place of each key in a sorted array, or MISSING. Longer keys are cut to a length that no entry has."""
    wanted = np.asarray(keys, sorted_keys.dtype)
    places = np.minimum(sorted_keys.searchsorted(wanted), len(sorted_keys) - 1)
    return np.where(sorted_keys[places] == wanted, places, MISSING).astype(np.int32)


def breaks_of(word_lengths: Sequence[int]) -> int:
    return sum(1 << place for place in accumulate(word_lengths[:-1])) or SOLID


def are_spaced_as(breaks: Array, word_lengths: Sequence[int]) -> Array:
    if len(word_lengths) == 1:
        return breaks & SOLID != 0
    return breaks.astype(np.int64) & ~SOLID == breaks_of(word_lengths) % 2**32


def encode(letters: str) -> Array:
    return np.frombuffer(letters.encode(), np.uint8).copy()


def letter_counts(spellings: Array) -> Array:
    """For each row of ASCII letters, how many it has of A to Z."""
    cells = np.maximum(spellings, 64) - 64 + 27 * np.arange(len(spellings))[:, None]
    return np.bincount(cells.ravel(), minlength=27 * len(spellings)).reshape(-1, 27)[:, 1:].astype(np.int16)


@kernel
def letter_sets(spellings: Array) -> Array:
    """For each row of ASCII letters, a bit for each letter that it has, and another for each that it has twice."""
    sets = np.zeros(len(spellings), np.uint64)
    for at in range(len(spellings)):
        once = twice = 0
        for code in spellings[at]:
            if code == 0:
                break
            twice |= once & 1 << code - 64
            once |= 1 << code - 64
        sets[at] = once | twice << 32
    return sets


@kernel
def _hash(keys: Array, at: int) -> np.uint64:
    """A key is four 64-bit numbers."""
    mixed = np.uint64(0)
    for quarter in range(4):
        mixed = (mixed ^ mixed >> np.uint64(29) ^ keys[at, quarter]) * np.uint64(0x9E3779B97F4A7C15)
    return mixed


@kernel
def _hash_all(keys: Array) -> Array:
    hashes = np.empty(len(keys), np.uint64)
    for at in range(len(keys)):
        hashes[at] = _hash(keys, at)
    return hashes


def _quarters(keys: Sequence[str] | Array) -> Array:
    return np.array(keys, KEY).view(np.uint64).reshape(-1, 4)


def hashes_of(keys: Sequence[str] | Array) -> Array:
    """Eight bytes that stand for each key, in a table that never needs the key itself."""
    return _hash_all(_quarters(keys))


@kernel
def _padded(letters: Array, lengths: Array) -> Array:
    spellings, at = np.zeros((len(lengths), LONGEST_WORD + 1), np.uint8), 0
    for word in range(len(lengths)):
        for place in range(lengths[word]):
            spellings[word, place] = letters[at + place]
        at += lengths[word]
    return spellings


@kernel
def _slot_of(slots: Array, known: Array, keys: Array, at: int) -> int:
    """Where the word for `keys[at]` is in the hash table, or would go."""
    slot = int(np.int64(_hash(keys, at) >> np.uint64(32))) & len(slots) - 1
    while slots[slot] != MISSING:
        difference = np.uint64(0)
        for quarter in range(4):
            difference |= known[slots[slot], quarter] ^ keys[at, quarter]
        if not difference:
            break
        slot = slot + 1 & len(slots) - 1
    return slot


@kernel
def _hash_table(known: Array) -> Array:
    slots = np.full(4 << int(np.log2(len(known))), MISSING, np.int32)
    for word in range(len(known)):
        slots[_slot_of(slots, known, known, word)] = word
    return slots


@kernel
def _look_up(slots: Array, known: Array, keys: Array) -> Array:
    words = np.empty(len(keys), np.int32)
    for at in range(len(keys)):
        words[at] = slots[_slot_of(slots, known, keys, at)]
    return words


class Vocabulary:
    def __init__(self, store: Store) -> None:
        arrays = store.group("vocabulary")
        self.lengths = arrays["lengths"]
        self.spellings = _padded(arrays["letters"], self.lengths)  # [word, place] -> ASCII letter
        self.keys = self.spellings.view(KEY).ravel()
        self._quarters = self.keys.view(np.uint64).reshape(len(self.keys), 4)
        self._slots = _hash_table(self._quarters)
        self.breaks = arrays["breaks"]
        self.lemmas = arrays["lemmas"]  # a word that is no inflection is its own lemma
        self.forms = arrays["forms"]
        self.inflections = np.full((len(self.keys), len(Form)), MISSING, np.int32)  # [lemma, form] -> word
        self.inflections.put(*arrays["inflections"])  # stored as places and words, since most cells are empty
        self._by_length: dict[int, Array] = {}

    def __len__(self) -> int:
        return len(self.keys)

    def numbers(self, keys: Sequence[str] | Array) -> Array:
        return _look_up(self._slots, self._quarters, _quarters(keys))

    def number(self, key: str) -> int:
        return int(self.numbers([key])[0])

    def letters(self, words: Array) -> list[str]:
        return [key.decode() for key in self.keys[words].tolist()]

    @cached_property
    def index(self) -> dict[str, int]:
        """Faster than `number` for the millions of look-ups in training, but too slow to build for a solve."""
        return {key.decode(): word for word, key in enumerate(self.keys.tolist())}

    def of_length(self, length: int) -> Array:
        if length not in self._by_length:
            self._by_length[length] = np.flatnonzero(self.lengths == length).astype(np.int32)
        return self._by_length[length]

    def matching(self, pattern: str) -> Array:
        """The words that fit a pattern such as C?R???."""
        return self.filter(self.of_length(len(pattern)), pattern)

    def filter(self, words: Array, pattern: str) -> Array:
        for place, letter in enumerate(pattern[:LONGEST_WORD]):
            if letter != UNKNOWN_LETTER:
                words = words[self.spellings[words, place] == ord(letter)]
        return words

    def within(self, words: Array, letters: str) -> tuple[Array, Array]:
        """The words that can be made from these letters, and for each how many it has of A to Z."""
        lacking = ~letter_sets(encode(letters)[None])[0]
        words = words[letter_sets(self.spellings.take(words, axis=0)) & lacking == 0]
        counts = letter_counts(self.spellings[words])
        fits = (counts <= letter_counts(encode(letters)[None])).all(1)
        return words[fits], counts[fits]

    def spaced_as(self, words: Array, word_lengths: Sequence[int]) -> Array:
        """Whether each word is known to be written with these word lengths."""
        return are_spaced_as(self.breaks[words], word_lengths)

    def spaced(self, letters: str) -> str:
        word = self.number(letters)
        if word == MISSING or self.breaks[word] & SOLID:
            return letters
        places = [place for place in range(1, len(letters)) if int(self.breaks[word]) >> place & 1]
        return " ".join(letters[first:last] for first, last in pairwise([0, *places, len(letters)]))
