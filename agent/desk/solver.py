"""The clue graph, as the chat and the page use it."""

from collections.abc import Collection, Sequence
from contextvars import Context
from dataclasses import replace
from functools import cached_property

from cluewright.formats.clue import Clue, letters_of
from cluewright.graphs.account import no_account
from cluewright.graphs.run import run_clue
from cluewright.graphs.solution import DEFAULT_TOP, Solution
from cluewright.graphs.traces.record import record_clue
from cluewright.models.presets import team_of
from cluewright.models.roles import Candidate, Team
from cluewright.models.settings import Settings
lazy from cluewright.graphs.grid.marking import Marker


class Solver:
    def __init__(self, context: Settings | Team | None) -> None:
        self.team = team_of(context)
        self.settings = self.team.settings

    @property
    def repeats_freely(self) -> bool:
        """Whether running a clue again gives the same result and spends nothing."""
        return not self.team.calls_model or self.settings.cache

    @cached_property
    def marker(self) -> Marker:
        return Marker(self.team)

    def solve(
        self,
        clue: Clue,
        given: str | None = None,
        rejected: Collection[str] = (),
        *,
        record: bool = False,
        top: int = DEFAULT_TOP,
    ) -> tuple[Solution, str | None]:
        """The best answer that has not been rejected, or an account of the `given` one; and its trace, if recorded."""
        if given or not rejected:
            return self._run(clue, given, (), record, top)
        everything, _ = self._run(clue, None, (), False, None)
        if left := _without(everything.candidates, rejected):
            return self._run(clue, None, left, record, top)
        return replace(everything, answer=None, confidence=0.0, candidates=[], **no_account()), None

    def _run(
        self, clue: Clue, given: str | None, candidates: Sequence[Candidate], record: bool, top: int | None
    ) -> tuple[Solution, str | None]:
        # In a context of its own, or LangGraph would take it for a subgraph of the chat and checkpoint it there.
        if record:
            state, trace = Context().run(record_clue, clue, self.team, given=given, candidates=candidates)
            return Solution.from_state(state, top), trace
        state = Context().run(run_clue, clue, self.team, given=given, candidates=candidates)
        return Solution.from_state(state, top), None


def _without(candidates: list[Candidate], rejected: Collection[str]) -> list[Candidate]:
    """The other candidates, with the belief that the rejected ones had shared out among all the rest."""
    left = [each for each in candidates if letters_of(each["answer"]) not in rejected]
    lost = sum(each["confidence"] for each in candidates if each not in left)
    return [Candidate(answer=each["answer"], confidence=each["confidence"] / max(1 - lost, 0.01)) for each in left]
