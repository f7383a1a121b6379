"""The compiled entry points of the grammar. Letters arrive as rows of ASCII codes, padded with zeros."""

from typing import Any

import numpy as np

from cluewright.engine.compiled import kernel, routine
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.anagrams import LETTER_KEYS, bag_slot, gather_fodder
from cluewright.engine.grammar.assembly import combine_forwards, rank_gap_phrases
from cluewright.engine.grammar.chart import budget, draft, file, piece, put, reset, set_limit, write_letter
from cluewright.engine.grammar.forwards import reworks_letters, sound, transform
from cluewright.engine.grammar.readings import COMPLETE, chance_cost, read, summed_cost
from cluewright.engine.grammar.records import FIRST_LETTER, ITEM, NEVER, NONE, READING, ROOT, Chart
from cluewright.engine.grammar.scan import estimate
from cluewright.engine.grammar.selections import read_letters
from cluewright.engine.store import Array

# The allowance and the cost a letter of each stage. The forward devices must be mean, as no answer constrains them.
FORWARD_BUDGET = 7.5, 0.9
FODDER_BUDGET = 6.0, 1.15
ASSEMBLY_BUDGET = 7.0, 2.3
NESTING = 2
MOST_STEPS = 9  # of a reading that `parse_all` reports


@routine
def _set_budget(chart: Chart, allowance: float, per_letter: float, slack: float) -> None:
    chart.allowance, chart.per_letter = allowance + slack, per_letter


@kernel
def _write_row(chart: Any, row: Array) -> None:
    for code in row:
        if code:
            write_letter(chart, code - FIRST_LETTER)


@kernel
def _add_pieces(chart: Any, spellings: Array, places: Array, costs: Array) -> None:
    """`places[piece]` is its start, end and device."""
    for at in range(len(costs)):
        start, end, device = places[at, 0], places[at, 1], places[at, 2]
        _write_row(chart, spellings[at])
        merit = costs[at] + chart.roles[Role.SYNONYM.value, start, end] - chart.credit * (end - start)
        if merit < budget(chart, chart.draft_length):
            cell = file(chart)
            set_limit(chart, cell)
            piece(chart, cell, device, Role.SYNONYM, start, end, costs[at])
        chart.draft_length = 0


@kernel
def _add_finds(chart: Any, spellings: Array, places: Array, costs: Array) -> None:
    """`places[find]` is its start, end, device and role, and its indicator's start and end."""
    for at in range(len(costs)):
        _write_row(chart, spellings[at])
        draft(chart, places[at, 2], places[at, 3], NONE, NONE, 0.0)
        chart.draft.find, chart.draft.indicator_start, chart.draft.indicator_end = at + 1, places[at, 4], places[at, 5]
        put(chart, file(chart), places[at, 0], places[at, 1], costs[at])


@kernel
def prepare(charts: Array, slack: float, pieces: Any, finds: Any, soundings: Array, sound_terms: Array) -> None:
    """Runs the forward devices. `soundings[at]` is two sources and a result; `sound_terms[at]` a role and a cost."""
    chart = charts[0]
    _set_budget(chart, *FORWARD_BUDGET, slack)
    reset(chart)
    read_letters(chart)
    _add_pieces(chart, *pieces)
    _add_finds(chart, *finds)
    cells = np.zeros(3, np.int64)
    for _ in range(NESTING if chart.thorough else 1):
        if chart.thorough and reworks_letters(chart):
            combine_forwards(chart)
        for at in range(len(soundings)):
            for which in range(3):
                _write_row(chart, soundings[at, which])
                cells[which] = file(chart)
            sound(chart, int(sound_terms[at, 0]), cells[0], cells[1], cells[2], sound_terms[at, 1])
        transform(chart)
    _set_budget(chart, *FODDER_BUDGET, slack)
    gather_fodder(chart)
    _set_budget(chart, *ASSEMBLY_BUDGET, slack)
    rank_gap_phrases(chart)


@kernel
def add_pieces(charts: Array, spellings: Array, places: Array, costs: Array) -> None:
    """More pieces, for charades and containers only."""
    _add_pieces(charts[0], spellings, places, costs)


@kernel
def _view(chart: Any, spelling: Array, meanings: Array) -> None:
    _write_row(chart, spelling)
    for definition in range(len(meanings)):
        chart.meanings[definition] = meanings[definition]


@kernel
def estimate_all(charts: Array, spellings: Array, meanings: Array, is_part: bool) -> Array:
    chart = charts[0]
    estimates = np.empty(len(spellings), np.float32)
    for at in range(len(spellings)):
        _view(chart, spellings[at], meanings[at])
        estimates[at] = estimate(chart, is_part)
    return estimates


@kernel
def made_at_once(charts: Array, spellings: Array) -> Array:
    chart = charts[0]
    made = np.zeros(len(spellings), np.bool_)
    for at in range(len(spellings)):
        bag, node = 0, ROOT
        for place in range(spellings.shape[1]):
            bag += LETTER_KEYS[spellings[at, place] - FIRST_LETTER]
            node = chart.trie[node, spellings[at, place] - FIRST_LETTER]
        made[at] = node != NONE or chart.bags[bag_slot(chart, bag)].cell != NONE
    return made


@kernel
def parse_all(
    charts: Array, spellings: Array, meanings: Array, work: int, least: int
) -> tuple[Array, Array, Array, Array]:
    """Returns the fields of `Parses`, and leaves the last answer's readings in the chart."""
    chart = charts[0]
    costs, chance_costs = np.zeros(len(spellings), np.float32), np.zeros(len(spellings), np.float32)
    bests = np.zeros((len(spellings), COMPLETE + 1), READING)
    steps = np.zeros((len(spellings), MOST_STEPS), ITEM)
    item_count, cell_count, text_size = chart.item_count, chart.cell_count, chart.text_size
    chart.work = at = 0
    while at < len(spellings) and (at < least or chart.work < work):
        chart.item_count, chart.cell_count, chart.text_size = item_count, cell_count, text_size
        _view(chart, spellings[at], meanings[at])
        chance_costs[at] = chance_cost(chart)
        read(chart)
        costs[at] = summed_cost(chart)
        top = NONE
        for shape in range(COMPLETE + 1):
            bests[at, shape].cost = NEVER
        for place in range(chart.reading_count - 1, -1, -1):
            reading = chart.readings[place]
            bests[at, reading.kind] = reading
            if reading.item != NONE:
                top = reading.item
                if chart.items[top].gaps == 0:
                    bests[at, COMPLETE] = reading
        steps[at, 0], count = chart.items[top], 1
        for step in range(MOST_STEPS):
            for part in range(3):
                number = steps[at, step].parts[part]
                if number != NONE and count < MOST_STEPS:
                    steps[at, count] = chart.items[number]
                    count += 1
        at += 1
    chart.item_count, chart.cell_count, chart.text_size = item_count, cell_count, text_size
    return costs[:at], chance_costs[:at], bests[:at], steps[:at]
