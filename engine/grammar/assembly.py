"""The devices that run backwards, from an answer: charades, containers, and reversals of those."""

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.anagrams import LETTER_KEYS, bag_slot, shuffle
from cluewright.engine.grammar.chart import (
    beside,
    between,
    between_merit,
    draft,
    file,
    has_room,
    join,
    keep,
    new_cell,
    piece,
    same_letters,
    set_limit,
    write,
    write_letter,
)
from cluewright.engine.grammar.records import DOUBTFUL_INDICATOR, IS_OPERATION, MOST_HOLES, NONE, ROOT, Chart, Device
from cluewright.engine.grammar.steps import list_short_items

# What each letter costs when nothing explains it: most of its surprise in English, since its neighbours help.
_PERCENTAGES = [8, 2, 4, 3.6, 11.5, 1.4, 2.6, 2.7, 7.8, 0.2, 1, 5.3, 2.9]
_PERCENTAGES += [6.8, 6.7, 3, 0.2, 7.4, 7.3, 7.4, 3.3, 1, 1.1, 0.3, 1.6, 0.2]
LETTER_COSTS = -0.8 * np.log(np.array(_PERCENTAGES) / 100)
GAP_COST = 5.0
LONGEST_GAP = 7
LONGEST_GAP_PHRASE = 4
MOST_COMBINED = 120


@routine
def letter_cost(chart: Chart, text: int, length: int) -> float:
    cost = 0.0
    for place in range(text, text + length):
        cost += LETTER_COSTS[chart.letters[place]]
    return cost


@routine
def charade(chart: Chart, cell: int, left: int, right: int) -> None:
    """Two items whose letters follow one another: in clue order, or as an indicator says."""
    one, two = chart.items[left], chart.items[right]
    room = chart.cells[cell].limit - one.merit - two.merit
    if one.end <= two.start and chart.idle[one.end, two.start] - chart.credit * (two.start - one.end) < room:
        draft(chart, Device.CHARADE, Role.LINK, left, right, 0.0)
        join(chart, cell, left, right)
    if between_merit(chart, Role.BEFORE, left, right) < room:
        draft(chart, Device.CHARADE, Role.BEFORE, left, right, 0.0)
        between(chart, cell, left, right)
    if between_merit(chart, Role.AFTER, right, left) < room:
        draft(chart, Device.CHARADE, Role.AFTER, left, right, 0.0)
        between(chart, cell, right, left)


@routine
def container(chart: Chart, cell: int, outer: int, inner: int) -> None:
    own_cost = 0.25 * (chart.items[outer].length - 2)  # for the choice of where to open it
    room = chart.cells[cell].limit - chart.items[outer].merit - chart.items[inner].merit - own_cost
    if between_merit(chart, Role.GOES_OUTSIDE, outer, inner) < room:
        draft(chart, Device.CONTAINER, Role.GOES_OUTSIDE, outer, inner, own_cost)
        between(chart, cell, outer, inner)
    if between_merit(chart, Role.GOES_INSIDE, inner, outer) < room:
        draft(chart, Device.CONTAINER, Role.GOES_INSIDE, outer, inner, own_cost)
        between(chart, cell, inner, outer)


@routine
def container_merit(chart: Chart) -> float:
    return min(chart.cheapest[Role.GOES_INSIDE.value], chart.cheapest[Role.GOES_OUTSIDE.value])


@routine
def pair_up(chart: Chart, device: int, cell: int, first_cell: int, second_cell: int) -> None:
    """Tries each item of one cell with each of another that uses other words. Entries are in order of merit."""
    first, second = chart.cells[first_cell], chart.cells[second_cell]
    least = container_merit(chart) if device == Device.CONTAINER else -chart.credit - chart.thorough
    for at in range(first.size):
        one = first.entries[at]
        for other in range(second.size):
            two = second.entries[other]
            chart.work += 1
            if one.merit + two.merit + least >= chart.cells[cell].limit:
                break
            if one.gaps + two.gaps > 1 or (one.start < two.end and two.start < one.end):
                continue
            if device == Device.CONTAINER:
                container(chart, cell, one.item, two.item)
            else:
                charade(chart, cell, one.item, two.item)


