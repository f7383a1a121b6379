"""What the ranker sees of how well each finalist fits the meaning of the clue's words."""

from collections.abc import Iterable

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.grammar.readings import WORST_COST, Shape
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.vectors import FIRST, LAST, MIDDLE, ONLY
from cluewright.engine.meaning.word_classes import INFLECTIONS, Trait
from cluewright.engine.search.answers import PRECEDENT_STEP
from cluewright.engine.search.finalists import Search
from cluewright.engine.store import Array

Traits = dict[str, Array]
_ENDINGS = np.array([0, 1, 1, 2, 2, 3, 4, 5])  # by Form: those that look alike count as one
_OF_ANSWERS = [Trait.NOUN, Trait.PLURAL, Trait.VERB, Trait.ADJECTIVE, Trait.PROPER, Trait.SENSES, Trait.IN_CLUES]
_OF_ANSWERS += [Trait.IN_DEFINITIONS, Trait.DEFINED_AS_PLURAL]


def theme_traits(search: Search) -> Traits:
    """How near the answer is to the clue's other phrases, as it is in a cryptic definition."""
    analysis, words = search.analysis, search.finalists.stand_ins
    lifts = analysis.model.meaning.unrelated_lifts("definition", analysis.senses, slice(None), words)
    lifts = lifts * (words != MISSING)[:, None] / 4
    starts, ends = analysis.places.T
    start, end = analysis.definitions[search.parses.best_wordplay()["definitions"][:, 0]].T[..., None]
    apart = (ends <= start) | (starts >= end)
    # A pun has two parts of the clue that each point at the answer.
    by_word = np.sort(np.column_stack([lifts[:, ends - starts == 1], np.full((len(lifts), 2), -1)]), axis=1)
    edges = np.arange(1, max(2, len(analysis.words)))[:, None]
    before, after = (np.where(side, lifts[:, None], -1).max(2) for side in (ends <= edges, starts >= edges))
    return {
        "theme, nearest word": by_word[:, -1],
        "theme, next word": by_word[:, -2],
        "theme, on both sides": np.minimum(before, after).max(1),
        "theme": lifts.mean(1),
        "theme, where near": lifts.clip(min=0).mean(1),
        "theme, outside the definition": np.where(apart, lifts, -1).max(1),
    }


def precedent_traits(search: Search) -> Traits:
    """How many of the clue's words were in the answer's earlier clues, and how telling that is."""
    analysis = search.analysis
    lifts = analysis.model.precedents.values(analysis.sight.words, search.finalists.words[:, None]) * PRECEDENT_STEP / 4
    start, end = analysis.definitions[search.parses.best_wordplay()["definitions"][:, 0]].T[..., None]
    places = np.arange(len(analysis.words))
    is_defining, ordered = (start <= places) & (places < end), np.sort(np.pad(lifts, [(0, 0), (2, 0)]), axis=1)
    return {
        "precedent": lifts.sum(1) / 2,
        "precedent, a word": lifts.mean(1) * 2,
        **{f"precedent, word {place}": ordered[:, -place] for place in (1, 2, 3)},
        "precedent, at both ends": np.minimum(lifts[:, :2].max(1), lifts[:, -2:].max(1)),
        "precedent, in the definition": (lifts * is_defining).max(1),
        "precedent, outside the definition": (lifts * ~is_defining).sum(1),
    }


