"""Two parts side by side."""

from collections.abc import Iterator

from cluewright.engine.derivation import Alignment, Operation, Wordplay
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import string_code, sum_code, whole

AFTER = Signal(
    "AFTER",
    "put {1} after {0}",
    ("one piece following another", "put behind"),
    "following, on, at the end of, chasing, pursuing, preceded by, at the back of, trailing, last, second",
    subject=1,
    opposite="BEFORE",
)
BEFORE = Signal(
    "BEFORE",
    "put {0} before {1}",
    ("one piece preceding another", "put in front"),
    "before, first, at first, in front, ahead, on top, to start, initially, at the front",
    subject=0,
    opposite="AFTER",
)


class Charade(Operation):
    """The parts are in the order of the letters. Without an indicator, that is the order of the clue too."""

    name = "charade"
    signals = AFTER, BEFORE
    hint = "It's a charade: pieces are joined one after another.", "Build from smaller chunks, end to end."
    is_compact = False
    examples = (
        Specimen("Vehicle and dog make rug", "CARPET", "rug", {"Vehicle": "CAR", "dog": "PET"}),
        Specimen("Dog following vehicle makes rug", "CARPET", "rug", {"vehicle": "CAR", "Dog": "PET"}),
        Specimen("Vehicle before dog makes rug", "CARPET", "rug", {"Vehicle": "CAR", "dog": "PET"}),
    )
    counter_examples = (Specimen("Dog and vehicle make rug", "CARPET", "rug", {"vehicle": "CAR", "Dog": "PET"}),)

    def ways(self) -> Iterator[Alignment]:
        yield whole(self, 0) + whole(self, 1)

    def is_in_order(self) -> bool:
        return super().is_in_order() if self.indicator else not self._is_swapped()

    def _is_swapped(self) -> bool:
        return self.parts[0].extent().start > self.parts[1].extent().start

    def word_ranges(self) -> list[range]:
        first, second = (part.word_ranges() for part in self.parts)
        return [*first, *(range(first[-1].stop + word.start, first[-1].stop + word.stop) for word in second)]

    def terms(self) -> list[Wordplay]:
        return [self] if self.indicator else self.inputs()

    def inputs(self) -> list[Wordplay]:
        return [term for part in self.parts for term in part.terms()]

    def notation(self) -> str:
        if not self.indicator:
            return " + ".join(term.grouped() for term in self.inputs())
        first, second = (part.grouped() for part in self.parts)
        return f"{second} after ({self.cue}) {first}" if self._is_swapped() else f"{first} before ({self.cue}) {second}"

    def working(self) -> str:
        return f"{sum_code(self.inputs())} == {string_code(self.letters)}"
