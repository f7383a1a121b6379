"""Recording a solve, and the `cluewright trace` commands."""

import io
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gemini_server as server
import pytest
from sample_clue import CLUE, FLAWED, PROOF, Scripted, play

from cluewright.agent.cli import main
from cluewright.evals.harness import evaluate
from cluewright.formats.typed import read_clue
from cluewright.graphs.traces.record import record_clue
from cluewright.graphs.traces.store import find_traces, load_trace
from cluewright.models.roles import Stage, Team
from cluewright.models.settings import Settings

PAPER = Settings(preset="paper", samples=3, wordplays=2, concurrency=1)


@pytest.fixture
def trace(capsys):
    def command(*words, status=0):
        capsys.readouterr()
        assert main(["trace", *map(str, words)]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in words else printed.out

    return command


def record(drafts, **candidates):
    roles = Scripted(drafts, **candidates)
    return record_clue(read_clue(CLUE), Team(Settings(), (Stage(roles, roles, roles),)))[1]


def verdicts(name="last"):
    steps = [step for step in load_trace(name).steps if step["node"] == "verify"]
    return [step["output"]["attempts"][0]["drafts"][-1]["proved"] for step in steps]


def test_a_single_solve_is_recorded_node_by_node(trace):
    assert main(["solve", CLUE]) == 0
    steps = trace("show", "last", "--json")["steps"]
    assert [(step["node"], *step["next"]) for step in steps] == [
        ("read", "candidates"),
        ("candidates", "wordplay"),
        ("wordplay", "attempt"),
        ("attempt", "review"),
        ("formalise", "verify"),
        ("verify", "__end__"),
        ("review", "decide"),
        ("decide", "__end__"),
    ]
    assert all(step["seconds"] > 0 for step in steps) and steps[4]["parent"] == 4
    assert steps[0]["input"]["clue"] == CLUE[:-4] and steps[-1]["output"]["answer"] == "ABLE"
    assert "ABLE" in trace("list") and "def proof" in trace("show")
    assert '"draft"' in trace("show", "--step", "formalise", "--full")


def test_a_file_is_recorded_only_on_request(tmp_path):
    (clues := tmp_path / "clues.txt").write_text(f"{CLUE}\n{CLUE}\n")
    assert main(["solve", "--file", str(clues), "--workers", "1"]) == main(["solve", CLUE, "--no-trace"]) == 0
    assert find_traces().headings == []
    assert main(["solve", "--file", str(clues), "--workers", "1", "--trace"]) == 0
    assert len(find_traces().headings) == 2


def test_show_gives_prompts_replies_hints_and_the_diff_of_a_rewrite(gemini, trace):
    play(gemini, ["ABLE\n\x1b[2J"], lambda request: PROOF if "refused that proof" in request.text else FLAWED)
    record_clue(read_clue(CLUE), PAPER)
    shown = trace("show")
    assert "Solve this cryptic clue" in shown and "Let me think." in shown and "hint: " in shown
    assert (
        '-    assert is_abbreviation("bishop", "Q")' in shown and '+    assert is_abbreviation("bishop", "B")' in shown
    )
    assert "\x1b" not in shown and server.KEY not in trace("show", "--full")


def test_show_marks_what_it_cuts_and_full_gives_it_all(gemini, trace):
    play(gemini, ["ABLE"], lambda request: FLAWED)
    record_clue(read_clue(CLUE), PAPER)
    shown = trace("show")
    assert "characters; --full gives all" in shown and "unchanged" in shown
    (decide,) = trace("show", "--step", "decide", "--json")["steps"]
    assert len(decide["input"]["calls"]) + decide["cut"]["calls"] == len(gemini.requests)
    steps = trace("show", "--full", "--json")["steps"]
    assert len(steps[-1]["input"]["calls"]) == len(gemini.requests) and not any("cut" in step for step in steps)
    roles = [[call["role"] for call in step["input"]["calls"]] for step in steps if step["node"] == "verify"]
    assert max(each.count("formaliser") for each in roles) == 3
    kept = {"\n".join(turn["text"] for turn in each["messages"]) for step in steps for each in step.get("requests", [])}
    assert kept == {request.text for request in gemini.requests}


def test_the_terminal_shows_failures_and_warns_before_a_fork_calls_a_model(gemini, trace, capsys):
    gemini.script(server.error(500))
    record_clue(read_clue(CLUE), PAPER.model_copy(update={"retries": 0}))
    assert "3 of 3 calls failed" in trace("list", "failed") and "call failed: HTTP 500" in trace("show")
    assert main(["trace", "replay"]) == 0
    assert capsys.readouterr().err.startswith(f"This fork may call {server.MODEL}")


def test_a_chat_turn_shows_its_tool_call_and_reply(gemini, trace, monkeypatch):
    gemini.script(server.tool_call("is_anagram", letters="listen", word="silent"), "Yes, it is.")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"tell me whether listen rearranges to silent")))
    assert main(["chat", "--model", server.MODEL]) == 0
    shown = trace("show")
    assert "is_anagram({" in shown and "[tool]" in shown and "Yes, it is." in shown
    assert "only a solve" in trace("replay", status=2)


