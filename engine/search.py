"""Narrows the vocabulary to a shortlist for one clue of known length, and parses it.

Every word gets a definition score; the likelier part gets a rough wordplay score; the best of those are parsed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cluewright.engine.analysis import Analysis
from cluewright.engine.grammar.parser import Care, Parser, Parses, spell
from cluewright.engine.offers import (
    DEAREST_PIECE,
    as_pieces,
    guessed_offers,
    offers_for_length,
    soundings_of,
    words_within,
)
from cluewright.engine.phrases import compose_phrases, is_made_of_words
from cluewright.engine.store import Array
from cluewright.engine.vocabulary import LONGEST_WORD, MISSING, UNSUPPORTED
from cluewright.formats.clue import UNKNOWN_LETTER

SCANNED = 9_000
PARSED = 140
PARSED_FOR_DEFINITION = 20
EXPLORED = 40  # answers whose rarer inner words are offered as pieces
FINALISTS = 24
TYPICAL_LENGTH = 9  # the budgets hold for this length and a clue of as many words, and shrink for more of either
OTHER_BREAKS_COST = 3.0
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
    parses: Parses  # of the finalists
    unranked: Array  # the rows of `everything` that are not finalists


def search(analysis: Analysis, also: Sequence[str] = (), effort: float = 1) -> Search:
    """`also` are answers from elsewhere, which become finalists whatever their costs."""
    length = analysis.clue.length
    assert length is not None
    offers = offers_for_length(analysis, length)
    pieces, soundings = as_pieces(analysis, offers), soundings_of(analysis, offers, length)
    care = Care(slack=min(2.0, np.log(max(effort, 1))))
    parser = Parser(analysis.words, analysis.roles, analysis.definitions, pieces, soundings, length, care)

    everything = _fitting(analysis, length)
    likelihoods = (
        np.exp(everything.priors[:, None] - everything.meanings) @ np.exp(-analysis.definition_costs)
    ) + 1e-30
    effort *= min(1, TYPICAL_LENGTH / length) * min(1, 2 * TYPICAL_LENGTH / len(analysis.words))
    scanned = _best(-likelihoods, SCANNED * effort)
    scanned = np.union1d(scanned, np.flatnonzero(parser.made_at_once(everything.spellings)))
    everything.estimates[scanned] = parser.estimate(everything.spellings[scanned], everything.meanings[scanned])
    rows = _best(everything.estimates - everything.priors, PARSED * effort)
    rows = np.union1d(rows, _best(-likelihoods, PARSED_FOR_DEFINITION * effort))
    parsed = everything[rows] + _composed(analysis, parser, effort)
    insisted = [*also, *(word for word in sorted(analysis.model.user.words) if analysis.clue.fits(word))]
    parsed += _outsiders(analysis, parser, [each for each in dict.fromkeys(insisted) if each not in parsed.letters()])

    if len(parsed):
        explored = parsed.spellings[_best(parsed.estimates - parsed.priors, EXPLORED * effort)]
        rare = np.setdiff1d(words_within(analysis, explored), analysis.model.meaning.pool, assume_unique=True)
        parser.add(as_pieces(analysis, guessed_offers(analysis, rare, DEAREST_PIECE + 4)))
    parses = parser.parse(parsed.spellings, parsed.meanings)
    costs = parses.totals[:, 0] - parsed.priors
    kept = np.union1d(_best(costs, FINALISTS), np.flatnonzero(np.isin(parsed.letters(), also)) if also else [])
    kept = kept.astype(int)[np.argsort(costs[kept.astype(int)], kind="stable")]
    unranked = np.flatnonzero(~np.isin(everything.words, parsed.words[kept], kind="table"))
    final_parses = Parses(*(column[kept] for column in parses))
    return Search(
        analysis, everything, likelihoods, parsed, costs, parses.bests[:, :, 0], parsed[kept], final_parses, unranked
    )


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
            others = np.flatnonzero(fits & ~as_usual & (priors > OUTSIDER_PRIOR))
            priors[others] -= OTHER_BREAKS_COST
            as_usual[others] = is_made_of_words(analysis.model, words[others], clue.word_lengths)
        fits &= as_usual
    words = words[fits]
    spellings = np.zeros((len(words), length), np.uint8)
    spellings[:, :LONGEST_WORD] = vocabulary.spellings.take(words, axis=0)[:, : min(length, LONGEST_WORD)]
    return _answers(words, spellings, priors[fits], analysis.meanings(words))


def _composed(analysis: Analysis, parser: Parser, effort: float) -> Answers:
    parts, spellings, priors = compose_phrases(analysis, parser, effort)
    composed = _answers(np.full(len(parts), MISSING, np.int32), spellings, priors, analysis.meanings_of_parts(parts))
    composed.estimates = parser.estimate(composed.spellings, composed.meanings)
    return composed[_best(composed.estimates - composed.priors, PARSED * effort / 4)]


def _outsiders(analysis: Analysis, parser: Parser, answers: list[str]) -> Answers:
    model = analysis.model
    words = model.vocabulary.numbers(answers)
    priors = np.maximum(np.where(words == MISSING, UNSUPPORTED, model.priors["answers"][words]), OUTSIDER_PRIOR)
    priors = np.maximum(priors, [USER_PRIOR if each in model.user.words else UNSUPPORTED for each in answers])
    meanings = np.array([analysis.meanings_of(letters) for letters in answers], np.float32)
    spellings = spell(answers).reshape(len(answers), analysis.clue.length or 0)
    outsiders = _answers(words, spellings, priors, meanings.reshape(len(answers), len(analysis.definitions)))
    outsiders.estimates = parser.estimate(outsiders.spellings, outsiders.meanings)
    return outsiders
