"""`cluewright eval soundness`."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, printable, with_progress
from cluewright.formats.errors import InputError
lazy from cluewright.evals.soundness import examine, total
lazy from cluewright.formats.rows import Row, read_rows
lazy from cluewright.graphs.run import pool_for


def soundness(
    file: Annotated[Path, typer.Argument(help="Clues with their answers.")],
    limit: Annotated[int | None, typer.Option("--limit", min=1, help="Take only the first N rows.")] = None,
    seed: Annotated[int, typer.Option("--seed", help="Seeds the mutants.")] = 0,
    as_json: options.Json = False,
    workers: options.Workers = None,
) -> None:
    """Measure what the verifier proves, and attack it with spoiled proofs."""
    first = islice(read_rows(file), limit)
    rows = (row for row in first if isinstance(row, Row) and row.clue.fits(row.answer or ""))
    with pool_for(None, workers) as pool:
        findings = total(with_progress(pool.map(partial(examine, seed=seed), rows), "Examining", limit))
    if not findings.asked:
        raise InputError(f"{file} has no clue with an answer that fits it")

    counts = {
        question: {"count": findings.yes[question], "of": asked} for question, asked in sorted(findings.asked.items())
    }
    if as_json:
        print_json(
            {"counts": counts, "milliseconds": findings.timings(), "accepted_mutants": findings.accepted_mutants}
        )
        return
    for question, tally in counts.items():
        typer.echo(f"{question:<52}{tally['count']:>7,} of {tally['of']:<8,}{tally['count'] / tally['of']:>7.1%}")
    for name, milliseconds in findings.timings().items():
        typer.echo(f"{'verification time, ' + name:<52}{milliseconds:>7.1f} ms")
    for mutant in findings.accepted_mutants:
        typer.echo(f"\nAccepted mutant:\n{printable(mutant)}")
