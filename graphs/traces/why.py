"""Finds where the solver lost an answer."""

from dataclasses import asdict, dataclass, field
from typing import Any, cast

from cluewright.engine.solver import Engine, load_engine
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_answer
from cluewright.graphs.decision import count_proofs
from cluewright.graphs.state import ClueState, clue_of
from cluewright.graphs.traces.record import state_of
from cluewright.graphs.traces.store import Trace
from cluewright.models import engine_roles
from cluewright.models.presets import rule_of
from cluewright.models.settings import Settings
from cluewright.tools.render.english import to_english

MEANINGS = {
    "first": "It was the answer given.",
    "does not fit": "It has the wrong length, or disagrees with the known letters.",
    "not in the vocabulary": "The word list lacks it, and it was not built from words in the list.",
    "never sampled": "The language model did not suggest it.",
    "cut from the shortlist": "It is a known word, but scored too low to be parsed.",
    "no parse": "It was a candidate, but no wordplay was found for it.",
    "proof refused": "The verifier refused each proof of it.",
    "outranked": "It was a candidate, but another answer scored higher.",
}


@dataclass(frozen=True)
class Standing:
    """How one answer fared."""

    stage: str  # a key of MEANINGS
    place: int | None = None  # among the final candidates, from 1
    scores: dict[str, float] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)  # on its last refused proof


def account_for(trace: Trace, answer: str) -> dict[str, Any]:
    """An answer's standing in a recorded solve, with the engine's best reading of it, beside the winner's."""
    if trace.heading["result"] is None:
        raise InputError(f"trace {trace.heading['id']} is not of a finished solve")
    state, settings = cast(ClueState, state_of(trace)), trace.settings()
    clue, engine = clue_of(state), load_engine()

    def account(letters: str) -> dict[str, Any]:
        standing = where_lost(engine, state, settings, letters)
        if standing.place == 1:
            reading = state["explanation"]
        else:
            reading = to_english(engine_roles.likeliest_reading(engine, clue, letters), clue, proved=False)
        return {"answer": engine_roles.spaced(engine, clue, letters), **asdict(standing), "reading": reading}

    expected = account(read_answer(clue, answer))
    has_rival = state["answer"] and expected["place"] != 1
    return expected | {"winner": account(letters_of(state["answer"])) if has_rival else None}


def place_of(state: ClueState, answer: str) -> int | None:
    found, letters = [letters_of(each["answer"]) for each in state["candidates"]], letters_of(answer)
    return found.index(letters) + 1 if letters in found else None


def where_lost(engine: Engine, state: ClueState, settings: Settings, answer: str) -> Standing:
    """`state` is a finished run. The engine's ranking is not in it, and is worked out again unless it is cached."""
    clue, letters = clue_of(state), letters_of(answer)
    if not clue.fits(letters):
        return Standing("does not fit")
    place, rule = place_of(state, letters), rule_of(settings)
    attempts = [each for each in state["attempts"] if letters_of(each["wordplay"]["answer"]) == letters]
    drafts = [draft for attempt in attempts for draft in attempt["drafts"]]
    samples = [each for each in state["samples"] if letters_of(each["answer"]) == letters]
    proofs = count_proofs(attempts, rule).total()

    scores: dict[str, float] = {"confidence": state["candidates"][place - 1]["confidence"]} if place else {}
    if state["samples"]:
        scores["samples"] = len(samples)
    if state["attempts"]:
        scores |= {"attempts": len(attempts), "proofs": proofs}
    if rule.by_vote:
        stage = "no parse" if place else "not in the vocabulary" if samples else "never sampled"
    else:
        fate = engine_roles.rank(engine, clue, (), settings.effort).fate(letters)
        scores |= {name: float(score) for name, score in fate.scores.items() if name not in ("rank", *scores)}
        stage = "outranked" if fate.stage == "first" or (place and fate.stage != "no parse") else fate.stage

    if place == 1:
        return Standing("first", place, scores)
    if drafts and not proofs:
        return Standing("proof refused", place, scores, drafts[-1]["hints"])
    return Standing("outranked" if proofs else stage, place, scores)
