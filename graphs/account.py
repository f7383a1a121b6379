"""The account of the winning answer: its verdict, its parse and its proof."""

from typing import Any

from cluewright.engine.derivation import Derivation
from cluewright.formats.clue import letters_of
from cluewright.graphs.state import ClueState, clue_of
from cluewright.models import engine_roles
from cluewright.models.roles import Candidate, Team
from cluewright.tools.assumptions import Assumption, Grade, stated
from cluewright.tools.grading import grade
from cluewright.tools.render.data import from_data, to_data
from cluewright.tools.render.english import to_english
from cluewright.tools.render.proof import to_proof


def no_account() -> dict[str, Any]:
    return _fields(Grade.REFUSED, None, "No answer was found.")


def account(state: ClueState, team: Team, winner: Candidate) -> dict[str, Any]:
    """By an accepted proof; or else by the engine's likeliest reading."""
    for attempt in state["attempts"]:
        if attempt["wordplay"]["answer"] == winner["answer"] and attempt["derivation"]:
            draft = attempt["drafts"][-1]
            fields = _fields(Grade.PROVED, from_data(attempt["derivation"]), attempt["explanation"], draft["proof"])
            return fields | {"model_judged": draft["model_judged"]}

    clue, lexicon = clue_of(state), team.engine.lexicon
    likeliest = engine_roles.likeliest_reading(team.engine, clue, letters_of(winner["answer"]))
    verdict, assumptions, reading = grade(likeliest, clue, lexicon)
    if verdict is Grade.PROVED:  # but it was too long a shot to put to the verifier, or only a model was asked
        assumptions = [_being_the_answer(winner)]
    if not assumptions:
        return _fields(verdict, reading, to_english(reading, clue, proved=False, lexicon=lexicon))
    explanation = f"{to_english(reading, clue, proved=True, lexicon=lexicon)} {stated(assumptions)}"
    return _fields(Grade.ASSUMED, reading, explanation, to_proof(reading, clue)) | {"assumptions": assumptions}


def _being_the_answer(winner: Candidate) -> Assumption:
    answer, probability = winner["answer"], round(winner["confidence"], 3)
    text = "no other answer fits the clue as well"
    return Assumption(kind="answer", phrase="", meaning=answer, probability=probability, text=text)


def _fields(verdict: Grade, reading: Derivation | None, explanation: str, proof: str | None = None) -> dict[str, Any]:
    return {
        "proved": verdict is Grade.PROVED,
        "verdict": verdict.value,
        "assumptions": [],
        "definition": reading.definitions[0].text if reading and reading.definitions else None,
        "derivation": reading and to_data(reading),
        "explanation": explanation,
        "proof": proof,
        "model_judged": False,
    }
