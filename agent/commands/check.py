"""`cluewright check`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_json, printable, reader_may_leave, warn
from cluewright.agent.review_view import puzzle_lines, review_lines
from cluewright.formats.clue import Clue, Direction
from cluewright.formats.errors import InputError
from cluewright.formats.puzzles.files import PUZZLE_SUFFIXES, read_puzzle
from cluewright.formats.typed import read_answer, read_clue
lazy from cluewright.agent.files import print_file
lazy from cluewright.formats.rows import Row
lazy from cluewright.graphs.run import prepare
lazy from cluewright.graphs.solution import Solution
lazy from cluewright.models.settings import Settings

FAULT_FOUND = 1


def check(
    clue: Annotated[
        str | None, typer.Argument(help='A clue with its length: "Quiet tinsel (6)"; or a puzzle file.')
    ] = None,
    answer: Annotated[list[str] | None, typer.Argument(help="The intended answer; it may be several words.")] = None,
    parse: Annotated[
        str | None, typer.Option("--parse", help='The intended wordplay: "B (bishop) in ALE (beer)".')
    ] = None,
    definition: Annotated[
        list[str] | None, typer.Option("--definition", help="With --parse, the words that define; twice for two.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file", help="A puzzle with its solution, or a CSV or JSON Lines file of clues with answers; - for stdin."
        ),
    ] = None,
    across: options.Across = False,
    down: options.Down = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
) -> None:
    """Tell a setter what is wrong with a clue, or with a puzzle's clues."""
    direction = options.direction_of(across, down)
    if clue and not (answer or file) and _is_puzzle(Path(clue)):
        file, clue = Path(clue), None
    if (clue is None) == (file is None) or (clue is not None and not answer):
        raise InputError('give either a clue and its answer, as in "Quiet tinsel (6)" SILENT, or --file')
    if file and (parse is not None or definition):
        raise InputError("--parse and --definition are for one clue: in a file, give rows a `parse` and a `definition`")
    settings = cluewright.load_settings(preset, model, config, seed=seed)

    if clue is not None and answer:
        one, given = read_clue(clue, direction=direction), " ".join(answer)
        read_answer(Clue(one.text), given)  # refused before the engine loads

        prepare(settings)
        review = cluewright.check(one, given, parse=parse, definitions=definition or (), settings=settings)
        with reader_may_leave():
            _print_review(review, as_json)
        raise typer.Exit(FAULT_FOUND if review.faults else 0)
    if file and _is_puzzle(file):
        result = cluewright.check_puzzle(read_puzzle(file), settings, workers=workers)
        for warning in result["warnings"]:
            warn(warning)
        if as_json:
            print_json(result)
        else:
            typer.echo(printable("\n".join(puzzle_lines(result))))
    elif file:
        work = partial(_check_row, direction=direction, settings=settings)
        print_file(file, work, settings, workers=workers, as_json=as_json, show=partial(_print_review, as_json=as_json))


def _is_puzzle(path: Path) -> bool:
    return Path(path.name.lower().removesuffix(".gz")).suffix in PUZZLE_SUFFIXES


def _print_review(review: Solution, as_json: bool) -> None:
    for warning in review.warnings:
        warn(warning)
    if as_json:
        print_json(review.to_dict())
    else:
        typer.echo(printable("\n".join(review_lines(review.to_dict()))))


def _check_row(row: Row, direction: Direction | None, settings: Settings) -> Solution:
    if not row.answer:
        raise InputError("the row has no answer to check")
    parse, definitions = row.fields.get("parse"), row.fields.get("definition", [])
    if not (isinstance(parse, str | None) and isinstance(definitions, list)):
        raise InputError("the row's `parse` and `definition` must be text")
    given = list(map(str, definitions)) if parse else []
    direction = row.clue.direction or direction
    return cluewright.check(
        row.clue, row.answer, parse=parse, definitions=given, direction=direction, settings=settings
    )
