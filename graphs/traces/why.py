"""Finds where the solver lost an answer."""

from dataclasses import asdict, dataclass, field
from typing import Any, cast

from cluewright.engine.derivation import Derivation, Synonym
from cluewright.engine.solver import Engine
from cluewright.formats.clue import letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_answer
from cluewright.graphs.decision import count_proofs
from cluewright.graphs.state import Attempt, ClueState, clue_of
from cluewright.graphs.traces.engines import OWN_WORDS, engines_like
from cluewright.graphs.traces.glossary import LOSSES
from cluewright.graphs.traces.record import state_of
from cluewright.graphs.traces.store import Trace
from cluewright.models import engine_roles
from cluewright.models.presets import rule_of
from cluewright.models.settings import Settings
from cluewright.tools.render.data import from_data
from cluewright.tools.render.english import to_english
from cluewright.tools.render.notation import mark_definitions, to_notation
from cluewright.tools.render.proof import to_proof

SAME_CONFIDENCE = 0.001


@dataclass(frozen=True)
class AnswerFate:
    """How one answer fared."""

    stage: str  # a key of LOSSES
    place: int | None = None  # among the final candidates, from 1
    scores: dict[str, float] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)  # on its last refused proof


def account_for(trace: Trace, answer: str, today: Engine) -> dict[str, Any]:
    """An answer's standing in a recorded solve, with the engine's best reading of it, beside the winner's."""
    if trace.heading["result"] is None:
        raise InputError(f"trace {trace.heading['id']} is not of a finished solve")
    state, settings = cast(ClueState, state_of(trace)), trace.settings()
    clue = clue_of(state)
    letters = read_answer(clue, answer)
    engines = engines_like(trace.heading["engine"], today)
    faithful = next((each for each in engines if _repeats(trace, each, state, settings)), None)
    engine = faithful or engines[-1]

    def account(letters: str) -> dict[str, Any]:
        standing = where_lost(engine, state, settings, letters)
        recorded = state["derivation"] if standing.place == 1 else None
        reading = from_data(recorded) if recorded else engine_roles.likeliest_reading(engine, clue, letters)
        drafts = [draft["proof"] for each in _attempts_on(state, letters) for draft in each["drafts"]]
        return {
            "answer": engine_roles.spaced(engine, clue, letters),
            **asdict(standing),
            "reading": state["explanation"] if recorded else to_english(reading, clue, False, engine.lexicon),
            "parse": {"definition": mark_definitions(reading, clue), "notation": to_notation(reading)},
            "unknown": _unknown_facts(engine, reading),
            "proof": drafts[-1] if drafts else to_proof(reading, clue),
        }

    expected = account(letters)
    then = trace.heading["engine"] or {}
    changed = [part for part, digest in today.fingerprint.items() if then.get(part, digest) != digest]
    return expected | {
        **LOSSES[expected["stage"]]._asdict(),
        "winner": account(letters_of(state["answer"])) if state["answer"] and expected["place"] != 1 else None,
        "changed": changed,
        "notes": _cautions(trace, state, changed, is_faithful=faithful is not None),
    }


def place_of(state: ClueState, answer: str) -> int | None:
    found, letters = [letters_of(each["answer"]) for each in state["candidates"]], letters_of(answer)
    return found.index(letters) + 1 if letters in found else None


def where_lost(engine: Engine, state: ClueState, settings: Settings, answer: str) -> AnswerFate:
    """`state` is a finished run. The engine's ranking is not in it, and is worked out again unless it is cached."""
    clue, letters = clue_of(state), letters_of(answer)
    if not clue.fits(letters):
        return AnswerFate("does not fit")
    place, rule = place_of(state, letters), rule_of(settings)
    attempts = _attempts_on(state, letters)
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
        scores |= {name: float(score) for name, score in fate.scores.items() if name not in ("rank", "confidence")}
        # The record of who was a candidate outweighs the engine, which may have changed since.
        if place:
            stage = "no parse" if fate.stage == "no parse" else "outranked"
        elif "rank" in fate.scores or (not fate.scores and letters in engine.lexicon.user.words):
            stage = "cut from the shortlist"
        else:
            stage = fate.stage

    if place == 1:
        return AnswerFate("first", place, scores, drafts[-1]["hints"] if drafts and not proofs else [])
    if state.get("given"):
        return AnswerFate("not considered", place, scores)
    if drafts and not proofs:
        return AnswerFate("proof refused", place, scores, drafts[-1]["hints"])
    return AnswerFate("outranked" if proofs else stage, place, scores)


def _unknown_facts(engine: Engine, reading: Derivation) -> list[str]:
    """The synonyms that a reading needs and the lexicon lacks, written as they would be taught."""
    needed = [(phrase.text, reading.letters) for phrase in reading.definitions]
    needed += [(node.phrase.text, node.letters) for node in reading.nodes() if isinstance(node, Synonym)]
    return [f"{phrase}: {letters}" for phrase, letters in needed if not engine.lexicon.is_synonym(phrase, letters)]


def _attempts_on(state: ClueState, letters: str) -> list[Attempt]:
    return [each for each in state["attempts"] if letters_of(each["wordplay"]["answer"]) == letters]


def _repeats(trace: Trace, engine: Engine, state: ClueState, settings: Settings) -> bool:
    """Whether this engine ranks the clue as the trace says that it was ranked. If that is not in it, hashes decide."""
    first = next((step for step in trace.steps if step["node"] == "candidates"), None)
    took = first["input"] if first else {}
    if not first or took["stage"] >= 0 or took.get("given") or took.get("candidates") or rule_of(settings).by_vote:
        return trace.heading["engine"] in (None, engine.fingerprint)
    then, now = first["output"]["candidates"], engine_roles.rank(engine, clue_of(state), (), settings.effort).candidates
    chances = {each.letters: each.confidence for each in now}
    return len(then) == len(now) and all(
        abs(chances.get(letters_of(each["answer"]), -1) - each["confidence"]) < SAME_CONFIDENCE for each in then
    )


def _cautions(trace: Trace, state: ClueState, changed: list[str], is_faithful: bool) -> list[str]:
    notes, origin = [trace.note] if trace.note else [], trace.heading["origin"]
    if failures := trace.heading["failures"]:
        notes.append(f"{failures} of the run's {trace.heading['calls']} model calls failed.")
    if state.get("given"):
        notes.append(f"{state['answer']} was the only candidate, so it had no rival to beat.")
    if not is_faithful:
        notes.append(
            "The solver, its model or your own words have changed since. Places, confidences and proofs are the "
            "trace's; the other scores are today's, and so is the stage of an answer that was no candidate."
        )
    elif origin and "words" in origin["edits"]:
        notes.append("The words were taught for this fork alone. To keep them, add them to your own lexicon.")
    elif OWN_WORDS in changed:
        notes.append("Your own words have changed since. This is the run as it was; a fork uses them as they are.")
    return notes
