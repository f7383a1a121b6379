"""Numbers and lengths nearly fix a grid. Where several fit, the clues' own answers choose between them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import accumulate
from math import log

import numpy as np

from cluewright.engine.crossers.answers import ALPHABET
from cluewright.engine.store import Array
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles.assemble import assemble
from cluewright.formats.puzzles.clue_list import ClueList
from cluewright.graphs.grid.lists import conflicts, shapes
from cluewright.graphs.grid.lists.plans import GridPlan, plans_of
lazy from cluewright.graphs.grid.evidence import first_look, unlisted_answers, unpaid
lazy from cluewright.graphs.grid.readings import is_clue
lazy from cluewright.models.roles import Team
lazy from cluewright.models.settings import Settings

STEPS = 60_000_000
FEW_CLUES = 12
BROKEN_WORD = log(0.2)  # the odds on a linked answer that changes light in the middle of a word
LEAST_AGREEMENT = 0.5  # in nats a crossing; a right grid gives about 2, and a wrong one less than 0
UNSURE_LETTER = 0.05  # the share of each letter's belief that is left to chance

Crossing = frozenset[tuple[Clue, int]]  # the two clues that meet in a cell, each with the place in its answer


def recover(listed: ClueList, context: Settings | Team | None = None) -> Puzzle:
    """The puzzle that has these clues; or, if no grid fits, the clues one by one, with what conflicts."""
    plans = plans_of(listed.clues)
    if faults := conflicts.numbering_conflicts(listed.clues, plans):
        return listed.one_by_one(faults)
    answers, fitter = _Answers(context), shapes.Fitter(STEPS)
    usual = [shape for shape in shapes.USUAL if not shape.whole_words or any(plan.links for plan in plans)]
    best = answers.choose(next(filter(None, (_puzzles(plans, shape, fitter) for shape in usual)), []))
    if not best and len(listed.clues) <= FEW_CLUES:
        best = answers.confirm(plans, shapes.TOYS)
    # A slip in the list is far likelier than an odd grid.
    if not best and not (faults := conflicts.repairs(plans)):
        best = answers.confirm(plans, shapes.UNUSUAL)
    if not best:
        return listed.one_by_one(faults or conflicts.asymmetries(plans[0], fitter.reached))
    return replace(best, title=listed.title, author=listed.author, instructions=listed.instructions)


def _puzzles(plans: Sequence[GridPlan], shape: shapes.GridShape, fitter: shapes.Fitter) -> list[Puzzle]:
    puzzles = []
    for draft in fitter.drafts(plans, shape):
        with suppress(InputError):  # links that this grid cannot have
            puzzles.append(assemble(draft))
    return list(dict.fromkeys(puzzles))


class _Answers:
    """Scores grids by how well the answers agree where they cross. A clue is solved only if a choice turns on it."""

    def __init__(self, context: Settings | Team | None) -> None:
        self._context = context
        self._letters, self._agreement = cache(self._solve), cache(self._weigh)

    def choose(self, puzzles: Sequence[Puzzle]) -> Puzzle | None:
        crossings = {puzzle: _crossings(puzzle) for puzzle in puzzles}
        common = set.intersection(*crossings.values()) if puzzles else set()
        return max(
            puzzles,
            key=lambda puzzle: (
                sum(sorted(map(self._agreement, crossings[puzzle] - common))) + BROKEN_WORD * _broken_words(puzzle),
                len(crossings[puzzle]),
            ),
            default=None,
        )

    def confirm(self, plans: Sequence[GridPlan], kinds: Sequence[shapes.GridShape]) -> Puzzle | None:
        """An odd grid may fit by luck, so the answers have to bear it out."""
        fitter = shapes.Fitter(STEPS // 2)
        for best in filter(None, (self.choose(_puzzles(plans, shape, fitter)) for shape in kinds)):
            agreements = sorted(map(self._agreement, _crossings(best)))
            if sum(agreements) > LEAST_AGREEMENT * len(agreements):
                return best
        return None

    def _weigh(self, crossing: Crossing) -> float:
        """The log odds that two answers share a letter here because they cross, and not by chance."""
        (one, usual), (other, _), *_ = (self._letters(clue)[:, place] for clue, place in [*crossing, *crossing])
        return log((one * other / usual).sum())

    def _solve(self, clue: Clue) -> Array:
        """[given the clue, or for any answer; place; letter] -> its chance."""
        team = unpaid(self._context)
        usual = unlisted_answers(team.engine, Clue("", "7")).weigh(np.ones((7, ALPHABET))).mean(axis=0)
        letters = np.tile(usual, (2, sum(clue.word_lengths), 1))
        if is_clue(clue.text):
            with one_blas_thread:
                weights = first_look(clue, team).answers(team.engine, clue).weigh(np.ones_like(letters[0]))
            letters[0] = UNSURE_LETTER * usual + (1 - UNSURE_LETTER) * weights / weights.sum(axis=1, keepdims=True)
        return letters


def _crossings(puzzle: Puzzle) -> set[Crossing]:
    meeting = defaultdict(list)
    for entry in puzzle.entries:
        for place, cell in enumerate(entry.cells):
            meeting[cell].append((entry.clue, place))
    return {frozenset(slots) for slots in meeting.values() if len(slots) > 1}


def _broken_words(puzzle: Puzzle) -> int:
    return sum(
        len({*accumulate(len(light.cells) for light in entry.lights)} - {*accumulate(entry.clue.word_lengths)})
        for entry in puzzle.entries
    )
