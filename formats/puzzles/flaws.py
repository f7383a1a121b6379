"""What is wrong with a puzzle file that can be solved all the same."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from cluewright.formats.clue import letters_of
from cluewright.formats.numbering import pointed_at
from cluewright.formats.puzzle import Cell, Entry
from cluewright.formats.puzzles.draft import PuzzleDraft
from cluewright.formats.text import in_words

_WITHHELD = " -?._*"  # what files write where they do not give a letter


def clashes(draft: PuzzleDraft) -> set[Cell]:
    """The cells to which the file's solution gives two different letters."""
    given: dict[Cell, set[str]] = defaultdict(set)
    for cell, letter in (*draft.solution.items(), *draft.answers):
        given[cell].update(letters_of(letter[:10]))
    return {cell for cell, letters in given.items() if len(letters) > 1}


def warnings_of(draft: PuzzleDraft, entries: Sequence[Entry]) -> Iterator[str]:
    """None of them shows a letter of the solution."""
    if missing := _without_clues(draft, entries):
        yield f"There is no clue for {in_words(missing)}."
    if clashing := _through(clashes(draft), entries):
        yield f"The file's solution has clashing letters in {clashing}, so it is not used there."
    marks = (*draft.solution.items(), *draft.answers)
    if strange := _through({cell for cell, mark in marks if mark.strip(_WITHHELD) and not letters_of(mark)}, entries):
        yield f"The file's solution has something other than a letter in {strange}. Only letters can be filled in."


def _without_clues(draft: PuzzleDraft, entries: Sequence[Entry]) -> list[str]:
    clued = [
        light
        for entry in entries
        if re.search(r"[^\W_]|\S\S", entry.clue.text) and not pointed_at(entry.clue.text)
        for light in entry.lights
    ]
    covered = {(cell, light.direction) for light in clued for cell in light.cells}
    missing = [
        f"{draft.numbers.get(light.cells[0], light.number)} {light.direction}"
        for light in draft.usual_lights()
        if (light.cells[0], light.direction) not in covered and light.cells[0] in (draft.numbers or light.cells)
    ]
    # Where the clues draw the grid, a lost clue leaves only a gap in the numbers.
    numbers = {int(number) for number in draft.numbers.values() if number.isdecimal() and len(number) < 4}
    return missing + [f"number {number}" for number in range(1, max(numbers, default=0)) if number not in numbers]


def _through(cells: Collection[Cell], entries: Sequence[Entry]) -> str:
    return in_words([entry.label for entry in entries if any(cell in cells for cell in entry.cells)])
