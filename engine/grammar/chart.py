"""The chart: items, the cells that hold them, and the rules for where an indicator may stand.

An item says that clue words `start` to `end` can make some letters at some cost (a negative log probability).
A cell holds the best few items for one string of letters, at most one for each run of words.

A device works in three steps: write the letters and get their cell; `draft` an item; then place it with `beside`,
`between` or `join`, which find its indicator and pay for any idle words.
"""

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.records import (
    BAG_SLOTS,
    CELL_SIZE,
    INFIX,
    LEFT,
    LONGEST_MARK,
    MARKED_ROLES,
    MOST_CELLS,
    MOST_ITEMS,
    MOST_LETTERS,
    MOST_NODES,
    MOST_TEXT,
    NEVER,
    NONE,
    RIGHT,
    ROOT,
    UNTHINKABLE,
    Chart,
    Device,
)


@routine
def has_room(chart: Chart, share: float) -> bool:
    return (
        chart.item_count < share * MOST_ITEMS - 100
        and chart.cell_count < share * MOST_CELLS - 10_000
        and chart.node_count < MOST_NODES - 1_000
        and chart.text_size < share * MOST_TEXT - 10_000
    )


@routine
def budget(chart: Chart, length: int) -> float:
    return chart.allowance + chart.per_letter * length


@routine
def new_cell(chart: Chart, text: int, length: int) -> int:
    if chart.cell_count == MOST_CELLS:
        return NONE
    cell = chart.cells[chart.cell_count]
    cell.text, cell.length, cell.size, cell.limit = text, length, 0, budget(chart, length)
    chart.cell_count += 1
    return chart.cell_count - 1


@routine
def set_limit(chart: Chart, cell_number: int) -> None:
    """Works out again what a cell will take, by the budget now in force."""
    cell = chart.cells[cell_number]
    if cell.size > 0:
        cell.limit = min(budget(chart, cell.length), cell.entries[0].merit + chart.beam)
    if cell.size == CELL_SIZE:
        cell.limit = min(cell.limit, cell.entries[CELL_SIZE - 1].merit)


@routine
def write_letter(chart: Chart, letter: int) -> None:
    """Adds to the draft letters, which lie just past the end of the kept text."""
    if chart.text_size + chart.draft_length < MOST_TEXT:
        chart.letters[chart.text_size + chart.draft_length] = letter
        chart.draft_length += 1


@routine
def write(chart: Chart, text: int, first: int, last: int) -> None:
    for place in range(text + first, text + last):
        write_letter(chart, chart.letters[place])


@routine
def keep(chart: Chart) -> int:
    """A new cell for the draft letters."""
    cell = new_cell(chart, chart.text_size, chart.draft_length)
    chart.text_size += chart.draft_length
    chart.draft_length = 0
    return cell


@routine
def file(chart: Chart) -> int:
    """The trie's cell for the draft letters."""
    if not (0 < chart.draft_length <= 2 * MOST_LETTERS and has_room(chart, 0.5)):
        chart.draft_length = 0
        return NONE
    node = ROOT
    for place in range(chart.text_size, chart.text_size + chart.draft_length):
        letter = chart.letters[place]
        if chart.trie[node, letter] == NONE:
            chart.trie[node, letter] = chart.node_count
            for branch in range(27):
                chart.trie[chart.node_count, branch] = NONE
            chart.node_count += 1
        node = chart.trie[node, letter]
    if chart.trie[node, 26] == NONE:
        chart.trie[node, 26] = keep(chart)
    chart.draft_length = 0
    return chart.trie[node, 26]


@routine
def file_if_useful(chart: Chart) -> int:
    """As `file`, but not for letters that cannot be in the answer, unless they are few enough to be deleted."""
    useful = chart.draft_length <= chart.answer_length
    for place in range(chart.text_size, chart.text_size + chart.draft_length):
        useful &= chart.stock[chart.letters[place]] > 0
    if useful or chart.draft_length <= 2 or chart.thorough:
        return file(chart)
    chart.draft_length = 0
    return NONE


