"""The hint ladder: six hints for a solution."""

from collections.abc import Iterator
from enum import IntEnum

from cluewright.agent.hints.spoilers import Wordings, discreetly
from cluewright.agent.hints.steps import Steps
from cluewright.agent.output import percent
from cluewright.engine.words import Words
from cluewright.formats.clue import letters_of
from cluewright.graphs.solution import Solution
from cluewright.tools.render.data import from_data

SURE = 0.8  # below this confidence, a hint owns up to its doubt
LOST = 0.4  # and below this, none is given


class Level(IntEnum):
    DEFINITION = 1
    DEVICE = 2
    INDICATORS = 3
    BUILDING_BLOCKS = 4
    FIRST_LETTER = 5
    ANSWER = 6


_RUNGS = {
    Level.DEFINITION: (Steps.definition, "I can't tell which words are the definition."),
    Level.DEVICE: (Steps.device, "I can't tell how the wordplay works."),
    Level.INDICATORS: (Steps.signals, "I can't tell which words are indicators."),
    Level.BUILDING_BLOCKS: (Steps.building_blocks, "I can't tell what the pieces are."),
}
_ASK_FOR_CROSSERS = (
    "I'm not sure of this one, and a hint could mislead. Tell me any crossing letters that you have.",
    "Too hard: give me some crossers.",
    "?",
)


def hint(solution: Solution, level: int, *, with_doubts: bool = True) -> str:
    """The hint at a level from 1 to 6. Only the last shows the answer."""
    steps = steps_of(solution)
    if solution.answer is None or steps is None:
        return "I found no answer that fits, so I have no hint to give."
    if level == Level.ANSWER:
        return f"{verdict(solution)} {solution.explanation}"
    if is_lost(solution):
        return discreetly([_ASK_FOR_CROSSERS], _secrets(solution))
    if level == Level.FIRST_LETTER:
        sentences = [_first_letter(steps.reading.letters)]
    else:
        rung, otherwise = _RUNGS[Level(level)]
        sentences = list(rung(steps))
        if not sentences:
            return discreetly(
                [_ASK_FOR_CROSSERS if solution.confidence < SURE else (otherwise, "Unclear.", "?")], _secrets(solution)
            )
    return discreetly([*sentences, *(_doubts(solution, level) if with_doubts else ())], _secrets(solution))


def steps_of(solution: Solution) -> Steps | None:
    return (
        Steps(from_data(solution.derivation), Words(solution.clue), solution.confidence)
        if solution.derivation
        else None
    )


def is_lost(solution: Solution) -> bool:
    return solution.confidence < LOST


def doubts(solution: Solution) -> str:
    """What a list of hints should say, once, of how far to trust them."""
    return discreetly(_doubts(solution, Level.DEFINITION), _secrets(solution))


def verdict(solution: Solution) -> str:
    """The answer, and how far to trust it."""
    proof = "proved" if solution.proved else "not proved"
    opening = "The answer is" if solution.confidence >= SURE else "I'm not sure, but my best guess is"
    return f"{opening} {solution.answer} ({percent(solution.confidence)} confident, {proof})."


def _secrets(solution: Solution) -> list[str]:
    """The answer, and then its runners-up, since one of them may be the true answer."""
    return [letters_of(each["answer"]) for each in solution.candidates]


def _doubts(solution: Solution, level: int) -> Iterator[Wordings]:
    if solution.confidence < SURE:
        odds = percent(solution.confidence)
        yield f"I'm not sure of the answer ({odds}), so this may mislead.", f"Uncertain: {odds}.", f"({odds})"
    elif not solution.proved and level < Level.FIRST_LETTER:
        yield "I'm not sure of every step, as I couldn't prove it.", "Details are uncertain.", "(?)"


def _first_letter(letters: str) -> Wordings:
    if len(letters) == 1:
        return ("With just one cell, the first letter would give it all away.",)
    return f"The first letter is {letters[0]}.", f"It begins with {letters[0]}.", f"{letters[0]}…"
