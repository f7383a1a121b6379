"""Narrows the vocabulary to a shortlist for one clue of known length, and parses it.

Every word gets a definition score; the likelier part gets a rough wordplay score; the best of those are parsed.
That is done in a quick pass first, and again in a wide pass only if no answer stands out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cluewright.engine.grammar.parser import Care, Parser, Parses, spell
from cluewright.engine.grammar.records import Device
from cluewright.engine.lexicon.vocabulary import LONGEST_WORD, MISSING, UNSUPPORTED
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.partial_matches import partial_matches
from cluewright.engine.search.phrases import compose_phrases, is_made_of_words, words_of
from cluewright.engine.search.pieces import (
    DEAREST_INNER_PIECE,
    as_pieces,
    guessed_pieces,
    pieces_for_length,
    soundings_of,
    words_within,
)
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER


class Pass(NamedTuple):
    """How many answers get a rough score; how many are parsed for that, or for their definition; and a cap on work."""

    scanned: int
    parsed: int
    defined: int
    work: int


QUICK_PASS = Pass(scanned=1_200, parsed=22, defined=8, work=400_000)
WIDE_PASS = Pass(scanned=9_000, parsed=220, defined=45, work=2_000_000)
SURE = -5.0  # the quick pass is enough if it finds an answer that costs less
EXPLORED = 70  # answers whose inner words are offered as pieces
LONG_CLUE = 16  # words; past this the pieces multiply, and the budgets shrink
LONG_CLUE_THRIFT = 0.4
COMPOSED = 30
FLATTERY = 5.0
FINALISTS = 56
UNPARSED_COST = 7.0  # of wordplay that the grammar cannot follow, when finalists are chosen
TYPICAL_LENGTH = 9  # longer answers take longer to try, so fewer are
OTHER_BREAKS_COST = 3.0
RESPACED_PRIOR = -10.5  # only the commoner entries are tried with other breaks
OUTSIDER_PRIOR = -13.0
USER_PRIOR = -9.0


@dataclass
class Answers:
    """Possible answers, a row each. `words` is MISSING for one outside the vocabulary."""

    words: Array
    spellings: Array
    priors: Array
    meanings: Array  # [answer, definition] -> cost
    estimates: Array  # the rough cost of the whole clue; infinite until it has been worked out

    def __getitem__(self, rows: Array) -> "Answers":
        return Answers(*(column.take(rows, axis=0) for column in vars(self).values()))

    def __add__(self, other: "Answers") -> "Answers":
        return Answers(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def __len__(self) -> int:
        return len(self.words)

    def rough_costs(self) -> Array:
        return self.estimates - self.priors

    def letters(self) -> list[str]:
        return [row.decode() for row in self.spellings.view(f"S{self.spellings.shape[1]}").ravel().tolist()]


@dataclass
class Search:
    analysis: Analysis
    everything: Answers  # all of the vocabulary that fits
    likelihoods: Array  # of each of those, by prior and definition alone
    parsed: Answers
    costs: Array  # of each parsed answer, prior included
    best_costs: Array  # [parsed answer, shape] -> the cost of its best such reading; last, of its best without a gap
    finalists: Answers
    parts: Array  # [finalist, place] -> each of its words, or MISSING
    partial_matches: Array  # of the finalists
    parses: Parses  # of the finalists
    piece_words: Array  # [finalist, step] -> the word that the step stands for, or MISSING
    unranked: Array  # the rows of `everything` that are not finalists


def search(analysis: Analysis, also: Sequence[str] = (), effort: float = 1) -> Search:
    """`also` are answers from elsewhere, which become finalists whatever their costs."""
    length = analysis.clue.length
    assert length is not None
    candidates = pieces_for_length(analysis, length)
    pieces, soundings = as_pieces(analysis, candidates), soundings_of(analysis, candidates, length)
    care = Care(
        slack=float(np.clip(np.log(effort), -2, 2) - LONG_CLUE_THRIFT * max(0, len(analysis.words) - LONG_CLUE) ** 0.5)
    )
    parser = Parser(
        analysis.words, analysis.lexicon, analysis.roles, analysis.definitions, pieces, soundings, length, care
    )
    everything = _fitting(analysis, length)
    likelihoods = np.exp(everything.priors[:, None] - everything.meanings) @ np.exp(-analysis.definition_costs) + 1e-30
    own = [word for word in sorted(analysis.model.user.words) if analysis.clue.fits(word)]
    insisted = _outsiders(analysis, parser, list(dict.fromkeys([*also, *own])))
    insisted = insisted[np.union1d(np.arange(len(set(also))), _best(insisted.rough_costs(), QUICK_PASS.parsed))]

    _estimate(parser, everything, np.flatnonzero(parser.made_at_once(everything.spellings)))
    for each_pass in (QUICK_PASS, WIDE_PASS):
        scale = effort * min(1, TYPICAL_LENGTH / length) ** 1.5 if each_pass is WIDE_PASS else min(1, effort)
        likely = _best(-likelihoods, each_pass.scanned * scale)
        _estimate(parser, everything, likely)
        scanned = np.flatnonzero(np.isfinite(everything.estimates))
        rows = np.union1d(
            scanned[_best(everything.rough_costs()[scanned], each_pass.parsed * scale)],
            likely[_best(-likelihoods[likely], each_pass.defined * scale)],
        )
        found = everything[rows[~np.isin(everything.words[rows], insisted.words)]]
        if each_pass is WIDE_PASS:
            found += _composed(analysis, parser, scale, insisted)
            _offer_inner_words(analysis, parser, found[_best(found.rough_costs(), EXPLORED * scale)] + insisted)
        # Composed phrases were chosen for their rough scores, which flatter them.
        found = insisted + found[np.argsort(found.rough_costs() + FLATTERY * (found.words == MISSING), kind="stable")]
        parses = parser.parse(found.spellings, found.meanings, int(each_pass.work * effort), len(insisted))
        parsed = found[np.arange(len(parses.costs))]
        costs = parses.costs - parsed.priors
        if len(costs) and costs.min() < SURE - np.log(max(effort, 1)):
            break

    traces = partial_matches(analysis, pieces, parsed.spellings)
    loose_costs = (parsed.meanings + analysis.definition_costs - traces.max(2).clip(min=0)).min(1) - parsed.priors
    kept = np.union1d(_best(np.minimum(costs, loose_costs + UNPARSED_COST), FINALISTS), np.arange(len(set(also))))
    kept = kept[np.argsort(costs[kept], kind="stable")]
    unranked = np.flatnonzero(~np.isin(everything.words, parsed.words[kept], kind="table"))
    final = Parses(*(column[kept] for column in parses))
    parts = words_of(analysis.model, parsed.spellings[kept], analysis.clue.word_lengths or [length])
    finalists = parsed[kept], parts, traces[kept], final, _piece_words(analysis, parser, final)
    return Search(analysis, everything, likelihoods, parsed, costs, parses.bests["cost"], *finalists, unranked)


def _piece_words(analysis: Analysis, parser: Parser, parses: Parses) -> Array:
    devices = parses.steps["device"]
    is_word = (devices == Device.SYNONYM) | (devices == Device.ABBREVIATION)
    words = np.full(devices.shape, MISSING, np.int32)
    words[is_word] = analysis.model.vocabulary.numbers(parser.keys(parses.steps[is_word]))
    return words


def _estimate(parser: Parser, answers: Answers, rows: Array) -> None:
    rows = rows[np.isinf(answers.estimates[rows])]
    answers.estimates[rows] = parser.estimate(answers.spellings.take(rows, axis=0), answers.meanings.take(rows, axis=0))


def _offer_inner_words(analysis: Analysis, parser: Parser, answers: Answers) -> None:
    """Only likely pieces were offered at first. The words inside the likeliest answers now get a longer hearing."""
    if len(answers):
        words = words_within(analysis, answers.spellings)
        parser.add(as_pieces(analysis, guessed_pieces(analysis, words, DEAREST_INNER_PIECE)))


def _best(costs: Array, count: float) -> Array:
    """The rows of the lowest costs, in their own order."""
    return (
        np.sort(np.argpartition(costs, int(count))[: int(count)]) if int(count) < len(costs) else np.arange(len(costs))
    )


def _answers(words: Array, spellings: Array, priors: Array, meanings: Array) -> Answers:
    estimates = np.full(len(words), np.inf, np.float32)
    return Answers(words, np.ascontiguousarray(spellings), priors.astype(np.float32), meanings, estimates)


def _fitting(analysis: Analysis, length: int) -> Answers:
    clue, vocabulary = analysis.clue, analysis.model.vocabulary
    words = vocabulary.matching(clue.letters or UNKNOWN_LETTER * length)
    priors = analysis.model.priors["answers"][words].astype(np.float32)
    fits = priors > UNSUPPORTED
    if clue.breaks_known and clue.word_lengths:
        as_usual = vocabulary.spaced_as(words, clue.word_lengths)
        if len(clue.word_lengths) > 1:
            # Setters differ on hyphens and spaces, and the breaks of some entries were guessed.
            others = np.flatnonzero(fits & ~as_usual & (priors > RESPACED_PRIOR))
            priors[others] -= OTHER_BREAKS_COST
            as_usual[others] = is_made_of_words(analysis.model, words[others], clue.word_lengths)
        fits &= as_usual
    words = words[fits]
    spellings = np.zeros((len(words), length), np.uint8)
    spellings[:, :LONGEST_WORD] = vocabulary.spellings.take(words, axis=0)[:, : min(length, LONGEST_WORD)]
    return _answers(words, spellings, priors[fits], analysis.meanings(words))


def _composed(analysis: Analysis, parser: Parser, effort: float, known: Answers) -> Answers:
    parts, spellings, priors = compose_phrases(analysis, parser, effort)
    composed = _answers(np.full(len(parts), MISSING, np.int32), spellings, priors, analysis.meanings_of_parts(parts))
    composed = composed[np.flatnonzero(~np.isin(composed.letters(), known.letters()))]
    _estimate(parser, composed, np.arange(len(composed)))
    return composed[_best(composed.rough_costs(), COMPOSED * effort)]


def _outsiders(analysis: Analysis, parser: Parser, answers: list[str]) -> Answers:
    model = analysis.model
    words = model.vocabulary.numbers(answers)
    priors = np.maximum(np.where(words == MISSING, UNSUPPORTED, model.priors["answers"][words]), OUTSIDER_PRIOR)
    priors = np.maximum(priors, [USER_PRIOR if each in model.user.words else UNSUPPORTED for each in answers])
    meanings = np.array([analysis.meanings_of(letters) for letters in answers], np.float32)
    spellings = spell(answers).reshape(len(answers), analysis.clue.length or 0)
    outsiders = _answers(words, spellings, priors, meanings.reshape(len(answers), len(analysis.definitions)))
    _estimate(parser, outsiders, np.arange(len(outsiders)))
    return outsiders
