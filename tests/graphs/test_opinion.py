"""Under hybrid, the user always sees the model's answer, and its parse with a verdict."""

import pytest
from sample_clue import CLUE, PROOF

import cluewright
from cluewright.agent.hints.ladder import Level, hint
from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.graphs.solution import Solution
from cluewright.models.engine_roles import EngineRoles
from cluewright.models.settings import Settings

DOUBTFUL = [{"answer": "DEFT", "confidence": 0.3}, {"answer": "GOOD", "confidence": 0.1}]
SOUND = "answer: ABLE\ndefinition: competent\nwordplay: ALE (Beer) around (holding) B (bishop)"


def solve(clue=CLUE, **options):
    return Solution.from_state(run_clue(read_clue(clue), Settings(preset="hybrid", **options), candidates=DOUBTFUL))


@pytest.fixture
def engine_proves_nothing(monkeypatch):
    monkeypatch.setattr(EngineRoles, "annotate", lambda *_: [])


def test_a_sound_parse_is_its_own_proof(gemini, engine_proves_nothing):
    gemini.script(SOUND)
    solution = solve()
    assert (solution.answer, solution.proved, len(gemini.requests)) == ("ABLE", True, 1)
    assert cluewright.verify(solution.proof).proved and solution.model_answer["verdict"] == "proved"


def test_a_parse_in_prose_gets_one_call_for_its_proof(gemini, engine_proves_nothing):
    gemini.script("answer: ABLE\ndefinition: competent\nwordplay: a cleric goes into the drink", PROOF)
    assert solve().proved and len(gemini.requests) == 2


def test_a_parse_with_an_unknown_fact_is_shown_as_assumed(gemini):
    gemini.script("answer: ABLE\ndefinition: competent\nwordplay: ALE (Gruel) around (holding) B (bishop)")
    solution = solve("Gruel holding bishop is competent (4)")
    assert (solution.answer, solution.verdict, len(gemini.requests)) == ("ABLE", "assumed", 1)
    assert [each["meaning"] for each in solution.assumptions] == ["ALE"]


@pytest.mark.parametrize("wordplay", ["it is somehow so", "(BEER)* (*holding)", "cryptic definition"])
def test_a_parse_that_does_not_check_is_still_the_one_shown(gemini, wordplay):
    gemini.script(f"answer: YURT\ndefinition: competent\nwordplay: {wordplay}", "I give up.")
    solution = solve()
    assert solution.answer == "YURT" and solution.verdict in ("partial", "refused") and not solution.proof
    assert solution.explanation.startswith(f"The model's answer is YURT, by this parse: “{wordplay}”")
    assert not any("YURT" in hint(solution, level) for level in Level if level < Level.ANSWER)


def test_an_answer_that_loses_is_shown_with_its_verdict(gemini):
    gemini.script("answer: YURT\ndefinition: competent\nwordplay: (BEER)* (*holding)")
    solution = solve(reliability=0.01)
    assert solution.answer != "YURT" and "The model's answer is YURT" in solution.explanation
    assert solution.model_answer["answer"] == "YURT" and len(gemini.requests) == 1


def test_an_answer_that_does_not_fit_is_shown_as_such(gemini):
    gemini.script("answer: ADEPT\nwordplay: it is so")
    solution = solve()
    assert solution.answer == "DEFT" and solution.explanation.endswith("ADEPT, which does not fit.")


def test_explain_shows_the_models_parse_of_the_given_answer(gemini):
    gemini.script("definition: competent\nwordplay: it is somehow so", "I give up.")
    solution = cluewright.explain(CLUE, "YURT", settings=Settings(preset="hybrid"))
    assert "it is somehow so" in solution.explanation and not solution.explanation.startswith("The model")
