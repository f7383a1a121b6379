"""One clue in progress: what is known of it, what is ruled out, and how much has been revealed."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from cluewright.agent.desk.solver import Solver
from cluewright.agent.hints import ladder
from cluewright.agent.hints.card import Card, card
from cluewright.agent.hints.ladder import SURE, Level
from cluewright.agent.output import percent
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.typed import read_answer
from cluewright.graphs.solution import Solution
from cluewright.tools import dsl

NO_ANSWER = "I can find no answer that fits. Are the length and the known letters right?"


@dataclass
class ClueProgress:
    """Each method returns what to tell the user, and below `Level.ANSWER` that never holds the answer."""

    clue: Clue
    setters_answer: str | None = None  # from a puzzle file that has its solution
    level: int = 0  # a plain int, as it is stored
    hints_taken: int = 0
    rejected: list[str] = field(default_factory=list)
    solution: Solution | None = None  # found when first needed
    trace: str | None = None  # empty for a solution that came from elsewhere

    @property
    def is_revealed(self) -> bool:
        return self.level == Level.ANSWER

    @property
    def answer(self) -> str | None:
        """The letters that hints lead to, once the clue has been solved."""
        return letters_of(self.solution.answer) if self.solution and self.solution.answer else self.setters_answer

    def solved(self, solver: Solver) -> Solution:
        """A trace shows the answer, so a run is recorded only once that is revealed."""
        if self.solution is None or (self.is_revealed and self.trace is None and solver.repeats_freely):
            found, trace = solver.solve(self.clue, self.setters_answer, self.rejected, record=self.is_revealed)
            if self.solution and found.answer != self.solution.answer:
                self.trace = ""  # the answer revealed must be the one that the hints led to
            else:
                self.solution, self.trace = replace(found, confidence=1.0) if self.setters_answer else found, trace
        return self.solution

    def adopt(self, solution: Solution) -> None:
        """Takes a revealed solution that was found some other way, as by the whole grid."""
        self.clue = replace(self.clue, text=solution.clue)
        self.solution = replace(solution, confidence=1.0) if self.setters_answer else solution
        self.level, self.trace = int(Level.ANSWER), ""

    def card(self) -> Card:
        return card(self.clue, self.solution, self.level, self.hints_taken)

    def hint(self, solver: Solver, level: int | None = None) -> str:
        """The hint at `level`, or else the next one."""
        level = level or min(self.level + 1, Level.ANSWER)
        if level == Level.ANSWER:
            return self.reveal(solver)
        solution = self.solved(solver)
        if solution.answer is None:
            return NO_ANSWER
        self.level, self.hints_taken = int(max(self.level, level)), int(max(self.hints_taken, level))
        return ladder.hint(solution, level)

    def reveal(self, solver: Solver) -> str:
        before, self.level = self.level, int(Level.ANSWER)
        solution = self.solved(solver)
        if solution.answer is None:
            self.level = before
            return NO_ANSWER
        if self.setters_answer:
            return f"The setter's answer is {solution.answer}. {solution.explanation}"
        return ladder.hint(solution, Level.ANSWER)

    def know(self, letters: str) -> None:
        """Takes a new pattern of known letters."""
        if letters != self.clue.letters:
            self.clue = replace(self.clue, letters=letters)
            self._think_again()

    def reject(self, letters: str) -> None:
        if letters not in self.rejected:
            self.rejected.append(letters)
            if letters == self.answer:
                self._think_again()

    def check(self, solver: Solver, guess: str) -> str:
        """Judges a guess. A right one reveals the clue; a wrong one teaches nothing but that it is wrong."""
        letters = read_answer(self.clue, guess)
        if letters in self.rejected:
            self.rejected.remove(letters)
            self._think_again()
        ours, named = self.solved(solver), self.clue.spaced(letters)
        if letters == self.answer:
            self.reveal(solver)
            if ours.confidence >= SURE:
                return f"Yes, it's {ours.answer}{', and that is proved' * ours.proved}. {ours.explanation}"
            return f"That's my best guess too, though I'm only {percent(ours.confidence)} sure. {ours.explanation}"

        theirs, _ = solver.solve(self.clue, letters)
        if theirs.proved and not (self.setters_answer or ours.proved or ours.confidence >= SURE):
            self.level = int(Level.ANSWER)
            self.solution, self.trace = solver.solve(self.clue, letters, record=solver.repeats_freely)
            return f"{named} works: it is proved, which my own guess was not. {theirs.explanation}"
        if ours.confidence >= SURE:
            self.reject(letters)
            return f"No, it isn't {named}. {self._objection(theirs)}"
        doubt = f"I'm not sure. I give {named} {percent(theirs.confidence)}"
        return f"{doubt}, and I have nothing convincing myself. {self._objection(theirs)}"

    def _objection(self, theirs: Solution) -> str:
        """Why a guess fails. Its full explanation is kept for later, as that names the clue's true pieces."""
        if self.is_revealed:
            return theirs.explanation
        if theirs.proved:
            return "It can be made to work, but I favour something else."
        if theirs.definition and dsl.is_synonym(theirs.definition, theirs.answer or ""):
            return "It could fit a definition, but I can't make the rest of the clue give it."
        return "I can't find a definition for it in the clue."

    def _think_again(self) -> None:
        if not self.setters_answer:
            self.solution = self.trace = None

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        solution = data["solution"] and Solution.from_data(data["solution"])
        return cls(**{**data, "clue": Clue(**data["clue"]), "solution": solution, "rejected": list(data["rejected"])})
