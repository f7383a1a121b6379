"""`cluewright explain`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_solution
from cluewright.formats.clue import Direction
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_answer, read_clue
lazy from cluewright.agent.files import print_file
lazy from cluewright.formats.rows import Row
lazy from cluewright.graphs.run import prepare
lazy from cluewright.graphs.solution import Solution
lazy from cluewright.graphs.traces.record import record_clue
lazy from cluewright.models.settings import Settings


def explain(
    clue: Annotated[
        str | None, typer.Argument(help='A clue with its length: "Beer holding bishop is competent (4)".')
    ] = None,
    answer: Annotated[list[str] | None, typer.Argument(help="The answer to explain; it may be several words.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", help="A CSV or JSON Lines file of clues with answers; - for stdin.")
    ] = None,
    across: options.Across = False,
    down: options.Down = False,
    proof: Annotated[bool, typer.Option("--proof", help="Show the proof that the verifier accepted.")] = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
) -> None:
    """Say why an answer works, or which part of it does not."""
    direction = options.direction_of(across, down)
    if (clue is None) == (file is None) or (clue is not None and not answer):
        raise InputError(
            'give either a clue and its answer, as in "Beer holding bishop is competent (4)" ABLE, or --file'
        )
    settings = cluewright.load_settings(preset, model, config, seed=seed)

    if clue is not None and answer:
        one, given = read_clue(clue, direction=direction), " ".join(answer)
        read_answer(one, given)  # a misfit is refused before the engine loads

        prepare(settings)
        state, _ = record_clue(one, settings, given=given)
        print_solution(cluewright.Solution.from_state(state), as_json=as_json, proof=proof)
    elif file:
        work = partial(_explain_row, direction=direction, settings=settings)
        show = partial(print_solution, as_json=as_json, proof=proof)
        print_file(file, work, settings, workers=workers, as_json=as_json, show=show)


def _explain_row(row: Row, direction: Direction | None, settings: Settings) -> Solution:
    if not row.answer:
        raise InputError("the row has no answer to explain")
    return cluewright.explain(row.clue, row.answer, direction=row.clue.direction or direction, settings=settings)
