"""Reads what a model wrote, and writes the replies that an adapter is trained to give."""

import re

from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.limits import MOST_ANSWER_LETTERS, MOST_CLUE_CHARACTERS

_ANSWER = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_MARKDOWN = str.maketrans("", "", '*_`"“”')


def read_answers(reply: str) -> list[str]:
    """The letters of each `answer:` line, or of a reply that is only an answer."""
    lines = _labelled("answer", reply) or [reply]
    cleaned = (line.translate(_MARKDOWN).partition("(")[0].strip().rstrip(".!") for line in lines)
    return [
        letters
        for line in cleaned
        if 0 < len(letters := letters_of(line)) <= MOST_ANSWER_LETTERS and _ANSWER.fullmatch(line)
    ]


def read_wordplay(reply: str, clue: Clue) -> tuple[str, str] | None:
    """The clue with its definition in braces, and the wordplay; None unless both are there."""
    definitions, wordplays = _labelled("definition", reply), _labelled("wordplay", reply)
    if not definitions or not wordplays:
        return None
    marked = mark(clue, re.findall(r"\{([^{}]+)\}", definitions[0]) or [definitions[0].translate(_MARKDOWN)])
    return (marked, wordplays[0][:MOST_CLUE_CHARACTERS]) if marked else None


def read_proof(reply: str, header: str) -> str:
    """The reply, under the header if it is only the function's body."""
    if re.search(r"\bdef\s+\w+\s*\(", reply) or not re.search(r"^\s+assert\b", reply, re.MULTILINE):
        return reply
    return header + re.sub(r"^```\w*\n?", "", reply, flags=re.MULTILINE)


def read_yes(reply: str) -> bool:
    return bool(re.match(r"\W*yes\b", reply, re.IGNORECASE))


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


def _labelled(label: str, reply: str) -> list[str]:
    """What follows `label:` on each line that has it, through any Markdown."""
    pattern = rf"^[ \t>#*_`\d.)-]*(?:final )?{label}[*_`]*:(?:\*\*|__)?(.*)$"
    return [value for line in re.findall(pattern, reply, re.IGNORECASE | re.MULTILINE) if (value := line.strip())]
