"""Runs the grid graph."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from typing import Any

from langsmith import tracing_context

from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import letters_of
from cluewright.formats.pool import Pool
from cluewright.formats.puzzle import Puzzle
from cluewright.graphs.grid.graph import graph
from cluewright.graphs.grid.state import Progress
from cluewright.graphs.run import pool_for
from cluewright.models.presets import team_of
from cluewright.models.roles import Team
from cluewright.models.settings import Settings


@dataclass(frozen=True)
class GridSolution:
    """The fields of `grid --json`. `entries` are in the order of the puzzle's."""

    title: str
    instructions: str
    entries: list[dict[str, Any]]
    grid: list[str]  # empty for a list of clues that no grid fits
    warnings: list[str]

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    def checked(self, puzzle: Puzzle) -> dict[str, Any]:
        """As `to_data`, marked against the puzzle's own solution. An entry that it lacks is marked None."""
        data = self.to_data()
        for entry, found in zip(puzzle.entries, data["entries"], strict=True):
            letters = puzzle.answer(entry)
            found["solution"] = letters and entry.clue.spaced(letters)
            found["right"] = letters and letters == letters_of(found["answer"])
        marks = [found["right"] for found in data["entries"] if found["solution"]]
        return data | {"check": {"right": sum(marks), "entries": len(marks)}}


def solve_grid(
    puzzle: Puzzle,
    settings: Settings | Team | None = None,
    *,
    on_progress: Callable[[Progress], None] | None = None,
    workers: int | None = None,
) -> GridSolution:
    """Fills a whole puzzle round the letters already in it. With `workers=1` it starts no process."""
    team = team_of(settings)
    start = {"puzzle": puzzle.without_solution().to_data()}
    with (
        Pool(1) if isinstance(settings, Team) else pool_for(settings, workers) as pool,
        nullcontext() if team.calls_model else tracing_context(enabled=False),
        one_blas_thread,
    ):
        # The context is not the team made from it: settings can be sent to another process, and an engine cannot.
        result = graph.invoke(start, {"configurable": {"pool": pool, "on_progress": on_progress}}, context=settings)
    return GridSolution(puzzle.title, puzzle.instructions, result["entries"], result["grid"], list(puzzle.warnings))
