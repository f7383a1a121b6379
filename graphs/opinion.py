"""Shows a language model's own answer and parse, with the verdict on it, whether or not that answer won."""

from typing import Any

from cluewright.engine.derivation import Derivation, Kind, Unexplained
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue, letters_of
from cluewright.graphs import decision
from cluewright.graphs.state import ClueState, ModelAnswer, clue_of
from cluewright.models.roles import Draft, Team, Wordplay
from cluewright.prompts.replies import definitions_in, is_cryptic_definition
from cluewright.tools.assumptions import Grade, stated
from cluewright.tools.grading import Graded
from cluewright.tools.render.data import to_data
from cluewright.tools.render.proof import to_proof
from cluewright.tools.verifier import verify
lazy from cluewright.models.parses import check_parse

_FINDINGS = {
    Grade.PROVED: "That parse checks.",
    Grade.ASSUMED: "Its structure checks.",
    Grade.PARTIAL: "Only part of that parse checks.",
    Grade.REFUSED: "That parse does not check.",
    None: "That parse could not be checked.",
}


def with_opinion(result: dict[str, Any], state: ClueState, team: Team) -> dict[str, Any]:
    """The model's parse of the winner takes the place of an engine's reading that falls short."""
    opinion, (parse, drafts) = state.get("opinion"), _parse_and_drafts(state, team)
    if not (answer := (opinion and opinion["answer"]) or (parse and parse["answer"])):
        return result
    clue, is_winner = clue_of(state), answer == result["answer"]
    graded = _graded(team, clue, parse, drafts) if parse else None
    verdict = graded and graded.verdict
    shown = ModelAnswer(
        answer=answer,
        definition=next(iter(definitions_in(parse["definition"])), None) if parse else None,
        wordplay=parse["wordplay"] if parse else None,
        verdict=verdict.value if verdict else None,
    )
    result = result | {"model_answer": shown}
    if is_winner and result["verdict"] in (Grade.PROVED, Grade.ASSUMED):
        return result
    if not parse:
        remark = "and it gave no parse" if opinion and opinion["fits"] else "which does not fit"
        return result | {"explanation": f"{result['explanation']} The model's answer is {answer}, {remark}."}

    opening = "The model suggests" if state["given"] else f"The model's answer is {answer}, by"
    told = f"{opening} this parse: “{parse['wordplay']}”. {_finding(parse, graded)}"
    # A given answer may be wrong, and then the engine's account of what fails is the one that helps.
    if not is_winner or (state["given"] and verdict is not Grade.ASSUMED):
        return result | {"explanation": f"{result['explanation']} {told}"}
    reading = graded.reading if graded and verdict is not Grade.REFUSED else _bare_reading(clue, parse)
    assumptions = graded.assumptions if graded and verdict is Grade.ASSUMED else []
    return result | {
        # Only the graph's own attempt can prove an answer, and it makes none for a long shot.
        "verdict": (Grade.PARTIAL if verdict is Grade.PROVED else verdict or Grade.REFUSED).value,
        "assumptions": assumptions,
        "definition": reading.definitions[0].text if reading.definitions else None,
        "derivation": to_data(reading),
        "explanation": told,
        "notation": parse["wordplay"],
        "proof": to_proof(reading, clue) if assumptions else None,
    }


def _parse_and_drafts(state: ClueState, team: Team) -> tuple[Wordplay | None, list[Draft]]:
    for attempt in state["attempts"]:
        if team.stages[attempt["stage"]].own_guesses_only and attempt["wordplay"]["wordplay"]:
            return attempt["wordplay"], attempt["drafts"]
    opinion = state.get("opinion")
    return decision.own_parse(state, opinion["answer"]) if opinion and opinion["fits"] else None, []


def _graded(team: Team, clue: Clue, parse: Wordplay, drafts: list[Draft]) -> Graded | None:
    """By the proof that was made of it, if that stands; or else by the parse as it was written."""
    drafted = Grade(drafts[-1].get("verdict", Grade.REFUSED)) if drafts else None
    if drafted in (Grade.PROVED, Grade.ASSUMED):
        verdict = verify(drafts[-1]["proof"], clue, parse["answer"], lexicon=team.engine.lexicon)
        if verdict.derivation:
            return Graded(drafted, verdict.assumptions, verdict.derivation)
    graded = check_parse(team.engine, clue, parse)
    if graded and drafted and graded.verdict is Grade.ASSUMED:  # but the judge said otherwise
        return Graded(drafted, [], graded.reading)
    return graded


def _finding(parse: Wordplay, graded: Graded | None) -> str:
    if is_cryptic_definition(parse["wordplay"]):
        return "A cryptic definition cannot be proved."
    if graded and graded.verdict is Grade.ASSUMED:
        return f"{_FINDINGS[graded.verdict]} {stated(graded.assumptions)}"
    return _FINDINGS[graded.verdict if graded else None]


def _bare_reading(clue: Clue, parse: Wordplay) -> Derivation:
    """The model's definition and no more, which is all that a hint can safely give."""
    words, letters = Words(clue.text), letters_of(parse["answer"])
    found = (place for text in definitions_in(parse["definition"]) for place in words.find(text))
    definition = next((place for place in found if (place.start == 0) != (place.end == len(words))), None)
    if not definition:
        return Derivation.cryptic(letters, words)
    rest = words.phrase(0, definition.start) if definition.start else words.phrase(definition.end, len(words))
    return Derivation(letters, Kind.WORDPLAY, (definition,), Unexplained(letters, rest), (), 0.0)
