"""The kinds of grid that are tried, from the usual to the odd. The budgets count steps, so results repeat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from cluewright.engine.crossers.layouts import find_layouts
from cluewright.engine.store import Array
from cluewright.formats.clue import UNKNOWN_LETTER
from cluewright.formats.puzzle import BLOCK
from cluewright.formats.puzzles.draft import PuzzleDraft
from cluewright.graphs.grid.lists.plans import GridPlan

SMALLEST_SIDE, LARGEST_SIDE = 3, 27
# A light's cell is one of two where lights cross. British grids have about as many as they have squares.
LEAST_DENSITY, MOST_DENSITY = 0.65, 2.0
MOST_GRIDS = 200  # of one size
MOST_STEPS = 20_000_000  # for one size: about a second


@dataclass(frozen=True)
class GridShape:
    symmetry: Callable[[Array], Array]
    is_lattice: bool = False  # lights keep to every other row and column, which leaves far less to try
    whole_words: bool = False  # linked answers change light only between words
    most_unches: int = 2  # unchecked cells in a row
    oblong: tuple[int, ...] = (0,)  # by how much the width may exceed the height


def _half_turn(cells: Array) -> Array:
    return cells[::-1, ::-1]


LATTICE, ANY_BLOCKS = GridShape(_half_turn, is_lattice=True), GridShape(_half_turn)
USUAL = (replace(LATTICE, whole_words=True), LATTICE, replace(ANY_BLOCKS, whole_words=True), ANY_BLOCKS)
UNUSUAL = (
    replace(LATTICE, most_unches=4),
    GridShape(_half_turn, is_lattice=True, oblong=(-6, -4, -2, 2, 4, 6)),
    *(GridShape(symmetry, is_lattice=True) for symmetry in (np.fliplr, np.flipud, np.transpose)),
    GridShape(_half_turn, oblong=(-2, -1, 1, 2)),
    GridShape(np.fliplr),
)
# Without symmetry some grid fits nearly any list, slips and all, so only a toy may lack it.
TOYS = (GridShape(np.asarray, most_unches=4, oblong=(0, -1, 1, -2, 2)),)


class Fitter:
    """Finds the grids that fit plans, until its steps are spent."""

    def __init__(self, steps: int, most_grids: int = MOST_GRIDS) -> None:
        self.steps, self._most_grids = steps, most_grids
        self.reached = 0  # the most numbers that any grid had room for

    def drafts(self, plans: Sequence[GridPlan], shape: GridShape) -> Iterator[PuzzleDraft]:
        for plan in plans:
            for grid in self._grids(plan, shape):
                draft = PuzzleDraft.of_rows(["".join(row) for row in np.where(grid, UNKNOWN_LETTER, BLOCK)])
                draft.clues = list(plan.clues)
                yield draft

    def _grids(self, plan: GridPlan, shape: GridShape) -> Iterator[Array]:
        lights = plan.lights(shape.symmetry is _half_turn, shape.whole_words)
        if not lights.lengths.all() or (lights.lengths == 1).all(axis=1).any():
            return
        has_fitted = False
        for height, width in _sizes(plan, shape):
            if has_fitted and height * width > plan.cells:
                return  # what fits one size can often be stretched over a larger, with more blocks
            images = shape.symmetry(np.arange(height * width).reshape(height, width))
            for blocks in _lattices(height, width) if shape.is_lattice else [np.zeros((height, width), bool)]:
                steps = min(self.steps, MOST_STEPS)
                found = find_layouts(lights, blocks, images, shape.most_unches, self._most_grids, steps)
                self.steps, self.reached = self.steps - found.steps, max(self.reached, found.reached)
                grids = [grid for grid in found.grids if grid.any(axis=0).all() and _is_connected(grid)]
                has_fitted |= bool(grids)
                yield from grids


def _lattices(height: int, width: int) -> Iterator[Array]:
    for row, column in product((1, 0), repeat=2):
        blocks = np.zeros((height, width), bool)
        blocks[row::2, column::2] = True
        yield blocks


def _sizes(plan: GridPlan, shape: GridShape) -> list[tuple[int, int]]:
    """The smallest first, as those are the quickest to rule out."""
    sides = range(SMALLEST_SIDE, LARGEST_SIDE + 1)
    densities = {
        (height, height + more): plan.cells / height / (height + more)
        for height in sides
        for more in shape.oblong
        if height + more in sides
    }
    possible = [size for size, density in densities.items() if LEAST_DENSITY <= density <= MOST_DENSITY]
    return sorted(possible, key=lambda size: -densities[size])


def _is_connected(grid: Array) -> bool:
    white = set(map(tuple, np.argwhere(grid).tolist()))
    edge = {white.pop()}
    while edge:
        edge = white & {
            beside
            for row, column in edge
            for beside in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        }
        white -= edge
    return not white
