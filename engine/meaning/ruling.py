"""What the judge says of a fact."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Standing(StrEnum):
    VOUCHED = auto()
    UNKNOWN = auto()
    FALSE = auto()


class Flaw(StrEnum):
    UNRELATED = auto()
    INFLECTION = auto()  # number, tense or part of speech
    SIBLING = auto()  # another of the same kind, or an opposite
    PADDING = auto()
    NEGATION = auto()
    INDICATOR = auto()
    SAME_WORD = auto()


@dataclass(frozen=True)
class Ruling:
    """A false fact has a `flaw`. So has an unknown one where a flaw is suspected, and not merely ignorance."""

    standing: Standing
    probability: float  # that it is true, where true and false facts are put equally often
    flaw: Flaw | None = None
    word: int | None = None  # which word of the phrase is the padding, negation or indicator
    is_abbreviation: bool = False
    is_sure: bool = False  # it needs no support from the rest of a proof
    is_near: bool = False  # it is unknown only for being loose, so the rest of a proof can bear it out
    sources: int = 0  # how many tables and past clues have it
    aptness: float = 0.0  # the log odds of its being true against its being unrelated

    @property
    def is_vouched(self) -> bool:
        return self.standing is Standing.VOUCHED

    @property
    def can_prove(self) -> bool:
        return self.is_vouched or self.is_near


CERTAIN = Ruling(Standing.VOUCHED, 1.0, is_sure=True, sources=9, aptness=9.0)
UNJUDGED = Ruling(Standing.UNKNOWN, 0.2)  # the judge knows nothing of the meaning, or the phrase is too long
