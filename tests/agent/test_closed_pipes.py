"""A reader that leaves early, as `head` does, changes neither a command's files nor its verdict."""

import os
import subprocess
import sys

import pytest
from sample_clue import FLAWED, PROOF
from sample_rows import ROWS, save


def status_unread(*words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        return subprocess.run([sys.executable, "-m", "cluewright", *words], stdout=pipe, stderr=pipe).returncode


@pytest.mark.parametrize(("proof", "status"), [(PROOF, 0), (FLAWED, 1)])
def test_verify_keeps_its_exit_status(tmp_path, proof, status):
    (path := tmp_path / "proof.py").write_text(proof)
    assert status_unread("verify", path) == status


def test_eval_writes_its_report_and_summary(tmp_path):
    assert status_unread("eval", save(tmp_path / "clues.jsonl", ROWS), "--out", tmp_path / "run", "--workers", "1") == 0
    assert {"report.html", "summary.json"} <= {path.name for path in (tmp_path / "run").iterdir()}
