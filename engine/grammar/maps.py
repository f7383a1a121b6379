"""Runs every device that has one part, from the index maps that the table of devices declares."""

import numpy as np

from cluewright.engine.compiled import routine
from cluewright.engine.devices.roles import DEVICE_OF, SIGNALS
from cluewright.engine.devices.signals import Source
from cluewright.engine.grammar.chart import budget, write_letter
from cluewright.engine.grammar.records import DOUBTFUL_INDICATOR, NEVER, Chart, number_of
from cluewright.engine.grammar.steps import affordable, apply, is_in_trie
from cluewright.engine.store import Array

LONGEST_MAPPED = 48  # letters of a source


def _tables() -> tuple[Array, Array, Array, Array]:
    declared = [(role, rule) for role, signal in SIGNALS.items() for rule in signal.rules]
    rules = [(number_of(DEVICE_OF[role]), role, rule.source, rule.hurdle) for role, rule in declared]
    firsts = np.zeros((len(rules), LONGEST_MAPPED + 2), np.int32)
    maps: list[tuple[float, int, int]] = []
    places = bytearray()
    for at, (_, rule) in enumerate(declared):
        firsts[at] = len(maps)
        for length in range(1, LONGEST_MAPPED + 1):
            for each in rule.maps(length):
                maps.append((each.cost, len(places), len(each.places)))
                places.extend(each.places)
            firsts[at, length + 1] = len(maps)
    return (
        np.array(rules, [("device", "i4"), ("role", "i4"), ("source", "i4"), ("hurdle", "f4")]),
        firsts,
        np.array(maps, [("cost", "f4"), ("first", "i4"), ("size", "i4")]),
        np.array(places, np.uint8),
    )


# FIRST_MAPS[rule, length] is the rule's first row of MAPS for a source of that length; a map is a slice of PLACES.
RULES, FIRST_MAPS, MAPS, PLACES = _tables()


@routine
def _write_mapped(chart: Chart, text: int, row: int) -> None:
    for at in range(MAPS[row].first, MAPS[row].first + MAPS[row].size):
        write_letter(chart, chart.letters[text + PLACES[at]])


@routine
def _map(chart: Chart, at: int, part: int) -> None:
    """Applies a rule to an item."""
    rule, item = RULES[at], chart.items[part]
    if item.length > LONGEST_MAPPED or rule.hurdle and not affordable(chart, rule.role, part, item.length, rule.hurdle):
        return
    for row in range(FIRST_MAPS[at, item.length], FIRST_MAPS[at, item.length + 1]):
        if affordable(chart, rule.role, part, MAPS[row].size, MAPS[row].cost):
            _write_mapped(chart, item.text, row)
            apply(chart, rule.device, rule.role, part, MAPS[row].cost)


@routine
def _is_live(chart: Chart, at: int, source: int) -> bool:
    rule = RULES[at]
    return rule.source == source and chart.cheapest[rule.role] < (DOUBTFUL_INDICATOR if rule.hurdle else NEVER)


@routine
def map_part(chart: Chart, source: int, part: int) -> None:
    """Applies to an item each rule for this kind of source."""
    for at in range(len(RULES)):
        if _is_live(chart, at, source):
            _map(chart, at, part)


@routine
def map_pieces(chart: Chart, source: int) -> None:
    item_count = chart.item_count
    for at in range(len(RULES)):
        room = budget(chart, LONGEST_MAPPED if chart.thorough else chart.answer_length) - chart.cheapest[RULES[at].role]
        for part in range(1, item_count if _is_live(chart, at, source) else 0):
            if chart.items[part].merit < room and is_in_trie(chart, part):
                _map(chart, at, part)


@routine
def map_each_word(chart: Chart, part: int, skipped: int, least_length: int) -> None:
    """Applies the rules for single words to every word of some fodder, but for word `skipped`."""
    item = chart.items[part]
    for at in range(len(RULES)):
        rule = RULES[at]
        if rule.source == Source.EACH_WORD and affordable(chart, rule.role, part, least_length, 0.0):
            for word in range(item.start, item.end):
                has_clitic = word + 1 < item.end and chart.is_clitic[word + 1]
                length = chart.word_text[word + 1 + has_clitic] - chart.word_text[word]
                if word != skipped and not chart.is_clitic[word] and length <= LONGEST_MAPPED:
                    _write_mapped(chart, chart.word_text[word], FIRST_MAPS[at, length])
            apply(chart, rule.device, rule.role, part, 0.0)
