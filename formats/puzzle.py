"""A crossword: its grid, and the entries that fill it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, Direction
from cluewright.formats.errors import InputError

BLOCK = "#"
HIDDEN = " "  # a cell that is no part of the grid, as round a shaped puzzle
DATA_VERSION = 1

Cell = tuple[int, int]  # row and column, from 0 at the top left
Bar = tuple[Cell, Direction]  # a bar after that cell, going in that direction


@dataclass(frozen=True)
class Light:
    """A straight run of cells."""

    number: str
    direction: Direction
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Entry:
    """One clue and its one answer. A linked clue has several lights, in the answer's order."""

    clue: Clue  # as printed, so its text may be empty; its enumeration always adds up to the cells
    lights: tuple[Light, ...]

    @property
    def number(self) -> str:
        return self.lights[0].number

    @property
    def direction(self) -> Direction:
        return self.lights[0].direction

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for light in self.lights for cell in light.cells)

    @property
    def label(self) -> str:
        """'12 across', or '12 across, 7 down' for a linked clue."""
        return ", ".join(f"{light.number} {light.direction}" for light in self.lights)

    def read(self, rows: Sequence[str]) -> str:
        """What a grid holds in this entry's cells."""
        return "".join(rows[row][column] for row, column in self.cells)


@dataclass(frozen=True)
class Puzzle:
    """In `rows` and `solution` a cell is a letter, `UNKNOWN_LETTER`, `BLOCK` or `HIDDEN`."""

    rows: tuple[str, ...]  # with the letters that the user has entered
    entries: tuple[Entry, ...]
    solution: tuple[str, ...] | None = None
    bars: frozenset[Bar] = frozenset()
    title: str = ""
    author: str = ""
    copyright: str = ""
    instructions: str = ""

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def numbers(self) -> dict[Cell, str]:
        return {light.cells[0]: light.number for entry in self.entries for light in entry.lights}

    def pattern(self, entry: Entry) -> str:
        """The letters that the user has entered, such as 'C?R???'."""
        return entry.read(self.rows)

    def answer(self, entry: Entry) -> str | None:
        """The letters of the file's own solution, if it has them."""
        letters = entry.read(self.solution) if self.solution else UNKNOWN_LETTER
        return None if UNKNOWN_LETTER in letters else letters

    def without_solution(self) -> Self:
        return replace(self, solution=None)

    def filled(self, rows: Sequence[str]) -> Self:
        """The same puzzle with `rows` as the user's letters."""
        if list(map(_shape, rows)) != list(map(_shape, self.rows)):
            raise InputError("the letters do not have the shape of the puzzle's grid")
        return replace(self, rows=tuple(rows))

    def to_data(self) -> dict[str, Any]:
        """Plain data, fit for JSON."""
        return {"version": DATA_VERSION, **asdict(self), "bars": sorted(self.bars)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        if data.get("version") != DATA_VERSION:
            raise InputError(f"the stored puzzle has version {data.get('version')}, and not {DATA_VERSION}")
        return cls(
            tuple(data["rows"]),
            tuple(Entry(Clue(**entry["clue"]), tuple(map(_light, entry["lights"]))) for entry in data["entries"]),
            tuple(data["solution"]) if data["solution"] else None,
            frozenset(((row, column), direction) for (row, column), direction in data["bars"]),
            *(data[name] for name in ("title", "author", "copyright", "instructions")),
        )


def step(cell: Cell, direction: Direction, distance: int = 1) -> Cell:
    row, column = cell
    return (row, column + distance) if direction == "across" else (row + distance, column)


def _shape(row: str) -> str:
    return "".join(UNKNOWN_LETTER if "A" <= cell <= "Z" else cell for cell in row)


def _light(data: Mapping[str, Any]) -> Light:
    return Light(data["number"], data["direction"], tuple((row, column) for row, column in data["cells"]))
