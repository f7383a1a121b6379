"""Traces and a run that release 0.1.0 stored still open whole."""

import json
import shutil
from pathlib import Path
from typing import NotRequired, TypedDict

import pytest
from sample_clue import PROOF, play
from sample_rows import ROWS, save

from cluewright.agent.cli import main
from cluewright.evals.harness import evaluate
from cluewright.graphs.traces.store import load_trace
from cluewright.graphs.traces.stored import filled, stored_settings

RELEASED = Path(__file__).parents[2] / "released"
PROVED, MISSED, PAPER, CHAT = "889ab293", "c46ba2d7", "62cbf617", "58e02bb8"


@pytest.fixture
def command(isolated_home, capsys):
    shutil.copytree(RELEASED / "traces", isolated_home / "traces")

    def run(*words, status=0):
        capsys.readouterr()
        assert main(list(map(str, words))) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if "--json" in words else printed.out

    return run


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "run", tmp_path / "run")


def test_they_are_listed_and_shown(command):
    assert [line.split()[0] for line in command("trace", "list").splitlines()[1:]] == [CHAT, PAPER, MISSED, PROVED]
    assert "def proof" in command("trace", "show", PROVED)
    assert "LISTLESSLY 12%" in command("trace", "show", MISSED, "--full")
    assert "is_anagram" in command("trace", "show", CHAT)
    shown = command("trace", "show", PAPER)
    assert all(text in shown for text in ("Solve this cryptic clue", "cut off", "hint: ", "+    assert is_abbrev"))
    assert len(command("trace", "show", PAPER, "--json")["steps"]) == 27


def test_why_reads_them(command):
    assert command("trace", "why", PROVED, "ABLE", "--json")["stage"] == "first"
    second = command("trace", "why", MISSED, "PROVIDENCE", "--json")
    assert (second["place"], second["winner"]["answer"]) == (2, "LISTLESSLY")
    refused = command("trace", "why", PAPER, "DEFT", "--json")
    assert (refused["stage"], refused["scores"]["attempts"]) == ("proof refused", 2) and refused["hints"]


@pytest.mark.parametrize("name", [PROVED, PAPER])
def test_they_fork_from_every_step(command, gemini, name):
    play(gemini, ["ABLE"])
    for step in load_trace(name).steps:
        fork = command("trace", "replay", name, "--from", step["number"], "--json")
        assert (fork["answer"], fork["proved"]) == ("ABLE", True), step["number"]
        assert fork.get("verdict", "proved") == "proved"


def test_they_fork_with_an_edit(command, tmp_path):
    (proof := tmp_path / "proof.py").write_text(PROOF)
    assert command("trace", "replay", PROVED, "--from", "verify", "--proof", proof, "--json")["proved"]
    assert command("trace", "replay", MISSED, "--candidate", "doomscroll", "--json")["answer"] == "DOOMSCROLL"


def test_the_run_gives_its_figures_report_traces_and_comparisons(command, folder, tmp_path):
    stored, today = json.loads((folder / "summary.json").read_text()), command("eval", folder, "--json")
    for name in ("clues", "top1", "top5", "proved", "proved_precision", "brier", "lost"):
        assert today[name] == stored[name]
    assert "3 right, 1 wrong" in command("eval", folder) and "QZXJKV" in (folder / "report.html").read_text()
    assert command("trace", "why", f"{folder}:4", "--json")["stage"] == "not in the vocabulary"
    assert command("trace", "show", f"{folder}:2", "--json")["result"]["answer"] == "RED TAPE"
    theirs = save(tmp_path / "theirs.jsonl", [row | {"prediction": "ABLE"} for row in ROWS])
    assert command("eval", "compare", folder, theirs, "--json")["pairs"][0]["difference"] == -0.5


def test_the_run_resumes_only_under_the_solver_that_began_it(command, folder, tmp_path):
    data, results = save(tmp_path / "clues.jsonl", ROWS), folder / "results.jsonl"
    results.write_text(begun := "".join(results.read_text().splitlines(keepends=True)[:2]))
    assert "code" in command("eval", data, "--out", folder, "--workers", 1, status=2)
    assert results.read_text() == begun

    manifest = json.loads((folder / "run.json").read_text())
    manifest["sha256"] = evaluate(data, workers=1).manifest["sha256"]
    (folder / "run.json").write_text(json.dumps(manifest))
    assert command("eval", data, "--out", folder, "--workers", 1, "--json")["clues"] == 4
    assert results.read_text().startswith(begun)


def test_missing_fields_are_filled_and_unknown_ones_do_no_harm():
    class Inner(TypedDict):
        old: int
        new: list[str]
        maybe: str | None
        optional: NotRequired[int]

    class Outer(TypedDict):
        inner: list[Inner]

    stored = {"inner": [{"old": 1, "gone": 2}]}
    assert filled(Outer, stored) == {"inner": [{"old": 1, "gone": 2, "new": [], "maybe": None}]}
    settings = stored_settings({"effort": 3, "gone": 1, "judge": {"temperature": 0, "gone": 1}})
    assert (settings.effort, settings.judge.temperature) == (3, 0)
