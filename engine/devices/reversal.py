"""A part, backwards."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.mapped import Mapped, for_both
from cluewright.engine.devices.signals import IndexMap, Rule, Signal, Source, Specimen
from cluewright.engine.devices.writing import string_code
from cluewright.engine.faults import Fault

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon


def backwards(length: int) -> list[IndexMap]:
    return [IndexMap(range(length - 1, -1, -1))]


REVERSE = Signal(
    "REVERSE",
    "reverse {0}",
    ("a reversal", "flip"),
    "returned, reversed, back, backwards, returning, up, over, round, about, U-turn, about-turn, about-face",
    pattern=for_both(
        "(?:SENT |TURNED |GOING )?(?:BACK|UP|OVER|ROUND)|RETURN(?:ED|ING)|REVERSED|REFLECTED|RAISED|RISING"
    )
    + "|(?:DOING|DOES|MAKING|MAKES|PERFORMING|AFTER|IN) (?:AN? )?(?:U TURN|ABOUT TURN|ABOUT FACE|VOLTE FACE)",
    rules=(Rule(backwards, Source.MADE),),
)


class Reversal(Mapped):
    name = "reversal"
    signals = (REVERSE,)
    hint = "There's a reversal: something is read backwards.", "Flip it round."
    family = "order"
    examples = (Specimen("Boast, returned, is clothing", "GARB", "clothing", {"Boast": "BRAG"}),)
    counter_examples = (Specimen("Boast, returned, is snatch", "GRAB", "snatch", {"Boast": "BRAG"}),)

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if isinstance(self.parts[0], Anagram):
            yield self.needless()

    def notation(self) -> str:
        return f"({self.parts[0].notation()})< (<{self.cue})"

    def working(self) -> str:
        return f"{string_code(self.parts[0].letters)}[::-1] == {string_code(self.letters)}"
