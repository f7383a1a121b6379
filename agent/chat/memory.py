"""What a chat remembers between turns, as plain data."""

from typing import Any, NamedTuple, TypedDict

from cluewright.engine.words import key_of
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError

VERSION = 2

Progress = dict[str, Any]  # a `ClueProgress`
Visit = str | int  # a loose clue's key, or an entry's place in the open puzzle


class Intent(NamedTuple):
    """One thing that a message asks for. `subject` is a clue, or an entry's label, to turn to first."""

    action: str
    arguments: tuple[Any, ...] = ()
    subject: str = ""


class Place(TypedDict):
    """Where the chat stands."""

    hinting: bool  # in hint mode, a pasted clue gets a hint and not its answer
    puzzle: str | None
    in_hand: Visit | None


class Change(TypedDict):
    """What one turn altered, as it was before."""

    place: Place
    clues: dict[str, Progress | None]
    puzzle: str | None  # the one that the rest belong to
    entries: list[tuple[int, Progress | None]]
    cells: list[tuple[int, int, str, str]]  # row, column, pencil, ink


class Memory(TypedDict):
    version: int
    place: Place
    clues: dict[str, Progress]  # every loose clue, in the order first given; an entry's progress is with its puzzle
    trail: list[Visit]  # what has been in hand, latest last
    offered: list[Intent]  # what "yes" would now do
    changes: list[Change]


def clue_key(clue: Clue) -> str:
    return f"{key_of(clue.text)} {clue.enumeration}"


def read_memory(stored: Any) -> Memory:
    """Of any version so far. The first had no number, and held only the clue in hand."""
    if stored and stored.get("version", 1) > VERSION:
        raise InputError("this chat was saved by a later Cluewright: upgrade to carry it on")
    if stored and "version" in stored:
        return Memory(**stored)  # type: ignore[typeddict-item]
    first = stored or {"hinting": False, "working": None, "puzzle": None, "entry": None}
    clues = {clue_key(Clue(**first["working"]["clue"])): first["working"]} if first["working"] else {}
    in_hand = next(iter(clues), first["entry"])
    place = Place(hinting=first["hinting"], puzzle=first["puzzle"], in_hand=in_hand)
    trail = [] if in_hand is None else [in_hand]
    return Memory(version=VERSION, place=place, clues=clues, trail=trail, offered=[], changes=[])
