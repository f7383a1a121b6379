"""Works through a file of clues on every core, and prints each row's result in its place."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer

from cluewright.agent.output import print_json, printable, with_progress
from cluewright.formats.errors import InputError
from cluewright.formats.rows import BadRow, Row, read_rows
from cluewright.graphs.run import pool_for
from cluewright.graphs.solution import Solution
from cluewright.models.ledger import added, describe_usage
from cluewright.models.settings import Settings, SettingsError


def print_file(
    path: Path,
    work: Callable[[Row], Solution],
    settings: Settings,
    *,
    workers: int | None,
    as_json: bool,
    show: Callable[[Solution], None],
) -> None:
    """`work` must pickle. An `InputError` from it is that row's result."""
    rows, usage = read_rows(path), added([])
    with pool_for(settings, workers) as pool:
        results = pool.map(partial(_result_of, work), rows)
        # Results that scroll past are their own progress, and a bar would be drawn through them.
        for result in results if sys.stdout.isatty() else with_progress(results, "Solving"):
            if isinstance(result, Solution):
                show(result)
                usage = added([usage, result.usage])
            elif as_json:
                print_json({"error": result.error})
            else:
                typer.echo(f"error: {printable(result.error)}")
            if not as_json:
                typer.echo()
    if usage["calls"]:
        typer.echo(f"In all: {describe_usage(usage)}", err=True)


def _result_of(work: Callable[[Row], Solution], row: Row | BadRow) -> Solution | BadRow:
    if isinstance(row, BadRow):
        return row
    try:
        return work(row)
    except SettingsError:
        raise
    except InputError as error:
        return BadRow(row.line, f"line {row.line}: {error}")
