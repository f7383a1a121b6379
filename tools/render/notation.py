"""A derivation in the shorthand of crossword blogs, which the paper's models read and write."""

import re
from dataclasses import replace

from cluewright.engine.derivation import Derivation, Kind, Literal, Unexplained
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue
from cluewright.tools.render.standing import LIKELY, standing_part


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
        return "Triple Definition" if len(derivation.definitions) == 3 else derivation.kind.title()
    return derivation.wordplay.notation() + (" &lit" if derivation.kind is Kind.AND_LIT else "")


def to_shown_notation(derivation: Derivation, clue: Clue, proved: bool, lexicon: Lexicon, trust: float) -> str:
    """For a reader: phrases have their spaces, and what is unlikely is left out. It is empty if nothing stands."""
    wordplay = derivation.wordplay if proved else standing_part(derivation, lexicon, trust)
    if isinstance(wordplay, Unexplained) or not (wordplay or proved or trust * derivation.beliefs.kind >= LIKELY):
        return ""
    shown = replace(derivation, wordplay=wordplay)
    meant = (piece.letters for piece in shown.pieces() if not isinstance(piece, Literal) and len(piece.letters) > 3)
    spaced = {letters: lexicon.spaced(letters) for letters in meant} | {shown.letters: clue.spaced(shown.letters)}
    return re.sub(r"(?<![\w\]])[A-Z]{3,}(?![\w\[])", lambda run: spaced.get(run[0], run[0]), to_notation(shown))
