"""A part with its letters cycled, its ends swapped, or some letters moved."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.mapped import Mapped
from cluewright.engine.devices.signals import IndexMap, Rule, Signal, Specimen
from cluewright.engine.devices.writing import sliced, taken
from cluewright.engine.faults import Fault
from cluewright.engine.words import spaced_keys

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

LONGEST_CYCLED = 30
LONGEST_WITH_A_LETTER_MOVED = 15
_FRONT = "(?:ITS |THE )?(?:FIRST|START|HEAD|TOP|FRONT|LEADER|BEGINNING)(?: LETTER)?"
_BACK = "(?:ITS |THE )?(?:LAST|END|FINISH|TAIL|BOTTOM|BACK|REAR)(?: LETTER)?"
_MOVING = "(?:MOVING|MOVED|MOVES|SHIFTING|SHIFTED|PUTTING|PUT|SENT|SENDING|GOING|GOES|BROUGHT|BRINGING)"
_SWAPPING = "(?:SWAPP|SWITCH|EXCHANG|INTERCHANG|TRAD|CHANG)(?:ED|ING)(?: PLACES| ROUND| OVER)?"
_TO = f"(?: {_MOVING})? TO "
_END_TO_END = re.compile(f"(?:{_MOVING} |WITH )?(?:(?P<first>{_FRONT}){_TO}{_BACK}|{_BACK}{_TO}{_FRONT})")
_ENDS = f"(?:{_FRONT} AND {_BACK}S?|(?:ITS )?(?:ENDS|EXTREMES|TIPS))"
_ENDS_SWAP = f"(?:WITH )?{_ENDS} {_SWAPPING}|{_SWAPPING} {_ENDS}"
_PAIR = (
    "(?:ITS |THE )?(?:(?:FIRST|LAST|MIDDLE|CENTRAL) (?:TWO|PAIR|COUPLE)(?: LETTERS)?|TWO (?:LETTERS|CHARACTERS)|HALVES)"
)
_PAIR_SWAP = f"(?:WITH )?{_PAIR} {_SWAPPING}|{_SWAPPING} {_PAIR}"


def cycles(length: int) -> list[IndexMap]:
    """From the first letter moved to the end, to the last moved to the front."""
    splits = range(1, length) if 2 < length <= LONGEST_CYCLED else ()
    return [IndexMap([*range(at, length), *range(at)], 1.2 if at in (1, length - 1) else 2.5) for at in splits]


def ends_swapped(length: int) -> list[IndexMap]:
    return [IndexMap([length - 1, *range(1, length - 1), 0], 2.0)] if length > 2 else []


def one_letter_moved(length: int) -> list[IndexMap]:
    starts = range(length) if 2 < length <= LONGEST_WITH_A_LETTER_MOVED else ()
    return [IndexMap(places, 4.5) for start in starts for places in _moved(length, range(start, start + 1))]


def _moved(length: int, moving: range) -> list[list[int]]:
    rest = [*range(moving.start), *range(moving.stop, length)]
    return [[*rest[:cut], *moving, *rest[cut:]] for cut in range(len(rest) + 1) if cut != moving.start]


MOVE = Signal(
    "MOVE",
    "move {1} in {0}",
    ("moving letters", "shift"),
    """cycling, cycles, cycled, rotating, moving, moved, shifted, shifting, head to tail, first to last, last to first,
    back to front, front to back, top to bottom, bottom to top, start to finish, swapping ends, changing ends,
    ends swapped, swapping halves, halves swapped, tail first, last first, switching sides""",
    pattern=f"{_ENDS_SWAP}|{_END_TO_END.pattern}|{_PAIR_SWAP}",
    rules=(Rule(cycles, hurdle=3.0), Rule(ends_swapped, hurdle=3.0), Rule(one_letter_moved, hurdle=8.0)),
)


class Movement(Mapped):
    """A second part, if any, names what moves."""

    name = "movement"
    signals = (MOVE,)
    hint = "Letters move to a new place in a word.", "Shift something along."
    family = "order"
    names_letters = True
    is_compact = False
    examples = (
        Specimen("Core, cycling, for planet", "EARTH", "planet", {"Core": "HEART"}),
        Specimen("Core, moving hot, for planet", "EARTH", "planet", {"Core": "HEART", "hot": "H"}),
    )
    counter_examples = (
        Specimen("Pitch, cycling, for rodent", "RAT", "rodent", {"Pitch": "TAR"}),
        Specimen("Core, last to first, for planet", "EARTH", "planet", {"Core": "HEART"}),
    )

    def ways(self) -> Iterator[Alignment]:
        if len(self.parts) == 1:
            yield from super().ways()
            return
        source, named = (part.letters for part in self.parts)
        for start in range(len(source)):
            if source.startswith(named, start):
                yield from map(taken, _moved(len(source), range(start, start + len(named))))

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        key = spaced_keys(self.cue)
        are_cycles = [self.is_spelt_by(taken(cycle.places)) for cycle in cycles(len(self.letters))]
        if isinstance(self.parts[0], Anagram):
            yield self.needless()
        if "CYCL" in key and not any(are_cycles):
            yield self.misread("keeps the letters in order, taking some from one end to the other")
        if re.fullmatch(_ENDS_SWAP, key) and not any(
            self.is_spelt_by(taken(each.places)) for each in ends_swapped(len(self.letters))
        ):
            yield self.misread("swaps the first and last letters")
        if (named := _END_TO_END.fullmatch(key)) and not any(are_cycles[:1] if named["first"] else are_cycles[-1:]):
            which = "first letter to the end" if named["first"] else "last letter to the front"
            yield self.misread(f"moves the {which}")

    def instruction(self, names: list[str]) -> str:
        return super().instruction([*names, "letters"])

    def notation(self) -> str:
        base, moved = [*(part.grouped() for part in self.parts), "letters"][:2]
        return f"{base} with {moved} moved ({self.cue}) to give {self.letters}"

    def working(self) -> str:
        return sliced(self)
