"""How much of a clue's wordplay shows in each of many answers, at a glance. It chooses the answers for the scan.

An answer gains from each run of three or four letters that it shares with a likely item, and from holding the letters
of a likely anagram. A gain is how many nats less likely those letters would be by chance.
"""

import numpy as np

from cluewright.engine.compiled import kernel, widened
from cluewright.engine.devices.roles import Role
from cluewright.engine.grammar.assembly import LETTER_COSTS, container_merit
from cluewright.engine.grammar.parser import Parser
from cluewright.engine.grammar.records import DOUBTFUL_INDICATOR, FIRST_LETTER, Device
from cluewright.engine.store import Array

FODDERS = 16
# Against a log likelihood by definition, by logistic regression on held-out clues.
THREE_WEIGHT, FOUR_WEIGHT, AROUND_WEIGHT, FODDER_WEIGHT = 0.55, 0.3, 0.45, 0.75
THREES, FOURS = 1 << 15, 1 << 16  # cells of the tables. Runs of four share theirs


class Likeness:
    def __init__(self, parser: Parser) -> None:
        self._tables = _tabulate(parser.charts)

    def of(self, spellings: Array) -> Array:
        return _gains(spellings, *self._tables)


@kernel
def _cell(run: int) -> int:
    """For the last four letters of a run, which has five bits a letter."""
    return (run & (1 << 20) - 1) * 40503 >> 7 & FOURS - 1


@kernel
def _ends_cell(head: int, run: int, opens: int) -> int:
    """For four letters from the two ends of a word: the first `opens`, and the rest from its end."""
    closes = 5 * (4 - opens)
    return _cell(head >> 5 * (3 - opens) << closes | run & (1 << closes) - 1)


@kernel
def _with(letter_set: int, letter: int) -> int:
    """A set has a bit for each letter, and another for each that it has twice."""
    return letter_set | 1 << letter | (letter_set & 1 << letter) << 32


@kernel
def _tabulate(charts: Array) -> tuple[Array, Array, Array, Array, Array, bool]:
    chart = charts[0]
    threes, fours, arounds = np.zeros(THREES, np.float32), np.zeros(FOURS, np.float32), np.zeros(FOURS, np.float32)
    fodders, fodder_gains = np.zeros(FODDERS, np.int64), np.zeros(FODDERS, np.float32)
    for number in range(1, chart.item_count):
        item = chart.items[number]
        is_fodder = item.device == Device.LITERAL and item.role != Role.LITERAL
        if not 3 <= item.length <= chart.answer_length + 1 or is_fodder:
            continue
        gain, letter_set = -item.merit, 0
        is_anagram = item.device == Device.ANAGRAM
        for part in (item.parts[0], item.parts[1]) if is_anagram else (np.int32(number), np.int32(0)):
            for place in range(chart.items[part].text, chart.items[part].text + chart.items[part].length):
                gain += LETTER_COSTS[chart.letters[place]]
                letter_set = _with(letter_set, widened(chart.letters[place]))
        if gain > 0 and is_anagram:
            slot = widened(fodder_gains.argmin())
            for other in range(FODDERS):
                slot = other if fodders[other] == letter_set else slot
            if gain > fodder_gains[slot]:
                fodders[slot], fodder_gains[slot] = letter_set, gain
        elif gain > 0:
            run = head = 0
            for place in range(item.length):
                run = run << 5 | widened(chart.letters[item.text + place])
                if place >= 3:
                    fours[_cell(run)] = max(fours[_cell(run)], gain / (item.length - 3))
                if place == 2:
                    head = run
            for opens in range(1, 4 if item.length > 3 else 0):
                cell = _ends_cell(head, run, opens)
                arounds[cell] = max(arounds[cell], gain)
            if item.length == 3:
                threes[run] = max(threes[run], gain)
    return threes, fours, arounds, fodders, fodder_gains, container_merit(chart) < DOUBTFUL_INDICATOR


@kernel
def _gains(
    spellings: Array,
    threes: Array,
    fours: Array,
    arounds: Array,
    fodders: Array,
    fodder_gains: Array,
    may_contain: bool,
) -> Array:
    gains, length = np.empty(len(spellings), np.float32), spellings.shape[1]
    for at in range(len(spellings)):
        run = letter_set = head = 0
        three = four = around = fodder = np.float32(0)
        for place in range(length):
            letter = widened(spellings[at, place]) - FIRST_LETTER
            run, letter_set = run << 5 | letter, _with(letter_set, letter)
            if place == 2:
                head = run
            if place >= 2:
                three += threes[run & THREES - 1]
            if place >= 3:
                four += fours[_cell(run)]
        for opens in range(1, 4 if may_contain and length > 3 else 0):
            first, closes = head >> 5 * (3 - opens), 5 * (4 - opens)
            around = max(around, arounds[_ends_cell(head, run, opens)])
            if opens < 3:
                around = max(around, threes[first << closes - 5 | run & (1 << closes - 5) - 1])
        for other in range(FODDERS):
            fodder = max(fodder, fodder_gains[other] * (fodders[other] & ~letter_set == 0))
        gains[at] = THREE_WEIGHT * three + FOUR_WEIGHT * four + AROUND_WEIGHT * around + FODDER_WEIGHT * fodder
    return gains
