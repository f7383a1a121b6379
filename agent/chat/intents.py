"""Understands slash commands, pasted clues and everyday phrases, without a language model."""

import re
from re import IGNORECASE
from typing import NamedTuple

from cluewright.agent.chat import phrases
from cluewright.formats.clue import UNKNOWN_LETTER, Clue, letters_of
from cluewright.formats.enumeration import read_letters, split_enumeration
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_CLUE_CHARACTERS
from cluewright.formats.text import plain_text, quoted
from cluewright.formats.typed import plain_clue

_DIRECTION = r"(?:[ -]?(?:across|down|ac|dn)|[ad])"
_LEAD_WORD = re.compile(rf"(?:{phrases.REQUEST_WORDS}|{phrases.FILLER_WORDS})(?![\w'])[,!?. ]*", IGNORECASE)
_STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"")


class Intent(NamedTuple):
    """`action` names a method of `Desk`. `subject` is a clue, or an entry's label, to turn to first."""

    action: str
    argument: str = ""
    subject: str = ""


def understand(message: str) -> Intent | None:
    """What a message asks for, or None if it is not understood."""
    message = message.strip()
    if re.match(r"```|def proof\b", message):
        return Intent("verify", message)
    if command := re.fullmatch(r"/(\S*)\s*(.*)", message, re.DOTALL):
        return _command(command[1].lower(), command[2])
    text = plain_text(message).translate(_STRAIGHT_QUOTES)
    if re.fullmatch(r"(?:assert )?(?:is_\w+|action_type)\(.*\)", text):
        return Intent("test", text)
    if _has_enumeration(text) and not re.match(r"(?i)(?:synonyms? (?:of|for)|load|open) \S+ \(\d+\)(?:\.\w+)?$", text):
        return _about_clue(plain_clue(text))
    if len(text) > MOST_CLUE_CHARACTERS:
        return None
    lead, colon, clue = text.partition(": ")
    if colon and " " in clue and (request := _phrase(lead)) and request.action in ("hint", "solve"):
        return Intent("start_hints" if request.action == "hint" else "solve", subject=clue)
    return _about_entry(text) or _phrase(text) or _clue_with_pattern(text)


def wants_hint(message: str) -> bool:
    """Whether a message, understood or not, sounds like someone who does not want the answer."""
    return bool(re.search(phrases.NO_SPOILERS, message.translate(_STRAIGHT_QUOTES), IGNORECASE))


def is_entry_label(text: str) -> bool:
    return bool(re.fullmatch(rf"\d{{1,3}}{_DIRECTION}?", text, IGNORECASE))


def with_letters(clue: Clue, facts: str) -> str:
    """A clue's known letters, after 'third letter is R' or 'ends in ED'. A whole pattern replaces them."""
    found = [tuple(filter(None, groups)) for groups in re.findall(phrases.LETTER_FACTS, facts.lower())]
    if not found:
        return read_letters(facts, clue.length or 0)
    if not clue.length:
        raise InputError("I need the answer's length for that: give the letters as a pattern, such as C?R???")
    cells = list(clue.letters or UNKNOWN_LETTER * clue.length)
    for where, written in found:
        letters = letters_of(written)
        start = _place(where, clue.length - len(letters))
        if not 0 <= start <= clue.length - len(letters):
            raise InputError(f"that does not fit, as the answer has {clue.length} letters")
        cells[start : start + len(letters)] = letters
    return "".join(cells)


def _place(where: str, last: int) -> int:
    if where in phrases.ORDINALS:
        return phrases.ORDINALS.index(where)
    if number := re.match(r"\d+", where):
        return int(number[0]) - 1
    return 0 if where in ("start", "begin") else last


def _has_enumeration(text: str) -> bool:
    return bool(split_enumeration(text)[1].spelling)


def _command(name: str, rest: str) -> Intent:
    if name not in phrases.COMMANDS:
        raise InputError(f"there is no command {quoted('/' + name)}; /help lists them")
    action = phrases.COMMANDS[name]
    if action not in ("solve", "hint", "check", "explain", "status", "enter") or not rest:
        return Intent(action, rest)
    if action == "hint" and rest.isdigit():
        return Intent(action, rest)
    first, _, others = rest.partition(" ")
    if _has_enumeration(plain_clue(rest)) and action in ("check", "explain"):
        clue, answer = _split_tail(rest)
        return Intent(action, answer, clue)
    if entry := re.fullmatch(rf"(?i)(\d{{1,3}}{_DIRECTION}?)(?: ([a-z '-]+))?", rest):
        return Intent(action, entry[2] or "", entry[1])
    if action == "hint" and first in list("123456") and _has_enumeration(others):
        return Intent(action, first, others)
    if action in ("solve", "hint"):
        return Intent("start_hints" if action == "hint" else action, subject=rest)
    return Intent(action, rest)


