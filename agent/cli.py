"""The `cluewright` command: finds the command asked for, loads only that, and reports errors in one line."""

import atexit
import gc
import io
import os
import sys
import threading
from collections.abc import Callable, Sequence
from importlib import import_module

import typer

import cluewright
from cluewright.agent.output import printable
from cluewright.formats.errors import InputError

# What the user types, and the "module:function" in agent/commands/ that does it.
COMMANDS = {
    "solve": "solve:solve",
    "explain": "explain:explain",
    "check": "check:check",
    "grid": "grid:grid",
    "verify": "verify:verify",
    "hint": "hint:hint",
    "chat": "chat:chat",
    "serve": "serve:serve",
    "mcp": "mcp:mcp",
    "eval grids": "grid:evaluate_grids",
    "eval soundness": "soundness:soundness",
    "train engine": "train_engine:train_engine",
    "train chat": "train_chat:train_chat",
    "train candidates": "train_adapter:train_candidates",
    "train wordplay": "train_adapter:train_wordplay",
    "train formaliser": "train_adapter:train_formaliser",
    "train grpo": "train_adapter:train_grpo",
    "eval": "evaluate:evaluate",
    "eval hints": "audit_hints:audit_hints",
    "eval compare": "compare:compare",
    "eval merge": "evaluate:merge",
    "benchmark": "benchmark:benchmark",
    "trace list": "trace:recent",
    "trace show": "trace:show",
    "trace why": "trace:why",
    "trace replay": "trace:replay",
    "trace graph": "trace:graph",
    "trace prune": "trace:prune",
}
BAD_INPUT = 2
INTERRUPTED = 130


def main(args: Sequence[str] | None = None) -> int:
    """Runs a command line, by default this process's own, and returns its exit status."""
    if args is not None:
        return _status_of(list(args))
    # Imports make many objects and little garbage: collecting during them, and at exit, slows a cold start.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a curly quote must not stop a run in an ASCII locale
    status = _status_of(sys.argv[1:])
    if status and threading.active_count() > 1:
        # An ordinary exit would send every model request still queued, and abort if a thread is reading stdin.
        sys.stdout.flush()
        os._exit(status)
    return status


def _status_of(words: list[str]) -> int:
    try:
        return _run(words) or 0
    except typer.TyperException as error:
        cause = error.format_message()
    except InputError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except SystemExit as stop:  # Typer's answer to a closed pipe
        return stop.code if isinstance(stop.code, int) else 1
    except typer.Abort:
        return INTERRUPTED
    typer.echo(f"error: {printable(' '.join(cause.split()))}", err=True)
    return BAD_INPUT


def _run(words: list[str]) -> int | None:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,  # they would print local variables, keys among them
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    for length in (2, 1):
        if (name := " ".join(words[:length])) in COMMANDS:
            app.command(context_settings=app.info.context_settings)(_load(name))
            return app(words[length:], prog_name=f"cluewright {name}", standalone_mode=False)

    if words == ["--version"]:
        typer.echo(f"cluewright {cluewright.__version__}")
        return 0
    group = f"{words[0]} " if words and any(name.startswith(f"{words[0]} ") for name in COMMANDS) else ""
    app.callback(help=None if group else cluewright.__doc__)(lambda: None)
    for name in COMMANDS:
        if name.startswith(group):
            app.command(name.removeprefix(group))(_load(name))
    rest = words[1:] if group else words
    return app(rest or ["--help"], prog_name=f"cluewright {group}".strip(), standalone_mode=False)


def _load(name: str) -> Callable[..., None]:
    module, function = COMMANDS[name].split(":")
    command: Callable[..., None] = getattr(import_module(f"cluewright.agent.commands.{module}"), function)
    return command
