"""One part taken out of another."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment, Operation, walk
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced, string_code, whole
from cluewright.engine.faults import Fault

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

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
    )
    counter_examples = (Specimen("Time losing wagon for vehicle", "CAR", "vehicle", {"wagon": "CART", "Time": "T"}),)

    def ways(self) -> Iterator[Alignment]:
        yield from replacements(self, [])
        base, unmatched = whole(self, 0), list(self.parts[1].letters)
        for place, letter in enumerate(self.parts[0].letters):
            if letter in unmatched:
                unmatched.remove(letter)
                base.remove((0, place))
        if not unmatched:
            yield base

    def makes_its_letters(self, is_fodder: bool) -> bool:
        return any(map(self.is_spelt_by, self.ways() if is_fodder else replacements(self, [])))

    def faults(self, lexicon: "Lexicon") -> Iterator[Fault]:
        if any(node.letters == self.parts[1].letters for node in walk(self.parts[0])):
            yield self.needless()  # it takes away just what another piece brought

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} minus ({self.cue}) {self.parts[1].grouped()}"

    def working(self) -> str:
        return replacing(self, "")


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
