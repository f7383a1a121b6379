"""The answer and some words together are an anagram of other words."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Alignment, Operation
from cluewright.engine.devices.anagram import ANAGRAM, shuffled
from cluewright.engine.devices.setting import Find, Setting
from cluewright.engine.devices.signals import Signal, Specimen
from cluewright.engine.devices.writing import string_code, taken
from cluewright.engine.faults import Fault
from cluewright.engine.words import Words

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

COST_A_LETTER = 1.0
_COULD_MAKE = "(?:(?:COULD|MIGHT|MAY|CAN|WOULD|WILL|TO) (?:MAKE|BE|GIVE|BECOME|PRODUCE|FORM|YIELD)|MAKES?|GIVES?)"
COMPOUND_ANAGRAM = Signal(
    "COMPOUND_ANAGRAM",
    "take the letters of {1} from those of {0}, and rearrange the rest",
    ("a compound anagram", "subtract, shuffle"),
    "mixed could make",
    pattern=f"[A-Z]{{4,}} {_COULD_MAKE}|(?:COULD|MIGHT|MAY|CAN) BE [A-Z]{{4,}} (?:TO|INTO|AS|FROM)",
)


def _has_anagram_indicator(cue: str, lexicon: Lexicon) -> bool:
    return any(
        role.name == ANAGRAM.role
        for key in Words(cue).keys
        if len(key) > 3
        for role in lexicon.roles(key)
        if key not in _COULD_MAKE
    )


class CompoundAnagram(Operation):
    """Two literal parts, one on each side of the indicator: all of the letters, and those that are not the answer's."""

    name = "compound_anagram"
    signals = (COMPOUND_ANAGRAM,)
    hint = "It's a compound anagram: the answer plus some words makes others.", "Subtract, shuffle."
    fodder = "ANAGRAM_FODDER"
    names_letters = True
    is_whole_answer = True
    examples = (Specimen("This rodent and sin, mixed, could make trains", "RAT", "This rodent"),)
    counter_examples = (Specimen("This rodent and son, mixed, could make trains", "RAT", "This rodent"),)

    @classmethod
    def find(cls, setting: Setting) -> Iterator[Find]:
        for indicator, cost in setting.indicators(COMPOUND_ANAGRAM):
            for before, one in setting.fodder_before(indicator.phrase.start):
                for after, two in setting.fodder_after(indicator.phrase.end):
                    for total, added in permutations((before, after)):
                        if len(total.letters) - len(added.letters) != setting.length:
                            continue
                        rest = "".join((Counter(total.letters) - Counter(added.letters)).elements())
                        if len(rest) == setting.length and _has_anagram_indicator(
                            indicator.phrase.text, setting.lexicon
                        ):
                            price = cost + one + two + COST_A_LETTER * len(rest)
                            yield from (
                                Find(cls(each, (total, added), indicator), price) for each in setting.answers(rest)
                            )

    def ways(self) -> Iterator[Alignment]:
        total, added = (part.letters for part in self.parts)
        if sorted(total) == sorted(self.letters + added):
            yield taken(shuffled(total, self.letters))

    def is_in_order(self) -> bool:
        assert self.indicator
        first, last = sorted(part.extent().start for part in self.parts)
        return first < self.indicator.phrase.start < last

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if not _has_anagram_indicator(self.cue, lexicon):
            yield self.misread("holds no anagram indicator")

    def notation(self) -> str:
        total, added = (part.notation() for part in self.parts)
        return f"Compound anagram: ({self.letters} + {added})* (*{self.cue}) gives {total}"

    def working(self) -> str:
        total, added = (string_code(part.letters) for part in self.parts)
        return f"is_anagram({string_code(self.letters)} + {added}, {total})"
