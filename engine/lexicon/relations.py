"""What thesauri, lists and past clues say that a phrase can stand for."""

from collections.abc import Sequence
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.lexicon.vocabulary import MISSING, Form, Vocabulary, find, hashes_of
from cluewright.engine.store import Array, Store


class Tie(IntFlag):
    """The sources that tie a word to a phrase."""

    THESAURUS = auto()
    THESAURUS_BACK = auto()  # the phrase is listed under the word
    SYNONYM = auto()
    SIMILAR = auto()
    EXAMPLE = auto()  # the word is a kind or an instance of the phrase
    REMOTE_EXAMPLE = auto()
    CLASS = auto()  # the phrase is a kind of the word
    GLOSS = auto()
    PLAIN_CLUE = auto()
    COMMON_PLAIN_CLUE = auto()
    CLUED_BACK = auto()  # the word has clued the phrase
    LISTED = auto()
    ABBREVIATION = auto()
    INFLECTED = auto()  # only their lemmas are tied
    DICTIONARY = auto()
    SECOND_DICTIONARY = auto()


LISTED_TIES = int(Tie.ABBREVIATION | Tie.LISTED)
# The forms in which a synonym can stand for a word of each form. PLURAL and THIRD_PERSON look alike, as do the pasts.
_AGREEING = np.array([(0, 0), (1, 2), (1, 2), (3, 4), (3, 4), (5, 5), (6, 6), (7, 7)], np.int32)
assert len(_AGREEING) == len(Form)
_INFLECTED = int(Tie.INFLECTED)


class Related(NamedTuple):
    """One entry for each (phrase, word) that has a tie or has been seen."""

    phrases: Array
    words: Array
    ties: Array
    counts: Array  # [entry] -> times seen as a piece, as a definition, and either way in another inflection

    def where(self, wanted: Array) -> Related:
        return self.at(np.flatnonzero(wanted))

    def at(self, entries: Array) -> Related:
        return Related(*(column.take(entries, axis=0) for column in self))

    def entries(self, phrases: Array, words: Array) -> tuple[Related, Array]:
        """The entry for each of these pairs, empty where there is none; and whether there is one."""
        wanted, known = (one.astype(np.int64) << 32 | two for one, two in ((phrases, words), self[:2]))
        known = np.append(known, -1)
        order = np.argsort(known, kind="stable")  # quick, as each phrase's entries are nearly in order
        entries = order[np.minimum(known.searchsorted(wanted, sorter=order), len(known) - 1)]
        found = known[entries] == wanted
        ties, counts = np.zeros(len(words), np.int32), np.zeros((len(words), 3), np.int32)
        ties[found], counts[found] = self.ties[entries[found]], self.counts[entries[found]]
        return Related(phrases, words, ties, counts), found


class Relations:
    """A sparse table: the entries of the phrase whose key has `hashes[p]` are `starts[p]` to `starts[p + 1]`.

    Words are stored as steps from the previous word of the row, and `steps[byte, entry]` holds them a byte at a
    time, which makes the wheel's copy half the size. Few entries differ in their ties and counts, so `kinds[entry]`
    picks a row of those.
    """

    def __init__(self, store: Store, vocabulary: Vocabulary) -> None:
        arrays = store.group("relations")
        self.vocabulary = vocabulary
        self.listed = arrays["listed"]  # the keys of the phrases that lists of pieces have
        self.hashes, self.starts, self.steps = arrays["hashes"], arrays["starts"], arrays["steps"]
        self.kinds, self.ties, self.counts = arrays["kinds"], arrays["ties"], arrays["counts"]

    def of(self, keys: Sequence[str] | Array, words: Array) -> Related:
        """`words` holds each key's number in the vocabulary."""
        vocabulary = self.vocabulary
        forms = np.where(words == MISSING, 0, vocabulary.forms[words])
        lemma_rows = np.where(forms, self._rows(vocabulary.keys[vocabulary.lemmas[words]]), MISSING)
        table = self.starts, self.steps, self.kinds, self.ties, self.counts
        return Related(*_gather(*table, self._rows(keys), lemma_rows, _AGREEING[forms], vocabulary.inflections))

    def _rows(self, keys: Sequence[str] | Array) -> Array:
        return find(self.hashes, hashes_of(keys))

    def listed_pairs(self) -> list[tuple[str, int]]:
        """Each phrase and word that a list of pieces has, most often seen first."""
        related = self.of(self.listed, np.full(len(self.listed), MISSING))
        related = related.where(related.ties & LISTED_TIES != 0)
        related = related.at(np.argsort(-related.counts[:, 0], kind="stable"))
        return list(zip(self.listed[related.phrases].astype(str).tolist(), related.words.tolist(), strict=True))


@kernel
def _gather(
    starts: Array,
    steps: Array,
    kinds: Array,
    ties: Array,
    counts: Array,
    rows: Array,
    lemma_rows: Array,
    forms: Array,
    inflections: Array,
) -> tuple[Array, Array, Array, Array]:
    """Each phrase's own row, merged with its lemma's row put into the phrase's form."""
    room = 0
    for phrase in range(len(rows)):
        for row, copies in ((rows[phrase], 1), (lemma_rows[phrase], 2)):
            if row != MISSING:
                room += copies * (starts[row + 1] - starts[row])
    found = np.zeros((room, 6), np.int32)  # phrase, word, ties, and the three counts
    entry_of = np.empty(len(inflections), np.int32)  # never cleared: an entry is checked before it is trusted
    size = 0
    for phrase in range(len(rows)):
        for source in range(3):
            row = rows[phrase] if source == 0 else lemma_rows[phrase]
            if row == MISSING:
                continue
            listed = 0
            for at in range(starts[row], starts[row + 1]):
                listed += steps[0, at] + 256 * (steps[1, at] + 256 * steps[2, at])
                word = listed if source == 0 else inflections[listed, forms[phrase, source - 1]]
                if word == MISSING:
                    continue
                entry = entry_of[word]
                if not (0 <= entry < size and found[entry, 0] == phrase and found[entry, 1] == word):
                    entry = entry_of[word] = size
                    found[entry, 0], found[entry, 1] = phrase, word
                    found[entry, 2] = _INFLECTED if source else 0
                    size += 1
                kind = kinds[at]
                found[entry, 2] |= ties[kind]
                if source == 0:
                    found[entry, 3], found[entry, 4] = counts[kind, 0], counts[kind, 1]
                else:
                    found[entry, 5] = counts[kind, 0] + counts[kind, 1]
    return found[:size, 0].copy(), found[:size, 1].copy(), found[:size, 2].copy(), found[:size, 3:].copy()
