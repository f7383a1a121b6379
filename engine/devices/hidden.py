"""Letters that stand in a row in the clue."""

from collections.abc import Iterator

from cluewright.engine.derivation import Alignment, Literal, Operation
from cluewright.engine.devices.mapped import cut_notation
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import marked_letters, string_code, taken

SUBSTRING = Signal(
    "SUBSTRING",
    "look inside {0}",
    ("a hidden word", "look within"),
    "hidden in, in, from, some, some of, part of, partly, found in, held by, within, inside",
)


class Hidden(Operation):
    """One literal part, in which the letters run on from its first word to its last."""

    name = "hidden"
    signals = (SUBSTRING,)
    hint = "It's a hidden word, written out in the clue itself.", "Look hard at what lurks before you."
    family = "cut"
    fodder = "HIDDEN_FODDER"
    examples = (Specimen("Fruit found in cheap pleasures", "APPLE", "Fruit"),)
    counter_examples = (Specimen("Rodent hidden in buccaneer", "RAT", "Rodent", {"buccaneer": "PIRATE"}),)

    def ways(self) -> Iterator[Alignment]:
        words, size = self.parts[0].word_ranges(), len(self.letters)
        for first in words[0] if isinstance(self.parts[0], Literal) else ():
            if words[-1].start < first + size <= words[-1].stop:
                yield taken(range(first, first + size))

    def instruction(self, names: list[str]) -> str:
        return super().instruction([marked_letters(self)])

    def notation(self) -> str:
        return cut_notation(self)

    def working(self) -> str:
        return f"{string_code(self.letters)} in {string_code(self.parts[0].letters)}"
