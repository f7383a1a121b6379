"""A reading with its phrases' edges left open: the chart is sure of letters, and less so of where a phrase ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from cluewright.engine.derivation import Derivation, Indicator, Kind, Literal, Piece, Unexplained, Wordplay
from cluewright.engine.devices.roles import Role
from cluewright.engine.search.derive import is_plain
from cluewright.engine.words import Phrase, Words

Span = tuple[int, int]


class Job(IntEnum):
    """The weights go by these values."""

    LINK = 0
    DEFINITION = 1
    HALF_DEFINITION = 2
    THIRD_DEFINITION = 3
    CRYPTIC_DEFINITION = 4
    AND_LIT = 5
    MEANT = 6  # a synonym or an abbreviation, known or not
    LITERAL = 7
    INDICATOR = 8
    UNPARSED = 9  # all of the wordplay


DEFINING = frozenset([Job.DEFINITION, Job.HALF_DEFINITION, Job.THIRD_DEFINITION, Job.CRYPTIC_DEFINITION, Job.AND_LIT])


class Slot(NamedTuple):
    job: Job
    letters: str
    role: Role

    @property
    def is_meaning(self) -> bool:
        return self.job is Job.MEANT or self.job in DEFINING


class Segment(NamedTuple):
    slot: Slot
    start: int
    end: int


@dataclass
class Outline:
    """`slots` are in the order of the clue, and `spans[slot]` is where the chart has put that slot."""

    reading: Derivation
    slots: list[Slot]
    spans: list[set[Span]]
    owners: list[Phrase]  # of each slot, in `reading`
    costs: dict[str, float] = field(default_factory=dict)  # in each run of the chart that found it

    def filled(self, spans: Sequence[Span], words: Words) -> Derivation:
        moved = {old: words.phrase(*new) for old, new in zip(self.owners, spans, strict=True)}
        reading, used = self.reading, {index for span in spans for index in range(*span)}
        return replace(
            reading,
            definitions=reading.definitions
            if reading.kind is Kind.AND_LIT
            else tuple(map(moved.__getitem__, reading.definitions)),
            wordplay=reading.wordplay and _moved(reading.wordplay, moved),
            links=tuple(words.phrase(index, index + 1) for index in range(len(words)) if index not in used),
        )


def _moved(node: Wordplay, moved: dict[Phrase, Phrase]) -> Wordplay:
    if isinstance(node, Piece):
        return replace(node, phrase=moved[node.phrase])
    indicator = node.indicator and Indicator(moved[node.indicator.phrase], node.indicator.role)
    return replace(node, parts=tuple(_moved(part, moved) for part in node.parts), indicator=indicator)


def slots_of(reading: Derivation) -> list[tuple[Phrase, Slot]]:
    """In the order of the clue. An &lit's definition takes no words of its own, and has none."""
    job = {1: Job.DEFINITION, 2: Job.HALF_DEFINITION}.get(len(reading.definitions), Job.THIRD_DEFINITION)
    job = Job.CRYPTIC_DEFINITION if reading.kind is Kind.CRYPTIC_DEFINITION else job
    found = [(phrase, Slot(job, reading.letters, Role.DEFINITION)) for phrase in reading.separate_definitions()]
    if isinstance(reading.wordplay, Unexplained):
        found.append((reading.wordplay.phrase, Slot(Job.UNPARSED, reading.letters, Role.SYNONYM)))
    elif reading.wordplay:
        found += _wordplay_slots(reading.wordplay, Role.LITERAL)
    return sorted(found, key=lambda each: each[0].start)


def _wordplay_slots(node: Wordplay, fodder: Role) -> Iterator[tuple[Phrase, Slot]]:
    if isinstance(node, Literal):
        yield node.phrase, Slot(Job.LITERAL, node.letters, fodder)
    elif isinstance(node, Piece):
        yield node.phrase, Slot(Job.MEANT, node.letters, Role.SYNONYM)
    else:
        if node.indicator:
            yield node.indicator.phrase, Slot(Job.INDICATOR, "", node.indicator.role)
        for part in node.parts:
            yield from _wordplay_slots(part, Role[node.fodder] if node.fodder else fodder)


def _shape(node: Wordplay) -> tuple:
    return (node.letters,) if isinstance(node, Piece) else (node.name, node.letters, *map(_shape, node.inputs()))


def outlines_of(found: list[tuple[str, Derivation]], words: Words, letters: str) -> list[Outline]:
    """Of the readings of each named run of the chart, and of those that need no wordplay unless it is plain."""
    outlines: dict[tuple, Outline] = {}
    others = () if is_plain(found) else _without_wordplay(words, letters)
    for run, reading in [*found, *(("", each) for each in others)]:
        owners, slots = zip(*slots_of(reading), strict=True)
        key = reading.kind, slots, reading.wordplay and _shape(reading.wordplay)
        outline = outlines.setdefault(key, Outline(reading, list(slots), [set() for _ in slots], list(owners)))
        outline.costs.setdefault(run, reading.cost)
        for spans, owner in zip(outline.spans, owners, strict=True):
            spans.add((owner.start, owner.end))
    return list(outlines.values())


def _without_wordplay(words: Words, letters: str) -> Iterator[Derivation]:
    """A cryptic definition, two or three plain ones, or one beside wordplay that cannot be followed."""
    single = [words.phrase(index, index + 1) for index in range(min(len(words), 3))]
    yield Derivation.cryptic(letters, words)
    for count in range(2, len(single) + 1):
        yield Derivation(letters, Kind.DOUBLE_DEFINITION, tuple(single[:count]), None, (), 0.0)
    for definition, rest in (single[:2], single[1::-1]) if len(single) > 1 else ():
        yield Derivation(letters, Kind.WORDPLAY, (definition,), Unexplained(letters, rest), (), 0.0)
