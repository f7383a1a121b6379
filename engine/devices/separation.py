"""Lift and separate: one word that must be read as an instruction and its fodder, as "Gateshead" gives G."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from cluewright.engine.derivation import OWN, Alignment, Operation
from cluewright.engine.devices import reversal, selection, trim
from cluewright.engine.devices.setting import Find, Setting, pieces_beside
from cluewright.engine.devices.signals import IndexMap, Signal, Specimen
from cluewright.engine.devices.writing import sliced, taken, whole
from cluewright.engine.faults import Fault
from cluewright.formats.clue import letters_of

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

OWN_COST = 3.0
_Maps = Callable[[int], list[IndexMap]]
_PREFIXES: dict[str, _Maps] = {"MID": selection.heart, "SEMI": trim.halves, "HALF": trim.halves}
_PREFIXES |= dict.fromkeys(["UP", "BACK"], reversal.backwards)
_SUFFIXES: dict[str, _Maps] = dict.fromkeys(["HEAD", "TOP", "FRONT", "LEADER"], selection.first)
_SUFFIXES |= dict.fromkeys(["END", "TAIL"], selection.last) | {"HEART": selection.heart}
_SUFFIXES |= dict.fromkeys(["BACK", "UP", "ABOUT", "OVER"], reversal.backwards)
_INSIDE = "IN"  # this one takes a piece from beside the word: "amateur indeed" is LAY in DEED

SEPARATE = Signal(
    "SEPARATE",
    'read it as "{split}"{placing}',
    ("a word to be split in two", "lift and separate"),
    "Gateshead, midnight, indeed",
    pattern=f"(?:{'|'.join([*_PREFIXES, _INSIDE])})[A-Z]{{3,}}|[A-Z]{{3,}}(?:{'|'.join(_SUFFIXES)})",
)


class Split(NamedTuple):
    text: str  # the two words
    fodder: str
    letters: str  # what they give; for "in", the fodder itself


def _splits(word: str) -> Iterator[Split]:
    readings = [
        (f"{start} {word[len(start) :]}", word[len(start) :], _PREFIXES[start])
        for start in _PREFIXES
        if word.startswith(start)
    ]
    for end, maps in _SUFFIXES.items():
        if (stem := word.removesuffix(end)) != word:
            readings.append((f"{stem} {end}", stem, maps))
            if stem.endswith("S") and maps is not reversal.backwards:
                readings.insert(0, (f"{stem[:-1]}'s {end}", stem[:-1], maps))
    for text, fodder, maps in readings:
        for each in maps(len(fodder)) if len(fodder) > 2 else ():
            yield Split(text.lower(), fodder, "".join(fodder[place] for place in each.places))


class Separation(Operation):
    """It has no parts, or one that goes inside the rest of a word that starts with "in"."""

    name = "separation"
    signals = (SEPARATE,)
    hint = "One word of the clue must be split in two, and read as an instruction.", "Prise something apart."
    examples = (
        Specimen("Gateshead price for fireplace", "GRATE", "fireplace", {"price": "RATE", "opening": "GATE"}),
        Specimen("Amateur indeed is postponed", "DELAYED", "postponed", {"Amateur": "LAY", "act": "DEED"}),
    )
    counter_examples = (Specimen("Gateshead price for box", "CRATE", "box", {"price": "RATE", "opening": "GATE"}),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        holders = {}
        for indicator, cost in setting.indicators(SEPARATE):
            word = letters_of(indicator.phrase.text)
            for split in _splits(word) if len(indicator.phrase.indexes) == 1 else ():
                if setting.lexicon.knows(split.fodder):
                    yield Find(cls(split.letters, (), indicator), cost + OWN_COST)
            if word.startswith(_INSIDE) and setting.could_use(word[2:]) and setting.lexicon.knows(word[2:]):
                holders[indicator] = word[2:]
        for indicator, piece, cost in pieces_beside(setting, SEPARATE) if holders else ():
            outer = holders.get(indicator, "")
            if piece.phrase.start < indicator.phrase.start and outer and setting.could_use(outer + piece.letters):
                for letters in dict.fromkeys(outer[:at] + piece.letters + outer[at:] for at in range(1, len(outer))):
                    yield Find(cls(letters, (piece,), indicator), cost + OWN_COST)

    def _split(self) -> Split | None:
        word = letters_of(self.cue)
        if self.parts:
            return Split(f"in {word[2:].lower()}", word[2:], word[2:]) if word.startswith(_INSIDE) else None
        return next((split for split in _splits(word) if split.letters == self.letters), None)

    def ways(self) -> Iterator[Alignment]:
        split = self._split()
        if split and not self.parts:
            yield taken(range(len(self.letters)), OWN)
        for at in range(1, len(split.fodder)) if split and self.parts else ():
            if split and split.fodder[:at] + self.parts[0].letters + split.fodder[at:] == self.letters:
                outer = taken(range(len(split.fodder)), OWN)
                yield outer[:at] + whole(self, 0) + outer[at:]

    def is_in_order(self) -> bool:
        assert self.indicator
        return all(part.extent().start < self.indicator.phrase.start for part in self.parts)

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        split = self._split()
        if not (split and lexicon.knows(split.fodder)):
            yield self.misread("does not split into an instruction and a word")

    def spellings(self) -> Iterator[str]:
        split = self._split()
        return iter([split.fodder] if split else [])

    def instruction(self, names: list[str]) -> str:
        split = self._split()
        assert split
        return SEPARATE.instruction.format(split=split.text, placing=f", and put {names[0]} there" if names else "")

    def notation(self) -> str:
        split = self._split()
        assert split
        made = f"{self.parts[0].grouped()} inside {split.fodder}" if self.parts else self.letters
        return f'{made} ({self.cue}, read as "{split.text}")'

    def working(self) -> str:
        return sliced(self)
