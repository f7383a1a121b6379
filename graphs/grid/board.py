"""A puzzle being solved: all the evidence so far, and the beliefs that it gives."""

from collections.abc import Mapping

from cluewright.engine.crossers.answers import Either, EntryAnswers, Weighted, evidence_of, listed, total
from cluewright.engine.crossers.propagation import Crossers
from cluewright.engine.solver import Engine
from cluewright.formats.clue import UNKNOWN_LETTER, Clue
from cluewright.formats.puzzle import Puzzle
from cluewright.graphs.grid.evidence import Evidence, SecondLook, unlisted_answers
from cluewright.graphs.grid.readings import ResolvedClues
from cluewright.models.engine_roles import spaced

SURE_ANSWER = 0.5  # enough to try it in the clues that refer to it
SURE_LETTER = 0.9
SUGGESTIONS = 200
WORTH_A_SEARCH = 0.01  # the share of an entry's belief that lies with answers not yet parsed
ADVICE_ODDS = 9.0  # of a language model's ranking against the engine's, which it has already seen


class Board:
    """Entries are known by their index in the puzzle."""

    def __init__(self, puzzle: Puzzle, engine: Engine) -> None:
        self.puzzle, self.engine = puzzle, engine
        self.indices = range(len(puzzle.entries))
        self.evidence: dict[Clue, Evidence] = {}
        self.readings = self.read_with({})
        self.best: Weighted = []  # each entry's likeliest answer
        self._advice: dict[int, EntryAnswers] = {}
        self._searched: set[tuple[Clue, str]] = set()
        self.crossers = Crossers(
            [entry.cells for entry in puzzle.entries],
            [puzzle.pattern(entry) for entry in puzzle.entries],
            [unlisted_answers(engine, entry.clue) for entry in puzzle.entries],
        )

    def read_with(self, known: Mapping[int, str]) -> list[dict[Clue, float]]:
        """Each entry's readings, given these answers."""
        readings = ResolvedClues(self.puzzle, {index: self.spaced(index, letters) for index, letters in known.items()})
        return [readings.of(index) for index in self.indices]

    def unread(self) -> list[Clue]:
        return list(dict.fromkeys(clue for readings in self.readings for clue in readings if clue not in self.evidence))

    def propagate(self) -> None:
        self.crossers.answers = [self._answers(index) for index in self.indices]
        self.crossers.settle()
        self.best = [self.crossers.likeliest(index, 1)[0] for index in self.indices]
        self.readings = self.read_with(self.sure_answers())

    def sure_answers(self) -> dict[int, str]:
        return {index: letters for index, (letters, belief) in enumerate(self.best) if belief >= SURE_ANSWER}

    def searches(self) -> list[SecondLook]:
        """Where the crossers favour answers whose wordplay has not been tried, or have narrowed a light anew."""
        searches = []
        for index in self.indices:
            if self.best[index][1] > 1 - WORTH_A_SEARCH and self._is_parsed(index, self.best[index][0]):
                continue
            favoured, pattern = dict(self.crossers.likeliest(index, SUGGESTIONS)), self.pattern(index)
            for clue in filter(self.evidence.__contains__, self.readings[index]):
                is_new = pattern.strip(UNKNOWN_LETTER) and (clue, pattern) not in self._searched
                search = self.evidence[clue].search(clue, favoured, pattern if is_new else "")
                if is_new or sum(favoured[letters] for letters in search.suggested) >= WORTH_A_SEARCH:
                    searches.append(search)
        return searches

    def add(self, search: SecondLook, parsed: Mapping[str, float]) -> None:
        self._searched.add((search.clue, search.pattern))
        self.evidence[search.clue] = self.evidence[search.clue].updated(parsed)

    def neediest(self, sure: float) -> list[int]:
        """Unsure entries, best to ask about first: by their own doubt, and the doubt of those that they cross."""
        doubt = [1 - belief for _, belief in self.best]
        unsure = [index for index in self.indices if doubt[index] > 1 - sure and self.readings[index]]
        return sorted(
            unsure,
            key=lambda index: -doubt[index] * (1 + sum(doubt[other] for other in self.crossers.neighbours(index))),
        )

    def advise(self, index: int, pattern: str, advice: Mapping[str, float]) -> None:
        """Takes a ranking that was made knowing `pattern`. It counts for only as much as the clue favours that."""
        weight = ADVICE_ODDS * total(self.crossers.answers[index], evidence_of(pattern))
        self._advice[index] = listed({letters: weight * belief for letters, belief in advice.items()}, len(pattern))

    def pattern(self, index: int) -> str:
        return self.crossers.pattern(index, SURE_LETTER)

    def spaced(self, index: int, letters: str) -> str:
        return spaced(self.engine, self.puzzle.entries[index].clue, letters)

    def rows(self, answers: Mapping[int, str]) -> list[str]:
        """The grid with these answers written in."""
        cells = [list(row) for row in self.puzzle.rows]
        for index, letters in answers.items():
            for (row, column), letter in zip(self.puzzle.entries[index].cells, letters, strict=True):
                cells[row][column] = letter
        return ["".join(row) for row in cells]

    def _is_parsed(self, index: int, letters: str) -> bool:
        return any(letters in self.evidence[clue].parsed for clue in self.readings[index] if clue in self.evidence)

    def _answers(self, index: int) -> EntryAnswers:
        parts = [(odds, self.evidence[clue].answers(self.engine, clue)) for clue, odds in self.readings[index].items()]
        parts = parts or [(1.0, unlisted_answers(self.engine, self.puzzle.entries[index].clue))]
        return Either([*parts, (1.0, self._advice[index])] if index in self._advice else parts)
