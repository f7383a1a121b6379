"""Applies the team's decision rule to the state of a run."""

from collections import Counter
from collections.abc import Iterable

from cluewright.graphs.state import Attempt, ClueState
from cluewright.models.roles import Candidate, DecisionRule, Team, Wordplay


def contenders(state: ClueState, team: Team) -> list[str]:
    """The answers still worth an attempt in this stage, best first."""
    if not team.rule.by_vote and count_proofs(state["attempts"], team.rule):
        return []
    stage, given = team.stages[state["stage"]], bool(state["given"])
    answers = [each["answer"] for each in team.rule.contenders(state["candidates"], stage, given=given)]
    if stage.own_guesses_only and not given:
        answers = [each for each in answers if own_parse(state, each)]
    return [each for each in answers if each not in state["tried"]]


def needs_next_stage(state: ClueState, team: Team) -> bool:
    """Whether a clue without a proof should go on to another stage."""
    best = state["candidates"][0]["confidence"] if state["candidates"] else 0.0
    if state["stage"] + 1 == len(team.stages):
        return False
    has_parse_to_check = team.stages[state["stage"] + 1].own_guesses_only and "opinion" in state
    return bool(state["given"]) or best < team.settings.sure or has_parse_to_check


def own_parse(state: ClueState, answer: str) -> Wordplay | None:
    """The parse that a model gave along with this answer."""
    opinion = state.get("opinion")
    if not opinion or opinion["answer"] != answer or not opinion["wordplay"]:
        return None
    definition = opinion["definition"] or state["clue"]
    return Wordplay(answer=answer, definition=definition, wordplay=opinion["wordplay"], logprob=None)


def count_proofs(attempts: Iterable[Attempt], rule: DecisionRule) -> Counter[str]:
    """The attempts that the rule accepts, for each answer."""
    return Counter(each["wordplay"]["answer"] for each in attempts if any(map(rule.accepts, each["drafts"])))


def rank(state: ClueState, team: Team) -> list[Candidate]:
    """The candidates in their final order."""
    candidates, proofs = state["candidates"], count_proofs(state["attempts"], team.rule)
    if not proofs or state["given"]:
        return candidates
    return team.rule.rank(candidates, proofs, team.stages[state["stage"]])
