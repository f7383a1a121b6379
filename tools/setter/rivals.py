"""A second answer that the clue gives as fairly as the setter's."""

from dataclasses import replace

from cluewright.engine.derivation import Derivation, Kind, Synonym
from cluewright.engine.devices.homophone import Homophone
from cluewright.engine.devices.movement import Movement
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.faults import Code, Fault
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Words, quote
from cluewright.formats.clue import Clue
from cluewright.tools.rules import faults


def mirror_image(reading: Derivation, clue: Clue, lexicon: Lexicon) -> Fault | None:
    """A device that works both ways, whose indicator stands between its one piece and the definition."""
    device, definition = reading.wordplay, reading.definitions[0]
    if not (isinstance(device, Reversal | Homophone | Movement) and device.indicator and reading.kind is Kind.WORDPLAY):
        return None
    piece, mark = device.parts[0], device.indicator.phrase
    if not (isinstance(piece, Synonym) and lexicon.knows(piece.letters) and len(piece.letters) == len(reading.letters)):
        return None
    left, right = sorted((piece.phrase, definition), key=lambda phrase: phrase.start)
    between = Words(clue.text).phrase(left.end, right.start) if left.end <= mark.start < right.start else None
    if not between or device.indicator.role not in lexicon.roles(between.text) or _is_prepositional(between.text):
        return None  # a link word says which side is the definition
    turned = replace(device, letters=piece.letters, parts=(Synonym(reading.letters, definition),))
    if faults(replace(reading, letters=piece.letters, definitions=(piece.phrase,), wordplay=turned), clue, lexicon):
        return None
    message = (
        f"{clue.spaced(piece.letters)} works as well, with {quote(piece.phrase)} as the definition: "
        f"{quote(between)} could apply to either side. Move it to the end of the clue, or add a link word."
    )
    return Fault(Code.RIVAL_ANSWER, message, (between,))


def _is_prepositional(text: str) -> bool:
    """Such as "sound of", which can only apply to what follows."""
    return text.lower().split()[-1] in ("of", "for", "from", "by", "in")


def other_answer(rival: Derivation, clue: Clue) -> Fault:
    how = rival.wordplay.notation() if rival.wordplay else "a double definition"
    message = (
        f"{clue.spaced(rival.letters)} works as well: {how}, with {quote(*rival.definitions)} as the definition. "
        "Make the definition or the wordplay rule it out."
    )
    return Fault(Code.RIVAL_ANSWER, message, rival.definitions)
