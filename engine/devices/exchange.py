"""A substitution whose indicator itself names the letters: "changing sides" turns L to R, or R to L."""

import re
from collections.abc import Iterator
from itertools import permutations, product
from typing import TYPE_CHECKING

from cluewright.engine.derivation import OWN, Alignment, Operation
from cluewright.engine.devices.setting import Find, Setting, pieces_beside
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced
from cluewright.engine.faults import Fault
from cluewright.engine.words import spaced_keys

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

OWN_COST = 1.5
# The sets of letters within which each noun lets one be changed for another.
_SETS = {"SIDE": ["LR"], "HAND": ["LR"], "WING": ["LR"], "POLE": ["NS"], "PARTNER": ["NS", "EW"], "SEX": ["MF"]}
_SETS |= {"GENDER": ["MF"], "DIRECTION": ["NSEW", "LR"], "BEARING": ["NSEW"], "TEMPERATURE": ["HC"]}
_NOUN = "|".join(_SETS)
_CHANGING = "(?:CHANG|SWITCH|SWAPP?|EXCHANG|ALTER|TRAD)(?:E|ES|S|ED|ING)?"
EXCHANGE = Signal(
    "EXCHANGE",
    "change {old} to {new} in {0}",
    ("one letter changing into another", "switch"),
    "changing sides, changing hands",
    pattern=(
        f"(?:HAVING |AFTER |WITH )?(?:A )?(?:(?:{_CHANGING}|NEW|DIFFERENT)(?: OF| IN)?(?: ITS)? (?P<noun>{_NOUN})S?"
        f"|(?P<fronted>{_NOUN})S? {_CHANGING})"
        f"|(?:(?:GOING|GOES|MOVING|MOVES|MOVED|TURNING|TURNS|TURNED|{_CHANGING}) )?"
        "FROM (?P<old>[A-Z]+) TO (?P<new>[A-Z]+)"
    ),
    covered_by="SUBSTITUTE",
)


def _changes(cue: str, lexicon: Lexicon) -> list[tuple[str, ...]]:
    """Pairs of an old letter and a new."""
    named = re.fullmatch(EXCHANGE.pattern, spaced_keys(cue))
    if named is None:
        return []
    if noun := named["noun"] or named["fronted"]:
        return [pair for letters in _SETS[noun] for pair in permutations(letters, 2)]
    olds, news = ([each for each in lexicon.abbreviations(named[end]) if len(each) == 1] for end in ("old", "new"))
    return [pair for pair in product(olds, news) if pair[0] != pair[1]]


def _changed(source: str, changes: list[tuple[str, ...]]) -> list[str]:
    """At any one place; at every place; or both ways at once."""
    found = []
    for old, new in changes:
        found += [source[:at] + new + source[at + 1 :] for at, letter in enumerate(source) if letter == old]
        found.append(source.replace(old, new))
        if (new, old) in changes:
            found.append(source.translate(str.maketrans(old + new, new + old)))
    return [letters for letters in dict.fromkeys(found) if letters != source]


class Exchange(Operation):
    name = "exchange"
    signals = (EXCHANGE,)
    hint = "There's a substitution: the indicator itself says which letter changes.", "Swap something."
    is_compact = False
    examples = (
        Specimen("Correct, changing sides, for lamp", "LIGHT", "lamp", {"Correct": "RIGHT"}),
        Specimen("Darkness, from north to left, for lamp", "LIGHT", "lamp", {"Darkness": "NIGHT", "north": "N"}),
    )
    counter_examples = (Specimen("Correct, changing sides, for darkness", "NIGHT", "darkness", {"Correct": "RIGHT"}),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        changes = {mark: _changes(mark.phrase.text, setting.lexicon) for mark, _ in setting.indicators(EXCHANGE)}
        for indicator, piece, cost in pieces_beside(setting, EXCHANGE) if any(changes.values()) else ():
            changed = _changed(piece.letters, changes[indicator]) if len(piece.letters) > 2 else []
            for letters in filter(setting.could_use, changed):
                yield Find(cls(letters, (piece,), indicator), cost + OWN_COST + len(changes[indicator]) / 10)

    def ways(self) -> Iterator[Alignment]:
        pairs = enumerate(zip(self.parts[0].letters, self.letters, strict=False))
        if len(self.parts[0].letters) == len(self.letters):
            yield [(0 if old == new else OWN, place) for place, (old, new) in pairs]

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if self.letters not in _changed(self.parts[0].letters, _changes(self.cue, lexicon)):
            yield self.misread("does not name the letters that change")

    def _first_change(self) -> tuple[str, str]:
        return next(pair for pair in zip(self.parts[0].letters, self.letters, strict=True) if pair[0] != pair[1])

    def instruction(self, names: list[str]) -> str:
        old, new = self._first_change()
        return EXCHANGE.instruction.format(*names, old=old, new=new)

    def notation(self) -> str:
        old, new = self._first_change()
        return f"{self.parts[0].grouped()} with {old} changed ({self.cue}) to {new}"

    def working(self) -> str:
        return sliced(self)
