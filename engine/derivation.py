"""A derivation: the typed tree that says how a clue reaches its answer, one type per device."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from cluewright.engine.devices.roles import Role
from cluewright.engine.words import Phrase


@dataclass(frozen=True)
class Indicator:
    phrase: Phrase
    role: Role


@dataclass(frozen=True)
class Piece:
    """Clue words that stand for letters: a leaf of the tree."""

    letters: str
    phrase: Phrase


class Literal(Piece):
    """The words' own letters; all fodder is of this type."""


class Synonym(Piece):
    """A word that means the phrase, or is an example of it."""


class Abbreviation(Piece):
    """Letters that conventionally stand for the phrase."""


class Unexplained(Piece):
    """Letters without a known source, and the words left to supply them. Never part of a proof."""


@dataclass(frozen=True)
class Operation:
    """A device that makes `letters` from its `parts`. Only a charade can lack an indicator."""

    letters: str
    parts: tuple["Wordplay", ...]
    indicator: Indicator | None


class Charade(Operation):
    """Two parts side by side, in the order of the letters. An indicator, if any, is AFTER or BEFORE."""


class Container(Operation):
    """Parts: outer, inner."""


class Anagram(Operation):
    """One part, the fodder: literal words, perhaps trimmed, or with a short piece added or deleted."""


class Hidden(Operation):
    """One literal part, in which the letters run on from its first word to its last."""


class Selection(Operation):
    """Letters picked from a literal, or from two joined by "and": INITIALS, FINALS, OUTER, MIDDLE or ALTERNATE."""


class Trim(Operation):
    """One part cut down. The role says how: REMOVE_FIRST, REMOVE_LAST, REMOVE_ENDS, REMOVE_MIDDLE or HALF."""


class Deletion(Operation):
    """Parts: base, removed. Within anagram fodder the removed letters need not be side by side."""


class Substitution(Operation):
    """Parts: base, old, new."""


class Reversal(Operation):
    """One part, backwards."""


class Movement(Operation):
    """A part with its letters cycled, one moved or its ends swapped. A second part, if any, names what moves."""


class Homophone(Operation):
    """One part, which sounds like the letters."""


class Spoonerism(Operation):
    """One part, a charade of two words, whose opening sounds are swapped."""


Wordplay = Piece | Operation


def walk(node: Wordplay) -> Iterator[Wordplay]:
    """Every node of a tree, parts before the operation that uses them."""
    if isinstance(node, Operation):
        for part in node.parts:
            yield from walk(part)
    yield node


class Kind(StrEnum):
    WORDPLAY = "wordplay"
    DOUBLE_DEFINITION = "double definition"
    AND_LIT = "&lit"
    CRYPTIC_DEFINITION = "cryptic definition"


@dataclass(frozen=True)
class Derivation:
    """One reading of a whole clue."""

    letters: str
    kind: Kind
    definitions: tuple[Phrase, ...]  # two in a double definition; the whole clue in an &lit or cryptic definition
    wordplay: Wordplay | None
    links: tuple[Phrase, ...]  # each word that has no other job, whether or not it is a fair link word
    cost: float  # a negative log probability, comparable only within one clue

    def nodes(self) -> list[Wordplay]:
        return list(walk(self.wordplay)) if self.wordplay else []
