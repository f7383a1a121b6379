"""Opens a puzzle from a file or from a list of its clues."""

from pathlib import Path

from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles.files import file_bytes, load_source
lazy from cluewright.graphs.grid.lists.recovery import recover
lazy from cluewright.models.roles import Team
lazy from cluewright.models.settings import Settings


def read_puzzle(path: str | Path, settings: Settings | Team | None = None) -> Puzzle:
    """Reads a .puz, .ipuz, .jpz or .xd file, the Guardian's JSON, or a text list of clues, whose grid it works out."""
    return load_puzzle(file_bytes(path), str(path), settings)


def load_puzzle(data: bytes, name: str, settings: Settings | Team | None = None) -> Puzzle:
    """As `read_puzzle`, from a file's bytes. No language model is asked."""
    source = load_source(data, name)
    if isinstance(source, Puzzle):
        return source
    return recover(source, settings)
