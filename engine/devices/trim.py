"""A part cut down, where the indicator says which letters go."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cluewright.engine.devices.mapped import Mapped, cut_notation, for_both
from cluewright.engine.devices.places import BACK, CORE, EDGES, FRONT, dropping
from cluewright.engine.devices.signals import IndexMap, Rule, Signal, Specimen
from cluewright.engine.devices.writing import sliced
from cluewright.engine.faults import Fault
from cluewright.engine.words import key_of

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon

_NAMED_HALF = re.compile(r"(THE|ITS)?((?P<first>FIRST|OPENING)|SECOND|LATTER|LAST)HALF(FROM|IN|OF)?")


def beheaded(length: int) -> list[IndexMap]:
    return [IndexMap(range(1, length))]


def curtailed(length: int) -> list[IndexMap]:
    return [IndexMap(range(length - 1))]


def skinned(length: int) -> list[IndexMap]:
    return [IndexMap(range(1, length - 1))]


def halves(length: int) -> list[IndexMap]:
    return [] if length % 2 else [IndexMap(range(length // 2), 0.4), IndexMap(range(length // 2, length), 1.1)]


def heartless(length: int) -> list[IndexMap]:
    """Without the middle letter, or one or both of the middle pair."""
    head, tails = range((length - 1) // 2), range((length + 1) // 2, length // 2 + 2)
    return [IndexMap([*head, *range(tail, length)], 0.5) for tail in tails if length > 2]


REMOVE_FIRST = Signal(
    "REMOVE_FIRST",
    "drop the start of {0}",
    ("dropping a first letter", "behead"),
    """headless, beheaded, losing head, not starting, after the start, losing its head, missing the start,
    not beginning, without leader, first off, no introduction, decapitated, heading off""",
    pattern=for_both(
        "HEADLESS|TOPLESS|BEHEADED|DECAPITATED|LEADERLESS|(?:LOSING|MISSING|WITHOUT) (?:THEIR )?(?:HEAD|LEADER)S?"
    )
    + "|"
    + dropping(FRONT, "INITIALLY|ORIGINALLY"),
    rules=(Rule(beheaded),),
    covered_by="DELETE",
)
REMOVE_LAST = Signal(
    "REMOVE_LAST",
    "drop the end of {0}",
    ("dropping a last letter", "curtail"),
    "endlessly, short, shortly, briefly, brief, tailless, detailed, reduced, cut short, without end, mostly, endless",
    pattern=for_both(
        "ENDLESS(?:LY)?|TAILLESS|SHORT(?:ENED)?|CUT(?: SHORT)?|CURTAILED|DOCKED|DETAILED"
        "|UNFINISHED|INCOMPLETE|BRIEF(?:LY)?|REDUCED|ABRIDGED|CLIPPED|CROPPED|TRIMMED"
    )
    + "|"
    + dropping(BACK, "FINALLY|ULTIMATELY"),
    rules=(Rule(curtailed),),
    covered_by="DELETE",
)
REMOVE_ENDS = Signal(
    "REMOVE_ENDS",
    "drop both ends of {0}",
    ("dropping both ends", "peel"),
    "skinned, stripped, bare, nude, undressed, exposed, topped and tailed, without borders",
    pattern=for_both("NAKED|NUDE|BARE|STRIPPED|SKINNED|PEELED|SHELLED|UNCOVERED|UNDRESSED|UNLIMITED")
    + "|"
    + dropping(EDGES, "OUTWARDLY|EXTERNALLY"),
    rules=(Rule(skinned),),
    covered_by="DELETE",
)
HALF = Signal(
    "HALF",
    "keep half of {0}",
    ("taking half", "50%"),
    "half of, half, halved, semi, half-cut, half off, losing half, half gone, only half",
    pattern=for_both("HALVED|HALF CUT") + "|(?:50|FIFTY) PER ?CENT(?: OF| OFF)?",
    rules=(Rule(halves),),
    covered_by="DELETE",
)
REMOVE_MIDDLE = Signal(
    "REMOVE_MIDDLE",
    "drop the middle of {0}",
    ("dropping the middle", "gut"),
    "heartless, losing heart, gutless, half-hearted, half-heartedly, coreless",
    pattern=for_both("HEARTLESS|GUTLESS|DISHEARTENED|LOSING HEART") + "|" + dropping(CORE, "CENTRALLY|ESSENTIALLY"),
    rules=(Rule(heartless),),
    covered_by="DELETE",
)


class Trim(Mapped):
    name = "trim"
    signals = REMOVE_FIRST, REMOVE_LAST, REMOVE_ENDS, HALF, REMOVE_MIDDLE
    hint = "There's a deletion: a word is cut short.", "Trim something."
    family = "cut"
    fodder = "LITERAL"
    examples = (
        Specimen("Timepiece, headless, is fastener", "LOCK", "fastener", {"Timepiece": "CLOCK"}),
        Specimen("Spoil planet endlessly", "MAR", "Spoil", {"planet": "MARS"}),
        Specimen("Beginning, skinned, is pitch", "TAR", "pitch", {"Beginning": "START"}),
        Specimen("Half of rug is vehicle", "CAR", "vehicle", {"rug": "CARPET"}),
        Specimen("Heartless shore is price", "COST", "price", {"shore": "COAST"}),
        Specimen(
            "Wagon and favourites, both endless, for rug", "CARPET", "rug", {"Wagon": "CART", "favourites": "PETS"}
        ),
    )
    counter_examples = (
        Specimen(
            "Vehicle and favourites, both endless, for rug", "CARPET", "rug", {"Vehicle": "CAR", "favourites": "PETS"}
        ),
        Specimen("Wagon, headless, is vehicle", "CAR", "vehicle", {"Wagon": "CART"}),
        Specimen("Heartless shore is jacket", "COAT", "jacket", {"shore": "COAST"}),
    )

    def faults(self, lexicon: Lexicon) -> Iterator[Fault]:
        if self.signal is HALF and (named := _NAMED_HALF.fullmatch(key_of(self.cue))):
            source = self.parts[0].letters
            if not (source.startswith(self.letters) if named["first"] else source.endswith(self.letters)):
                yield self.misread(f"asks for the {'first' if named['first'] else 'second'} half")

    def notation(self) -> str:
        return cut_notation(self)

    def working(self) -> str:
        return sliced(self)
