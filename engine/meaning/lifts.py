"""How well a phrase can stand for a word, from the vectors and the table of relations together.

The measure is a lift: how many nats likelier the word is, given the phrase, than it is anyway.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.lexicon.relations import Related, Relations, Tie
from cluewright.engine.lexicon.vocabulary import MISSING, Vocabulary
from cluewright.engine.meaning.vectors import Scorer, Vectors, keyed_terms, terms_of
from cluewright.engine.store import Array, Store

# The columns of `evidence`.
PMI, BIAS, SEEN_AS_PIECE, SEEN_AS_DEFINITION, SEEN_INFLECTED, SEEN_AT_ALL, FIRST_TIE = range(7)
EVIDENCE_WIDTH = FIRST_TIE + len(Tie)
CHEAPEST_GUESS = 0.5  # nats
LONGEST_ABBREVIATION = 4
LEAST_ABBREVIATION_COUNT = 4
LEAST_ABBREVIATION_SHARE = 0.015


class Senses(NamedTuple):
    """Some phrases, ready to be compared with words."""

    keys: list[str]
    widths: Array  # [phrase] -> its number of words
    words: Array  # [phrase] -> the phrase itself as a word of the vocabulary, or MISSING
    vectors: Array
    offsets: Array
    related: Related
    totals: Array  # [phrase] -> times seen as a piece


@kernel
def evidence_of(pmi: Array, ties: Array, counts: Array) -> Array:
    table = np.zeros((len(pmi), EVIDENCE_WIDTH), np.float32)
    for at in range(len(pmi)):
        table[at, PMI], table[at, BIAS], table[at, SEEN_AT_ALL] = pmi[at], 1, counts[at, 0] + counts[at, 1] > 0
        for use in range(3):
            if counts[at, use]:
                table[at, SEEN_AS_PIECE + use] = np.log1p(counts[at, use])
        for tie in range(EVIDENCE_WIDTH - FIRST_TIE):
            table[at, FIRST_TIE + tie] = ties[at] >> tie & 1
    return table


def piece_chances(smoothing: Any, guessed: Any, counts: Any, totals: Any) -> Any:
    """P(word | phrase): the counts, smoothed towards a guess. Runs on NumPy and on PyTorch."""
    weight, discount = smoothing[0], smoothing[1]
    reserve = weight + totals**0.5
    return ((counts - discount).clip(min=0) + reserve * guessed) / (totals + reserve)


class Meaning:
    """For "piece" and "definition", `weights` has a line for unrelated pairs and a weight a column for the rest."""

    def __init__(self, store: Store, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.vectors = Vectors(store)
        self.relations = Relations(store, vocabulary)
        self.weights = store.group("lifts")
        self.piece_priors, self.pool = store["priors.pieces"].astype(np.float32), store["priors.pool"]

    def senses(self, phrases: Sequence[Sequence[str]], numbers: Mapping[str, int] | None = None) -> Senses:
        """Each phrase is given as the keys of its words. `numbers`, if at hand, has every run of those words."""
        keys = ["".join(phrase) for phrase in phrases]
        words = self.vocabulary.numbers(keys)
        vectors, offsets = self.phrase_vectors(phrases, numbers)
        related = self.relations.of(keys, words)
        totals = np.bincount(related.phrases, related.counts[:, 0], len(keys)).astype(np.float32)
        return Senses(keys, np.array([len(phrase) for phrase in phrases]), words, vectors, offsets, related, totals)

    def phrase_vectors(
        self, phrases: Sequence[Sequence[str]], numbers: Mapping[str, int] | None = None
    ) -> tuple[Array, Array]:
        if numbers is None:
            keys = list({key for phrase in phrases for key, _ in keyed_terms(phrase)})
            numbers = dict(zip(keys, self.vocabulary.numbers(keys).tolist(), strict=True))
        return self.vectors.of_phrases([terms_of(phrase, numbers) for phrase in phrases])

    def evidence(self, senses: Senses, related: Related) -> Array:
        """[entry, column]."""
        pmi = self.vectors.score_pairs(related.words, related.phrases.astype(np.int32), senses.vectors, senses.offsets)
        return evidence_of(pmi, related.ties, related.counts)

    def scorer(self, use: str, senses: Senses, phrases: Array | slice) -> Scorer:
        """Of lifts, by the vectors alone."""
        slope, intercept = self.weights[f"{use}_line"]
        return Scorer(self.vectors, slope * senses.vectors[phrases], slope * senses.offsets[phrases] - intercept)

    def unrelated_lifts(self, use: str, senses: Senses, phrases: Array | slice, words: Array) -> Array:
        """[word, phrase]."""
        return self.scorer(use, senses, phrases).scores(words)

    def definition_lifts(self, senses: Senses, scorer: Scorer, words: Array) -> Array:
        """[word, phrase], for the first phrases, which the scorer has. `words` is sorted, and of one length."""
        lifts, related, lengths = scorer.scores(words), senses.related, self.vocabulary.lengths
        if len(words):
            entries = np.flatnonzero(
                (related.phrases < lifts.shape[1]) & (lengths.take(related.words) == lengths[words[0]])
            )
            places = np.minimum(words.searchsorted(related.words[entries]), len(words) - 1)
            found = words[places] == related.words[entries]
            related = related.at(entries[found])
            lifts[places[found], related.phrases] = self.evidence(senses, related) @ self.weights["definition"]
        return lifts

    def piece_costs(self, senses: Senses, phrases: Array, words: Array, lifts: Array, counts: Array | int) -> Array:
        guessed = np.exp(np.minimum(self.piece_priors.take(words) + lifts, -CHEAPEST_GUESS))
        return -np.log(piece_chances(self.weights["smoothing"], guessed, counts, senses.totals[phrases]) + 1e-12)

    def costs_of_being_unseen(self, senses: Senses) -> Array:
        """[phrase] -> what a piece pays, beyond the guess at it, if the phrase has never been seen as that piece."""
        return -np.log(piece_chances(self.weights["smoothing"], 1, 0, senses.totals))

    def are_abbreviations(self, senses: Senses, related: Related) -> Array:
        lengths = self.vocabulary.lengths[related.words]
        least = np.maximum(LEAST_ABBREVIATION_COUNT, LEAST_ABBREVIATION_SHARE * senses.totals[related.phrases])
        is_usual = (related.ties & Tie.LISTED != 0) & (related.counts[:, 0] > 0) | (related.counts[:, 0] >= least)
        is_listed = related.ties & (Tie.ABBREVIATION | Tie.INFLECTED) == Tie.ABBREVIATION
        return is_listed & (lengths <= LONGEST_ABBREVIATION) | is_usual & (lengths <= 2)

    def is_same_word(self, senses: Senses, phrases: Array, words: Array) -> Array:
        """Whether each word is its phrase, or an inflection of it: the vectors rate those highly, and setters don't."""
        own = senses.words[phrases]
        return (own != MISSING) & (self.vocabulary.lemmas[own] == self.vocabulary.lemmas[words])
