"""The nodes and routes of the clue graph."""

from dataclasses import replace
from typing import Any, Literal

from langgraph.runtime import Runtime
from langgraph.types import Send

from cluewright.formats.typed import make_clue, read_answer, read_clue
from cluewright.graphs import decision
from cluewright.graphs.account import account, no_account
from cluewright.graphs.opinion import with_opinion
from cluewright.graphs.state import AttemptInput, ClueInput, ClueState, clue_of, fields_of
from cluewright.models import engine_roles
from cluewright.models.ledger import Ledger
from cluewright.models.presets import team_of
from cluewright.models.roles import Team
from cluewright.models.settings import Settings


def read(state: ClueInput) -> dict[str, Any]:
    """Cleans and checks the input."""
    direction, letters = state.get("direction"), state.get("letters", "")
    if "enumeration" in state:
        clue = make_clue(state["clue"], state["enumeration"], direction, letters)
    else:
        clue = read_clue(state["clue"], letters, direction)
    if not state.get("breaks_known", True):
        clue = replace(clue, breaks_known=False)
    given = state.get("given")
    return {**fields_of(clue), "given": None if given is None else read_answer(clue, given), "stage": -1, "tried": []}


def candidates(state: ClueState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Opens the next stage, whose proposer says what the answer might be."""
    team, clue = team_of(runtime.context), clue_of(state)
    number = state["stage"] + 1
    stage = team.stages[number]
    update: dict[str, Any] = {"stage": number}
    if number and stage.annotator is not team.stages[number - 1].annotator:
        update["tried"] = []

    so_far = state.get("candidates", [])
    if stage.proposer is None or (so_far and (number == 0 or state["given"])):
        return update | {"candidates": so_far}
    if state["given"]:
        return update | {"candidates": [engine_roles.weigh(team.engine, clue, state["given"], team.settings.effort)]}
    ledger = _ledger(state, team, "candidates")
    proposal = stage.proposer.propose(clue, so_far, ledger)
    if proposal.opinion:
        update["opinion"] = proposal.opinion
    return update | {"candidates": proposal.candidates, "samples": proposal.samples, **ledger.entries()}


def wordplay(state: ClueState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Suggests how the clue might reach the next answer that is worth a try."""
    team = team_of(runtime.context)
    answer = decision.contenders(state, team)[0]
    ledger = _ledger(state, team, "wordplay")
    stage = team.stages[state["stage"]]
    parse = decision.own_parse(state, answer) if stage.own_guesses_only else None
    wordplays = [parse] if parse else stage.annotator.annotate(clue_of(state), answer, ledger)
    return {"wordplays": wordplays, "tried": [*state["tried"], answer], **ledger.entries()}


def route_attempts(state: ClueState, runtime: Runtime[Settings]) -> list[Send] | Literal["review"]:
    """Sends out a round of attempts. Each has its own share of the calls left, so none races another for them."""
    calls_left = team_of(runtime.context).max_calls - len(state["calls"])
    size = len(state["wordplays"])
    attempts = [
        AttemptInput(
            **fields_of(clue_of(state)),
            wordplay=suggestion,
            stage=state["stage"],
            number=len(state["attempts"]) + index,
            allowance=calls_left // size + (index < calls_left % size),
        )
        for index, suggestion in enumerate(state["wordplays"])
    ]
    return [Send("attempt", attempt) for attempt in attempts] or "review"


def review(state: ClueState) -> dict[str, Any]:
    """Waits for the whole round."""
    return {"wordplays": []}


def route_next(state: ClueState, runtime: Runtime[Settings]) -> Literal["wordplay", "candidates", "vote", "decide"]:
    team = team_of(runtime.context)
    if decision.contenders(state, team):
        return "wordplay"
    if decision.count_proofs(state["attempts"], team.rule):
        return "decide"
    return "candidates" if decision.needs_next_stage(state, team) else "vote"


def vote(state: ClueState) -> dict[str, Any]:
    """With no proof, the candidates stand as they were proposed: by probability, or by frequency."""
    return {"decided_by": "vote"}


def decide(state: ClueState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Weighs the proofs, names the answer and accounts for it."""
    team = team_of(runtime.context)
    ranked = decision.rank(state, team)
    result: dict[str, Any] = {"decided_by": state.get("decided_by", "proof"), "candidates": ranked}
    if not ranked:
        return with_opinion(result | {"answer": None, "confidence": 0.0} | no_account(), state, team)
    return with_opinion(result | ranked[0] | account(state, team, ranked[0]), state, team)


def _ledger(state: ClueState, team: Team, place: str) -> Ledger:
    return Ledger(place, team.max_calls - len(state["calls"]))
