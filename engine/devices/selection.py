"""Letters picked from the clue's own words."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.derivation import Literal, Wordplay
from cluewright.engine.devices.mapped import Mapped, cut_notation
from cluewright.engine.devices.places import keeping
from cluewright.engine.devices.signals import IndexMap, Rule, Signal, Source, Specimen
from cluewright.engine.devices.writing import sliced, string_code
from cluewright.engine.faults import Fault
from cluewright.engine.words import key_of

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

# An indicator that names the odd or even letters, and has no other word to say that they are the ones to drop.
_PARITY = re.compile(r"(THE)?((?P<even>EVEN)|ODD|UNEVEN)(LY|S|BITS|CHARACTERS|LETTERS|PARTS|PIECES)?(FROM|IN|OF)?")


def first(length: int) -> list[IndexMap]:
    return [IndexMap([0])]


def last(length: int) -> list[IndexMap]:
    return [IndexMap([length - 1])]


def ends(length: int) -> list[IndexMap]:
    return [IndexMap(sorted({0, length - 1}))]


def ends_of_all(length: int) -> list[IndexMap]:
    return [IndexMap([0, length - 1], 1.0)] if length > 1 else []


def heart(length: int) -> list[IndexMap]:
    return [IndexMap(range((length - 1) // 2, length // 2 + 1))]


def any_middle(length: int) -> list[IndexMap]:
    return [IndexMap(range(margin, length - margin), 2.0) for margin in range(1, (length + 1) // 2)]


def odds_and_evens(length: int) -> list[IndexMap]:
    return [IndexMap(range(start, length, 2), 0.7) for start in (0, 1) if length > 2]


INITIALS = Signal(
    "INITIALS",
    "take the first letter{s} of {0}",
    ("first letters", "heads only"),
    """leaders of, initially, first, firstly, first of, primarily, originally, leader, leaders, head, heads, heads of,
    start, starts, starts to, to start, to begin with, beginning, beginnings of, opening, openers, starters,
    for starters, leading, principally, front, top, tops, a little, at the start, capital, bow""",
    pattern=keeping("FIRST|FRONT|LEADING|OPENING|INITIAL|TOP|PRIMARY"),
    rules=(Rule(first, Source.EACH_WORD),),
)
FINALS = Signal(
    "FINALS",
    "take the last letter{s} of {0}",
    ("last letters", "tails only"),
    """ultimately, last, lastly, last of, end, ends, ends of, in the end, at the end, tail, tails, back, rear, bottom,
    close, finish, conclusion, ending, endings, terminal, finals, behind, eventually, stern""",
    pattern=keeping("LAST|FINAL|BACK|REAR|CLOSING|CONCLUDING|END|BOTTOM"),
    rules=(Rule(last, Source.EACH_WORD),),
)
OUTER = Signal(
    "OUTER",
    "take the outer letters of {0}",
    ("outer letters", "edges only"),
    """extremely, extremes, outside, outwardly, edges, sides, borders, case, limits, heartless, gutted, hollow, ends of,
    both ends of, outskirts of, on vacation, skin of, externally, gutless, outsiders in""",
    pattern=keeping("OUTER|OUTERMOST|OUTSIDE|EXTREME|EXTERNAL|PERIPHERAL"),
    rules=(Rule(ends, Source.EACH_WORD), Rule(ends_of_all, Source.FODDER)),
)
MIDDLE = Signal(
    "MIDDLE",
    "take the middle of {0}",
    ("middle letters", "core only"),
    "heart of, heart, centre, centrally, middle, middle of, mid, core, central, in the middle, essence",
    pattern=keeping("MIDDLE|CENTRAL|CORE|INNER|INNERMOST|ESSENTIAL"),
    rules=(Rule(heart, Source.EACH_WORD), Rule(any_middle, Source.FODDER)),
)
ALTERNATE = Signal(
    "ALTERNATE",
    "take every other letter of {0}",
    ("alternate letters", "odds or evens"),
    """oddly, evenly, odd, even, regularly, alternately, odds, evens, at intervals, now and then, periodically,
    on and off, off and on, every other, every second, occasionally, intermittently, regular""",
    rules=(Rule(odds_and_evens, Source.FODDER),),
)


class Selection(Mapped):
    """One part: a literal, or two joined by "and"."""

    name = "selection"
    signals = INITIALS, FINALS, OUTER, MIDDLE, ALTERNATE
    hint = "Single letters are picked out of the clue's words.", "Pluck a few characters."
    family = "cut"
    fodder = "LETTER_FODDER"
    examples = (
        Specimen("Pet initially chews all toys", "CAT", "Pet"),
        Specimen("Pet, ultimately, music via boat", "CAT", "Pet"),
        Specimen("Extremely small insect is slope", "SLANT", "slope", {"insect": "ANT"}),
        Specimen("Vehicle and heart of metal make wagon", "CART", "wagon", {"Vehicle": "CAR"}),
        Specimen("Pet, oddly, coast", "CAT", "Pet"),
    )
    counter_examples = (
        Specimen("Mineral courses oddly", "ORE", "Mineral"),
        Specimen("Vehicle and desk initially make wagon", "CART", "wagon", {"Vehicle": "CAR", "desk": "TABLE"}),
    )

    def makes_its_letters(self, is_fodder: bool) -> bool:
        return bool(self.alignments) and all(isinstance(term, Literal) for term in self.inputs())

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if self.signal is ALTERNATE and (named := _PARITY.fullmatch(key_of(self.cue))):
            start, which = (1, "even") if named["even"] else (0, "odd")
            if self.letters != self.parts[0].letters[start::2]:
                yield self.misread(f"asks for the {which} letters")

    def inputs(self) -> list[Wordplay]:
        return self.parts[0].terms()

    def notation(self) -> str:
        return cut_notation(self)

    def working(self) -> str:
        if self.signal is not ALTERNATE:
            return sliced(self, word_by_word=True)
        start = self.alignments[0][0][1]
        return f"{string_code(self.parts[0].letters)}[{start or ''}::2] == {string_code(self.letters)}"
