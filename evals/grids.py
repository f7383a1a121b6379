"""Scores the grid solver on a folder of puzzles."""

import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from cluewright.evals.intervals import mean
from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.errors import InputError
from cluewright.formats.puzzles import read_puzzle
from cluewright.formats.puzzles.files import PUZZLE_SUFFIXES
from cluewright.graphs.grid.run import solve_grid
from cluewright.models.settings import Settings

SURE = 0.9


def puzzles_in(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in PUZZLE_SUFFIXES)
    if not paths:
        raise InputError(f"{folder} holds no puzzle files")
    return paths


def score(path: Path, settings: Settings, workers: int | None) -> dict[str, Any]:
    """One puzzle's marked entries and its time, or the reason that it has none."""
    try:
        puzzle = read_puzzle(path)
    except InputError as error:
        return {"error": str(error)}
    if not any(map(puzzle.answer, puzzle.entries)):
        return {"error": f"{path} holds no solution to check against"}
    empty = puzzle.filled([re.sub("[A-Z]", UNKNOWN_LETTER, row) for row in puzzle.rows])
    start = time.perf_counter()
    entries = solve_grid(empty, settings, workers=workers).checked(puzzle)["entries"]
    marked = [{name: each[name] for name in ("right", "proved", "confidence")} for each in entries if each["solution"]]
    return {"file": path.name, "entries": marked, "seconds": time.perf_counter() - start}


def summarise(scores: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    errors = [each["error"] for each in scores if "error" in each]
    puzzles = [each for each in scores if "error" not in each]
    if not puzzles:
        raise InputError(f"no puzzle could be scored: {errors[0]}")
    entries = [entry for puzzle in puzzles for entry in puzzle["entries"]]
    shares = {puzzle["file"]: _right(puzzle["entries"]) or 0.0 for puzzle in puzzles}
    proved, sure = (
        [each for each in entries if each["proved"]],
        [each for each in entries if each["confidence"] >= SURE],
    )
    interval = mean(np.array(list(shares.values())))
    return {
        "puzzles": len(puzzles),
        "entries": len(entries),
        "right": _right(entries),
        # Mistakes come in clusters, so the puzzles are the sample, and not the entries.
        "right_interval": [interval.low, min(interval.high, 1.0)] if interval else None,
        "perfect": sum(share == 1 for share in shares.values()),
        "proved": len(proved) / len(entries),
        "proved_right": _right(proved),
        "sure": len(sure) / len(entries),
        "sure_right": _right(sure),
        "mean_seconds": fmean(puzzle["seconds"] for puzzle in puzzles),
        "most_seconds": max(puzzle["seconds"] for puzzle in puzzles),
        "by_puzzle": shares,
        "errors": errors,
    }


def describe(summary: Mapping[str, Any]) -> str:
    def share(name: str) -> str:
        return "n/a" if summary[name] is None else f"{summary[name]:.1%}"

    low, high = summary["right_interval"]
    return (
        f"Entries right   {share('right')} of {summary['entries']:,} (95% interval {low:.1%} to {high:.1%})\n"
        f"Perfect grids   {summary['perfect']} of {summary['puzzles']}\n"
        f"Proved          {share('proved')}, of which {share('proved_right')} right\n"
        f"{SURE:.0%} confident   {share('sure')}, of which {share('sure_right')} right\n"
        f"Seconds a grid  {summary['mean_seconds']:.1f} on average, {summary['most_seconds']:.1f} at most"
    )


def _right(entries: Sequence[Mapping[str, Any]]) -> float | None:
    return fmean(entry["right"] for entry in entries) if entries else None
