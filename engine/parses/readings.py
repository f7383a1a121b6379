"""The readings of a clue for one answer, with the chance that each, and each of their steps, is the true parse."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from cluewright.engine.derivation import (
    Abbreviation,
    Beliefs,
    Derivation,
    Indicator,
    Kind,
    Literal,
    Operation,
    Piece,
    Synonym,
    Unexplained,
    Wordplay,
)
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Fact
from cluewright.engine.lexicon.crosswordese import is_shortened
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.parses.agreement import core, overlap
from cluewright.engine.parses.chooser import Chooser, chances_of
from cluewright.engine.parses.outlines import DEFINING, Job
from cluewright.engine.parses.segments import Filling, choices_for
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.words import key_of

LEAST_SHARE_OF_BEST = 0.1  # a less likely reading is no proof, though each of its facts may be true
MOST_LIKELY = 5
DEAREST_INDICATOR = 6.0
LONGEST_TRIPLE = 7  # words
TRIPLE_LEAD = 3.0
LEAST_SHARE_OF_UNPARSED = 0.05


class Readings:
    def __init__(self, analysis: Analysis, letters: str, chooser: Chooser) -> None:
        self._analysis, self._words = analysis, analysis.words
        self._choices = choices_for(analysis, letters)
        _, self._outlines, self._segments, sight = self._choices
        self._options, self._fillings = sight.options, chooser.fillings(sight)
        self._answer, self._made = analysis.clue.spaced(letters), dict[int, Derivation]()
        if not self._outlines[self._fillings[0].outline].reading.operations():
            self._fillings[:0] = self._sure_triple()
        self._chances = chances_of(self._fillings)
        are_parsed = [not isinstance(outline.reading.wordplay, Unexplained) for outline in self._outlines]
        self._parsed = [at for at, filling in enumerate(self._fillings) if are_parsed[filling.outline]]

    @cached_property
    def best(self) -> Derivation:
        """It leaves all of the wordplay unparsed only if no parse comes close."""
        close = [at for at in self._parsed[:1] if self._chances[at] >= LEAST_SHARE_OF_UNPARSED * self._chances[0]]
        return self._reading(close[0] if close else 0)

    def provable(self, refused: Collection[Fact] = ()) -> Iterator[Derivation]:
        """The likely readings whose every meaning can be part of a proof, and that use no refused fact; best first."""
        for at in self._parsed[:MOST_LIKELY]:
            if self._chances[at] < LEAST_SHARE_OF_BEST * self._chances[self._parsed[0]]:
                return
            reading = self._reading(at)
            if reading.kind is Kind.CRYPTIC_DEFINITION or any(
                isinstance(node, Unexplained) for node in reading.nodes()
            ):
                continue
            pairs = [(phrase.text, meaning) for phrase, meaning in meanings_of(reading, self._answer)]
            facts = {(key_of(phrase), key_of(meaning)) for phrase, meaning in pairs}
            facts.update((key_of(each.phrase.text), each.role.name) for each in reading.indicators())
            if facts.isdisjoint(refused) and all(ruling.can_prove for ruling in self._analysis.lexicon.rulings(pairs)):
                yield reading

    def rated(self, reading: Derivation, is_proved: bool = False) -> Derivation:
        """Any reading, with the share of these readings that agree with each of its steps.

        A proof that was written elsewhere may hold steps that none of these has, and is then left as sure.
        """
        cores = {core(phrase.start, phrase.end, self._words) for phrase in reading.definitions}
        exact = kind = 0.0
        words = np.zeros(len(self._words))
        for filling, chance in zip(self._fillings, self._chances, strict=True):
            theirs = self._outlines[filling.outline].reading
            spans = [each[1:] for at in filling.segments if (each := self._segments[at]).slot.job in DEFINING]
            spans = spans or [(0, len(words))]
            kind += chance * (theirs.kind is reading.kind)
            exact += chance * ({core(*span, self._words) for span in spans} == cores)
            for start, end in spans:
                words[start:end] += chance
        beliefs = Beliefs(round(kind, 3), round(exact, 3), tuple(words.round(3).tolist()))
        rated = replace(reading, wordplay=reading.wordplay and self._rated(reading.wordplay), beliefs=beliefs)
        return reading if is_proved and not all([kind, *(piece.confidence for piece in rated.pieces())]) else rated

    def _sure_triple(self) -> list[Filling]:
        """Triple definitions are too rare to be learned. Three meanings that the judge vouches for need no more."""
        slots: tuple[list[int], ...] = [], [], []
        outline = next((at for at, each in enumerate(self._outlines) if len(each.reading.definitions) == 3), None)
        if outline is None or len(self._words) > LONGEST_TRIPLE:
            return []
        for _, slot, segment in self._options[self._options[:, 0] == outline].tolist():
            slots[slot].append(segment)
        links = self._analysis.known_roles[Role.LINK].diagonal(1)

        def covers(segments: tuple[int, ...]) -> bool:
            edges = [0, *(edge for at in segments for edge in self._segments[at][1:]), len(self._words)]
            is_bare = edges[0] == edges[1] and edges[-2] == edges[-1]  # any word at an end belongs to a definition
            return (
                is_bare
                and edges == sorted(edges)
                and all(links[one:two].all() for one, two in zip(edges[::2], edges[1::2], strict=True))
            )

        triples = list(filter(covers, product(*slots)))
        used = sorted({at for triple in triples for at in triple})
        pairs = [(self._words.phrase(*self._segments[at][1:]).text, self._answer) for at in used]
        rulings = dict(zip(used, self._analysis.lexicon.rulings(pairs), strict=True))
        sure = [triple for triple in triples if all(rulings[at].is_vouched for at in triple)]
        best = max(sure, key=lambda triple: sum(rulings[at].probability for at in triple), default=None)
        return [Filling(self._fillings[0].score + TRIPLE_LEAD, outline, best)] if best else []

    def _reading(self, at: int) -> Derivation:
        if at not in self._made:
            self._made[at] = self._make(at)
        return self._made[at]

    def _make(self, at: int) -> Derivation:
        reading = self._choices.reading(self._fillings[at])
        idle = {link.start for link in reading.links}
        wordplay = reading.wordplay
        if isinstance(wordplay, Operation):
            pairs = meanings_of(reading, self._answer)
            self._analysis.lexicon.rulings((phrase.text, meaning) for phrase, meaning in pairs)  # quicker all at once
            wordplay = self._finished(wordplay, idle)
        links = tuple(link for link in reading.links if link.start in idle)
        return self.rated(replace(reading, wordplay=wordplay, links=links, cost=-float(np.log(self._chances[at]))))

    def _finished(self, node: Wordplay, idle: set[int]) -> Wordplay:
        """Gives each piece its type, and each indicator the `idle` words that belong to it."""
        if isinstance(node, Literal):
            return node
        if isinstance(node, Piece):
            ruling = self._analysis.lexicon.ruling(node.phrase.text, node.letters)
            if ruling.is_abbreviation and is_shortened(node.phrase.text, node.letters):
                return Abbreviation(node.letters, node.phrase)
            kind = Unexplained if isinstance(node, Unexplained) and not ruling.can_prove else Synonym
            return kind(node.letters, node.phrase)
        parts = tuple(self._finished(part, idle) for part in node.parts)
        return replace(node, parts=parts, indicator=node.indicator and self._whole(node.indicator, idle))

    def _whole(self, indicator: Indicator, idle: set[int]) -> Indicator:
        """ "Found in", and not "found" with a link word, wherever the longer phrase is known too.

        A word that cannot be a link is taken in if the tagger expects it there: "chased by", and not "by".
        """
        start, end = first, last = indicator.phrase.start, indicator.phrase.end
        while first - 1 in idle:
            first -= 1
        while last in idle:
            last += 1
        spans = [(one, two) for one in range(start, first - 1, -1) for two in range(end, last + 1)]
        known = [span for span in spans if self._analysis.known_roles[indicator.role, *span]]
        start, end = max(known, key=lambda span: span[1] - span[0], default=(start, end))
        links, costs = self._analysis.known_roles[Role.LINK].diagonal(1), self._analysis.roles[indicator.role]
        while start - 1 in idle and not links[start - 1] and costs[start - 1, end] < DEAREST_INDICATOR:
            start -= 1
        while end in idle and not links[end] and costs[start, end + 1] < DEAREST_INDICATOR:
            end += 1
        idle.difference_update(range(start, end))
        return Indicator(self._words.phrase(start, end), indicator.role)

    @cached_property
    def _segment_chances(self) -> Counter[int]:
        chances: Counter[int] = Counter()
        for filling, chance in zip(self._fillings, self._chances, strict=True):
            chances.update(dict.fromkeys(filling.segments, chance))
        return chances

    @cached_property
    def _outline_chances(self) -> list[tuple[list[Operation], float]]:
        chances = np.bincount([filling.outline for filling in self._fillings], self._chances).tolist()
        return [(self._outlines[at].reading.operations(), chance) for at, chance in enumerate(chances) if chance]

    def _rated(self, node: Wordplay) -> Wordplay:
        if isinstance(node, Piece):
            job = Job.LITERAL if isinstance(node, Literal) else Job.MEANT
            alike = (
                chance
                for at, chance in self._segment_chances.items()
                if (each := self._segments[at]).slot[:2] == (job, node.letters)
                and overlap(range(*each[1:]), node.phrase.indexes)
            )
            return replace(node, confidence=round(min(1, sum(alike)), 3))
        chance = sum(
            chance for operations, chance in self._outline_chances if any(_are_alike(node, each) for each in operations)
        )
        return replace(node, parts=tuple(map(self._rated, node.parts)), confidence=round(min(1, chance), 3))


def _are_alike(one: Operation, other: Operation) -> bool:
    if one.name != other.name or (one.indicator is None) != (other.indicator is None):
        return False
    if one.indicator is None or other.indicator is None:  # three pieces may be joined from either end
        return one.letters in other.letters
    return (
        overlap(one.indicator.phrase.indexes, other.indicator.phrase.indexes)
        and one.signal.action == other.signal.action
    )
