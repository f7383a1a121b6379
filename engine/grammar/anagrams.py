"""Anagram fodder, filed by its bag of letters: the sum of a random number for each letter, whatever their order."""

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.chart import (
    beside,
    beside_merit,
    between,
    between_merit,
    budget,
    draft,
    has_room,
    join,
    keep,
    new_cell,
    put,
    put_marked,
    same_letters,
    write,
    write_letter,
)
from cluewright.engine.grammar.records import BAG_SLOTS, INFIX, NEVER, NONE, Chart, Device
from cluewright.engine.grammar.selections import fodder
from cluewright.engine.grammar.steps import affordable, list_short_items

LETTER_KEYS = np.random.Generator(np.random.PCG64(26)).integers(1 << 55, size=26)
SHORTEST = 3
LONGEST_ADDED = 3
ADDITION_COST = 1.0
SPLIT_FODDER_COST = 2.0
MOST_FODDERS = 1_500


@routine
def shuffle_cost(length: int) -> float:
    """Roughly the log of the number of pronounceable orders of so many letters."""
    return 0.7 + 1.15 * (length - SHORTEST)


@routine
def bag_slot(chart: Chart, bag: int) -> int:
    """The bag's place in the hash table, or the empty place where it would go."""
    slot = bag % BAG_SLOTS
    while chart.bags[slot].cell != NONE and chart.bags[slot].letters != bag:
        slot = (slot + 1) % BAG_SLOTS
    return slot


@routine
def _bag_cell(chart: Chart, text: int, length: int) -> int:
    bag = 0
    for place in range(text, text + length):
        bag += LETTER_KEYS[chart.letters[place]]
    if not SHORTEST <= length <= chart.answer_length or chart.bag_count > BAG_SLOTS // 2:
        return NONE
    entry = chart.bags[bag_slot(chart, bag)]
    if entry.cell == NONE:
        entry.letters, entry.cell = bag, new_cell(chart, 0, length)
        chart.bag_lengths[length] = True
        chart.bag_count += 1
    return entry.cell


@routine
def _is_letter_piece(chart: Chart, part: int) -> bool:
    """Fodder is never a synonym, but it may gain or lose an abbreviation or a selected letter or two."""
    item = chart.items[part]
    if item.device == Device.SYNONYM:
        return item.length <= 2 and not chart.thorough
    return item.length <= LONGEST_ADDED and (item.device == Device.ABBREVIATION or item.device == Device.SELECTION)


@routine
def _add(chart: Chart, base: int, added: int, own_cost: float) -> None:
    """More fodder, from two items side by side, or on either side of the indicator, as in "A mixed with B"."""
    left, right = (base, added) if chart.items[base].start < chart.items[added].start else (added, base)
    one, two = chart.items[left], chart.items[right]
    length = one.length + two.length
    if one.end > two.start or length > chart.answer_length:
        return
    merit = one.merit + two.merit + own_cost + shuffle_cost(length) - chart.credit * (two.start - one.end)
    if merit + chart.marks[INFIX, Role.ANAGRAM.value, one.end, two.start].cost < budget(chart, length):
        write(chart, one.text, 0, one.length)
        write(chart, two.text, 0, two.length)
        cell = _bag_cell(chart, chart.cells[keep(chart)].text, length)
        draft(chart, Device.ANAGRAM, Role.ANAGRAM, left, right, own_cost + shuffle_cost(length))
        put_marked(chart, cell, INFIX, one.end, two.start, one.start, two.end, 0.0)
    is_one_phrase = one.end == two.start and one.device == Device.LITERAL and two.device == Device.LITERAL
    merit += chart.idle[one.end, two.start] + chart.cheapest[Role.ANAGRAM.value]
    if merit < budget(chart, length) and not is_one_phrase:
        write(chart, one.text, 0, one.length)
        write(chart, two.text, 0, two.length)
        draft(chart, Device.CHARADE, Role.LINK, left, right, own_cost)
        join(chart, keep(chart), left, right)


@routine
def _subtract(chart: Chart, base: int, removed: int) -> None:
    """Fodder that loses the letters of another item, wherever they stand in it."""
    whole, out = chart.items[base], chart.items[removed]
    length = whole.length - out.length
    indicator = min(between_merit(chart, Role.DELETE, base, removed), between_merit(chart, Role.LEAVE, removed, base))
    merit = whole.merit + out.merit + indicator
    if whole.device != Device.ANAGRAM:
        merit += shuffle_cost(length) + chart.cheapest[Role.ANAGRAM.value]
    if not SHORTEST <= length <= chart.answer_length or out.length > 60 or merit >= budget(chart, length):
        return
    taken = 0  # a bit for each letter of the removed item
    for place in range(whole.text, whole.text + whole.length):
        match = 0
        while match < out.length and (taken >> match & 1 or chart.letters[out.text + match] != chart.letters[place]):
            match += 1
        if match < out.length:
            taken |= 1 << match
        else:
            write_letter(chart, chart.letters[place])
    if chart.draft_length != length:
        chart.draft_length = 0
        return
    cell, own_cost = keep(chart), 0.0
    if whole.device == Device.ANAGRAM:
        cell, own_cost = _bag_cell(chart, chart.cells[cell].text, length), shuffle_cost(length) - whole.own_cost
    draft(chart, Device.DELETION, Role.DELETE, base, removed, own_cost)
    between(chart, cell, base, removed)
    draft(chart, Device.DELETION, Role.LEAVE, base, removed, own_cost)
    between(chart, cell, removed, base)