@routine
def combine_forwards(chart: Chart) -> None:
    """Charades and containers of the first items, so that a later device can trim or change the whole of one."""
    list_short_items(chart, 2 * chart.answer_length)
    count = min(chart.listed_count, MOST_COMBINED)
    for at in range(count * count):
        left, right = chart.listed[at // count], chart.listed[at % count]
        one, two = chart.items[left], chart.items[right]
        if one.start < two.end and two.start < one.end:
            continue
        holds = min(
            between_merit(chart, Role.GOES_OUTSIDE, left, right), between_merit(chart, Role.GOES_INSIDE, right, left)
        )
        follows = min(between_merit(chart, Role.BEFORE, left, right), between_merit(chart, Role.AFTER, right, left))
        if one.end <= two.start and (one.device != Device.LITERAL or two.device != Device.LITERAL):
            follows = min(follows, chart.idle[one.end, two.start])
        for split in range(1, one.length + 1):
            if (follows if split == one.length else holds) < DOUBTFUL_INDICATOR:
                write(chart, one.text, 0, split)
                write(chart, two.text, 0, two.length)
                write(chart, one.text, split, one.length)
                if split == one.length:
                    charade(chart, file(chart), left, right)
                else:
                    container(chart, file(chart), left, right)


@routine
def rank_gap_phrases(chart: Chart) -> None:
    """Finds the runs of words most likely to be a piece that the lexicon does not know."""
    chart.gap_cell = new_cell(chart, 0, 0)
    for start in range(chart.word_count):
        for end in range(start + 1, min(chart.word_count, start + LONGEST_GAP_PHRASE) + 1):
            piece(chart, chart.gap_cell, Device.UNEXPLAINED, Role.SYNONYM, start, end, 0.0)


@routine
def _leave_unexplained(chart: Chart, cell: int) -> None:
    own_cost = GAP_COST + letter_cost(chart, chart.cells[cell].text, chart.cells[cell].length)
    for at in range(chart.cells[chart.gap_cell].size):
        entry = chart.cells[chart.gap_cell].entries[at]
        if entry.merit + own_cost >= chart.cells[cell].limit:
            break
        piece(chart, cell, Device.UNEXPLAINED, Role.SYNONYM, entry.start, entry.end, own_cost)


@routine
def look_up_stretches(chart: Chart, text: int, length: int) -> None:
    """Fills `known` and `sums` for an answer."""
    chart.sums[0] = 0
    for first in range(length):
        chart.sums[first + 1] = chart.sums[first] + LETTER_KEYS[chart.letters[text + first]]
        node = ROOT
        for last in range(first + 1, length + 1):
            node = chart.trie[node, chart.letters[text + last - 1]]
            chart.known[first, last] = chart.trie[node, 26]


@routine
def bag_cell(chart: Chart, first: int, opens: int, closes: int, last: int) -> int:
    """The cell of fodder for letters `first` to `last` of the answer, less those from `opens` to `closes`."""
    if not chart.bag_lengths[last - first - (closes - opens)]:
        return NONE
    bag = chart.sums[last] - chart.sums[first] - (chart.sums[closes] - chart.sums[opens])
    return chart.bags[bag_slot(chart, bag)].cell


@routine
def _copy_of(chart: Chart, source: int, cell: int) -> int:
    if cell != NONE and chart.cells[source].size > 0:
        target, original = chart.cells[cell], chart.cells[source]
        target.size = original.size
        for at in range(original.size):
            target.entries[at] = original.entries[at]
        set_limit(chart, cell)
    return cell


@routine
def _find_holes(chart: Chart, text: int, length: int) -> None:
    """Lists what could be the outside of a container: letters `first` to `last`, less `opens` to `closes`."""
    chart.hole_count = 0
    likely = container_merit(chart) < DOUBTFUL_INDICATOR
    for first in range(length - 2):
        head = ROOT
        for opens in range(first + 1, length - 1):
            head = chart.trie[head, chart.letters[text + opens - 1]]
            for closes in range(opens + 1, length):
                node = head
                for last in range(closes + 1, length + 1):
                    node = chart.trie[node, chart.letters[text + last - 1]]
                    chart.work += 1
                    fodder = bag_cell(chart, first, opens, closes, last) if likely else NONE
                    in_two = likely and chart.known[first, opens] != NONE and chart.known[closes, last] != NONE
                    is_gap = likely and chart.allow_gaps and last - first == length
                    is_gap = is_gap and closes - opens > 1 and chart.known[opens, closes] != NONE
                    cell = chart.trie[node, 26]
                    if (fodder != NONE or in_two or is_gap) and has_room(chart, 1.0):
                        write(chart, text, first, opens)
                        write(chart, text, closes, last)
                        cell = _copy_of(chart, cell, keep(chart))
                        shuffle(chart, cell, fodder)
                        pair_up(chart, Device.CHARADE, cell, chart.known[first, opens], chart.known[closes, last])
                        if is_gap:
                            _leave_unexplained(chart, cell)
                    if chart.cells[cell].size > 0 and chart.hole_count < MOST_HOLES:
                        hole = chart.holes[chart.hole_count]
                        hole.cell, hole.first, hole.opens, hole.closes, hole.last = cell, first, opens, closes, last
                        chart.hole_count += 1


@routine
def _contain(chart: Chart, mirrored: int, first: int, last: int) -> None:
    """The outside may be a charade, of which only one part is opened."""
    cell = chart.grid[mirrored, first, last]
    for at in range(chart.hole_count):
        hole = chart.holes[at]
        if hole.first < first or hole.last > last or (hole.first != first and hole.last != last):
            continue
        outer, inner = hole.cell, chart.grid[mirrored, hole.opens, hole.closes]
        if chart.cells[inner].size == 0:
            continue
        if hole.first != first or hole.last != last:
            left = outer if hole.first == first else chart.grid[mirrored, first, hole.first]
            right = chart.grid[mirrored, hole.last, last] if hole.first == first else outer
            limit = chart.cells[cell].limit - chart.cells[inner].entries[0].merit - container_merit(chart)
            if chart.cells[left].size == 0 or chart.cells[right].size == 0:
                continue
            if chart.cells[left].entries[0].merit + chart.cells[right].entries[0].merit >= limit + chart.thorough:
                continue
            outer = new_cell(chart, 0, last - first - (hole.closes - hole.opens))
            chart.cells[outer].limit = min(chart.cells[outer].limit, limit)
            pair_up(chart, Device.CHARADE, outer, left, right)
        pair_up(chart, Device.CONTAINER, cell, outer, inner)


@routine
def _reverse(chart: Chart, cell: int, mirror_cell: int) -> None:
    mirror = chart.cells[mirror_cell]
    if same_letters(chart, chart.cells[cell].text, mirror.text, mirror.length):
        return
    for at in range(mirror.size):
        entry = mirror.entries[at]
        device = chart.items[entry.item].device
        if device == Device.CHARADE or device == Device.CONTAINER or device == Device.UNEXPLAINED:
            draft(chart, Device.REVERSAL, Role.REVERSE, entry.item, NONE, 0.0)
            beside(chart, cell, entry.start, entry.end, 0.0)


@routine
def _fill(chart: Chart, mirrored: int, text: int, length: int, use_mirror: bool) -> None:
    """Every way to make every stretch of the answer, shortest first."""
    look_up_stretches(chart, text, length)
    chart.hole_count = 0
    if container_merit(chart) < 2 * DOUBTFUL_INDICATOR:
        _find_holes(chart, text, length)
    for width in range(1, length + 1):
        for first in range(length - width + 1):
            last = first + width
            cell = chart.grid[mirrored, first, last] = new_cell(chart, text + first, width)
            if width < length or mirrored:
                _copy_of(chart, chart.known[first, last], cell)
                if chart.allow_gaps and (width <= LONGEST_GAP or chart.thorough):
                    _leave_unexplained(chart, cell)
            else:
                _copy_devices(chart, chart.known[first, last], cell)
            shuffle(chart, cell, bag_cell(chart, first, first, first, last))
            for split in range(first + 1, last):
                left, right = chart.grid[mirrored, first, split], chart.grid[mirrored, split, last]
                pair_up(chart, Device.CHARADE, cell, left, right)
            if width > 2:
                _contain(chart, mirrored, first, last)
            if use_mirror:
                _reverse(chart, cell, chart.grid[1, length - last, length - first])


@routine
def _copy_devices(chart: Chart, source: int, cell: int) -> None:
    """A bare piece that is the whole answer is a second definition, not wordplay."""
    target = chart.cells[cell]
    for at in range(chart.cells[source].size):
        entry = chart.cells[source].entries[at]
        if IS_OPERATION[chart.items[entry.item].device] and cell != NONE:
            target.entries[target.size] = entry
            target.size += 1


@routine
def assemble(chart: Chart) -> int:
    """The cell of all wordplay for the draft letters."""
    length = chart.draft_length
    text = chart.cells[keep(chart)].text
    use_mirror = chart.cheapest[Role.REVERSE.value] < DOUBTFUL_INDICATOR
    if use_mirror:
        for place in range(length - 1, -1, -1):
            write_letter(chart, chart.letters[text + place])
        _fill(chart, 1, chart.cells[keep(chart)].text, length, False)
    _fill(chart, 0, text, length, use_mirror)
    return chart.grid[0, 0, length]
