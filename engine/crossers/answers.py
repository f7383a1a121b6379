"""Distributions over the answers of one length, built from word lists and a letter model.

Each is weighed against `evidence`: [place, letter] -> how well that letter would suit the crossers at that place.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import accumulate, pairwise
from math import prod
from typing import Protocol, Self

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER

ALPHABET = 26
EDGE = ALPHABET  # stands before and after a word in the letter model
_A = ord("A")

Weighted = list[tuple[str, float]]


class EntryAnswers(Protocol):
    @property
    def length(self) -> int: ...

    def weigh(self, evidence: Array) -> Array:
        """[place, letter] -> the weight, times their evidence, of the answers with that letter there."""

    def likeliest(self, evidence: Array, count: int) -> Weighted:
        """The answers of most weight times evidence, best first."""

    def weight_of(self, letters: str) -> float: ...


def total(answers: EntryAnswers, evidence: Array) -> float:
    return float(answers.weigh(evidence)[0].sum())


def evidence_of(pattern: str) -> Array:
    """Evidence that allows just the answers that fit a pattern such as C?R???."""
    codes = np.frombuffer(pattern.encode(), np.uint8)[:, None]
    return ((codes == ord(UNKNOWN_LETTER)) | (codes == _A + np.arange(ALPHABET))).astype(np.float64)


@dataclass(frozen=True)
class Listed:
    spellings: Array  # [word, place] -> letter, from 0
    weights: Array

    @classmethod
    def of(cls, words: Sequence[str], weights: Sequence[float] | Array, length: int) -> Self:
        return cls(_codes("".join(words)).reshape(len(words), length), np.array(weights, np.float64))

    @property
    def length(self) -> int:
        return int(self.spellings.shape[1])

    def without(self, words: Sequence[str]) -> Self:
        as_key = f"V{self.length}"
        unwanted = self.of(words, (), self.length).spellings
        kept = ~np.isin(self.spellings.view(as_key).ravel(), unwanted.view(as_key).ravel())
        return type(self)(self.spellings[kept], self.weights[kept])

    def weigh(self, evidence: Array) -> Array:
        return _weigh_words(self.spellings, self.weights, evidence)[1]

    def likeliest(self, evidence: Array, count: int) -> Weighted:
        return _best(self.spellings, _weigh_words(self.spellings, self.weights, evidence)[0], count)

    def weight_of(self, letters: str) -> float:
        return self._weights_by_spelling.get(_codes(letters).tobytes(), 0.0)

    @cached_property
    def _weights_by_spelling(self) -> dict[bytes, float]:
        return dict(zip(self.spellings.view(f"V{self.length}").ravel().tolist(), self.weights.tolist(), strict=True))


@dataclass(frozen=True)
class Spelled:
    """Any string of letters, by how like a word it is."""

    trigrams: Array  # [first, second, third] -> the chance of the third letter after the other two
    length: int
    weight: float = 1.0

    def weigh(self, evidence: Array) -> Array:
        return self.weight * _weigh_spellings(self.trigrams, evidence)[1]

    def likeliest(self, evidence: Array, count: int) -> Weighted:
        """A beam search, which the exact weight of each beginning's endings guides."""
        endings = _weigh_spellings(self.trigrams, evidence)[0]
        spellings, weights = np.full((1, 2), EDGE, np.uint8), np.array([self.weight])
        for place in range(self.length):
            grown = weights[:, None] * self.trigrams[spellings[:, -2], spellings[:, -1], :EDGE] * evidence[place]
            promise = grown * endings[place + 1, spellings[:, -1], :EDGE]
            beginnings, letters = np.divmod(_top(promise.ravel(), 4 * count), ALPHABET)
            spellings = np.column_stack([spellings[beginnings], letters.astype(np.uint8)])
            weights = grown[beginnings, letters]
        return _best(spellings[:, 2:], weights * endings[-1, spellings[:, -2], spellings[:, -1]], count)

    def weight_of(self, letters: str) -> float:
        codes = np.array([EDGE, EDGE, *_codes(letters), EDGE])
        return self.weight * float(self.trigrams[codes[:-2], codes[1:-1], codes[2:]].prod())


@dataclass(frozen=True)
class Either:
    """A mixture: each part comes with its share."""

    parts: Sequence[tuple[float, EntryAnswers]]

    @property
    def length(self) -> int:
        return self.parts[0][1].length

    def weigh(self, evidence: Array) -> Array:
        return np.sum([share * part.weigh(evidence) for share, part in self.parts], axis=0)

    def likeliest(self, evidence: Array, count: int) -> Weighted:
        weights: Counter[str] = Counter()
        for share, part in self.parts:
            for letters, weight in part.likeliest(evidence, count):
                weights[letters] += share * weight  # type: ignore[assignment]
        return list(weights.most_common(count))

    def weight_of(self, letters: str) -> float:
        return sum(share * part.weight_of(letters) for share, part in self.parts)


