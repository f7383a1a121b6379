"""`cluewright eval hints`."""

from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, warn, with_progress
from cluewright.formats.clue import letters_of
from cluewright.formats.rows import Row, read_rows


def audit_hints(
    file: Annotated[Path, typer.Argument(help="Clues with their answers.")],
    limit: Annotated[int | None, typer.Option("--limit", min=1, help="Take only the first N rows.")] = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Count the hints below level 6 that show the true answer, or the solver's."""
    from cluewright.graphs.run import pool_for

    rows = (row for row in islice(read_rows(file), limit) if isinstance(row, Row))
    counts = Counter(clues=0, hints=0, spoilers=0)
    with pool_for(None, workers) as pool:
        for hints, spoilers in with_progress(pool.map(_audit, rows), "Hinting", limit):
            counts.update(clues=1, hints=hints, spoilers=len(spoilers))
            for spoiler in spoilers:
                warn(spoiler)
    if as_json:
        print_json(counts)
    else:
        typer.echo("{clues:,} clues, {hints:,} hints, {spoilers:,} spoilers".format_map(counts))


def _audit(row: Row) -> tuple[int, list[str]]:
    """A spoiler has an answer's letters in a row anywhere, even across words, when the clue itself does not."""
    from cluewright.agent.hints.ladder import Level, hint
    from cluewright.graphs.run import solve

    solution = solve(row.clue)
    hints = [hint(solution, level) for level in range(1, Level.ANSWER)]
    answers = {letters_of(answer) for answer in (row.answer, solution.answer) if answer}
    secrets = [answer for answer in answers if answer not in letters_of(row.clue.text)]
    found = [
        f"line {row.line}: {secret} in: {text}" for text in hints for secret in secrets if secret in letters_of(text)
    ]
    return len(hints), found
