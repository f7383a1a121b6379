"""A derivation in plain English. What the lexicon cannot confirm is never stated as fact."""

from collections.abc import Iterator

from cluewright.engine.derivation import (
    Abbreviation,
    Derivation,
    Kind,
    Literal,
    Operation,
    Piece,
    Unexplained,
    Wordplay,
)
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.words import Phrase, quote
from cluewright.formats.clue import Clue
from cluewright.tools.rules import faults


def to_english(derivation: Derivation, clue: Clue, proved: bool, lexicon: Lexicon | None = None) -> str:
    """How the clue works. A reading that was not proved is checked fact by fact, and says where it falls short."""
    answer, lexicon = clue.spaced(derivation.letters), lexicon or load_lexicon()
    if derivation.kind is Kind.CRYPTIC_DEFINITION:
        text = f"No wordplay was found for {answer}. The clue may be a cryptic definition, which cannot be proved"
        is_known = lexicon.is_synonym(clue.text, derivation.letters)
        return f"{text}." if is_known else f"{text}, but it is not known to mean {answer}."
    sentences = list(_definitions(lexicon, derivation, answer, proved))
    if derivation.wordplay:
        sentences += _steps(lexicon, derivation.wordplay, proved)
    if not proved:
        sentences += (fault.message for fault in faults(derivation, clue, lexicon))
    return " ".join(sentences)


def _defines(lexicon: Lexicon, phrase: Phrase, derivation: Derivation) -> bool:
    if derivation.kind is Kind.DOUBLE_DEFINITION:
        return lexicon.is_sure_synonym(phrase.text, derivation.letters)
    return lexicon.is_synonym(phrase.text, derivation.letters)


def _definitions(lexicon: Lexicon, derivation: Derivation, answer: str, proved: bool) -> Iterator[str]:
    known = [phrase for phrase in derivation.definitions if proved or _defines(lexicon, phrase, derivation)]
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


def _steps(lexicon: Lexicon, node: Wordplay, proved: bool) -> Iterator[str]:
    if isinstance(node, Operation):
        for part in node.inputs():
            yield from _steps(lexicon, part, proved)
        yield _operation(lexicon, node, proved)
    elif not isinstance(node, Literal | Unexplained):
        yield _piece(lexicon, node, proved)


def _piece(lexicon: Lexicon, piece: Piece, proved: bool) -> str:
    if not proved and not lexicon.is_synonym(piece.phrase.text, piece.letters):
        return f"{piece.letters} would have to come from {quote(piece.phrase)}, which is not known to mean it."
    return f"{quote(piece.phrase)} {'stands for' if isinstance(piece, Abbreviation) else 'gives'} {piece.letters}."


def _operation(lexicon: Lexicon, operation: Operation, proved: bool) -> str:
    parts = [_named(part) for part in operation.inputs()]
    indicator, letters = operation.indicator, operation.letters
    if indicator is None:
        return f"{' + '.join(parts)} makes {letters}."
    instruction = operation.instruction(
        [" and ".join(parts)] if len(operation.parts) == 1 else list(map(_named, operation.parts))
    )
    name = quote(indicator.phrase)
    if proved or indicator.role in lexicon.roles(indicator.phrase.text):
        if proved or _sounds_right(lexicon, operation):
            return f"{name} says to {instruction}: {letters}."
        return f"{name} says to {instruction}, but that is not known to give {letters}."
    return f"To get {letters}, {name} would have to say to {instruction}, which it is not known to do."


def _sounds_right(lexicon: Lexicon, operation: Operation) -> bool:
    return not isinstance(operation, Sounded) or operation.holds(lexicon, operation.spoken(), operation.letters)


def _named(node: Wordplay) -> str:
    return quote(node.phrase) if isinstance(node, Literal) else node.letters
