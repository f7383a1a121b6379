"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from cluewright.formats.clue import Direction
from cluewright.formats.errors import InputError

Preset = Annotated[
    Literal["offline", "hybrid", "paper"] | None,
    typer.Option("--preset", help="Who does the work. The default is offline, or hybrid if --model is given."),
]
Model = Annotated[
    str | None,
    typer.Option("--model", metavar="PROVIDER:NAME", help="The language model for every role of hybrid or paper."),
]
Config = Annotated[
    Path | None, typer.Option("--config", help="A TOML file of settings, which can set each role apart.")
]
Wordlist = Annotated[
    Path | None, typer.Option("--wordlist", help="A word list, such as UKACD, to filter the paper preset's samples.")
]
Seed = Annotated[int | None, typer.Option("--seed", help="Seeds sampling; a new seed draws new samples.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Letters = Annotated[str, typer.Option("--letters", metavar="C?R???", help="Letters already known.")]
Across = Annotated[bool, typer.Option("--across", help="The clue is an across clue.")]
Down = Annotated[bool, typer.Option("--down", help="The clue is a down clue.")]
Workers = Annotated[int | None, typer.Option("--workers", min=1, help="Clues solved at once. Default: one a core.")]


def direction_of(across: bool, down: bool) -> Direction | None:
    if across and down:
        raise InputError("a clue cannot be both --across and --down")
    return "across" if across else "down" if down else None
