"""The order in which the devices that change a piece's letters run. They need no answer in view."""

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import DEVICE_OF, SIGNALS, Role
from cluewright.engine.devices.signals import Source
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.grammar.chart import between_merit, budget, draft, has_room, join, keep, write
from cluewright.engine.grammar.maps import map_pieces
from cluewright.engine.grammar.records import DOUBTFUL_INDICATOR, NEVER, NONE, Chart, Device, number_of
from cluewright.engine.grammar.replacements import delete, move_named, substitute
from cluewright.engine.grammar.steps import apply, list_short_items

LONGEST_REMOVED = 5  # in letters
DEVICE_OF_ROLE = np.array([number_of(DEVICE_OF[role]) if role in DEVICE_OF else -1 for role in Role])
# The roles that `assemble` cannot apply to a charade or a container, which must therefore be made beforehand.
REWORKING = np.array(
    [
        role
        for role, device in DEVICE_OF.items()
        if device.names_letters
        or issubclass(device, Sounded)
        or any(rule.source is Source.PIECE for rule in SIGNALS[role].rules)
    ]
)


@routine
def reworks_letters(chart: Chart) -> bool:
    least = NEVER
    for at in range(len(REWORKING)):
        least = min(least, chart.cheapest[REWORKING[at]])
    return least < NEVER


@routine
def sound(chart: Chart, role: int, first_cell: int, second_cell: int, result: int, own_cost: float) -> None:
    """A device that goes by sound, applied to whatever makes one word, or two in a row."""
    source = first_cell
    if second_cell != NONE:
        first, second = chart.cells[first_cell], chart.cells[second_cell]
        write(chart, first.text, 0, first.length)
        write(chart, second.text, 0, second.length)
        source = keep(chart)
        for left in range(first.size):
            for right in range(second.size):
                draft(chart, Device.CHARADE, Role.LINK, first.entries[left].item, second.entries[right].item, 0.0)
                join(chart, source, first.entries[left].item, second.entries[right].item)
    for at in range(chart.cells[source].size):
        write(chart, chart.cells[result].text, 0, chart.cells[result].length)
        apply(chart, DEVICE_OF_ROLE[role], role, chart.cells[source].entries[at].item, own_cost)


@routine
def transform(chart: Chart) -> None:
    """One round of every device that changes the letters of an item."""
    map_pieces(chart, Source.PIECE)
    list_short_items(chart, chart.answer_length + LONGEST_REMOVED if chart.thorough else LONGEST_REMOVED)
    item_count = chart.item_count
    swapping = min(chart.cheapest[Role.SUBSTITUTE.value], chart.cheapest[Role.BECOME.value])
    for at in range(chart.listed_count):
        left = chart.listed[at]
        if min(chart.cheapest[Role.DELETE.value], chart.cheapest[Role.LEAVE.value]) < NEVER:
            delete(chart, left, item_count)
        if chart.items[left].length <= 2 and chart.cheapest[Role.MOVE.value] < DOUBTFUL_INDICATOR:
            move_named(chart, left, item_count)
        room = budget(chart, 0) - chart.items[left].merit - swapping
        for other in range(chart.listed_count if room > -chart.credit else 0):
            right = chart.listed[other]
            if chart.items[left].end < chart.items[right].start and has_room(chart, 0.5):
                merit = chart.items[left].merit + chart.items[right].merit
                for role in (Role.SUBSTITUTE.value, Role.BECOME.value):
                    if merit + between_merit(chart, role, left, right) < budget(chart, 0):
                        substitute(chart, role, left, right, item_count)
    map_pieces(chart, Source.MADE)
