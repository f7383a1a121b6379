"""`cluewright train chat`."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from cluewright.agent.output import with_progress
from cluewright.formats.errors import InputError

HELD_OUT = 10  # every tenth clue is left for choosing thresholds
FEWEST_CLUES = 20


def train_chat(
    clues: Annotated[Path, typer.Argument(help="A file of real clues with their answers.")],
    out: Annotated[
        Path, typer.Argument(help="The tagger to write. The chat's is agent/chat/understanding/tagger.npz.")
    ],
    messages: Annotated[int, typer.Option(min=1000, help="How many messages to make and learn from.")] = 700_000,
    withhold: Annotated[
        list[Path] | None, typer.Option(help="A JSON Lines file of conversations: no `say` of theirs is learned.")
    ] = None,
) -> None:
    """Train the tagger that reads the chat's messages."""
    from cluewright.formats.rows import Row, read_rows

    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"cannot write {out}: {'it is a folder' if out.is_dir() else 'no such folder'}")
    withheld = [said for path in withhold or () for said in _messages_in(path)]
    rows = [row for at, row in enumerate(read_rows(clues)) if at % HELD_OUT and isinstance(row, Row) and row.answer]
    if len(rows) < FEWEST_CLUES:
        raise InputError(f"{clues} has too few clues with answers: training needs at least {FEWEST_CLUES}")
    try:
        from cluewright.agent.chat.training import fit
        from cluewright.agent.chat.training.messages import Messages

        supply = Messages([row.clue for row in rows], [row.answer or "" for row in rows], withheld, seed=0)
        meanings = fit.word_meanings(supply.chat_words)
    except ModuleNotFoundError as error:
        raise InputError(f"training needs {error.name}: install Cluewright with its `train` extra") from error
    loss = fit.fit(supply, messages, meanings, out, partial(with_progress, label="Batches"))
    typer.echo(f"Wrote {out}. Loss on the last messages, which it had not seen: {loss:.3f}.")


def _messages_in(path: Path) -> list[str]:
    try:
        return [json.loads(line)["say"] for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not JSON Lines with a `say` in each row") from error
