"""What the engine makes of one reading of a clue. It never depends on the crossers, which only say where to look."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from heapq import nlargest
from statistics import median

from cluewright.engine.crossers.answers import Answers, Either, Listed, evidence_of, listed
from cluewright.engine.crossers.unlisted import Unlisted
from cluewright.engine.lexicon.vocabulary import MISSING, UNSUPPORTED
from cluewright.engine.solver import Ranking, load_engine
from cluewright.formats.clue import UNKNOWN_LETTER, Clue

LEAST_UNLISTED = 0.002  # however sure the engine is, the answer may be one that it has never met
CONTROLS = 15


@dataclass(frozen=True)
class Evidence:
    """P(answer | clue), in three parts that at first add up to about 1."""

    parsed: Mapping[str, float]
    unparsed: Listed  # the rest of the vocabulary, by definition alone
    unlisted: float

    def answers(self, clue: Clue) -> Answers:
        parsed = listed(self.parsed, self.unparsed.length)
        return Either([(1.0, parsed), (1.0, self.unparsed), (self.unlisted, unlisted_answers(clue))])

    def search(self, clue: Clue, suggested: Iterable[str], pattern: str) -> "Search":
        untried = tuple(letters for letters in suggested if letters not in self.parsed)
        return Search(clue, untried, pattern, self.parsed, self.unlisted)

    def updated(self, parsed: Mapping[str, float]) -> "Evidence":
        return Evidence({**self.parsed, **parsed}, self.unparsed.without(list(parsed)), self.unlisted)


@dataclass(frozen=True)
class Search:
    """A second look at a clue: at `suggested` answers, and at those that the engine finds to fit `pattern`."""

    clue: Clue
    suggested: tuple[str, ...]
    pattern: str
    parsed: Mapping[str, float]  # as in the evidence so far
    unlisted: float


def first_look(clue: Clue, effort: int) -> Evidence:
    ranking = load_engine().rank(clue, effort=effort)
    parsed, unparsed = _chances(ranking), Listed.of(*ranking.tail(), sum(clue.word_lengths))
    return Evidence(parsed, unparsed, max(1 - sum(parsed.values()) - unparsed.weights.sum(), LEAST_UNLISTED))


def second_look(search: Search, effort: int) -> dict[str, float]:
    """Weights for answers not parsed before. They are ranked without the pattern, or crossers would count twice."""
    engine, clue, unlisted = load_engine(), search.clue, unlisted_answers(search.clue)
    found = list(search.suggested)
    if search.pattern:
        found += _chances(engine.rank(replace(clue, letters=search.pattern), effort=effort))
    found = [letters for letters in found if letters not in search.parsed]
    anchors = nlargest(CONTROLS, search.parsed, key=search.parsed.__getitem__)
    pattern = search.pattern or clue.letters or UNKNOWN_LETTER * unlisted.length
    controls = [letters for letters, _ in unlisted.likeliest(evidence_of(pattern), CONTROLS)]
    chances = _chances(engine.rank(clue, also=list(dict.fromkeys([*found, *anchors, *controls])), effort=effort))

    # Newcomers take probability from the rest, so answers ranked both times restore the first scale.
    anchors = [letters for letters in anchors if _is_listed(letters)]
    scale = median(search.parsed[letters] / chances[letters] for letters in anchors) if anchors else 1.0
    # The engine gives every unlisted answer the same prior, which among so many favours gibberish with a lucky parse.
    # Its chance is taken only as a likelihood ratio, against the controls, and the prior comes from the spelling.
    usual = median(chances[letters] for letters in controls)
    weights = {letters: scale * chances[letters] for letters in found}
    for letters in weights:
        if not _is_listed(letters):
            prior = search.unlisted * unlisted.weight_of(letters)
            weights[letters] = min(weights[letters], prior * chances[letters] / usual)
    return weights


def unlisted_answers(clue: Clue) -> Answers:
    return _unlisted().answers(clue.word_lengths)


def _is_listed(letters: str) -> bool:
    model = load_engine().model
    word = model.vocabulary.number(letters)
    return letters in model.user.words or (word != MISSING and model.priors["answers"][word] > UNSUPPORTED)


def _chances(ranking: Ranking) -> dict[str, float]:
    return {each.letters: each.confidence for each in ranking.candidates}


@cache
def _unlisted() -> Unlisted:
    model = load_engine().model
    return Unlisted(model.vocabulary, model.priors["in_phrases"])
