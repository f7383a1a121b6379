"""The devices that change the letters of a piece. They run forwards, before any answer is in view.

To add a device, start here: write a routine like `trim` and call it from `transform`. It also needs a `Device` in
records.py, a type in derivation.py with its entry in trees.py, and a `Role` for its indicator.
"""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.chart import (
    between,
    between_merit,
    budget,
    draft,
    file_if_useful,
    has_room,
    join,
    keep,
    put,
    same_letters,
    write,
    write_letter,
)
from cluewright.engine.grammar.records import (
    ANY_CUT,
    DOUBTFUL_INDICATOR,
    INFIX,
    NEVER,
    NONE,
    Chart,
    Device,
)
from cluewright.engine.grammar.steps import affordable, apply, cut, is_in_trie, list_short_items

LONGEST_REMOVED = 5  # in letters
NAMED_MOVE_COST = 2.0


@routine
def trim(chart: Chart, part: int) -> None:
    length, text = chart.items[part].length, chart.items[part].text
    cut(chart, Device.TRIM, Role.REMOVE_FIRST, part, 1, length, 0.0)
    cut(chart, Device.TRIM, Role.REMOVE_LAST, part, 0, length - 1, 0.0)
    cut(chart, Device.TRIM, Role.REMOVE_ENDS, part, 1, length - 1, 0.0)
    if length % 2 == 0:
        cut(chart, Device.TRIM, Role.HALF, part, 0, length // 2, 0.4)
        cut(chart, Device.TRIM, Role.HALF, part, length // 2, length, 1.1)
    for last in range((length + 1) // 2, length // 2 + 2):  # the middle letter, or one or both of the middle pair
        first = (length - 1) // 2
        if length > 2 and affordable(chart, Role.REMOVE_MIDDLE, part, length - (last - first), 0.5):
            write(chart, text, 0, first)
            write(chart, text, last, length)
            apply(chart, Device.TRIM, Role.REMOVE_MIDDLE, part, 0.5)


@routine
def reverse(chart: Chart, part: int) -> None:
    item = chart.items[part]
    if item.device != Device.REVERSAL and affordable(chart, Role.REVERSE, part, item.length, 0.0):
        for place in range(item.length - 1, -1, -1):
            write_letter(chart, chart.letters[item.text + place])
        apply(chart, Device.REVERSAL, Role.REVERSE, part, 0.0)


@routine
def move(chart: Chart, part: int) -> None:
    """The letters cycled, the ends swapped, or one letter moved."""
    length, text = chart.items[part].length, chart.items[part].text
    if length < 3 or not affordable(chart, Role.MOVE, part, length, 3.0):
        return
    for split in range(1, length):
        write(chart, text, split, length)
        write(chart, text, 0, split)
        apply(chart, Device.MOVEMENT, Role.MOVE, part, 1.2 if split == 1 or split == length - 1 else 2.5)
    write(chart, text, length - 1, length)
    write(chart, text, 1, length - 1)
    write(chart, text, 0, 1)
    apply(chart, Device.MOVEMENT, Role.MOVE, part, 2.0)
    if not affordable(chart, Role.MOVE, part, length, 8.0):
        return
    for moved in range(length):
        for target in range(length):
            _write_moved(chart, part, moved, 1, target)
            apply(chart, Device.MOVEMENT, Role.MOVE, part, 4.5)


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


@routine
def sound(chart: Chart, role: int, first_cell: int, second_cell: int, result: int, own_cost: float) -> None:
    """A homophone or spoonerism of whatever makes one word, or two in a row."""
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
        device = Device.HOMOPHONE if role == Role.HOMOPHONE else Device.SPOONERISM
        apply(chart, device, role, chart.cells[source].entries[at].item, own_cost)


@routine
def transform(chart: Chart) -> None:
    """One round of every device that changes the letters of an item."""
    for part in range(1, chart.item_count):
        if is_in_trie(chart, part) and affordable(
            chart, ANY_CUT, part, min(chart.items[part].length, chart.answer_length), 0.0
        ):
            trim(chart, part)
        if is_in_trie(chart, part) and chart.cheapest[Role.MOVE.value] < DOUBTFUL_INDICATOR:
            move(chart, part)
    list_short_items(chart, chart.answer_length + LONGEST_REMOVED if chart.thorough else LONGEST_REMOVED)
    item_count = chart.item_count
    for at in range(chart.listed_count):
        left = chart.listed[at]
        delete(chart, left, item_count)
        if chart.items[left].length <= 2 and chart.cheapest[Role.MOVE.value] < DOUBTFUL_INDICATOR:
            move_named(chart, left, item_count)
        for other in range(chart.listed_count):
            right = chart.listed[other]
            if chart.items[left].end < chart.items[right].start and has_room(chart, 0.5):
                merit = chart.items[left].merit + chart.items[right].merit
                for role in (Role.SUBSTITUTE.value, Role.BECOME.value):
                    if merit + between_merit(chart, role, left, right) < budget(chart, 0):
                        substitute(chart, role, left, right, item_count)
    for part in range(1, chart.item_count):
        if is_in_trie(chart, part):
            reverse(chart, part)
