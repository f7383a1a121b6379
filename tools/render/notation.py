"""A derivation in the shorthand of crossword blogs, which the paper's models read and write."""

from cluewright.engine.derivation import Derivation, Kind
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue


def mark_definitions(derivation: Derivation, clue: Clue) -> str:
    """The clue with each definition in braces."""
    places, text = Words(clue.text).places, clue.text
    for definition in sorted(derivation.definitions, key=lambda phrase: -phrase.start):
        first, last = places[definition.start][0], places[definition.end - 1][1]
        text = f"{text[:first]}{{{text[first:last]}}}{text[last:]}"
    return text


def to_notation(derivation: Derivation) -> str:
    """The wordplay, such as `ALE (Beer) around (holding) B (bishop)`."""
    if derivation.wordplay is None:
        return derivation.kind.title()
    return derivation.wordplay.notation() + (" &lit" if derivation.kind is Kind.AND_LIT else "")
