"""One part inside another."""

from collections.abc import Iterator

from cluewright.engine.derivation import Alignment, Operation
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import sliced, whole

GOES_INSIDE = Signal(
    "GOES_INSIDE",
    "put {1} inside {0}",
    ("one piece going inside another", "insert"),
    "entering, in, into, held by",
    subject=1,
    opposite="GOES_OUTSIDE",
)
GOES_OUTSIDE = Signal(
    "GOES_OUTSIDE",
    "put {0} around {1}",
    ("one piece going around another", "wrap"),
    "holding, around, about",
    subject=0,
    opposite="GOES_INSIDE",
)


class Container(Operation):
    """Parts: outer, inner."""

    name = "container"
    signals = GOES_INSIDE, GOES_OUTSIDE
    hint = "There's a container: one piece goes inside another.", "Wrap something up."
    is_compact = False
    examples = (
        Specimen("Beer holding bishop is competent", "ABLE", "competent", {"Beer": "ALE", "bishop": "B"}),
        Specimen("Bishop entering beer is competent", "ABLE", "competent", {"beer": "ALE", "Bishop": "B"}),
    )
    counter_examples = (
        Specimen("Bishop holding beer is competent", "ABLE", "competent", {"beer": "ALE", "Bishop": "B"}),
    )

    def ways(self) -> Iterator[Alignment]:
        outer, inner = whole(self, 0), whole(self, 1)
        return (outer[:cut] + inner + outer[cut:] for cut in range(1, len(outer)))

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} around ({self.cue}) {self.parts[1].grouped()}"

    def working(self) -> str:
        return sliced(self)
