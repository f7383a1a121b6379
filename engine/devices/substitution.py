"""One part put in the place of another, within a third."""

from collections.abc import Iterator

from cluewright.engine.derivation import Alignment, Operation
from cluewright.engine.devices.deletion import replacements, replacing
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import whole

SUBSTITUTE = Signal(
    "SUBSTITUTE",  # new before old: "cold replacing male"
    "change {1} to {2} in {0}",
    ("a substitution", "swap"),
    """replacing, for, replaces, instead of, in place of, rather than, not, ousting, displacing, substituting,
    supplanting, in lieu of, taking over from, in for, as opposed to, deposing""",
)
BECOME = Signal(
    "BECOME",  # old before new: "male becoming cold"
    "change {1} to {2} in {0}",
    ("a substitution", "swap"),
    """becoming, becomes, replaced by, changed to, changing to, turning to, turned into, turning into, swapped for,
    exchanged for, giving way to, gives way to, making way for, for, changed into, switched to""",
    same_action_as="SUBSTITUTE",
)
_CAKE = {"Create": "MAKE", "cold": "C", "male": "M"}


class Substitution(Operation):
    """Parts: base, old, new."""

    name = "substitution"
    signals = SUBSTITUTE, BECOME
    hint = "There's a substitution: one piece replaces another.", "Swap something."
    names_letters = True
    is_compact = False
    examples = (
        Specimen("Create, with cold replacing male, gateau", "CAKE", "gateau", _CAKE),
        Specimen("Create, male becoming cold, gateau", "CAKE", "gateau", _CAKE),
    )
    counter_examples = (Specimen("Create, with male replacing cold, gateau", "CAKE", "gateau", _CAKE),)

    def ways(self) -> Iterator[Alignment]:
        return replacements(self, whole(self, 2))

    def is_in_order(self) -> bool:
        assert self.indicator
        base, old, new = (part.extent().start for part in self.parts)
        left, right = (new, old) if self.signal is SUBSTITUTE else (old, new)
        return left < self.indicator.phrase.start < right and not left < base < right

    def notation(self) -> str:
        base, old, new = (part.grouped() for part in self.parts)
        return f"{base} with {old} replaced ({self.cue}) by {new}"

    def working(self) -> str:
        return replacing(self, self.parts[2].letters)
