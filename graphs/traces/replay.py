"""Forks a recorded solve at one of its steps, with an edited candidate, proof, setting or lexicon."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, cast, get_args

from langgraph.types import Command, Send

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_answer
from cluewright.graphs.run import invoke_graph
from cluewright.graphs.state import AttemptInput, ClueState, clue_of, fields_of
from cluewright.graphs.traces.engines import note_engine, taught
from cluewright.graphs.traces.record import recording, state_of
from cluewright.graphs.traces.steps import Step
from cluewright.graphs.traces.store import Origin, Trace
from cluewright.graphs.traces.stored import filled, filled_state
from cluewright.models import engine_roles
from cluewright.models.ledger import Ledger
from cluewright.models.presets import team_of
from cluewright.models.roles import Draft, Formaliser, Team, Wordplay
from cluewright.models.settings import RoleName, Settings

_REPLAYABLE = ("solve", "explain", "replay")
_ROUTER = "review"  # it only routes, so the edited state and settings choose the next node


@dataclass(frozen=True)
class Edits:
    candidate: str | None = None  # becomes the only answer considered
    proof: str | None = None  # stands in for the formaliser's draft
    words: Sequence[str] = ()  # taught to the engine, for this fork alone


@dataclass(frozen=True)
class _Fork:
    state: dict[str, Any]
    start: str | Send
    team: Team


def can_fork(trace: Trace) -> bool:
    return trace.heading["kind"] in _REPLAYABLE and bool(trace.steps)


def spending_of(settings: Settings, engine: Engine) -> str | None:
    """What to tell the user before a fork that may call a language model."""
    if not settings.calls_model or not (calls := team_of(settings, engine).max_calls):
        return None
    models = " and ".join(dict.fromkeys(str(settings.role(role).model) for role in get_args(RoleName)))
    return f"This fork may call {models} up to {calls:,} time{'s' * (calls > 1)}."


def replay(trace: Trace, settings: Settings, engine: Engine, at: str | None, edits: Edits) -> tuple[ClueState, str]:
    """Runs on from the step `at`, a number or a node's name, and returns the final state and the new trace's ID."""
    if not can_fork(trace):
        raise InputError(f"only a solve can be replayed, and {trace.heading['id']} is a {trace.heading['kind']} trace")
    team, candidate, proof = team_of(settings, taught(engine, edits.words)), edits.candidate, edits.proof
    step = trace.steps_called(at)[0] if at else _default_step(trace, is_edit=candidate is not None or proof is not None)
    outer = trace.steps[step["parent"] - 1] if step["parent"] else step
    state = state_of(trace, before=outer)
    if state.get("stage", 0) >= len(team.stages):
        raise InputError(f"the {settings.preset} preset has no such stage: fork from the first `candidates`")

    state.pop("decided_by", None)
    if candidate is not None or (proof is not None and outer["node"] != "attempt"):
        fork = _with_one_answer(state, team, edits)
    elif outer["node"] == "attempt":
        fork = _from_attempt(trace, state, team, step, outer, proof)
    else:
        fork = _Fork(state, outer["node"] if state.get("stage", -1) < 0 else _ROUTER, team)

    with recording("replay", trace.heading["title"], settings) as recorded:
        recorded.heading["forked_from"] = f"{trace.name} at step {step['number']} ({step['node']})"
        recorded.heading["origin"] = _origin(trace, settings, edits)
        recorded.heading["engine"] = note_engine(team.engine)
        graph = recorded.clue_graph()
        graph.update_state(recorded.thread, fork.state, as_node="decide")  # the last node, so that it sets none going
        final = invoke_graph(Command(goto=fork.start), fork.team, graph, recorded.config)
        recorded.conclude(final)
    return final, recorded.id


def _origin(trace: Trace, settings: Settings, edits: Edits) -> Origin:
    before, after = trace.settings().model_dump(), settings.model_dump()
    changes = {name: [before[name], after[name]] for name in after if before[name] != after[name]}
    made = {name: edit for name, edit in (asdict(edits) | {"settings": changes}).items() if edit}
    return Origin(trace=trace.name, edits=made, result=trace.heading["result"])


def _default_step(trace: Trace, is_edit: bool) -> Step:
    """The start; or for an edit, the first step that has candidates to edit."""
    return next((step for step in trace.steps if not is_edit or step["input"].get("stage", -1) >= 0), trace.steps[-1])


def _with_one_answer(state: dict[str, Any], team: Team, edits: Edits) -> _Fork:
    """Puts an answer, or else the leading one, to the verifier whatever its odds."""
    if "stage" not in state:
        raise InputError("there are no candidates to edit before the clue is read: fork from a later step")
    candidate, proof = edits.candidate, edits.proof
    clue, known = clue_of(cast(ClueState, state)), state.get("candidates", [])
    if candidate is None and not known:
        raise InputError("there is no answer to prove at that step: give a candidate too")
    letters = read_answer(clue, known[0]["answer"] if candidate is None else candidate)
    chosen = next((each for each in known if letters_of(each["answer"]) == letters), None)
    if chosen is None or edits.words:
        chosen = engine_roles.weigh(team.engine, clue, letters, team.settings.effort)
    stage = max(state["stage"], 0)
    state |= {"given": letters, "candidates": [chosen], "stage": stage, "tried": [], "attempts": []}
    if proof is None:
        return _Fork(state, _ROUTER, team)
    wordplay = Wordplay(answer=chosen["answer"], definition="", wordplay="", logprob=None)
    allowance = team.max_calls - len(state.get("calls", []))
    attempt = AttemptInput(**fields_of(clue), wordplay=wordplay, stage=stage, number=0, allowance=allowance)
    return _Fork(state | {"tried": [chosen["answer"]]}, Send("attempt", attempt), _scripted(team, attempt, [proof]))


def _from_attempt(trace: Trace, state: dict[str, Any], team: Team, step: Step, outer: Step, proof: str | None) -> _Fork:
    """Runs one attempt again. Its earlier drafts, and the other attempts of its round, stay as they were."""
    for other in trace.steps:
        if other["node"] == "attempt" and other["superstep"] == outer["superstep"] and other is not outer:
            for log, entries in (other["output"] or {}).items():
                state[log] = [*state.get(log, []), *entries]
    earlier = [each for each in trace.steps[: step["number"] - 1] if each["parent"] == outer["number"]]
    drafts = [each["output"]["draft"] for each in earlier if each["node"] == "formalise"]
    if proof is not None:
        drafts = [*(drafts[:-1] if step["node"] == "verify" else drafts), proof]
    attempt = filled(AttemptInput, outer["input"])
    return _Fork(filled_state(ClueState, state), Send("attempt", attempt), _scripted(team, attempt, drafts))


@dataclass(frozen=True)
class _Script:
    """Gives set drafts for one wordplay, and leaves the rest to the real formaliser."""

    wordplay: Wordplay
    drafts: list[str]
    formaliser: Formaliser

    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        if wordplay == self.wordplay and len(refused) < len(self.drafts):
            return self.drafts[len(refused)]
        return self.formaliser.formalise(clue, wordplay, refused, ledger)


def _scripted(team: Team, attempt: AttemptInput, drafts: list[str]) -> Team:
    stages, number = list(team.stages), attempt["stage"]
    stages[number] = replace(stages[number], formaliser=_Script(attempt["wordplay"], drafts, stages[number].formaliser))
    return replace(team, stages=tuple(stages))