def test_a_chats_failed_call_is_a_failure(gemini, trace, monkeypatch, tmp_path):
    gemini.script(server.error(500, server.KEY))
    (config := tmp_path / "hasty.toml").write_text("preset = 'hybrid'\nretries = 0")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"tell me whether listen rearranges to silent")))
    assert main(["chat", "--config", str(config)]) == 0
    assert "call failed: HTTP 500" in trace("show") and server.KEY not in trace("show", "--full")


def test_a_hybrid_solve_shows_its_tool_calls_and_forks_from_any_step(gemini, trace):
    asked = server.tool_call("is_anagram", letters="listen", word="silent")
    gemini.respond = lambda request: asked if request.tool_names and not request.tool_results else "answer: DOOMDOG"
    state, name = record_clue(read_clue("Fate and pet make gloomy pooch (7)"), Settings(preset="hybrid", sure=1))
    assert "is_anagram({" in trace("show") and "[tool]" in trace("show")
    assert trace("why", name, "DOOMDOG", "--json")["notes"] == []
    for step in load_trace(name).steps:
        assert trace("replay", name, "--from", step["number"], "--json")["answer"] == state["answer"]


def test_a_run_that_raises_is_still_recorded_without_the_errors_text(trace):
    with pytest.raises(IndexError):
        record([], ABLE=0.9)
    assert "stopped: IndexError" in trace("list") and "error: IndexError" in trace("show")
    assert "not of a finished solve" in trace("why", "last", "ABLE", status=2)


def test_a_store_that_cannot_be_written_does_not_stop_a_solve(isolated_home, capsys):
    isolated_home.mkdir()
    (isolated_home / "traces").write_text("in the way")
    assert main(["solve", CLUE]) == 0
    printed = capsys.readouterr()
    assert "ABLE" in printed.out and "not saved" in printed.err


def test_why_names_where_the_engine_lost_an_answer(trace):
    state, name = record_clue(read_clue("Vehicle and dog make floor covering (6)"))
    assert trace("why", name, "carpet", "--json")["stage"] == "first"
    assert trace("why", name, "QZXJKV", "--json")["stage"] == "not in the vocabulary"
    assert trace("why", name, "FJORDS", "--json")["stage"] == "cut from the shortlist"
    second = trace("why", name, state["candidates"][1]["answer"], "--json")
    assert second["stage"] in ("outranked", "no parse") and second["place"] == 2
    assert second["scores"]["confidence"] < second["winner"]["scores"]["confidence"]
    assert "rank by definition" in trace("why", name, "FJORDS")
    assert "asks for 6" in trace("why", name, "RUG", status=2)


def test_why_names_where_a_model_lost_an_answer(gemini, trace):
    play(gemini, ["DEFT", "DEFT", "ABLE", "QZXJ"], lambda request: FLAWED)
    record_clue(read_clue(CLUE), PAPER.model_copy(update={"samples": 4}))
    refused = trace("why", "last", "ABLE", "--json")
    assert (refused["stage"], refused["scores"]["samples"]) == ("proof refused", 1) and refused["hints"]
    assert trace("why", "last", "GOOD", "--json")["stage"] == "never sampled"
    assert trace("why", "last", "QZXJ", "--json")["stage"] == "not in the vocabulary"


def test_a_replay_from_any_step_without_edits_ends_the_same(trace):
    state, name = record_clue(read_clue(CLUE))
    for step in load_trace(name).steps:
        fork = trace("replay", name, "--from", step["number"], "--json")
        assert [fork[key] for key in ("answer", "confidence", "proof")] == [
            state["answer"],
            state["confidence"],
            state["proof"],
        ]
    assert load_trace("last").heading["forked_from"].startswith(name)
    assert trace("replay", "last", "--json")["proved"]


def test_replay_takes_an_edited_candidate(trace):
    name = record([FLAWED], DEFT=0.5, GOOD=0.2)
    fork = trace("replay", name, "--candidate", "able", "--json")
    assert (fork["answer"], fork["proved"]) == ("ABLE", True)
    assert trace("show", name, "--json")["result"]["answer"] == "DEFT"


