"""The verdict on one of the engine's own readings. Unlike a proof's author, it may assume only what is plausible."""

from dataclasses import replace
from typing import NamedTuple

from cluewright.engine.derivation import Derivation, Operation, Synonym, Unexplained, Wordplay
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.coincidence import meanings_of
from cluewright.engine.meaning.ruling import Standing
from cluewright.formats.clue import Clue
from cluewright.tools import dsl
from cluewright.tools.assumptions import Assumption, Grade, of_meaning
from cluewright.tools.rules import faults
from cluewright.tools.verifier.doubts import Doubt, are_plausible, odd_spacing, unsupported


class Graded(NamedTuple):
    verdict: Grade
    assumptions: list[Assumption]  # only where it is `assumed`
    reading: Derivation  # where it is `assumed`, a piece that was unexplained is now a synonym


def grade(reading: Derivation, clue: Clue, lexicon: Lexicon) -> Graded:
    filled = replace(reading, wordplay=reading.wordplay and _filled(reading.wordplay))
    answer = clue.in_words(reading.letters)
    pairs = [(phrase.text, meaning) for phrase, meaning in meanings_of(filled, answer)]
    rulings, spacing = lexicon.rulings(pairs), lexicon.spacing(answer.split())
    checks = [check for operation in filled.operations() for check in _checks(operation, lexicon)]
    stands = any(ruling.is_vouched for ruling in rulings) or any(check.holds for check in checks)
    short = Graded(Grade.PARTIAL if stands else Grade.REFUSED, [], reading)
    standings = [
        spacing,
        *(each.standing for each in rulings),
        *(each.ruling.standing for each in checks if each.ruling),
    ]
    if Standing.FALSE in standings or not all(each.holds or each.is_open for each in checks):
        return short
    if faults(filled, clue, lexicon):
        return short

    doubts = [
        Doubt(of_meaning(*pair, ruling.probability), is_near=ruling.is_near)
        for pair, ruling in zip(pairs, rulings, strict=True)
        if not ruling.is_vouched
    ]
    doubts += (Doubt(check.assumption) for check in checks if check.assumption)
    assumptions = [doubt.assumption for doubt in unsupported(doubts, filled, answer, lexicon)]
    if spacing is Standing.UNKNOWN:
        assumptions.append(odd_spacing(answer, lexicon).assumption)
    if not assumptions:
        return Graded(Grade.PROVED, [], filled)
    is_plausible = are_plausible(assumptions, lexicon.support(filled, answer))
    return Graded(Grade.ASSUMED, assumptions, filled) if is_plausible else short


def _filled(node: Wordplay) -> Wordplay:
    if isinstance(node, Operation):
        return replace(node, parts=tuple(map(_filled, node.parts)))
    return Synonym(node.letters, node.phrase) if isinstance(node, Unexplained) and node.letters else node


def _checks(operation: Operation, lexicon: Lexicon) -> list[dsl.Check]:
    checks = []
    if operation.indicator:
        checks.append(dsl.check_action(lexicon, operation.cue, dsl.action_of(operation.indicator.role)))
    if isinstance(operation, Sounded):
        checks.append(dsl.check_sound(lexicon, operation.function, operation.spoken(), operation.letters))
    return checks
