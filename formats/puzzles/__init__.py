"""Reads and writes puzzle files. Each reader makes a `PuzzleDraft`, and `assemble` makes that a `Puzzle`."""

from cluewright.formats.puzzles.files import load_puzzle, read_puzzle, write_puzzle

__all__ = ["load_puzzle", "read_puzzle", "write_puzzle"]
