"""The nodes and routes of one attempt at a proof."""

from functools import partial
from typing import Any, Literal

from langgraph.runtime import Runtime

from cluewright.graphs.state import Attempt, AttemptState, clue_of, is_proved
from cluewright.models.ledger import Ledger
from cluewright.models.presets import team_of
from cluewright.models.roles import Draft
from cluewright.models.settings import Settings
from cluewright.tools import verifier
from cluewright.tools.render.data import to_data


def formalise(state: AttemptState, runtime: Runtime[Settings]) -> dict[str, Any]:
    stage = team_of(runtime.context).stages[state["stage"]]
    attempt, ledger = _so_far(state), _ledger(state)
    draft = stage.formaliser.formalise(clue_of(state), state["wordplay"], attempt["drafts"], ledger)
    return {"draft": draft, "attempts": [attempt], **ledger.entries()}


def verify(state: AttemptState, runtime: Runtime[Settings]) -> dict[str, Any]:
    team = team_of(runtime.context)
    stage, attempt, ledger = team.stages[state["stage"]], _so_far(state), _ledger(state)
    judge = partial(stage.judge.is_synonym, ledger=ledger) if stage.judge else None
    source, answer = state["draft"] or "", state["wordplay"]["answer"]
    verdict = verifier.verify(
        source, clue_of(state), answer, judge, team.engine.lexicon, judge_every_miss=team.rule.by_vote
    )
    draft = Draft(
        proof=verdict.proof or source,
        proved=verdict.proved,
        asserts_hold=verdict.asserts_hold,
        hints=list(verdict.hints),
        refused=[list(fact) for fact in verdict.refused],
        model_judged=verdict.model_judged,
        verdict=verdict.verdict.value,
        is_final=verdict.is_final,
    )
    verified: Attempt = {
        **attempt,
        "drafts": [*attempt["drafts"], draft],
        "derivation": to_data(verdict.derivation) if verdict.proved and verdict.derivation else None,
        "explanation": verdict.explanation,
    }
    return {"attempts": [verified], **ledger.entries()}


def route_draft(state: AttemptState) -> Literal["verify", "__end__"]:
    return "__end__" if state["draft"] is None else "verify"


def route_verdict(state: AttemptState, runtime: Runtime[Settings]) -> Literal["formalise", "__end__"]:
    attempt, team = _so_far(state), team_of(runtime.context)
    out_of_rewrites = len(attempt["drafts"]) > team.settings.rewrites
    # No rewrite can supply a fact that is unknown, though the paper tries.
    is_stuck = attempt["drafts"][-1].get("is_final") and not team.rule.by_vote
    return "__end__" if is_proved(attempt) or is_stuck or out_of_rewrites else "formalise"


def _so_far(state: AttemptState) -> Attempt:
    if state.get("attempts"):
        return state["attempts"][0]
    return Attempt(wordplay=state["wordplay"], stage=state["stage"], drafts=[], derivation=None, explanation="")


def _ledger(state: AttemptState) -> Ledger:
    place = f"attempt {state['number']}, draft {len(_so_far(state)['drafts'])}"
    return Ledger(place, state["allowance"] - len(state["calls"]))
