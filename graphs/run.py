"""Runs the clue graph: the functions behind the Python API and every command."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.types import Command
from langsmith import tracing_context

from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import Clue, Direction
from cluewright.formats.errors import InputError
from cluewright.formats.pool import Pool
from cluewright.formats.typed import read_clue
from cluewright.graphs import clue as clue_graph
from cluewright.graphs.solution import DEFAULT_TOP, Solution
from cluewright.graphs.state import ClueInput, ClueState, fields_of
from cluewright.models.presets import team_of
from cluewright.models.roles import Candidate, Team
from cluewright.models.settings import Settings, SettingsError
from cluewright.models.spending import meter_of
lazy from cluewright.engine import solver


def run_clue(
    clue: Clue,
    settings: Settings | Team | None = None,
    *,
    given: str | None = None,
    candidates: Sequence[Candidate] = (),
    graph: clue_graph.Graph | None = None,
    config: RunnableConfig | None = None,
) -> ClueState:
    """The graph's final state. To record the run, pass a `graph` built with a checkpointer, and its `config`."""
    start = ClueInput(**fields_of(clue), given=given, candidates=list(candidates))
    return invoke_graph(start, team_of(settings), graph, config)


def invoke_graph(
    start: ClueInput | Command[Any] | None,
    team: Team,
    graph: clue_graph.Graph | None = None,
    config: RunnableConfig | None = None,
) -> ClueState:
    bounded: RunnableConfig = {"max_concurrency": team.settings.concurrency, **(config or {})}
    # LANGSMITH_TRACING would send the run to a server, and offline opens no connection.
    with one_blas_thread, nullcontext() if team.calls_model else tracing_context(enabled=False):
        return cast(ClueState, (graph or clue_graph.graph).invoke(start, bounded, context=team))


def solve(
    clue: str | Clue,
    *,
    letters: str = "",
    direction: Direction | None = None,
    top: int | None = DEFAULT_TOP,
    settings: Settings | Team | None = None,
) -> Solution:
    """Solves a clue, typed as in "Beer holding bishop is competent (4)". Raises `InputError` for a bad one."""
    return Solution.from_state(run_clue(as_clue(clue, letters, direction), settings), top)


def explain(
    clue: str | Clue, answer: str, *, direction: Direction | None = None, settings: Settings | Team | None = None
) -> Solution:
    """Proves a given answer, or says which part of it does not work."""
    return Solution.from_state(run_clue(as_clue(clue, "", direction), settings, given=answer))


def solve_many(
    clues: Iterable[str | Clue],
    *,
    top: int | None = DEFAULT_TOP,
    settings: Settings | None = None,
    workers: int | None = None,
) -> Iterator[Solution | InputError]:
    """Solves a stream of clues on every core, in order. A bad clue gives its error in place of a solution."""
    with pool_for(settings, workers) as pool:
        yield from pool.map(partial(_solve_or_error, top=top, settings=settings), clues)


def prepare(settings: Settings | None = None) -> None:
    """Checks the settings and readies the engine. Says on standard error if that is slow, or the run costly."""
    team = team_of(settings)
    meter_of(team.settings).reset()
    if team.rule.by_vote:
        print(f"The paper preset makes up to {team.max_calls:,} model calls for each clue.", file=sys.stderr)
    if not solver.is_compiled():
        print("Compiling the solver for this machine. This happens once, and takes up to a minute.", file=sys.stderr)
    with one_blas_thread:
        solver.warm_up()


def pool_for(settings: Settings | None = None, workers: int | None = None, resume: str = "run it again") -> Pool:
    """Workers that suit the preset: a process a core for the engine, threads that share the language models."""
    prepare(settings)
    if settings is None or not settings.calls_model:
        return Pool(workers, resume=resume)
    return Pool(workers or settings.concurrency, threads=True)


def as_clue(clue: str | Clue, letters: str, direction: Direction | None) -> Clue:
    if isinstance(clue, str):
        return read_clue(clue, letters, direction)
    return replace(clue, letters=letters or clue.letters, direction=direction or clue.direction)


def _solve_or_error(clue: str | Clue, top: int | None, settings: Settings | None) -> Solution | InputError:
    try:
        return solve(clue, top=top, settings=settings)
    except SettingsError:
        raise
    except InputError as error:
        return error
