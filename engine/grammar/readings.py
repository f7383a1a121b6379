"""Readings of the whole clue for one answer: wordplay and definition, two definitions, &lit or cryptic definition.

A reading's cost is relative to that of the answer's letters arising by chance, so that readings with and without
wordplay, and answers with common and rare letters, can be compared.
"""

from enum import IntEnum

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.assembly import assemble, letter_cost
from cluewright.engine.grammar.records import MOST_READINGS, NEVER, NONE, Chart

CHANCE_COST = 2.0  # on top of the letters' own costs: how unlikely it is that random pieces spell a given answer
AND_LIT_COST = 5.0
WORST_COST = 16.0  # the ranker's cap, so that "no such reading" is just a bad one


class Shape(IntEnum):
    """In the order of `derivation.Kind`."""

    WORDPLAY = 0
    DOUBLE_DEFINITION = 1
    AND_LIT = 2
    CRYPTIC_DEFINITION = 3


COMPLETE = len(Shape)  # reported after the shapes: the best wordplay without an unexplained piece


@routine
def _note(chart: Chart, cost: float, shape: int, item: int, first: int, second: int) -> None:
    """Keeps the best readings, in order."""
    slot = min(chart.reading_count, MOST_READINGS - 1)
    if cost >= NEVER / 2 or (chart.reading_count == MOST_READINGS and cost >= chart.readings[slot].cost):
        return
    chart.reading_count = slot + 1
    while slot > 0 and chart.readings[slot - 1].cost > cost:
        chart.readings[slot] = chart.readings[slot - 1]
        slot -= 1
    reading = chart.readings[slot]
    reading.cost, reading.kind, reading.item = cost, shape, item
    reading.definitions[0], reading.definitions[1] = first, second


@routine
def definition_cost(chart: Chart, definition: int) -> float:
    start, end = chart.definitions[definition, 0], chart.definitions[definition, 1]
    return chart.roles[Role.DEFINITION.value, start, end] + chart.meanings[definition]


@routine
def _idle_around(chart: Chart, definition: int, start: int, end: int) -> float:
    """The cost of all the words outside a definition and another run of words, if the two do not overlap."""
    first, last = chart.definitions[definition, 0], chart.definitions[definition, 1]
    if last <= start:
        return chart.idle[0, first] + chart.idle[last, start] + chart.idle[end, chart.word_count]
    if end <= first:
        return chart.idle[0, start] + chart.idle[end, first] + chart.idle[last, chart.word_count]
    return NEVER


@routine
def is_whole_clue(chart: Chart, definition: int) -> bool:
    return chart.definitions[definition, 1] - chart.definitions[definition, 0] == chart.word_count


@routine
def chance_cost(chart: Chart) -> float:
    """Of the draft letters."""
    return CHANCE_COST + letter_cost(chart, chart.text_size, chart.draft_length)


@routine
def read(chart: Chart) -> None:
    """Fills `readings` for the draft letters."""
    chance = chance_cost(chart)
    wordplay = chart.cells[assemble(chart)]
    chart.reading_count = 0
    for definition in range(chart.definition_count):
        start, end = chart.definitions[definition, 0], chart.definitions[definition, 1]
        cost = definition_cost(chart, definition)
        if is_whole_clue(chart, definition):
            _note(chart, cost, Shape.CRYPTIC_DEFINITION, NONE, definition, definition)
        for at in range(wordplay.size):
            number = wordplay.entries[at].item
            item = chart.items[number]
            if not is_whole_clue(chart, definition):
                idle = _idle_around(chart, definition, item.start, item.end)
                _note(chart, cost + item.cost + idle - chance, Shape.WORDPLAY, number, definition, definition)
            elif item.gaps == 0:
                rest = AND_LIT_COST + chart.idle[0, item.start] + chart.idle[item.end, chart.word_count]
                total = chart.meanings[definition] + item.cost + rest - chance
                _note(chart, total, Shape.AND_LIT, number, definition, definition)
        best, partner = NEVER, NONE
        for other in range(chart.definition_count):
            if chart.definitions[other, 0] >= end:
                total = cost + definition_cost(chart, other) + _idle_around(chart, other, start, end)
                if total < best:
                    best, partner = total, other
        _note(chart, best, Shape.DOUBLE_DEFINITION, NONE, definition, partner)


@routine
def summed_cost(chart: Chart) -> float:
    """The cost of the answer over all of its readings."""
    total = 0.0
    for at in range(chart.reading_count):
        total += np.exp(chart.readings[0].cost - chart.readings[at].cost)
    return chart.readings[0].cost - np.log(total) if chart.reading_count else NEVER
