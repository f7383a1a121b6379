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

NO_ANSWER = "I can find no answer that fits. Are the length and the known letters right?"
LONG_SHOT = 0.02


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
    guess: str = ""  # the user's latest

    @property
    def is_revealed(self) -> bool:
        return self.level == Level.ANSWER

    @property
    def answer(self) -> str | None:
        """The letters that hints lead to, once the clue has been solved."""
        return letters_of(self.solution.answer) if self.solution and self.solution.answer else self.setters_answer

    @property
    def unlettered(self) -> Clue:
        """The clue without its known letters, though still with the length that they give."""
        if self.clue.enumeration or not self.clue.letters:
            return replace(self.clue, letters="")
        return replace(self.clue, letters="", enumeration=str(self.clue.length), breaks_known=False)

    def solved(self, solver: Solver) -> Solution:
        """A trace shows the answer, so a run is recorded only once that is revealed."""
        if self.solution is None or (self.is_revealed and self.trace is None and solver.repeats_freely):
            found, trace = solver.solve(self.clue, self.setters_answer, self.rejected, record=self.is_revealed)
            if self.solution and found.answer != self.solution.answer:
                self.trace = ""  # the answer revealed must be the one that the hints led to
            else:
                self.solution, self.trace = replace(found, confidence=1.0) if self.setters_answer else found, trace
        return self.solution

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
            self.guess = "" if letters == self.guess else self.guess
            if letters == self.answer:
                self._think_again()

    def check(self, solver: Solver, guess: str, with_parse: bool = False) -> str:
        """Judges a guess. A right one reveals the clue. A wrong one teaches nothing, unless its parse is asked for.

        Only the setter's solution or a broken constraint gives a flat no. And as the known letters may have been
        copied from the guess, they can count against it but never for it.
        """
        letters = read_answer(Clue(self.clue.text), guess)
        named = self.clue.spaced(letters)
        if len(letters) != (self.clue.length or len(letters)):
            return f"No, it isn't {guess.upper()}: that has {len(letters)} letters, not {self.clue.length}."
        if not self.clue.fits(letters) and letters != self.setters_answer:
            return f"No, it isn't {named}: that does not fit the known letters {self.clue.letters}."
        self.guess = letters
        if letters in self.rejected:
            self.rejected.remove(letters)
            self._think_again()
        ours = self.solved(solver)
        if letters == self.answer and (self.setters_answer or not self.clue.letters):
            return self._agree(solver)

        theirs, _ = solver.solve(self.unlettered, letters)
        objection = theirs.explanation if with_parse or self.is_revealed else _objection(solver, theirs)
        if self.setters_answer:
            self.reject(letters)
            return f"No, it isn't {named}. {objection}"
        if letters == self.answer:
            return self._agree_on_the_clue_alone(solver, theirs, objection)
        if theirs.proved and not (ours.proved or ours.confidence >= SURE):
            self.level = int(Level.ANSWER)
            self.solution, self.trace = solver.solve(self.unlettered, letters, record=solver.repeats_freely)
            return f"{named} works: it is proved, which my own guess was not. {theirs.explanation}"
        odds = f"I give {named} {percent(theirs.confidence)}"
        if ours.confidence < SURE:
            return f"I'm not sure. {odds}, and I have nothing convincing myself. {objection}"
        return f"{'I doubt it' if theirs.confidence >= LONG_SHOT else 'Probably not'}: {odds}. {objection}"

    def _agree(self, solver: Solver) -> str:
        self.reveal(solver)
        ours = self.solved(solver)
        if ours.confidence >= SURE:
            return f"Yes, it's {ours.answer}{', and that is proved' * ours.proved}. {ours.explanation}"
        return f"That's my best guess too, though I'm only {percent(ours.confidence)} sure. {ours.explanation}"

    def _agree_on_the_clue_alone(self, solver: Solver, theirs: Solution, objection: str) -> str:
        """For a guess that is our answer given the known letters. `theirs` is how it fares without them."""
        if theirs.confidence >= SURE:
            return self._agree(solver)
        odds = (
            f"{theirs.answer} fits the known letters, but from the clue alone I give it {percent(theirs.confidence)}."
        )
        if theirs.confidence < LONG_SHOT:
            return f"I doubt it. {odds} {objection}"
        self.level, self.solution, self.trace = int(Level.ANSWER), theirs, ""
        return f"That's my best guess too. {odds} {theirs.explanation}"

    def _think_again(self) -> None:
        if not self.setters_answer:
            self.solution = self.trace = None

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        solution = data["solution"] and Solution.from_data(data["solution"])
        return cls(**{**data, "clue": Clue(**data["clue"]), "solution": solution, "rejected": list(data["rejected"])})


def _objection(solver: Solver, theirs: Solution) -> str:
    """Why a guess fails. Its full explanation is kept for later, as that names the clue's true pieces."""
    if theirs.proved:
        return "It can be made to work, but I favour something else."
    if theirs.definition and solver.team.engine.lexicon.is_synonym(theirs.definition, theirs.answer or ""):
        return "It could fit a definition, but I can't make the rest of the clue give it."
    return "I can't find a definition for it in the clue."
