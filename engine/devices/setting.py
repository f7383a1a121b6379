"""What a device's `find` is shown of a clue."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cluewright.engine.derivation import Indicator, Literal, Operation, Piece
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
    lexicon: Lexicon
    length: int  # of the answer
    answer: str | None  # if one is in view

    def indicators(self, signal: Signal) -> Iterable[tuple[Indicator, float]]:
        """Each run of words that could have the role, and its cost."""

    def pieces_before(self, edge: int, as_fodder: bool) -> Iterable[tuple[Piece, float]]:
        """The likely pieces that end at this word, or with only link words in between.

        The word itself is among them: priced to give all its letters or, `as_fodder`, to be picked from.
        """

    def pieces_after(self, edge: int, as_fodder: bool) -> Iterable[tuple[Piece, float]]:
        """The same for pieces that start there."""

    def fodder_before(self, edge: int) -> Iterable[tuple[Literal, float]]:
        """The runs of words that end just here, priced as anagram fodder."""

    def fodder_after(self, edge: int) -> Iterable[tuple[Literal, float]]:
        """The same for runs that start here."""

    def answers(self, holding: str = "") -> Iterable[str]:
        """The answer in view, or else every word of the right length; if it holds these letters, in any order."""

    def could_use(self, letters: str) -> bool:
        """Whether the answer could hold these letters, or they are few enough to be deleted from something."""

    def chance_cost(self, letters: str) -> float:
        """What it costs to leave these letters for the definition to settle."""


def pieces_beside(
    setting: Setting, signal: Signal, as_fodder: bool = False
) -> Iterator[tuple[Indicator, Piece, float]]:
    """Each indicator with each piece on either side of it, and the cost of the two."""
    for indicator, cost in setting.indicators(signal):
        start, end = indicator.phrase.start, indicator.phrase.end
        for piece, piece_cost in (*setting.pieces_before(start, as_fodder), *setting.pieces_after(end, as_fodder)):
            yield indicator, piece, cost + piece_cost


def fodder_beside(setting: Setting, indicator: Indicator) -> list[tuple[Literal, float]]:
    return [*setting.fodder_before(indicator.phrase.start), *setting.fodder_after(indicator.phrase.end)]
