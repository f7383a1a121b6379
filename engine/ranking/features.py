"""What the ranker sees of a search."""

from typing import NamedTuple

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.parser import spell
from cluewright.engine.grammar.readings import COMPLETE, WORST_COST
from cluewright.engine.grammar.records import IS_OPERATION, PLAIN_STEPS, Device
from cluewright.engine.lexicon.vocabulary import MISSING, letter_counts
from cluewright.engine.manifest import step_kinds
from cluewright.engine.meaning.lifts import PMI
from cluewright.engine.ranking.meaning_features import definition_traits, theme_traits
from cluewright.engine.search.finalists import Search
from cluewright.engine.search.phrases import COLLOCATION_STEP
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER

_KINDS = {name: number for number, name in enumerate(step_kinds())}
_STEP_KINDS = np.array(
    [[_KINDS.get(device.name.lower() if device in PLAIN_STEPS else role.name, 0) for role in Role] for device in Device]
)


class Features(NamedTuple):
    clue: Array  # [trait]
    rest: Array  # the log likelihood of the words that are not finalists, and how many letters are known
    baselines: Array  # [finalist] -> the chart's own log likelihood
    answers: Array  # [finalist, trait]
    step_kinds: Array  # [finalist, step] -> its place in `step_kinds`, or 0 past the last step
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
    groups = [_word_traits, _letter_traits, _partial_match_traits, _phrase_traits, _reading_traits]
    groups += [definition_traits, theme_traits]
    answers = np.column_stack([trait for group in groups for trait in group(search)])
    baselines = finalists.priors - search.parses.costs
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


def _partial_match_traits(search: Search) -> list[Array]:
    """For each kind: the best that a partial match and a definition can do together, that match, and the strongest."""
    definition_costs = search.finalists.meanings + search.analysis.definition_costs
    totals = search.partial_matches - definition_costs[..., None]
    chosen = np.take_along_axis(search.partial_matches, totals.argmax(1)[:, None], 1)[:, 0]
    return [*totals.max(1).T / 4, *chosen.T / 4, *search.partial_matches.max(1).T / 4]


def _phrase_traits(search: Search) -> list[Array]:
    """How well the words of an answer of several go together."""
    model, parts = search.analysis.model, search.parts
    if parts.shape[1] < 2:
        return [np.zeros(len(parts))] * 6
    joints = model.collocations.values(parts[:, :-1], parts[:, 1:]) * COLLOCATION_STEP / 3
    priors = np.where(parts == MISSING, -WORST_COST, np.maximum(model.priors["in_phrases"][parts], -WORST_COST)) / 4
    meanings = search.analysis.meanings_of_parts(parts) + search.analysis.definition_costs
    is_new = search.finalists.words == MISSING
    fit = meanings.min(1) / 4
    return [joints.min(1), joints.mean(1) * is_new, priors.min(1), priors.mean(1), fit, fit * is_new]


def _reading_traits(search: Search) -> list[Array]:
    analysis, parses = search.analysis, search.parses
    costs = np.minimum(parses.bests["cost"], WORST_COST)
    length = search.finalists.spellings.shape[1]
    best, top = parses.best_wordplay(), parses.steps[:, 0]
    definitions = best["definitions"][:, 0]
    # What the best wordplay pays beyond its items and its definition is for idle words around them.
    meanings = search.finalists.meanings[np.arange(len(best)), definitions]
    idle = best["cost"] + parses.chance_costs - top["cost"] - meanings - analysis.definition_costs[definitions]
    has_wordplay = best["cost"] < WORST_COST
    covered = top["end"] - top["start"] + np.diff(analysis.definitions[definitions])[:, 0]
    return [
        np.minimum(parses.costs, WORST_COST) / 4,
        *costs.T / 4,
        has_wordplay,
        costs[:, COMPLETE] < WORST_COST,
        parses.chance_costs / length,
        np.minimum(search.finalists.estimates, WORST_COST) / 4,
        np.clip(top["cost"] - parses.chance_costs, -30, WORST_COST) / 4 * has_wordplay,
        np.clip(idle, -5, WORST_COST) / 4 * has_wordplay,
        (len(analysis.words) - covered) / 2 * has_wordplay,
    ]


def _step_traits(search: Search) -> tuple[Array, Array]:
    roles, steps = search.analysis.roles, search.parses.steps
    device, role, start, end, length = (steps[field] for field in ("device", "role", "start", "end", "length"))
    is_piece = ~IS_OPERATION[device]
    first, last = np.where(is_piece, [start, end], [steps["indicator_start"], steps["indicator_end"]])
    role_cost = np.where(first < last, np.minimum(roles[role, first, last], WORST_COST), 0)
    share = length / search.finalists.spellings.shape[1]
    surplus = (steps["cost"] - 2.3 * length) / 6
    traits = [steps["own_cost"] / 4, role_cost / 3, length / 4, length == 1, share]
    traits += [(last - first) / 2, (end - start) / 4, surplus]
    evidence = _piece_evidence(search, start, end)
    kinds = np.where(length > 0, _STEP_KINDS[device, role], 0)
    return kinds.astype(np.uint8), np.concatenate([np.stack(traits, axis=-1), evidence], axis=-1, dtype=np.float32)


def _piece_evidence(search: Search, starts: Array, ends: Array) -> Array:
    """[finalist, step, trait]: what a piece's cost was made from, and how common the piece is."""
    analysis, words = search.analysis, search.piece_words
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
