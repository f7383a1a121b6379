"""Narrows the vocabulary to a shortlist for one clue of known length, and parses it.

Every word gets a glance for wordplay. The likelier ones get a definition score, the best of those a rough wordplay
score, and the best of those a parse. That is done in a quick pass, and again in a wide one if no answer stands out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cluewright.engine.grammar.parser import Care, Parser, Parses
from cluewright.engine.grammar.readings import COMPLETE
from cluewright.engine.grammar.records import NEVER, Device
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.answers import Answers, Field, best, composed, extras, outsiders
from cluewright.engine.search.likeness import Likeness
from cluewright.engine.search.partial_matches import partial_matches
from cluewright.engine.search.phrases import words_of
from cluewright.engine.search.pieces import as_pieces, inner_pieces, pieces_for_length, soundings_of
from cluewright.engine.store import Array


class Pass(NamedTuple):
    """How many answers get a definition score and a rough one; how many are parsed for each; and a cap on work."""

    scored: int
    scanned: int
    defined: int
    parsed: int
    work: int


QUICK_PASS = Pass(scored=2_500, scanned=400, defined=7, parsed=14, work=400_000)
WIDE_PASS = Pass(scored=14_000, scanned=2_400, defined=40, parsed=110, work=2_000_000)
SURE, SURE_IF_CLEAR = -6.0, -1.0  # the quick pass is enough if it finds an answer that costs less
CLEAR_LEAD = 3.0
EXPLORED = 450  # answers whose inner words are priced as pieces
EXTRAS = 150  # that get a rough score
COMPOSED = 20
LONG_CLUE = 16  # words; past this the pieces multiply, and the budgets shrink
LONG_CLUE_THRIFT = 0.4
FLATTERY = 5.0
FINALISTS = 48
UNPARSED_COST = 7.0  # of wordplay that the grammar cannot follow, when finalists are chosen
UNSCORED_LIFT = 0.3  # about what a definition does, on average, for a word that nothing ties to it
TYPICAL_LENGTH = 9  # longer answers take longer to try, so fewer are


@dataclass
class Search:
    analysis: Analysis
    field: Field
    scored: Answers  # the part of the field that got a definition score
    rest: float  # the likelihood, by prior and definition, of all of the field but the finalists
    parsed: Answers
    costs: Array  # of each parsed answer, prior included
    best_costs: Array  # [parsed answer, shape] -> the cost of its best such reading; last, of its best without a gap
    finalists: Answers
    parts: Array  # [finalist, place] -> each of its words, or MISSING
    partial_matches: Array  # of the finalists
    parses: Parses  # of the finalists
    piece_words: Array  # [finalist, step] -> the word that the step stands for, or MISSING

    @cached_property
    def likelihoods(self) -> Array:
        """Of the whole field, by prior and definition alone."""
        return self.field.scored(self.analysis, np.arange(len(self.field.words))).likelihoods(self.analysis)


class Searcher:
    """`also` are answers from elsewhere, which become finalists whatever their costs."""

    def __init__(self, analysis: Analysis, also: Sequence[str] = (), effort: float = 1) -> None:
        assert analysis.clue.length is not None
        self.analysis, self.effort, self.length = analysis, effort, analysis.clue.length
        words = analysis.words
        slack = float(np.clip(np.log(effort), -2, 2) - LONG_CLUE_THRIFT * max(0, len(words) - LONG_CLUE) ** 0.5)
        candidates, care = pieces_for_length(analysis, self.length, slack), Care(slack)
        self.pieces, soundings = as_pieces(analysis, candidates), soundings_of(analysis, candidates, self.length)
        self.parser = Parser(
            words, analysis.lexicon, analysis.roles, analysis.definitions, self.pieces, soundings, self.length, care
        )
        self.field, self.likeness = Field.of(analysis, self.length), Likeness(self.parser)
        self.gains = self.likeness.of(self.field.spellings)
        scanned, defined = self._scanned(QUICK_PASS, min(1, effort), QUICK_PASS.parsed)
        own = [word for word in sorted(analysis.model.user.words) if analysis.clue.fits(word)]
        self.given, self.insisted = len(set(also)), defined[np.arange(0)]
        if also or own:
            insisted = outsiders(analysis, list(dict.fromkeys([*also, *own]))).estimated(self.parser)
            self.insisted = insisted[np.union1d(np.arange(self.given), best(insisted.rough_costs(), QUICK_PASS.parsed))]
        self._parse(scanned, defined, QUICK_PASS)

    def least_cost(self) -> float:
        return float(self.costs.min(initial=np.inf))

    def is_sure(self) -> bool:
        """Whether an answer costs very little, or has whole wordplay and is well ahead of the next."""
        best, second = np.argsort(np.append(self.costs, [NEVER, NEVER]), kind="stable")[:2]
        if second >= len(self.costs):
            return False
        is_whole = self.parses.bests["cost"][best, COMPLETE] < self.parses.costs[best] + 1
        is_clear = is_whole and self.costs[second] > self.costs[best] + CLEAR_LEAD
        return bool(self.costs[best] + np.log(max(self.effort, 1)) < (SURE_IF_CLEAR if is_clear else SURE))

    def widen(self) -> None:
        analysis, parser, scale = self.analysis, self.parser, self.effort * min(1, TYPICAL_LENGTH / self.length) ** 1.5
        explored, defined = self._scanned(WIDE_PASS, scale, EXPLORED)
        beyond = extras(analysis, self.likeness, self.length, EXTRAS * scale).estimated(parser)
        explored += beyond
        explored = explored[best(explored.rough_costs(), EXPLORED * scale)]
        if len(analysis.clue.word_lengths) > 1:
            phrases = composed(analysis, parser, scale).without(beyond).estimated(parser)
            defined += phrases[best(phrases.rough_costs(), COMPOSED * scale)]
        # Only likely pieces were offered at first. The words inside these answers now get a longer hearing.
        parser.add(as_pieces(analysis, inner_pieces(analysis, (explored + defined + self.insisted).spellings)))
        self.insisted.estimated(parser)
        explored = explored[best(explored.estimated(parser).rough_costs(), WIDE_PASS.parsed * scale)]
        self._parse(explored, defined.estimated(parser), WIDE_PASS)

    def _scanned(self, each_pass: Pass, scale: float, count: int) -> tuple[Answers, Answers]:
        """So many of the best by their rough scores, and the best by definition."""
        analysis, field, related = self.analysis, self.field, self.analysis.senses.related
        is_scored = np.zeros(len(field.words), bool)
        is_scored[best(-field.priors - self.gains, each_pass.scored * max(scale, min(1, self.effort)))] = True
        is_tied = (related.phrases < len(analysis.definitions)) & (analysis.related_lengths == self.length)
        is_scored[field.rows_of(related.words[is_tied])] = True
        scored = self.scored = field.scored(analysis, np.flatnonzero(is_scored))
        self.likelihoods = scored.likelihoods(analysis)
        self.unscored = (
            UNSCORED_LIFT * np.exp(field.priors[~is_scored]).sum() * np.exp(-analysis.definition_costs).sum()
        )
        defined = best(-self.likelihoods, each_pass.defined * scale)
        glances = -np.log(self.likelihoods) - self.gains[is_scored]
        glances[defined] = -np.inf
        rows = best(glances, max(each_pass.scanned * scale, len(defined)))
        scanned = scored[rows].estimated(self.parser)
        scored.estimates[rows] = scanned.estimates
        return scanned[best(scanned.rough_costs(), count * scale)], scored[defined]

    def _parse(self, scanned: Answers, others: Answers, each_pass: Pass) -> None:
        found = (others + scanned.without(others)).without(self.insisted)
        # Composed phrases were chosen for their rough scores, which flatter them.
        order = np.argsort(found.rough_costs() + FLATTERY * (found.stand_ins == MISSING), kind="stable")
        found = self.insisted + found[order]
        self.parses = self.parser.parse(
            found.spellings, found.meanings, int(each_pass.work * self.effort), len(self.insisted)
        )
        self.parsed = found[np.arange(len(self.parses.costs))]
        self.costs = self.parses.costs - self.parsed.priors

    def result(self) -> Search:
        analysis, parsed, costs = self.analysis, self.parsed, self.costs
        matches = partial_matches(analysis, self.pieces, parsed.spellings)
        loose_costs = (parsed.meanings + analysis.definition_costs - matches.max(2).clip(min=0)).min(1) - parsed.priors
        kept = np.union1d(best(np.minimum(costs, loose_costs + UNPARSED_COST), FINALISTS), np.arange(self.given))
        kept = kept[np.argsort(costs[kept], kind="stable")]
        final = Parses(*(column.take(kept, axis=0) for column in self.parses))
        parts = words_of(analysis.model, parsed.spellings[kept], analysis.clue.word_lengths or [self.length])
        finalists = parsed[kept], parts, matches[kept], final, self._piece_words(final)
        rest = self.likelihoods.sum(where=~np.isin(self.scored.words, parsed.words[kept], kind="table")) + self.unscored
        return Search(analysis, self.field, self.scored, rest, parsed, costs, self.parses.bests["cost"], *finalists)

    def _piece_words(self, parses: Parses) -> Array:
        devices = parses.steps["device"]
        is_word = (devices == Device.SYNONYM) | (devices == Device.ABBREVIATION)
        words = np.full(devices.shape, MISSING, np.int32)
        words[is_word] = self.analysis.model.vocabulary.numbers(self.parser.keys(parses.steps[is_word]))
        return words


def search(analysis: Analysis, also: Sequence[str] = (), effort: float = 1) -> Search:
    searcher = Searcher(analysis, also, effort)
    if not searcher.is_sure():
        searcher.widen()
    return searcher.result()
