"""Marks a user's entries when there is no solution to mark them against.

An entry is doubted when a slip explains it better than its being right: when some rival answer, with the changes that
it would make to the crossers, is likelier by more than the odds against such a slip.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod

from cluewright.engine.crossers.answers import Either, EntryAnswers, evidence_of, total
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import UNKNOWN_LETTER, Clue
from cluewright.formats.puzzle import Cell, Puzzle
from cluewright.graphs.grid.evidence import first_look, is_listed, second_look, unlisted_answers, unpaid
from cluewright.graphs.grid.readings import ResolvedClues, spaced_answers
from cluewright.models.roles import Team
from cluewright.models.settings import Settings

SLIP = 3e-4  # the odds that a given cell holds a given wrong letter: about one slip in a grid
WRONG_WORD = 5e-3  # the odds that an entry holds a given real word that is wrong
DOUBTFUL = 1.0  # the odds against an entry at which it is doubted
AGREED = 0.5
RIVALS = 8
CLUES_KEPT = 80  # half a megabyte each


@dataclass(frozen=True)
class Mark:
    belief: float  # in what is written, from the clue and the letters of its full crossers
    doubted: tuple[Cell, ...] = ()  # the cells that the best rival would change

    @property
    def is_agreed(self) -> bool:
        return self.belief >= AGREED and not self.doubted


class Marker:
    """Keeps what it has made of each clue, so that checking again is quick. It asks no language model."""

    def __init__(self, context: Settings | Team | None) -> None:
        self.team = unpaid(context)
        self._first_look = lru_cache(CLUES_KEPT)(lambda clue: first_look(clue, self.team))
        self._second_look = lru_cache(8 * CLUES_KEPT)(self._parse)

    @one_blas_thread
    def marks(self, puzzle: Puzzle, indices: Collection[int]) -> dict[int, Mark]:
        """For these entries, which are full in the puzzle's `rows`."""
        marking = _Marking(self, puzzle)
        return {index: marking.mark(index) for index in indices}

    @one_blas_thread
    def support(self, clue: Clue, pattern: str) -> tuple[float, float]:
        """The chances, from the clue alone, of the best answer that fits a pattern, and of all that do."""
        answers, fitting = self.answers(clue, pattern), evidence_of(pattern)
        return answers.likeliest(fitting, 1)[0][1], total(answers, fitting)

    def answers(self, clue: Clue, written: str) -> EntryAnswers:
        """With the wordplay tried of what is written and of its near neighbours."""
        evidence = self._first_look(clue)
        if UNKNOWN_LETTER not in written and evidence.parsed.get(written, 0.0) < AGREED:
            evidence = evidence.updated(self._second_look(clue, written))
        return evidence.answers(self.team.engine, clue)

    def _parse(self, clue: Clue, written: str) -> Mapping[str, float]:
        evidence = self._first_look(clue)
        near = _near(evidence.answers(self.team.engine, clue), written)
        search = evidence.search(clue, dict.fromkeys([written, *near]), "")
        return second_look(search, self.team) if search.suggested else {}


class _Marking:
    def __init__(self, marker: Marker, puzzle: Puzzle) -> None:
        self._marker, self._entries, self._engine = marker, puzzle.entries, marker.team.engine
        self._written = [puzzle.pattern(entry) for entry in puzzle.entries]
        self._readings = ResolvedClues(puzzle.filled(puzzle.shape), spaced_answers(puzzle, self._engine))
        self._answers = lru_cache(None)(self._answers_to)
        self._weight = lru_cache(None)(lambda index, pattern: total(self._answers(index), evidence_of(pattern)))

    @cached_property
    def _through(self) -> dict[Cell, list[int]]:
        through: dict[Cell, list[int]] = {}
        for index, entry in enumerate(self._entries):
            for cell in entry.cells:
                through.setdefault(cell, []).append(index)
        return through

    def mark(self, index: int) -> Mark:
        answers, written, cells = self._answers(index), self._written[index], self._entries[index].cells
        best = [letters for letters, _ in answers.likeliest(evidence_of(UNKNOWN_LETTER * len(written)), RIVALS)]
        changes = [
            {cell: new for cell, old, new in zip(cells, written, rival, strict=True) if old != new}
            for rival in dict.fromkeys([*_near(answers, written), *best])
            if rival != written
        ]
        is_word = is_listed(self._engine, written)
        odds = [max(SLIP ** len(change), WRONG_WORD * is_word) * self._gain(change) for change in changes]
        confirmed = "".join(
            letter if sum(UNKNOWN_LETTER not in self._written[each] for each in self._through[cell]) > 1 else "?"
            for cell, letter in zip(cells, written, strict=True)
        )
        belief = self._weight(index, written) / self._weight(index, confirmed)
        return Mark(belief, tuple(changes[odds.index(max(odds))]) if sum(odds) >= DOUBTFUL else ())

    def _gain(self, change: Mapping[Cell, str]) -> float:
        """How many times likelier the entries through these cells become, with the new letters."""

        def gain(index: int) -> float:
            letters = zip(self._entries[index].cells, self._written[index], strict=True)
            changed = "".join(change.get(cell, letter) for cell, letter in letters)
            return self._weight(index, changed) / self._weight(index, self._written[index])

        return prod(map(gain, {index for cell in change for index in self._through[cell]}))

    def _answers_to(self, index: int) -> EntryAnswers:
        readings = self._readings.of(index).items()
        parts = [(odds, self._marker.answers(clue, self._written[index])) for clue, odds in readings]
        return Either(parts) if parts else unlisted_answers(self._engine, self._entries[index].clue)


def _near(answers: EntryAnswers, written: str) -> list[str]:
    """The likeliest answers that a slip or two would turn into what is written."""
    return [letters for letters, _ in answers.likeliest(evidence_of(written).clip(SLIP), RIVALS)]
