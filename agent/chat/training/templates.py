"""Reads the wordings, and says one of them.

A file has sections, `== label share` or `== <part>`, with a wording on each line. In a wording, `(a|b)` is a choice,
`[a|b]` a choice that may be left out, `<part>` a line of that part, `{name}` a value made by `Fillers`, `{slot:…}`
words that fill a slot, and `@label` the start of another label's words.
"""

import re
from collections.abc import Callable, Iterator
from importlib.resources import files
from random import Random
from typing import NamedTuple

_SIGN = re.compile(r"(<[a-z ]+>|\{[a-z ]+\}|\{[a-z]+:|@\w+|[()\[\]|}])")

Wording = list["str | Choice"]


class Choice(NamedTuple):
    options: list[Wording]
    opener: str  # "(", "[" or "{slot:"


class LabelledText(NamedTuple):
    """Part of a message, with what the tagger should make of it."""

    text: str
    label: str
    slot: str = "none"


class Wordings:
    def __init__(self) -> None:
        self.sections: dict[str, list[Wording]] = {}
        self.shares: dict[str, float] = {}
        self.lines: list[str] = []
        for file in sorted(files(__package__).joinpath("wordings").iterdir(), key=str):
            for line in file.read_text(encoding="utf-8").splitlines():
                if heading := re.fullmatch(r"== (<.+>|\w+) ?([\d.]*)", line):
                    section = self.sections[heading[1]] = []
                    if heading[2]:
                        self.shares[heading[1]] = float(heading[2])
                elif line and not line.startswith("#"):
                    self.lines.append(line)
                    section += _options(iter(_SIGN.split(line)))

    def say(self, section: str, chance: Random, fill: Callable[[str, str], list[LabelledText]]) -> list[LabelledText]:
        """One message. `fill` takes a value's name and the current label."""
        said: list[LabelledText] = []
        label = section if section[0] != "<" else "chatter"

        def add(wording: Wording, slot: str) -> None:
            nonlocal label
            for item in wording:
                if isinstance(item, Choice):
                    if item.opener != "[" or chance.random() < 0.4:
                        add(chance.choice(item.options), item.opener[1:-1] or slot)
                elif item in self.sections and item[0] == "<":
                    add(chance.choice(self.sections[item]), slot)
                elif item[0] == "@":
                    label = item[1:]
                elif item[0] == "{":
                    said.extend(fill(item[1:-1], label))
                else:
                    said.append(LabelledText(item, label, slot))

        add(chance.choice(self.sections[section]), "none")
        return said


def _options(signs: Iterator[str]) -> list[Wording]:
    options: list[Wording] = [[]]
    for sign in signs:
        if sign in (")", "]", "}"):
            break
        if sign == "|":
            options.append([])
        elif sign in ("(", "[") or re.fullmatch(r"\{[a-z]+:", sign):
            options[-1].append(Choice(_options(signs), sign))
        elif sign.strip():
            options[-1].append(sign.strip())
    return options
