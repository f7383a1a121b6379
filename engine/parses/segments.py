"""The ways to fill each slot of a clue's outlines."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.links import is_pointed
from cluewright.engine.parses.outlines import DEFINING, Job, Outline, Segment, Slot, Span, outlines_of
from cluewright.engine.parses.traits import grammar_traits, meaning_traits, outline_traits, place_traits, word_traits
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.derive import chart_readings
from cluewright.engine.store import Array
from cluewright.engine.words import Words

LONGEST_MEANT = 7  # words
LONGEST_DEFINITION = 14
LONGEST_THIRD = 3
FARTHEST_MOVE = 3  # of an edge, from where the chart put it
UNLIKELY_EDGE = 9.0  # past this cost, a definition is not tried with idle words outside it


class ChooserInput(NamedTuple):
    """Arrays with a row for each word, each segment, each outline and each option."""

    words: Array
    word_traits: Array
    places: Array  # [segment] -> job, start, end. The first are the words as links
    traits: Array
    outline_traits: Array
    options: Array  # [option] -> outline, slot, segment. The slot is -1 for the definition of an &lit


class Filling(NamedTuple):
    score: float
    outline: int
    segments: tuple[int, ...]  # of each slot


class Choices(NamedTuple):
    """All the readings of a clue for one answer."""

    words: Words
    outlines: list[Outline]
    segments: list[Segment]
    sight: ChooserInput

    def reading(self, filling: Filling) -> Derivation:
        return self.outlines[filling.outline].filled([self.segments[at][1:] for at in filling.segments], self.words)


def choices_for(analysis: Analysis, letters: str) -> Choices:
    outlines = outlines_of(chart_readings(analysis, letters), analysis.words, letters)
    size, link = len(analysis.words), Slot(Job.LINK, "", Role.LINK)
    numbers = {Segment(link, word, word + 1): word for word in range(size)}
    known = analysis.known_roles
    options = []
    for number, outline in enumerate(outlines):
        if outline.reading.kind is Kind.AND_LIT:
            whole = Segment(Slot(Job.AND_LIT, outline.reading.letters, Role.DEFINITION), 0, size)
            options.append((number, -1, numbers.setdefault(whole, len(numbers))))
        for at, slot in enumerate(outline.slots):
            for start, end in _spans(analysis, outline, at):
                options.append((number, at, numbers.setdefault(Segment(slot, start, end), len(numbers))))
    segments = list(numbers)
    jobs, roles, starts, ends = np.array([(slot.job, slot.role, start, end) for slot, start, end in segments]).T
    classes = analysis.model.classes.look_up(analysis.words.keys)[0]
    traits = [
        *place_traits(analysis, roles, starts, ends),
        known[roles, starts, ends],
        *meaning_traits(analysis, segments, starts, ends),
        *grammar_traits(analysis, classes, segments, starts, ends),
    ]
    sight = ChooserInput(
        analysis.sight.words,
        word_traits(analysis, classes),
        np.column_stack([jobs, starts, ends]).astype(np.int16),
        np.array(traits, np.float32).T,
        outline_traits(analysis, outlines),
        np.array(options, np.int32),
    )
    return Choices(analysis.words, outlines, segments, sight)


def _spans(analysis: Analysis, outline: Outline, at: int) -> Iterator[Span]:
    """Where a slot could lie: near where the chart put it, and clear of the other slots."""
    size, slot, given = len(analysis.words), outline.slots[at], outline.spans[at]
    low, high = at, size - (len(outline.slots) - 1 - at)
    for other, (each, spans) in enumerate(zip(outline.slots, outline.spans, strict=True)):
        if each.job in (Job.LITERAL, Job.MEANT, Job.INDICATOR):
            is_fixed = each.job is Job.LITERAL
            low = max(low, min(end if is_fixed else start + 1 for start, end in spans)) if other < at else low
            high = min(high, max(start if is_fixed else end - 1 for start, end in spans)) if other > at else high
    if slot.job in (Job.LITERAL, Job.CRYPTIC_DEFINITION):
        yield from given
    elif slot.job is Job.UNPARSED:
        yield from ((0, end) for end in range(1, size)) if at == 0 else ((start, size) for start in range(1, size))
    elif slot.job in DEFINING:
        longest = LONGEST_THIRD if slot.job is Job.THIRD_DEFINITION else LONGEST_DEFINITION
        for start in range(low, min(high, 3) if at == 0 else high):
            if at == 0 and start and is_pointed(analysis.words.keys[start - 1 :]):
                continue
            for end in range(
                max(start + 1, size - 1 if at == len(outline.slots) - 1 else 0), min(high, start + longest) + 1
            ):
                is_inset = at == 0 and start > 0 or at == len(outline.slots) - 1 and end < size
                if not is_inset or analysis.roles[Role.DEFINITION, start, end] < UNLIKELY_EDGE:
                    yield start, end
    else:
        near = {
            (start, end)
            for first, last in given
            for start in range(max(low, first - FARTHEST_MOVE), last)
            for end in range(max(start, first) + 1, min(high, last + FARTHEST_MOVE, start + LONGEST_MEANT) + 1)
        }
        if slot.job is Job.INDICATOR:  # a device that reads its indicator's words would mean something else by others
            is_plain = not analysis.lexicon.given_roles(analysis.words.keys[slice(*min(given))])
            near = {span for span in near if is_plain and analysis.known_roles[slot.role, *span]}
        yield from sorted(given | near)