def _phrase(text: str) -> Intent | None:
    text = re.sub(phrases.POLITENESS, "", text.strip(), flags=IGNORECASE)
    bare = text.rstrip("?!. ")
    for table, words in ((phrases.PATTERN_PHRASES, text), (phrases.PHRASES, bare)):
        for action, pattern in table:
            if match := re.fullmatch(pattern, words, IGNORECASE):
                argument = next(filter(None, match.groups()), "")
                if action not in ("solve", "check", "reject", "explain") or not wants_hint(words):
                    return Intent(action, argument)
    if re.search(phrases.LETTER_FACTS, bare, IGNORECASE):
        return Intent("letters", bare)
    if wants_hint(text):
        return Intent("hint")
    if re.fullmatch(r"[A-Z][A-Z '-]+", bare) or re.fullmatch(r"[A-Za-z]{3,}\?", text):
        return Intent("check", bare)
    return None


def _about_entry(text: str) -> Intent | None:
    match = re.fullmatch(
        rf"(?i)(.*?)(?:\b(?:for|on|with|to|of) )?\b(\d{{1,3}}{_DIRECTION})(?![\w.])[:,]? ?(.*)", text.rstrip(".")
    )
    if not match:
        return None
    before, label, after = (part.strip() for part in match.groups())
    if before.lower() == "is" and after:
        return Intent("check", after.rstrip("?!"), label)
    if not before and (answer := re.fullmatch(rf"(?i)(?:is(?! it )|=) {phrases.WORDS}", after)):
        return Intent("enter", answer[1], label)
    rest = f"{before} {after}".strip(" ?")
    if re.fullmatch(r"(?i)|show(?: me)?|go to|what(?:'s| is)|(?:what|how) about|let's (?:do|try)", rest):
        return Intent("status", subject=label)
    request = Intent("hint") if rest.lower() == "help" else _phrase(rest)
    return request._replace(subject=label) if request and request.action != "load" else None


def _clue_with_pattern(text: str) -> Intent | None:
    """Known letters give a length as well as an enumeration does."""
    return Intent("paste", subject=text) if re.fullmatch(r"(?:\S+ ){2,}\S*[?_][\w?]\S*", text) else None


def _about_clue(text: str) -> Intent:
    """A clue, perhaps with a request before it or after it."""
    if why := re.fullmatch(r"(?i)(why is|is) ([a-z -]+?) the answer (?:to|for):? (.+)", text):
        return Intent("check" if why[1].lower() == "is" else "explain", why[2], _split_tail(why[3])[0])
    lead, rest = _split_lead(text)
    clue, tail = _split_tail(rest)
    if (verb := re.search(r"(?i)\b(?:explain|check)\b", lead)) and re.fullmatch(r"[A-Za-z '-]*", tail):
        return Intent(verb[0].lower(), tail, clue)
    follow_up = (
        _phrase("hint" if tail == "help" else tail) if " " in tail or tail == "help" or wants_hint(tail) else None
    )
    if follow_up and follow_up.action in ("check", "explain", "definition", "device", "first_letter", "solve"):
        return follow_up._replace(subject=clue)
    letters = follow_up.argument if follow_up and follow_up.action in ("letters", "blanks") else ""
    if tail and not follow_up:
        clue, tail = rest, ""  # known letters, or a number that is part of the clue
    asks_for_hint = (
        follow_up and follow_up.action == "hint" or re.search(rf"(?i)\b(?:{phrases.HINT}|help|stuck)\b", lead)
    )
    if asks_for_hint or wants_hint(f"{lead} {tail}"):
        return Intent("start_hints", letters, clue)
    if re.search(r"(?i)\b(?:solve|answer)\b", lead):
        return Intent("solve", letters, clue)
    # A request that could not be told from the clue is still no reason to risk a spoiler.
    return Intent("start_hints" if wants_hint(clue) else "paste", letters, clue)


def _split_lead(text: str) -> tuple[str, str]:
    """Splits a request from the clue that follows it. 'Hint of garlic…' and 'Help doctor…' are clues."""
    ends: list[int] = []
    end = 0
    while word := _LEAD_WORD.match(text, end):
        end = word.end()
        if ends or re.search(rf"(?i)\b(?:{phrases.REQUEST_WORDS})\b", word[0]):
            ends.append(end)
    for end in ends:
        if mark := re.match(r'(?::|[-–—] |(?="))\s*', text[end:]):
            return text[:end], text[end + mark.end() :]
    if (spoken := re.match(r'([^:"(]*): ?', text)) and wants_hint(spoken[1]):
        return spoken[1], text[spoken.end() :]
    for end in ends:
        is_request = len(text[:end].split()) > 1 and not text.istitle() or re.match(r"(?i)hint|solve|explain", text)
        if is_request and re.match(r"(?!I\b)[A-Z][^A-Z]", text[end:]):
            return text[:end], text[end:]
    plain = re.match(phrases.PLAIN_REQUESTS, text)
    return (plain[0], text[plain.end() :]) if plain and plain.end() in ends else ("", text)


def _split_tail(text: str) -> tuple[str, str]:
    """Splits a clue, with its enumeration, from what follows. Quotation marks around the whole clue are dropped."""
    before, _, after = split_enumeration(text)
    clue = text[: len(text) - len(after)]
    if before.startswith('"') and '"' not in before[1:-1] and (before.endswith('"') or after.startswith('"')):
        clue = clue.replace('"', "")
    return clue, after.lstrip(' ",;:-–—').rstrip() if re.search(r"\w", after) else ""
