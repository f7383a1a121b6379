"""Checks a model's informal parse, and asks for a proof of it only if that might help."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.models.ledger import Ledger
from cluewright.models.roles import Draft, Formaliser, Wordplay
from cluewright.prompts.replies import is_cryptic_definition
from cluewright.tools.assumptions import Grade
from cluewright.tools.grading import Graded
from cluewright.tools.notation.reading import read_parse
from cluewright.tools.render.proof import to_proof


@dataclass(frozen=True)
class ParseFormaliser:
    """A parse whose structure checks is its own proof, and costs no call."""

    model: Formaliser
    engine: Engine
    calls: int

    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        if is_cryptic_definition(wordplay["wordplay"]):
            return None
        graded = check_parse(self.engine, clue, wordplay)
        if graded and graded.verdict in (Grade.PROVED, Grade.ASSUMED):
            return None if refused else to_proof(graded.reading, clue)
        return self.model.formalise(clue, wordplay, refused, ledger) if len(refused) < self.calls else None


def check_parse(engine: Engine, clue: Clue, parse: Wordplay) -> Graded | None:
    """None if it cannot be read as a blogger's notation."""
    return _checked(engine, clue, parse["answer"], parse["definition"], parse["wordplay"])


@lru_cache(maxsize=16)
def _checked(engine: Engine, clue: Clue, answer: str, definition: str, notation: str) -> Graded | None:
    try:
        return read_parse(clue, answer, notation, engine.lexicon, [definition] if "{" in definition else [])
    except InputError:
        return None
