"""The trace of one of a run's clues. An offline run repeats exactly, so its traces are made when first wanted."""

import threading
from dataclasses import replace
from pathlib import Path

from cluewright.engine.solver import Engine
from cluewright.evals.catalogue import name_of
from cluewright.evals.harness import code_digest
from cluewright.evals.results import Result
from cluewright.evals.runs import Run, short_hash, trace_path
from cluewright.formats.errors import InputError
from cluewright.graphs.state import clue_of
from cluewright.graphs.traces.engines import engines_like
from cluewright.graphs.traces.record import record_clue
from cluewright.graphs.traces.store import Trace
from cluewright.graphs.traces.why import SAME_CONFIDENCE
from cluewright.models.presets import team_of

_ONE_AT_A_TIME = threading.Lock()  # a second request for a trace must not meet it half made


def trace_of(run: Run, row: int, today: Engine) -> Trace:
    """If the solver no longer gives the run's result, this is the trace of what it does give, and says so."""
    with _ONE_AT_A_TIME:
        path = trace_path(run.folder, row)
        trace = Trace.read(path) if path.exists() else _made_again(run, run.result(row), today, path)
    return replace(trace, name=f"{name_of(run)}:{row}")


def _made_again(run: Run, result: Result, today: Engine, path: Path) -> Trace:
    if run.settings.calls_model:
        raise InputError(f"{path} is missing, and solving the clue again would call a language model")
    for engine in engines_like(run.manifest.get("engine"), today):
        again = path.with_stem(f"{path.stem}-{short_hash([engine.fingerprint, code_digest()])}")
        if not again.exists():
            _solve_again(run, result, engine, again)
        trace = Trace.read(again)
        if _agrees(trace, result):
            return replace(trace, path=again.replace(path))
    then = "failed" if result["outcome"] == "failed" else f"gave {result['answer']} ({result['confidence']:.0%})"
    lost = f", with {result['gold']} lost as “{result['lost']}”" if result["lost"] else ""
    return replace(trace, note=f"The solver has changed, and this trace is today's. The run {then}{lost}.")


def _solve_again(run: Run, result: Result, engine: Engine, path: Path) -> None:
    try:
        record_clue(clue_of(result), team_of(run.settings, engine), path=path)
    except Exception:
        if not path.exists():  # otherwise the trace shows the error
            raise


def _agrees(trace: Trace, result: Result) -> bool:
    found = trace.heading["result"]
    if found is None or result["outcome"] == "failed":
        return found is None and result["outcome"] == "failed"
    is_same = (found["answer"], found["proved"]) == (result["answer"], result["proved"])
    return is_same and abs(found["confidence"] - result["confidence"]) < SAME_CONFIDENCE
