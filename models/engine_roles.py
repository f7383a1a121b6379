"""The built-in engine in each of the three roles."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from cluewright.engine.derivation import Derivation
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import Clue, letters_of
from cluewright.models.ledger import Ledger
from cluewright.models.roles import Candidate, Draft, Proposal, Wordplay, users_engine
from cluewright.tools.assumptions import Grade
from cluewright.tools.grading import grade
from cluewright.tools.render.notation import mark_definitions, to_notation
from cluewright.tools.render.proof import to_proof
lazy from cluewright.engine.parses.readings import Readings
lazy from cluewright.engine.solver import Engine, Ranking


@dataclass(frozen=True)
class EngineRoles:
    effort: int = 1
    engine: Engine = field(default_factory=users_engine)

    def propose(self, clue: Clue, so_far: Sequence[Candidate], ledger: Ledger) -> Proposal:
        return Proposal(candidates_of(self.engine, clue, rank(self.engine, clue, (), self.effort)))

    def annotate(self, clue: Clue, answer: str, ledger: Ledger) -> list[Wordplay]:
        reading = _provable_reading(self.engine, clue, letters_of(answer), frozenset())
        return [wordplay_of(clue, answer, reading)] if reading else []

    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        """The best reading that does without the refused facts."""
        facts = frozenset((phrase, letters) for draft in refused for phrase, letters in draft["refused"])
        reading = _provable_reading(self.engine, clue, letters_of(wordplay["answer"]), facts)
        proof = to_proof(reading, clue) if reading else None
        return None if proof and any(proof.strip() == draft["proof"].strip() for draft in refused) else proof


@lru_cache(maxsize=16)
@one_blas_thread
def rank(engine: Engine, clue: Clue, also: tuple[str, ...], effort: int) -> Ranking:
    """Cached, so that whoever has just solved a clue can read the rest of its ranking for nothing."""
    return engine.rank(clue, also=also, effort=effort)


def candidates_of(engine: Engine, clue: Clue, ranking: Ranking) -> list[Candidate]:
    return [
        Candidate(answer=spaced(engine, clue, each.letters), confidence=float(each.confidence))
        for each in ranking.candidates
    ]


def weigh(engine: Engine, clue: Clue, letters: str, effort: int) -> Candidate:
    """A given answer, with its probability against all the others."""
    candidates = rank(engine, clue, (letters,), effort).candidates
    confidence = next((each.confidence for each in candidates if each.letters == letters), 0.0)
    return Candidate(answer=spaced(engine, clue, letters), confidence=float(confidence))


@one_blas_thread
def readings(engine: Engine, clue: Clue, letters: str) -> Readings:
    return engine.readings(clue, letters)


@one_blas_thread
def likeliest_reading(engine: Engine, clue: Clue, letters: str) -> Derivation:
    return engine.derive(clue, letters)


def wordplay_of(clue: Clue, answer: str, reading: Derivation) -> Wordplay:
    return Wordplay(
        answer=answer, definition=mark_definitions(reading, clue), wordplay=to_notation(reading), logprob=None
    )


def spaced(engine: Engine, clue: Clue, letters: str) -> str:
    """An answer with its word breaks: the enumeration's, or else the lexicon's."""
    if clue.enumeration and clue.breaks_known:
        return clue.spaced(letters)
    lexicon = engine.lexicon
    word = lexicon.vocabulary.numbers([letters])
    # A bare total, as in "(7, two words)", favours RED TAPE where the vocabulary also has it as one word.
    for place in range(1, len(letters)) if clue.enumeration and word[0] >= 0 else ():
        if lexicon.vocabulary.spaced_as(word, (place, len(letters) - place))[0]:
            return f"{letters[:place]} {letters[place:]}"
    return lexicon.spaced(letters)


@lru_cache(maxsize=16)
@one_blas_thread
def _provable_reading(
    engine: Engine, clue: Clue, letters: str, refused: frozenset[tuple[str, str]]
) -> Derivation | None:
    provable = engine.derive_provable(clue, letters, refused)
    return next((each for each in provable if grade(each, clue, engine.lexicon).verdict is Grade.PROVED), None)
