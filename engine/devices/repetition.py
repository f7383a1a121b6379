"""A part written twice."""

from cluewright.engine.devices.mapped import Mapped
from cluewright.engine.devices.signals import IndexMap, Rule, Signal, Specimen
from cluewright.engine.devices.writing import string_code, sum_code

LONGEST_REPEATED = 8


def twice(length: int) -> list[IndexMap]:
    return [IndexMap([*range(length), *range(length)], 1.5)] if length <= LONGEST_REPEATED else []


REPEAT = Signal(
    "REPEAT",
    "write {0} twice",
    ("a repetition", "say it again"),
    """twice, repeatedly, repeated, repeating, double, doubled, doubly, duplicated, in duplicate, twice over, two times,
    again and again, over and over, and again, and another, after another, times two, echoed""",
    rules=(Rule(twice),),
)


class Repetition(Mapped):
    name = "repetition"
    signals = (REPEAT,)
    hint = "Something is repeated.", "You will see double."
    is_compact = False
    examples = (Specimen("Mother, twice, is parent", "MAMA", "parent", {"Mother": "MA"}),)
    counter_examples = (
        Specimen("Mother and father, twice, for dance", "MAPAMA", "dance", {"Mother": "MA", "father": "PA"}),
    )

    def notation(self) -> str:
        return f"{self.parts[0].grouped()} twice ({self.cue})"

    def working(self) -> str:
        return f"{sum_code(self.parts * 2)} == {string_code(self.letters)}"
