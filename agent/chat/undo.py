"""Finds what a turn changed by comparing before with after, so that no action has to say how it is undone."""

from collections.abc import Mapping
from typing import Any

from cluewright.agent.chat.memory import Change, Place, Progress
from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.shelf import PuzzleStore
from cluewright.agent.desk.working import ClueProgress
from cluewright.formats.puzzle import Cell

MOST_CHANGES = 30
# Whether the solver has run yet is nothing that a user did.
_USERS_DOING = ("clue", "level", "hints_taken", "rejected", "guess")


class Before:
    """A chat as it stood, and its puzzle as it was when first touched."""

    def __init__(self, place: Place, clues: Mapping[str, Progress]) -> None:
        self._place, self._clues = place, dict(clues)
        self._puzzle: str | None = None
        self._entries: dict[int, Progress] = {}
        self._cells: dict[Cell, tuple[str, str]] = {}

    def watch(self, store: PuzzleStore, puzzle: str) -> None:
        self._puzzle, self._entries, self._cells = puzzle, store.workings(puzzle), _cells(store, puzzle)

    def change(self, place: Place, clues: Mapping[str, Progress], store: PuzzleStore) -> Change | None:
        entries = _altered(self._entries, store.workings(self._puzzle)) if self._puzzle else {}
        now = _cells(store, self._puzzle) if self._puzzle else {}
        cells = [
            (*cell, *self._cells.get(cell, ("", "")))
            for cell in now | self._cells
            if now.get(cell) != self._cells.get(cell)
        ]
        altered = _altered(self._clues, clues)
        if not (altered or entries or cells or {**place, "hinting": None} != {**self._place, "hinting": None}):
            return None
        return Change(place=self._place, clues=altered, puzzle=self._puzzle, entries=[*entries.items()], cells=cells)


def restore_puzzle(change: Change, crossword: Crossword) -> None:
    store, name = crossword.shelf, crossword.name
    store.pencil(name, {(row, column): pencil for row, column, pencil, _ in change["cells"]})
    store.ink(name, {(row, column): ink for row, column, _, ink in change["cells"]})
    for index, progress in change["entries"]:
        entry = crossword.entry(index)
        store.keep_working(name, index, progress or ClueProgress(entry.clue, crossword.puzzle.answer(entry)).to_data())


def _cells(store: PuzzleStore, puzzle: str) -> dict[Cell, tuple[str, str]]:
    pencil, ink = store.letters(puzzle)
    return {cell: (pencil.get(cell, ""), ink.get(cell, "")) for cell in pencil | ink}


def _altered(before: Mapping[Any, Progress], after: Mapping[Any, Progress]) -> dict[Any, Progress | None]:
    return {
        key: old
        for key, new in after.items()
        if (old := before.get(key)) is not new and (not old or any(old.get(n) != new.get(n) for n in _USERS_DOING))
    }
