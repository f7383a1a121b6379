"""What a device declares: its signals, their index maps, and its specimens."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple


class Source(IntEnum):
    """What a rule's maps are applied to."""

    PIECE = 0  # any piece, or what another device has made
    MADE = 1  # the same, once the other devices have had their turn
    FODDER = 2  # a run of the clue's own words
    EACH_WORD = 3  # each word of such a run in turn


class IndexMap(NamedTuple):
    places: Sequence[int]  # for each letter made, its place in the source
    cost: float = 0.0  # in nats, for taking this way among those that the indicator allows


class Rule(NamedTuple):
    """All that the chart needs to run a device with one part."""

    maps: Callable[[int], Iterable[IndexMap]]  # for a source of so many letters
    source: Source = Source.PIECE
    hurdle: float = 0.0  # for a rule with many maps: it is tried only with a likely indicator, and this much to spare


@dataclass(frozen=True)
class Signal:
    """A role: one thing that an indicator can tell the solver to do."""

    role: str
    instruction: str  # completes '"shattered" says to …'; the numbers are the operation's parts
    hint: tuple[str, str]  # these complete '"shattered" signals …' and '"shattered": …', and share no word
    seeds: str  # indicators, with commas between them; the first is the docs' example
    pattern: str = ""  # matches more of them, given as the keys of their words with spaces between
    rules: tuple[Rule, ...] = ()
    subject: int | None = None  # of two parts, the one that comes first in "A indicator B"
    opposite: str | None = None  # the role with the other subject
    same_action_as: str | None = None  # where a proof calls it by another role's name
    covered_by: str | None = None  # a broader action by which a proof may also assert it

    @property
    def action(self) -> str:
        return self.same_action_as or self.role

    def seed_phrases(self) -> list[str]:
        return [" ".join(seed.split()) for seed in self.seeds.split(",")]


@dataclass(frozen=True)
class Specimen:
    """A clue, with all that its words are to mean. Its indicators are seeds."""

    clue: str
    answer: str
    definition: str
    pieces: Mapping[str, str] = field(default_factory=dict)
