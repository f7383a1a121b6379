"""Where a search's answers come from: the vocabulary, the extras, phrases built from words, and the caller."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cluewright.engine.grammar.parser import Parser, spell
from cluewright.engine.lexicon.extras import ExtraAnswers
from cluewright.engine.lexicon.vocabulary import LONGEST_WORD, MISSING, UNSUPPORTED
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.likeness import Likeness
from cluewright.engine.search.phrases import compose_phrases, is_made_of_words, keys_of, words_of
from cluewright.engine.store import Array
from cluewright.engine.trained import Model
from cluewright.formats.clue import UNKNOWN_LETTER, Clue

OTHER_BREAKS_COST = 3.0
RESPACED_PRIOR = -10.5  # only the commoner entries are tried with other breaks
OUTSIDER_PRIOR = -13.0
USER_PRIOR = -9.0
PRECEDENT_STEP = 0.25  # nats
PRECEDENT_SHARE = 0.35  # of their lift that an answer's prior gets: its definition and pieces will count the rest


@dataclass
class Answers:
    """Possible answers, a row each. `words` is MISSING for one outside the vocabulary."""

    words: Array
    stand_ins: Array  # the word itself, or one that has its meaning, or MISSING
    spellings: Array
    priors: Array
    meanings: Array  # [answer, definition] -> cost
    estimates: Array  # the rough cost of the whole clue; infinite until it has been worked out

    def __getitem__(self, rows: Array) -> Answers:
        return Answers(*(column.take(rows, axis=0) for column in vars(self).values()))

    def __add__(self, other: Answers) -> Answers:
        return Answers(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def __len__(self) -> int:
        return len(self.words)

    def rough_costs(self) -> Array:
        return self.estimates - self.priors

    def likelihoods(self, analysis: Analysis) -> Array:
        """By prior and definition alone."""
        lifts = np.negative(self.meanings)
        return np.exp(lifts, out=lifts) @ np.exp(-analysis.definition_costs) * np.exp(self.priors) + 1e-30

    def keys(self) -> Array:
        return self.spellings.view(f"S{self.spellings.shape[1]}").ravel()

    def letters(self) -> list[str]:
        return [row.decode() for row in self.keys().tolist()]

    def without(self, other: Answers) -> Answers:
        return self[np.flatnonzero(~np.isin(self.keys(), other.keys()))] if len(other) and len(self) else self

    def estimated(self, parser: Parser) -> Answers:
        self.estimates = parser.estimate(self.spellings, self.meanings)
        return self


def best(costs: Array, count: float) -> Array:
    """The rows of the lowest costs, in their own order."""
    return (
        np.sort(np.argpartition(costs, int(count))[: int(count)]) if int(count) < len(costs) else np.arange(len(costs))
    )


def _answers(words: Array, stand_ins: Array, spellings: Array, priors: Array, meanings: Array) -> Answers:
    estimates = np.full(len(words), np.inf, np.float32)
    return Answers(
        words, stand_ins, np.ascontiguousarray(spellings), np.asarray(priors, np.float32), meanings, estimates
    )


class Field(NamedTuple):
    """All of the vocabulary that fits a clue."""

    words: Array
    spellings: Array
    priors: Array

    @classmethod
    def of(cls, analysis: Analysis, length: int) -> Field:
        columns = _words_for(analysis.model, length, _known_lengths(analysis.clue))
        words, spellings, priors = _with_letters(analysis.clue, columns[1], columns)
        return cls(words, spellings, priors + precedent_lifts(analysis, words))

    def rows_of(self, words: Array) -> Array:
        """Of those that are here."""
        rows = np.minimum(self.words.searchsorted(words), len(self.words) - 1)
        return rows[self.words[rows] == words] if len(self.words) else rows[:0]

    def scored(self, analysis: Analysis, rows: Array) -> Answers:
        words, spellings, priors = (column.take(rows, axis=0) for column in self)
        return _answers(words, words, spellings, priors, analysis.meanings(words))


def precedent_lifts(analysis: Analysis, words: Array) -> Array:
    """Setters hit on the same ideas, so a word is likelier if its earlier clues had some of this one's words."""
    own = analysis.sight.words
    lifts = analysis.model.precedents.sums(own[own != MISSING], words)
    return np.float32(PRECEDENT_SHARE * PRECEDENT_STEP) * lifts * (words != MISSING)


