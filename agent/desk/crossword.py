"""A puzzle in progress: hints, checks and answers for its entries."""

from collections.abc import Callable, Mapping
from contextvars import Context
from dataclasses import fields, replace
from typing import Any

from cluewright.agent.desk.shelf import NotFound, Shelf
from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import Working
from cluewright.agent.hints.ladder import SURE
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.numbering import read_references
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell, Entry
from cluewright.formats.typed import check_clue_text
from cluewright.graphs.solution import Solution


class Crossword:
    """Entries are named by their place in the puzzle's list. The file's solution, if any, guides hints and checks."""

    def __init__(self, shelf: Shelf, solver: Solver, name: str) -> None:
        self.shelf, self.solver, self.name = shelf, solver, name
        self.puzzle = shelf.puzzle(name)

    def rows(self) -> list[str]:
        """The grid as the user sees it."""
        pencil, ink = self.shelf.letters(self.name)
        letters = pencil | ink
        return [
            "".join(
                cell if cell in (BLOCK, HIDDEN) else letters.get((row, column), UNKNOWN_LETTER)
                for column, cell in enumerate(cells)
            )
            for row, cells in enumerate(self.puzzle.rows)
        ]

    def entry(self, index: int) -> Entry:
        if not 0 <= index < len(self.puzzle.entries):
            raise NotFound("the puzzle has no such entry")
        return self.puzzle.entries[index]

    def find(self, label: str) -> int:
        """The entry that '12 across', '12a' or an unambiguous '12' names."""
        number, direction = read_references(label)[0]
        found = [
            index
            for index, entry in enumerate(self.puzzle.entries)
            if any(light.number == number and direction in (None, light.direction) for light in entry.lights)
        ]
        if len(found) != 1:
            raise InputError(f"is that {number} across or down?" if found else f"the puzzle has no {label}")
        return found[0]

    def pencil(self, letters: Mapping[Cell, str]) -> None:
        for row, column in letters:
            inside = 0 <= row < self.puzzle.height and 0 <= column < self.puzzle.width
            if not inside or self.puzzle.rows[row][column] in (BLOCK, HIDDEN):
                raise InputError(f"row {row}, column {column} is not a square to write in")
        self.shelf.pencil(self.name, letters)

    def working(self, index: int) -> Working:
        """An entry's progress, brought up to date with the grid. Pass it to `keep` once changed."""
        return self._updated(self.entry(index), self.shelf.workings(self.name).get(index), self.rows())

    def workings(self) -> list[Working]:
        stored, rows = self.shelf.workings(self.name), self.rows()
        return [self._updated(entry, stored.get(index), rows) for index, entry in enumerate(self.puzzle.entries)]

    def keep(self, index: int, working: Working) -> None:
        self.shelf.keep_working(self.name, index, working.to_data())

    def write_in(self, index: int, working: Working) -> None:
        """Inks a revealed answer wherever the grid does not have it already."""
        if working.is_revealed and working.answer:
            rows, cells = self.rows(), self.entry(index).cells
            letters = dict(zip(cells, working.answer, strict=True))
            self.shelf.ink(self.name, {cell: new for cell, new in letters.items() if rows[cell[0]][cell[1]] != new})

    def hint(self, index: int, level: int | None = None) -> str:
        working = self.working(index)
        check_clue_text(working.clue.text)
        text = working.hint(self.solver, level)
        self.keep(index, working)
        self.write_in(index, working)
        return text

    def check(self, index: int) -> tuple[str, list[Cell]]:
        """A verdict on one entry, and its cells that are wrong."""
        entry, rows = self.entry(index), self.rows()
        written = entry.read(rows)
        if not letters_of(written):
            return "There is nothing to check yet.", []
        wrong = self._wrong_cells(entry, rows)
        if UNKNOWN_LETTER not in written and letters_of(entry.clue.text):
            working = self.working(index)
            text = working.check(self.solver, written)
            self.keep(index, working)
            return text, wrong or []
        if wrong is None:
            return "The file has no solution, so I can judge only a whole answer.", []
        return f"{_count(len(wrong), 'letter')} wrong." if wrong else "Right so far.", wrong

    def check_all(self) -> tuple[str, list[Cell]]:
        rows = self.rows()
        written = [(index, entry) for index, entry in enumerate(self.puzzle.entries) if letters_of(entry.read(rows))]
        if not written:
            return "There is nothing to check yet.", []
        verdicts = [self._wrong_cells(entry, rows) or self._doubted_cells(index, rows) for index, entry in written]
        wrong = sorted({cell for cells in verdicts for cell in cells or ()})
        if self.puzzle.solution and None not in verdicts:
            complete = not any(UNKNOWN_LETTER in row for row in rows)
            praise = "All correct. Well solved!" if complete else "Right so far."
            return f"{_count(len(wrong), 'letter')} wrong." if wrong else praise, wrong
        agreed, disputed = verdicts.count([]), sum(map(bool, verdicts))
        opinion = f"I agree with {agreed}, dispute {disputed} and can't judge {verdicts.count(None)}"
        return f"The file has no solution, so this is my opinion. Of your entries, {opinion}.", wrong

    def solve(self, on_progress: Callable[..., Any] | None = None) -> str:
        """Fills the empty cells by solving, around the letters that are there. The file's solution plays no part."""
        from cluewright.graphs.grid.run import solve_grid

        start = self.puzzle.filled(self.rows()).without_solution()
        solved = Context().run(solve_grid, start, self.solver.team, on_progress=on_progress, workers=1)
        now = self.rows()
        letters = {
            (row, column): letter
            for row, cells in enumerate(solved.grid)
            for column, letter in enumerate(cells)
            if letter.isalpha() and now[row][column] == UNKNOWN_LETTER
        }
        self.shelf.ink(self.name, letters)
        for index, (working, found) in enumerate(zip(self.workings(), solved.entries, strict=True)):
            if not found["entered"] and working.setters_answer in (None, letters_of(found["answer"])):
                account = Solution(**{field.name: found[field.name] for field in fields(Solution)})
                working.adopt(replace(account, clue=found["read_as"] or account.clue))
                self.keep(index, working)
        return f"I filled {len(letters)} squares. These are my own answers, and some may be wrong."

    def take_back(self) -> None:
        """Removes all our ink, which leaves the user's own letters."""
        _, ink = self.shelf.letters(self.name)
        self.shelf.ink(self.name, dict.fromkeys(ink, ""))

    def _updated(self, entry: Entry, stored: dict[str, Any] | None, rows: list[str]) -> Working:
        working = Working.from_data(stored) if stored else Working(entry.clue, self.puzzle.answer(entry))
        if working.setters_answer:
            return working
        letters = self._known_letters(entry, rows)
        # What has been hinted at stands, until a letter contradicts it.
        if working.level and working.answer and replace(entry.clue, letters=letters).fits(working.answer):
            working.clue = replace(working.clue, letters=letters)
        elif letters != working.clue.letters or working.is_revealed:
            taken = working.hints_taken
            return Working(replace(entry.clue, letters=letters), None, taken, taken, working.rejected)
        return working

    def _known_letters(self, entry: Entry, rows: list[str]) -> str:
        """The entry's letters; but a full entry is a guess, of which only what full crossers confirm is known."""
        letters = entry.read(rows)
        if UNKNOWN_LETTER not in letters:
            full = (other for other in self.puzzle.entries if other != entry and UNKNOWN_LETTER not in other.read(rows))
            crossed = {cell for other in full for cell in other.cells}
            letters = "".join(rows[row][column] if (row, column) in crossed else "?" for row, column in entry.cells)
        return letters if letters_of(letters) and UNKNOWN_LETTER in letters else ""

    def _wrong_cells(self, entry: Entry, rows: list[str]) -> list[Cell] | None:
        answer = self.puzzle.answer(entry)
        if answer is None:
            return None
        compared = zip(entry.cells, entry.read(rows), answer, strict=True)
        return [cell for cell, written, right in compared if written not in (UNKNOWN_LETTER, right)]

    def _doubted_cells(self, index: int, rows: list[str]) -> list[Cell] | None:
        """Without a solution: no cell of an entry that we agree with, all of one that we dispute, else None."""
        entry = self.entry(index)
        if self.puzzle.answer(entry):
            return []
        if UNKNOWN_LETTER in entry.read(rows) or not letters_of(entry.clue.text):
            return None
        working = self.working(index)
        confidence = working.solved(self.solver).confidence
        self.keep(index, working)
        return [] if working.answer == entry.read(rows) else list(entry.cells) if confidence >= SURE else None


def _count(number: int, noun: str) -> str:
    return f"1 {noun} is" if number == 1 else f"{number} {noun}s are"
