"""Finds the words that lie in answers: forwards, backwards or around the outside."""

import numpy as np

from cluewright.engine.compiled import kernel, widened
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.store import Array

SHORTEST, LONGEST = 3, 12  # at five bits a letter, a word's code fits in one number
LEAST_PIECE_PRIOR = -20.0


class InnerWords:
    """A hash table of the words that might be pieces, small enough to be asked about every stretch of many answers."""

    def __init__(self, vocabulary: Vocabulary, piece_priors: Array) -> None:
        is_short = (vocabulary.lengths >= SHORTEST) & (vocabulary.lengths <= LONGEST)
        words = np.flatnonzero(is_short & (piece_priors > LEAST_PIECE_PRIOR))
        self._table, self._word_count = _tabulate(vocabulary.spellings, words), len(vocabulary)

    def within(self, spellings: Array) -> Array:
        is_found = np.zeros(self._word_count + 1, np.bool_)  # the last stands for MISSING
        _mark(is_found, spellings, *self._table)
        return np.flatnonzero(is_found[:-1]).astype(np.int32)


@kernel
def _slot(codes: Array, code: int) -> int:
    """Where the code is, or would go."""
    slot = code * 0x2545F4914F6CDD1D >> 40 & len(codes) - 1
    while codes[slot] and codes[slot] != code:
        slot = slot + 1 & len(codes) - 1
    return slot


@kernel
def _tabulate(spellings: Array, words: Array) -> tuple[Array, Array]:
    size = 4 << int(np.log2(len(words) + 1))
    codes, numbers = np.zeros(size, np.int64), np.full(size, MISSING, np.int32)
    for word in words:
        code = 0
        for place in range(LONGEST):
            code = code << 5 | spellings[word, place] & 31 if spellings[word, place] else code
        slot = _slot(codes, code)
        codes[slot], numbers[slot] = code, word
    return codes, numbers


@kernel
def _mark(is_found: Array, spellings: Array, codes: Array, numbers: Array) -> None:
    length = spellings.shape[1]
    for at in range(len(spellings)):
        for first in range(length):
            forwards = backwards = 0
            for width in range(1, min(LONGEST, length - first, length - 1) + 1):
                letter = widened(spellings[at, first + width - 1]) & 31
                forwards, backwards = forwards << 5 | letter, backwards | letter << 5 * (width - 1)
                if width >= SHORTEST:
                    is_found[numbers[_slot(codes, forwards)]] = is_found[numbers[_slot(codes, backwards)]] = True
        head = 0
        for opens in range(1, min(LONGEST, length - 1)):
            head, tail = head << 5 | widened(spellings[at, opens - 1]) & 31, 0
            for closes in range(1, min(LONGEST, length - 1) - opens + 1):
                tail |= (widened(spellings[at, length - closes]) & 31) << 5 * (closes - 1)
                is_found[numbers[_slot(codes, head << 5 * closes | tail)]] = True
