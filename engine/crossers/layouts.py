"""Finds the blocked grids that have a given numbering, by backtracking over where each number stands.

Cells are visited in reading order. Once a cell is known to have a number or not, the rules of numbering force all
else about it, and symmetry forces its image. In a grid that turns half round on to itself, a light's end is the
image of another's start, so the numbering is matched from both ends at once.
"""

from dataclasses import dataclass

import numpy as np

from cluewright.engine.compiled import kernel
from cluewright.engine.store import Array

WHITE, BLACK, IN_ACROSS, IN_DOWN = 1, 2, 4, 8  # what is known of a cell
NO_GROUP = -1
LONGEST_LIGHT = 31


@dataclass(frozen=True)
class Lights:
    """Indices are [number - 1, way], where way 0 is across and 1 is down."""

    lengths: Array  # the lengths that the light may have, as bits; bit 0 alone if there is no such light
    groups: Array  # the linked clue that the light is part of, or NO_GROUP
    totals: Array  # [group] -> the cells that its lights have between them
    turns: bool  # whether the grid's symmetry is a half turn


@dataclass(frozen=True)
class Found:
    grids: list[Array]  # [row, column] -> whether it is white
    reached: int  # the most numbers that could be placed
    steps: int


def find_layouts(
    lights: Lights, blocks: Array, images: Array, most_unches: int, most_grids: int, most_steps: int
) -> Found:
    """By [row, column], `blocks` says what must be black, and `images` the cell that must have the same colour."""
    height, width = images.shape
    # A black border saves every test for an edge: one column serves as both the left and the right.
    stride = width + 1
    inside = np.add.outer(np.arange(1, height + 1) * stride, np.arange(width))
    start = np.full((height + 2) * stride, BLACK, np.uint8)
    start[inside] = BLACK * (blocks | blocks.ravel()[images])
    padded_images = np.arange(len(start))
    padded_images[inside] = inside.ravel()[images]
    grids = np.zeros((most_grids, len(start)), np.uint8)
    plan = lights.lengths, lights.groups, lights.totals, lights.turns
    count, reached, steps = _search(*plan, start, padded_images, stride, most_unches, grids, most_steps)
    return Found([grid[inside] & WHITE > 0 for grid in grids[:count]], reached, steps)


@kernel
def _search(
    lengths: Array,
    groups: Array,
    totals: Array,
    turns: bool,
    start: Array,
    images: Array,
    stride: int,
    most_unches: int,
    grids: Array,
    most_steps: int,
) -> tuple[int, int, int]:
    """Fills `grids`. The depth is the number being placed, less one."""
    numbers, end = len(lengths), len(start) - stride
    states = np.zeros((numbers + 1, len(start)), np.uint8)  # [depth, cell], with every cell before the cursor settled
    cursors = np.zeros(numbers + 1, np.int64)
    chosen = np.zeros((numbers + 1, 2), np.int64)  # [depth, way] -> the length being tried at the cursor
    unmatched = np.full(numbers + 1, numbers)  # [depth] -> the last number that no light's end has accounted for
    _copy(start, states[0])
    cursors[0], chosen[0, 1] = stride, -1
    depth = count = reached = steps = 0
    while depth >= 0 and count < len(grids) and steps < most_steps:
        steps += 1
        state, cell = states[depth], cursors[depth]
        if cell == end:
            if depth == numbers:
                _copy(state, grids[count])
                count += 1
            depth -= 1
            continue
        # Either the next number stands here, or else, once every way of that has been tried, it does not.
        is_numbered = depth < numbers and _may_start(state, cell, stride, lengths, depth)
        is_numbered = is_numbered and _next_pair(lengths, chosen, depth)
        if is_numbered:
            if not (
                _has_room(state, cell, 1, chosen[depth, 0])
                and _has_room(state, cell, stride, chosen[depth, 1])
                and _adds_up(groups, totals, chosen, depth)
            ):
                continue
            _copy(state, states[depth + 1])
            state = states[depth + 1]
            if not (
                _lay(state, images, cell, 1, chosen[depth, 0], IN_ACROSS)
                and _lay(state, images, cell, stride, chosen[depth, 1], IN_DOWN)
            ):
                continue
        last = unmatched[depth]
        holds = _settle(state, images, cell, stride, most_unches)
        if holds and state[cell] & WHITE:
            across, down = _ending(state, cell, 1, most_unches), _ending(state, cell, stride, most_unches)
            holds = across >= 0 and down >= 0
            if holds and turns and across + down:
                last -= 1
                holds = last >= 0 and (lengths[last, 0] >> across) & (lengths[last, 1] >> down) & 1 > 0
        if holds:
            depth += is_numbered
            cursors[depth], chosen[depth, 0], chosen[depth, 1], unmatched[depth] = cell + 1, 0, -1, last
            reached = max(reached, depth)
        elif not is_numbered:
            depth -= 1
    return count, reached, steps


