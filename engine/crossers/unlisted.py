"""What an answer may be when the vocabulary does not have it: an extra, a phrase of known words, or a new word."""

from collections.abc import Sequence

import numpy as np

from cluewright.engine.crossers.answers import EDGE, Either, EntryAnswers, Listed, Spelled, WordByWord, total
from cluewright.engine.lexicon.extras import Extras
from cluewright.engine.lexicon.vocabulary import LONGEST_WORD, SOLID, Vocabulary
from cluewright.engine.store import Array

NEW_WORD_IN_PHRASE = 0.02
EXTRA_SHARE = 0.22  # of held-out answers that the vocabulary lacks
_WORDS_FOR_LETTER_MODEL = 60_000
_LEAST_CHANCE = 3e-4  # of any letter, so that the weight of the longest answer cannot round to zero


class Unlisted:
    """`log_priors` has, for each word of the vocabulary, how common it is."""

    def __init__(self, vocabulary: Vocabulary, log_priors: Array, extras: Extras) -> None:
        self._vocabulary, self._log_priors, self._extras = vocabulary, log_priors, extras
        self._solid = np.flatnonzero(vocabulary.breaks & SOLID)
        self._trigrams = self._count_trigrams()
        self._words: dict[int, EntryAnswers] = {}

    def answers(self, word_lengths: Sequence[int]) -> EntryAnswers:
        """A distribution, adding up to 1, over all the answers with these word lengths."""
        words = [self._word(length) for length in word_lengths] if len(word_lengths) > 1 else []
        new = WordByWord(words) if words else self._new_word(word_lengths[0])
        extras = self._extras.spaced_as(sum(word_lengths), tuple(word_lengths))
        if not len(extras.priors):
            return new
        weights = np.exp(extras.priors, dtype=np.float64)
        known = Listed(extras.spellings - ord("A"), weights / weights.sum())
        return Either([(EXTRA_SHARE, known), (1 - EXTRA_SHARE, new)])

    def _word(self, length: int) -> EntryAnswers:
        if length not in self._words:
            words = self._solid[self._vocabulary.lengths[self._solid] == length]
            weights = np.exp(self._log_priors[words].astype(np.float64))
            parts: list[tuple[float, EntryAnswers]] = [(NEW_WORD_IN_PHRASE, self._new_word(length))]
            if len(words):
                known = Listed(self._vocabulary.spellings[words, :length] - ord("A"), weights / weights.sum())
                parts.append((1 - NEW_WORD_IN_PHRASE, known))
            self._words[length] = Either(parts)
        return self._words[length]

    def _new_word(self, length: int) -> EntryAnswers:
        chance_of_length = total(Spelled(self._trigrams, length), np.ones((length, EDGE)))
        return Spelled(self._trigrams, length, 1 / chance_of_length)

    def _count_trigrams(self) -> Array:
        """Letter trigrams of an even sample of the vocabulary, smoothed towards bigrams."""
        sample = self._solid[:: 1 + len(self._solid) // _WORDS_FOR_LETTER_MODEL]
        codes = self._vocabulary.spellings[sample].astype(np.int16)
        letters = np.pad(np.where(codes, codes - ord("A"), EDGE), ((0, 0), (2, 0)), constant_values=EDGE)
        size = EDGE + 1
        trigrams = (letters[:, :-2] * size + letters[:, 1:-1]) * size + letters[:, 2:]
        within = np.arange(LONGEST_WORD + 1) <= self._vocabulary.lengths[sample, None]
        counts = np.bincount(trigrams[within], minlength=size**3).reshape(size, size, size)
        bigrams = counts.sum(0) + 1
        smoothed = counts + size * bigrams / bigrams.sum(1, keepdims=True)
        return np.asarray(smoothed / smoothed.sum(2, keepdims=True) + _LEAST_CHANCE)
