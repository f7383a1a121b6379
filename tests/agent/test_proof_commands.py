"""`cluewright verify` and `cluewright explain`."""

import io
import json

import pytest
from proof_table import table

from cluewright.agent.cli import main
from cluewright.tools.verifier import verify

SOUND = table("sound-proofs.txt")["insertion"]
CLUE = "Beer holding bishop is competent (4)"


def run_json(capsys, *words, status=0):
    assert main([*words, "--json"]) == status
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_verify_a_file(tmp_path, capsys):
    (tmp_path / "proof.py").write_text(SOUND, encoding="utf-8-sig", newline="\r\n")
    assert main(["verify", str(tmp_path / "proof.py")]) == 0
    assert capsys.readouterr().out.startswith('Proved. "competent" defines ABLE.')


def test_verify_rejects_from_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SOUND.replace("eer", "eetroot").encode())))
    [result] = run_json(capsys, "verify", "-", status=1)
    assert result["proved"] is False and "beetroot" in result["hints"][0] and result["explanation"]


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"#" * 20_001, "20 kB"), (b"\xff", "UTF-8")])
def test_verify_refuses_a_bad_file(tmp_path, capsys, content, cause):
    if content:
        (tmp_path / "proof.py").write_bytes(content)
    assert main(["verify", str(tmp_path / "proof.py")]) == 2
    assert cause in capsys.readouterr().err


def test_explain_gives_a_proof_that_verifies(capsys):
    [result] = run_json(capsys, "explain", CLUE, "able")
    assert (result["answer"], result["definition"], result["proved"]) == ("ABLE", "competent", True)
    assert verify(result["proof"]).proved


def test_explain_takes_an_unquoted_phrase(capsys):
    [result] = run_json(capsys, "explain", "Bureaucracy tapered badly (3,4)", "red", "tape")
    assert (result["answer"], result["proved"]) == ("RED TAPE", True)


def test_explain_says_what_does_not_work(capsys):
    [result] = run_json(capsys, "explain", "Vehicle and walrus make rug (6)", "CARPET")
    assert not result["proved"] and result["proof"] is None
    assert all(text in result["explanation"] for text in ("gives CAR", "PET", "walrus"))
    assert "gives PET" not in result["explanation"]


def test_explain_a_file_with_bad_rows(tmp_path, capsys):
    rows = [{"clue": CLUE, "answer": answer} for answer in ("ABLE", None, "CAPABLE", "ZZZZ")]
    (tmp_path / "clues.jsonl").write_text("\n".join(map(json.dumps, rows)))
    results = run_json(capsys, "explain", "--file", str(tmp_path / "clues.jsonl"), "--workers", "1")
    assert [result.get("proved", "error") for result in results] == [True, "error", "error", False]


@pytest.mark.parametrize("words", [[], [CLUE], [CLUE, "CAPABLE"], [CLUE, "1234"], [CLUE, "ABLE", "--file", "x"]])
def test_explain_refuses_bad_input(words, capsys):
    assert main(["explain", *words]) == 2
    assert capsys.readouterr().err.count("\n") == 1
