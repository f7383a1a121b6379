"""What a puzzle file says, before its lights are found and its clues are linked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import get_args

from cluewright.formats.clue import Direction
from cluewright.formats.errors import InputError
from cluewright.formats.limits import MOST_GRID_SIDE
from cluewright.formats.numbering import Reference, read_heading
from cluewright.formats.puzzle import BLOCK, HIDDEN, Bar, Cell, Entry, Light, Puzzle, step
from cluewright.formats.text import plain_text, quoted

DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
GREY = "DDDDDD"  # for shading whose colour is not given
REBUS = "it is a rebus, with several letters in one cell"


@dataclass
class PrintedClue:
    number: str  # such as "7", or "7,12" for a linked clue
    direction: Direction
    text: str
    enumeration: str = ""  # where the file keeps it apart from the text
    cells: Sequence[Cell] = ()  # where the file lists them; they may run over several lights
    continued: Sequence[Reference] = ()  # the later lights, where the file names them


@dataclass
class PuzzleDraft:
    width: int
    height: int
    closed: dict[Cell, str] = field(default_factory=dict)  # BLOCK or HIDDEN
    entered: dict[Cell, str] = field(default_factory=dict)
    solution: dict[Cell, str] = field(default_factory=dict)
    numbers: dict[Cell, str] = field(default_factory=dict)  # empty for the usual numbering
    bars: set[Bar] = field(default_factory=set)
    clues: list[PrintedClue] = field(default_factory=list)
    title: str = ""
    author: str = ""
    copyright: str = ""
    instructions: str = ""
    circles: set[Cell] = field(default_factory=set)
    shades: dict[Cell, str] = field(default_factory=dict)  # colours, as the file writes them
    revealed: dict[Cell, str] = field(default_factory=dict)  # to the user's letter beneath
    answers: list[tuple[Cell, str]] = field(default_factory=list)  # letters that the file gives clue by clue
    id: str = ""

    def __post_init__(self) -> None:
        if max(self.width, self.height) > MOST_GRID_SIDE:
            limit = f"{MOST_GRID_SIDE} × {MOST_GRID_SIDE}"
            raise InputError(f"its grid of {self.width} × {self.height} is larger than the limit of {limit}")
        if min(self.width, self.height) < 1:
            raise InputError("it has no grid")

    def cells(self) -> Iterator[Cell]:
        return ((row, column) for row in range(self.height) for column in range(self.width))

    def is_open(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width and cell not in self.closed

    def joins(self, cell: Cell, direction: Direction) -> bool:
        """Whether a light can run on from this cell to the next."""
        return self.is_open(cell) and self.is_open(step(cell, direction)) and (cell, direction) not in self.bars

    def add_bars(self, cell: Cell, sides: str) -> None:
        """`sides` holds any of T, R, B and L, for top, right, bottom and left."""
        bars: dict[str, Bar] = {
            "T": (step(cell, "down", -1), "down"),
            "R": (cell, "across"),
            "B": (cell, "down"),
            "L": (step(cell, "across", -1), "across"),
        }
        self.bars.update(bar for side, bar in bars.items() if side in sides)

    def run_from(self, cell: Cell, direction: Direction) -> tuple[Cell, ...]:
        cells = [cell]
        while self.joins(cells[-1], direction):
            cells.append(step(cells[-1], direction))
        return tuple(cells)

    def usual_lights(self) -> list[Light]:
        """Every run of two cells or more, numbered in reading order. A lone cell is no light and has no number."""
        lights: list[Light] = []
        number = 0
        for cell in self.cells():
            starting = [way for way in DIRECTIONS if self.joins(cell, way) and not self.joins(step(cell, way, -1), way)]
            number += bool(starting)
            lights += [Light(str(number), way, self.run_from(cell, way)) for way in starting]
        return lights

    @classmethod
    def of_rows(cls, rows: Sequence[str], blocks: str = BLOCK, hidden: str = HIDDEN) -> PuzzleDraft:
        """A draft with the shape of these rows, given the marks that stand for each kind of closed cell."""
        draft = cls(len(rows[0]) if rows else 0, len(rows))
        if any(len(row) != draft.width for row in rows):
            raise InputError("the rows of its grid differ in length")
        marks = dict.fromkeys(blocks, BLOCK) | dict.fromkeys(hidden, HIDDEN)
        draft.closed = {cell: marks[mark] for cell in draft.cells() if (mark := rows[cell[0]][cell[1]]) in marks}
        return draft


def unsolvable(kind: str) -> InputError:
    return InputError(f"Cluewright cannot solve this kind of puzzle: {kind}")


def direction_of(heading: str) -> Direction:
    """The direction of the clues under a heading."""
    heading = plain_text(heading[:200])
    if direction := read_heading(heading):
        return direction
    raise unsolvable(f"it has {quoted(heading)} clues, which are neither across nor down")


def printed_clues(puzzle: Puzzle) -> list[tuple[Light, str, Entry | None]]:
    """For writing: each light in reading order with its text, and its entry unless it only continues one."""
    printed: dict[Light, tuple[Light, str, Entry | None]] = {}
    for entry in puzzle.entries:
        printed[entry.lights[0]] = (entry.lights[0], entry.clue.text, entry)
        for light in entry.lights[1:]:
            printed.setdefault(light, (light, f"See {entry.number} {entry.direction}", None))
    return sorted(printed.values(), key=lambda clue: (clue[0].cells[0], clue[0].direction))
