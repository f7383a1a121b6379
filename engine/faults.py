"""A refusal: which rule is broken, by which words of the clue."""

from dataclasses import dataclass
from enum import StrEnum, auto

from cluewright.engine.meaning.ruling import Flaw
from cluewright.engine.words import Phrase

Fact = tuple[str, str]  # the key of a phrase, and its letters or the name of its role


class Code(StrEnum):
    NOT_A_PROOF = auto()  # outside the language, or about another clue or answer
    NOT_IN_CLUE = auto()
    FAILED_CLAIM = auto()
    FALSE_FACT = auto()
    UNKNOWN_FACT = auto()  # no fault of the clue's: it makes the verdict `assumed`
    IDLE_CLAIM = auto()
    MISSING_CLAIM = auto()
    WRONG_LETTERS = auto()
    UNEXPLAINED_LETTERS = auto()
    SPARE_WORD = auto()
    REUSED_WORD = auto()
    WORD_ORDER = auto()
    MISPLACED_LINK = auto()
    TOO_MANY_LINKS = auto()
    NO_DEFINITION = auto()
    DEFINITION_PLACE = auto()
    SAME_SENSE = auto()
    NO_WORDPLAY = auto()
    NO_WORK = auto()
    MISSING_INDICATOR = auto()
    MISREAD_INDICATOR = auto()
    ENUMERATION = auto()
    DIRECTION = auto()
    INDIRECT_ANAGRAM = auto()
    # Only `check` names these.
    FODDER_LETTERS = auto()
    INFLECTION = auto()
    RIVAL_ANSWER = auto()


@dataclass(frozen=True)
class Fault:
    code: Code
    message: str
    words: tuple[Phrase, ...] = ()
    fact: Fact | None = None  # what another reading should do without, if one fact is to blame
    flaw: Flaw | None = None  # why a false fact is false
