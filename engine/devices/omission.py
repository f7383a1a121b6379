"""A deletion whose indicator itself names the letters: "nameless" drops N."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment, Operation
from cluewright.engine.devices.mapped import cut_notation
from cluewright.engine.devices.places import LOSING
from cluewright.engine.devices.setting import Find, Setting, pieces_beside
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced, taken
from cluewright.engine.faults import Fault
from cluewright.engine.words import singulars, spaced_keys

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

OWN_COST = 1.5
LONGEST_OMITTED = 3
_NAMING = (
    "(?P<lacked>[A-Z]{3,}) ?(?:LESS(?:LY)?|FREE)"
    f"|(?:{LOSING}) ONE OF (?:ITS |THE )?(?:TWO )?"
    "(?P<several>[A-Z]+S|[A-Z]*MEN|PENCE)|(?P<idiom>ANONYMOUS(?:LY)?|UNNAMED|UNMARRIED|UNLOVED)"
)
_IDIOMS = {"ANONYMOUS": "name", "ANONYMOUSLY": "name", "UNNAMED": "name", "UNMARRIED": "married", "UNLOVED": "love"}
OMIT = Signal(
    "OMIT",
    "drop {omitted} from {0}",
    ("dropping the letter that it names", "take this literally"),
    "nameless, timeless",
    pattern=_NAMING,
    covered_by="DELETE",
)


def _omitted(cue: str, lexicon: Lexicon) -> list[str]:
    """The letters that the indicator could name."""
    named = re.fullmatch(OMIT.pattern, spaced_keys(cue))
    if named is None:
        return []
    names = singulars(named["several"]) if named["several"] else [named["lacked"] or _IDIOMS[named["idiom"]]]
    if named["lacked"] and named["lacked"].endswith("I"):  # penniless
        names.append(named["lacked"][:-1] + "Y")
    return [letters for name in names for letters in lexicon.abbreviations(name) if len(letters) <= LONGEST_OMITTED]


def _without(source: str, omitted: str) -> set[str]:
    """At any one place, or at all of them."""
    cuts = [match.start() for match in re.finditer(f"(?={omitted})", source)]
    return {source[:cut] + source[cut + len(omitted) :] for cut in cuts} | {source.replace(omitted, "")} - {source, ""}


class Omission(Operation):
    name = "omission"
    signals = (OMIT,)
    hint = "There's a deletion: the indicator itself says which letter goes.", "Subtract something."
    family = "cut"
    fodder = "LITERAL"
    examples = (Specimen("Timeless wagon is vehicle", "CAR", "vehicle", {"wagon": "CART"}),)
    counter_examples = (Specimen("Timeless wagon is skill", "ART", "skill", {"wagon": "CART"}),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        omitted = {mark: _omitted(mark.phrase.text, setting.lexicon) for mark, _ in setting.indicators(OMIT)}
        for indicator, piece, cost in pieces_beside(setting, OMIT) if any(omitted.values()) else ():
            for letters in sorted({rest for each in omitted[indicator] for rest in _without(piece.letters, each)}):
                if setting.could_use(letters):
                    yield Find(cls(letters, (piece,), indicator), cost + OWN_COST)

    def ways(self) -> Iterator[Alignment]:
        source = self.parts[0].letters
        size = len(source) - len(self.letters)
        for cut in range(len(self.letters) + 1) if size > 0 else ():
            yield taken([*range(cut), *range(cut + size, len(source))])
        for letter in dict.fromkeys(source):
            yield taken(place for place, each in enumerate(source) if each != letter)

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if not any(self.letters in _without(self.parts[0].letters, each) for each in _omitted(self.cue, lexicon)):
            yield self.misread("does not name the letters that are dropped")

    def instruction(self, names: list[str]) -> str:
        kept = {place for _, place in self.alignments[0]}
        omitted = "".join(letter for place, letter in enumerate(self.parts[0].letters) if place not in kept)
        return OMIT.instruction.format(*names, omitted=omitted)

    def notation(self) -> str:
        return cut_notation(self)

    def working(self) -> str:
        return sliced(self)
