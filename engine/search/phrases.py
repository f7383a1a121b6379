"""Builds answers of several words that the vocabulary lacks, from words that it has."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from cluewright.engine.grammar.anagrams import LETTER_KEYS
from cluewright.engine.grammar.parser import Parser
from cluewright.engine.lexicon.vocabulary import KEY, LONGEST_WORD, MISSING, encode, letter_counts
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.formats.clue import UNKNOWN_LETTER

NEW_PHRASE_PRIOR = -4.5  # before the choice of its words
COLLOCATION_STEP = 0.5  # nats
UNATTESTED_PAIR = -1.2
WORDS_A_SLOT = 2_000
BEAM = 26
ANAGRAM_BEAM = 150
MOST_ANAGRAMS = 150
LIKELY_ANAGRAM = 7.0
MOST_FODDERS = 3
UNUSUAL_WORD = -13.0


def keys_of(spellings: Array) -> Array:
    padded = np.zeros((len(spellings), LONGEST_WORD + 1), np.uint8)
    padded[:, : spellings.shape[1]] = spellings[:, : LONGEST_WORD + 1]
    return padded.view(KEY).ravel()


def words_of(model: Model, spellings: Array, word_lengths: Sequence[int]) -> Array:
    """[row, place] -> the word, or MISSING, when each row of letters is cut to these lengths."""
    cuts = pairwise([0, *accumulate(word_lengths)])
    return np.column_stack([model.vocabulary.numbers(keys_of(spellings[:, first:last])) for first, last in cuts])


def is_made_of_words(model: Model, words: Array, word_lengths: Sequence[int]) -> Array:
    """Whether each word, cut to these lengths, falls into words that phrases use."""
    rows = np.arange(len(words))
    for first, last in pairwise([0, *accumulate(word_lengths)]):
        parts = model.vocabulary.numbers(keys_of(model.vocabulary.spellings[words[rows], first:last]))
        rows = rows[(parts != MISSING) & (model.priors["in_phrases"][parts] > UNUSUAL_WORD)]
    return np.isin(np.arange(len(words)), rows)


def compose_phrases(analysis: Analysis, parser: Parser, effort: float) -> tuple[Array, Array, Array]:
    """The words, the letters and the prior of each phrase worth a look."""
    clue, model = analysis.clue, analysis.model
    lengths, pattern = clue.word_lengths, clue.letters or UNKNOWN_LETTER * (clue.length or 0)
    slots = [
        _words_for(model, pattern[first:last])
        for first, last in pairwise([0, *accumulate(lengths)])
        if len(lengths) > 1
    ]
    if not slots or len(pattern) > LONGEST_WORD or not all(map(len, slots)):
        return np.zeros((0, 2), np.int32), np.zeros((0, len(pattern)), np.uint8), np.zeros(0, np.float32)
    fodders = parser.whole_fodders(LIKELY_ANAGRAM)[:MOST_FODDERS]
    found = [_tiled(analysis, parser, slots, effort), *(_anagrams(model, slots, each) for each in fodders)]
    parts = np.unique(np.concatenate(found), axis=0)
    return parts, _spell(model, parts), NEW_PHRASE_PRIOR + _prior(model, parts, len(slots))


def _words_for(model: Model, pattern: str) -> Array:
    """The likeliest first."""
    words = model.phrase_words(len(pattern))
    return model.vocabulary.filter(words, pattern)


def _prior(model: Model, parts: Array, word_count: int, first: int = 0) -> Array:
    """Of phrases of so many words, or of their words from `first` on."""
    joints = COLLOCATION_STEP * model.collocations.values(parts[:, :-1], parts[:, 1:]) + UNATTESTED_PAIR
    return _commonness(model, parts) + joints.sum(1) + order_lifts(model, parts, word_count, first).sum(1)


def order_lifts(model: Model, parts: Array, word_count: int, first: int = 0) -> Array:
    """How well each word suits its place: THE opens a phrase, and UP closes one."""
    return model.order_lifts[parts, [(at > 0) + (at == word_count - 1) for at in range(first, first + parts.shape[1])]]


def _commonness(model: Model, parts: Array) -> Array:
    return model.priors["in_phrases"][parts].astype(np.float32).sum(1)


def _spell(model: Model, parts: Array) -> Array:
    vocabulary = model.vocabulary
    columns = [vocabulary.spellings.take(column, axis=0)[:, : vocabulary.lengths[column[0]]] for column in parts.T]
    return np.ascontiguousarray(np.concatenate(columns, axis=1))


def _extended(parts: Array, words: Array) -> Array:
    return np.column_stack([np.repeat(parts, len(words), axis=0), np.tile(words, len(parts))])


def _tiled(analysis: Analysis, parser: Parser, slots: list[Array], effort: float) -> Array:
    """A beam search, word by word, for what the wordplay and the definition favour."""
    model = analysis.model

    def best(parts: Array, first: int = 0) -> Array:
        costs = parser.estimate(_spell(model, parts), analysis.meanings_of_parts(parts, len(slots)), is_part=True)
        return parts[np.argsort(costs - _prior(model, parts, len(slots), first), kind="stable")[:width]]

    width = int(BEAM * min(effort, 2) ** 0.5) + 1
    likely = [best(words[: int(WORDS_A_SLOT * effort), None], at)[:, 0] for at, words in enumerate(slots)]
    parts = likely[0][:, None]
    for words in likely[1:]:
        parts = best(_extended(parts, words))
    return parts


def _anagrams(model: Model, slots: list[Array], fodder: str) -> Array:
    """Rows of words that use up the fodder. The longest word is looked up last, by its bag of letters."""
    order = sorted(range(len(slots)), key=lambda slot: model.vocabulary.lengths[slots[slot][0]], reverse=True)
    order = order[1:] + order[:1]
    parts, left = np.zeros((1, 0), np.int32), letter_counts(encode(fodder)[None])
    for slot in order:
        words, counts = model.vocabulary.within(slots[slot], fodder)
        if slot == order[-1]:
            rows, columns = np.nonzero((left @ LETTER_KEYS)[:, None] == counts @ LETTER_KEYS)
        else:
            rows, columns = np.nonzero((counts[:1000] <= left[:ANAGRAM_BEAM, None]).all(2))
        parts, left = np.column_stack([parts[rows], words[columns]]), left[rows] - counts[columns]
        kept = np.argsort(-_commonness(model, parts), kind="stable")[: ANAGRAM_BEAM * 10]
        parts, left = parts[kept], left[kept]
    parts = parts[:, np.argsort(order)]
    return parts[np.argsort(-_prior(model, parts, len(slots)), kind="stable")[:MOST_ANAGRAMS]]
