"""Step 3: asks the engine's grammar to derive the answer from a proof's facts, and says what stands in the way.

Every claim about meaning is granted for this, so that the structure is judged apart from the facts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cluewright.engine.derivation import Derivation, Kind, Unexplained
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.faults import Code, Fault
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.words import Phrase, Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.render.notation import to_notation
from cluewright.tools.rules import faults
from cluewright.tools.verifier import credit
from cluewright.tools.verifier.evidence import facts_of, is_used, places_of
from cluewright.tools.verifier.gaps import gaps
from cluewright.tools.verifier.run import CLUE_TESTS, Outcome
from cluewright.tools.verifier.strings import strings_of

_BROKEN_WHATEVER_IS_ADDED = {Code.INDIRECT_ANAGRAM, Code.DEFINITION_PLACE}


@dataclass(frozen=True)
class Connection:
    """The best reading that the facts allow. It is sound if there are no faults."""

    derivation: Derivation | None
    faults: list[Fault]
    is_partial: bool  # something stands, and all its faults are things left unsaid
    credit: float  # as a partial proof

    def spoilt_by(self, fault: Fault) -> Connection:
        return Connection(self.derivation, [fault, *self.faults], False, self.credit * credit.COST_OF_A_FAULT)


def connection(outcomes: list[Outcome], clue: Clue, words: Words, letters: str, lexicon: Lexicon) -> Connection:
    return _Proof(outcomes, clue, words, letters, lexicon).connect()


@dataclass
class _Proof:
    outcomes: list[Outcome]
    clue: Clue
    words: Words
    letters: str
    lexicon: Lexicon

    @cached_property
    def granted(self) -> list[Outcome]:
        return [each for each in self.outcomes if (each.check.holds or each.check.ruling) and not self.is_stray(each)]

    @cached_property
    def about_clue(self) -> list[Outcome]:
        """The granted claims about phrases of the clue, each once."""
        claims = (each for each in self.granted if each.claim.test in CLUE_TESTS)
        return list({tuple(map(key_of, each.values[:2])): each for each in claims}.values())

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.granted, self.clue, self.words, self.letters, self.lexicon)

    def connect(self) -> Connection:
        failures = [fault for outcome in self.outcomes if (fault := self.failure(outcome))]
        best: tuple[Derivation, list[Fault]] | None = None
        for reading in self.readings(partial=False):
            found = [
                *faults(reading, self.clue, self.lexicon),
                *self.idle_claims(reading),
                *self.unclaimed_anagrams(reading),
            ]
            if best is None or len(found) < len(best[1]):
                best = reading, found
            if not found:
                break
        if best is None:
            return self.fall_short(failures)
        reading, found = best
        broken = len(failures) + sum(fault.code is not Code.MISSING_CLAIM for fault in found)
        return Connection(reading, failures + found, bool(found) and not broken, self.credit(reading, broken))

    def fall_short(self, failures: list[Fault]) -> Connection:
        nearest = max(self.readings(partial=True), key=self.share, default=None)
        unused = [each for each in self.about_clue if not (nearest and is_used(each, nearest, self.words))]
        broken = len(failures) + sum(map(self.competes, unused))
        # A claim that was not granted leaves a gap of its own, which needs no second hint.
        is_whole = len(self.granted) == len(self.outcomes)
        found = gaps(self.granted, self.facts, nearest, self.clue, self.letters, self.lexicon) if is_whole else []
        codes = {fault.code for fault in found}
        has_gap = nearest is None or any(isinstance(node, Unexplained) for node in nearest.nodes())
        # Pieces that are enough for the answer, and still do not make it, are not merely a beginning.
        enough = sum(len(key_of(each.values[1])) for each in self.about_clue if self.is_piece(each)) >= len(
            self.letters
        )
        is_unsaid = bool(codes & {Code.MISSING_CLAIM, Code.NO_DEFINITION}) or has_gap and not (unused and enough)
        stands = any(each.check.holds for each in self.about_clue)
        is_partial = stands and is_unsaid and not broken and not codes & _BROKEN_WHATEVER_IS_ADDED
        broken += not (has_gap or is_unsaid)  # its letters are all there, with words to spare
        return Connection(nearest, failures + found, is_partial, self.credit(nearest, broken))

    def readings(self, partial: bool) -> list[Derivation]:
        found = connect(self.words, self.letters, self.facts, self.lexicon, partial)
        return [reading for reading in found if reading.kind is not Kind.CRYPTIC_DEFINITION]

    def is_stray(self, outcome: Outcome) -> bool:
        about_clue = outcome.claim.test in CLUE_TESTS and outcome.values
        return bool(about_clue and not places_of(outcome.values[0], self.words))

    def is_piece(self, outcome: Outcome) -> bool:
        return not outcome.check.roles and key_of(outcome.values[1]) != self.letters

    def failure(self, outcome: Outcome) -> Fault | None:
        """Why a claim is wrong, if it is known to be."""
        if self.is_stray(outcome):
            message = f"{outcome.claim}: {outcome.values[0]!r} is not in the clue. Quote the clue's own whole words."
            return Fault(Code.NOT_IN_CLUE, message)
        check = outcome.check
        if check.holds or check.ruling and check.ruling.standing is not Standing.FALSE:
            return None
        return outcome.fault(Code.FALSE_FACT if check.ruling else Code.FAILED_CLAIM, check.hint, self.words)

    def idle_claims(self, reading: Derivation) -> Iterator[Fault]:
        """Claims that are no step of the reading."""
        strings = strings_of(reading, self.clue) | {""}
        for outcome in self.granted:
            claim = outcome.claim
            if self.failure(outcome):
                continue
            if claim.test in CLUE_TESTS:
                if not is_used(outcome, reading, self.words):
                    why = f"this does no work in {to_notation(reading)}. Leave it out."
                    yield outcome.fault(Code.IDLE_CLAIM, why, self.words)
                continue
            compared = [key_of(value) for value in outcome.values[: 1 if claim.test == "len" else None]]
            written = [key_of(constant) for argument in claim.arguments for constant in sorted(argument.constants)]
            # An anagram's fodder may be spelt out in any order, and what is taken from it may be added to the result.
            checked = written if claim.test == "is_anagram" else written + compared
            strangers = [text for text in dict.fromkeys(checked) if text not in strings]
            if strangers or not all(compared) or not strings.intersection(compared):
                subject = ", ".join(strangers or compared) if all(compared) else "an empty string"
                why = f"this is about {subject}, which is no part of {to_notation(reading)}."
                yield outcome.fault(Code.IDLE_CLAIM, why, self.words)

    def unclaimed_anagrams(self, reading: Derivation) -> Iterator[Fault]:
        """An anagram can mimic any other device, so a proof that relies on one must say so."""
        if not any(outcome.claim.test == "is_anagram" for outcome in self.granted):
            for node in reading.nodes():
                if isinstance(node, Anagram):
                    yield Fault(Code.MISSING_CLAIM, f"Assert the anagram: {node.working()}.", tuple(node.phrases()))

    @cached_property
    def claimed_places(self) -> list[tuple[Outcome, list[Phrase]]]:
        """Without the definition of an &lit, which shares its words with all the rest."""
        places = ((each, places_of(each.values[0], self.words)) for each in self.about_clue)
        return [(each, found) for each, found in places if len(found[0].indexes) < len(self.words)]

    def competes(self, outcome: Outcome) -> bool:
        """Whether other claims want its words. An unused claim that none competes with may be a true step."""
        others = [found[0] for each, found in self.claimed_places if each is not outcome]
        own = next((found for each, found in self.claimed_places if each is outcome), [])
        return len(own) == 1 and any(own[0].start < other.end and other.start < own[0].end for other in others)

    @cached_property
    def credences(self) -> dict[tuple[str, ...], float]:
        return {tuple(map(key_of, each.values[:2])): each.check.credence for each in self.about_clue}

    def credence(self, phrase: Phrase, letters: str) -> float:
        return self.credences.get((key_of(phrase.text), letters), 0.0)

    def share(self, reading: Derivation) -> float:
        """Letters that a reading finds in the clue earn nothing unless the proof asserts a step of it."""
        steps = (each for each in self.about_clue if each.check.roles or self.is_piece(each))
        is_argued = any(is_used(each, reading, self.words) for each in steps)
        return credit.explained_share(reading, self.words, self.credence) if is_argued else 0.0

    def credit(self, reading: Derivation | None, broken: int) -> float:
        if not self.facts.definitions:
            return 0.0
        definition = max(self.credence(phrase, self.letters) for phrase in self.facts.definitions)
        return credit.partial_credit(definition, self.share(reading) if reading else 0) * credit.COST_OF_A_FAULT**broken
