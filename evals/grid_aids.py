"""Scores what is done for a solver who has no file: finding the grid from its clues, and finding a slip in it."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import median
from string import ascii_uppercase
from typing import Any

from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.puzzle import Cell, Puzzle
from cluewright.formats.puzzles.clue_list import write_clue_list
from cluewright.graphs.grid.evidence import is_listed
from cluewright.graphs.grid.marking import Marker
from cluewright.graphs.grid.opening import load_puzzle
from cluewright.models.settings import Settings

SLIPS = 5  # of each kind, in each puzzle


def score_list(puzzle: Puzzle, settings: Settings) -> dict[str, Any]:
    """Whether the text of the clues gives back the same blocks, and the same lights for each clue."""
    text, start = write_clue_list(puzzle), time.perf_counter()
    found = load_puzzle(text.encode(), puzzle.title, settings)
    lights = [{entry.lights for entry in each.entries} for each in (found, puzzle)]
    is_exact = found.shape == puzzle.shape and lights[0] == lights[1]
    outcome = "exact" if is_exact else "another grid" if found.has_grid else "no grid"
    return {"title": puzzle.title, "outcome": outcome, "seconds": time.perf_counter() - start}


def summarise_lists(scores: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    outcomes = Counter(each["outcome"] for each in scores)
    return {
        "puzzles": len(scores),
        **{name.replace(" ", "_"): outcomes[name] for name in ("exact", "another grid", "no grid")},
        "median_seconds": round(median(each["seconds"] for each in scores), 3),
        "most_seconds": round(max(each["seconds"] for each in scores), 3),
        "missed": [each["title"] for each in scores if each["outcome"] != "exact"],
    }


def score_check(puzzle: Puzzle, settings: Settings) -> dict[str, int]:
    """Checks the right grid with no solution, and then grids that each have one wrong letter."""
    marker, right = Marker(settings), puzzle.filled(puzzle.solution or ()).without_solution()
    full = [index for index, entry in enumerate(right.entries) if UNKNOWN_LETTER not in right.pattern(entry)]
    marks = marker.marks(right, full).values()
    counts = Counter(puzzles=1, entries=len(full), right_entries_doubted=sum(bool(mark.doubted) for mark in marks))
    through = {
        cell: [at for at in full if cell in right.entries[at].cells] for at in full for cell in right.entries[at].cells
    }
    slips = [(cell, letter) for cell in through for letter in ascii_uppercase if letter != right.rows[cell[0]][cell[1]]]
    random.Random(puzzle.title).shuffle(slips)

    def makes_words(cell: Cell, letter: str) -> bool:
        rows = _slipped(right, cell, letter)
        return all(is_listed(marker.team.engine, right.entries[index].read(rows)) for index in through[cell])

    # A slip that leaves only real words is rarer, and much the harder to find.
    word_slips = (slip for slip in slips[SLIPS:] if makes_words(*slip))
    for kind, chosen in (("slips", slips), ("word_slips", word_slips)):
        for _, (cell, letter) in zip(range(SLIPS), chosen, strict=False):
            marks = marker.marks(right.filled(_slipped(right, cell, letter)), through[cell]).values()
            counts[kind] += 1
            counts[f"{kind}_named"] += any(mark.doubted for mark in marks)
            counts[f"{kind}_marked"] += any(cell in mark.doubted for mark in marks)
    return dict(counts)


def summarise_checks(scores: Iterable[Mapping[str, int]]) -> dict[str, Any]:
    totals: Counter[str] = Counter()
    for each in scores:
        totals.update(each)
    return dict(totals)


def _slipped(puzzle: Puzzle, cell: Cell, letter: str) -> list[str]:
    row, column = cell
    rows = list(puzzle.rows)
    rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
    return rows
