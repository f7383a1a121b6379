"""From notation to a reading of the clue, and the verifier's verdict on it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.faults import Code, Fault
from cluewright.engine.grammar.parser import require_room
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Phrase, Words
from cluewright.formats.clue import Clue
from cluewright.formats.typed import read_answer
from cluewright.tools.assumptions import Grade
from cluewright.tools.grading import Graded, grade
from cluewright.tools.notation.claims import Claims
from cluewright.tools.notation.mismatch import is_of_its_kind, mismatches
from cluewright.tools.notation.syntax import NotationError, read_notation
from cluewright.tools.priced import PricedFacts
from cluewright.tools.render.proof import to_proof
from cluewright.tools.rules import faults
from cluewright.tools.verifier import verify

__all__ = ["NotationError", "Followed", "follow", "read_parse"]

DEAREST_NESTED = 1.7  # nats: enough for what the notation names or the lexicon knows
# What a fault costs a reading, in nats. Some show that the notation was not followed; some are the clue's own, and
# no reason to prefer a far-fetched reading that avoids them.
_PENALTIES = {Code.WRONG_LETTERS: 100.0, Code.NO_WORK: 100.0, Code.DIRECTION: 1.5, Code.SAME_SENSE: 1.5}
USUAL_PENALTY = 4.0


class Followed(NamedTuple):
    claims: Claims
    facts: PricedFacts
    reading: Derivation | None  # the one that the notation states, or the nearest that makes the answer
    faults: list[Fault]  # of its structure: no fact has been judged


def read_parse(clue: Clue, answer: str, notation: str, lexicon: Lexicon, definitions: Sequence[str] = ()) -> Graded:
    """`definitions` quote the clue, or mark it with {braces}. Raises `NotationError` if the text cannot be read."""
    return verdict_of(follow(clue, answer, notation, lexicon, definitions))


def follow(clue: Clue, answer: str, notation: str, lexicon: Lexicon, definitions: Sequence[str] = ()) -> Followed:
    words, letters = Words(clue.text), read_answer(clue, answer)
    require_room(words)
    claims = Claims(read_notation(notation, words, lexicon), clue, words, clue.in_words(letters), lexicon)
    facts = claims.facts(_places(definitions, words))
    if claims.notation.kind is Kind.CRYPTIC_DEFINITION and not claims.notation.terms:
        reading = Derivation.cryptic(facts.letters, facts.words)
        return Followed(claims, facts, reading, faults(reading, clue, lexicon))

    def objections(reading: Derivation) -> list[Fault]:
        return [*mismatches(reading, claims), *faults(reading, clue, lexicon)]

    weighed, passes = [], (facts, facts.thorough(DEAREST_NESTED))
    for reading, found in chain.from_iterable(each.with_spare_words().weighed(objections) for each in passes):
        if is_of_its_kind(reading, claims):
            weighed.append((reading, found))
            if not found:
                break
    if not weighed:
        return Followed(claims, facts, None, [])
    return Followed(claims, facts, *min(weighed, key=lambda each: each[0].cost + _penalty(each[1])))


def _penalty(found: list[Fault]) -> float:
    return sum(_PENALTIES.get(fault.code, USUAL_PENALTY) for fault in found)


def verdict_of(followed: Followed) -> Graded:
    _, facts, reading, found = followed
    if reading and not found:
        verdict = verify(to_proof(reading, facts.clue), facts.clue, reading.letters, lexicon=facts.lexicon)
        return Graded(verdict.verdict, verdict.assumptions if verdict.derivation else [], verdict.derivation or reading)
    if reading and reading.kind is not Kind.CRYPTIC_DEFINITION:
        return Graded(Grade.REFUSED, [], reading)
    # With what the notation says outright, and a gap for the rest.
    stated = replace(facts, pieces={piece: cost for piece, cost in facts.pieces.items() if cost < 0})
    partial = [] if reading else [each for each in stated.readings(partial=True) if each.wordplay]
    reading = next(iter(partial), Derivation.cryptic(facts.letters, facts.words))
    is_refused = grade(reading, facts.clue, facts.lexicon).verdict is Grade.REFUSED
    return Graded(Grade.REFUSED if is_refused else Grade.PARTIAL, [], reading)


def _places(definitions: Sequence[str], words: Words) -> list[Phrase]:
    """A definition that the clue does not hold is no help, and the grammar finds one for itself."""
    texts = [text for given in definitions for text in re.findall(r"\{([^{}]*)\}", given) or [given]]
    return [place for text in texts for place in words.find(text)]
