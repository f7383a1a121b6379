"""`cluewright solve`."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_solution
from cluewright.formats.clue import Clue, Direction
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_clue
lazy from cluewright.agent.files import print_file
lazy from cluewright.formats.rows import Row
lazy from cluewright.graphs.run import prepare
lazy from cluewright.graphs.solution import Solution
lazy from cluewright.graphs.traces.record import record_clue
lazy from cluewright.models.settings import Settings


def solve(
    clue: Annotated[
        str | None, typer.Argument(help='A clue with its length: "Beer holding bishop is competent (4)".')
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", help="A text, CSV or JSON Lines file of clues; - for stdin.")
    ] = None,
    letters: options.Letters = "",
    across: options.Across = False,
    down: options.Down = False,
    top: Annotated[int, typer.Option("--top", min=1, help="How many candidates to show.")] = 5,
    proof: Annotated[bool, typer.Option("--proof", help="Show the proof that the verifier accepted.")] = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    wordlist: options.Wordlist = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
    trace: Annotated[
        bool | None, typer.Option("--trace/--no-trace", help="Record traces. The default: for one clue, not a file.")
    ] = None,
) -> None:
    """Solve a clue, or each clue in a file."""
    direction = options.direction_of(across, down)
    if (clue is None) == (file is None):
        raise InputError('give either a clue, as in "Beer holding bishop is competent (4)", or --file')
    if file and letters:
        raise InputError("--letters is for one clue; in a file, give each row its own letters")
    one = None if clue is None else read_clue(clue, letters, direction)
    settings = cluewright.load_settings(preset, model, config, wordlist=wordlist, seed=seed)

    if one:
        prepare(settings)
        print_solution(_solve(one, top, settings, trace is not False), as_json=as_json, proof=proof)
    elif file:
        work = partial(_solve_row, direction=direction, top=top, settings=settings, trace=bool(trace))
        show = partial(print_solution, as_json=as_json, proof=proof)
        print_file(file, work, settings, workers=workers, as_json=as_json, show=show)


def _solve_row(row: Row, direction: Direction | None, top: int, settings: Settings, trace: bool) -> Solution:
    return _solve(replace(row.clue, direction=row.clue.direction or direction), top, settings, trace)


def _solve(clue: Clue, top: int, settings: Settings, trace: bool) -> Solution:
    if not trace:
        return cluewright.solve(clue, top=top, settings=settings)
    return cluewright.Solution.from_state(record_clue(clue, settings)[0], top)
