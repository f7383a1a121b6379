"""Cluewright solves cryptic crossword clues and proves its answers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cluewright.formats.clue import Clue as Clue
    from cluewright.formats.errors import InputError as InputError
    from cluewright.graphs.check import Review as Review
    from cluewright.graphs.check import check as check
    from cluewright.graphs.check import check_puzzle as check_puzzle
    from cluewright.graphs.clue import build_graph as build_graph
    from cluewright.graphs.clue import graph as graph
    from cluewright.graphs.grid.opening import read_puzzle as read_puzzle
    from cluewright.graphs.grid.run import solve_grid as solve_grid
    from cluewright.graphs.run import explain as explain
    from cluewright.graphs.run import solve as solve
    from cluewright.graphs.run import solve_many as solve_many
    from cluewright.graphs.solution import Solution as Solution
    from cluewright.models.settings import Settings as Settings
    from cluewright.models.settings import load_settings as load_settings
    from cluewright.tools.reward import reward as reward
    from cluewright.tools.verifier import verify as verify

__version__ = "0.1.0"

# Each name's module is imported on first use, since LangGraph alone takes about a second.
_EXPORTS = {
    "Clue": "formats.clue",
    "InputError": "formats.errors",
    "Review": "graphs.check",
    "Settings": "models.settings",
    "Solution": "graphs.solution",
    "build_graph": "graphs.clue",
    "check": "graphs.check",
    "check_puzzle": "graphs.check",
    "explain": "graphs.run",
    "graph": "graphs.clue",
    "load_settings": "models.settings",
    "read_puzzle": "graphs.grid.opening",
    "reward": "tools.reward",
    "solve": "graphs.run",
    "solve_grid": "graphs.grid.run",
    "solve_many": "graphs.run",
    "verify": "tools.verifier",
}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"module 'cluewright' has no attribute {name!r}")
    return getattr(import_module(f"cluewright.{_EXPORTS[name]}"), name)
