"""An answer that reads the same in both directions."""

from collections.abc import Iterator

from cluewright.engine.derivation import OWN, Alignment, Operation
from cluewright.engine.devices.setting import Find, Setting
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import string_code, taken

SHORTEST = 3
_BOTH_WAYS = (
    "(IN |FROM )?(BOTH (WAYS|DIRECTIONS|ENDS|SIDES)|(EITHER|EACH) (WAY|DIRECTION|END|SIDE))( ROUND| UP)?"
    "|WHICHEVER WAY( YOU (LOOK|READ IT|LOOK AT IT))?|(GOING )?UP (AND|OR) DOWN|TO AND FRO|BACK AND FORTH"
    "|BACKWARDS? (AND|OR) FORWARDS?|FORWARDS? (AND|OR) BACK(WARDS?)?|COMING (AND|OR) GOING"
    "|(WHEN|IF|ON) (REVERSED|REFLECTION|REFLECTED|RETURNED|TURNED( ROUND| OVER)?)|IN REVERSE|BACKWARDS"
)
_UNCHANGED = "(THE )?SAME|UNCHANGED|UNAFFECTED|NO DIFFERENT|IDENTICAL"
PALINDROME = Signal(
    "PALINDROME",
    "find a word that reads the same backwards",
    ("a palindrome", "mirror it"),
    "either way, both ways, up and down, palindromic, reversible, symmetrical, two-way",
    pattern=(
        "((THAT|WHICH|WHO|IT) )?((S|IS|READS|READING|READ|LOOKS|LOOKING|GOES|GOING|RUNS|RUNNING|WORKS|SEEN) )?"
        f"(({_UNCHANGED}) ({_BOTH_WAYS})|(?!WHEN|IF|ON|IN REVERSE|BACKWARDS$)({_BOTH_WAYS}))"
    ),
)


class Palindrome(Operation):
    """It has no parts: the indicator halves the letters to be found, and the definition settles the rest."""

    name = "palindrome"
    signals = (PALINDROME,)
    hint = "It's a palindrome: the answer reads the same backwards.", "Try holding up some mirrors."
    is_whole_answer = True
    examples = (
        Specimen("Flat either way", "LEVEL", "Flat"),
        Specimen("Midday is the same in both directions", "NOON", "Midday"),
    )
    counter_examples = (Specimen("Flat either way", "EVEN", "Flat"), Specimen("Flat backwards", "LEVEL", "Flat"))

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        indicators = list(setting.indicators(PALINDROME))
        for letters in setting.answers() if indicators and setting.length >= SHORTEST else ():
            if letters == letters[::-1]:
                free = setting.chance_cost(letters[: (len(letters) + 1) // 2])
                yield from (Find(cls(letters, (), indicator), cost + free) for indicator, cost in indicators)

    def ways(self) -> Iterator[Alignment]:
        if self.letters == self.letters[::-1]:
            yield taken(range(len(self.letters)), OWN)

    def notation(self) -> str:
        return f"Palindrome ({self.cue})"

    def working(self) -> str:
        return f"{string_code(self.letters)}[::-1] == {string_code(self.letters)}"