@routine
def same_letters(chart: Chart, text: int, other: int, length: int) -> bool:
    place = 0
    while place < length and chart.letters[text + place] == chart.letters[other + place]:
        place += 1
    return place == length


@routine
def draft(chart: Chart, device: int, role: int, first: int, second: int, own_cost: float) -> None:
    item = chart.draft
    item.device, item.role, item.own_cost = device, role, own_cost
    item.parts[0], item.parts[1], item.parts[2] = first, second, NONE
    item.cost = own_cost + chart.items[first].cost + chart.items[second].cost
    item.gaps = chart.items[first].gaps + chart.items[second].gaps
    item.indicator_start = item.indicator_end = item.find = 0


@routine
def put(chart: Chart, cell_number: int, start: int, end: int, word_cost: float) -> int:
    """Offers the draft to a cell, as made by these words. Returns the new item, if it was good enough."""
    cell = chart.cells[cell_number]
    cost = chart.draft.cost + word_cost
    merit = np.float32(cost - chart.credit * (end - start))
    if merit >= cell.limit or chart.item_count == MOST_ITEMS:
        return NONE
    slot = min(cell.size, CELL_SIZE - 1)
    for rival in range(cell.size):
        if cell.entries[rival].start == start and cell.entries[rival].end == end:
            if cell.entries[rival].merit <= merit:
                return NONE
            slot = rival
    cell.size = max(cell.size, slot + 1)
    while slot > 0 and cell.entries[slot - 1].merit > merit:
        cell.entries[slot] = cell.entries[slot - 1]
        slot -= 1
    number = chart.item_count
    chart.item_count += 1
    chart.items[number] = chart.draft
    item, entry = chart.items[number], cell.entries[slot]
    item.cost, item.merit, item.start, item.end, item.text, item.length = (
        cost,
        merit,
        start,
        end,
        cell.text,
        cell.length,
    )
    entry.merit, entry.item, entry.start, entry.end, entry.gaps = merit, number, start, end, item.gaps
    cell.limit = min(cell.limit, merit + chart.beam)
    if cell.size == CELL_SIZE:
        cell.limit = min(cell.limit, cell.entries[CELL_SIZE - 1].merit)
    return number


@routine
def piece(chart: Chart, cell: int, device: int, role: int, start: int, end: int, own_cost: float) -> int:
    draft(chart, device, role, NONE, NONE, own_cost)
    chart.draft.gaps = device == Device.UNEXPLAINED
    return put(chart, cell, start, end, chart.roles[role, start, end])


@routine
def put_marked(chart: Chart, cell: int, side: int, first: int, last: int, start: int, end: int, extra: float) -> None:
    """Offers the draft over words `start` to `end`, with its indicator in words `first` to `last`."""
    mark = chart.marks[side, chart.draft.role, first, last]
    if mark.cost < NEVER:
        chart.draft.indicator_start, chart.draft.indicator_end = mark.start, mark.end
        put(chart, cell, start, end, mark.cost + extra)


@routine
def beside_merit(chart: Chart, role: int, start: int, end: int) -> float:
    """The least that an indicator on either side of these words can add to their merit."""
    return min(chart.nearest[LEFT, role, start], chart.nearest[RIGHT, role, end])


@routine
def beside(chart: Chart, cell: int, start: int, end: int, extra: float) -> None:
    """Places the draft, whose parts fill these words, with its indicator on either side."""
    room = chart.cells[cell].limit - (chart.draft.cost + extra - chart.credit * (end - start))
    if chart.nearest[LEFT, chart.draft.role, start] < room:
        for first in range(max(0, start - LONGEST_MARK), start):
            put_marked(chart, cell, LEFT, first, start, first, end, extra)
    if chart.nearest[RIGHT, chart.draft.role, end] < room:
        for last in range(end + 1, min(chart.word_count, end + LONGEST_MARK) + 1):
            put_marked(chart, cell, RIGHT, end, last, start, last, extra)


