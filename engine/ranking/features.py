"""What the ranker sees of a search. Each trait has a name, by which the model's weights are matched to it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.readings import COMPLETE, WORST_COST, Shape
from cluewright.engine.grammar.records import IS_OPERATION, PLAIN_STEPS, Device
from cluewright.engine.lexicon.vocabulary import MISSING, letter_counts
from cluewright.engine.manifest import step_kinds
from cluewright.engine.meaning.lifts import PMI
from cluewright.engine.ranking.meaning_features import Traits, definition_traits, precedent_traits, theme_traits
from cluewright.engine.search.answers import precedent_lifts
from cluewright.engine.search.finalists import Search
from cluewright.engine.search.partial_matches import KINDS
from cluewright.engine.search.phrases import COLLOCATION_STEP, order_lifts
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.errors import InputError

Names = Mapping[str, list[str]]  # of the traits of the "clue", the "answers" and the "steps", in order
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


def traits_of(search: Search) -> dict[str, Traits]:
    groups = _word_traits, _letter_traits, _partial_match_traits, _phrase_traits, _reading_traits
    of_meaning = definition_traits, theme_traits, precedent_traits
    answers = {name: trait for group in (*groups, *of_meaning) for name, trait in group(search).items()}
    return {"clue": _clue_traits(search), "answers": answers, "steps": _step_traits(search)}


def features_of(search: Search, names: Names) -> Features:
    """A trait that has no name here is left out, so the code may have more than a model was fitted on."""
    traits, letters, steps = traits_of(search), search.analysis.clue.letters, search.parses.steps

    def table(group: str) -> Array:
        try:
            return np.moveaxis(np.array([traits[group][name] for name in names[group]], np.float32), 0, -1)
        except KeyError as error:
            raise InputError(f"the model needs the trait {error}, which this release lacks: train it again") from None

    rest = (
        np.log(search.rest + 1e-12),
        len(letters) - letters.count(UNKNOWN_LETTER),
    )
    kinds = np.where(steps["length"] > 0, _STEP_KINDS[steps["device"], steps["role"]], 0).astype(np.uint8)
    baselines = search.finalists.priors - search.parses.costs
    return Features(table("clue"), np.array(rest, np.float32), baselines, table("answers"), kinds, table("steps"))


def _clue_traits(search: Search) -> dict[str, Any]:
    analysis, clue, length = search.analysis, search.analysis.clue, search.finalists.spellings.shape[1]
    return {
        "length": length / 4,
        "log length": np.log(length),
        "log words": np.log(len(analysis.words)),
        "several words": len(clue.word_lengths) > 1,
        "three words or more": len(clue.word_lengths) > 2,
        "question": clue.text.endswith("?"),
        "exclamation": clue.text.endswith("!"),
        "whole clue as definition": analysis.definition_costs[0] / 4,
        "has a number": any(word.isdigit() for word in analysis.words.written),
        "has crossers": bool(clue.letters.strip(UNKNOWN_LETTER)),
        "breaks unknown": not clue.breaks_known,
        "least cost": search.costs.min(initial=WORST_COST) / 6,
        "least cost without a gap": search.best_costs[:, COMPLETE].min(initial=WORST_COST) / 8,
        "log finalists": np.log1p(len(search.finalists)) - 3,
    }


def _word_traits(search: Search) -> Traits:
    model, finalists = search.analysis.model, search.finalists
    words, is_known = finalists.words, finalists.words != MISSING
    own = [letters for letters in search.analysis.words.letters if len(letters) > 3]
    overlaps = [max((len(word) for word in own if word in letters), default=0) for letters in finalists.letters()]
    priors = finalists.priors - precedent_lifts(search.analysis, words)
    return {
        "known": is_known,
        "prior": priors / 4,
        "expected count": model.priors["expected"][words] / 2 * is_known,
        "times answered": np.log1p(model.priors["answer_counts"][words], dtype=np.float32) * is_known,
        "inflected": (model.vocabulary.forms[words] > 0) & is_known,
        "known with other breaks": (priors < model.priors["answers"][words] - 1) & is_known,
        "has a stand-in": (finalists.stand_ins != MISSING) & ~is_known,
        "prior if unknown": (priors / 4 + 4) * ~is_known,
        "scored": model.scores[words] / 50 * is_known,
        "holds a clue word": np.array(overlaps) / finalists.spellings.shape[1],
    }


def _letter_traits(search: Search) -> Traits:
    """How the answer's letters lie in the clue, whatever the indicators: this catches what the grammar misses."""
    words, layout, answers = search.analysis.words, search.analysis.layout, search.finalists.letters()
    length, text = search.finalists.spellings.shape[1], "".join(words.letters)
    totals, counts = search.analysis.letter_totals, letter_counts(search.finalists.spellings)
    distance = np.abs((totals[layout.ends] - totals[layout.starts])[None] - counts[:, None]).sum(2).min(1)
    shared = [sum(each[at : at + 3] in text for at in range(length - 2)) for each in answers]
    evidence = min(length, 12) / 6
    return {
        **{f"{apart} letters from an anagram": (distance == apart) * evidence for apart in range(3)},
        "distance from an anagram": distance / length,
        "letters lacking": (counts - totals[-1]).clip(min=0).sum(1) / length,
        "runs shared": np.array(shared) / length,
        "hidden": np.array([each in text or each[::-1] in text for each in answers]) * evidence,
    }


