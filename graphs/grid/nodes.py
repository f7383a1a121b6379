"""The nodes and routes of the grid graph."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from langgraph.config import get_config
from langgraph.runtime import Runtime

from cluewright.formats.clue import letters_of
from cluewright.formats.pool import Pool
from cluewright.formats.puzzle import Puzzle
from cluewright.graphs.grid import accounts
from cluewright.graphs.grid.board import Board
from cluewright.graphs.grid.evidence import first_look, second_look
from cluewright.graphs.grid.state import GridInput, GridState, Progress
from cluewright.models.presets import team_of
from cluewright.models.roles import Team
from cluewright.models.settings import Settings

MOST_ROUNDS = 6
CONSULTED_AT_ONCE = 3
CONSULTED_SHARE = 1 / 3  # of a puzzle's entries, at most


def read(state: GridInput, runtime: Runtime[Settings]) -> dict[str, Any]:
    board = Board(Puzzle.from_data({**state["puzzle"], "solution": None}), team_of(runtime.context).engine)
    return {"board": board, "searches": [], "rounds": 0, "consulted": {}}


def solve_clues(state: GridState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Ranks answers for each reading not yet seen: at first every clue, and later those with answers put in."""
    board: Board = state["board"]
    clues = board.unread()
    work = partial(first_look, context=runtime.context)
    board.evidence.update(zip(clues, _map("Solving clues", work, clues, board), strict=True))
    return {}


def propagate(state: GridState) -> dict[str, Any]:
    board: Board = state["board"]
    board.propagate()
    return {"searches": board.searches() if state["rounds"] < MOST_ROUNDS else []}


def route_beliefs(state: GridState, runtime: Runtime[Settings]) -> Literal["search_again", "consult", "fill"]:
    if state["rounds"] < MOST_ROUNDS and (state["searches"] or state["board"].unread()):
        return "search_again"
    return "consult" if _to_consult(state, team_of(runtime.context)) else "fill"


def search_again(state: GridState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Tries the wordplay of the answers that the crossers now favour."""
    board, searches = state["board"], state["searches"]
    work = partial(second_look, context=runtime.context)
    for search, parsed in zip(searches, _map("Searching with crossers", work, searches, board), strict=True):
        board.add(search, parsed)
    return {"rounds": state["rounds"] + 1}


def consult(state: GridState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Puts the lights that would help most through the whole clue graph, language models and all."""
    board: Board = state["board"]
    team = team_of(runtime.context)
    indices = _to_consult(state, team)
    clues = [replace(next(iter(board.readings[index])), letters=board.pattern(index)) for index in indices]
    solutions = _map("Asking the model", partial(accounts.consult, team=team), clues, board)
    for index, clue, solution in zip(indices, clues, solutions, strict=True):
        advice = {letters_of(each["answer"]): each["confidence"] for each in solution["candidates"]}
        board.advise(index, clue.letters, advice)
    return {"consulted": state["consulted"] | dict(zip(map(str, indices), solutions, strict=True)), "rounds": 0}


def fill(state: GridState) -> dict[str, Any]:
    board: Board = state["board"]
    answers = board.crossers.fill()
    return {"answers": answers, "grid": board.rows(dict(enumerate(answers))) if board.puzzle.has_grid else []}


def explain(state: GridState, runtime: Runtime[Settings]) -> dict[str, Any]:
    """Proves or explains each answer through the clue graph."""
    board: Board = state["board"]
    work = partial(accounts.account, context=runtime.context)
    fills = accounts.fills_of(board, state["answers"], state["consulted"])
    return {"entries": _map("Proving", work, fills, board)}


def _to_consult(state: GridState, team: Team) -> list[int]:
    """No two cross, since one's answer may settle the other for nothing."""
    board: Board = state["board"]
    room = min(CONSULTED_AT_ONCE, max(1, round(CONSULTED_SHARE * len(board.indices))) - len(state["consulted"]))
    chosen: list[int] = []
    has_more_to_ask = team.calls_model or len(team.stages) > 1
    for index in board.neediest(team.settings.sure) if has_more_to_ask else ():
        if str(index) not in state["consulted"] and not set(chosen) & set(board.crossers.neighbours(index)):
            chosen.append(index)
    return chosen[:room]


def _map[Item, Result](step: str, work: Callable[[Item], Result], items: Sequence[Item], board: Board) -> list[Result]:
    """Does the work on the run's pool, and reports progress, where the run's config provides for those."""
    provided = get_config().get("configurable", {})
    pool: Pool = provided.get("pool") or Pool(1)
    grid, results = board.rows(board.sure_answers()), []
    for result in pool.map(work, items):
        results.append(result)
        if on_progress := provided.get("on_progress"):
            on_progress(Progress(step=step, done=len(results), total=len(items), grid=grid))
    return results
