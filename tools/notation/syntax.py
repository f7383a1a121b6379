"""Splits notation into its terms, their notes and the words that join them, or shows where it cannot."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from cluewright.engine.derivation import Kind
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.parses.blog import LONGEST_READ, Mention, places_of_mentions, read_account
from cluewright.engine.words import Words, key_of
from cluewright.formats.errors import InputError
from cluewright.formats.text import plain_text

EXAMPLE = "B (bishop) in ALE (beer)"
CONTEXT = 30  # characters shown on each side of an error
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPENS_WITH_LETTERS = re.compile(r"""[(*"“]*(?:[\[{][a-z' ]+[\]}])?[A-Z]+(?![a-z])""")
_STRAY_SIGN = re.compile(r"""[^\w\s()\[\]{}+*<>←=,.;:!/&'"‘’“”–—−?-]|_|\?(?!\W*$)""")
_JARGON = tuple(device.name[:4] for device in DEVICES)  # bloggers shorten and inflect these names as they please
_OPERATOR = r"\+|\b(?:in|inside|around|minus|after|before)\b"
_DANGLING = re.compile(rf"(?:^|\()\s*(?P<first>\+)|(?P<second>{_OPERATOR})\s*(?=\+|\)|$)")


class NotationError(InputError):
    """Its message marks the place."""

    def __init__(self, cause: str, text: str, place: int) -> None:
        before, after = text[max(0, place - CONTEXT) : place], text[place : place + CONTEXT]
        shown = f"{'…' * (place > CONTEXT)}{before}>>>{after}{'…' * (len(text) > place + CONTEXT)}"
        super().__init__(f"cannot read the parse at character {place + 1}: {cause}: {shown}")
        self.cause, self.text, self.place = cause, text, place

    def __reduce__(self) -> tuple[type, tuple[str, str, int]]:
        return type(self), (self.cause, self.text, self.place)


@dataclass(frozen=True)
class Term:
    """Letters, and what the brackets after them say."""

    mention: Mention
    place: range  # in the text
    note: str
    is_aside: bool  # it stands within another's note

    @property
    def letters(self) -> str:
        return self.mention.letters


@dataclass(frozen=True)
class Notation:
    text: str
    kind: Kind
    terms: tuple[Term, ...]
    notes: tuple[str, ...]
    outline: str  # the text with its notes blanked out

    def joins(self) -> Iterator[tuple[Term, str, Term]]:
        """Each two terms in a row, with the sign or words between them."""
        for left, right in pairwise(term for term in self.terms if not term.is_aside):
            between = self.outline[left.place.stop : right.place.start]
            yield left, " ".join(re.findall(r"[+−–-]|\w+", between.lower())), right

    def error(self, cause: str, term: Term) -> NotationError:
        return NotationError(cause, self.text, term.place.start)


def read_notation(text: str, words: Words, lexicon: Lexicon) -> Notation:
    if len(text) > LONGEST_READ:
        raise InputError(f"the parse is longer than the limit of {LONGEST_READ:,} characters")
    text = plain_text(text)
    if not re.search(r"[(\[{]", words.text):  # a note may quote half of a clue's own pair of brackets
        _check_brackets(text)
    text = _in_one_style(text, words)
    notes = list(_notes(text, words))
    outline = "".join(" " if any(at in note for note in notes) else sign for at, sign in enumerate(text))
    _check_outline(outline, text, words, lexicon)

    account = read_account(text, words)
    terms = tuple(
        Term(mention, place, _note_after(place.stop, text, words), any(place.start in note for note in notes))
        for mention, place in zip(account.mentions, places_of_mentions(text), strict=True)
    )
    said = tuple(text[note.start + 1 : note.stop - 1] for note in notes)
    return Notation(text, account.kind, terms, said, outline)


def _check_brackets(text: str) -> None:
    opened: list[int] = []
    for place, sign in enumerate(text):
        if sign in _CLOSERS:
            opened.append(place)
        elif sign in _CLOSERS.values():
            if not opened:
                raise NotationError(f'this "{sign}" closes nothing', text, place)
            if (text[opened[-1]] == "(") != (sign == ")"):
                break
            opened.pop()
    if opened:
        raise NotationError(f'this "{text[opened[-1]]}" is never closed', text, opened[-1])


def _check_outline(outline: str, text: str, words: Words, lexicon: Lexicon) -> None:
    for sign in _STRAY_SIGN.finditer(outline):
        if sign[0] not in words.text:
            raise NotationError(f'"{sign[0]}" means nothing here', text, sign.start())
    for match in _DANGLING.finditer(outline):
        place = match.start(match.lastgroup or 0)
        if (operator := match["first"] or match["second"]) == "+" or not words.find(operator):
            raise NotationError(f'"{operator}" needs letters on both sides', text, place)
    for word in re.finditer(r"(?<![\w\[{'’])[a-z]{4,}(?![\w\]}'’])", re.sub(r'["“].*?["”]', _blank, outline)):
        if not (lexicon.knows(word[0]) or key_of(word[0]) in words.key(0, len(words)) or word[0].startswith(_JARGON)):
            raise NotationError(f'"{word[0]}" is neither in the clue nor an instruction', text, word.start())


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _in_one_style(text: str, words: Words) -> str:
    """Bloggers differ: this rewrites cheAP, che[AP], CAR(t), B [bishop] and A(B)LE."""

    def dropped(match: re.Match[str]) -> str:
        return match[0] if len(match["letters"]) > 1 and words.find(match["letters"]) else f"[{match['letters']}]"

    def mixed(match: re.Match[str]) -> str:
        return match[0] if match[0] in words.text else re.sub("[a-z]+", r"[\g<0>]", match[0])

    text = re.sub(r"(?<=[a-z])\[([A-Z]+)\]|\[([A-Z]+)\](?=[a-z])", r"\1\2", text)
    text = re.sub(r"(?<=[A-Z] )\[([^\[\]]+)\](?![A-Z])", lambda m: f"({m[1]})" if _is_gloss(m, words) else m[0], text)
    text = re.sub(r"(?:(?<=[A-Z])|(?=\(-?[a-z]+\)[A-Z]))\(-?(?P<letters>[a-z]+)\)", dropped, text)
    text = re.sub(r"\b(?=\w*[a-z])(?:[a-z]+[A-Z]|[A-Z]{2}|[A-Z][a-z]+[A-Z])[A-Za-z]*\b", mixed, text)
    return re.sub(r"\b([A-Z]+)\(([A-Z]+)\)([A-Z]+)\b", r"(\1\3 around \2)", text)


def _is_gloss(match: re.Match[str], words: Words) -> bool:
    """Square brackets hold a note, and not a dropped word, unless the capitals before them come just before it too."""
    before = key_of(match.string[: match.start()].split()[-1])
    return bool(words.find(match[1])) and before + key_of(match[1]) not in words.key(0, len(words))


def _closing(text: str, start: int) -> int:
    """Just past the bracket that closes the one at `start`."""
    depth = 0
    for bracket in re.finditer(r"[()]", text[start:]):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return start + bracket.end()
    return len(text)


def _is_note(text: str, start: int, words: Words) -> bool:
    """As against brackets that group letters."""
    inside = text[start + 1 : _closing(text, start) - 1]
    if text[start + len(inside) + 2 :][:1] in ("*", "<") or text[:start].endswith("*"):
        return False
    follows_letters = re.search(r"""[A-Z\]}][)*<"”]* ?$""", text[:start])
    is_quotation = follows_letters and words.find(re.split("[,(]", inside)[0]) and re.search("[a-z]|^[A-Z]+$", inside)
    return bool(is_quotation) or not _OPENS_WITH_LETTERS.match(inside)


def _notes(text: str, words: Words) -> Iterator[range]:
    end = 0
    for bracket in re.finditer(r"\(", text):
        if bracket.start() >= end and _is_note(text, bracket.start(), words):
            yield range(bracket.start(), end := _closing(text, bracket.start()))


def _note_after(end: int, text: str, words: Words) -> str:
    gap = re.compile(r"""[)*<"”’ ]*(?=\()""").match(text, end)
    return text[gap.end() + 1 : _closing(text, gap.end()) - 1] if gap and _is_note(text, gap.end(), words) else ""
