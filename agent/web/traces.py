"""The API for traces. A trace's name is its ID, `last`, or RUN:ROW for a clue of an evaluation run."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from cluewright.agent.desk.shelf import NotFound
from cluewright.agent.web.clues import Body
from cluewright.agent.web.trace_graph import path_of
from cluewright.engine.lexicon.own_words import read_user_lexicon
from cluewright.engine.solver import Engine
from cluewright.evals.catalogue import find_run
from cluewright.evals.retrace import trace_of
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.text import quoted
from cluewright.graphs.solution import Solution
from cluewright.graphs.traces.glossary import MEANINGS, SCORES
from cluewright.graphs.traces.index import status_of
from cluewright.graphs.traces.record import with_whole_input
from cluewright.graphs.traces.replay import Edits, can_fork, replay, spending_of
from cluewright.graphs.traces.store import Heading, Trace, find_traces, load_trace, place_in_list
from cluewright.graphs.traces.stored import stored_settings
from cluewright.graphs.traces.why import account_for
from cluewright.models.settings import Settings

router = APIRouter(prefix="/traces", tags=["traces"])

# A request may change only these. The rest name models, servers, keys and files.
_EDITABLE = [
    name
    for name, field in Settings.model_fields.items()
    if name == "preset" or field.annotation in (int, float, bool, int | None, float | None)
]


class ReplayBody(Body):
    step: int | str | None = None
    candidate: str | None = None
    proof: str | None = None
    words: list[str] = []
    settings: dict[str, Any] = {}
    allow_calls: bool = False


@router.get("")
def read_traces(
    response: Response,
    q: Annotated[str, Query(max_length=1000)] = "",
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> list[dict[str, Any]]:
    """Newest first, without their answers. The header X-Total-Count says how many match."""
    headings, total = find_traces(q, offset, limit)
    response.headers["X-Total-Count"] = str(total)
    return [_row(heading) for heading in headings]


@router.get("/{name}")
def read_trace(name: str, request: Request) -> dict[str, Any]:
    """As `trace show --json`, with the `graph` and the path taken through it."""
    trace = _open(name, request)
    settings = _fork_settings(trace, request, {}) if can_fork(trace) else None
    return {
        **trace.to_data(),
        "name": trace.name,
        "offset": place_in_list(trace),
        "graph": path_of(trace),
        "editable": settings and {each: getattr(settings, each) for each in _EDITABLE},
    }


@router.get("/{name}/steps/{number}")
def read_step(name: str, number: int, request: Request) -> dict[str, Any]:
    """One step, with nothing cut from its input."""
    trace = _open(name, request)
    return dict(with_whole_input(trace, trace.steps_called(str(number))[0]))


@router.get("/{name}/why")
def why(name: str, answer: str, request: Request) -> dict[str, Any]:
    """As `trace why --json`, with a `glossary` of the stages and scores."""
    glossary = {"stages": MEANINGS, "scores": SCORES}
    return account_for(_open(name, request), answer, _engine(request)) | {"glossary": glossary}


@router.post("/{name}/replay")
def fork(name: str, body: ReplayBody, request: Request) -> dict[str, Any]:
    """As `trace replay --json`. If it may call a model and `allow_calls` is not set, it gives only `would_call`."""
    trace, engine = _open(name, request), _engine(request)
    settings = _fork_settings(trace, request, body.settings)
    if can_fork(trace) and not body.allow_calls and (spending := spending_of(settings, engine)):
        return {"trace": None, "would_call": spending}
    step = None if body.step is None else str(body.step)
    state, forked = replay(trace, settings, engine, step, Edits(body.candidate, body.proof, body.words))
    return Solution.from_state(state).to_dict() | {"trace": forked}


def _row(heading: Heading) -> dict[str, Any]:
    shown = ("id", "kind", "title", "created", "seconds", "calls", "failures", "forked_from")
    return {key: dict(heading)[key] for key in shown} | {
        "preset": (heading["settings"] or {}).get("preset"),
        "outcome": status_of(heading),
        "confidence": (heading["result"] or {}).get("confidence"),
    }


def _open(name: str, request: Request) -> Trace:
    run, _, row = name.rpartition(":")
    try:
        return trace_of(find_run(run), int(row), _engine(request)) if run and row.isdecimal() else load_trace(name)
    except InputError as error:
        raise NotFound(str(error)) from None


def _engine(request: Request) -> Engine:
    """With the user's own words as they stand, so that a fix can be tried without a restart."""
    folder = home() / "lexicon"
    stamp = tuple((path.name, path.stat().st_mtime_ns, path.stat().st_size) for path in folder.glob("*.txt"))
    return _with_words_in(folder, stamp, request.app.state.solver.team.engine)


@lru_cache(1)
def _with_words_in(folder: Path, stamp: object, engine: Engine) -> Engine:
    return engine.with_own_words(read_user_lexicon(folder))


def _fork_settings(trace: Trace, request: Request, changes: dict[str, Any]) -> Settings:
    """A trace chooses its models only if it called them and is in the user's store. Otherwise the server's are used."""
    if fixed := changes.keys() - _EDITABLE:
        raise InputError(f"{quoted(min(fixed))} cannot be changed here: choose from {', '.join(_EDITABLE)}")
    if trace.is_own and trace.settings().calls_model:
        return trace.settings(changes)
    served: Settings = request.app.state.solver.settings
    stored = {
        name: value
        for name, value in (trace.heading["settings"] or {}).items()
        if name in _EDITABLE and value is not None
    }
    return stored_settings(served.model_dump() | stored, changes)
