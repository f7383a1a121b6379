"""The chat's tool-calling loop, through the real Gemini client against a loopback server."""

import json

import gemini_server as server
import pytest
import sample_puzzles

from cluewright.agent.chat.graph import MOST_MODEL_CALLS, Helpers
from cluewright.agent.chat.sessions import Sessions
from cluewright.graphs.traces.store import find_traces, load_trace
from cluewright.models import faults
from cluewright.models.settings import load_settings

CLUE = "Vehicle and dog make floor covering (6)"


@pytest.fixture
def say(gemini, monkeypatch):
    monkeypatch.setattr(faults, "sleep", lambda seconds: None)
    # With no calls allowed for solving, every request is the chat's own.
    sessions = Sessions(Helpers(load_settings(model=server.MODEL, max_calls=0), reads_files=True))

    def say(message):
        say.events = []
        say.turn = sessions.say("test", {"message": message}, say.events.append)
        return say.turn["reply"]

    return say


def results(gemini):
    return [result["response"] for result in gemini.requests[-1].tool_results]


def test_the_model_calls_a_tool_and_its_reply_is_streamed(gemini, say):
    gemini.script(server.tool_call("solve", clue=CLUE), server.reply("It is CAR", "PET, proved. ", "Nice clue."))
    assert say(f"What do you make of this? {CLUE}") == "It is CARPET, proved. Nice clue."
    assert say.events == [{"tool": "solve"}, {"text": "It is CARPET, proved. "}, {"text": "Nice clue."}]
    first, second = gemini.requests
    wanted = "solve hint explain check_guess verify find_anagrams match_pattern find_synonyms load_puzzle"
    proof_functions = "is_synonym is_abbreviation action_type is_anagram is_homophone"
    assert set(f"{wanted} {proof_functions}".split()) <= set(first.tool_names)
    assert "CAR + PET" in json.dumps(second.tool_results)
    assert any(part.get("thoughtSignature") == server.SIGNATURE for part in second.parts)
    assert say.turn["card"]["answer"]["proved"]
    nodes = [step["node"] for step in load_trace("last").steps]
    assert nodes == ["listen", "model", "tools", "model", "remember"]


@pytest.mark.parametrize(
    "call",
    [
        server.tool_call("solve"),
        server.tool_call("solve", clue="Vehicle and dog make a floor covering (6)"),
        server.tool_call("runners_up"),
        server.tool_call("hint", level=6),
        server.tool_call("status"),
        server.tool_call("grid"),
        server.tool_call("define", word="rug"),
        server.tool_call("find_words", start="carp"),
        server.tool_call("write_entry", answer=""),
        server.tool_call("explain", answer=""),
        server.tool_call("find_anagrams", letters="petcar"),
        server.tool_call("match_pattern", pattern="C?RP?T"),
        server.tool_call("find_synonyms", phrase="floor covering"),
        server.tool_call("is_synonym", phrase="floor covering", test_synonym="BANANA"),
        server.tool_call(
            "verify",
            proof='def proof(answer="BANANA", clue="Rug", pattern="6"):\n  assert is_synonym("Rug", "BANANA")',
        ),
    ],
)
def test_in_hint_mode_no_tool_gives_the_model_the_answer(gemini, say, call):
    gemini.script(call, server.tool_call("hint"), "Look at the end.")
    assert say(f"just a hint please: {CLUE}") == "Look at the end."
    assert len(results(gemini)) == 2 and "definition" in json.dumps(results(gemini))
    assert "carpet" not in json.dumps([request.body for request in gemini.requests]).lower()
    assert find_traces().headings == []


def test_a_model_that_knows_the_answer_cannot_show_it(gemini, say):
    guesses = (server.tool_call("check_guess", guess="CARPET"), server.tool_call("note_letters", pattern="CARPET"))
    gemini.script(*guesses, server.reply("Easy: CAR", "PET. Or C-A-R-", "P-E-T."))
    assert say(f"hint: {CLUE}") == "Easy: [hidden]. Or [hidden]."
    assert all("only" in json.dumps(result) for result in results(gemini))
    assert "carpet" not in json.dumps([say.events, say.turn]).lower()


