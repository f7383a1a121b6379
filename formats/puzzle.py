"""A crossword: its grid, and the entries that fill it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from cluewright.formats.clue import UNKNOWN_LETTER, Clue, Direction
from cluewright.formats.errors import InputError

BLOCK = "#"
HIDDEN = " "  # a cell that is no part of the grid, as round a shaped puzzle
DATA_VERSION = 2  # the first lacks the fields from `circles` on
_PLAIN_FIELDS = ("title", "author", "copyright", "instructions", "has_grid", "id")

Cell = tuple[int, int]  # row and column, from 0 at the top left
Bar = tuple[Cell, Direction]  # a bar after that cell, going in that direction


@dataclass(frozen=True)
class Light:
    """A straight run of cells."""

    number: str
    direction: Direction
    cells: tuple[Cell, ...]

    @property
    def label(self) -> str:
        return f"{self.number} {self.direction}"


@dataclass(frozen=True)
class Entry:
    """One clue and its one answer. A linked clue has several lights, in the answer's order."""

    clue: Clue  # as printed, so its text may be empty; its enumeration always adds up to the cells
    lights: tuple[Light, ...]
    miscount: str = field(default="", compare=False)  # the file's own enumeration, if it does not; never stored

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
        return ", ".join(light.label for light in self.lights)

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
    circles: frozenset[Cell] = frozenset()
    shades: frozenset[tuple[Cell, str]] = frozenset()  # each with its colour, as six hex digits
    revealed: frozenset[tuple[Cell, str]] = frozenset()  # not the user's; each with the user's letter beneath, or ""
    warnings: tuple[str, ...] = ()  # what is wrong with the file, though it can still be solved
    has_grid: bool = True  # false for a list of clues that no grid fits: each then has a row to itself
    id: str = ""  # in the user's store, where it was saved from there

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def numbers(self) -> dict[Cell, str]:
        return {light.cells[0]: light.number for entry in self.entries for light in entry.lights}

    @property
    def shape(self) -> tuple[str, ...]:
        """The grid with no letters in it."""
        return tuple(map(_shape, self.rows))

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
        if tuple(map(_shape, rows)) != self.shape:
            raise InputError("the letters do not have the shape of the puzzle's grid")
        return replace(self, rows=tuple(rows))

    def to_data(self) -> dict[str, Any]:
        """Plain data, fit for JSON."""
        data = {name: sorted(value) if isinstance(value, frozenset) else value for name, value in asdict(self).items()}
        for entry in data["entries"]:
            del entry["miscount"]
        return {"version": DATA_VERSION, **data}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        if data.get("version") not in (1, DATA_VERSION):
            raise InputError(f"the stored puzzle has version {data.get('version')}, and not {DATA_VERSION}")
        return cls(
            tuple(data["rows"]),
            tuple(Entry(Clue(**entry["clue"]), tuple(map(_light, entry["lights"]))) for entry in data["entries"]),
            tuple(data["solution"]) if data["solution"] else None,
            _by_cell(data["bars"]),
            **{name: data[name] for name in _PLAIN_FIELDS if name in data},
            circles=frozenset((row, column) for row, column in data.get("circles", ())),
            shades=_by_cell(data.get("shades", ())),
            revealed=_by_cell(data.get("revealed", ())),
            warnings=tuple(data.get("warnings", ())),
        )


def step(cell: Cell, direction: Direction, distance: int = 1) -> Cell:
    row, column = cell
    return (row, column + distance) if direction == "across" else (row + distance, column)


def _shape(row: str) -> str:
    return "".join(UNKNOWN_LETTER if "A" <= cell <= "Z" else cell for cell in row)


def _by_cell(pairs: Iterable[Any]) -> frozenset[tuple[Cell, Any]]:
    return frozenset(((row, column), value) for (row, column), value in pairs)


def _light(data: Mapping[str, Any]) -> Light:
    return Light(data["number"], data["direction"], tuple((row, column) for row, column in data["cells"]))
