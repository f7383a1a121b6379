"""The devices in which a second part names letters of the first: to delete, replace or move."""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.chart import (
    between,
    between_merit,
    budget,
    draft,
    file_if_useful,
    put,
    same_letters,
    write,
    write_letter,
)
from cluewright.engine.grammar.records import (
    INFIX,
    NEVER,
    NONE,
    Chart,
    Device,
)
from cluewright.engine.grammar.steps import is_in_trie

NAMED_MOVE_COST = 2.0


@routine
def _write_moved(chart: Chart, part: int, first: int, count: int, target: int) -> None:
    """The part with `count` letters from `first` taken out, and put back so that they start at `target`."""
    text = chart.items[part].text
    write(chart, text, 0, min(first, target))
    write(chart, text, first + count, target + count)
    write(chart, text, first, first + count)
    write(chart, text, target, first)
    write(chart, text, max(first, target) + count, chart.items[part].length)


@routine
def replace(chart: Chart, base: int, old: int, new: int, place: int) -> int:
    """The cell for the base with `old` replaced at `place`, or, if that is the base's length, wherever it occurs."""
    whole, out = chart.items[base], chart.items[old]
    at = replaced = 0
    while at < whole.length:
        is_wanted = (at == place or place == whole.length) and at + out.length <= whole.length
        if is_wanted and same_letters(chart, whole.text + at, out.text, out.length):
            write(chart, chart.items[new].text, 0, chart.items[new].length)
            at += out.length
            replaced += 1
        else:
            write_letter(chart, chart.letters[whole.text + at])
            at += 1
    if replaced < 1 + (place == whole.length) or out.length == whole.length:
        chart.draft_length = 0
    return file_if_useful(chart)


@routine
def next_place(chart: Chart, base: int, old: int, after: int) -> int:
    """The next `place` worth giving to `replace`, or -1."""
    whole, out = chart.items[base], chart.items[old]
    for place in range(after + 1, whole.length - out.length + 1):
        if same_letters(chart, whole.text + place, out.text, out.length):
            return place
    return whole.length if 0 <= after < whole.length else -1


@routine
def delete(chart: Chart, removed: int, item_count: int) -> None:
    """Takes a short piece out of each item that stands in the right place."""
    base = 1
    while base < item_count:
        item = chart.items[base]
        losing, leaving = (
            between_merit(chart, Role.DELETE, base, removed),
            between_merit(chart, Role.LEAVE, removed, base),
        )
        merit = item.merit + chart.items[removed].merit + min(losing, leaving)
        if merit >= budget(chart, chart.answer_length):
            base = item.run_end
            continue
        if merit < budget(chart, item.length - chart.items[removed].length) and is_in_trie(chart, base):
            place = next_place(chart, base, removed, -1)
            while place >= 0:
                cell = replace(chart, base, removed, NONE, place)
                draft(chart, Device.DELETION, Role.DELETE, base, removed, 0.0)
                between(chart, cell, base, removed)
                draft(chart, Device.DELETION, Role.LEAVE, base, removed, 0.0)
                between(chart, cell, removed, base)
                place = next_place(chart, base, removed, place)
        base += 1


@routine
def move_named(chart: Chart, moved: int, item_count: int) -> None:
    """Moves a short piece within each item that stands in the right place, as in "organ moving hot"."""
    base, short = 1, chart.items[moved]
    while base < item_count:
        item = chart.items[base]
        indicator = min(between_merit(chart, Role.MOVE, base, moved), between_merit(chart, Role.MOVE, moved, base))
        if item.merit + short.merit + indicator + 2 * NAMED_MOVE_COST >= budget(chart, chart.answer_length):
            base = item.run_end
            continue
        place = next_place(chart, base, moved, -1) if is_in_trie(chart, base) else -1
        while 0 <= place < item.length:
            for target in range(item.length - short.length + 1):
                _write_moved(chart, base, place, short.length, target)
                if same_letters(chart, chart.text_size, item.text, item.length):
                    chart.draft_length = 0
                    continue
                cell = file_if_useful(chart)
                draft(chart, Device.MOVEMENT, Role.MOVE, base, moved, NAMED_MOVE_COST)
                between(chart, cell, base, moved)
                between(chart, cell, moved, base)
            place = next_place(chart, base, moved, place)
        base += 1


@routine
def substitute(chart: Chart, role: int, left: int, right: int, item_count: int) -> None:
    """ "Left replacing right" or "left becoming right", in each item that stands on either side of those words."""
    one, two = chart.items[left], chart.items[right]
    mark = chart.marks[INFIX, role, one.end, two.start]
    old, new = (right, left) if role == Role.SUBSTITUTE else (left, right)
    if one.length == two.length and same_letters(chart, one.text, two.text, one.length):
        return
    base = 1
    while base < item_count:
        item = chart.items[base]
        start, end = min(item.start, one.start), max(item.end, two.end)
        idle = NEVER
        if item.end <= one.start or two.end <= item.start:
            idle = chart.idle[min(item.end, two.end), max(item.start, one.start)]
        merit = item.cost + one.cost + two.cost + mark.cost + idle - chart.credit * (end - start)
        if merit >= budget(chart, chart.answer_length):
            base = item.run_end
            continue
        place = next_place(chart, base, old, -1) if merit < budget(chart, item.length) else -1
        while place >= 0 and is_in_trie(chart, base):
            cell = replace(chart, base, old, new, place)
            draft(chart, Device.SUBSTITUTION, role, base, old, 0.0)
            chart.draft.parts[2] = new
            chart.draft.indicator_start, chart.draft.indicator_end = mark.start, mark.end
            put(chart, cell, start, end, chart.items[new].cost + mark.cost + idle)
            place = next_place(chart, base, old, place)
        base += 1