@routine
def _file_fodder(chart: Chart, part: int) -> None:
    item = chart.items[part]
    if affordable(chart, Role.ANAGRAM, part, item.length, shuffle_cost(item.length)):
        cell = _bag_cell(chart, item.text, item.length)
        draft(chart, Device.ANAGRAM, Role.ANAGRAM, part, NONE, shuffle_cost(item.length))
        beside(chart, cell, item.start, item.end, 0.0)


@routine
def gather_fodder(chart: Chart) -> None:
    """Fills the bags. This comes last of the forward devices, since its items are not for them to use."""
    if chart.cheapest[Role.ANAGRAM.value] >= NEVER:
        return
    list_short_items(chart, LONGEST_ADDED)
    others = chart.item_count
    for start in range(chart.word_count):
        for end in range(start + 1, chart.word_count + 1):
            if chart.word_text[end] - chart.word_text[start] <= 2 * chart.answer_length + LONGEST_ADDED:
                fodder(chart, Role.ANAGRAM_FODDER, start, end)
    plain = chart.item_count
    for part in range(1, others):
        item = chart.items[part]
        if item.device == Device.TRIM and not item.find and chart.items[item.parts[0]].device == Device.LITERAL:
            chart.draft = item
            put(chart, new_cell(chart, item.text, item.length), item.start, item.end, 0.0)
    first = others
    for _ in range(3 if chart.thorough else 2):
        last = min(chart.item_count, others + MOST_FODDERS)
        for base in range(first, last):
            if not _is_shuffled(chart, base) and has_room(chart, 0.5):
                _extend(chart, base, others, plain)
        first = last
    for part in range(others, chart.item_count):
        if not _is_shuffled(chart, part):
            _file_fodder(chart, part)
    for part in range(others, plain):
        _shuffle_then_subtract(chart, part)


@routine
def _is_shuffled(chart: Chart, part: int) -> bool:
    item = chart.items[part]
    return item.device == Device.ANAGRAM or chart.items[item.parts[0]].device == Device.ANAGRAM


@routine
def _shuffle_then_subtract(chart: Chart, part: int) -> None:
    """For when the anagram's indicator is the nearer to the fodder, as in "hearts broken without son"."""
    item = chart.items[part]
    if item.merit + beside_merit(chart, Role.ANAGRAM, item.start, item.end) >= budget(chart, 0):
        return
    cell = new_cell(chart, item.text, item.length)
    draft(chart, Device.ANAGRAM, Role.ANAGRAM, part, NONE, shuffle_cost(item.length - 1))
    beside(chart, cell, item.start, item.end, 0.0)
    for entry in range(chart.cells[cell].size):
        for at in range(chart.listed_count):
            if _is_letter_piece(chart, chart.listed[at]) or chart.items[chart.listed[at]].device == Device.LITERAL:
                _subtract(chart, chart.cells[cell].entries[entry].item, chart.listed[at])


@routine
def _extend(chart: Chart, base: int, first_plain: int, last_plain: int) -> None:
    for at in range(chart.listed_count):
        if _is_letter_piece(chart, chart.listed[at]):
            _add(chart, base, chart.listed[at], ADDITION_COST)
            _subtract(chart, base, chart.listed[at])
    for other in range(first_plain, last_plain):
        _add(chart, base, other, SPLIT_FODDER_COST if chart.items[base].device == Device.LITERAL else 0.0)
        _subtract(chart, base, other)


@routine
def shuffle(chart: Chart, cell: int, bag_cell: int) -> None:
    """Offers to a cell each anagram in its bag, unless the fodder already reads that way."""
    target = chart.cells[cell]
    for at in range(chart.cells[bag_cell].size):
        item = chart.items[chart.cells[bag_cell].entries[at].item]
        one, two = chart.items[item.parts[0]], chart.items[item.parts[1]]
        if item.device == Device.DELETION or not (
            same_letters(chart, one.text, target.text, one.length)
            and same_letters(chart, two.text, target.text + one.length, two.length)
        ):
            chart.draft = item
            put(chart, cell, item.start, item.end, 0.0)
