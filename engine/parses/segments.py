"""The ways to fill each slot of some outlines, and what the chooser sees of each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cluewright.engine.derivation import Kind, Literal, Unexplained, origins
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.links import is_link, is_pointed
from cluewright.engine.lexicon.relations import Tie
from cluewright.engine.lexicon.vocabulary import MISSING
from cluewright.engine.meaning.lifts import PMI
from cluewright.engine.parses.outlines import DEFINING, Job, Outline, Slot, Span
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.search.derive import LOOSE, STRICT
from cluewright.engine.store import Array

LONGEST_MEANT = 7  # words
LONGEST_DEFINITION = 14
LONGEST_THIRD = 3
FARTHEST_MOVE = 3  # of an edge, from where the chart put it
DEAREST = 14.0  # a role's cost says no more past this
UNLIKELY_EDGE = 9.0  # past this cost, a definition is not tried with idle words outside it
GIVEN_COUNT, GIVEN_PMI = 20, 5.0


class Segment(NamedTuple):
    slot: Slot
    start: int
    end: int


class ChooserInput(NamedTuple):
    """Arrays with a row for each word, each segment, each outline and each option."""

    words: Array
    word_traits: Array
    places: Array  # [segment] -> job, start, end. The first are the words as links
    traits: Array
    outline_traits: Array
    options: Array  # [option] -> outline, slot, segment. The slot is -1 for the definition of an &lit


def segments_of(analysis: Analysis, outlines: list[Outline]) -> tuple[list[Segment], ChooserInput]:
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
    traits = [
        *_place_traits(analysis, roles, starts, ends),
        known[roles, starts, ends],
        *_meaning_traits(analysis, segments, starts, ends),
    ]
    return segments, ChooserInput(
        analysis.sight.words,
        analysis.sight.word_traits,
        np.column_stack([jobs, starts, ends]).astype(np.int16),
        np.array(traits, np.float32).T,
        _outline_traits(analysis, outlines),
        np.array(options, np.int32),
    )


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


def _place_traits(analysis: Analysis, roles: Array, starts: Array, ends: Array) -> list[Array]:
    """What the tagger thinks of the words, and how they go with their neighbours."""
    size, words = len(analysis.words), analysis.sight.words
    singles = np.arange(size)

    def padded(values: Array) -> Array:
        """Place -1, and the place after the last, get a zero."""
        return np.append(values, 0)

    def cost(*place: Array | int) -> Array:
        return np.minimum(analysis.roles[place], DEAREST) / 5

    idle, alone = padded(cost(Role.LINK, singles, singles + 1)), padded(cost(Role.SYNONYM, singles, singles + 1))
    links = padded(np.array([is_link(key) for key in analysis.words.keys]))
    joints = padded(padded(analysis.model.collocations.values(words[:-1], words[1:]) / 4))
    is_compound = padded(
        padded(analysis.model.vocabulary.numbers([analysis.words.key(at, at + 2) for at in range(size - 1)]) != MISSING)
    )
    widths, edges = ends - starts, (starts - 1, starts, ends - 1, ends)
    inner = [each[place] * (widths > 1) for each in (joints, is_compound) for place in (starts, ends - 2)]
    return [
        cost(roles, starts, ends),
        cost(Role.DEFINITION, starts, ends),
        cost(Role.SYNONYM, starts, ends),
        *(each[place] for each in (idle, alone, links) for place in edges),
        *(each[place] for each in (joints, is_compound) for place in (starts - 1, ends - 1)),
        *inner,
        widths == 1,
        widths == 2,
        np.log(widths),
        widths / size,
        starts == 0,
        ends == size,
        np.full(len(starts), np.log(size) - 2),
        np.full(len(starts), analysis.clue.text.rstrip().endswith("?")),
    ]


def _meaning_traits(analysis: Analysis, segments: list[Segment], starts: Array, ends: Array) -> list[Array]:
    """How well the phrase means the letters; and how well its parts, and the words beside it, do."""
    model, size = analysis.model, len(analysis.words)
    spans = {(word, word + 1): word for word in range(size)}
    meanings = {"": 0}
    means = [each.slot.job is Job.MEANT or each.slot.job in DEFINING for each in segments]
    pairs = [
        (meanings.setdefault(each.slot.letters, len(meanings)), spans.setdefault(each[1:], len(spans)))
        if is_meant
        else (0, 0)
        for each, is_meant in zip(segments, means, strict=True)
    ]
    rows, columns = np.array(pairs).T
    words = model.vocabulary.numbers(list(meanings))
    words[0] = MISSING
    is_word = words != MISSING
    senses = model.meaning.senses([analysis.words.keys[start:end] for start, end in spans])

    # Each segment's own pair, then each meaning with each single word.
    every_row = np.concatenate([rows, np.repeat(np.arange(len(words)), size)])
    every_column = np.concatenate([columns, np.tile(np.arange(size), len(words))])
    related, in_table = senses.related.entries(every_column, np.maximum(words, 0)[every_row])
    given = {each[:3] for each in analysis.given_pieces}
    are_given = np.array([(each.slot.letters, each.start, each.end) in given for each in segments])
    if given:  # these are as good as the pairs that are most often seen
        at = np.flatnonzero(are_given)
        in_table[at], related.ties[at], related.counts[at, :2] = True, Tie.LISTED | Tie.SYNONYM, GIVEN_COUNT
    evidence = model.meaning.evidence(senses, related)
    evidence[: len(rows), PMI] = np.maximum(evidence[: len(rows), PMI], np.where(are_given, GIVEN_PMI, -np.inf))
    lifts = np.where(in_table, evidence @ model.meaning.weights["definition"], evidence[:, PMI]).clip(-6, 14) / 4
    own, is_known = slice(len(rows)), is_word[rows] | are_given
    lifts = lifts * np.append(is_known, is_word[every_row[len(rows) :]])
    relevance = np.pad(lifts[len(rows) :].reshape(len(words), size), [(0, 0), (0, 1)])
    mentions = np.pad(model.mentions.values(words[:, None], analysis.sight.words) > 0, [(0, 0), (0, 1)])
    inside = (starts[:, None] <= np.arange(size + 1)) & (np.arange(size + 1) < ends[:, None])
    same = rows[:, None] == rows
    within = same & (starts[:, None] <= starts) & (ends <= ends[:, None]) & (ends - starts < (ends - starts)[:, None])
    counts = related.counts[own]
    edges = starts - 1, starts, ends - 1, ends
    traits = [
        lifts[own],
        evidence[own, PMI].clip(-8, 12) / 4,
        in_table[own],
        *np.log1p(np.maximum(counts - 1, 0)).T / 2,  # less one, which in training may be the clue's own
        np.bitwise_count(related.ties[own]) / 3,
        model.meaning.are_abbreviations(senses, related)[own],
        model.meaning.is_same_word(senses, related.phrases, related.words)[own],
        model.meaning.piece_priors[related.words[own]] / 5 + 2,
        model.vocabulary.forms[related.words[own]] > 0,
        np.where(within, lifts[own], -1).max(1),
        np.where(within.T, lifts[own], -1).max(1),
        np.where(inside, relevance[rows], -2).max(1),
        np.where(inside, relevance[rows], 4).min(1),
        *(each[rows, place] for each in (relevance, mentions) for place in edges),
    ]
    lengths = np.array([len(each.slot.letters) for each in segments])
    plain = [is_known, (senses.words != MISSING)[columns] & means, np.log1p(lengths), lengths == 1, lengths == 2]
    return [*(trait * is_known for trait in traits), *plain]


def _outline_traits(analysis: Analysis, outlines: list[Outline]) -> Array:
    """None names a device, so a new one needs no retrain."""
    best = min(outline.costs.get(LOOSE, DEAREST) for outline in outlines)
    rows = []
    for outline in outlines:
        reading, costs, size = outline.reading, outline.costs, len(outline.reading.letters)
        cost = min(costs.get(LOOSE, DEAREST), costs.get(STRICT, DEAREST))
        operations = reading.operations()
        sources = [origin[0] for origin in origins(operations[-1]) if origin] if operations else []
        marked = [node for node in operations if node.indicator]
        lost = sum(len(piece.letters) for piece in reading.pieces() if not isinstance(piece, Literal)) - size
        rows.append(
            [
                LOOSE in costs,
                STRICT in costs,
                bool(operations),
                max(cost, -DEAREST) / 5,
                min(cost - best, 8) / 4,
                max(best, -DEAREST) / 5 * (not operations),
                np.log(size) - 2,
                size / 8 * bool(operations),
                sum(isinstance(piece, Literal) for piece in sources) / 8,
                sum(isinstance(piece, Unexplained) for piece in sources) / 4,
                min(max(lost, 0), 6) / 3 * bool(operations),
                len(marked) / 2,
                sum(node.family == "cut" for node in marked),
                sum(node.family == "order" for node in marked),
                sum(node.fodder == "ANAGRAM_FODDER" for node in marked),
                sum(node.fodder == "HIDDEN_FODDER" for node in marked),
                sum(node.names_letters for node in marked),
                sum(isinstance(node, Charade) for node in marked),
                any(fault for node in marked for fault in node.faults(analysis.lexicon)),
                reading.kind is Kind.AND_LIT,
                outline.slots[0].job is Job.DEFINITION,
                outline.slots[-1].job is Job.DEFINITION,
            ]
        )
    return np.array(rows, np.float32)
