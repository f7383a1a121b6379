"""Where a reading is not the one that some notation states, though it is made of the same facts."""

from collections.abc import Iterator
from dataclasses import replace

from cluewright.engine.derivation import Derivation, Kind, Operation, Wordplay, walk
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.deletion import Deletion
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.faults import Code, Fault
from cluewright.tools.notation.claims import Claims
from cluewright.tools.notation.syntax import Notation, Term

# For "A word B": the device that the word names, and which of its parts holds A.
_JOINS: dict[str, tuple[type[Operation], int]] = {
    "+": (Charade, 0),
    **dict.fromkeys(["in", "inside", "within"], (Container, 1)),
    **dict.fromkeys(["around", "outside"], (Container, 0)),
    **dict.fromkeys(["minus", "-", "–", "−"], (Deletion, 0)),
}
_NAMED_OUTRIGHT = "reverse anagram", "compound anagram"
_SIGNS = {")*": Anagram, ")<": Reversal}


def is_of_its_kind(reading: Derivation, claims: Claims) -> bool:
    """Two definitions where the notation says so, or gives the whole answer at once; and otherwise wordplay."""
    terms = [term for term in claims.notation.terms if not term.is_aside]
    if claims.notation.kind is Kind.DOUBLE_DEFINITION:
        return reading.wordplay is None or bool(terms)
    is_whole = [term.letters == term.mention.kept == reading.letters for term in terms]
    return reading.wordplay is not None or bool(terms) and all(is_whole)


def mismatches(reading: Derivation, claims: Claims) -> Iterator[Fault]:
    notation = claims.notation
    # A device that finds itself may write letters that no part of it has, such as the BAG of a reverse anagram.
    if reading.wordplay is None or any("find" in vars(type(each)) for each in reading.operations()):
        return
    for name in filter(notation.text.lower().startswith, _NAMED_OUTRIGHT):
        yield Fault(Code.WRONG_LETTERS, f"The parse's {name} has no part in making {claims.answer}.")
    for term in notation.terms:
        is_prose = term.is_aside or term.letters in ("A", "I") and not term.note
        if not is_prose and not _is_used(term, reading):
            yield Fault(
                Code.WRONG_LETTERS,
                f"{term.letters} has no part in making {claims.answer}.",
                tuple(claims.quoted(term)[:1]),
            )
    for sign, device in _SIGNS.items():
        if sign in notation.outline and not any(node.family == device.family for node in reading.operations()):
            yield Fault(Code.WRONG_LETTERS, f"The parse's {device.name} has no part in making {claims.answer}.")
    yield from _misjoined(reading.wordplay, notation, claims.answer)


def _is_used(term: Term, reading: Derivation) -> bool:
    """Bloggers break letters up as they please, so it is enough that each word is some of what a node makes."""
    made = [node.letters for node in reading.nodes()]
    return any(term.mention.kept in each for each in made) or all(
        any(word in each for each in made) for word in term.mention.words
    )


def _misjoined(root: Wordplay, notation: Notation, answer: str) -> Iterator[Fault]:
    nodes = list(walk(root))
    shuffled = [inner for node in nodes if isinstance(node, Anagram) for inner in walk(node.parts[0])]
    for left, word, right in notation.joins():
        ends = [[node for node in nodes if node.letters == term.letters] for term in (left, right)]
        if word not in _JOINS or any(len(found) != 1 for found in ends):
            continue
        [one], [other] = ends
        device, side = _JOINS[word]
        meeting = next(node for node in nodes if {one, other} <= set(walk(node)))
        if not isinstance(meeting, Operation) or meeting in (one, other, *shuffled):
            continue
        if device is Charade and isinstance(meeting, Charade) and meeting.indicator:
            continue  # the clue says which comes first, and a blogger may keep to its order
        if not (isinstance(meeting, device) and one in walk(meeting.parts[side])):
            message = f"{left.letters} {word} {right.letters} does not make {answer}, but {meeting.notation()} would."
            # If it is another device altogether, a reading without its indicator may be the one that is stated.
            blamed = None if isinstance(meeting, device) else meeting.indicator
            fault = blamed.fault(Code.WRONG_LETTERS, message) if blamed else Fault(Code.WRONG_LETTERS, message)
            yield replace(fault, words=tuple(meeting.phrases()))
