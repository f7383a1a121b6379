"""`cluewright eval compare`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from cluewright.agent import options
from cluewright.agent.output import percent, print_json, printable, warn
from cluewright.agent.tables import print_table
lazy from cluewright.evals import compare as comparing
lazy from cluewright.evals.tables import with_interval


def compare(
    systems: Annotated[list[Path], typer.Argument(help="Runs' folders, or files of another system's predictions.")],
    show: Annotated[int, typer.Option("--show", min=0, help="How many clues won and lost to list.")] = 5,
    as_json: options.Json = False,
) -> None:
    """Compare two or more runs, clue by clue."""
    comparison = comparing.compare(systems)
    for system in comparison["systems"]:
        if system["left_out"]:
            warn(f"{system['left_out']:,} of the clues in {system['name']} are left out, since another lacks them")
    if as_json:
        print_json(comparison)
        return

    typer.echo(f"Clues in common: {comparison['clues']:,}. Brackets are 95% intervals.\n")
    rows = [
        [each["name"], with_interval(each["top1"], each["interval"]), f"{each['failed']:,}", f"{each['ability']:+.2f}"]
        for each in comparison["systems"]
    ]
    print_table(["System", "Top-1", "Failed", "Ability"], rows)
    for pair in comparison["pairs"]:
        typer.secho(printable(f"\n{pair['system']} against {pair['against']}"), bold=True)
        typer.echo(printable(pair["conclusion"]))
        typer.echo(f"Difference: {with_interval(pair['difference'], pair['interval'], '+')}")
        typer.echo(f"Probability that it is better (IRT): {percent(pair['probability_better'])}")
        _print_clues("Won", pair["won"], show)
        _print_clues("Lost", pair["lost"], show)


def _print_clues(label: str, clues: list[dict[str, Any]], show: int) -> None:
    typer.echo(f"{label}: {len(clues):,}")
    for each in clues[:show]:
        typer.echo(printable(f"  row {each['row']}: {each['clue']} {each['gold']}, not {each['miss'] or 'answered'}"))