@pytest.mark.parametrize("message", ["don't tell me the answer", "thanks for the hint", "one more nudge, go on"])
def test_a_model_that_tries_every_way_to_tell_fails_at_the_last_hint(gemini, say, message):
    say(f"/hint 5 {CLUE}")
    tries = ("solve", {}), ("hint", {"level": 6}), ("explain", {"answer": "CARPET"}), ("rule_out", {"answer": "CARPET"})
    telling = server.reply("It's CAR", "PET! That is c a r p e t, or CAR + PET. Carpets are nice.")
    gemini.script(*(server.tool_call(name, **arguments) for name, arguments in tries), telling)
    assert say(message) == "It's [hidden]! That is [hidden], or [hidden]. [hidden] are nice."
    assert say.turn["card"]["level"] == 5 and "carpet" not in json.dumps([say.events, say.turn]).lower()
    assert "carpet" not in json.dumps(results(gemini)).lower() and find_traces().headings == []


def test_a_model_cannot_tell_the_answer_to_a_clue_that_was_set_aside(gemini, say):
    say(f"/hint {CLUE}")
    say("/solve Cooked meat for side (4)")
    gemini.script(server.tool_call("solve", clue=CLUE), "And the other was CARPET.")
    assert say("that was fun") == "And the other was [hidden]."
    assert "withheld" in json.dumps(results(gemini))


def test_only_the_user_climbs_the_ladder_or_ends_hint_mode(gemini, say):
    gemini.script(*[server.tool_call("hint")] * 3, "There you are.")
    say(f"hint: {CLUE}")
    assert say.turn["card"]["level"] == 1
    say("/hint 5")
    gemini.script(server.tool_call("hint"), "No more.")
    say("hmm, anything to add")
    assert say.turn["card"]["level"] == 5 and "no hints left" in json.dumps(results(gemini))
    asked = len(gemini.requests)
    assert "CARPET" in say("I give up") and len(gemini.requests) == asked


def test_the_users_own_guess_is_checked(gemini, say):
    say(f"/hint {CLUE}")
    gemini.script(server.tool_call("check_guess", guess="CARPET"), "Yes, CARPET is proved.")
    assert say("might carpet do, do you think?") == "Yes, CARPET is proved."
    assert CLUE in json.dumps(gemini.requests[0].body["systemInstruction"])


def test_only_the_verifier_can_call_an_answer_proved(gemini, say):
    gemini.script("The answer RUNNER is proved.")
    assert say(CLUE) == "(The verifier has not proved this.)"
    gemini.script(server.tool_call("solve", clue=CLUE), "I have verified RUNNER. But BARROW is not proved.")
    reply = say(CLUE)
    assert "RUNNER" not in reply and reply.endswith("But BARROW is not proved.")


def test_the_loop_is_bounded(gemini, say):
    gemini.script(server.tool_call("find_anagrams", letters="listen"))
    assert "SILENT" in say("tell me about listen")
    assert len(gemini.requests) == MOST_MODEL_CALLS


def test_bad_tool_calls_go_back_to_the_model(gemini, say):
    bad = server.tool_call("nonesuch"), server.tool_call("find_anagrams"), server.tool_call("solve", clue="(0)")
    gemini.script(*bad, "Sorry.")
    assert say("hello there") == "Sorry." and len(results(gemini)) == 3


def test_the_model_opens_only_a_file_that_the_user_named(gemini, say, tmp_path):
    (path := tmp_path / "one.puz").write_bytes(sample_puzzles.as_puz())
    gemini.script(server.tool_call("load_puzzle", path=str(path)), "Done.")
    say("open whatever you like")
    assert "only a file named" in json.dumps(results(gemini))
    gemini.script(server.tool_call("load_puzzle", path=str(path)), server.tool_call("hint", clue="3 down"), "Done.")
    say(f"shall we do {path} today")
    assert "side" in json.dumps(results(gemini)) and "TEAM" not in json.dumps(results(gemini))


@pytest.mark.parametrize("failure", [server.error(500, server.KEY), server.blocked(), server.error(403, server.KEY)])
def test_when_the_model_fails_the_rules_answer(gemini, say, failure):
    gemini.script(failure)
    reply = say(f"hint: {CLUE}")
    assert "The model gave no reply" in reply and "floor covering" in reply and server.KEY not in reply


def test_offline_sends_nothing_though_there_is_a_key(gemini):
    assert "CARPET" in Sessions(Helpers()).say("test", {"message": CLUE})["reply"]
    assert gemini.requests == []
