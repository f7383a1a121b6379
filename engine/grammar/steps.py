"""What the forward devices have in common: whether a step can be afforded, and filing its result."""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.chart import (
    beside,
    beside_merit,
    budget,
    draft,
    file_if_useful,
    same_letters,
)
from cluewright.engine.grammar.records import (
    MOST_LISTED,
    NONE,
    Chart,
    Device,
)

SHORT_PIECE_SLACK = 2.5  # how much better than the budget a piece must be to be tried against every other


@routine
def affordable(chart: Chart, role: int, part: int, length: int, own_cost: float) -> bool:
    """Whether an indicator beside the part is cheap enough to make writing out the result worthwhile."""
    item = chart.items[part]
    fits = 0 < length <= chart.answer_length or length > 0 and chart.thorough
    return fits and item.merit + own_cost + beside_merit(chart, role, item.start, item.end) < budget(chart, length)


@routine
def apply(chart: Chart, device: int, role: int, part: int, own_cost: float) -> None:
    """Files the draft letters as made from one part, unless they are the part unchanged."""
    item = chart.items[part]
    if chart.draft_length == item.length and same_letters(chart, chart.text_size, item.text, item.length):
        chart.draft_length = 0
        return
    cell = file_if_useful(chart)
    draft(chart, device, role, part, NONE, own_cost)
    beside(chart, cell, item.start, item.end, 0.0)


@routine
def is_in_trie(chart: Chart, part: int) -> bool:
    """Fodder is not: only its own device may use it."""
    item = chart.items[part]
    if item.device == Device.CHARADE and not item.find:
        item = chart.items[item.parts[0]]
    return item.device != Device.LITERAL or item.role == Role.LITERAL


@routine
def list_short_items(chart: Chart, longest: int) -> None:
    """Fills `listed` with the likely items of a few letters, and sets every item's `run_end`."""
    chart.listed_count = 0
    for part in range(1, chart.item_count):
        item = chart.items[part]
        likely = item.merit < budget(chart, 1) - SHORT_PIECE_SLACK
        if likely and item.length <= longest and is_in_trie(chart, part) and chart.listed_count < MOST_LISTED:
            chart.listed[chart.listed_count] = part
            chart.listed_count += 1
    for part in range(chart.item_count - 1, 0, -1):
        item, following = chart.items[part], chart.items[min(part + 1, chart.item_count - 1)]
        runs_on = following.start == item.start and following.end == item.end and following.cost >= item.cost
        item.run_end = following.run_end if runs_on and part + 1 < chart.item_count else part + 1
