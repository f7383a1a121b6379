"""What the ranker sees of how well each finalist fits the meaning of the clue's words."""

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.grammar.readings import WORST_COST, Shape
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.vectors import FIRST, LAST, MIDDLE, ONLY
from cluewright.engine.search.finalists import Search
from cluewright.engine.store import Array

_ENDINGS = np.array([0, 1, 1, 2, 2, 3, 4, 5])  # by Form: those that look alike count as one


def theme_traits(search: Search) -> list[Array]:
    """How near the answer is to the clue's other phrases, as it is in a cryptic definition."""
    analysis, words = search.analysis, search.finalists.words
    lifts = analysis.model.meaning.unrelated_lifts("definition", analysis.senses, slice(None), words)
    lifts = lifts * (words != MISSING)[:, None] / 4
    starts, ends = analysis.places.T
    start, end = analysis.definitions[search.parses.best_wordplay()["definitions"][:, 0]].T[..., None]
    apart = (ends <= start) | (starts >= end)
    return [lifts.mean(1), lifts.clip(min=0).mean(1), np.where(apart, lifts, -1).max(1)]


def definition_traits(search: Search) -> list[Array]:
    """For the definitions of the best wordplay and of the best double definition, and for the best of any."""
    analysis, meanings = search.analysis, search.finalists.meanings
    role_costs, rows = analysis.definition_costs, np.arange(len(meanings))
    ties, mentions = _ties(search), _mentions(search)
    # [finalist, definition, trait]
    opinions = np.dstack([ties[:, : len(role_costs)], *_second_opinions(search), _shared_kin(search), *mentions])
    traits = [np.log(np.exp(-meanings - role_costs).sum(1) + 1e-9) / 4, meanings[:, 0] / 4, meanings.min(1) / 4]
    traits += [*ties.max(1).T, *opinions[:, :, ties.shape[2] :].max(1).T, *opinions[:, 0, ties.shape[2] :].T]

    halves = search.parses.bests["definitions"][:, Shape.DOUBLE_DEFINITION]
    halves = np.take_along_axis(halves, np.argsort(np.take_along_axis(meanings, halves, 1), 1), 1)
    forms = analysis.model.vocabulary.forms
    endings, own = _ENDINGS[forms[analysis.sight.words]], _ENDINGS[forms[search.finalists.words]]
    for definitions in (search.parses.best_wordplay()["definitions"][:, 0], *halves.T):
        start, end = analysis.definitions[definitions].T
        traits += [meanings[rows, definitions] / 4, np.minimum(role_costs[definitions], WORST_COST) / 4]
        traits += [np.log(end - start), start == 0, *opinions[rows, definitions].T]
        first, last = endings[start], endings[end - 1]
        traits += [(own > 0) & ((first == own) | (last == own)), (own == 0) & (last > 0)]
    return traits


def _ties(search: Search) -> Array:
    """[finalist, phrase] -> whether the table has the pair, by how many sources, and how often it was seen."""
    analysis, finalists = search.analysis, search.finalists
    related = analysis.senses.related
    related = related.where(analysis.model.vocabulary.lengths[related.words] == finalists.spellings.shape[1])
    entries, answers = np.nonzero(related.words[:, None] == finalists.words)
    ties = np.zeros((len(finalists), len(analysis.places), 3), np.float32)
    strengths = np.bitwise_count(related.ties[entries]) / 3, np.log1p(related.counts[entries].sum(1))
    ties[answers, related.phrases[entries]] = np.column_stack([np.ones(len(entries)), *strengths])
    return ties


def _second_opinions(search: Search) -> tuple[Array, Array]:
    """[finalist, definition]: whether the answer could define the definition, and whether the two define alike."""
    analysis, parts = search.analysis, search.parts
    vectors, count = analysis.model.meaning.vectors, len(analysis.definitions)
    places = [FIRST, *[MIDDLE] * (parts.shape[1] - 2), LAST]
    terms = [
        [(word, ONLY)] if word != MISSING else [term for term in zip(row, places, strict=False) if term[0] != MISSING]
        for word, row in zip(search.finalists.words.tolist(), parts.tolist(), strict=True)
    ]
    as_phrases, offsets = vectors.of_phrases(terms)
    definitions, has_terms = analysis.senses.words[:count], np.array([[len(each) > 0] for each in terms]).reshape(-1, 1)
    backwards = (as_phrases @ vectors.decode(definitions).T - offsets[:, None]) * (definitions != MISSING) / 4
    one, two = (
        each / (np.linalg.norm(each, axis=1, keepdims=True) + 1e-6)
        for each in (as_phrases, analysis.senses.vectors[:count])
    )
    return backwards * has_terms, 4 * one @ two.T * has_terms


def _mentions(search: Search) -> list[Array]:
    """[finalist, definition]: how many of its words describe the answer, what share, and how many it describes."""
    analysis, answers = search.analysis, search.finalists.words[:, None]
    words, table = analysis.sight.words, analysis.model.mentions
    places = np.arange(len(words))[:, None]
    spans = ((analysis.definitions[:, 0] <= places) & (places < analysis.definitions[:, 1])).astype(np.float32)
    forwards, backwards = table.values(answers, words), table.values(words, answers)
    described = np.log1p(table.sizes[table.lemmas[answers]], dtype=np.float32) / 3 * (answers != MISSING)
    shares = (forwards > 0) @ spans / np.maximum((analysis.model.vocabulary.lengths[words] > 3) @ spans, 1)
    return [np.sqrt(forwards) @ spans, shares, np.sqrt(backwards) @ spans, np.broadcast_to(described, shares.shape)]


def _shared_kin(search: Search) -> Array:
    """[finalist, definition]: how far the two are related to the same words."""
    analysis, words = search.analysis, search.finalists.words
    meaning, count = analysis.model.meaning, len(analysis.definitions)
    own, theirs = meaning.relations.of(search.finalists.letters(), words), analysis.senses.related
    shared = _count_shared(*own[:2], len(words), *theirs[:2], count, len(meaning.vocabulary))
    one, two = np.bincount(own.phrases, minlength=len(words)), np.bincount(theirs.phrases, minlength=count)[:count]
    return np.dstack([np.log1p(shared) / 2, 3 * np.sqrt(shared / np.sqrt(np.outer(one + 5, two + 5)))])


@kernel
def _count_shared(
    answers: Array, kin: Array, answer_count: int, phrases: Array, words: Array, phrase_count: int, word_count: int
) -> Array:
    phrases_of = np.zeros(word_count, np.uint16)  # a bit for each
    for at in range(len(words)):
        if phrases[at] < phrase_count:
            phrases_of[words[at]] = phrases_of[words[at]] | 1 << phrases[at]
    shared = np.zeros((answer_count, phrase_count), np.float32)
    for at in range(len(kin)):
        bits = np.int64(phrases_of[kin[at]])
        if bits:
            for phrase in range(phrase_count):
                shared[answers[at], phrase] += bits >> phrase & 1
    return shared
