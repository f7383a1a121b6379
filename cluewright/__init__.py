"""Cluewright solves cryptic crossword clues and proves its answers."""

# These are lazy because LangGraph alone takes about a second to import.
lazy from cluewright.formats.clue import Clue
lazy from cluewright.formats.errors import InputError
lazy from cluewright.graphs.check import Review, check, check_puzzle
lazy from cluewright.graphs.clue import build_graph, graph
lazy from cluewright.graphs.grid.opening import read_puzzle
lazy from cluewright.graphs.grid.run import solve_grid
lazy from cluewright.graphs.run import explain, solve, solve_many
lazy from cluewright.graphs.solution import Solution
lazy from cluewright.models.settings import Settings, load_settings
lazy from cluewright.tools.reward import reward
lazy from cluewright.tools.verifier import verify

__version__ = "0.1.0"
__all__ = [
    "Clue",
    "InputError",
    "Review",
    "Settings",
    "Solution",
    "build_graph",
    "check",
    "check_puzzle",
    "explain",
    "graph",
    "load_settings",
    "read_puzzle",
    "reward",
    "solve",
    "solve_grid",
    "solve_many",
    "verify",
]