def definition_traits(search: Search) -> Traits:
    """For the best of any definition, the whole clue, and those of the best wordplay and double definition."""
    analysis, meanings = search.analysis, search.finalists.meanings
    role_costs, rows = analysis.definition_costs, np.arange(len(meanings))
    ties, opinions = _ties(search), _second_opinions(search) | _shared_kin(search) | _mentions(search)
    names = [*ties, *opinions]
    table = np.array([*(tie[:, : len(role_costs)] for tie in ties.values()), *opinions.values()], np.float32)
    traits = {
        "definition likelihood": np.log(np.exp(-meanings - role_costs).sum(1) + 1e-9) / 4,
        "whole clue: meaning": meanings[:, 0] / 4,
        "best: meaning": meanings.min(1) / 4,
        **{f"any phrase: {name}": tie.max(1) for name, tie in ties.items()},
        **_named("best", opinions, table[len(ties) :].max(2)),
        **_named("whole clue", opinions, table[len(ties) :, :, 0]),
    }
    halves = search.parses.bests["definitions"][:, Shape.DOUBLE_DEFINITION]
    halves = np.take_along_axis(halves, np.argsort(np.take_along_axis(meanings, halves, 1), 1), 1)
    own_vectors = analysis.senses.vectors[: len(role_costs)]
    own_vectors = own_vectors / (np.linalg.norm(own_vectors, axis=1, keepdims=True) + 1e-6)
    traits["halves alike"] = 2 * (own_vectors @ own_vectors.T)[*halves.T]
    traits["words outside the halves"] = (len(analysis.words) - np.diff(analysis.definitions)[halves, 0].sum(1)).clip(
        min=0
    ) / 3
    forms = analysis.model.vocabulary.forms
    endings, own = _ENDINGS[forms[analysis.sight.words]], _ENDINGS[forms[search.finalists.words]]
    theirs, ours = (
        analysis.model.classes.look_up(keys)[0] for keys in (analysis.words.keys, search.finalists.letters())
    )
    shared = ours[:, INFLECTIONS] @ theirs[:, INFLECTIONS].T
    traits |= {f"is {trait.name.lower()}": ours[:, trait] for trait in _OF_ANSWERS}
    of_wordplay = search.parses.best_wordplay()["definitions"][:, 0]
    for use, definitions in {
        "wordplay's": of_wordplay,
        "better half": halves[:, 0],
        "worse half": halves[:, 1],
    }.items():
        start, end = analysis.definitions[definitions].T
        first, last = endings[start], endings[end - 1]
        traits |= {
            f"{use}: meaning": meanings[rows, definitions] / 4,
            f"{use}: role cost": np.minimum(role_costs[definitions], WORST_COST) / 4,
            f"{use}: log words": np.log(end - start),
            f"{use}: opens the clue": start == 0,
            **_named(use, names, table[:, rows, definitions]),
            f"{use}: ending agrees": (own > 0) & ((first == own) | (last == own)),
            f"{use}: ending lacking": (own == 0) & (last > 0),
            f"{use}: first word's part of speech": shared[rows, start],
            f"{use}: last word's part of speech": shared[rows, end - 1],
        }
    return traits


def _named(use: str, names: Iterable[str], table: Array) -> Traits:
    return {f"{use}: {name}": trait for name, trait in zip(names, table, strict=True)}


def _ties(search: Search) -> Traits:
    """[finalist, phrase] -> whether the table has the pair, by how many sources, and how often it was seen."""
    analysis, finalists = search.analysis, search.finalists
    related = analysis.senses.related
    related = related.where(analysis.model.vocabulary.lengths[related.words] == finalists.spellings.shape[1])
    entries, answers = np.nonzero(related.words[:, None] == finalists.words)
    ties = np.zeros((len(finalists), len(analysis.places), 3), np.float32)
    strengths = np.bitwise_count(related.ties[entries]) / 3, np.log1p(related.counts[entries].sum(1))
    ties[answers, related.phrases[entries]] = np.column_stack([np.ones(len(entries)), *strengths])
    return {"in table": ties[..., 0], "ties": ties[..., 1], "seen": ties[..., 2]}


def _second_opinions(search: Search) -> Traits:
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
    return {"defines it back": backwards * has_terms, "defines alike": 4 * one @ two.T * has_terms}


def _mentions(search: Search) -> Traits:
    """[finalist, definition]: how many of its words describe the answer, what share, and how many it describes."""
    analysis, answers = search.analysis, search.finalists.stand_ins[:, None]
    words, table = analysis.sight.words, analysis.model.mentions
    places = np.arange(len(words))[:, None]
    spans = ((analysis.definitions[:, 0] <= places) & (places < analysis.definitions[:, 1])).astype(np.float32)
    forwards, backwards = table.values(answers, words), table.values(words, answers)
    described = np.log1p(table.sizes[table.lemmas[answers]], dtype=np.float32) / 3 * (answers != MISSING)
    shares = (forwards > 0) @ spans / np.maximum((analysis.model.vocabulary.lengths[words] > 3) @ spans, 1)
    return {
        "mentions": np.sqrt(forwards) @ spans,
        "share mentioned": shares,
        "mentioned by": np.sqrt(backwards) @ spans,
        "descriptions": np.broadcast_to(described, shares.shape),
    }


def _shared_kin(search: Search) -> Traits:
    """[finalist, definition]: how far the two are related to the same words."""
    analysis, words = search.analysis, search.finalists.words
    meaning, count = analysis.model.meaning, len(analysis.definitions)
    own, theirs = meaning.relations.of(search.finalists.letters(), words), analysis.senses.related
    shared = _count_shared(*own[:2], len(words), *theirs[:2], count, len(meaning.vocabulary))
    one, two = np.bincount(own.phrases, minlength=len(words)), np.bincount(theirs.phrases, minlength=count)[:count]
    shares = shared / np.sqrt(np.outer(one + 5, two + 5))
    return {"shared kin": np.log1p(shared) / 2, "share of kin": 3 * np.sqrt(shares)}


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
