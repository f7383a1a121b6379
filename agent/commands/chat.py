"""`cluewright chat`."""

import secrets
from typing import Annotated

import typer

import cluewright
from cluewright.agent import options
lazy from cluewright.agent.chat.graph import Helpers
lazy from cluewright.agent.chat.sessions import Sessions
lazy from cluewright.agent.chat.terminal import converse
lazy from cluewright.graphs.run import prepare


def chat(
    session: Annotated[
        str | None, typer.Option("--session", metavar="NAME", help="Start or resume the chat of this name.")
    ] = None,
    hints: Annotated[bool, typer.Option("--hints", help="Answer every pasted clue with a hint.")] = False,
    as_json: options.Json = False,
    preset: options.Preset = None,
    model: options.Model = None,
    config: options.Config = None,
) -> None:
    """Talk through clues and puzzles, with hints and without spoilers."""
    settings = cluewright.load_settings(preset, model, config)

    prepare(settings)
    name = f"chat-{secrets.token_hex(3)}" if session is None else session
    converse(Sessions(Helpers(settings, reads_files=True)), name, hints_first=hints, as_json=as_json)
