"""Asks each device for the uses of it that it finds by itself, in Python, and readies those for the chart."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from cluewright.engine.derivation import Indicator, Literal, Operation, Piece
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.setting import Find
from cluewright.engine.devices.signals import Signal
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.grammar.assembly import LETTER_COSTS
from cluewright.engine.grammar.records import FIRST_LETTER, NEVER, NODE_TYPES
from cluewright.engine.store import Array
from cluewright.engine.words import Words

if TYPE_CHECKING:
    from cluewright.engine.grammar.parser import Pieces
    from cluewright.engine.lexicon.lexicon import Lexicon

DEAREST_ROLE = 8.5
DEAREST_FODDER = 4.0  # the tagger does not expect fodder beside an indicator that it does not know
LONGEST_FODDER = 4  # words
DEAREST_LINK = 5.0
MOST_LINKS = 2  # between a piece and the indicator beside it
SHORT_ENOUGH_TO_DELETE = 2
DEAREST_PIECE = 13.0
MOST_PIECES = 60  # on one side of an indicator
MOST_FINDS = 2_000
_FINDERS = [
    (device, [Role[signal.role] for signal in device.signals])
    for device in DEVICES
    if device.find.__qualname__ != Operation.find.__qualname__
]


@dataclass
class ChartSetting:
    """`roles` is [role, start, end] -> cost."""

    words: Words
    lexicon: Lexicon
    length: int
    answer: str | None
    roles: Array
    pieces: Pieces

    def finds(self) -> list[Find]:
        """The cheapest, with the cost of the idle words within each added."""
        likely = (device for device, roles in _FINDERS if min(self._cheapest[role] for role in roles) < DEAREST_ROLE)
        found = (find for device in likely for find in device.find(self))
        priced = [Find(operation, cost + self._idle_cost(operation)) for operation, cost in found]
        return sorted((find for find in priced if find.cost < NEVER), key=lambda find: find.cost)[:MOST_FINDS]

    @cached_property
    def _cheapest(self) -> list[float]:
        return self.roles.min(axis=(1, 2)).tolist()

    def indicators(self, signal: Signal) -> Iterator[tuple[Indicator, float]]:
        role = Role[signal.role]
        for start, end in (
            np.argwhere(self.roles[role] < DEAREST_ROLE).tolist() if self._cheapest[role] < DEAREST_ROLE else ()
        ):
            yield Indicator(self.words.phrase(start, end), role), float(self.roles[role, start, end])

    def pieces_before(self, edge: int, as_fodder: bool) -> Iterator[tuple[Piece, float]]:
        return self._pieces_at(1, self._past_links(edge, -1), as_fodder)

    def pieces_after(self, edge: int, as_fodder: bool) -> Iterator[tuple[Piece, float]]:
        return self._pieces_at(0, self._past_links(edge, 1), as_fodder)

    def fodder_before(self, edge: int) -> Iterator[tuple[Literal, float]]:
        return self._literals(Role.ANAGRAM_FODDER, ((edge - width, edge) for width in range(1, LONGEST_FODDER + 1)))

    def fodder_after(self, edge: int) -> Iterator[tuple[Literal, float]]:
        return self._literals(Role.ANAGRAM_FODDER, ((edge, edge + width) for width in range(1, LONGEST_FODDER + 1)))

    def answers(self, holding: str = "") -> list[str]:
        if self.answer is None:
            return self.lexicon.of_length(self.length, holding)
        return [] if Counter(holding) - Counter(self.answer) else [self.answer]

    def _literals(self, role: Role, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[Literal, float]]:
        for start, end in spans:
            if start >= 0 and end <= len(self.words) and all(letters := self.words.letters[start:end]):
                yield (
                    Literal("".join(letters), self.words.phrase(start, end)),
                    min(float(self.roles[role, start, end]), DEAREST_FODDER),
                )

    def could_use(self, letters: str) -> bool:
        if len(letters) <= SHORT_ENOUGH_TO_DELETE or len(letters) > self.length:
            return 0 < len(letters) <= SHORT_ENOUGH_TO_DELETE
        return self.answer is None or set(letters) <= set(self.answer)

    def chance_cost(self, letters: str) -> float:
        return float(sum(LETTER_COSTS[ord(letter) - FIRST_LETTER] for letter in letters))

    def _past_links(self, edge: int, step: int) -> list[int]:
        """The edge, and each further one that only link words lead to."""
        edges = [edge]
        while len(edges) <= MOST_LINKS and 0 <= (beyond := edges[-1] + step) <= len(self.words):
            if self.roles[Role.LINK, *sorted((edges[-1], beyond))] > DEAREST_LINK:
                break
            edges.append(beyond)
        return edges

    def _pieces_at(self, side: int, edges: list[int], as_fodder: bool) -> Iterator[tuple[Piece, float]]:
        """`side` is 0 for pieces that start at the edges, and 1 for those that end there."""
        spellings, places, costs = self.pieces
        rows = np.flatnonzero((min(edges) <= places[:, side]) & (places[:, side] <= max(edges)))
        totals = costs[rows] + self.roles[Role.SYNONYM, places[rows, 0], places[rows, 1]]
        for at in np.argsort(totals, kind="stable")[: min(MOST_PIECES, (totals < DEAREST_PIECE).sum())].tolist():
            start, end, device = places[rows[at]].tolist()
            letters = spellings[rows[at]].tobytes().rstrip(b"\0").decode()
            yield NODE_TYPES[device](letters, self.words.phrase(start, end)), float(totals[at])
        role = Role.LETTER_FODDER if as_fodder else Role.LITERAL
        yield from self._literals(role, ((edge - side, edge - side + 1) for edge in edges))

    def _idle_cost(self, operation: Operation) -> float:
        busy = {word for phrase in operation.phrases() for word in phrase.indexes}
        idle = set(range(min(busy), max(busy))) - busy
        return float(sum(self.roles[Role.LINK, word, word + 1] for word in idle))
