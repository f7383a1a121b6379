"""Messages whose form says what they are: slash commands, proofs, file names, lists of clues and a few set phrases."""

import re

from cluewright.agent.chat.actions import ACTIONS, COMMANDS
from cluewright.agent.chat.memory import Intent
from cluewright.agent.chat.understanding.places import is_entry_label
from cluewright.formats.enumeration import split_enumeration
from cluewright.formats.errors import InputError
from cluewright.formats.puzzles.clue_list import is_clue_list
from cluewright.formats.text import plain_text, quoted
from cluewright.formats.typed import plain_clue

_LOAD = re.compile(r"(?:please |can you )?(?:load|open)(?: (?:the )?(?:puzzle|file))? (\S.*\.\w+['\"]?)", re.IGNORECASE)
_PUZZLE_FILE = re.compile(r"""(?<![^\s'"])[^\s'"]+\.(?:i?puz|jpz|xd)\b""", re.IGNORECASE)
# Scripts rely on these, so no retraining may change them. Only this wording climbs from the last hint to the answer.
_DOCUMENTED = {
    "another hint": "climb",
    "i give up": "solve",
    "not that": "rule_out",
    "help": "show_help",
    "solve the puzzle": "grid",
}
_TAKE_A_WHOLE_CLUE = ("solve", "hint")  # so theirs needs no length


def by_form(message: str) -> Intent | None:
    if re.match(r"```|def proof\b", message):
        return Intent("verify", (message,))
    if command := re.fullmatch(r"/(\S*)\s*(.*)", message, re.DOTALL):
        return _command(command[1].lower(), command[2])
    if "\n" in message and is_clue_list(message):
        return Intent("open_list", (message,))
    text = plain_text(message).translate(str.maketrans("’‘“”", "''\"\""))
    if documented := _DOCUMENTED.get(text.lower().rstrip(".!")):
        return Intent(documented)
    if marked := re.fullmatch(r"(hint|(?i:solve|just a hint please)): (.+\))", text):
        return Intent("solve" if marked[1].lower() == "solve" else "start_hints", subject=marked[2])
    if re.fullmatch(r"(?:assert )?(?:is_\w+|action_type)\(.*\)", text):
        return Intent("test", (text,))
    if load := _LOAD.fullmatch(text):
        return Intent("load_puzzle", (load[1],))
    if named := _PUZZLE_FILE.search(text):  # the tagger would take its digits for a length or a level
        return Intent("ask", (f"Do you want to open {named[0]}?", [Intent("load_puzzle", (named[0],))]))
    return None


def _command(command: str, rest: str) -> Intent:
    if command not in COMMANDS:
        raise InputError(f"there is no command {quoted('/' + command)}; /help says what you can do")
    name, subject = COMMANDS[command], ""
    if name == "hint":
        return _hint(rest)
    if ACTIONS[name].on_clue and rest:
        subject, rest = (rest, "") if name in _TAKE_A_WHOLE_CLUE else _split_subject(rest)
    if name == "check_guess" and not rest and (not subject or is_entry_label(subject)):
        name = "check_entry"
    if rest and not ACTIONS[name].parameters:
        raise InputError(f"/{command} takes nothing more, so I can't use {quoted(rest)}")
    return Intent(name, (rest,) if rest else (), subject)


def _hint(rest: str) -> Intent:
    level, _, clue = rest.partition(" ")
    if level.isdecimal() and len(level) < 3 and (not clue or len(level) == 1 and _split_subject(clue)[0]):
        return Intent("hint", (int(level) or -1,), clue)
    if is_entry_label(rest):
        return Intent("hint", subject=rest)
    return Intent("start_hints", subject=rest) if rest else Intent("climb")


def _split_subject(text: str) -> tuple[str, str]:
    """A clue with its length, or an entry's label; and what follows it."""
    text = plain_clue(text)
    _, enumeration, after = split_enumeration(text)
    if enumeration.spelling:
        return text[: len(text) - len(after)], after.strip(' ",;:=-–—')
    words = text.split()
    size = next((size for size in (2, 1) if is_entry_label(" ".join(words[:size]))), 0)
    return " ".join(words[:size]), " ".join(words[size:])
