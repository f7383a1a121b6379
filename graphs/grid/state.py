"""The state of the grid graph."""

from typing import Annotated, Any, TypedDict

from langgraph.channels import UntrackedValue


class GridInput(TypedDict):
    puzzle: dict[str, Any]  # as `Puzzle.to_data` gives it; its solution is never read


class GridOutput(TypedDict):
    entries: list[dict[str, Any]]
    grid: list[str]


class GridState(GridInput, GridOutput):
    board: Annotated[Any, UntrackedValue]  # a `Board`: megabytes of arrays, which no checkpoint should hold
    searches: Annotated[Any, UntrackedValue]  # the `SecondLook`s that the last propagation calls for
    rounds: int  # of searching, since the start or the last consultation
    consulted: dict[str, dict[str, Any]]  # by entry index, what the clue graph gave with its language models
    answers: list[str]


class Progress(TypedDict):
    """What `on_progress` is told after each clue."""

    step: str
    done: int
    total: int
    grid: list[str]  # the answers that are likelier than not, so far
