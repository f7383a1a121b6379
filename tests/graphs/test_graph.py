"""The clue graph with the engine, and with scripted roles where a wrong step is needed."""

import json
import random
import socket
from collections import Counter

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from sample_clue import CLUE, FLAWED, PROOF, Scripted

import cluewright
from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.models import decision
from cluewright.models.belief import fitted
from cluewright.models.roles import Stage, Team, best_first
from cluewright.models.settings import Settings
from cluewright.tools.verifier import verify


def run(drafts, **candidates):
    roles = Scripted(drafts, **candidates)
    return run_clue(read_clue(CLUE), Team(Settings(), (Stage(roles, roles, roles, proof_weight=2.0),)))


def test_the_engine_solves_and_proves():
    solution = cluewright.solve(CLUE, top=3)
    assert (solution.answer, solution.proved, solution.definition) == ("ABLE", True, "competent")
    assert verify(solution.proof).proved
    assert len(solution.candidates) == 3 and solution.candidates[0]["confidence"] == solution.confidence
    assert solution.usage["calls"] == 0


def test_the_compiled_graph_reads_typed_text_and_keeps_plain_data():
    state = cluewright.graph.invoke({"clue": "12A Bloody record bureaucracy (3,4)"})
    assert (state["answer"], state["direction"]) == ("RED TAPE", "across")
    assert json.loads(json.dumps(state)) == state


def test_a_checkpointer_sees_each_node():
    graph, config = cluewright.build_graph(InMemorySaver()), {"configurable": {"thread_id": "one"}}
    run_clue(read_clue(CLUE), graph=graph, config=config)
    steps = [node for snapshot in graph.get_state_history(config) for node in snapshot.next]
    assert steps[::-1] == ["__start__", "read", "candidates", "wordplay", "attempt", "review", "decide"]


def test_known_letters_bind_the_answer():
    solution = cluewright.solve(CLUE, letters="D???")
    assert all(each["answer"].startswith("D") for each in solution.candidates)
    assert solution.candidates and not solution.proved


def test_explain_keeps_the_given_answer():
    assert cluewright.explain(CLUE, "able").proved
    wrong = cluewright.explain(CLUE, "deft")
    assert (wrong.answer, wrong.proved, wrong.proof) == ("DEFT", False, None)
    assert wrong.confidence < 0.1
    with pytest.raises(cluewright.InputError, match="5 letters"):
        cluewright.explain(CLUE, "adept")


def test_solve_many_puts_an_error_in_a_bad_clues_place():
    first, bad, last = cluewright.solve_many([CLUE, "(4)", "Listen, shattered and quiet (6)"], workers=1)
    assert (first.answer, type(bad), last.answer) == ("ABLE", cluewright.InputError, "SILENT")


def test_offline_opens_no_connection_whatever_the_environment(gemini, monkeypatch):
    from langchain_core.tracers import langchain as tracing
    from langsmith.utils import get_env_var

    opened = []
    monkeypatch.setattr(socket.socket, "connect", lambda _, address: opened.append(address))
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_API_KEY", "a-key-for-tracing")
    monkeypatch.setenv("LANGSMITH_ENDPOINT", gemini.url)
    get_env_var.cache_clear()
    try:
        assert cluewright.solve(CLUE).answer == "ABLE"
        tracing.wait_for_all_tracers()
    finally:
        get_env_var.cache_clear()
    assert opened == []


def test_a_refused_draft_is_rewritten():
    state = run([FLAWED, PROOF], ABLE=0.9)
    first, second = state["attempts"][0]["drafts"]
    assert first["hints"] and not first["proved"]
    assert state["proved"] and state["proof"] == second["proof"]


def test_rewrites_are_bounded_and_the_vote_is_the_fallback():
    state = run([FLAWED], ABLE=0.9, DEFT=0.05)
    assert [len(attempt["drafts"]) for attempt in state["attempts"]] == [3]
    assert (state["answer"], state["proved"], state["decided_by"]) == ("ABLE", False, "vote")


def test_a_proof_settles_a_near_tie():
    state = run([PROOF], DEFT=0.5, ABLE=0.45)
    assert (state["answer"], state["proved"]) == ("ABLE", True)
    assert sum(each["confidence"] for each in state["candidates"]) == pytest.approx(0.95)


def test_a_proof_cannot_overrule_stronger_evidence():
    state = run([PROOF], DEFT=0.8, ABLE=0.1)
    assert (state["answer"], state["proved"], state["confidence"]) == ("DEFT", False, 0.8)


def test_no_candidate_gives_no_answer():
    state = run([PROOF])
    assert (state["answer"], state["confidence"], state["proved"], state["candidates"]) == (None, 0, False, [])


@pytest.mark.parametrize("seed", range(20))
def test_every_way_of_reweighing_leaves_ordered_probabilities(seed):
    chance = random.Random(seed)
    shares = [chance.random() ** 4 for _ in range(7)]
    candidates = best_first(
        {"answer": name, "confidence": share / sum(shares)} for name, share in zip("ABCDEF", shares, strict=False)
    )
    picked = chance.sample("ABCDEF", 3)
    by_proofs = decision.by_most_proofs(candidates, Counter({picked[0]: 2, picked[1]: 1}))
    assert [each["answer"] for each in by_proofs[:2]] == picked[:2]
    for ranked in (
        by_proofs,
        decision.by_evidence(candidates, picked[0], 20),
        fitted(Settings().role(), {"listed": seed}).mix(candidates, picked[0], "ABC"),
    ):
        confidences = [each["confidence"] for each in ranked]
        assert confidences == sorted(confidences, reverse=True) and 0 < sum(confidences) <= 1
        assert sorted(each["answer"] for each in ranked) == list("ABCDEF")
