"""The account of the winning answer: its verdict, its parse and its proof."""

from dataclasses import replace
from typing import Any

from cluewright.engine.derivation import Derivation
from cluewright.engine.lexicon.lexicon import Lexicon
from cluewright.formats.clue import Clue, letters_of
from cluewright.graphs.state import ClueState, clue_of
from cluewright.models import engine_roles
from cluewright.models.roles import Candidate, Team
from cluewright.tools.assumptions import Assumption, Grade, stated
from cluewright.tools.grading import Graded, grade
from cluewright.tools.render.data import from_data, to_data
from cluewright.tools.render.english import to_english
from cluewright.tools.render.notation import to_notation, to_shown_notation
from cluewright.tools.render.proof import to_proof
from cluewright.tools.render.standing import SURE, is_likely_throughout


def no_account() -> dict[str, Any]:
    return _fields(Grade.REFUSED, None, "No answer was found.")


def account(state: ClueState, team: Team, winner: Candidate) -> dict[str, Any]:
    """By an accepted proof; or else by the engine's likeliest reading."""
    clue, letters, lexicon = clue_of(state), letters_of(winner["answer"]), team.engine.lexicon
    if not clue.enumeration:
        clue = replace(clue, enumeration=",".join(str(len(word)) for word in winner["answer"].split()))
    readings = engine_roles.readings(team.engine, clue_of(state), letters)
    for attempt in state["attempts"]:
        if attempt["wordplay"]["answer"] == winner["answer"] and attempt["derivation"]:
            draft, reading = attempt["drafts"][-1], readings.rated(from_data(attempt["derivation"]), is_proved=True)
            notation = to_shown_notation(reading, clue, True, lexicon, 1.0)
            fields = _fields(Grade.PROVED, reading, attempt["explanation"], notation, draft["proof"])
            return fields | {"model_judged": draft["model_judged"]}

    verdict, assumptions, reading = grade(readings.best, clue, lexicon)
    if verdict is Grade.PROVED:  # but it was too long a shot to put to the verifier, or only a model was asked
        assumptions = [_being_the_answer(winner)]
    trust = 1.0 if state["given"] else winner["confidence"]
    if not (assumptions and is_likely_throughout(reading)):
        texts = (write(readings.best, clue, False, lexicon, trust) for write in (to_english, to_shown_notation))
        return _fields(Grade.PARTIAL if assumptions else verdict, readings.best, *texts)
    # A whole parse is worth showing even of a doubtful answer, but none of it is then a fact.
    opening = f"If the answer is {winner['answer']}, it may work like this. " * (trust < SURE)
    english = to_english(reading, clue, False, lexicon, trust, is_whole=True)
    notation = to_shown_notation(reading, clue, True, lexicon, trust)
    explanation = f"{opening}{english} {stated(assumptions)}"
    return _fields(Grade.ASSUMED, reading, explanation, notation, to_proof(reading, clue)) | {
        "assumptions": assumptions
    }


def _being_the_answer(winner: Candidate) -> Assumption:
    answer, probability = winner["answer"], round(winner["confidence"], 3)
    text = "no other answer fits the clue as well"
    return Assumption(kind="answer", phrase="", meaning=answer, probability=probability, text=text)


def _fields(
    verdict: Grade, reading: Derivation | None, explanation: str, notation: str = "", proof: str | None = None
) -> dict[str, Any]:
    return {
        "proved": verdict is Grade.PROVED,
        "verdict": verdict.value,
        "assumptions": [],
        "definition": reading.definitions[0].text if reading and reading.definitions else None,
        "derivation": reading and to_data(reading),
        "explanation": explanation,
        "notation": notation,
        "proof": proof,
        "model_judged": False,
    }


def account_of(graded: Graded, clue: Clue, lexicon: Lexicon) -> dict[str, Any]:
    """The same fields, for a reading that comes from outside the graph, such as a setter's."""
    verdict, assumptions, reading = graded
    if verdict not in (Grade.PROVED, Grade.ASSUMED):
        return _fields(verdict, reading, "", to_notation(reading))
    explanation = to_english(reading, clue, True, lexicon) + f" {stated(assumptions)}" * bool(assumptions)
    notation = to_shown_notation(reading, clue, True, lexicon, 1.0)
    return _fields(verdict, reading, explanation, notation, to_proof(reading, clue)) | {"assumptions": assumptions}
