"""How words sound in British speech. A sound is a string with one ASCII character for each phoneme."""

from itertools import product

import numpy as np

from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.store import Array, Store
from cluewright.formats.clue import words_in

MOST_SOUNDS = 16  # of one phrase


class Sounds:
    """`keys` is sorted, and `words[row]` is said as `keys[row]`. `rows[word]` holds up to two rows, or MISSING."""

    def __init__(self, store: Store, vocabulary: Vocabulary) -> None:
        arrays = store.group("sounds")
        self.vocabulary = vocabulary
        self.keys, self.words, self.rows = arrays["keys"], arrays["words"], arrays["rows"]

    def of_word(self, word: int) -> list[bytes]:
        return [] if word == MISSING else [bytes(self.keys[row]) for row in self.rows[word] if row != MISSING]

    def of_text(self, text: str) -> set[bytes]:
        """As a whole and, if it has several words, word by word."""
        parts = words_in(text)
        whole, *each = (self.of_word(word) for word in self.vocabulary.numbers(["".join(parts), *parts]).tolist())
        joined = (b"".join(sounds) for sounds, _ in zip(product(*each), range(MOST_SOUNDS), strict=False))
        return {*whole, *joined} - {b""}

    def said_as(self, sounds: list[bytes] | Array) -> tuple[Array, Array]:
        """Pairs of a place in `sounds` and a word that is said that way."""
        wanted = np.asarray(sounds, self.keys.dtype)
        firsts = self.keys.searchsorted(wanted)
        sizes = self.keys.searchsorted(wanted, side="right") - firsts
        places = np.repeat(np.arange(len(wanted)), sizes)
        return places, self.words[np.arange(len(places)) + (firsts - np.cumsum(sizes) + sizes)[places]]

    def homophones(self, words: Array) -> tuple[Array, Array]:
        """Pairs of one of these words and another that sounds the same."""
        rows = self.rows[words].ravel()
        sources = np.repeat(words, self.rows.shape[1])[rows != MISSING]
        rows = rows[rows != MISSING]
        neighbours = self.keys[np.maximum(rows - 1, 0)], self.keys[np.minimum(rows + 1, len(self.keys) - 1)]
        shared = (neighbours[0] == self.keys[rows]) | (neighbours[1] == self.keys[rows])
        places, others = self.said_as(self.keys[rows[shared]])
        sources = sources[shared][places]
        return sources[sources != others], others[sources != others]
