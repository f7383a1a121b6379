"""The devices that run forwards, from clue words to letters, before any answer is in view.

To add a device, start here: write a routine like `trim` and call it from `transform`. It also needs a `Device` in
chart.py, a type in derivation.py with its entry in trees.py, and a `Role` for its indicator.
"""

from cluewright.engine.compiled import routine
from cluewright.engine.grammar.chart import (
    ANY_CUT,
    DOUBTFUL_INDICATOR,
    INFIX,
    MOST_LISTED,
    NEVER,
    NONE,
    Chart,
    Device,
    beside,
    beside_merit,
    between,
    between_merit,
    budget,
    draft,
    file,
    file_if_useful,
    has_room,
    join,
    keep,
    piece,
    put,
    same_letters,
    write,
    write_letter,
)
from cluewright.engine.roles import Role

LONGEST_LITERAL = 4  # in words
LONGEST_REMOVED = 5  # in letters
NAMED_MOVE_COST = 2.0
SHORT_PIECE_SLACK = 2.5  # how much better than the budget a piece must be to be tried against every other


@routine
def write_words(chart: Chart, start: int, end: int) -> None:
    write(chart, 0, chart.word_text[start], chart.word_text[end])


@routine
def is_spelled(chart: Chart, start: int, end: int) -> bool:
    """Whether every word has letters: fodder cannot swallow a number."""
    word = start
    while word < end and chart.word_text[word] < chart.word_text[word + 1]:
        word += 1
    return word == end


@routine
def fodder(chart: Chart, role: int, start: int, end: int) -> int:
    """An item for the words' own letters, outside the trie."""
    if chart.roles[role, start, end] >= NEVER or not (is_spelled(chart, start, end) and has_room(chart, 0.5)):
        return NONE
    write_words(chart, start, end)
    return piece(chart, keep(chart), Device.LITERAL, role, start, end, 0.0)


@routine
def literals(chart: Chart) -> None:
    for start in range(chart.word_count):
        for end in range(start + 1, min(chart.word_count, start + LONGEST_LITERAL) + 1):
            if is_spelled(chart, start, end):
                write_words(chart, start, end)
                piece(chart, file(chart), Device.LITERAL, Role.LITERAL, start, end, 0.0)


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
def cut(chart: Chart, device: int, role: int, part: int, first: int, last: int, own_cost: float) -> None:
    """Keeps letters `first` to `last` of the part."""
    if first >= 0 and affordable(chart, role, part, last - first, own_cost):
        write(chart, chart.items[part].text, first, last)
        apply(chart, device, role, part, own_cost)


@routine
def select(chart: Chart, part: int) -> None:
    """First, last, outer, middle or alternate letters."""
    item = chart.items[part]
    words = item.end - item.start
    for role in (Role.INITIALS.value, Role.FINALS.value, Role.OUTER.value, Role.MIDDLE.value):
        if not chart.is_clitic[item.start] and affordable(chart, role, part, min(words, chart.answer_length), 0.0):
            _select_from_each_word(chart, role, item.start, item.end)
            apply(chart, Device.SELECTION, role, part, 0.0)
    if words > 1 and affordable(chart, Role.OUTER, part, 2, 1.0):
        write_letter(chart, chart.letters[item.text])
        write_letter(chart, chart.letters[item.text + item.length - 1])
        apply(chart, Device.SELECTION, Role.OUTER, part, 1.0)
    for margin in range(1, (item.length + 1) // 2):
        if words > 1 or item.length - 2 * margin > 2:
            cut(chart, Device.SELECTION, Role.MIDDLE, part, margin, item.length - margin, 2.0)
    for first in range(2):
        if item.length > 2 and affordable(chart, Role.ALTERNATE, part, (item.length + 1 - first) // 2, 0.7):
            for place in range(first, item.length, 2):
                write_letter(chart, chart.letters[item.text + place])
            apply(chart, Device.SELECTION, Role.ALTERNATE, part, 0.7)


@routine
def select_from_pair(chart: Chart, first: int, second: int) -> None:
    """One indicator for two words with a link between them, as in "heads of state and government"."""
    one, two = chart.items[first], chart.items[second]
    write(chart, one.text, 0, one.length)
    write(chart, two.text, 0, two.length)
    draft(chart, Device.CHARADE, Role.LINK, first, second, 0.0)
    pair = join(chart, keep(chart), first, second)
    for role in (Role.INITIALS.value, Role.FINALS.value, Role.OUTER.value, Role.MIDDLE.value):
        if pair != NONE and affordable(chart, role, pair, 2, 0.0):
            _select_from_each_word(chart, role, one.start, one.end)
            _select_from_each_word(chart, role, two.start, two.end)
            apply(chart, Device.SELECTION, role, pair, 0.0)


@routine
def _select_from_each_word(chart: Chart, role: int, start: int, end: int) -> None:
    for word in range(start, end):
        if chart.is_clitic[word]:
            continue
        has_clitic = word + 1 < end and chart.is_clitic[word + 1]
        text = chart.word_text[word]
        length = chart.word_text[word + 1 + has_clitic] - text
        if role == Role.MIDDLE:
            write(chart, text, (length - 1) // 2, length // 2 + 1)
        if role == Role.INITIALS or role == Role.OUTER and length > 1:
            write(chart, text, 0, 1)
        if role == Role.FINALS or role == Role.OUTER:  # noqa: SIM109 (Numba)
            write(chart, text, length - 1, length)


@routine
def hide(chart: Chart, part: int) -> None:
    """Letters that run from the first word of the fodder to its last. In practice they are the whole answer."""
    item = chart.items[part]
    last_word = item.end - 1 - (chart.is_clitic[item.end - 1] and item.end - item.start > 1)
    before_last_word = chart.word_text[last_word] - chart.word_text[item.start]
    for first in range(chart.word_text[item.start + 1] - chart.word_text[item.start]):
        for length in range(2 if chart.thorough else chart.answer_length, chart.answer_length + 1):
            if before_last_word < first + length <= item.length:
                at_edge = first == 0 or first + length == item.length
                cut(chart, Device.HIDDEN, Role.SUBSTRING, part, first, first + length, 3.0 if at_edge else 0.7)


@routine
def read_letters(chart: Chart) -> None:
    """Every device that takes letters straight from the clue."""
    literals(chart)
    for start in range(chart.word_count):
        for end in range(start + 1, chart.word_count + 1):
            part = fodder(chart, Role.LETTER_FODDER, start, end)
            if part != NONE:
                select(chart, part)
                if end + 1 < chart.word_count and end - start <= 2 and chart.is_and[end]:
                    other = fodder(chart, Role.LETTER_FODDER, end + 1, end + 2)
                    if other != NONE:
                        select_from_pair(chart, part, other)
            part = fodder(chart, Role.HIDDEN_FODDER, start, end)
            if part != NONE:
                hide(chart, part)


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
def is_in_trie(chart: Chart, part: int) -> bool:
    """Fodder is not: only its own device may use it."""
    item = chart.items[part]
    if item.device == Device.CHARADE:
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