INVERSION_COST = 1.2  # of an indicator that stands outside its two parts, not between them


@routine
def between_merit(chart: Chart, role: int, subject: int, other: int) -> float:
    """The least that `between` can add to the merits of two items."""
    one, two = chart.items[subject], chart.items[other]
    if one.end < two.start:
        return chart.marks[INFIX, role, one.end, two.start].cost - chart.credit * (two.start - one.end)
    if two.end <= one.start:
        idle = chart.idle[two.end, one.start] - chart.credit * (one.start - two.end)
        return idle + INVERSION_COST + beside_merit(chart, role, two.start, one.end)
    return NEVER


@routine
def between(chart: Chart, cell: int, subject: int, other: int) -> None:
    """Places a two-part draft as "subject indicator other", "other subject indicator" or "indicator other subject"."""
    one, two = chart.items[subject], chart.items[other]
    if one.end < two.start:
        put_marked(chart, cell, INFIX, one.end, two.start, one.start, two.end, 0.0)
    elif two.end <= one.start:
        beside(chart, cell, two.start, one.end, chart.idle[two.end, one.start] + INVERSION_COST)


@routine
def join(chart: Chart, cell: int, left: int, right: int) -> int:
    """Places a two-part draft whose parts follow one another in the clue, with no indicator."""
    one, two = chart.items[left], chart.items[right]
    return put(chart, cell, one.start, two.end, chart.idle[one.end, two.start]) if one.end <= two.start else NONE


@routine
def reset(chart: Chart) -> None:
    """Empties the chart, and works out from `roles` what idle words and indicators cost in each place."""
    chart.item_count = chart.cell_count = 1
    chart.cells[NONE].limit = -NEVER
    chart.node_count = ROOT + 1
    chart.draft_length = chart.bag_count = 0
    chart.text_size = chart.word_text[chart.word_count]
    for branch in range(27):
        chart.trie[ROOT, branch] = NONE
    for slot in range(BAG_SLOTS):
        chart.bags[slot].cell = NONE
    for length in range(MOST_LETTERS + 1):
        chart.bag_lengths[length] = False
    for start in range(chart.word_count + 1):
        chart.idle[start, start] = 0
        for end in range(start + 1, chart.word_count + 1):
            least = NEVER
            for split in range(start, end):
                least = min(least, chart.idle[start, split] + chart.roles[Role.LINK.value, split, end])
            chart.idle[start, end] = least
    for at in range(len(MARKED_ROLES)):
        _find_marks(chart, MARKED_ROLES[at])


@routine
def _find_marks(chart: Chart, role: int) -> None:
    count = chart.word_count
    chart.cheapest[role] = NEVER
    for first in range(count + 1):
        chart.nearest[LEFT, role, first] = chart.nearest[RIGHT, role, first] = NEVER
        for last in range(first, count + 1):
            for side in range(3):
                chart.marks[side, role, first, last].cost = NEVER
    for start in range(count):
        for end in range(start + 1, min(count, start + LONGEST_MARK) + 1):
            if chart.roles[role, start, end] > UNTHINKABLE:
                continue
            for first in range(max(0, start - 3), start + 1):
                for last in range(end, min(count, end + 3) + 1):
                    cost = chart.idle[first, start] + chart.roles[role, start, end] + chart.idle[end, last]
                    merit = cost - chart.credit * (last - first)
                    for side in range(3):
                        mark = chart.marks[side, role, first, last]
                        if cost < mark.cost and (side != LEFT or first == start) and (side != RIGHT or last == end):
                            mark.cost, mark.start, mark.end = cost, start, end
                            chart.cheapest[role] = min(chart.cheapest[role], merit)
                            if side != INFIX:
                                edge = last if side == LEFT else first
                                chart.nearest[side, role, edge] = min(chart.nearest[side, role, edge], merit)
