"""What the ranker sees of a search."""

from typing import NamedTuple

import numpy as np

from cluewright.engine.grammar.parser import spell
from cluewright.engine.grammar.readings import COMPLETE, Shape
from cluewright.engine.grammar.records import Device
from cluewright.engine.meaning import PMI
from cluewright.engine.roles import Role
from cluewright.engine.search import Search
from cluewright.engine.store import Array
from cluewright.engine.vectors import ONLY
from cluewright.engine.vocabulary import MISSING, letter_counts
from cluewright.formats.clue import UNKNOWN_LETTER

WORST = 16.0  # costs are capped here, so that "no such reading" is just a bad one
STEPS_SEEN = 9
_ENDINGS = np.array([0, 1, 1, 2, 2, 3, 4, 5])  # by Form: those that look alike count as one


class Features(NamedTuple):
    clue: Array  # [trait]
    rest: Array  # the log likelihood of the words that are not finalists, and how many letters are known
    baselines: Array  # [finalist] -> the chart's own log likelihood
    answers: Array  # [finalist, trait]
    step_kinds: Array  # [finalist, step] -> device and role as one number, or 0 past the last step
    steps: Array  # [finalist, step, trait]


def features_of(search: Search) -> Features:
    analysis, finalists = search.analysis, search.finalists
    clue, length = analysis.clue, finalists.spellings.shape[1]
    several = len(clue.word_lengths) > 1
    clue_traits = [length / 4, np.log(length), np.log(len(analysis.words)), several, len(clue.word_lengths) > 2]
    clue_traits += [clue.text.endswith("?"), clue.text.endswith("!"), analysis.definition_costs[0] / 4]
    clue_traits += [any(word.isdigit() for word in analysis.words.written), not clue.breaks_known]
    known = len(clue.letters) - clue.letters.count(UNKNOWN_LETTER)
    rest = np.log(search.likelihoods[search.unranked].sum() + 1e-12), known
    kinds, steps = _step_traits(search)
    groups = _word_traits, _letter_traits, _reading_traits, _definition_traits, _theme_traits
    answers = np.column_stack([trait for group in groups for trait in group(search)])
    baselines = finalists.priors - search.parses.totals[:, 0]
    return Features(
        np.array(clue_traits, np.float32),
        np.array(rest, np.float32),
        baselines,
        answers.astype(np.float32),
        kinds,
        steps,
    )


def _word_traits(search: Search) -> list[Array]:
    model, finalists = search.analysis.model, search.finalists
    words, is_known = finalists.words, finalists.words != MISSING
    own = [letters for letters in search.analysis.words.letters if len(letters) > 3]
    overlaps = [max((len(word) for word in own if word in letters), default=0) for letters in finalists.letters()]
    return [
        is_known,
        finalists.priors / 4,
        model.priors["expected"][words] / 2 * is_known,
        np.log1p(model.priors["answer_counts"][words], dtype=np.float32) * is_known,
        (model.vocabulary.forms[words] > 0) & is_known,
        (finalists.priors < model.priors["answers"][words] - 1) & is_known,  # known with other word breaks
        np.array(overlaps) / finalists.spellings.shape[1],
    ]


def _letter_traits(search: Search) -> list[Array]:
    """How the answer's letters lie in the clue, whatever the indicators: this catches what the grammar misses."""
    words, layout, answers = search.analysis.words, search.analysis.layout, search.finalists.letters()
    length, text = search.finalists.spellings.shape[1], "".join(words.letters)
    totals = np.cumsum(letter_counts(spell(["", *words.letters])), axis=0, dtype=np.int16)
    surplus = (totals[layout.ends] - totals[layout.starts])[None] - letter_counts(search.finalists.spellings)[:, None]
    distance = np.abs(surplus).sum(2).min(1)
    lacking = (letter_counts(search.finalists.spellings) - totals[-1]).clip(min=0).sum(1)
    shared = [sum(each[at : at + 3] in text for at in range(length - 2)) for each in answers]
    is_hidden = np.array([each in text or each[::-1] in text for each in answers])
    evidence = min(length, 12) / 6
    nearness = [(distance == 0) * evidence, (distance == 1) * evidence, (distance == 2) * evidence, distance / length]
    return [*nearness, lacking / length, np.array(shared) / length, is_hidden * evidence]


def _theme_traits(search: Search) -> list[Array]:
    """How near the answer is to the clue's other phrases, as it is in a cryptic definition."""
    analysis, words = search.analysis, search.finalists.words
    lifts = analysis.model.meaning.unrelated_lifts("definition", analysis.senses, slice(None), words)
    lifts = lifts * (words != MISSING)[:, None] / 4
    starts, ends = analysis.places.T
    start, end = analysis.definitions[_best_wordplay(search)[:, 1].astype(int)].T[..., None]
    apart = (ends <= start) | (starts >= end)
    return [lifts.mean(1), lifts.clip(min=0).mean(1), np.where(apart, lifts, -1).max(1)]


def _reading_traits(search: Search) -> list[Array]:
    totals, bests, steps = search.parses
    costs = np.minimum(bests[:, :, 0], WORST)
    length = search.finalists.spellings.shape[1]
    best = _best_wordplay(search)
    definitions = best[:, 1].astype(int)
    # What the best wordplay pays beyond its items and its definition is for idle words around them.
    meanings = search.finalists.meanings[np.arange(len(best)), definitions]
    idle = best[:, 0] + totals[:, 1] - steps[:, 0, 8] - meanings - search.analysis.definition_costs[definitions]
    has_wordplay = best[:, 0] < WORST
    covered = steps[:, 0, 3] - steps[:, 0, 2] + np.diff(search.analysis.definitions[definitions])[:, 0]
    return [
        np.minimum(totals[:, 0], WORST) / 4,
        *costs.T / 4,
        has_wordplay,
        costs[:, COMPLETE] < WORST,
        totals[:, 1] / length,
        np.minimum(search.finalists.estimates, WORST) / 4,
        np.clip(steps[:, 0, 8] - totals[:, 1], -30, WORST) / 4 * has_wordplay,
        np.clip(idle, -5, WORST) / 4 * has_wordplay,
        (len(search.analysis.words) - covered) / 2 * has_wordplay,
    ]


