"""A derivation in plain English. What the lexicon cannot confirm is never stated as fact."""

from collections.abc import Iterator

from cluewright.engine.derivation import (
    Abbreviation,
    Charade,
    Derivation,
    Homophone,
    Kind,
    Literal,
    Operation,
    Piece,
    Spoonerism,
    Unexplained,
    Wordplay,
)
from cluewright.engine.devices.roles import Role
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.words import Phrase
from cluewright.formats.clue import Clue
from cluewright.tools import dsl
from cluewright.tools.render.notation import marked_letters, spaced_letters
from cluewright.tools.render.proof import flat_parts
from cluewright.tools.rules import faults, quote

# What each indicator says to do. The numbers are the operation's parts; `marked` shows the letters dropped.
_INSTRUCTIONS = {
    Role.ANAGRAM: "rearrange {0}",
    Role.REVERSE: "reverse {0}",
    Role.GOES_INSIDE: "put {1} inside {0}",
    Role.GOES_OUTSIDE: "put {0} around {1}",
    Role.DELETE: "take {1} out of {0}",
    Role.LEAVE: "take {1} out of {0}",
    Role.REMOVE_FIRST: "drop the start of {0}",
    Role.REMOVE_LAST: "drop the end of {0}",
    Role.REMOVE_ENDS: "drop both ends of {0}",
    Role.REMOVE_MIDDLE: "drop the middle of {0}",
    Role.HALF: "keep half of {0}",
    Role.INITIALS: "take the first letter{s} of {0}",
    Role.FINALS: "take the last letter{s} of {0}",
    Role.OUTER: "take the outer letters of {0}",
    Role.MIDDLE: "take the middle of {0}",
    Role.ALTERNATE: "take every other letter of {0}",
    Role.SUBSTRING: "look inside {marked}",
    Role.HOMOPHONE: "say {0} aloud",
    Role.SPOONERISM: "swap the opening sounds of {0}",
    Role.SUBSTITUTE: "change {1} to {2} in {0}",
    Role.BECOME: "change {1} to {2} in {0}",
    Role.MOVE: "move {moved} in {0}",
    Role.AFTER: "put {1} after {0}",
    Role.BEFORE: "put {0} before {1}",
}


def to_english(derivation: Derivation, clue: Clue, proved: bool) -> str:
    """How the clue works. A reading that was not proved is checked fact by fact, and says where it falls short."""
    answer = clue.spaced(derivation.letters)
    if derivation.kind is Kind.CRYPTIC_DEFINITION:
        text = f"No wordplay was found for {answer}. The clue may be a cryptic definition, which cannot be proved"
        is_known = dsl.is_synonym(clue.text, derivation.letters)
        return f"{text}." if is_known else f"{text}, but it is not known to mean {answer}."
    sentences = list(_definitions(derivation, answer, proved))
    if derivation.wordplay:
        sentences += _steps(derivation.wordplay, proved)
    if not proved:
        sentences += (fault.hint for fault in faults(derivation, clue))
    return " ".join(sentences)


def _means(phrase: Phrase, letters: str) -> bool:
    return dsl.is_synonym(phrase.text, letters)


def _defines(phrase: Phrase, derivation: Derivation) -> bool:
    if derivation.kind is Kind.DOUBLE_DEFINITION:
        return load_lexicon().is_sure_synonym(phrase.text, derivation.letters)
    return _means(phrase, derivation.letters)


def _definitions(derivation: Derivation, answer: str, proved: bool) -> Iterator[str]:
    known = [phrase for phrase in derivation.definitions if proved or _defines(phrase, derivation)]
    if derivation.kind is Kind.AND_LIT and known:
        yield f"The whole clue is both the definition of {answer} and its wordplay (&lit)."
        return
    if len(known) > 1:
        yield f"A double definition: {' and '.join(map(quote, known))} both mean {answer}."
        return
    yield from (f"{quote(phrase)} defines {answer}." for phrase in known)
    second = "a second" if known else "a" if len(derivation.definitions) > 1 else "the"
    for phrase in derivation.definitions:
        if phrase not in known:
            yield f"{quote(phrase)} may be {second} definition, but is not known to mean {answer}."


def _steps(node: Wordplay, proved: bool) -> Iterator[str]:
    if isinstance(node, Operation):
        for part in flat_parts(node):
            yield from _steps(part, proved)
        yield _operation(node, proved)
    elif not isinstance(node, Literal | Unexplained):
        yield _piece(node, proved)


def _piece(piece: Piece, proved: bool) -> str:
    if not proved and not _means(piece.phrase, piece.letters):
        return f"{piece.letters} would have to come from {quote(piece.phrase)}, which is not known to mean it."
    return f"{quote(piece.phrase)} {'stands for' if isinstance(piece, Abbreviation) else 'gives'} {piece.letters}."


def _operation(operation: Operation, proved: bool) -> str:
    parts = [_named(part) for part in flat_parts(operation)]
    indicator, letters = operation.indicator, operation.letters
    if indicator is None:
        return f"{' + '.join(parts)} makes {letters}."
    if isinstance(operation, Charade):
        parts = [_named(part) for part in operation.parts]
    elif len(operation.parts) == 1:
        parts = [" and ".join(parts)]
    marked = marked_letters(operation) if indicator.role is Role.SUBSTRING else ""
    moved = "".join(parts[1:]) or "letters"
    instruction = _INSTRUCTIONS[indicator.role].format(*parts, marked=marked, moved=moved, s="s" * (len(letters) > 1))
    name = quote(indicator.phrase)
    if proved or indicator.role in load_lexicon().roles(indicator.phrase.text):
        if proved or _sounds_right(operation):
            return f"{name} says to {instruction}: {letters}."
        return f"{name} says to {instruction}, but that is not known to give {letters}."
    return f"To get {letters}, {name} would have to say to {instruction}, which it is not known to do."


def _sounds_right(operation: Operation) -> bool:
    spoken = " ".join(spaced_letters(part) for part in flat_parts(operation))
    if isinstance(operation, Homophone):
        return dsl.is_homophone(spoken, operation.letters)
    return not isinstance(operation, Spoonerism) or dsl.is_spoonerism(spoken, operation.letters)


def _named(node: Wordplay) -> str:
    return quote(node.phrase) if isinstance(node, Literal) else node.letters
