"""A rough, quick guess at how well the wordplay could make an answer, for choosing which answers to parse.

It tiles the answer from left to right with items from the trie, greedily, and forgives what it cannot explain.
"""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.assembly import (
    LETTER_COSTS,
    bag_cell,
    container_merit,
    look_up_stretches,
)
from cluewright.engine.grammar.chart import between_merit
from cluewright.engine.grammar.readings import CHANCE_COST, definition_cost
from cluewright.engine.grammar.records import DOUBTFUL_INDICATOR, IS_OPERATION, NEVER, NONE, ROOT, Chart

UNEXPLAINED_LETTER = 0.7
UNEXPLAINED_WORD = 0.5
OUT_OF_PLACE = 2.5
ENTRIES_TRIED = 3


@routine
def _bits(start: int, end: int) -> int:
    """A bit for each of these words. The words past the 62nd share one."""
    return (1 << min(end, 62)) - (1 << min(start, 61))


@routine
def _extend(chart: Chart, first: int, last: int, start: int, end: int, merit: float) -> None:
    """Lays a tile on both lanes: one leaves the clue's first word for the definition, the other its last."""
    words = _bits(start, end)
    merit -= chart.letter_costs[last] - chart.letter_costs[first]
    for lane in range(2):
        before, after = chart.tilings[lane, first], chart.tilings[lane, last]
        cost = before.cost + merit
        if cost < after.cost and not before.words & words:
            if before.end > start:
                cost += OUT_OF_PLACE
            elif before.end > 0:
                cost += min(OUT_OF_PLACE, chart.idle[before.end, start] - chart.credit * (start - before.end))
            if cost < after.cost:
                after.cost, after.words, after.end = cost, before.words | words, end


@routine
def _lay(chart: Chart, first: int, last: int, cell_number: int, is_whole: bool) -> None:
    cell = chart.cells[cell_number]
    for at in range(min(cell.size, ENTRIES_TRIED)):
        entry = cell.entries[at]
        if not is_whole or IS_OPERATION[chart.items[entry.item].device]:
            _extend(chart, first, last, entry.start, entry.end, entry.merit)


@routine
def _lay_container(chart: Chart, first: int, last: int, outer_cell: int, inner_cell: int) -> None:
    outers, inners = chart.cells[outer_cell], chart.cells[inner_cell]
    for at in range(min(outers.size, ENTRIES_TRIED)):
        outer = outers.entries[at]
        for other in range(min(inners.size, ENTRIES_TRIED)):
            inner = inners.entries[other]
            if outer.end <= inner.start or inner.end <= outer.start:
                holding = between_merit(chart, Role.GOES_OUTSIDE, outer.item, inner.item)
                indicator = min(holding, between_merit(chart, Role.GOES_INSIDE, inner.item, outer.item))
                merit = outer.merit + inner.merit + min(indicator, container_merit(chart) + 2 * OUT_OF_PLACE)
                _extend(chart, first, last, min(outer.start, inner.start), max(outer.end, inner.end), merit)


@routine
def _lay_filled(chart: Chart, first: int, opens: int, closes: int, last: int, outer_cell: int) -> None:
    """A container of two items, each the best of its cell."""
    outer = chart.cells[outer_cell].entries[0]
    for split in range(opens + 1, closes):
        left, right = chart.cells[chart.known[opens, split]], chart.cells[chart.known[split, closes]]
        if left.size > 0 and right.size > 0:
            one, two = left.entries[0], right.entries[0]
            if one.end <= two.start and (outer.end <= one.start or two.end <= outer.start):
                merit = outer.merit + one.merit + two.merit + container_merit(chart) + 1
                merit += min(OUT_OF_PLACE, chart.idle[one.end, two.start])
                _extend(chart, first, last, min(outer.start, one.start), max(outer.end, two.end), merit)


@routine
def _lay_containers(chart: Chart, text: int, first: int, length: int) -> None:
    head = ROOT
    for opens in range(first + 1, length - 1):
        head = chart.trie[head, chart.letters[text + opens - 1]]
        for closes in range(opens + 1, length):
            inner = chart.known[opens, closes]
            if inner == NONE:
                inner = bag_cell(chart, opens, opens, opens, closes)
            else:
                _lay_container(chart, first, length, bag_cell(chart, first, opens, closes, length), inner)
            node = head
            for last in range(closes + 1, length + 1):
                node = chart.trie[node, chart.letters[text + last - 1]]
                if node == NONE:
                    break
                outer = chart.trie[node, 26]
                if outer != NONE and inner != NONE:
                    _lay_container(chart, first, last, outer, inner)
                elif last - first - (closes - opens) > 2 and chart.cells[outer].size > 0:
                    entry = chart.cells[outer].entries[0]
                    _lay_filled(chart, first, opens, closes, last, outer)
                    inside = chart.letter_costs[closes] - chart.letter_costs[opens]
                    inside += UNEXPLAINED_LETTER * (closes - opens) + container_merit(chart) + 1
                    _extend(chart, first, last, entry.start, entry.end, entry.merit + inside)


@routine
def tile(chart: Chart, is_part: bool) -> None:
    """Fills `tilings` for the draft letters."""
    text, length = chart.text_size, chart.draft_length
    look_up_stretches(chart, text, length)
    for place in range(length):
        chart.letter_costs[place + 1] = chart.letter_costs[place] + LETTER_COSTS[chart.letters[text + place]]
        chart.tilings[0, place + 1].cost = chart.tilings[1, place + 1].cost = NEVER
    for lane in range(2):
        start = chart.tilings[lane, 0]
        start.cost, start.end = 0, 0
        start.words = _bits(chart.word_count - 1, chart.word_count) if lane else 1
    has_container = container_merit(chart) < DOUBTFUL_INDICATOR
    for first in range(length):
        for last in range(first + 1, length + 1):
            if chart.known[first, last] != NONE:
                _lay(chart, first, last, chart.known[first, last], last - first == length and not is_part)
            fodder = bag_cell(chart, first, first, first, last)
            if fodder != NONE:
                _lay(chart, first, last, fodder, False)
        if has_container:
            _lay_containers(chart, text, first, length)
        for lane in range(2):
            before, after = chart.tilings[lane, first], chart.tilings[lane, first + 1]
            if before.cost + UNEXPLAINED_LETTER < after.cost:
                after.cost, after.words, after.end = before.cost + UNEXPLAINED_LETTER, before.words, before.end


@routine
def estimate(chart: Chart, is_part: bool) -> float:
    """About what `read` would find for the draft letters."""
    tile(chart, is_part)
    best = NEVER
    for lane in range(2):
        tiling = chart.tilings[lane, chart.draft_length]
        words = tiling.words & ~chart.tilings[lane, 0].words
        spare = chart.word_count
        for word in range(chart.word_count):
            spare -= words >> word & 1
        for definition in range(chart.definition_count):
            start, end = chart.definitions[definition, 0], chart.definitions[definition, 1]
            if not words & _bits(start, end):
                cost = tiling.cost + definition_cost(chart, definition) - chart.credit * (end - start)
                best = min(best, cost + UNEXPLAINED_WORD * (spare - (end - start)))
    chart.draft_length = 0
    return best + chart.credit * chart.word_count - CHANCE_COST
