"""Follows each letter of an answer back through the wordplay to the clue."""

from cluewright.engine.derivation import Derivation, Piece, origins


def provenance(derivation: Derivation) -> list[Piece | None]:
    """For each letter of the answer, the piece that it came from; None where there is none."""
    if derivation.wordplay is None:
        return [None] * len(derivation.letters)
    return [origin and origin[0] for origin in origins(derivation.wordplay)]
