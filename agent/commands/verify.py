"""`cluewright verify`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent import options
from cluewright.agent.output import print_json, printable, reader_may_leave
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_PROOF_BYTES
lazy from cluewright.engine.solver import is_compiled
lazy from cluewright.tools import verifier

REJECTED = 1


def verify(
    file: Annotated[Path, typer.Argument(help="A Python proof, or a model's reply that holds one; - for stdin.")],
    as_json: options.Json = False,
) -> None:
    """Check a proof. The exit status is 1 unless it is proved."""
    source = read_proof(file)

    if not is_compiled():
        typer.echo("Compiling the grammar for this machine. This happens once, and takes up to a minute.", err=True)
    verdict = verifier.verify(source)
    with reader_may_leave():
        if as_json:
            print_json(verdict.to_dict())
        elif verdict.proved:
            typer.echo(f"{typer.style('Proved.', bold=True, fg='green')} {printable(verdict.explanation)}")
        else:
            heading = typer.style(
                f"Not proved: {verdict.verdict}.", bold=True, fg="yellow" if verdict.derivation else "red"
            )
            typer.echo(f"{heading} {printable(verdict.explanation)}" if verdict.derivation else heading)
            for hint in verdict.hints:
                typer.echo(f"- {printable(hint)}")
    if not verdict.proved:
        raise typer.Exit(REJECTED)


def read_proof(file: Path) -> str:
    with nullcontext(sys.stdin.buffer) if str(file) == "-" else file.open("rb") as stream:
        data = stream.read(MOST_PROOF_BYTES + 1)
    if len(data) > MOST_PROOF_BYTES:
        raise InputError(f"the proof is longer than the limit of {MOST_PROOF_BYTES // 1000} kB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{file} is not UTF-8 text") from None
