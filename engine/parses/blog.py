"""Reads what a blogger says of a clue, in shorthand or in prose, as far as it can be tied to the clue's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cluewright.engine.derivation import Kind
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import letters_of

LONGEST_READ = 700  # characters: the rest is anecdote
# Capitals, with any letters that are dropped from them in brackets: [c]LOCK, GET TO, IT S[a]D.
_DROPPED = r"[\[{][a-z'’ -]+[\]}]"
_WORD = rf"(?:{_DROPPED}|[A-ZÉ][A-ZÉ'’.-]*)+"
_RUN = rf"(?<![A-Za-z]){_WORD}(?: {_WORD})*(?![a-z])"
_GLOSS = r"\)*[*<]? ?(?:\((?P<bracketed>[^()]*)|= ?[\"“‘](?P<equated>[^\"”’]*))"
_ITEM = re.compile(rf"(?P<run>{_RUN})(?=(?:[\"”]?{_GLOSS})?)")
_QUOTED = re.compile(r"[\"“‘]([^\"”]+?)[\"”’](?![a-z])")
_ANAGRAM_OF = re.compile(rf"[Aa]nagram (?:\([^()]*\) |\[[^\[\]]*\] )?of (?P<fodder>{_RUN}|[\"“‘][^\"”’]+)")
_KINDS = {
    Kind.DOUBLE_DEFINITION: re.compile(r"(double|triple|two|three)[ -](def|meaning)|\bdd\b|satisfies \S.* and ", re.I),
    Kind.AND_LIT: re.compile(r"& ?lit|all[ -]in[ -]one", re.I),
    Kind.CRYPTIC_DEFINITION: re.compile(r"cryptic def|\bcd\b", re.I),
}


@dataclass(frozen=True)
class Mention:
    """A run of capitals."""

    words: tuple[str, ...]  # with any dropped letters put back
    kept: str
    dropped: tuple[str, ...]
    glosses: tuple[Phrase, ...]  # the clue words that its note quotes; the first is what it comes from

    @property
    def letters(self) -> str:
        return "".join(self.words)


@dataclass(frozen=True)
class Account:
    kind: Kind
    mentions: tuple[Mention, ...]
    fodders: tuple[str, ...]  # of each anagram, less any letters in brackets
    has_anagram: bool


def read_account(text: str, words: Words) -> Account:
    text = text[:LONGEST_READ]
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.search(text[:120])), Kind.WORDPLAY)
    mentions = tuple(mention for match in _ITEM.finditer(text) if (mention := _mention(match, words)).kept)
    fodders = [
        *_starred(text),
        *(_kept(match["fodder"]) or key_of(match["fodder"]) for match in _ANAGRAM_OF.finditer(text)),
    ]
    return Account(kind, mentions, tuple(fodders), "*" in text or "anag" in text.lower())


def _kept(text: str) -> str:
    return "".join(letters_of(re.sub(_DROPPED, "", run)) for run in re.findall(_RUN, text))


def _mention(match: re.Match[str], words: Words) -> Mention:
    note = match["bracketed"] or match["equated"] or ""
    fragments = [*re.split(r"[,;=*<–—]| - |i\.e\.", note), *_QUOTED.findall(note), note]
    glosses = dict.fromkeys(phrase for fragment in fragments if key_of(fragment) for phrase in words.find(fragment))
    return Mention(
        tuple(map(letters_of, match["run"].split())),
        _kept(match["run"]),
        tuple(map(letters_of, re.findall(_DROPPED, match["run"]))),
        tuple(glosses),
    )


def _starred(text: str) -> Iterator[str]:
    """The fodder of (FODDER)*, *(FODDER) and FODDER*. Notes within it give no letters."""
    openings: list[int] = []
    for place, sign in enumerate(text):
        if sign == "(":
            openings.append(place)
        elif sign == ")" and openings:
            start = openings.pop()
            if text[place + 1 : place + 2] == "*" or text[:start].endswith("*"):
                inside = text[start + 1 : place]
                yield _kept(re.sub(r"\([^()]*[a-z]{2}[^()]*\)", _unless_note, inside)) or key_of(inside)
    yield from map(_kept, re.findall(rf"({_RUN})\*", text))


def _unless_note(brackets: re.Match[str]) -> str:
    return brackets[0] if re.match(rf"\({_RUN}", brackets[0]) else " + "


def places_of_mentions(text: str) -> list[range]:
    """Where each of an account's mentions stands in its text."""
    return [range(*match.span("run")) for match in _ITEM.finditer(text[:LONGEST_READ]) if _kept(match["run"])]
