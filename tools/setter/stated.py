"""Finds the faults of the reading that a setter says they meant. What it takes words to mean is granted."""

from collections import Counter
from collections.abc import Iterator

from cluewright.engine.derivation import Derivation, Kind, Operation
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.search.analysis import Analysis
from cluewright.tools import dsl
from cluewright.tools.notation.reading import Followed
from cluewright.tools.objections import objection
from cluewright.tools.setter import fodder, indicators, meanings
from cluewright.tools.setter.diagnosis import MOST_WORDS, Finding, Relaxations, faults_of_use, first_fault, judged

MOST_TERMS = 12  # of a parse in which rules are relaxed: each relaxation runs the chart many times
_CERTAIN = {Code.WRONG_LETTERS, Code.DEFINITION_PLACE, Code.MISREAD_INDICATOR}


def diagnose_parse(analysis: Analysis, followed: Followed) -> Finding:
    claims, facts, reading, found = followed
    if reading and reading.kind is Kind.CRYPTIC_DEFINITION:
        return Finding([])
    astray = [fault for fault in found if fault.code is Code.WRONG_LETTERS]
    if reading and not astray:
        return Finding(list(_faults(reading, followed, analysis)), reading)
    if reading and astray == found and astray[0].words:  # the clue is sound, in another way than the parse says
        return Finding(astray[:1], is_whole=False)
    if len(facts.words) > MOST_WORDS or len(claims.notation.terms) > MOST_TERMS:
        return Finding(_wrong_total(followed), is_whole=False)
    relaxed = Relaxations(analysis, facts)
    return first_fault(
        relaxed.indirect_anagram(),
        relaxed.fodder_letters(),
        relaxed.missing_indicator([role for role in indicators.UNSIGNALLED if role in claims.implied_roles]),
        [Finding(_wrong_total(followed), is_whole=False)],
    )


def shortfall(analysis: Analysis, followed: Followed) -> str:
    """Why a parse that has no fault is not proved either."""
    reading, lexicon = followed.reading, analysis.lexicon
    if reading is None:
        return f"No way was found to make {followed.claims.answer} as the parse says: it may use a device that I lack."
    facts = [] if followed.faults else judged(reading, analysis)
    doubts = [objection(lexicon, phrase.text, made, ruling) for phrase, made, ruling in facts if not ruling.can_prove]
    return " ".join([*(fault.message for fault in followed.faults), *doubts]) or "The verifier does not accept it."


def _faults(reading: Derivation, followed: Followed, analysis: Analysis) -> Iterator[Fault]:
    words, lexicon = analysis.words, analysis.lexicon
    for fault in followed.faults:
        if fault.code is Code.SPARE_WORD:
            yield from map(meanings.spare_word, fault.words)
        elif fault.code in _CERTAIN:
            yield fault
    for operation in reading.operations():
        if isinstance(operation, Anagram) and (indirect := fodder.indirect_fault(operation)):
            yield indirect
        if not isinstance(operation, Charade) and _is_missignalled(operation, lexicon):
            yield indicators.missing_indicator(operation, words)
    for phrase, meaning, ruling in judged(reading, analysis)[: len(reading.definitions)]:
        if ruling.standing is Standing.FALSE:
            yield from filter(None, [meanings.padding_fault(phrase, meaning, ruling, words, lexicon)])
    yield from faults_of_use(reading, analysis)


def _is_missignalled(operation: Operation, lexicon: Lexicon) -> bool:
    """Its indicator is well known for other things, or is known for just the opposite."""
    assert operation.indicator
    role, known = operation.indicator.role, lexicon.roles(operation.cue)
    is_opposite = role not in known and any(each.name == operation.signal.opposite for each in known)
    return is_opposite or dsl.check_action(lexicon, operation.cue, dsl.action_of(role)).ruling is dsl.UNTRUE


def _wrong_total(followed: Followed) -> list[Fault]:
    """Where a parse only joins, inserts, shuffles and reverses, its capitals must be the answer's letters."""
    notation, answer = followed.claims.notation, followed.claims.answer
    terms = [term for term in notation.terms if not term.is_aside and term.letters != followed.facts.letters]
    written = "".join(term.mention.kept for term in terms)
    is_plain = (
        all(word in ("+", "in", "around") for _, word, _ in notation.joins())
        and Role.HOMOPHONE not in followed.claims.implied_roles
    )
    says_more = any(term.note and not followed.facts.words.find(term.note) for term in terms)
    if not terms or says_more or not is_plain or Counter(written) == Counter(followed.facts.letters):
        return []
    return [
        Fault(
            Code.WRONG_LETTERS,
            f"The parse does not make {answer}: {fodder.difference(written, followed.facts.letters)}.",
        )
    ]
