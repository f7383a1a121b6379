"""Checks a model's informal parse, and asks for a proof of it only if that might help."""

from collections.abc import Sequence
from dataclasses import dataclass

from cluewright.engine.solver import Engine
from cluewright.formats.clue import Clue
from cluewright.models.ledger import Ledger
from cluewright.models.roles import Draft, Formaliser, Wordplay
from cluewright.prompts.replies import is_cryptic_definition


@dataclass(frozen=True)
class ParseFormaliser:
    model: Formaliser
    engine: Engine
    calls: int

    def formalise(self, clue: Clue, wordplay: Wordplay, refused: Sequence[Draft], ledger: Ledger) -> str | None:
        if is_cryptic_definition(wordplay["wordplay"]) or len(refused) >= self.calls:
            return None
        return self.model.formalise(clue, wordplay, refused, ledger)
