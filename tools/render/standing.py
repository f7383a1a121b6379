"""How far each step of a reading may be stated."""

from dataclasses import replace
from enum import Enum, auto

from cluewright.engine.derivation import Derivation, Literal, Operation, Piece, Unexplained, Wordplay
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.meaning.ruling import Standing
from cluewright.engine.words import Phrase

# Chances that a step is part of the true parse of the right answer.
SURE, LIKELY, POSSIBLE = 0.85, 0.55, 0.3
PLAUSIBLE = 0.5  # the judge's probability for a piece that it does not know, below which nothing is said of it


class Stance(Enum):
    FACT = auto()
    PROBABLE = auto()
    UNSAID = auto()


def stance(chance: float, standing: Standing) -> Stance:
    """A step is a fact only if it is all but sure, and the lexicon vouches for it too."""
    if chance < LIKELY or standing is Standing.FALSE:
        return Stance.UNSAID
    return Stance.FACT if chance >= SURE and standing is Standing.VOUCHED else Stance.PROBABLE


def standing_of(node: Wordplay, lexicon: Lexicon) -> Standing:
    """Of the step's own fact, apart from its parts'."""
    if isinstance(node, Literal):
        return Standing.VOUCHED
    if isinstance(node, Piece):
        ruling = lexicon.ruling(node.phrase.text, node.letters)
        return ruling.standing if ruling.is_vouched or ruling.probability >= PLAUSIBLE else Standing.FALSE
    is_known = node.indicator is None or node.indicator.role in lexicon.roles(node.cue)
    if isinstance(node, Sounded):
        is_known &= node.holds(lexicon, node.spoken(), node.letters)
    return Standing.VOUCHED if is_known else Standing.UNKNOWN


def stance_of(node: Wordplay, lexicon: Lexicon, trust: float) -> Stance:
    """`trust` is the chance that the answer is right. An operation is no surer than what it works on."""
    own = stance(trust * node.confidence, standing_of(node, lexicon))
    if isinstance(node, Piece):
        return (
            Stance.UNSAID
            if isinstance(node, Unexplained) and own is not Stance.UNSAID and node.confidence < SURE
            else own
        )
    if not node.alignments or any(node.faults(lexicon)):
        return Stance.UNSAID
    return max([own, *(stance_of(part, lexicon, trust) for part in node.parts)], key=lambda each: each.value)


def is_likely_throughout(reading: Derivation) -> bool:
    """Whether no step of a complete reading is a long shot, if the answer is right."""
    return all(chance >= POSSIBLE for chance in (reading.beliefs.kind, *(node.confidence for node in reading.nodes())))


def standing_part(reading: Derivation, lexicon: Lexicon, trust: float) -> Wordplay | None:
    """The wordplay, with all that cannot be stated turned into gaps."""

    def pruned(node: Wordplay) -> Wordplay:
        if stance_of(node, lexicon, trust) is not Stance.UNSAID:
            return node
        if isinstance(node, Operation) and (isinstance(node, Charade) or trust * node.confidence >= SURE):
            kept = replace(node, parts=tuple(map(pruned, node.parts)))
            has_source = not all(isinstance(part, Unexplained) for part in kept.parts)
            if has_source and kept.alignments and trust * node.confidence >= LIKELY:
                return kept
        return Unexplained(node.letters, Phrase(node.extent().start, node.extent().stop, ""))

    return reading.wordplay and pruned(reading.wordplay)
