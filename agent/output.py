"""Prints results: for people on standard output, and progress and warnings on standard error."""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from textwrap import indent
from typing import Any

import typer
lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from cluewright.models.ledger import describe_usage
lazy from cluewright.graphs.solution import Solution

_REDRAW_SECONDS = 0.2


def printable(text: str) -> str:
    """Text without the control characters that a terminal would obey."""
    return "".join(character for character in text if character == "\n" or character.isprintable())


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result), flush=True)


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """Goes round the printing of a command whose files or exit status matter even if its pipe is closed."""
    try:
        yield
    except BrokenPipeError:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except BrokenPipeError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or it would fail again at exit


def warn(message: str) -> None:
    typer.echo(f"warning: {printable(message)}", err=True)


def print_solution(solution: Solution, *, as_json: bool = False, proof: bool = False) -> None:
    for warning in solution.warnings:
        warn(warning)
    if as_json:
        print_json(solution.to_dict())
    else:
        typer.echo("\n".join(_lines(solution, proof)))


def _lines(solution: Solution, proof: bool) -> Iterator[str]:
    yield printable(f"{solution.clue} ({solution.enumeration})" if solution.enumeration else solution.clue)
    if solution.answer is None:
        yield solution.explanation
        return
    status = "proved" if solution.proved else f"not proved ({solution.verdict})"
    if solution.model_judged:
        status += ", with a fact that a language model vouched for"
    answer = typer.style(solution.answer, bold=True, fg="green" if solution.proved else "yellow")
    yield f"{answer}  {percent(solution.confidence)} confident, {status}"
    if solution.definition and solution.proved:  # otherwise the explanation says how sure it is
        yield _field("Definition", solution.definition)
    if solution.notation:
        yield _field("Parse", solution.notation)
    yield _field("Wordplay", solution.explanation)
    if runners_up := solution.candidates[1:]:
        yield _field("Runners-up", ", ".join(f"{each['answer']} {percent(each['confidence'])}" for each in runners_up))
    if (usage := solution.usage)["calls"]:
        yield _field("Model", describe_usage(usage))
    if proof and solution.proof:
        yield f"\n{printable(solution.proof.expandtabs(4)).rstrip()}"


def _field(label: str, text: str) -> str:
    return f"{label + ':':<12}{indent(printable(text), ' ' * 12).lstrip()}"


def percent(share: float) -> str:
    """A probability that never rounds to certainty."""
    return ">99%" if share >= 0.995 else "<1%" if share < 0.005 else f"{share:.0%}"


def with_progress[Item](items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """Passes the items on, with a bar on standard error if that is a terminal. It starts no thread."""
    if not sys.stderr.isatty():
        yield from items
        return
    columns = TextColumn(label, markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False
    ) as progress:
        task, drawn = progress.add_task(label, total=total), 0.0
        for item in items:
            yield item
            progress.advance(task)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                progress.refresh()
                drawn = time.monotonic()
