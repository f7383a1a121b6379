"""Facts with prices, for the grammar to choose among: what a setter's notation says, or what the lexicon knows."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from cluewright.engine.derivation import Derivation, Indicator, Kind, Piece
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Fact, Fault
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts, Sounding
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Ruling
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.rules import link_phrases

SPARE_WORD = 7.0  # nats: more than any fact costs
DEAREST_DOUBT = 2.5
MOST_WEIGHED = 6  # readings of one run
MOST_NESTED = 60
ROUNDS = 3

Objections = Callable[[Derivation], list[Fault]]


def doubt(ruling: Ruling) -> float:
    return min(DEAREST_DOUBT, -0.5 * math.log(ruling.probability + 1e-9))


def _cheapest[Priced](facts: Mapping[Priced, float], dearest: float) -> dict[Priced, float]:
    return {each: facts[each] for each in sorted(facts, key=facts.__getitem__)[:MOST_NESTED] if facts[each] <= dearest}


@dataclass(frozen=True)
class PricedFacts:
    clue: Clue
    words: Words
    letters: str  # of the answer
    lexicon: Lexicon
    definitions: Mapping[Phrase, float]
    pieces: Mapping[Piece, float]
    indicators: Mapping[Indicator, float]
    soundings: Mapping[Sounding, float]
    is_stated: bool  # by the clue's author
    is_thorough: bool = False  # devices may nest deeply, which only a few facts make affordable

    def readings(self, partial: bool = False) -> list[Derivation]:
        """Cheapest first, and fair or not."""
        kinds = self.definitions, self.pieces, self.indicators, self.soundings
        facts = Facts(
            [*self.definitions], [*self.pieces], [*self.indicators], [*self.soundings], link_phrases(self.words)
        )
        costs = {fact: cost for kind in kinds for fact, cost in kind.items()}
        found = connect(
            self.words, self.letters, facts, self.lexicon, partial, costs, self.is_thorough, MOST_WEIGHED + 1
        )
        return [reading for reading in found if reading.kind is not Kind.CRYPTIC_DEFINITION]

    def weighed(self, objections: Objections) -> Iterator[tuple[Derivation, list[Fault]]]:
        """Readings, and what is wrong with each. A cheap unfair one can hide a fair one, so the grammar is run again
        without the facts to blame."""
        facts = self
        for _ in range(ROUNDS):
            blamed: set[Fact] = set()
            for reading in facts.readings():
                yield reading, (found := objections(reading))
                blamed.update(fault.fact for fault in found if fault.fact)
            rest = facts._without(blamed)
            if (rest.pieces, rest.indicators) == (facts.pieces, facts.indicators):
                return
            facts = rest

    def with_spare_words(self) -> Self:
        """Any word may stand idle."""
        links = {phrase.start for phrase in link_phrases(self.words) if len(phrase.indexes) == 1}
        spare = (self.words.phrase(at, at + 1) for at in range(len(self.words)) if at not in links)
        return replace(
            self, indicators={**self.indicators, **{Indicator(word, Role.LINK): SPARE_WORD for word in spare}}
        )

    def thorough(self, dearest: float) -> Self:
        """With only the cheaper pieces and indicators, and few of each, since the work grows fast with their number."""
        pieces, indicators = _cheapest(self.pieces, dearest), _cheapest(self.indicators, dearest)
        return replace(self, pieces=pieces, indicators=indicators, is_thorough=True)

    def _without(self, blamed: set[Fact]) -> Self:
        pieces = {
            each: cost for each, cost in self.pieces.items() if (key_of(each.phrase.text), each.letters) not in blamed
        }
        indicators = {
            each: cost
            for each, cost in self.indicators.items()
            if (key_of(each.phrase.text), each.role.name) not in blamed
        }
        return replace(self, pieces=pieces, indicators=indicators)
