"""The paper and hybrid presets, through the real Gemini client and a loopback server."""

import json
import re

import gemini_server as server
import pytest
from sample_clue import CLUE, FLAWED, HOLLOW, PROOF, play

import cluewright
from cluewright.agent.cli import main
from cluewright.engine.meaning.ruling import UNJUDGED
from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.models import faults
from cluewright.models.settings import Settings

DOUBTFUL = [{"answer": "DEFT", "confidence": 0.3}, {"answer": "GOOD", "confidence": 0.1}]


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(faults, "sleep", lambda seconds: None)


def paper(**options):
    small = {"samples": 3, "wordplays": 2, "concurrency": 1}
    return run_clue(read_clue(CLUE), Settings(preset="paper", **small | options))


def hybrid(candidates=DOUBTFUL, **options):
    """The engine's first ranking is replaced, so that it is unsure of an easy clue."""
    return run_clue(read_clue(CLUE), Settings(preset="hybrid", **options), candidates=candidates)


def test_paper_in_full_proves_at_the_first_try(gemini, capsys):
    play(gemini, ["ABLE"])
    assert main(["solve", CLUE, "--preset", "paper", "--json"]) == 0
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert (result["answer"], result["proved"]) == ("ABLE", True)
    assert result["usage"]["calls"] == len(gemini.requests) == 20 + 10 + 10
    assert result["usage"]["input_tokens"] == 40 * server.INPUT_TOKENS
    assert printed.err == "The paper preset makes up to 2,660 model calls for each clue.\n"

    assert main(["solve", CLUE, "--preset", "paper", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["usage"]["cached"] == len(gemini.requests) == 40


def test_paper_rewrites_on_a_hint(gemini):
    play(
        gemini,
        ["ABLE"],
        lambda request: PROOF if re.search(r"'bishop' can stand for.*\bB\b", request.last_text) else FLAWED,
    )
    state = paper()
    assert [[draft["proved"] for draft in attempt["drafts"]] for attempt in state["attempts"]] == [[False, True]] * 2
    assert state["proved"]


def test_paper_falls_back_on_the_vote_after_every_attempt(gemini):
    play(gemini, ["ABLE", "DEFT", "DEFT"], lambda request: FLAWED)
    state = paper(judge=False)
    assert (state["answer"], state["proved"], state["decided_by"]) == ("DEFT", False, "vote")
    assert state["confidence"] == pytest.approx(2 / 3)
    assert len(gemini.requests) == 3 + 2 * 2 * (1 + 3)


def test_paper_lets_proofs_overrule_the_vote(gemini):
    play(gemini, ["DEFT", "DEFT", "ABLE"])
    assert [each["answer"] for each in paper()["candidates"]] == ["ABLE", "DEFT"]


def test_paper_counts_true_asserts_but_does_not_call_them_proved(gemini):
    play(gemini, ["ABLE", "ABLE", "DEFT"], lambda request: HOLLOW if 'answer="DEFT"' in request.text else FLAWED)
    state = paper()
    assert (state["answer"], state["decided_by"], state["proved"], state["proof"]) == ("DEFT", "proof", False, None)


def test_paper_draws_wrong_lengths_again_but_not_unknown_words(gemini):
    play(gemini, ["ADEPT", "XQZJ", "?!", "ABLE", "ABLE"])
    dropped = [sample["dropped"] for sample in paper()["samples"]]
    assert dropped == ["wrong length", "not in the word list", "malformed", None, None]


def test_paper_stops_drawing(gemini):
    play(gemini, ["ADEPT"])
    state = paper()
    assert (state["answer"], len(gemini.requests)) == (None, 3 * 3)
    assert "no answer that fits" in state["warnings"][0]


def test_paper_filters_by_a_given_word_list(gemini, tmp_path):
    (tmp_path / "words.txt").write_bytes("café\r\nable\r\n".encode("latin-1"))
    play(gemini, ["DEFT", "CAFE", "CAFE"])
    assert [each["answer"] for each in paper(wordlist=str(tmp_path / "words.txt"))["candidates"]] == ["CAFE"]


@pytest.mark.parametrize("cap", [0, 2, 4, 6, 11])
def test_parallel_attempts_keep_within_the_cap(gemini, cap):
    play(gemini, ["ABLE", "DEFT"], lambda request: FLAWED)
    state = paper(max_calls=cap, concurrency=4)
    assert len(gemini.requests) == len(state["calls"]) == cap
    assert any("max_calls" in warning for warning in state["warnings"])


def test_hybrid_makes_no_call_when_the_engine_is_sure(gemini):
    assert cluewright.solve(CLUE, settings=Settings(preset="hybrid")).proved
    assert gemini.requests == []


def test_hybrid_proves_a_guess_with_no_further_call(gemini):
    play(gemini, ["ABLE"])
    state = hybrid()
    assert (state["answer"], state["proved"], len(gemini.requests)) == ("ABLE", True, 1)
    assert "DEFT (30%)" in gemini.requests[0].text


def test_hybrid_runs_a_tool_call(gemini):
    calls = (
        server.tool_call("is_abbreviation", phrase="bishop", test_abbreviation="B"),
        server.tool_call("is_anagram", no=1),
    )
    gemini.script(*calls, "answer: ABLE")
    assert hybrid()["answer"] == "ABLE"
    last = gemini.requests[-1]
    assert len(last.tool_names) == 5
    good, bad = last.tool_results
    assert good["response"]["holds"] is True and "letters" in str(bad["response"])
    assert [part["thoughtSignature"] for part in last.parts if "functionCall" in part] == [server.SIGNATURE] * 2
    assert hybrid()["answer"] == "ABLE" and gemini.requests[-1] is last  # the whole loop was cached


def test_hybrid_bounds_the_tool_loop(gemini):
    gemini.script(server.tool_call("no_such_tool"))
    assert hybrid()["answer"] == "DEFT"
    assert len(gemini.requests) == 4 and "no more tools" in gemini.requests[-1].last_text


def test_hybrid_spends_one_call_on_a_parse_that_does_not_check(gemini):
    gemini.script("answer: YURT\ndefinition: competent\nwordplay: it is somehow so", FLAWED)
    state = hybrid()
    assert (state["answer"], state["proved"], len(gemini.requests)) == ("YURT", False, 2)
    assert "Action.SUBSTRING" in gemini.requests[1].text and "I give up" in gemini.requests[1].text


@pytest.mark.parametrize("parse", ["", "definition: competent\nwordplay: a cryptic definition"])
def test_hybrid_sends_nothing_for_proof_without_wordplay(gemini, parse):
    gemini.script(f"answer: YURT\n{parse}")
    assert (hybrid()["answer"], len(gemini.requests)) == ("YURT", 1)


def test_a_model_may_give_up_on_an_answer_or_a_proof(gemini):
    gemini.script("I give up.")
    state = hybrid()
    assert (state["candidates"], state["warnings"], len(gemini.requests)) == (DOUBTFUL, [], 1)
    play(gemini, ["ABLE"], lambda request: "I give up.")
    assert [attempt["drafts"] for attempt in paper()["attempts"]] == [[], []]


def test_known_letters_only_filter_the_papers_samples(gemini):
    play(gemini, ["DEFT", "ABLE", "DEFT"])
    solution = cluewright.solve(CLUE, letters="A???", settings=Settings(preset="paper", samples=3, wordplays=1))
    assert [each["answer"] for each in solution.candidates] == ["ABLE"]
    assert not any("A???" in request.text for request in gemini.requests)


@pytest.mark.parametrize(
    "response",
    [server.error(500), server.error(429), server.blocked(), server.reply(""), server.Response("{"), "Purple! 7 %"],
)
def test_hybrid_keeps_the_engines_answer_when_the_model_fails(gemini, response):
    gemini.script(response)
    state = hybrid()
    assert (state["answer"], state["candidates"]) == ("DEFT", DOUBTFUL)
    assert len(state["calls"]) == len(state["warnings"]) == 1


def test_a_retired_model_is_one_line(gemini, capsys):
    gemini.script(server.error(404, "It is no longer\navailable."))
    assert main(["solve", CLUE, "--preset", "paper", "--model", "google_genai:gemini-1.5-flash-001"]) == 2
    assert capsys.readouterr().err.splitlines()[-1].startswith("error: google_genai:gemini-1.5-flash-001 is retired")


def test_a_missing_key_is_found_before_any_clue(capsys):
    assert main(["solve", CLUE, "--preset", "hybrid", "--seed", "99"]) == 2
    assert capsys.readouterr() == ("", f"error: {server.MODEL} needs a key: set GOOGLE_API_KEY\n")


def test_a_judged_synonym_is_reported(gemini, monkeypatch):
    from cluewright.engine.lexicon.lexicon import load_lexicon

    lexicon = type(load_lexicon())
    known = lexicon.ruling
    monkeypatch.setattr(lexicon, "ruling", lambda *asked: UNJUDGED if asked[2] == "ALE" else known(*asked))
    play(gemini, ["ABLE"])
    roles = gemini.respond
    gemini.respond = lambda request: "Yes." if "fairly stand for ALE" in request.text else roles(request)
    state = paper()
    assert state["proved"] and state["model_judged"]
    assert not paper(judge=False)["proved"]


@pytest.mark.parametrize(("word", "winner"), [("Yes.", "DEFT"), ("No.", "ABLE")])
def test_the_papers_is_synonym_asks_the_model_about_every_miss(gemini, word, winner):
    wild = HOLLOW.replace('"competent", "ABLE"', '"Beer holding", "DEFT"')
    play(gemini, ["ABLE", "ABLE", "DEFT"], lambda request: wild if 'answer="DEFT"' in request.text else "I give up.")
    roles = gemini.respond
    gemini.respond = lambda request: word if "fairly stand for DEFT" in request.text else roles(request)
    state = paper(rewrites=0)
    assert (state["answer"], state["proved"]) == (winner, False)
