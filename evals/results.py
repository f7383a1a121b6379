"""What a run stores for each row, one JSON object a line."""

from typing import Literal, NotRequired, TypedDict

from cluewright.formats.clue import letters_of
from cluewright.graphs.state import ClueFields
from cluewright.models.belief import Landing
from cluewright.models.ledger import Usage


class Skipped(TypedDict):
    """A row that could not be read, or has no answer. It counts towards no figure."""

    row: int
    skipped: str


class Result(ClueFields):
    row: int
    gold: str
    quick: bool | None
    publisher: str | None

    outcome: Literal["right", "wrong", "failed"]  # failed: not right, and a call failed or the solver raised an error
    failure: str | None
    answer: str | None  # the solver's
    confidence: float
    proved: bool
    proof: str | None
    explanation: str
    place: int | None  # of the gold answer among the candidates
    lost: str | None  # where, as `trace why` says
    picks: dict[str, str | None]  # the answer under each rule in the paper's table
    guess: Landing | None  # hybrid: where the model's guess fell, if it made one
    devices: list[str]  # in the engine's best reading of the gold answer
    parse: NotRequired[bool | None]  # whether that reading is the blogger's, if the row has one
    seen: bool  # whether the gold answer is an answer in the engine's training clues
    seconds: float
    usage: Usage


def is_right(answer: str | None, gold: str) -> bool:
    """Case, spaces and punctuation do not count."""
    return letters_of(answer or "") == letters_of(gold)
