"""Step 3: asks the engine's grammar to derive the answer from a proof's facts, and says what stands in the way."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from cluewright.engine.derivation import Derivation, Kind, Unexplained
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.faults import Code, Fact, Fault
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools import dsl
from cluewright.tools.provenance import provenance
from cluewright.tools.render.notation import to_notation
from cluewright.tools.rules import faults, idle_words, left_over
from cluewright.tools.verifier.evidence import facts_of, is_used, places_of
from cluewright.tools.verifier.gaps import gaps
from cluewright.tools.verifier.run import CLUE_TESTS, Outcome
from cluewright.tools.verifier.strings import strings_of

DEFINITION_SHARE = 0.1  # of progress: a definition alone is only a guess at one end of the clue
COST_OF_A_FAULT = 0.5  # each false or idle claim multiplies progress by this


@dataclass(frozen=True)
class Connection:
    """The best reading that the facts allow. It is a proof if there are no faults."""

    derivation: Derivation | None
    faults: list[Fault]
    progress: float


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
    def held(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not self.failure(outcome)]

    @cached_property
    def facts(self) -> Facts:
        return facts_of(self.held, self.clue, self.words, self.letters, self.lexicon)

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
        if best:
            reading, found = best
            return Connection(reading, failures + found, COST_OF_A_FAULT ** len(failures + found))

        nearest = max(self.readings(partial=True), key=self.share, default=None)
        # A false claim leaves a gap of its own, which needs no second hint.
        found = failures or gaps(self.held, self.facts, nearest, self.clue, self.letters, self.lexicon)
        if not self.facts.definitions:
            return Connection(None, found, 0.0)
        wasted = len(failures) + self.count_idle_facts(nearest)
        share = self.share(nearest) if nearest else 0.0
        progress = (DEFINITION_SHARE + (1 - DEFINITION_SHARE) * share) * COST_OF_A_FAULT ** (1 + wasted)
        return Connection(nearest, found, progress)

    def readings(self, partial: bool) -> list[Derivation]:
        found = connect(self.words, self.letters, self.facts, self.lexicon, partial)
        return [reading for reading in found if reading.kind is not Kind.CRYPTIC_DEFINITION]

    def failure(self, outcome: Outcome) -> Fault | None:
        """Why a claim establishes nothing, if it does not."""
        about_clue = outcome.claim.test in CLUE_TESTS and outcome.values
        if about_clue and not places_of(outcome.values[0], self.words):
            message = f"{outcome.claim}: {outcome.values[0]!r} is not in the clue. Quote the clue's own whole words."
            return Fault(Code.NOT_IN_CLUE, message)
        if outcome.check.holds:
            return None
        return self.blame(outcome, Code.FAILED_CLAIM, outcome.check.hint)

    def blame(self, outcome: Outcome, code: Code, why: str) -> Fault:
        if outcome.claim.test not in CLUE_TESTS or not outcome.values:
            return Fault(code, f"{outcome.claim}: {why}")
        places = tuple(places_of(outcome.values[0], self.words))
        return Fault(code, f"{outcome.claim}: {why}", places, _fact(outcome, self.lexicon))

    def idle_claims(self, reading: Derivation) -> Iterator[Fault]:
        """True claims that are no step of the reading."""
        strings = strings_of(reading, self.clue) | {""}
        for outcome in self.held:
            claim = outcome.claim
            if claim.test in CLUE_TESTS:
                if not is_used(outcome, reading, self.words, self.lexicon):
                    yield self.blame(
                        outcome, Code.IDLE_CLAIM, f"this does no work in {to_notation(reading)}. Leave it out."
                    )
                continue
            compared = [key_of(value) for value in outcome.values[: 1 if claim.test == "len" else None]]
            written = [key_of(constant) for argument in claim.arguments for constant in sorted(argument.constants)]
            # An anagram's fodder may be spelt out in any order, and what is taken from it may be added to the result.
            checked = written if claim.test == "is_anagram" else written + compared
            strangers = [text for text in dict.fromkeys(checked) if text not in strings]
            if strangers or not all(compared) or not strings.intersection(compared):
                subject = ", ".join(strangers or compared) if all(compared) else "an empty string"
                why = f"this is about {subject}, which is no part of {to_notation(reading)}."
                yield self.blame(outcome, Code.IDLE_CLAIM, why)

    def unclaimed_anagrams(self, reading: Derivation) -> Iterator[Fault]:
        """An anagram can mimic any other device, so a proof that relies on one must say so."""
        if not any(outcome.claim.test == "is_anagram" for outcome in self.held):
            for node in reading.nodes():
                if isinstance(node, Anagram):
                    yield Fault(Code.MISSING_CLAIM, f"Assert the anagram: {node.working()}.", tuple(node.phrases()))

    def count_idle_facts(self, reading: Derivation | None) -> int:
        about_clue = [outcome for outcome in self.held if outcome.claim.test in CLUE_TESTS]
        if reading is None:
            return len(about_clue) - 1
        return sum(not is_used(outcome, reading, self.words, self.lexicon) for outcome in about_clue)

    def share(self, reading: Derivation) -> float:
        """The share of the answer's letters that have a source, times the share of the words that have a job."""
        sourced = sum(piece is not None and not isinstance(piece, Unexplained) for piece in provenance(reading))
        spare = left_over(idle_words(reading), self.words)
        return sourced / len(self.letters) * (1 - len(spare) / len(self.words))


def _fact(outcome: Outcome, lexicon: Lexicon) -> Fact:
    phrase, meaning = outcome.values[:2]
    if outcome.claim.test != "action_type":
        return key_of(phrase), key_of(meaning)
    roles = dsl.roles_for(lexicon, phrase, dsl.Action(meaning))
    return key_of(phrase), roles[0].name if roles else meaning
