"""What a whole puzzle's clues have in common: its mix of devices, and what it uses more than once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TypedDict

from cluewright.engine.derivation import Abbreviation, Derivation, Kind
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import DEVICE_OF
from cluewright.engine.words import key_of

UNREAD = "not read"


class Repeat(TypedDict):
    words: str
    meaning: str  # an abbreviation's letters, or the name of an indicator's device
    clues: list[str]


class Survey(TypedDict):
    devices: dict[str, int]  # how many clues use each; commonest first
    repeated_indicators: list[Repeat]
    repeated_abbreviations: list[Repeat]


def survey(readings: Mapping[str, Derivation | None]) -> Survey:
    """`readings` goes by the clues' labels."""
    read = {label: reading for label, reading in readings.items() if reading}
    marks = (
        (label, each.phrase.text, DEVICE_OF[each.role].name)
        for label, reading in read.items()
        for each in reading.indicators()
        if DEVICE_OF[each.role] is not Charade
    )
    pieces = ((label, piece) for label, reading in read.items() for piece in reading.pieces())
    shortened = (
        (label, piece.phrase.text, piece.letters) for label, piece in pieces if isinstance(piece, Abbreviation)
    )
    return Survey(
        devices=dict(Counter(name for reading in readings.values() for name in _devices(reading)).most_common()),
        repeated_indicators=_repeats(marks),
        repeated_abbreviations=_repeats(shortened),
    )


def _devices(reading: Derivation | None) -> Iterable[str]:
    if reading is None:
        return [UNREAD]
    names = [operation.name.replace("_", " ") for operation in reading.operations()]
    return dict.fromkeys(names if reading.kind is Kind.WORDPLAY else [reading.kind.value, *names])


def _repeats(uses: Iterable[tuple[str, str, str]]) -> list[Repeat]:
    groups = defaultdict(list)
    for label, words, meaning in uses:
        groups[key_of(words), meaning].append((label, words.lower()))
    return [
        Repeat(words=group[0][1], meaning=meaning, clues=[label for label, _ in group])
        for (_, meaning), group in groups.items()
        if len(group) > 1
    ]
