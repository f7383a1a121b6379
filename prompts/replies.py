"""Reads what a model wrote, and writes the replies that an adapter is trained to give."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.limits import MOST_ANSWER_LETTERS, MOST_CLUE_CHARACTERS

_WORDS = r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*"
_CAPITALS = re.compile(r"[A-Z]+(?:[ '’-][A-Z]+)*(?= [a-z])")
_REASON = re.compile(r"[(\[;:—–=→]|\s-+\s|--")
_STOP = re.compile(r"[,.!?]")  # which may start a reason, or stand inside the answer
_MARKDOWN = str.maketrans("", "", '*_`"“”')
_THOUGHTS = re.compile(r"<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_LINE = re.compile(
    r"[\s>#*_`\d.)-]*(?:the |my )?(?:(?P<chosen>final|best) )?"
    r"(?P<label>answer|definition|wordplay)[*_`]*(?::|(?<=answer)(?P<prose> is\b:?))(?:\*\*|__)?(?P<value>.*)",
    re.IGNORECASE,
)
_GIVING_UP = re.compile(r"\bgive up\b|\bno (?:answer|idea)\b|\b(?:don.t|do not) know\b|\bnot sure\b", re.IGNORECASE)


@dataclass
class Guess:
    letters: str
    lines: dict[str, str]  # its `definition` and `wordplay`, if it has them


def read_guesses(reply: str, clue: Clue | None = None) -> list[Guess]:
    """Each `answer:` line, or a reply that is only an answer. The one that the model stands by comes first.

    That is the one called best or final; or else the first in the last list, since a model may change its mind.
    """
    reply = spoken(reply)
    found: list[tuple[tuple[bool, bool, int], Guess]] = []
    lines: dict[str, str] = {}  # those that come before their answer
    interruptions = 0
    for line in filter(str.strip, reply.splitlines()):
        if not (match := _LINE.fullmatch(line)):
            interruptions += 1
        elif (label := match["label"].lower()) != "answer":
            is_next = not found or label in found[-1][1].lines
            (lines if is_next else found[-1][1].lines)[label] = match["value"].strip()
        elif letters := _letters(match["value"], clue, needs_capitals=bool(match["prose"])):
            found.append(((bool(match["chosen"]), not match["prose"], interruptions), Guess(letters, lines)))
            lines = {}
    if not found:
        bare = reply.translate(_MARKDOWN).partition("(")[0].strip().rstrip(".!")
        letters = _letters(bare, clue) if re.fullmatch(_WORDS, bare) and (bare.isupper() or not gives_up(bare)) else ""
        return [Guess(letters, {})] if letters else []
    found[-1][1].lines |= lines  # said again, after the answer
    guesses: dict[str, Guess] = {}
    for _, guess in sorted(found, key=lambda each: each[0], reverse=True):
        first = guesses.setdefault(guess.letters, guess)
        first.lines = guess.lines | first.lines
    return list(guesses.values())


def read_answers(reply: str) -> list[str]:
    return [guess.letters for guess in read_guesses(reply)]


def read_answer(reply: str, clue: Clue) -> str:
    """The letters that the model stands by, if any."""
    return next((guess.letters for guess in read_guesses(reply, clue)), "")


def gives_up(reply: str) -> bool:
    return bool(_GIVING_UP.search(spoken(reply)))


def spoken(reply: str) -> str:
    """A reply without its thoughts. Some servers put the opening tag in the prompt."""
    return _THOUGHTS.sub("", reply).rpartition("</think>")[2]


def read_wordplay(reply: str, clue: Clue) -> tuple[str, str] | None:
    """The clue with its definition in braces, and the wordplay; None unless both are there."""
    matches = filter(None, map(_LINE.fullmatch, reversed(spoken(reply).splitlines())))
    lines = {match["label"].lower(): value for match in matches if (value := match["value"].strip())}
    definition, wordplay = parse_of(lines, clue)
    return (definition, wordplay) if definition and wordplay else None


def parse_of(lines: Mapping[str, str], clue: Clue) -> tuple[str, str]:
    """The clue with its definition in braces, and the wordplay. Either is empty if it is missing or unreadable."""
    definition = lines.get("definition", "")
    marked = mark(clue, definitions_in(definition) or [definition.translate(_MARKDOWN)])
    return marked or "", lines.get("wordplay", "")[:MOST_CLUE_CHARACTERS]


def definitions_in(marked: str) -> list[str]:
    return re.findall(r"\{([^{}]+)\}", marked)


def is_cryptic_definition(wordplay: str) -> bool:
    return bool(re.search(r"cryptic def|^\W*(?:cd|none|(?:a )?pun)\W*$", wordplay, re.IGNORECASE))


def read_proof(reply: str, header: str) -> str:
    """The reply, under the header if it is only the function's body."""
    reply = spoken(reply)
    if re.search(r"\bdef\s+\w+\s*\(", reply) or not re.search(r"^\s+assert\b", reply, re.MULTILINE):
        return reply
    return header + re.sub(r"^```\w*\n?", "", reply, flags=re.MULTILINE)


def read_yes(reply: str) -> bool:
    return bool(re.match(r"\W*yes\b", spoken(reply), re.IGNORECASE))


def mark(clue: Clue, definitions: list[str]) -> str | None:
    """The clue with these phrases in braces; None unless each is in the clue."""
    text = clue.text
    for phrase in map(str.strip, definitions):
        places = list(re.finditer(rf"(?<![\w{{]){re.escape(phrase)}(?![\w}}])", text, re.IGNORECASE))
        if not phrase or not places:
            return None
        start, end = places[0 if places[0].start() == 0 else -1].span()
        text = f"{text[:start]}{{{text[start:end]}}}{text[end:]}"
    return text if definitions else None


def answer_reply(answer: str) -> str:
    return f" {answer}"


def wordplay_reply(definition: str, wordplay: str) -> str:
    return f"definition: {definition}\nwordplay: {' '.join(wordplay.split())}"


def _letters(value: str, clue: Clue | None, needs_capitals: bool = False) -> str:
    """An answer, without the length or reason that may follow it."""
    parts = _STOP.split(_REASON.split(value.translate(_MARKDOWN).strip(), maxsplit=1)[0])
    whole = " ".join(" ".join(parts).split()).strip("'‘’")
    is_whole = clue and clue.length == len(letters_of(whole))
    answer = whole if is_whole else parts[0].strip(" '‘’")
    if clue and not is_whole and not answer.isupper() and gives_up(answer):
        return ""
    if not is_whole and (capitals := _CAPITALS.match(answer)) and len(capitals[0]) > 1:
        answer = capitals[0]
    is_answer = re.fullmatch(_WORDS, answer) and (answer.isupper() or not needs_capitals)
    return letters if is_answer and len(letters := letters_of(answer)) <= MOST_ANSWER_LETTERS else ""
