"""One part taken out of another."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment, Operation, Piece, walk
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.setting import Find, Setting
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced, string_code, taken, whole
from cluewright.engine.faults import Fault

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

MOST_TRIED = 12  # pieces in each of two places
LONGEST_OF_TWO = 3
DELETE = Signal(
    "DELETE", "take {1} out of {0}", ("a deletion", "subtract"), "losing, without", subject=0, opposite="LEAVE"
)
LEAVE = Signal(
    "LEAVE",
    "take {1} out of {0}",
    ("a deletion", "subtract"),
    "leaving",
    subject=1,
    opposite="DELETE",
    same_action_as="DELETE",
)


class Deletion(Operation):
    """Parts: base, removed. Within anagram fodder the removed letters need not be side by side."""

    name = "deletion"
    signals = DELETE, LEAVE
    hint = "There's a deletion: one piece is taken out of another.", "Subtract something."
    family = "cut"
    names_letters = True
    is_compact = False
    examples = (
        Specimen("Wagon losing time is vehicle", "CAR", "vehicle", {"Wagon": "CART", "time": "T"}),
        Specimen("Time leaving wagon for vehicle", "CAR", "vehicle", {"wagon": "CART", "Time": "T"}),
        Specimen(
            "Animal, losing bishop and son, to dine", "EAT", "dine", {"Animal": "BEAST", "bishop": "B", "son": "S"}
        ),
    )
    counter_examples = (Specimen("Time losing wagon for vehicle", "CAR", "vehicle", {"wagon": "CART", "Time": "T"}),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        """The chart takes out one piece. This takes out two, as in "dropping bishop and daughter"."""
        for indicator, cost in setting.indicators(DELETE) if "AND" in setting.words.keys else ():
            edge = indicator.phrase.end
            for first, one in _short_pieces(setting, edge) if "AND" in setting.words.keys[edge + 1 : edge + 4] else ():
                for second, two in _short_pieces(setting, first.phrase.end):
                    if "AND" in setting.words.keys[first.phrase.end : second.phrase.start]:
                        both = Charade(first.letters + second.letters, (first, second), None)
                        for base, three in setting.pieces_before(indicator.phrase.start, False):
                            for way in _apart(base.letters, first.letters, second.letters):
                                letters = "".join(base.letters[place] for _, place in way)
                                yield Find(cls(letters, (base, both), indicator), cost + one + two + three + 1)

    def _plain_ways(self) -> Iterator[Alignment]:
        yield from replacements(self, [])
        if len(removed := self.parts[1].terms()) == 2:
            yield from _apart(self.parts[0].letters, removed[0].letters, removed[1].letters)

    def ways(self) -> Iterator[Alignment]:
        yield from self._plain_ways()
        base, unmatched = whole(self, 0), list(self.parts[1].letters)
        for place, letter in enumerate(self.parts[0].letters):
            if letter in unmatched:
                unmatched.remove(letter)
                base.remove((0, place))
        if not unmatched:
            yield base

    def makes_its_letters(self, is_fodder: bool) -> bool:
        return any(map(self.is_spelt_by, self.ways() if is_fodder else self._plain_ways()))

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if any(node.letters == self.parts[1].letters for node in walk(self.parts[0])):
            yield self.needless()  # it takes away just what another piece brought

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} minus ({self.cue}) {self.parts[1].grouped()}"

    def working(self) -> str:
        return replacing(self, "")


def _short_pieces(setting: Setting, edge: int) -> Iterator[tuple[Piece, float]]:
    pieces = setting.pieces_after(edge, False)
    return islice((each for each in pieces if len(each[0].letters) <= LONGEST_OF_TWO), MOST_TRIED)


def _apart(source: str, first: str, second: str) -> Iterator[Alignment]:
    """The source without two stretches of it."""
    if first in source and second in source and len(source) > len(first + second):
        for one, two in product(re.finditer(first, source), re.finditer(second, source)):
            gone = {*range(*one.span()), *range(*two.span())}
            if len(gone) == len(first + second):
                yield taken(place for place in range(len(source)) if place not in gone)


def replacements(operation: Operation, new: Alignment) -> Iterator[Alignment]:
    """The first part with `new` in place of the second: at any one place, or at all of them."""
    base, source, old = whole(operation, 0), operation.parts[0].letters, operation.parts[1].letters
    cuts = [cut for cut in range(len(base)) if source.startswith(old, cut)]
    yield from (base[:cut] + new + base[cut + len(old) :] for cut in cuts)
    if len(cuts) > 1:
        for match in reversed(list(re.finditer(old, source))):
            base = base[: match.start()] + new + base[match.end() :]
        yield base


def replacing(operation: Operation, new: str) -> str:
    source, old = operation.parts[0].letters, operation.parts[1].letters
    if source.replace(old, new) != operation.letters:
        return sliced(operation)
    return f"{string_code(source)}.replace({string_code(old)}, {string_code(new)}) == {string_code(operation.letters)}"