@dataclass(frozen=True)
class WordByWord:
    """One word after another, each chosen without regard to the rest."""

    words: Sequence[EntryAnswers]

    @property
    def length(self) -> int:
        return sum(word.length for word in self.words)

    def weigh(self, evidence: Array) -> Array:
        parts = [word.weigh(share) for word, share in self._shares(evidence)]
        totals = np.array([part[0].sum() for part in parts])
        return np.concatenate([part * np.delete(totals, place).prod() for place, part in enumerate(parts)])

    def likeliest(self, evidence: Array, count: int) -> Weighted:
        phrases: Weighted = [("", 1.0)]
        for word, share in self._shares(evidence):
            words = word.likeliest(share, count)
            # The pair of an i-th and a j-th best has i * j pairs at least as good as itself.
            longer = (
                (phrase + letters, weight * more)
                for rank, (phrase, weight) in enumerate(phrases, start=1)
                for letters, more in words[: count // rank]
            )
            phrases = nlargest(count, longer, key=lambda pair: pair[1])
        return phrases

    def weight_of(self, letters: str) -> float:
        return prod(word.weight_of(share) for word, share in self._shares(letters))

    def _shares[Whole: (str, Array)](self, whole: Whole) -> list[tuple[EntryAnswers, Whole]]:
        ends = pairwise(accumulate((word.length for word in self.words), initial=0))
        return [(word, whole[start:end]) for word, (start, end) in zip(self.words, ends, strict=True)]


def listed(weights: Mapping[str, float], length: int) -> Listed:
    return Listed.of(list(weights), list(weights.values()), length)


def _codes(letters: str) -> Array:
    return np.frombuffer(letters.encode(), np.uint8) - _A


def _top(weights: Array, count: int) -> Array:
    """The places of the largest weights above zero, largest first."""
    places = np.argpartition(-weights, count)[:count] if len(weights) > count else np.arange(len(weights))
    places = places[np.argsort(-weights[places], kind="stable")]
    return places[weights[places] > 0]


def _best(spellings: Array, weights: Array, count: int) -> Weighted:
    places = _top(weights, count)
    words = (spellings[places] + _A).view(f"S{spellings.shape[1]}").ravel().tolist()
    return [(word.decode(), weight) for word, weight in zip(words, weights[places].tolist(), strict=True)]


@kernel
def _weigh_words(spellings: Array, weights: Array, evidence: Array) -> tuple[Array, Array]:
    """Each word's weight times its evidence, and the sums of those by [place, letter]."""
    weighed, sums = np.empty(len(weights)), np.zeros(evidence.shape)
    for word in range(len(weights)):
        weight = weights[word]
        for place in range(len(evidence)):
            weight *= evidence[place, spellings[word, place]]
        weighed[word] = weight
        for place in range(len(evidence)):
            sums[place, spellings[word, place]] += weight
    return weighed, sums


@kernel
def _weigh_spellings(trigrams: Array, evidence: Array) -> tuple[Array, Array]:
    """Forward-backward. Gives [place, two letters before it] -> the weight of all endings, and the sums."""
    length, size = len(evidence), EDGE + 1
    endings, beginnings = np.zeros((length + 1, size, size)), np.zeros((length + 1, size, size))
    for first in range(size):
        for second in range(size):
            endings[length, first, second] = trigrams[first, second, EDGE]
    for place in range(length - 1, -1, -1):
        for first in range(size):
            for second in range(size):
                ending = 0.0
                for third in range(ALPHABET):
                    ending += (
                        trigrams[first, second, third] * evidence[place, third] * endings[place + 1, second, third]
                    )
                endings[place, first, second] = ending
    sums = np.zeros(evidence.shape)
    beginnings[0, EDGE, EDGE] = 1.0
    for place in range(length):
        for second in range(size):
            for first in range(size):
                beginning = beginnings[place, first, second]
                for third in range(ALPHABET):
                    beginnings[place + 1, second, third] += beginning * trigrams[first, second, third]
            for third in range(ALPHABET):
                beginnings[place + 1, second, third] *= evidence[place, third]
                sums[place, third] += beginnings[place + 1, second, third] * endings[place + 1, second, third]
    return endings, sums
