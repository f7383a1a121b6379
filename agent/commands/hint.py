"""`cluewright hint`."""

from dataclasses import replace
from typing import Annotated

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_json, printable, warn
from cluewright.formats.typed import read_answer, read_clue
lazy from cluewright.agent.hints import ladder
lazy from cluewright.graphs.run import prepare

_LEVELS = "1 definition, 2 device, 3 indicators, 4 building blocks, 5 first letter, 6 answer."


def hint(
    clue: Annotated[str, typer.Argument(help='A clue with its length: "Beer holding bishop is competent (4)".')],
    level: Annotated[int, typer.Option("--level", min=1, max=6, help=_LEVELS)] = 1,
    answer: Annotated[str | None, typer.Option("--answer", help="Hint at this answer, not at the solver's.")] = None,
    letters: options.Letters = "",
    across: options.Across = False,
    down: options.Down = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
) -> None:
    """Give a hint. Below level 6, it does not give the answer away."""
    read = read_clue(clue, letters, options.direction_of(across, down))
    if answer is not None:
        read_answer(read, answer)  # a misfit is refused before the engine loads
    settings = cluewright.load_settings(preset, model, config)

    prepare(settings)
    if answer is None:
        solution = cluewright.solve(read, settings=settings)
    else:
        solution = replace(cluewright.explain(read, answer, settings=settings), confidence=1.0)
    for warning in solution.warnings:
        warn(warning)
    text = ladder.hint(solution, level)
    if as_json:
        print_json({"level": level, "hint": text})
    else:
        typer.echo(printable(text))
