"""Draws a grid in the terminal."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from cluewright.agent.output import percent, printable
from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell, Puzzle
from cluewright.graphs.grid.accounts import is_guess
from cluewright.graphs.grid.state import Progress
from cluewright.models.ledger import added, describe_usage

_STYLES = {"yours": "bold", "proved": "bold green", "not proved": "cyan", "guess": "yellow"}  # the firmest first


@contextmanager
def live_grid(puzzle: Puzzle) -> Iterator[Callable[[Progress], None]]:
    """Gives a function that shows the grid filling up, on standard error if that is a terminal."""
    live = Live(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)

    def show(progress: Progress) -> None:
        if live.console.is_terminal:
            bar = ProgressBar(progress["total"], progress["done"], width=3 * puzzle.width)
            live.start()  # not before, or it would hide the engine's notice that it is compiling
            grid = [_drawn(puzzle, progress["grid"], {}, ())] * puzzle.has_grid
            live.update(Group(*grid, Text(progress["step"]), bar), refresh=True)

    try:
        yield show
    finally:
        live.stop()


def print_grid(puzzle: Puzzle, result: Mapping[str, Any], *, proof: bool = False) -> None:
    """`result` has the fields of `grid --json`."""
    console = Console(soft_wrap=True)
    statuses = list(map(_status, result["entries"]))
    firmest = {
        cell: status
        for status in reversed(_STYLES)
        for entry, its_status in zip(puzzle.entries, statuses, strict=True)
        if its_status == status
        for cell in entry.cells
    }
    firmest |= {cell: "yours" for cell in firmest if puzzle.rows[cell[0]][cell[1]] != UNKNOWN_LETTER}
    guessed = {cell for cell, status in firmest.items() if status == "guess"}

    if heading := " by ".join(filter(None, (puzzle.title, puzzle.author.removeprefix("by ")))):
        console.print(Text(heading, "bold"))
    if puzzle.instructions:
        console.print(Text(f"Instructions: {puzzle.instructions}"))
    if puzzle.has_grid:
        console.print(_drawn(puzzle, result["grid"], firmest, guessed), end="\n\n")
    for entry, status in zip(result["entries"], statuses, strict=True):
        console.print(Text(f"{entry['label']}: {entry['clue']} ({entry['enumeration']})"))
        console.print(Text("    ") + Text("\n    ").join(_account(entry, status, proof).split()))
    console.print(Text("\n" + _summary(result, statuses)))


def _status(entry: Mapping[str, Any]) -> str:
    if entry["entered"]:
        return "yours"
    return "guess" if is_guess(entry["proved"], entry["confidence"]) else "proved" if entry["proved"] else "not proved"


def _drawn(puzzle: Puzzle, rows: Sequence[str], statuses: Mapping[Cell, str], guessed: Container[Cell]) -> Text:
    """Guessed letters are in lower case, so that they show without colour too."""
    text = Text()
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            cell = (row, column)
            if mark in (BLOCK, HIDDEN):
                text.append("███" if mark == BLOCK else "   ", "bright_black")
                continue
            letter = "·" if mark == UNKNOWN_LETTER else mark.lower() if cell in guessed else mark
            has_floor = (cell, "down") in puzzle.bars
            pad = "_" if has_floor else " "
            text.append(pad + letter, _STYLES.get(statuses.get(cell, "")))
            text.append("│" if (cell, "across") in puzzle.bars else pad)
        text.append("\n")
    text.remove_suffix("\n")
    return text


def _account(entry: Mapping[str, Any], status: str, proof: bool) -> Text:
    answer = entry["answer"].lower() if status == "guess" else entry["answer"]
    text = Text.assemble((answer, _STYLES[status]), f"  {percent(entry['confidence'])}, {status}")
    if entry.get("right") is False:
        text.append(f"  wrong: it is {entry['solution']}", "bold red")
    if status == "guess" and (others := entry["candidates"][1:3]):
        text.append("  or " + ", ".join(f"{each['answer'].lower()} {percent(each['confidence'])}" for each in others))
    if entry["read_as"]:
        text.append(f"\nRead as: {entry['read_as']}")
    text.append(f"\n{printable(entry['explanation'])}", "dim")
    if proof and entry["proof"]:
        text.append(f"\n{printable(entry['proof']).rstrip()}")
    return text


def _summary(result: Mapping[str, Any], statuses: Sequence[str]) -> str:
    counts = ", ".join(f"{status} {statuses.count(status)}" for status in _STYLES if status in statuses)
    summary = f"{len(statuses)} entries: {counts}."
    if "guess" in statuses:
        summary += " Guesses are in lower case."
    if (usage := added(entry["usage"] for entry in result["entries"]))["calls"]:
        summary += f" The model: {describe_usage(usage)}."
    if check := result.get("check"):
        summary += f"\nChecked against the file's solution: {check['right']} of {check['entries']} right."
    return summary
