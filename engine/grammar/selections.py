"""The devices that take letters straight from the clue: literals, selected letters and hidden words."""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.chart import (
    draft,
    file,
    has_room,
    join,
    keep,
    piece,
    write,
    write_letter,
)
from cluewright.engine.grammar.records import (
    NEVER,
    NONE,
    Chart,
    Device,
)
from cluewright.engine.grammar.steps import affordable, apply, cut

LONGEST_LITERAL = 4  # in words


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
