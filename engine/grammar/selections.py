"""The devices that take letters straight from the clue: literals, selected letters and hidden words."""

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.signals import Source
from cluewright.engine.grammar.chart import (
    draft,
    file,
    has_room,
    join,
    keep,
    piece,
    write,
)
from cluewright.engine.grammar.maps import map_each_word, map_part
from cluewright.engine.grammar.records import (
    NEVER,
    NONE,
    Chart,
    Device,
)
from cluewright.engine.grammar.steps import affordable, apply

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
    item = chart.items[part]
    if not chart.is_clitic[item.start]:
        map_each_word(chart, part, -1, min(item.end - item.start, chart.answer_length))
    map_part(chart, Source.FODDER, part)


@routine
def select_from_pair(chart: Chart, first: int, second: int) -> None:
    """One indicator for two words with a link between them, as in "heads of state and government"."""
    one, two = chart.items[first], chart.items[second]
    write(chart, one.text, 0, one.length)
    write(chart, two.text, 0, two.length)
    draft(chart, Device.CHARADE, Role.LINK, first, second, 0.0)
    pair = join(chart, keep(chart), first, second)
    if pair != NONE:
        map_each_word(chart, pair, one.end, 2)


@routine
def hide(chart: Chart, part: int) -> None:
    """Letters that run from the first word of the fodder to its last. In practice they are the whole answer."""
    item = chart.items[part]
    last_word = item.end - 1 - (chart.is_clitic[item.end - 1] and item.end - item.start > 1)
    before_last_word = chart.word_text[last_word] - chart.word_text[item.start]
    for first in range(chart.word_text[item.start + 1] - chart.word_text[item.start]):
        for length in range(2 if chart.thorough else chart.answer_length, chart.answer_length + 1):
            if before_last_word < first + length <= item.length:
                own_cost = 3.0 if first == 0 or first + length == item.length else 0.7
                if affordable(chart, Role.SUBSTRING, part, length, own_cost):
                    write(chart, item.text, first, first + length)
                    apply(chart, Device.HIDDEN, Role.SUBSTRING, part, own_cost)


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