def test_replay_takes_an_edited_proof_and_setting(trace, tmp_path):
    (good := tmp_path / "good.py").write_text(PROOF)
    (bad := tmp_path / "bad.py").write_text(FLAWED)
    name = record([FLAWED], ABLE=0.9)
    assert verdicts(name) == [False] * 3
    assert trace("replay", name, "--from", 7, "--proof", good, "--json")["proof"].strip() == PROOF.strip()
    assert verdicts() == [False, True]
    assert not trace("replay", name, "--proof", bad, "--set", "rewrites=0", "--json")["proved"]
    assert verdicts() == [False]
    assert "no such setting" in trace("replay", name, "--set", "efort=2", status=2)
    assert "no step" in trace("replay", name, "--from", "verfy", status=2)


def test_replaying_one_attempt_keeps_the_rest_of_its_round_and_calls_no_model_again(gemini, trace, tmp_path):
    play(gemini, ["ABLE"], lambda request: FLAWED)
    record_clue(read_clue(CLUE), PAPER.model_copy(update={"cache": False}))
    (good := tmp_path / "good.py").write_text(PROOF)
    calls = len(gemini.requests)
    assert trace("replay", "last", "--from", "formalise", "--proof", good, "--json")["proved"]
    assert len(gemini.requests) == calls
    assert trace("why", "last", "ABLE", "--json")["scores"]["attempts"] == 2


def test_a_trace_from_elsewhere_cannot_choose_a_model_to_call(gemini, trace, tmp_path):
    record_clue(read_clue(CLUE), PAPER.model_copy(update={"cache": False}), path=(sent := tmp_path / "sent.sqlite"))
    calls = len(gemini.requests)
    assert "name it" in trace("replay", sent, status=2)
    assert trace("replay", sent, "--preset", "offline", "--json")["answer"] == "ABLE"
    assert len(gemini.requests) == calls


def test_any_clue_of_a_run_opens_as_a_trace(trace, tmp_path):
    (clues := tmp_path / "clues.csv").write_text(f"clue,answer\n{CLUE},ABLE\n{CLUE},QZXJ\n")
    folder = evaluate(clues, workers=1).folder
    assert trace("why", f"{folder}:2", "--json")["stage"] == "not in the vocabulary"
    assert trace("show", folder / "traces" / "2.sqlite", "--json")["result"]["answer"] == "ABLE"
    assert "no clue in row 3" in trace("show", f"{folder}:3", status=2)


def test_a_clue_that_broke_the_solver_opens_as_a_trace_too(trace, tmp_path, monkeypatch):
    monkeypatch.setattr("cluewright.models.engine_roles.rank", lambda *_: 1 / 0)
    (clues := tmp_path / "clues.csv").write_text(f"clue,answer\n{CLUE},ABLE\n")
    assert "error: ZeroDivisionError" in trace("show", f"{evaluate(clues, workers=1).folder}:1")


def test_prune_keeps_what_it_is_told_to(trace):
    names = [record([PROOF], ABLE=0.9) for _ in range(3)]
    assert "--keep" in trace("prune", status=2)
    assert trace("prune", "--older-than", 1, "--json")["deleted"] == 0
    assert trace("prune", "--keep", 1, "--json")["deleted"] == 2
    assert [heading["id"] for heading in find_traces().headings] == names[-1:]


def test_a_missing_or_damaged_trace_is_a_one_line_error(trace):
    assert "no traces yet" in trace("show", status=2)
    name = record([PROOF], ABLE=0.9)
    assert "no trace has the ID" in trace("show", "../*", status=2)
    load_trace(name).path.write_bytes(b"not a database" * 100)
    assert "cannot read the trace" in trace("show", name, status=2)
    assert find_traces().headings == []


def test_two_processes_record_at_once(tmp_path):
    (clues := tmp_path / "clues.txt").write_text(f"{CLUE}\n" * 15)
    command = [sys.executable, "-m", "cluewright", "solve", "--file", clues, "--trace", "--workers", "1"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in processes] == [0, 0]
    assert [heading["result"]["answer"] for heading in find_traces(limit=None).headings] == ["ABLE"] * 30


def test_each_graph_is_drawn_and_can_be_served_by_langgraph_dev(trace):
    assert "formalise" in trace("graph") and "-->" in trace("graph")
    for name, place in json.loads((Path(__file__).parents[3] / "langgraph.json").read_text())["graphs"].items():
        module, attribute = place.split(":")
        graph = getattr(import_module(module), attribute)
        assert graph.checkpointer is None and graph.get_input_jsonschema()["properties"]
        assert "__start__" in trace("graph", name)
