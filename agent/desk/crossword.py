"""A puzzle in progress: hints, checks and answers for its entries."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextvars import Context
from dataclasses import fields, replace
from typing import Any

from cluewright.agent.desk.shelf import NotFound, PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import ClueProgress
from cluewright.agent.hints.ladder import SURE
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.numbering import read_references
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell, Entry
from cluewright.formats.typed import check_clue_text
from cluewright.graphs.solution import Solution

WORTH_WRITING = 0.2  # a less likely answer from the whole grid would only be in the way


class Crossword:
    """Entries are named by their place in the puzzle's list. The file's solution, if any, guides hints and checks."""

    def __init__(self, shelf: PuzzleStore, solver: Solver, name: str) -> None:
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

    def working(self, index: int) -> ClueProgress:
        """An entry's progress, brought up to date with the grid. Pass it to `keep` once changed."""
        return self._updated(self.entry(index), self.shelf.workings(self.name).get(index), self._known_letters()[index])

    def workings(self) -> list[ClueProgress]:
        stored, known = self.shelf.workings(self.name), self._known_letters()
        return [self._updated(entry, stored.get(at), known[at]) for at, entry in enumerate(self.puzzle.entries)]

    def keep(self, index: int, working: ClueProgress) -> None:
        self.shelf.keep_working(self.name, index, working.to_data())

    def write_in(self, index: int, working: ClueProgress) -> None:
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
        return _tally(wrong), wrong

    def check_all(self) -> tuple[str, list[Cell]]:
        rows, entries = self.rows(), self.puzzle.entries
        if not letters_of("".join(rows)):
            return "There is nothing to check yet.", []
        if not all(map(self.puzzle.answer, entries)):
            return self._opinion(rows)
        wrong = sorted({cell for entry in entries for cell in self._wrong_cells(entry, rows) or ()})
        is_complete = not any(UNKNOWN_LETTER in entry.read(rows) for entry in entries)
        return "All correct. Well solved!" if is_complete and not wrong else _tally(wrong), wrong

    def solve(self, on_progress: Callable[..., Any] | None = None) -> str:
        """Fills empty cells by solving, around the letters that are there. The file's solution plays no part."""
        from cluewright.graphs.grid.run import solve_grid

        start = self.puzzle.filled(self.rows()).without_solution()
        solved = Context().run(solve_grid, start, self.solver.team, on_progress=on_progress, workers=1)
        rows, letters = self.rows(), dict[Cell, str]()
        for index, (entry, working) in enumerate(zip(self.puzzle.entries, self.workings(), strict=True)):
            found = solved.entries[index]
            if found["entered"] or found["confidence"] < WORTH_WRITING:
                continue
            answer = letters_of(found["answer"])
            cells = zip(entry.cells, entry.read(rows), answer, strict=True)
            letters |= {cell: new for cell, old, new in cells if old == UNKNOWN_LETTER}
            if working.setters_answer in (None, answer):
                account = Solution(**{field.name: found[field.name] for field in fields(Solution)})
                working.adopt(replace(account, clue=found["read_as"] or account.clue))
                self.keep(index, working)
        self.shelf.ink(self.name, letters)
        rows = self.rows()
        left = ", ".join(entry.label for entry in self.puzzle.entries if UNKNOWN_LETTER in entry.read(rows))
        return f"Squares filled: {len(letters)}. They are my own answers, and may be wrong." + (
            f" I could not solve {left}." if left else ""
        )

    def take_back(self) -> None:
        """Removes all our ink, which leaves the user's own letters, and closes the answers that it spelt."""
        _, ink = self.shelf.letters(self.name)
        for index, (entry, working) in enumerate(zip(self.puzzle.entries, self.workings(), strict=True)):
            if working.is_revealed and not ink.keys().isdisjoint(entry.cells):
                self.keep(index, replace(working, level=working.hints_taken))
        self.shelf.ink(self.name, dict.fromkeys(ink, ""))

    def _opinion(self, rows: list[str]) -> tuple[str, list[Cell]]:
        """Without a solution, whole entries are compared with our own answers."""
        agreed, disputed, unjudged = [], [], 0
        for index, (entry, working) in enumerate(zip(self.puzzle.entries, self.workings(), strict=True)):
            if UNKNOWN_LETTER in entry.read(rows) or not letters_of(entry.clue.text):
                continue
            confidence = working.solved(self.solver).confidence
            self.keep(index, working)
            if working.answer == entry.read(rows):
                agreed.append(entry)
            elif confidence >= SURE:
                disputed.append(entry)
            else:
                unjudged += 1
        wrong = {cell for entry in disputed for cell in entry.cells} - {
            cell for entry in agreed for cell in entry.cells
        }
        verdicts = [f"I agree with {len(agreed)} of your answers."]
        verdicts += [f"I doubt {', '.join(entry.label for entry in disputed)}."] * bool(disputed)
        verdicts += [f"I can't judge {unjudged}."] * bool(unjudged)
        return " ".join(["The file has no solution.", *verdicts]), sorted(wrong)

    def _updated(self, entry: Entry, stored: dict[str, Any] | None, letters: str) -> ClueProgress:
        working = ClueProgress.from_data(stored) if stored else ClueProgress(entry.clue, self.puzzle.answer(entry))
        if working.setters_answer:
            return working
        # What has been hinted at stands, until a letter contradicts it.
        if working.level and working.answer and replace(entry.clue, letters=letters).fits(working.answer):
            working.clue = replace(working.clue, letters=letters)
        elif letters != working.clue.letters or working.is_revealed:
            taken = working.hints_taken
            return ClueProgress(replace(entry.clue, letters=letters), None, taken, taken, working.rejected)
        return working

    def _known_letters(self) -> list[str]:
        """Each entry's letters; but a full entry is a guess, of which only what full crossers confirm is known."""
        rows, entries = self.rows(), self.puzzle.entries
        in_full = Counter(cell for entry in entries if UNKNOWN_LETTER not in entry.read(rows) for cell in entry.cells)

        def known(entry: Entry) -> str:
            letters = entry.read(rows)
            if UNKNOWN_LETTER not in letters:
                cells = zip(entry.cells, letters, strict=True)
                letters = "".join(letter if in_full[cell] > 1 else UNKNOWN_LETTER for cell, letter in cells)
            return letters if letters_of(letters) and UNKNOWN_LETTER in letters else ""

        return list(map(known, entries))

    def _wrong_cells(self, entry: Entry, rows: list[str]) -> list[Cell] | None:
        answer = self.puzzle.answer(entry)
        if answer is None:
            return None
        compared = zip(entry.cells, entry.read(rows), answer, strict=True)
        return [cell for cell, written, right in compared if written not in (UNKNOWN_LETTER, right)]


def _tally(wrong: list[Cell]) -> str:
    return (
        "Right so far."
        if not wrong
        else "1 letter is wrong."
        if len(wrong) == 1
        else f"{len(wrong)} letters are wrong."
    )
