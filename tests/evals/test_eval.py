"""`cluewright eval`: reading, marking, resuming, sharding and comparing."""

import csv
import json
import signal
import subprocess
import sys
import time
import tracemalloc
import zipfile
from pathlib import Path

import gemini_server as server
import pytest
from sample_clue import FLAWED, HOLLOW, play
from sample_rows import ROWS, save

from cluewright.agent.cli import main
from cluewright.evals import scoring
from cluewright.evals.harness import evaluate
from cluewright.evals.report import write_report
from cluewright.evals.runs import Run, writing
from cluewright.evals.summary import summarise


@pytest.fixture
def data(tmp_path):
    return save(tmp_path / "clues.jsonl", [row | {"publisher": "Ours"} for row in ROWS])


@pytest.fixture
def run(capsys):
    def command(*words):
        assert main(["eval", *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return command


@pytest.fixture
def score(run):
    return lambda *words: run(*words, "--workers", 1)


@pytest.fixture
def refusal(capsys):
    def command(*words):
        assert main(["eval", *map(str, words)]) == 2
        return capsys.readouterr().err.splitlines()[-1]

    return command


def untimed(value):
    if not isinstance(value, dict):
        return value
    return {key: untimed(each) for key, each in value.items() if not key.startswith(("seconds", "run"))}


def test_it_reports_the_figures_with_intervals_and_breakdowns(data, score):
    summary = score(data)
    assert [summary[name] for name in ("clues", "top1", "top1_quick", "top1_hard", "top5")] == [4, 0.75, 1, 0.5, 0.75]
    assert summary["intervals"]["top1"] == pytest.approx([0.3006, 0.9544], abs=1e-3)
    assert summary["lost"] == {"not in the vocabulary": 1}
    assert summary["by"]["publisher"]["Ours"]["clues"] == 4
    assert summary["by"]["device"]["container"]["top1"] > 0
    assert summary["by"]["answer"]["not seen in training"]["top1"] < 1
    assert summary["methods"] == {}


def test_a_stored_run_is_shown_again_for_people(data, score, capsys):
    folder = score(data, "--limit", 2)["run"]
    assert main(["eval", folder]) == 0
    printed = capsys.readouterr().out
    assert "2 clues: 2 right, 0 wrong, 0 failed" in printed and "34.2%–100.0%" in printed


def test_each_data_sets_own_format_gives_the_same_figures(data, score, tmp_path):
    official = [
        {
            "clue": f"{row['clue']} ({row['enumeration']})",
            "enumeration": f"({row['enumeration']})",
            "answer": row["answer"].lower(),
            "quick": row["quick"],
            "publisher": "Ours",
        }
        for row in ROWS
    ]
    with zipfile.ZipFile(tmp_path / "cryptonite.zip", "w") as archive:
        archive.write(save(tmp_path / "val", official), "cryptonite-val.jsonl")
        archive.writestr("cryptonite-test.jsonl", "")
    wordplay = [
        {"clue": f"{{{row['clue']}}}", "pattern": row["enumeration"], "answer": row["answer"], "is_quick": row["quick"]}
        | {"publisher": "Ours", "wordplay": "as written"}
        for row in ROWS
    ]
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [[*map(str.title, ROWS[0]), "Publisher"], *([*row.values(), "Ours"] for row in ROWS)]
        )

    expected = untimed(score(data))
    assert untimed(score(tmp_path / "cryptonite.zip", "--split", "val")) == expected
    explained = save(
        tmp_path / "explained.jsonl", [row | {"publisher": "Ours", "wordplay": "as written"} for row in ROWS]
    )
    assert untimed(score(save(tmp_path / "wordplay.jsonl", wordplay))) == untimed(score(explained))
    assert untimed(score(tmp_path / "sheet.csv")) == expected


def test_the_gold_answer_has_no_effect_on_the_solver(tmp_path):
    rows = [ROWS[0] | {"answer": gold, "definition": gold, "wordplay": gold} for gold in ("ABLE", "DEFT")]
    right, wrong = evaluate(save(tmp_path / "twice.jsonl", rows), workers=1).results()
    assert (right["outcome"], wrong["outcome"]) == ("right", "wrong")
    assert all(right[name] == wrong[name] for name in ("answer", "confidence", "proof", "letters"))


def test_known_letters_reach_the_solver(data, score):
    last = Run.open(Path(score(data, "--known", 50)["run"])).result(4)
    assert last["letters"].count("?") == 3 and last["answer"] != "CARPET"


def test_bad_rows_are_skipped_aloud_and_a_file_without_answers_is_refused(tmp_path, score, refusal):
    unanswered = {"clue": "No answer here (4)"}
    summary = score(save(tmp_path / "some.jsonl", [ROWS[0], unanswered, {"answer": "ABLE"}]))
    assert (summary["clues"], summary["skipped"], summary["top1"]) == (1, 2, 1)
    assert "line 2" in summary["warnings"][0]
    assert "no `answer`" in refusal(save(tmp_path / "none.jsonl", [unanswered]))


def test_it_warns_of_overlap_with_the_training_clues(data, score, monkeypatch):
    assert score(data, "--limit", 1)["warnings"] == []
    monkeypatch.setattr("cluewright.evals.dataset.share_seen", lambda texts: 0.5)
    assert "trained on about 50%" in score(data)["warnings"][0]


def test_an_error_in_the_solver_is_a_failure_and_does_not_stop_the_run(data, score, monkeypatch):
    run_clue = scoring.run_clue
    monkeypatch.setattr(scoring, "run_clue", lambda clue, team: 1 / 0 if "Beer" in clue.text else run_clue(clue, team))
    summary = score(data)
    assert [summary[name] for name in ("right", "wrong", "failed")] == [2, 1, 1]
    assert "ZeroDivisionError" in summary["warnings"][0]


def test_the_few_shot_baseline_makes_one_call_and_counts_failures_apart(data, score, gemini, refusal):
    gemini.script("answer: ABLE", server.blocked(), "answer: TINSEL", "I have no idea.")
    summary = score(data, "--few-shot", "--model", server.MODEL)
    assert [summary[name] for name in ("right", "wrong", "failed")] == [1, 2, 1]
    assert summary["usage"]["calls"] == len(gemini.requests) == 4 and summary["usage"]["failures"] == 1
    assert len(gemini.requests[0].body["contents"]) == 11
    assert "--model" in refusal(data, "--few-shot")


def test_one_paper_run_gives_the_papers_table_and_traces_that_cost_nothing_to_open(data, score, gemini, tmp_path):
    play(gemini, ["DEFT", "ABLE", "ABLE"], lambda request: HOLLOW if 'answer="DEFT"' in request.text else FLAWED)
    (config := tmp_path / "small.toml").write_text("preset='paper'\nsamples=3\nwordplays=1\nconcurrency=1\ncache=false")
    summary = score(data, "--limit", 1, "--config", config)
    top1 = {method: figures["top1"] for method, figures in summary["methods"].items()}
    assert top1 == {"first_sample": 0, "vote": 1, "paper_verifier": 0, "our_verifier": 1}
    calls = len(gemini.requests)
    assert main(["trace", "show", f"{summary['run']}:1"]) == 0 and len(gemini.requests) == calls
    stored = [path.read_bytes() for path in (tmp_path / "home").rglob("*") if path.is_file()]
    assert not any(server.KEY.encode() in each for each in stored)


def test_a_killed_run_resumes_without_losing_or_repeating_a_row(tmp_path):
    data = save(tmp_path / "many.jsonl", [row | {"clue": row["clue"] + "." * lap} for lap in range(12) for row in ROWS])
    results = tmp_path / "killed" / "results.jsonl"
    command = [sys.executable, "-m", "cluewright", "eval", data, "--out", results.parent, "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (results.exists() and results.read_bytes().count(b"\n") >= 4):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    before = results.read_bytes()
    results.write_bytes(before + b'{"row": 99, "cl')

    resumed = evaluate(data, out=results.parent, workers=1)
    assert results.read_bytes().startswith(before)
    assert [row["row"] for row in resumed.rows()] == list(range(1, 49))
    assert untimed(summarise(resumed)) == untimed(summarise(evaluate(data, workers=1)))


def test_a_folder_is_never_reused_for_another_run(data, score, refusal, tmp_path):
    score(data, "--out", tmp_path / "run")
    assert "differs in known, seed" in refusal(data, "--out", tmp_path / "run", "--seed", 1, "--known", 25)
    assert "holds other files" in refusal(data, "--out", tmp_path)
    save(tmp_path / "clues.jsonl", ROWS[:2])
    assert "differs in data" in refusal(data, "--out", tmp_path / "run")


def test_two_processes_cannot_write_one_run(data, refusal, monkeypatch):
    monkeypatch.setattr("cluewright.evals.runs._LOCK_SECONDS", 0.01)
    stored = evaluate(data, workers=1)
    with writing(stored.folder, stored.manifest):
        assert "another process" in refusal(data, "--workers", 1)


def test_merged_shards_equal_the_whole(data, score, run, refusal, tmp_path):
    shards = [score(data, "--shard", f"{number}/3")["run"] for number in (3, 1, 2)]
    assert "each of the 3 shards" in refusal("merge", *shards[:2], "--out", tmp_path / "all")
    assert untimed(run("merge", *shards, "--out", tmp_path / "all")) == untimed(score(data))
    assert "I/N" in refusal(data, "--shard", "0/3")


def test_compare_pairs_a_run_with_predictions_in_any_order(data, score, run, tmp_path, capsys):
    guesses = ["able", None, "tinsel", "qzxjkv"]
    rows = [row | {"clue": row["clue"].lower(), "prediction": guess} for row, guess in zip(ROWS, guesses, strict=True)]
    folder, theirs = score(data)["run"], save(tmp_path / "theirs.jsonl", rows[::-1])
    comparison = run("compare", folder, theirs)
    (pair,) = comparison["pairs"]
    assert [system["top1"] for system in comparison["systems"]] == [0.75, 0.5]
    assert [[each["gold"] for each in pair[side]] for side in ("won", "lost")] == [["QZXJKV"], ["RED TAPE", "SILENT"]]
    assert pair["difference"] == -0.25 and 0.1 < pair["probability_better"] < 0.5
    assert main(["eval", "compare", folder, theirs]) == 0 and "Lost: 2" in capsys.readouterr().out


def test_compare_takes_the_output_of_solve_and_says_what_it_left_out(data, score, run, tmp_path, capsys):
    assert main(["solve", "--file", data, "--json", "--workers", "1"]) == 0
    (solved := tmp_path / "solved.jsonl").write_text(capsys.readouterr().out)
    comparison = run("compare", score(data, "--limit", 3)["run"], solved)
    assert [system["left_out"] for system in comparison["systems"]] == [0, 1]
    assert comparison["pairs"][0]["probability_better"] == pytest.approx(0.5)


def test_figures_and_report_hold_only_a_few_numbers_for_each_clue(data):
    stored = evaluate(data, workers=1)
    miss = stored.result(4)
    write_report(stored, summarise(stored))
    stored.append(miss for _ in range(3000))
    tracemalloc.start()
    write_report(stored, summarise(stored))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (stored.folder / "results.jsonl").stat().st_size / 2


@pytest.mark.parametrize(
    ("won", "lost", "p_value", "words"),
    [
        (0, 0, 1, "no difference"),
        (4, 0, 0.125, "could be chance"),
        (9, 1, 22 / 1024, "is better"),
        (0, 12, 2 / 4096, "is worse"),
    ],
)
def test_compare_says_in_words_whether_a_difference_is_real(run, tmp_path, won, lost, p_value, words):
    def system(name, right):
        rows = [
            {"clue": f"Clue {row} (4)", "answer": "ABLE", "prediction": "ABLE" * hit} for row, hit in enumerate(right)
        ]
        return save(tmp_path / name, rows)

    old, new = [True] + [False] * won + [True] * lost, [True] + [True] * won + [False] * lost
    (pair,) = run("compare", system("old.jsonl", old), system("new.jsonl", new))["pairs"]
    assert pair["p_value"] == pytest.approx(p_value) and words in pair["conclusion"]
    assert pair["is_real"] == (p_value < 0.05)
