"""Step 4: gathers what a proof takes for granted, and puts it to a judge, if there is one."""

from collections.abc import Sequence
from itertools import takewhile
from math import prod
from typing import NamedTuple

from cluewright.engine.derivation import Derivation
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.words import Words, key_of, quote
from cluewright.tools import dsl
from cluewright.tools.assumptions import Assumption, of_meaning
from cluewright.tools.verifier.run import CLUE_TESTS, MEANING_TESTS, Outcome

LEAST_PLAUSIBLE = 0.15  # a reading's support, times the probability of each assumption
MOST_PLAUSIBLE_ASSUMPTIONS = 2


class Doubt(NamedTuple):
    assumption: Assumption
    fault: Fault = Fault(Code.UNKNOWN_FACT, "")  # as a proof's author is told of it
    is_near: bool = False


def open_claims(outcomes: Sequence[Outcome], words: Words) -> list[Doubt]:
    return [
        Doubt(each.check.assumption, each.fault(Code.UNKNOWN_FACT, each.check.hint, words), each.check.ruling.is_near)
        for each in outcomes
        if each.check.is_open and each.check.assumption and each.check.ruling
        if each.claim.test not in CLUE_TESTS or words.find(each.values[0])
    ]


def unsupported(doubts: list[Doubt], reading: Derivation, answer: str, lexicon: Lexicon) -> list[Doubt]:
    """A sound reading can bear out facts that are only loose. If it could be a coincidence, its loosest is in doubt."""
    if not all(each.is_near for each in doubts):
        return doubts
    if not lexicon.could_be_chance(reading, answer):
        return []
    return doubts or [_loosest(reading, answer, lexicon)]


def _loosest(reading: Derivation, answer: str, lexicon: Lexicon) -> Doubt:
    pairs = meanings_of(reading, answer)
    rulings = lexicon.rulings((phrase.text, meaning) for phrase, meaning in pairs)
    (phrase, meaning), ruling = min(zip(pairs, rulings, strict=True), key=lambda each: each[1].probability)
    message = f"{quote(phrase)} is loose for {meaning}, and the rest of the clue is too little to bear it out."
    fault = Fault(Code.UNKNOWN_FACT, message, (phrase,), (key_of(phrase.text), key_of(meaning)))
    return Doubt(of_meaning(phrase.text, meaning, ruling.probability), fault)


def odd_spacing(answer: str, lexicon: Lexicon) -> Doubt:
    usual, text = lexicon.spaced(key_of(answer)), f"can be written {answer}"
    assumption = Assumption(kind="spacing", phrase=usual, meaning=answer, probability=0.5, text=f"{usual} {text}")
    return Doubt(assumption, Fault(Code.ENUMERATION, f"It is not known that {usual} {text}."))


def are_plausible(assumptions: Sequence[Assumption], support: float) -> bool:
    chance = support * prod(each["probability"] for each in assumptions)
    return chance >= LEAST_PLAUSIBLE and len(assumptions) <= MOST_PLAUSIBLE_ASSUMPTIONS


def settled(doubts: Sequence[Doubt], judge: dsl.Judge) -> list[Assumption]:
    """What the judge vouches for. After one refusal nothing can be proved, so it is asked no more."""
    asked = sorted((each.assumption for each in doubts), key=lambda each: each["probability"])
    return list(takewhile(lambda each: judge(each["phrase"], each["meaning"]), asked))


def asserts_hold(outcomes: Sequence[Outcome], granted: Sequence[Assumption], last_word: dsl.Judge | None) -> bool:
    """The paper's test. `last_word` is asked about any meaning that the lexicon does not vouch for."""
    misses = [each for each in outcomes if not each.check.holds and each.check.assumption not in granted]
    asked = [each.check.assumption for each in misses if each.claim.test in MEANING_TESTS and each.check.assumption]
    if not last_word or len(asked) < len(misses):
        return not misses
    return all(last_word(each["phrase"], each["meaning"]) for each in asked)
