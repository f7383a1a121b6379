"""What the chat's language model may do in hint mode. Each guard refuses a tool call, or adjusts its arguments."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from cluewright.agent.chat.actions.clue import LAST_HINT
from cluewright.agent.chat.desk import Desk
from cluewright.agent.hints.spoilers import mentions
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError

Guard = Callable[[Desk, dict[str, Any]], None]

_LETTERS = re.compile(r"\b[A-Za-z]\b|\b[A-Z]+\b|\S*[?_][\w?]\S*")  # as people give them: r, ING, c?r???
_GIVING_UP = 'tell the user that "I give up" shows the answer'


def harmless(desk: Desk, arguments: dict[str, Any]) -> None:
    """For an action that keeps the secrets itself."""


def withheld(desk: Desk, arguments: dict[str, Any]) -> None:
    if desk.is_hiding:
        raise InputError(f"hint mode is on, so this is withheld. Offer a hint, or {_GIVING_UP}")


def one_hint(desk: Desk, arguments: dict[str, Any]) -> None:
    """One rung a turn, and never the last."""
    level = desk.in_hand().level
    if desk.visit not in desk.hinted and level == LAST_HINT:
        raise InputError(f"there are no hints left: {_GIVING_UP}")
    highest = min(level + (desk.visit not in desk.hinted), LAST_HINT)
    arguments["level"] = max(1, min(arguments.get("level") or highest, highest))
    desk.hinted.add(desk.visit)


def users_word(desk: Desk, arguments: dict[str, Any]) -> None:
    """A model that has worked the answer out could otherwise reveal it by guessing it."""
    letters = letters_of("".join(arguments.values()))
    said = desk.message.replace(desk.working.clue.text, "") if desk.working else ""
    if desk.is_hiding and not (letters and mentions(said, letters)):
        raise InputError("in hint mode, only a word from the user's last message can be tried")


def users_letters(desk: Desk, arguments: dict[str, Any]) -> None:
    clue = desk.in_hand().clue
    given = letters_of(clue.letters + "".join(_LETTERS.findall(desk.message.replace(clue.text, ""))))
    if desk.is_hiding and Counter(letters_of(arguments.get("pattern", ""))) - Counter(given):
        raise InputError("in hint mode, only letters that the user gave can be noted")


def users_file(desk: Desk, arguments: dict[str, Any]) -> None:
    if not re.search(rf"(?<![^\s'\"]){re.escape(arguments.get('path', ''))}(?![\w/])", desk.message):
        raise InputError("only a file named in the user's last message can be opened")


def never(desk: Desk, arguments: dict[str, Any]) -> None:
    raise InputError("only the user can ask for that")
