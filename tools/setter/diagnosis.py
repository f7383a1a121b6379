"""Finds a clue's faults. One is named only if the clue would be sound without it, on facts that the lexicon has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from cluewright.engine.derivation import Derivation, Piece
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.links import is_link
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.meaning.ruling import Flaw, Ruling
from cluewright.engine.search.analysis import Analysis
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.tools import rules
from cluewright.tools.priced import PricedFacts
from cluewright.tools.setter import fodder, indicators, meanings, rivals
from cluewright.tools.setter.knowledge import known_facts
from cluewright.tools.setter.spare import LeftOver

MOST_WORDS = 24  # a longer clue has too many readings for a flawed one to be more than chance
# A reading may break these rules and still be the one that the setter meant. Each has its cure.
_TOLERATED = {Code.DIRECTION: "Use one that reads across.", Code.SAME_SENSE: "Replace one of them, or use wordplay."}


class Finding(NamedTuple):
    faults: list[Fault]
    reading: Derivation | None = None
    is_whole: bool = True  # the reading is of this very clue, and makes its letters


def diagnose(analysis: Analysis, letters: str, proved: Derivation | None) -> Finding:
    """Of a clue that comes with no parse. `proved` is the reading that the verifier accepted, if there is one."""
    if proved:
        return Finding(list(faults_of_use(proved, analysis)), proved)
    if len(analysis.words) > MOST_WORDS:
        return Finding([])
    known = known_facts(analysis, letters)
    facts, misinflected = known[None], known[Flaw.INFLECTION]
    relaxed = Relaxations(analysis, facts)
    standing = list(relaxed.as_it_stands(facts))
    if sound := [finding for finding in standing if not finding.faults]:
        return sound[0]
    # What is least likely to fit by chance comes first.
    return first_fault(
        (finding for finding in standing if finding.reading and finding.reading.wordplay),
        relaxed.as_it_stands(misinflected) if misinflected != facts else (),
        relaxed.fodder_letters(),
        # An anagram is so seldom chance that it bears out a definition which may have a word too many.
        Relaxations(analysis, replace(facts, definitions=known[Flaw.PADDING].definitions)).indirect_anagram(),
        relaxed.missing_indicator(list(indicators.UNSIGNALLED), literal_only=bool(standing)),
        standing,
        relaxed.spare_word(),
    )


def first_fault(*findings: Iterable[Finding]) -> Finding:
    return next((finding for finding in chain(*findings) if finding.faults), Finding([]))


def faults_of_use(reading: Derivation, analysis: Analysis) -> Iterator[Fault]:
    """What can be wrong with a reading whose structure is sound."""
    clue, lexicon = analysis.clue, analysis.lexicon
    for fault in rules.faults(reading, clue, lexicon):
        if fault.code in _TOLERATED:
            yield replace(fault, message=f"{fault.message} {_TOLERATED[fault.code]}")
    yield from filter(None, (meanings.inflection_fault(*each, lexicon) for each in judged(reading, analysis)))
    yield from meanings.shared_roots(reading, clue.spaced(reading.letters), lexicon)
    yield from filter(None, [rivals.mirror_image(reading, clue, lexicon)])


def judged(reading: Derivation, analysis: Analysis) -> list[tuple[Phrase, str, Ruling]]:
    pairs = meanings_of(reading, analysis.clue.in_words(reading.letters))
    rulings = analysis.lexicon.rulings((phrase.text, meaning) for phrase, meaning in pairs)
    return [(*pair, ruling) for pair, ruling in zip(pairs, rulings, strict=True)]


@dataclass
class Relaxations:
    """Each gives the readings that the grammar finds with one rule set aside."""

    analysis: Analysis
    facts: PricedFacts

    def as_it_stands(self, facts: PricedFacts) -> Iterator[Finding]:
        return (Finding(list(faults_of_use(each, self.analysis)), each) for each in self._readings(facts))

    def fodder_letters(self) -> Iterator[Finding]:
        for reading in self._granting(fodder.near_misses, Code.WRONG_LETTERS, Code.NO_WORK):
            false = [each for each in reading.operations() if not each.alignments]
            if (
                len(false) == 1
                and not self._has_room(reading)
                and (fault := fodder.letters_fault(false[0], self.facts))
            ):
                yield Finding([fault], reading, is_whole=False)

    def indirect_anagram(self) -> Iterator[Finding]:
        for reading in self._granting(fodder.indirect_anagrams, Code.INDIRECT_ANAGRAM):
            anagrams = (each for each in reading.operations() if isinstance(each, Anagram))
            yield Finding(list(filter(None, map(fodder.indirect_fault, anagrams))), reading)

    def missing_indicator(self, roles: list[Role], literal_only: bool = False) -> Iterator[Finding]:
        """One more device fits loose pieces too easily, so it gets only those that are vouched for."""
        pieces = {} if literal_only else {each: cost for each, cost in self.facts.pieces.items() if self._is_firm(each)}
        found = [
            (reading, operation, gap)
            for facts, gap in (indicators.with_blanks(replace(self.facts, pieces=pieces), roles) if roles else ())
            for reading in self._readings(facts)
            if (operation := indicators.unsignalled(reading, facts.is_stated)) and not self._has_room(reading)
        ]
        for reading, operation, gap in sorted(found, key=lambda each: each[0].cost):
            yield Finding([indicators.missing_indicator(operation, self.facts.words, gap)], reading, is_whole=False)

    def _has_room(self, reading: Derivation) -> bool:
        """Whether the definition would do with two words fewer, which might be the missing wordplay."""
        words = Words(reading.definitions[0].text)
        busy = [at for at, key in enumerate(words.keys) if not is_link(key)]
        if self.facts.is_stated or len(busy) < 3:
            return False
        cores = [
            words.phrase(busy[first], busy[last] + 1)
            for at in range(len(busy) - 2)
            for first, last in ((0, at), (at + 2, -1))
        ]
        answer = self.facts.clue.in_words(reading.letters)
        return any(ruling.can_prove for ruling in self.facts.lexicon.rulings((core.text, answer) for core in cores))

    def _is_firm(self, piece: Piece) -> bool:
        lexicon = self.facts.lexicon
        is_a_form = piece.letters in lexicon.inflections(self.facts.letters)  # LARGER, for LARGE
        ruling = lexicon.ruling(piece.phrase.text, piece.letters)
        is_attested = ruling.sources > 0 or ruling.is_sure or len(piece.phrase.indexes) > 1
        return self.facts.is_stated or not is_a_form and ruling.is_vouched and is_attested

    def spare_word(self) -> Iterator[Finding]:
        """Only the best reading counts: if its words have an excuse, a worse one's have too."""
        words = self.facts.words
        for reading in self._readings(self.facts.with_spare_words(), Code.SPARE_WORD):
            if (
                reading.wordplay
                and len(runs := words.stretches(rules.left_over(rules.idle_words(reading), words))) == 1
            ):
                left = LeftOver(runs[0], reading, self.analysis)
                is_firm = all(ruling.can_prove for _, _, ruling in judged(reading, self.analysis))
                if is_firm and (fault := left.fault()):
                    yield Finding([fault], reading)
                elif whole := left.absorbed():
                    faults = faults_of_use(whole, self.analysis)
                    yield Finding([fault for fault in faults if fault.code is not Code.INFLECTION], whole)
                return

    def _granting(self, grant: fodder.Grant, *excused: Code) -> Iterator[Derivation]:
        """A link word that can also be an indicator, such as "makes", is too slight to hang a fault on."""
        marks = self.facts.indicators.items()
        plain = {
            each: cost for each, cost in marks if each.role is not Role.ANAGRAM or not is_link(key_of(each.phrase.text))
        }
        facts = self.facts if self.facts.is_stated else replace(self.facts, indicators=plain)
        granted = grant(facts)
        return (
            self._readings(replace(facts, soundings={**facts.soundings, **granted}), *excused) if granted else iter(())
        )

    def _readings(self, facts: PricedFacts, *excused: Code) -> Iterator[Derivation]:
        def objections(reading: Derivation) -> list[Fault]:
            found = rules.faults(reading, facts.clue, facts.lexicon)
            return [fault for fault in found if fault.code not in (*excused, *_TOLERATED)]

        for reading, found in facts.weighed(objections) if facts.definitions else ():
            if not found and (facts.is_stated or self._is_credible(reading)):
                yield reading

    def _is_credible(self, reading: Derivation) -> bool:
        """Wordplay can bear out one doubtful fact. Two definitions can bear out only a word in the wrong form."""
        facts, lexicon = judged(reading, self.analysis), self.facts.lexicon
        doubtful = [each for each in facts if not (each[2].can_prove if reading.wordplay else each[2].is_vouched)]
        if len(doubtful) != 1:
            return not doubtful
        if not reading.wordplay:
            is_bare = not reading.links and all(len(phrase.indexes) <= 2 for phrase in reading.definitions)
            return is_bare and meanings.right_form(*doubtful[0], lexicon) is not None
        return (
            doubtful[0][2].flaw is not Flaw.INFLECTION or meanings.inflection_fault(*doubtful[0], lexicon) is not None
        )
