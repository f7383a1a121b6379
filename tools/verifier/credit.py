"""What a proof that falls short is worth, from 0 to 0.9. Adding a true step never lowers it."""

from collections.abc import Callable
from math import prod, sqrt

from cluewright.engine.derivation import Derivation, Literal, Piece, Unexplained
from cluewright.engine.words import Phrase, Words
from cluewright.tools.assumptions import Assumption
from cluewright.tools.provenance import provenance
from cluewright.tools.rules import idle_words, left_over

DEFINITION = 0.05  # a definition alone is only a guess at one end of the clue
WORDPLAY = 0.35
MOST_ASSUMED = 0.9
COST_OF_A_FAULT = 0.4  # each false claim or broken rule multiplies the credit by this
LEAST_CREDENCE = 0.15  # in an assumed step of wordplay, which at least makes the right letters from the right words
LEAST_SECOND_DEFINITION = 0.25  # one that is less likely than this earns nothing, since any can be invented
Credence = Callable[[Phrase, str], float]  # in a phrase's meaning some letters


def explained_share(reading: Derivation, words: Words, credence: Credence) -> float:
    """The share of the answer's letters that have a source worth believing, times that of the words with a job."""

    def worth(piece: Piece | None) -> float:
        if piece is None or isinstance(piece, Unexplained):
            return 0.0
        return 1.0 if isinstance(piece, Literal) else credence(piece.phrase, piece.letters)

    letters = sum(map(worth, provenance(reading))) / len(reading.letters)
    return letters * (1 - len(left_over(idle_words(reading), words)) / len(words))


def partial_credit(definition: float, share: float) -> float:
    """`definition` is the credence in the best one."""
    return DEFINITION * definition + WORDPLAY * sqrt(share) * (1 + definition) / 2


def assumed_credit(partial: float, reading: Derivation, assumptions: list[Assumption], support: float) -> float:
    """It rises from what the steps would earn as a partial proof, as far as the assumptions are few and plausible."""
    chances = [each["probability"] for each in assumptions]
    if reading.wordplay is None:
        belief = prod(chances) * (min(chances) >= LEAST_SECOND_DEFINITION)
    else:
        belief = prod(LEAST_CREDENCE + (1 - LEAST_CREDENCE) * chance for chance in chances)
    return partial + (MOST_ASSUMED - partial) * belief * support