def _known_lengths(clue: Clue) -> tuple[int, ...]:
    return tuple(clue.word_lengths) if clue.breaks_known else ()


def _with_letters(clue: Clue, spellings: Array, columns: tuple[Array, ...]) -> tuple[Array, ...]:
    """The rows that have the clue's known letters."""
    known = [(place, ord(letter)) for place, letter in enumerate(clue.letters) if letter != UNKNOWN_LETTER]
    rows = np.arange(len(spellings) if known else 0)
    for place, code in known:
        rows = rows[spellings[rows, place] == code]
    return tuple(column.take(rows, axis=0) for column in columns) if known else columns


@lru_cache(128)
def _words_for(model: Model, length: int, word_lengths: tuple[int, ...]) -> tuple[Array, Array, Array]:
    vocabulary = model.vocabulary
    words = vocabulary.of_length(length)
    priors = model.priors["answers"][words].astype(np.float32)
    fits = priors > UNSUPPORTED
    if word_lengths:
        as_usual = vocabulary.spaced_as(words, word_lengths)
        if len(word_lengths) > 1:
            # Setters differ on hyphens and spaces, and the breaks of some entries were guessed.
            others = np.flatnonzero(fits & ~as_usual & (priors > RESPACED_PRIOR))
            priors[others] -= OTHER_BREAKS_COST
            as_usual[others] = is_made_of_words(model, words[others], word_lengths)
        fits &= as_usual
    spellings = np.zeros((fits.sum(), length), np.uint8)
    spellings[:, :LONGEST_WORD] = vocabulary.spellings.take(words[fits], axis=0)[:, : min(length, LONGEST_WORD)]
    return words[fits], spellings, priors[fits]


def extras(analysis: Analysis, likeness: Likeness, length: int, count: float) -> Answers:
    """The extra answers that the wordplay favours. One that a training clue had is in the vocabulary by now."""
    model, clue = analysis.model, analysis.clue
    columns = model.extras.spaced_as(length, _known_lengths(clue))
    known = ExtraAnswers(*_with_letters(clue, columns.spellings, columns))
    rows = best(-known.priors - likeness.of(known.spellings), count)
    rows = rows[_are_new(model, known.spellings.take(rows, axis=0))]
    spellings, stand_ins = known.spellings.take(rows, axis=0), known.stand_ins[rows]
    meanings = analysis.meanings_of_outsiders(words_of(model, spellings, clue.word_lengths), stand_ins)
    return _answers(np.full(len(rows), MISSING, np.int32), stand_ins, spellings, known.priors[rows], meanings)


def composed(analysis: Analysis, parser: Parser, effort: float) -> Answers:
    parts, spellings, priors = compose_phrases(analysis, parser, effort)
    rows = _are_new(analysis.model, spellings)
    missing = np.full(len(rows), MISSING, np.int32)
    return _answers(missing, missing, spellings[rows], priors[rows], analysis.meanings_of_parts(parts[rows]))


def _are_new(model: Model, spellings: Array) -> Array:
    words = model.vocabulary.numbers(keys_of(spellings))
    return np.flatnonzero((words == MISSING) | (model.priors["answers"][words] <= UNSUPPORTED))


def outsiders(analysis: Analysis, answers: list[str]) -> Answers:
    model = analysis.model
    words = model.vocabulary.numbers(answers)
    priors = np.maximum(np.where(words == MISSING, UNSUPPORTED, model.priors["answers"][words]), OUTSIDER_PRIOR)
    priors = np.maximum(priors, [USER_PRIOR if each in model.user.words else UNSUPPORTED for each in answers])
    priors += precedent_lifts(analysis, words)
    stand_ins = np.where(words == MISSING, [model.extras.stand_in(each) for each in answers], words).astype(np.int32)
    meanings = np.array([analysis.meanings_of(letters) for letters in answers], np.float32)
    spellings = spell(answers).reshape(len(answers), analysis.clue.length or 0)
    return _answers(words, stand_ins, spellings, priors, meanings.reshape(len(answers), len(analysis.definitions)))
