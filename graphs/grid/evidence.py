"""What the engine makes of one reading of a clue. It never depends on the crossers, which only say where to look."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from cluewright.engine.crossers.answers import Answers, Either, Listed, listed
from cluewright.engine.crossers.unlisted import Unlisted
from cluewright.engine.solver import load_engine
from cluewright.formats.clue import Clue

LEAST_UNLISTED = 0.002  # however sure the engine is, the answer may be one that it has never met


@dataclass(frozen=True)
class Evidence:
    """P(answer | clue), in three parts that add up to about 1."""

    parsed: Mapping[str, float]
    unparsed: Listed  # the rest of the vocabulary, by definition alone
    unlisted: float

    def answers(self, clue: Clue) -> Answers:
        parsed = listed(self.parsed, self.unparsed.length)
        return Either([(1.0, parsed), (1.0, self.unparsed), (self.unlisted, unlisted_answers(clue))])

    def updated(self, parsed: Mapping[str, float]) -> "Evidence":
        return Evidence({**self.parsed, **parsed}, self.unparsed.without(list(parsed)), self.unlisted)


@dataclass(frozen=True)
class Search:
    """A second look at a clue: at `suggested` answers, and at those that the engine finds to fit `pattern`."""

    clue: Clue
    suggested: tuple[str, ...]
    pattern: str


def first_look(clue: Clue, effort: int) -> Evidence:
    ranking = load_engine().rank(clue, effort=effort)
    parsed = {each.letters: float(each.confidence) for each in ranking.candidates}
    unparsed = Listed.of(*ranking.tail(), sum(clue.word_lengths))
    return Evidence(parsed, unparsed, max(1 - sum(parsed.values()) - unparsed.weights.sum(), LEAST_UNLISTED))


def second_look(search: Search, effort: int) -> dict[str, float]:
    """The answers are ranked without the pattern, or the crossers would be counted twice."""
    engine, also = load_engine(), list(search.suggested)
    if search.pattern:
        narrowed = engine.rank(replace(search.clue, letters=search.pattern), effort=effort)
        also += [each.letters for each in narrowed.candidates]
    ranking = engine.rank(search.clue, also=list(dict.fromkeys(also)), effort=effort)
    return {each.letters: float(each.confidence) for each in ranking.candidates}


def unlisted_answers(clue: Clue) -> Answers:
    return _unlisted().answers(clue.word_lengths)


@cache
def _unlisted() -> Unlisted:
    model = load_engine().model
    return Unlisted(model.vocabulary, model.priors["in_phrases"])
