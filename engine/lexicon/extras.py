"""Answers beyond the vocabulary: names, phrases, rare words, and more inflections and spellings of known words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cluewright.engine.lexicon.vocabulary import MISSING, are_spaced_as, find
from cluewright.engine.store import Array, Store

LONGEST_EXTRA = 16
PRIOR_STEP = -1 / 8  # nats


class ExtraAnswers(NamedTuple):
    """Of one length, in alphabetical order. An extra has no vector: a word of the vocabulary may stand in for it."""

    spellings: Array
    breaks: Array
    priors: Array
    stand_ins: Array  # its lemma, its other spelling, the aptest word of its gloss, or MISSING


class Extras:
    """Those of length n are rows `starts[n]` to `starts[n + 1]`. `letters` runs them all together."""

    def __init__(self, store: Store) -> None:
        self._arrays = store.group("extras")
        self.spaced_as = lru_cache(128)(self._spaced_as)

    def _spaced_as(self, length: int, word_lengths: tuple[int, ...]) -> ExtraAnswers:
        """With no `word_lengths`, all of that length."""
        known = self.of_length(length)
        if not word_lengths:
            return known
        rows = np.flatnonzero(are_spaced_as(known.breaks, word_lengths))
        return ExtraAnswers(*(column.take(rows, axis=0) for column in known))

    def of_length(self, length: int) -> ExtraAnswers:
        if length > LONGEST_EXTRA or not self._arrays:  # a model in training has none at first
            return ExtraAnswers(np.zeros((0, length), np.uint8), *np.zeros((3, 0), np.int32))
        starts = self._arrays["starts"].astype(int)
        first = np.diff(starts[: length + 1]) @ np.arange(length)
        breaks, priors, stand_ins = (
            self._arrays[name][starts[length] : starts[length + 1]] for name in ExtraAnswers._fields[1:]
        )
        spellings = self._arrays["letters"][first : first + length * len(breaks)].reshape(-1, length)
        return ExtraAnswers(spellings, breaks, priors * np.float32(PRIOR_STEP), stand_ins)

    def __contains__(self, letters: str) -> bool:
        return self._row(letters) != MISSING

    def stand_in(self, letters: str) -> int:
        row = self._row(letters)
        return MISSING if row == MISSING else int(self.of_length(len(letters)).stand_ins[row])

    def _row(self, letters: str) -> int:
        spellings = self.of_length(len(letters)).spellings
        return int(find(spellings.view(f"S{len(letters)}").ravel(), [letters])[0]) if spellings.size else MISSING
