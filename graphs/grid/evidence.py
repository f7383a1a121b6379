"""What the proposer makes of one reading of a clue. It never depends on the crossers, which only say where to look."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import nlargest
from statistics import median

from cluewright.engine.crossers.answers import Either, EntryAnswers, Listed, evidence_of, listed
from cluewright.engine.crossers.unlisted import Unlisted
from cluewright.engine.lexicon.vocabulary import MISSING, UNSUPPORTED
from cluewright.engine.solver import Engine, Ranking
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.models.engine_roles import EngineRoles
from cluewright.models.ledger import Ledger
from cluewright.models.presets import team_of
from cluewright.models.roles import Team
from cluewright.models.settings import Settings

LEAST_UNLISTED = 0.002  # however sure the engine is, the answer may be one that it has never met
CONTROLS = 15


@dataclass(frozen=True)
class Evidence:
    """P(answer | clue), in three parts that at first add up to about 1."""

    parsed: Mapping[str, float]
    unparsed: Listed  # the rest of the vocabulary, by definition alone
    unlisted: float

    def answers(self, engine: Engine, clue: Clue) -> EntryAnswers:
        parsed = listed(self.parsed, self.unparsed.length)
        return Either([(1.0, parsed), (1.0, self.unparsed), (self.unlisted, unlisted_answers(engine, clue))])

    def search(self, clue: Clue, suggested: Iterable[str], pattern: str) -> SecondLook:
        untried = tuple(letters for letters in suggested if letters not in self.parsed)
        return SecondLook(clue, untried, pattern, self.parsed, self.unlisted)

    def updated(self, parsed: Mapping[str, float]) -> Evidence:
        return Evidence({**self.parsed, **parsed}, self.unparsed.without(list(parsed)), self.unlisted)


@dataclass(frozen=True)
class SecondLook:
    """A second look at a clue: at `suggested` answers, and at those that the engine finds to fit `pattern`."""

    clue: Clue
    suggested: tuple[str, ...]
    pattern: str
    parsed: Mapping[str, float]  # as in the evidence so far
    unlisted: float


def unpaid(context: Settings | Team | None) -> Team:
    """Who is asked about every clue: the team's first stage, or its engine where a language model would be paid."""
    team = team_of(context)
    if team.calls_model:
        return team_of(Settings(effort=team.settings.effort), team.engine)
    return replace(team, stages=team.stages[:1])


def first_look(clue: Clue, context: Settings | Team | None) -> Evidence:
    """Any belief that the proposer holds back is shared out as the engine sees fit, so no answer is impossible."""
    team = unpaid(context)
    roles, proposer = _engine_roles(team), team.stages[0].proposer
    proposed = {}
    if proposer and proposer is not roles:
        candidates = proposer.propose(clue, [], Ledger("grid", team.max_calls)).candidates
        proposed = {letters_of(each["answer"]): each["confidence"] for each in candidates if clue.fits(each["answer"])}
    ranking = roles.engine.rank(clue, also=list(proposed), effort=roles.effort)
    left = max(1 - sum(proposed.values()), LEAST_UNLISTED)
    parsed = {letters: left * chance for letters, chance in _chances(ranking).items()}
    parsed |= {letters: belief + parsed.get(letters, 0.0) for letters, belief in proposed.items()}
    words, chances = ranking.tail()
    unparsed = Listed.of(words, left * chances, sum(clue.word_lengths))
    unlisted = max(1 - sum(parsed.values()) - unparsed.weights.sum(), LEAST_UNLISTED)
    return Evidence(parsed, unparsed, unlisted)


def second_look(search: SecondLook, context: Settings | Team | None) -> dict[str, float]:
    """Weights for answers not parsed before. They are ranked without the pattern, or crossers would count twice."""
    roles = _engine_roles(unpaid(context))
    engine, effort, clue = roles.engine, roles.effort, search.clue
    unlisted = unlisted_answers(engine, clue)
    found = list(search.suggested)
    if search.pattern:
        found += _chances(engine.rank(replace(clue, letters=search.pattern), effort=effort))
    found = [letters for letters in found if letters not in search.parsed]
    anchors = nlargest(CONTROLS, search.parsed, key=search.parsed.__getitem__)
    pattern = search.pattern or clue.letters or UNKNOWN_LETTER * unlisted.length
    controls = [letters for letters, _ in unlisted.likeliest(evidence_of(pattern), CONTROLS)]
    chances = _chances(engine.rank(clue, also=list(dict.fromkeys([*found, *anchors, *controls])), effort=effort))

    # Newcomers take probability from the rest, so answers ranked both times restore the first scale.
    anchors = [letters for letters in anchors if is_listed(engine, letters)]
    scale = median(search.parsed[letters] / chances[letters] for letters in anchors) if anchors else 1.0
    # The engine gives every unlisted answer the same prior, which among so many favours gibberish with a lucky parse.
    # Its chance is taken only as a likelihood ratio, against the controls, and the prior comes from the spelling.
    usual = median(chances[letters] for letters in controls)
    weights = {letters: scale * chances[letters] for letters in found}
    for letters in weights:
        if not is_listed(engine, letters):
            prior = search.unlisted * unlisted.weight_of(letters)
            weights[letters] = min(weights[letters], prior * chances[letters] / usual)
    return weights


def unlisted_answers(engine: Engine, clue: Clue) -> EntryAnswers:
    return _unlisted(engine).answers(clue.word_lengths)


def _engine_roles(team: Team) -> EngineRoles:
    proposer = team.stages[0].proposer
    return proposer if type(proposer) is EngineRoles else EngineRoles(team.settings.effort, team.engine)


def is_listed(engine: Engine, letters: str) -> bool:
    model = engine.model
    word = model.vocabulary.number(letters)
    return letters in model.user.words or (word != MISSING and model.priors["answers"][word] > UNSUPPORTED)


def _chances(ranking: Ranking) -> dict[str, float]:
    return {each.letters: each.confidence for each in ranking.candidates}


@lru_cache(maxsize=4)
def _unlisted(engine: Engine) -> Unlisted:
    return Unlisted(engine.model.vocabulary, engine.model.priors["in_phrases"], engine.model.extras)
