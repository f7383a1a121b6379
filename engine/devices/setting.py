"""What a device's `find` is shown of a clue."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cluewright.engine.derivation import Indicator, Operation, Piece
from cluewright.engine.devices.signals import Signal
from cluewright.engine.words import Words

if TYPE_CHECKING:
    from cluewright.engine.lexicon.lexicon import Lexicon


class Find(NamedTuple):
    """A finished operation, which the chart then uses like a piece."""

    operation: Operation
    cost: float  # in nats: of its indicator and pieces, and its own; the chart adds that of idle words among them


class Setting(Protocol):
    words: Words
    lexicon: "Lexicon"
    length: int  # of the answer
    answer: str | None  # if one is in view

    def indicators(self, signal: Signal) -> Iterable[tuple[Indicator, float]]:
        """Each run of words that could have the role, and its cost."""

    def pieces_before(self, edge: int) -> Iterable[tuple[Piece, float]]:
        """The likely pieces that end at this word, or with only link words in between."""

    def pieces_after(self, edge: int) -> Iterable[tuple[Piece, float]]:
        """The same for pieces that start there."""

    def answers(self) -> Iterable[str]:
        """The answer in view, or else every word of the right length."""

    def chance_cost(self, letters: str) -> float:
        """What it costs to leave these letters for the definition to settle."""
