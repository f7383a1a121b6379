"""`cluewright grid` and `cluewright eval grids`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

import cluewright
from cluewright.agent import options
from cluewright.agent.output import print_json, printable, warn, with_progress
from cluewright.formats.errors import InputError
lazy from cluewright.agent.blog import to_blog
lazy from cluewright.agent.grid_view import live_grid, print_grid
lazy from cluewright.evals import grid_aids
lazy from cluewright.evals.grids import describe, puzzles_in, score, summarise
lazy from cluewright.formats.puzzles import write_puzzle
lazy from cluewright.graphs.grid.opening import read_puzzle
lazy from cluewright.models.settings import Settings


def grid(
    file: Annotated[Path, typer.Argument(help="A puzzle file, or a text list of its clues; - is standard input.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the filled puzzle to this .ipuz or .puz file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --output replace a file that exists.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Mark the result against the file's own solution.")] = False,
    proof: Annotated[bool, typer.Option("--proof", help="Show the proofs that the verifier accepted.")] = False,
    blog: Annotated[bool, typer.Option("--blog", help="Print each clue with its parse, as Markdown.")] = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
) -> None:
    """Solve a whole puzzle."""
    if blog and as_json:
        raise InputError("give --blog or --json, not both")
    settings = cluewright.load_settings(preset, model, config, seed=seed)
    puzzle = read_puzzle(file, settings)
    for warning in puzzle.warnings:
        warn(warning)
    if check and not puzzle.solution:
        raise InputError(f"{file} holds no solution to check against")
    if output:
        write_puzzle(puzzle, puzzle.rows, output.suffix)  # whatever would stop it being written should show now
        _check_place(output, force)

    with live_grid(puzzle) as show:
        solution = cluewright.solve_grid(puzzle, settings, on_progress=show, workers=workers)
    for warning in dict.fromkeys(warning for entry in solution.entries for warning in entry["warnings"]):
        warn(warning)
    data = solution.checked(puzzle) if check else solution.to_data()
    try:
        if output:
            # With no id, or opening it would pour our answers into the stored puzzle as the user's own.
            draft = output.with_name(f".{output.name}.part")
            draft.write_bytes(write_puzzle(replace(puzzle, id=""), solution.grid, output.suffix))
            draft.replace(output)
    finally:  # neither a full disk nor a closed pipe should lose the other copy
        if as_json:
            print_json(data)
        elif blog:
            typer.echo(to_blog(puzzle, data))
        else:
            print_grid(puzzle, data, proof=proof)


def _check_place(output: Path, force: bool) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"cannot write {output}: {'it is a folder' if output.is_dir() else 'no such folder'}")
    if output.exists() and not force:
        raise InputError(f"{output} exists: choose another name, or give --force to replace it")


def evaluate_grids(
    folder: Annotated[Path, typer.Argument(help="A folder of puzzle files that hold their solutions.")],
    limit: Annotated[int | None, typer.Option("--limit", min=1, help="Take only the first N puzzles.")] = None,
    measure: Annotated[
        Literal["fill", "list", "check"],
        typer.Option("--measure", help="Filling the grid, finding it from a list of its clues, or finding a slip."),
    ] = "fill",
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
    seed: options.Seed = None,
    workers: options.Workers = None,
) -> None:
    """Score the grid solver on a folder of puzzles, each solved from an empty grid."""
    paths = puzzles_in(folder)[:limit]
    settings = cluewright.load_settings(preset, model, config, seed=seed)
    if measure != "fill":
        _evaluate_aid(paths, settings, measure, as_json)
        return
    summary = summarise(list(with_progress((score(path, settings, workers) for path in paths), "Puzzles", len(paths))))
    for error in summary["errors"]:
        warn(error)
    if as_json:
        print_json(summary)
    else:
        typer.echo(printable(describe(summary)))


def _evaluate_aid(paths: list[Path], settings: Settings, measure: str, as_json: bool) -> None:
    puzzles = [puzzle for puzzle in map(read_puzzle, paths) if puzzle.solution or measure == "list"]
    if not puzzles:
        raise InputError("no puzzle holds a solution to check against")
    each = with_progress(puzzles, "Puzzles", len(puzzles))
    if measure == "list":
        summary = grid_aids.summarise_lists([grid_aids.score_list(puzzle, settings) for puzzle in each])
    else:
        summary = grid_aids.summarise_checks(grid_aids.score_check(puzzle, settings) for puzzle in each)
    if as_json:
        print_json(summary)
    else:
        typer.echo("\n".join(printable(f"{name.replace('_', ' '):24}{value}") for name, value in summary.items()))
