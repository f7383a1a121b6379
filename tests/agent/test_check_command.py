"""`cluewright check`."""

import json
from pathlib import Path

import pytest

from cluewright.agent.cli import main

ABLE = "Beer holding bishop is competent (4)"
EXAMPLE = Path(__file__).parents[2] / "docs/example.xd"


def test_only_a_fault_gives_status_1(capsys):
    assert main(["check", "Quiet tinsel (6)", "SILENT"]) == 1
    assert "missing_indicator: To get SILENT" in capsys.readouterr().out
    assert main(["check", ABLE, "able", "--parse", "B (bishop) in ALE (beer)", "--definition", "competent"]) == 0
    assert "no fault found, and proved" in capsys.readouterr().out


def test_json_has_the_fields_of_explain_and_the_faults(capsys):
    main(["explain", ABLE, "ABLE", "--json"])
    main(["check", ABLE, "ABLE", "--json"])
    explained, checked = map(json.loads, capsys.readouterr().out.splitlines())
    assert checked == explained | {"faults": []}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([ABLE], "give either"),
        ([ABLE, "1234"], "no letters"),
        ([ABLE, "ABLE", "--parse", "B (bishop in ALE"], "B >>>(bishop"),
        ([ABLE, "ABLE", "--definition", "competent"], "parse"),
        ([ABLE, "ABLE", "--parse", "B in ALE", "--definition", "clever"], "not in the clue"),
        (["--file", str(EXAMPLE), "--parse", "B"], "one clue"),
        (["--file", "nowhere.puz"], "nowhere.puz"),
    ],
)
def test_bad_input_is_named(capsys, words, cause):
    assert main(["check", *words]) == 2
    assert cause in capsys.readouterr().err


def test_a_file_has_a_result_for_each_row(tmp_path, capsys):
    rows = [
        {"clue": "Rodents climbing for celebrity", "enumeration": "5", "answer": "STAR", "direction": "across"},
        {"clue": ABLE, "answer": "ABLE", "parse": "B (bishop"},
        {"clue": ABLE},
        {"clue": ABLE, "answer": "ABLE", "parse": "ALE in B"},
    ]
    (path := tmp_path / "clues.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert main(["check", "--file", str(path), "--json", "--workers", "1"]) == 0
    both, unread, unanswered, wrong = map(json.loads, capsys.readouterr().out.splitlines())
    assert [fault["code"] for fault in both["faults"]] == ["enumeration", "direction"]
    assert ">>>" in unread["error"] and "no answer" in unanswered["error"]
    assert wrong["faults"][0]["code"] == "wrong_letters"


def test_a_puzzle_is_checked_with_or_without_the_option(capsys):
    assert main(["check", str(EXAMPLE), "--workers", "1"]) == 0
    assert "Faults in 0 of 4 clues\nDevices: " in capsys.readouterr().out
    assert main(["check", "--file", str(EXAMPLE), "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["entries"][0]["answer"] == "CARPET"
