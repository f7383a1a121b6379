"""`cluewright eval hints`."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, warn, with_progress
from cluewright.formats.rows import Row, read_rows
lazy from cluewright.agent.hints.audit import audit
lazy from cluewright.graphs.run import pool_for


def audit_hints(
    file: Annotated[Path, typer.Argument(help="Clues with their answers.")],
    limit: Annotated[int | None, typer.Option("--limit", min=1, help="Take only the first N rows.")] = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Count the hints that show an answer and, where the file has bloggers' parses, those that contradict them."""
    rows = (row for row in islice(read_rows(file), limit) if isinstance(row, Row))
    counts = Counter(clues=0, hints=0, spoilers=0)
    with pool_for(None, workers) as pool:
        for each in with_progress(pool.map(audit, rows), "Hinting", limit):
            counts.update(each.counts)
            for finding in each.findings:
                warn(finding)
    if as_json:
        print_json(counts)
        return
    typer.echo("{clues:,} clues, {hints:,} hints, {spoilers:,} spoilers".format_map(counts))
    if counts["explained"]:
        line = "{hinted:,} of {explained:,} blogged clues get hints; {contradictions:,} of {claims:,} hints are false"
        typer.echo(line.format_map(counts))