def _partial_match_traits(search: Search) -> Traits:
    """For each kind: the best that a partial match and a definition can do together, that match, and the strongest."""
    matches = search.partial_matches / 4
    totals = matches - (search.finalists.meanings + search.analysis.definition_costs)[..., None] / 4
    chosen = np.take_along_axis(matches, totals.argmax(1)[:, None], 1)[:, 0]
    views = {"with definition": totals.max(1), "chosen": chosen, "strongest": matches.max(1)}
    return {f"{kind}, {view}": table[:, at] for view, table in views.items() for at, kind in enumerate(KINDS)}


def _phrase_traits(search: Search) -> Traits:
    """How well the words of an answer of several go together."""
    model, parts = search.analysis.model, search.parts
    names = ["weakest joint", "mean joint if new", "rarest part", "mean part", "parts' fit", "parts' fit if new"]
    names += ["worst place if new", "mean place if new", "best joint backwards if new"]
    if parts.shape[1] < 2:
        return dict.fromkeys(names, np.zeros(len(parts)))
    joints = model.collocations.values(parts[:, :-1], parts[:, 1:]) * COLLOCATION_STEP / 3
    priors = np.where(parts == MISSING, -WORST_COST, np.maximum(model.priors["in_phrases"][parts], -WORST_COST)) / 4
    is_new = search.finalists.words == MISSING
    fit = (search.analysis.meanings_of_parts(parts) + search.analysis.definition_costs).min(1) / 4
    traits = joints.min(1), joints.mean(1) * is_new, priors.min(1), priors.mean(1), fit, fit * is_new
    places = order_lifts(model, parts, parts.shape[1]) / 2 * is_new[:, None]
    backwards = model.collocations.values(parts[:, 1:], parts[:, :-1]).max(1) * COLLOCATION_STEP / 3 * is_new
    return dict(zip(names, (*traits, places.min(1), places.mean(1), backwards), strict=True))


def _reading_traits(search: Search) -> Traits:
    analysis, parses = search.analysis, search.parses
    costs = np.minimum(parses.bests["cost"], WORST_COST)
    best, top = parses.best_wordplay(), parses.steps[:, 0]
    definitions = best["definitions"][:, 0]
    # What the best wordplay pays beyond its items and its definition is for idle words around them.
    meanings = search.finalists.meanings[np.arange(len(best)), definitions]
    idle = best["cost"] + parses.chance_costs - top["cost"] - meanings - analysis.definition_costs[definitions]
    has_wordplay = best["cost"] < WORST_COST
    covered = top["end"] - top["start"] + np.diff(analysis.definitions[definitions])[:, 0]
    return {
        "cost": np.minimum(parses.costs, WORST_COST) / 4,
        "behind the best": np.log1p(
            np.minimum(parses.costs - search.finalists.priors - search.costs.min(initial=np.inf), 40).clip(min=0)
        ),
        **{f"cost as {shape.name.lower().replace('_', ' ')}": costs[:, shape] / 4 for shape in Shape},
        "cost without a gap": costs[:, COMPLETE] / 4,
        "has wordplay": has_wordplay,
        "has wordplay without a gap": costs[:, COMPLETE] < WORST_COST,
        "chance a letter": parses.chance_costs / search.finalists.spellings.shape[1],
        "rough cost": np.minimum(search.finalists.estimates, WORST_COST) / 4,
        "wordplay against chance": np.clip(top["cost"] - parses.chance_costs, -30, WORST_COST) / 4 * has_wordplay,
        "idle cost": np.clip(idle, -5, WORST_COST) / 4 * has_wordplay,
        "idle words": (len(analysis.words) - covered) / 2 * has_wordplay,
    }


def _step_traits(search: Search) -> Traits:
    """[finalist, step]. The words that a step is marked by are a piece's own, or else its indicator's."""
    roles, steps = search.analysis.roles, search.parses.steps
    device, role, start, end, length = (steps[field] for field in ("device", "role", "start", "end", "length"))
    first, last = np.where(IS_OPERATION[device], [steps["indicator_start"], steps["indicator_end"]], [start, end])
    return {
        "own cost": steps["own_cost"] / 4,
        "role cost": np.where(first < last, np.minimum(roles[role, first, last], WORST_COST), 0) / 3,
        "letters": length / 4,
        "one letter": length == 1,
        "share of the answer": length / search.finalists.spellings.shape[1],
        "marking words": (last - first) / 2,
        "words": (end - start) / 4,
        "surplus": (steps["cost"] - 2.3 * length) / 6,
        **_piece_evidence(search, start, end),
    }


def _piece_evidence(search: Search, starts: Array, ends: Array) -> Traits:
    """What a piece's cost was made from, and how common the piece is."""
    analysis, words = search.analysis, search.piece_words
    meaning, is_word = analysis.model.meaning, words != MISSING
    phrase_at = np.zeros(analysis.roles.shape[1:], np.int32)
    phrase_at[*analysis.places.T] = np.arange(len(analysis.places))
    related, in_table = analysis.senses.related.entries(phrase_at[starts[is_word], ends[is_word]], words[is_word])
    seen = np.log1p([*related.counts[:, :2].T, analysis.senses.totals[related.phrases]]) / 3
    traits = {
        "piece prior": meaning.piece_priors[related.words] / 4 + 2,
        "nearness": meaning.evidence(analysis.senses, related)[:, PMI] / 4,
        "in table": in_table,
        "ties": np.bitwise_count(related.ties) / 3,
        **dict(zip(("seen as piece", "seen as definition", "phrase seen"), seen, strict=True)),
    }
    table = np.zeros((len(traits), *words.shape), np.float32)
    table[:, is_word] = list(traits.values())
    return dict(zip(traits, table, strict=True))
