"""The jobs that a run of clue words can do: a few that every clue has, and each device's indicators."""

import re
from collections.abc import Sequence
from enum import EnumType, IntEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from cluewright.engine.devices.table import DEVICES
from cluewright.engine.words import key_of

_PLAIN_ROLES = (
    "DEFINITION",
    "LINK",
    "SYNONYM",  # abbreviations too
    "LITERAL",
    "ANAGRAM_FODDER",
    "HIDDEN_FODDER",
    "LETTER_FODDER",  # words that give only their first, last, outer, middle or alternate letters
)

if TYPE_CHECKING:

    class MembersFromTable(EnumType):
        """Tells the type checker that an enumeration's members are made as the program starts."""

        def __getattr__(cls, name: str) -> Any: ...

    class Role(IntEnum, metaclass=MembersFromTable):
        """A value is only a place in an array. Models and stored data go by the names."""

else:
    _names = [*_PLAIN_ROLES, *(signal.role for device in DEVICES for signal in device.signals)]
    Role = IntEnum("Role", _names, start=0, module=__name__)

SIGNALS = {Role[signal.role]: signal for device in DEVICES for signal in device.signals}
DEVICE_OF = {Role[signal.role]: device for device in DEVICES for signal in device.signals}
INDICATORS = tuple(SIGNALS)


@cache
def seeds() -> dict[str, list[Role]]:
    """The roles of each seed indicator, by its key."""
    table: dict[str, list[Role]] = {}
    for role, signal in SIGNALS.items():
        for phrase in signal.seed_phrases():
            table.setdefault(key_of(phrase), []).append(role)
    return table


def seeded_roles(keys: Sequence[str]) -> list[Role]:
    """What the devices themselves say that a phrase can indicate, given the keys of its words."""
    return [*seeds().get("".join(keys), ()), *_matching(" ".join(keys))]


@lru_cache(4096)
def _matching(text: str) -> list[Role]:
    return [role for role, pattern in _patterns() if pattern.fullmatch(text)]


@cache
def _patterns() -> list[tuple[Role, re.Pattern[str]]]:
    return [(role, re.compile(signal.pattern)) for role, signal in SIGNALS.items() if signal.pattern]
