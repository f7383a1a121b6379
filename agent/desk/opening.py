"""Puts a puzzle in the user's store. The same file or text again finds its progress waiting."""

from pathlib import Path

from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.shelf import PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.formats.puzzles.files import file_bytes
from cluewright.graphs.grid.opening import load_puzzle


def open_file(store: PuzzleStore, solver: Solver, path: Path) -> Crossword:
    return open_bytes(store, solver, file_bytes(path.absolute()), str(path))


def open_text(store: PuzzleStore, solver: Solver, text: str) -> Crossword:
    return open_bytes(store, solver, text.encode(errors="replace"), "the pasted text")


def open_bytes(store: PuzzleStore, solver: Solver, data: bytes, name: str) -> Crossword:
    return Crossword(store, solver, store.add(load_puzzle(data, name, solver.team), data.strip()))
