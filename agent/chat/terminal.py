"""The chat in a terminal, or on a pipe."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import typer
lazy from prompt_toolkit import PromptSession
lazy from prompt_toolkit.completion import WordCompleter
lazy from prompt_toolkit.history import FileHistory

from cluewright.agent.chat.actions import COMMANDS
from cluewright.agent.chat.sessions import FOLDER_NAME, Event, Sessions
from cluewright.agent.output import print_json, printable
from cluewright.formats.errors import InputError
from cluewright.formats.home import home
from cluewright.formats.numbering import with_lists_joined

_FAREWELLS = ("/quit", "/exit", "/q", "quit", "exit", "bye")
_RECAPPED_TURNS = 3
_FENCE = "```"


def converse(sessions: Sessions, name: str, *, hints_first: bool, as_json: bool) -> None:
    is_live = sys.stdin.isatty()
    if is_live and not as_json:
        _greet(sessions, name)
    for message in _typed() if is_live else _piped():
        if message.strip().lower() in _FAREWELLS:
            break
        try:
            turn = sessions.say(
                name, {"message": message, "hints_first": hints_first or None}, _ignore if as_json else _show
            )
        except InputError as error:
            if as_json:
                print_json({"error": str(error)})
            else:
                typer.echo(f"error: {error}")
        except KeyboardInterrupt:
            if not is_live:
                raise
            typer.echo("\nStopped.")
        else:
            if as_json:
                print_json(dict(turn))
            else:
                typer.echo("\n")
    if is_live:
        typer.echo(f"To carry on later: cluewright chat --session {printable(name)}", err=True)


def _greet(sessions: Sessions, name: str) -> None:
    turns = sessions.turns(name)
    for turn in turns[-_RECAPPED_TURNS:]:
        typer.secho(printable(f"> {turn['message']}\n{turn['reply']}\n"), dim=True)
    if not turns:
        typer.echo('Paste a clue for its answer, or start with "hint:" for a nudge. /help says more; Ctrl-D leaves.\n')


def _show(event: Event) -> None:
    if "tool" in event:
        typer.secho(f"[{event['tool']}]", dim=True, err=True)
    else:
        typer.echo(printable(event["text"]), nl=False)


def _ignore(event: Event) -> None:
    pass


def _typed() -> Iterator[str]:
    commands = WordCompleter([f"/{name}" for name in COMMANDS], sentence=True)
    history = FileHistory(home() / FOLDER_NAME / "history.txt")
    editor: PromptSession[str] = PromptSession("> ", history=history, completer=commands, complete_while_typing=False)
    with suppress(EOFError):
        while True:
            with suppress(KeyboardInterrupt):
                if (message := editor.prompt()).strip():
                    yield message


def _piped() -> Iterator[str]:
    """A line is a message, and so is a fenced block or a list of clues."""
    message = ""
    for text in with_lists_joined(line.decode("utf-8-sig", errors="replace") for line in sys.stdin.buffer):
        message += text
        if message.count(_FENCE) % 2 == 0:
            if message.strip():
                yield message.strip()
            message = ""
    if message:
        yield message