@kernel
def _copy(source: Array, target: Array) -> None:
    for cell in range(len(source)):
        target[cell] = source[cell]


@kernel
def _may_start(state: Array, cell: int, stride: int, lengths: Array, depth: int) -> bool:
    across = lengths[depth, 0] == 1 or state[cell - 1] & BLACK
    down = lengths[depth, 1] == 1 or state[cell - stride] & BLACK
    return bool(across and down and not state[cell] & BLACK)


@kernel
def _next_pair(lengths: Array, chosen: Array, depth: int) -> bool:
    """Moves on to the next pair of lengths for this number's two lights, if there is one."""
    across, down = chosen[depth, 0], chosen[depth, 1] + 1
    while lengths[depth, 0] >> across:
        while lengths[depth, 0] >> across & 1 and lengths[depth, 1] >> down:
            if lengths[depth, 1] >> down & 1:
                chosen[depth, 0], chosen[depth, 1] = across, down
                return True
            down += 1
        across, down = across + 1, 0
    return False


@kernel
def _adds_up(groups: Array, totals: Array, chosen: Array, depth: int) -> bool:
    """Whether the linked clues that this number is part of can still have their enumerations."""
    for way in range(2):
        group = groups[depth, way]
        if group == NO_GROUP:
            continue
        left, to_come = totals[group], 0
        for number in range(len(groups)):
            for other_way in range(2):
                if groups[number, other_way] == group and number <= depth:
                    left -= chosen[number, other_way]
                elif groups[number, other_way] == group:
                    to_come += 1
        if left < 2 * to_come or (left and not to_come):
            return False
    return True


@kernel
def _has_room(state: Array, cell: int, step: int, length: int) -> bool:
    place = 0
    while place < length and not state[cell + place * step] & BLACK:
        place += 1
    return place == length and not (length and state[cell + length * step] & WHITE)


@kernel
def _ending(state: Array, cell: int, step: int, most_unches: int) -> int:
    """The length of the light that ends at this cell: 0 if none does, and -1 if too little of it is checked."""
    if not state[cell + step] & BLACK:
        return 0
    length = checked = 0
    while state[cell - length * step] & WHITE:
        checked += state[cell - length * step] == WHITE | IN_ACROSS | IN_DOWN
        length += 1
    return 0 if length == 1 else length if checked * most_unches >= length - 2 and checked else -1


@kernel
def _lay(state: Array, images: Array, cell: int, step: int, length: int, way: int) -> bool:
    for place in range(length):
        if not _paint(state, images, cell + place * step, WHITE):
            return False
        state[cell + place * step] |= way
    return length == 0 or _paint(state, images, cell + length * step, BLACK)


@kernel
def _settle(state: Array, images: Array, cell: int, stride: int, most_unches: int) -> bool:
    """Takes it that no more lights start at this cell."""
    ways = state[cell] & (IN_ACROSS | IN_DOWN)
    if cell % stride == stride - 1:  # the border, after a row that must not be all black
        white = 0
        for before in range(cell - stride + 1, cell):
            white |= state[before] & WHITE
        return white > 0
    if not ways:
        return _paint(state, images, cell, BLACK)
    if ways == IN_ACROSS | IN_DOWN:
        return True
    along, aside = (1, stride) if ways == IN_ACROSS else (stride, 1)
    unches = 1
    while state[cell - unches * along] == WHITE | ways:
        unches += 1
    return unches <= most_unches and state[cell - aside] & BLACK > 0 and _paint(state, images, cell + aside, BLACK)


@kernel
def _paint(state: Array, images: Array, cell: int, colour: int) -> bool:
    if state[cell] & (WHITE | BLACK) & ~colour:
        return False
    state[cell] |= colour
    state[images[cell]] |= colour
    return True
