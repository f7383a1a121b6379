"""Prints a table of plain text."""

from collections.abc import Collection, Sequence

import typer

from cluewright.agent.output import printable


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], left: Collection[int] = (0,)) -> None:
    """The columns in `left` are aligned left, and the rest right. No cell is cut short, however narrow the terminal."""
    lines = [[printable(" ".join(cell.split())) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        cells = (f"{cell:{'<' if column in left else '>'}{widths[column]}}" for column, cell in enumerate(line))
        typer.secho("  ".join(cells).rstrip(), bold=number == 0)