def _best_wordplay(search: Search) -> Array:
    bests = search.parses.bests
    is_and_lit = bests[:, Shape.AND_LIT, 0] < bests[:, Shape.WORDPLAY, 0]
    return np.where(is_and_lit[:, None], bests[:, Shape.AND_LIT], bests[:, Shape.WORDPLAY])


def _definition_traits(search: Search) -> list[Array]:
    analysis, finalists = search.analysis, search.finalists
    meanings, role_costs = finalists.meanings, analysis.definition_costs
    rows = np.arange(len(finalists))
    related = analysis.senses.related
    related = related.where(analysis.model.vocabulary.lengths[related.words] == finalists.spellings.shape[1])
    entries, answers = np.nonzero(related.words[:, None] == finalists.words)
    ties = np.zeros((len(finalists), len(analysis.places), 3), np.float32)  # any tie, their number, times seen
    strengths = np.bitwise_count(related.ties[entries]) / 3, np.log1p(related.counts[entries].sum(1))
    ties[answers, related.phrases[entries]] = np.column_stack([np.ones(len(entries)), *strengths])

    halves = search.parses.bests[:, Shape.DOUBLE_DEFINITION, 1:].astype(int)
    halves = np.take_along_axis(halves, np.argsort(np.take_along_axis(meanings, halves, 1), 1), 1)
    traits = [np.log(np.exp(-meanings - role_costs).sum(1) + 1e-9) / 4, meanings[:, 0] / 4, meanings.min(1) / 4]
    traits += [*ties.max(1).T]
    backwards, likeness = _second_opinions(search)
    forms, own = (_ENDINGS[analysis.model.vocabulary.forms[words]] for words in (analysis.sight.words, finalists.words))
    for definitions in (_best_wordplay(search)[:, 1].astype(int), *halves.T):
        start, end = analysis.definitions[definitions].T
        traits += [meanings[rows, definitions] / 4, np.minimum(role_costs[definitions], WORST) / 4]
        traits += [backwards[rows, definitions], likeness[rows, definitions]]
        traits += [np.log(end - start), start == 0, *ties[rows, definitions].T]
        traits += [(own > 0) & ((forms[start] == own) | (forms[end - 1] == own)), (own == 0) & (forms[end - 1] > 0)]
    return traits


def _second_opinions(search: Search) -> tuple[Array, Array]:
    """[finalist, definition]: whether the answer could define the definition, and whether the two define alike."""
    analysis, words = search.analysis, search.finalists.words
    vectors, count = analysis.model.meaning.vectors, len(analysis.definitions)
    as_phrases, offsets = vectors.of_phrases([[(word, ONLY)] * (word != MISSING) for word in words.tolist()])
    definitions = analysis.senses.words[:count]
    backwards = (as_phrases @ vectors.decode(definitions).T - offsets[:, None]) * (definitions != MISSING) / 4
    one, two = (
        each / (np.linalg.norm(each, axis=1, keepdims=True) + 1e-6)
        for each in (as_phrases, analysis.senses.vectors[:count])
    )
    return backwards * (words != MISSING)[:, None], 4 * one @ two.T * (words != MISSING)[:, None]


def _step_traits(search: Search) -> tuple[Array, Array]:
    roles, steps = search.analysis.roles, search.parses.steps[:, :STEPS_SEEN]
    device, role, start, end, first, last, length = np.moveaxis(steps[..., :7].astype(int), -1, 0)
    own_cost, cost = steps[..., 7], steps[..., 8]
    is_piece = device <= Device.UNEXPLAINED
    first, last = np.where(is_piece, [start, end], [first, last])
    role_cost = np.where(first < last, np.minimum(roles[role, first, last], WORST), 0)
    share = length / search.finalists.spellings.shape[1]
    surplus = (cost - 2.3 * length) / 6
    traits = own_cost / 4, role_cost / 3, length / 4, length == 1, share, (last - first) / 2, (end - start) / 4, surplus
    evidence = _piece_evidence(search, start, end)
    kinds = np.where(length > 0, 1 + np.where(is_piece | (device == Device.CHARADE), device, Role.ANAGRAM + role), 0)
    return kinds.astype(np.uint8), np.concatenate([np.stack(traits, axis=-1), evidence], axis=-1, dtype=np.float32)


def _piece_evidence(search: Search, starts: Array, ends: Array) -> Array:
    """[finalist, step, trait]: what a piece's cost was made from, and how common the piece is."""
    analysis, words = search.analysis, search.piece_words[:, :STEPS_SEEN]
    meaning, is_word = analysis.model.meaning, words != MISSING
    phrase_at = np.zeros(analysis.roles.shape[1:], np.int32)
    phrase_at[*analysis.places.T] = np.arange(len(analysis.places))
    related, in_table = analysis.senses.related.entries(phrase_at[starts[is_word], ends[is_word]], words[is_word])
    pmi = meaning.evidence(analysis.senses, related)[:, PMI]
    seen = np.log1p([*related.counts[:, :2].T, analysis.senses.totals[related.phrases]]) / 3
    table = np.zeros((*words.shape, 7), np.float32)
    strengths = meaning.piece_priors[related.words] / 4 + 2, pmi / 4, in_table, np.bitwise_count(related.ties) / 3
    table[is_word] = np.column_stack([*strengths, *seen])
    return table
