"""`cluewright benchmark`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json
from cluewright.formats.errors import InputError
lazy from cluewright.evals import benchmark as timing

_ROW = "{:<28}{:>5}{:>11}{:>11}{:>9}{:>9}{:>9}"


def benchmark(
    only: Annotated[
        list[str] | None, typer.Option("--only", help="One part: cold, file, grid, chat, http, traces or python.")
    ] = None,
    clues: Annotated[Path | None, typer.Option("--clues", help="A clue file to use in place of our 32.")] = None,
    puzzle: Annotated[Path | None, typer.Option("--puzzle", help="A puzzle to use in place of ours.")] = None,
    large: Annotated[int, typer.Option("--large", min=1, help="The size of the large file and store.")] = 10_000,
    as_json: options.Json = False,
) -> None:
    """Time every interface, offline, and measure its peak memory. It takes a few minutes."""
    if sys.platform == "win32":
        raise InputError("the benchmark needs Linux or macOS")
    for number, each in enumerate(timing.benchmark(large, only or (), clues, puzzle)):
        if as_json:
            print_json(each.to_dict())
            continue
        if not number:
            typer.secho(_ROW.format("", "Runs", "Median s", "Slowest s", "CPU s", "Peak MB", "Clues/s"), bold=True)
        cpu, rate = ("" if value is None else f"{value:.1f}" for value in (each.cpu_seconds, each.clues_per_second))
        times = (f"{each.seconds:.3f}", f"{each.slowest:.3f}")
        typer.echo(_ROW.format(each.name, each.runs, *times, cpu, f"{each.peak_mb:.0f}", rate).rstrip())
