"""A puzzle in progress: hints, checks and answers for its entries."""

from collections.abc import Callable, Collection, Mapping
from contextvars import Context
from dataclasses import replace
from typing import Any

from cluewright.agent.desk.checks import Checked, check_grid, check_letters
from cluewright.agent.desk.sheet import Sheet, rows_with
from cluewright.agent.desk.shelf import NotFound, PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import ClueProgress
from cluewright.agent.hints.ladder import Level
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.numbering import read_references
from cluewright.formats.puzzle import BLOCK, HIDDEN, Cell, Entry, Puzzle
from cluewright.formats.text import in_words
from cluewright.formats.typed import check_clue_text
from cluewright.graphs.grid.readings import is_clue
from cluewright.graphs.solution import Solution
lazy from cluewright.graphs.grid.run import solve_grid

WORTH_WRITING = 0.2  # a less likely answer would only be in the way
DONT_KNOW = "I don't know this one, so I have written nothing. More crossing letters may settle it."


class Crossword:
    """Entries are named by their place in the puzzle's list. The file's solution, if any, guides hints and checks."""

    def __init__(self, shelf: PuzzleStore, solver: Solver, name: str) -> None:
        self.shelf, self.solver, self.name = shelf, solver, name
        self.puzzle = shelf.puzzle(name)

    def introduction(self) -> str:
        puzzle = self.puzzle
        size = f"{puzzle.width} × {puzzle.height}, " * puzzle.has_grid
        return " ".join(
            [f"Loaded {puzzle.title or 'the puzzle'} ({size}{len(puzzle.entries)} clues).", *puzzle.warnings]
        )

    def sheet(self) -> Sheet:
        return Sheet(self.puzzle, self.shelf.letters(self.name), self.shelf.workings(self.name), self.solver)

    def rows(self) -> list[str]:
        """The grid as the user sees it."""
        pencil, ink = self.shelf.letters(self.name)
        return rows_with(self.puzzle, pencil | ink)

    def saved(self) -> Puzzle:
        """The puzzle with all its letters, for a file that opens as this same puzzle."""
        sheet = self.sheet()
        revealed = frozenset((cell, sheet.pencil.get(cell, "")) for cell in sheet.ink)
        return replace(self.puzzle.filled(sheet.rows), revealed=revealed, id=self.name)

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

    def rub_out(self, index: int) -> None:
        """Clears an entry, but for the letters of its full crossers."""
        cells, sheet = self.entry(index).cells, self.sheet()
        others = (each for each in range(len(self.puzzle.entries)) if each != index and sheet.is_full(each))
        kept = {cell for each in others for cell in self.entry(each).cells}
        self.keep(index, sheet.closed(index, sheet.progress(index)))
        self.pencil({cell: "" for cell in cells if cell not in kept})

    def suggest(self, skip: Collection[int] = ()) -> int | None:
        """The unfinished entry to try next: one that the solver finds plain, and that has many letters."""
        sheet = self.sheet()

        def ease(index: int) -> float:
            pattern = sheet.pattern(index)
            best, fitting = self.solver.marker.support(self.entry(index).clue, pattern)
            return best / fitting + len(letters_of(pattern)) / len(pattern)

        left = (index for index in range(len(self.puzzle.entries)) if index not in skip and not sheet.is_full(index))
        return max((index for index in left if is_clue(self.entry(index).clue.text)), key=ease, default=None)

    def working(self, index: int) -> ClueProgress:
        """An entry's progress, up to date with the grid and ready to act on. Pass it to `keep` once changed."""
        answer, sheet = self.puzzle.answer(self.entry(index)), self.sheet()
        working = sheet.progress(index)
        if answer and not working.setters_answer:  # it was filled by `solve`, which never reads the solution
            if working.solution and working.answer == answer:
                return replace(working, setters_answer=answer, solution=replace(working.solution, confidence=1.0))
            working = sheet.closed(index, working)
        return working if working.is_revealed else sheet.read_again(index, working)

    def workings(self, sheet: Sheet) -> list[ClueProgress]:
        """Each entry's progress, to be shown. Hints that the letters have overtaken are found again, at no cost."""
        workings = list(map(sheet.progress, range(len(self.puzzle.entries))))
        for index, working in enumerate(workings):
            if working.hints_taken and not working.is_revealed:
                workings[index] = working = sheet.read_again(index, working)
                if working.solution is None:
                    working.solved(Solver(self.solver.marker.team))
                    self.keep(index, working)
        return workings

    def keep(self, index: int, working: ClueProgress) -> None:
        self.shelf.keep_working(self.name, index, working.to_data())

    def write_in(self, index: int, working: ClueProgress) -> None:
        """Inks a revealed answer wherever the grid does not have it already, unless it is a wild guess."""
        if working.is_revealed and working.answer and _is_worth_writing(working.solution):
            rows, cells = self.rows(), self.entry(index).cells
            letters = dict(zip(cells, working.answer, strict=True))
            self.shelf.ink(self.name, {cell: new for cell, new in letters.items() if rows[cell[0]][cell[1]] != new})

    def hint(self, index: int, level: int | None = None) -> str:
        working = self.working(index)
        if (level or working.level + 1) >= Level.ANSWER:
            return self._reveal(index, working)
        check_clue_text(working.clue.text)
        text = working.hint(self.solver, level)
        self.keep(index, working)
        return text

    def reveal(self, index: int) -> str:
        return self._reveal(index, self.working(index))

    def check(self, index: int) -> Checked:
        self.entry(index)
        sheet = self.sheet()
        checked = check_letters(sheet, index, self.solver)
        if checked.message:
            return checked
        working = self.working(index)
        message = working.check(self.solver, sheet.written(index))
        self.keep(index, working)
        return checked._replace(message=message)

    def check_all(self) -> Checked:
        return check_grid(self.sheet(), self.solver)

    def solve(self, on_progress: Callable[..., Any] | None = None) -> str:
        """Solves round the letters that are there, and replaces earlier guesses. The file's solution plays no part."""
        start = self.sheet().firm.without_solution()
        solved = Context().run(solve_grid, start, self.solver.team, on_progress=on_progress, workers=1)
        sheet, letters = self.sheet(), dict[Cell, str]()  # the user may have typed meanwhile
        self._take_back(sheet, sheet.guessed)
        for index, (entry, found) in enumerate(zip(self.puzzle.entries, solved.entries, strict=True)):
            account = Solution.from_data(found | {"clue": found["read_as"] or found["clue"]})
            pattern, answer = sheet.firm.pattern(entry), letters_of(found["answer"])
            if pattern != answer and _is_worth_writing(account) and replace(entry.clue, letters=pattern).fits(answer):
                letters |= {
                    cell: new for cell, old, new in zip(entry.cells, pattern, answer, strict=True) if old != new
                }
                clue = replace(entry.clue, text=account.clue)
                before = replace(sheet.progress(index), clue=clue, setters_answer=None)
                self.keep(index, replace(before, level=int(Level.ANSWER), solution=account, trace=""))
        self.shelf.ink(self.name, letters)
        return _report(self.sheet(), len(letters))

    def take_back(self) -> None:
        """Removes all our ink, which leaves the user's own letters, and closes the answers that it spelt."""
        sheet = self.sheet()
        self._take_back(sheet, sheet.ink.keys())

    def _take_back(self, sheet: Sheet, cells: Collection[Cell]) -> None:
        for index, entry in enumerate(self.puzzle.entries):
            if (working := sheet.progress(index)).is_revealed and any(cell in cells for cell in entry.cells):
                self.keep(index, sheet.closed(index, working))
        self.shelf.ink(self.name, dict.fromkeys(cells, ""))

    def _reveal(self, index: int, working: ClueProgress) -> str:
        if working.setters_answer and not is_clue(working.clue.text):
            self.shelf.ink(self.name, dict(zip(self.entry(index).cells, working.setters_answer, strict=True)))
            return f"The setter's answer is {working.setters_answer}."
        check_clue_text(working.clue.text)
        working = self.sheet().read_again(index, working)
        was_open, text = working.is_revealed, working.reveal(self.solver)
        if not was_open and not _is_worth_writing(working.solution):
            working.level, text = working.hints_taken, DONT_KNOW
        self.keep(index, working)
        self.write_in(index, working)
        return text


def _is_worth_writing(solution: Solution | None) -> bool:
    return bool(solution and solution.confidence >= WORTH_WRITING)


def _report(sheet: Sheet, filled: int) -> str:
    labels = {index: entry.label.partition(",")[0] for index, entry in enumerate(sheet.puzzle.entries)}
    guesses = in_words([label for index, label in labels.items() if sheet.is_guess(index)])
    left = in_words([label for index, label in labels.items() if UNKNOWN_LETTER in sheet.written(index)])
    report = f"Squares filled: {filled}. They are my own answers, and may be wrong."
    return report + f" I only guessed {guesses}." * bool(guesses) + f" I could not solve {left}." * bool(left)
