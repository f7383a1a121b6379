"""A puzzle as it stands at one moment: whose letters are whose, and which progress they leave standing."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

from cluewright.agent.desk.solver import Solver
from cluewright.agent.desk.working import ClueProgress
from cluewright.agent.hints.ladder import SURE
from cluewright.formats.clue import UNKNOWN_LETTER, letters_of
from cluewright.formats.puzzle import Cell, Puzzle
from cluewright.graphs.grid.accounts import is_guess
from cluewright.graphs.grid.readings import ResolvedClues, spaced_answers


class Sheet:
    """Entries are named by their place in the puzzle's list."""

    def __init__(
        self,
        puzzle: Puzzle,
        letters: tuple[Mapping[Cell, str], Mapping[Cell, str]],
        stored: Mapping[int, dict[str, Any]],
        solver: Solver,
    ) -> None:
        self.puzzle, self._solver = puzzle, solver
        self.pencil, self.ink = letters
        self._stored = {index: ClueProgress.from_data(data) for index, data in stored.items()}
        self.rows = rows_with(puzzle, {**self.pencil, **self.ink})

    def written(self, index: int) -> str:
        return self.puzzle.entries[index].read(self.rows)

    def is_full(self, index: int) -> bool:
        return UNKNOWN_LETTER not in self.written(index)

    def is_ours(self, index: int) -> bool:
        """Whether the answer there was revealed or solved, and not typed."""
        inked = [cell in self.ink for cell in self.puzzle.entries[index].cells]
        return all(inked) or (any(inked) and self._holds_revealed(index))

    def is_guess(self, index: int) -> bool:
        return self.is_ours(index) and not self.guessed.isdisjoint(self.puzzle.entries[index].cells)

    @cached_property
    def guessed(self) -> set[Cell]:
        """The ink that no sure answer accounts for."""
        sure = {
            cell
            for index, working in self._stored.items()
            if self._holds_revealed(index) and (found := working.solution)
            if not is_guess(found.proved, found.confidence)
            for cell in self.puzzle.entries[index].cells
        }
        return self.ink.keys() - sure

    @cached_property
    def firm(self) -> Puzzle:
        """The puzzle with the letters that can be built on: a guess of ours must not force its crossers."""
        ink = {cell: letter for cell, letter in self.ink.items() if cell not in self.guessed}
        return self.puzzle.filled(rows_with(self.puzzle, {**self.pencil, **ink}))

    def progress(self, index: int) -> ClueProgress:
        """What is stored, as far as the grid still bears it out. It solves nothing."""
        working = self._stored.get(index)
        if working is None:
            return self.closed(index, ClueProgress(self.puzzle.entries[index].clue))
        if self._gives_away(index, working.clue.text):
            return self.closed(index, working)
        if working.setters_answer or self._holds_revealed(index):
            return working
        letters = self._known_letters[index]
        if self.puzzle.answer(self.puzzle.entries[index]) or not self._stands(working, letters):
            return self.closed(index, working)
        return replace(working, clue=replace(working.clue, letters=letters))

    def closed(self, index: int, working: ClueProgress) -> ClueProgress:
        """Unsolved again, with the hints that it has earned."""
        entry = self.puzzle.entries[index]
        answer = self.puzzle.answer(entry)
        clue = replace(entry.clue, letters="" if answer else self._known_letters[index])
        return replace(working, clue=clue, setters_answer=answer, level=working.hints_taken, solution=None, trace=None)

    def read_again(self, index: int, working: ClueProgress) -> ClueProgress:
        """With the answers that the clue refers to put into it, unless it has been settled without them."""
        found = working.solution
        readings = self._readings.of(index)
        if not readings or (found and (found.proved or (found.confidence >= SURE and not working.setters_answer))):
            return working
        pattern = working.setters_answer or self.pattern(index)
        best = next(iter(readings))
        if len(readings) > 1:
            best = max(readings, key=lambda clue: readings[clue] * self._solver.marker.support(clue, pattern)[0])
        if best.text == working.clue.text:
            return working
        working = self.closed(index, working)
        return replace(working, clue=replace(working.clue, text=best.text))

    def pattern(self, index: int) -> str:
        return self._known_letters[index] or UNKNOWN_LETTER * len(self.puzzle.entries[index].cells)

    @cached_property
    def _readings(self) -> ResolvedClues:
        return ResolvedClues(self.puzzle.filled(self.puzzle.shape), spaced_answers(self.firm, self._solver.team.engine))

    @cached_property
    def _known_letters(self) -> list[str]:
        """Each entry's letters; but a full entry is on trial, and only what full crossers confirm of it is known."""
        patterns = list(map(self.firm.pattern, self.puzzle.entries))
        full = (entry for entry, each in zip(self.puzzle.entries, patterns, strict=True) if UNKNOWN_LETTER not in each)
        in_full = Counter(cell for entry in full for cell in entry.cells)

        def known(index: int, letters: str) -> str:
            if UNKNOWN_LETTER not in letters:
                cells = zip(self.puzzle.entries[index].cells, letters, strict=True)
                letters = "".join(letter if in_full[cell] > 1 else UNKNOWN_LETTER for cell, letter in cells)
            return letters if letters_of(letters) and UNKNOWN_LETTER in letters else ""

        return [known(index, letters) for index, letters in enumerate(patterns)]

    def _holds_revealed(self, index: int) -> bool:
        working = self._stored.get(index)
        return bool(working and working.is_revealed and working.answer == self.written(index))

    def _stands(self, working: ClueProgress, letters: str) -> bool:
        """A solution that rested on a letter now gone, or that was unsure, is worth finding again if that is free."""
        found, before = working.solution, working.clue.letters
        if found and letters == before:
            return True
        if not (found and found.answer and replace(working.clue, letters=letters).fits(found.answer)):
            return False
        lost_letters = any(old not in (UNKNOWN_LETTER, new) for old, new in zip_longest(before, letters) if old)
        return working.is_revealed or not self._solver.repeats_freely or (found.confidence >= SURE and not lost_letters)

    def _gives_away(self, index: int, text: str) -> bool:
        """Whether a reading of the clue holds an answer that is no longer in the grid."""
        entries = self.puzzle.entries
        if text == entries[index].clue.text:
            return False
        nearby = " ".join(entry.clue.text for entry in entries[max(index - 1, 0) : index + 2])
        added = set(re.findall(r"[^\W\d]+", text)) - set(re.findall(r"[^\W\d]+", nearby))
        answers = [self.written(each) for each in range(len(entries)) if self.is_full(each)]
        return not all(any(letters_of(word) in answer for answer in answers) for word in added)


def rows_with(puzzle: Puzzle, letters: Mapping[Cell, str]) -> list[str]:
    return [
        "".join(
            letters.get((row, column), mark) if mark == UNKNOWN_LETTER else mark for column, mark in enumerate(marks)
        )
        for row, marks in enumerate(puzzle.shape)
    ]
