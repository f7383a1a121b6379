"""Spoils the meaning of accepted proofs. The clue and the claim change together, so only the judge can object."""

from collections.abc import Iterator
from random import Random

from cluewright.engine.derivation import Abbreviation, Synonym
from cluewright.engine.devices.writing import string_code
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.engine.words import Phrase, Words
from cluewright.evals.mutants import Original

SLIPPED_IN = {
    "a negation": "not, not, not, never, no, hardly, far from, no longer",
    "an adjective": """red, purple, wooden, edible, feathered, angry, frozen, sleepy, noisy, triangular, expensive, wet,
        ancient, hungry, invisible, striped, Belgian, polite, tall, sticky, cheerful, rusty, lazy, electric""",
    "an adverb": """quietly, suddenly, slowly, yesterday, happily, upstairs, loudly, gently, eagerly, sometimes, soon,
        politely, abroad, twice, secretly, warmly, proudly, tomorrow, carefully, nervously""",
    "an indicator": """reversed, headless, shattered, endlessly, returning, scrambled, initially, backwards, heartless,
        reportedly, mixed, holding, losing, oddly, finally, curtailed, we hear, sent back, upset, cooked""",
    "a noun": """walrus, trombone, custard, giraffe, umbrella, turnip, table, window, doctor, river, garden, bicycle,
        winter, pencil, cheese, soldier, island, blanket, money, kitchen""",
}
_ALWAYS_FIRST = "a negation", "an adjective"


def meaning_mutants(proof: Original, random: Random) -> Iterator[tuple[str, str]]:
    """Each mutant's kind and source."""
    reading = proof.derivation
    meant = [piece.phrase for piece in proof.pieces if isinstance(piece, Synonym | Abbreviation)]
    for kind, listed in SLIPPED_IN.items():
        phrase, spare = random.choice([*reading.definitions, *meant]), random.choice(listed.split(",")).strip()
        is_first = kind in _ALWAYS_FIRST or random.random() < 0.5
        yield kind, _reworded(proof, phrase, f"{spare} {phrase.text}" if is_first else f"{phrase.text} {spare}")
    # An abbreviation has no number: "sons" is S as fairly as "son" is.
    phrases = [*reading.definitions, *(piece.phrase for piece in proof.pieces if isinstance(piece, Synonym))]
    changed = [(phrase, text) for phrase in phrases for text in _inflections(phrase, proof.lexicon)]
    if changed:
        yield "another inflection", _reworded(proof, *random.choice(changed))


def _inflections(phrase: Phrase, lexicon: Lexicon) -> list[str]:
    """Only of a single word: in a longer phrase, a word that is not its head can change and do no harm."""
    words = Words(phrase.text)
    return [letters.lower() for letters in lexicon.inflections(words.keys[0])] if len(words) == 1 else []


def _reworded(proof: Original, phrase: Phrase, text: str) -> str:
    claims = [claim.replace(f"({string_code(phrase.text)},", f"({string_code(text)},") for claim in proof.claims]
    return proof.source(claims, text=proof.text_with((phrase, f" {text} ")))
