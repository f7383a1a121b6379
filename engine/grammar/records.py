"""The chart's memory: one record of fixed size, which every `@routine` of the grammar is handed."""

from enum import IntEnum
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from cluewright.engine.derivation import PIECES
from cluewright.engine.devices.roles import INDICATORS, Role
from cluewright.engine.devices.table import DEVICES

MOST_WORDS = 64
MOST_LETTERS = 80
MOST_DEFINITIONS = 64
LONGEST_MARK = 9  # an indicator together with the idle words between it and what it works on
CELL_SIZE = 12
NEVER = 1e6
DOUBTFUL_INDICATOR = 4.0  # past this merit, an indicator is not worth the extra work that its device takes
UNTHINKABLE = 11.0  # no indicator that costs more is tried
NONE = 0  # item 0, cell 0 and trie node 0 all mean "there is none"
ROOT = 1
FIRST_LETTER = ord("A")

# Fixed sizes bound the time and memory of any clue. The early devices may fill only half, to leave room for parsing.
MOST_ITEMS = 400_000
MOST_CELLS = 200_000
MOST_NODES = 300_000
MOST_TEXT = 2_000_000
BAG_SLOTS = 1 << 14
MOST_HOLES = 2_000
MOST_LISTED = 600
MOST_READINGS = 3 * CELL_SIZE


NODE_TYPES: tuple[Any, ...] = (*PIECES, *DEVICES)

if TYPE_CHECKING:
    from cluewright.engine.devices.roles import MembersFromTable

    class Device(IntEnum, metaclass=MembersFromTable):
        """A number for each type of node, for the kernels."""

else:
    Device = IntEnum("Device", [kind.name.upper() for kind in NODE_TYPES], start=0, module=__name__)

IS_OPERATION = np.array([kind in DEVICES for kind in NODE_TYPES])
PLAIN_STEPS = [
    *(Device(at) for at in np.flatnonzero(~IS_OPERATION).tolist()),
    Device.CHARADE,
]  # these need no indicator
MARKED_ROLES = np.array(INDICATORS)


def number_of(kind: type) -> int:
    return NODE_TYPES.index(kind)


# Where a mark stands: to the left or the right of what it works on, or between two things.
SIDES = LEFT, RIGHT, INFIX = range(3)


def _record(**fields: Any) -> np.dtype:
    return np.dtype([(name, *kind) if isinstance(kind, tuple) else (name, kind) for name, kind in fields.items()], True)


_SPANS = MOST_WORDS + 1, MOST_WORDS + 1
_STRETCHES = MOST_LETTERS + 1, MOST_LETTERS + 1

ITEM = _record(
    cost="f4",
    own_cost="f4",  # of this step's letters alone: not of its parts, nor of the roles of its words
    merit="f4",  # the cost, less a credit for each word used
    parts=("i4", 3),
    text="i4",
    run_end="i4",  # the next item with other words or a lower cost
    length="i2",
    find="i2",  # from 1, if a device found this by itself: the chart then knows nothing of its parts
    start="i1",
    end="i1",
    device="i1",
    role="i1",
    indicator_start="i1",
    indicator_end="i1",
    gaps="i1",  # how many unexplained pieces it holds
)
ENTRY = _record(merit="f4", item="i4", start="i1", end="i1", gaps="i1")
CELL = _record(limit="f4", text="i4", length="i2", size="i2", entries=(ENTRY, CELL_SIZE))
MARK = _record(cost="f4", start="i1", end="i1")
BAG = _record(letters="i8", cell="i4")
HOLE = _record(cell="i4", first="i2", opens="i2", closes="i2", last="i2")
TILING = _record(words="i8", cost="f4", end="i4")
READING = _record(cost="f4", kind="i4", item="i4", definitions=("i4", 2))
CHART = _record(
    word_count="i8",
    answer_length="i8",
    thorough="?",  # nest devices deeply, which only a few facts make affordable
    allow_gaps="?",
    credit="f8",
    allowance="f8",  # an item is kept if its merit is within allowance + per_letter * its length ...
    per_letter="f8",
    beam="f8",  # ... and within this of the best in its cell
    stock=("i2", 26),  # how many of each letter the answer can hold
    word_text=("i4", MOST_WORDS + 1),  # where each word's letters begin in `letters`
    is_clitic=("u1", MOST_WORDS),
    is_and=("u1", MOST_WORDS),
    roles=("f4", (len(Role), *_SPANS)),  # [role, start, end] -> cost
    idle=("f4", _SPANS),  # [start, end] -> cost of those words doing nothing
    marks=(MARK, (len(SIDES), len(Role), *_SPANS)),  # [side, role, start, end] -> best indicator filling those words
    nearest=("f4", (2, len(Role), MOST_WORDS + 1)),  # [side, role, edge] -> best merit of a mark touching that edge
    cheapest=("f4", len(Role)),  # the best merit of any mark
    definition_count="i8",
    definitions=("i8", (MOST_DEFINITIONS, 2)),
    meanings=("f4", MOST_DEFINITIONS),  # the cost of each definition's meaning the answer in view
    reading_count="i8",
    readings=(READING, MOST_READINGS),
    work="i8",  # pairs of items and stretches tried: budgets count this, not seconds, so that runs repeat exactly
    item_count="i8",
    cell_count="i8",
    node_count="i8",
    text_size="i8",
    draft_length="i8",
    bag_count="i8",
    bag_lengths=("u1", MOST_LETTERS + 1),
    hole_count="i8",
    listed_count="i8",
    draft=ITEM,
    listed=("i4", MOST_LISTED),
    holes=(HOLE, MOST_HOLES),
    known=("i4", _STRETCHES),  # [first, last] -> the trie's cell for that stretch of the answer
    grid=("i4", (2, *_STRETCHES)),  # [mirrored, first, last] -> the cell of all ways to make that stretch
    sums=("i8", MOST_LETTERS + 1),  # the bag of each prefix of the answer
    gap_cell="i8",
    letter_costs=("f4", MOST_LETTERS + 1),  # of each prefix of the answer, unexplained
    tilings=(TILING, (2, MOST_LETTERS + 1)),
    bags=(BAG, BAG_SLOTS),  # a hash table from an unordered bag of letters to the cell of its anagram fodder
    items=(ITEM, MOST_ITEMS),
    cells=(CELL, MOST_CELLS),
    trie=("i4", (MOST_NODES, 27)),  # [node, letter] -> next node; [node, 26] -> cell
    letters=("u1", MOST_TEXT),  # 0 for A
)
Chart = Annotated[Any, CHART]
