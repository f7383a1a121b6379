"""What the released page on proofs shows must go on working."""

import re
from pathlib import Path

import cluewright
from cluewright.agent.cli import main
from cluewright.formats.clue import Clue
from cluewright.tools import dsl, provenance, toolkit
from cluewright.tools.render import data, english, notation, proof

PAGE = (Path(__file__).parents[1] / "released/proofs.md").read_text("utf-8")
SOURCE, PROGRAM = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
CLUE = Clue("Beer holding bishop is competent", "4")


def test_its_proof_runs_as_plain_python_and_through_the_command(tmp_path, capsys):
    names = dict(vars(dsl))
    exec(SOURCE, names)
    names["proof"]()
    (tmp_path / "proof.py").write_text(SOURCE)
    assert main(["verify", str(tmp_path / "proof.py")]) == 0
    assert capsys.readouterr().out.startswith('Proved. "competent" defines ABLE.')


def test_its_program():
    names = {"source": SOURCE, "model_output": SOURCE}
    exec(PROGRAM, names)
    verdict = names["verdict"]
    assert (verdict.proved, verdict.hints, verdict.asserts_hold, verdict.model_judged) == (True, [], True, False)
    assert names["scores"] == [1.0]
    assert cluewright.verify(SOURCE, CLUE, "ABLE", lambda phrase, letters: False).proved


def test_its_functions_actions_and_modules():
    assert all(hasattr(dsl, name) for name in re.findall(r"^\| `(\w+)\(", PAGE, re.MULTILINE))
    assert set(re.findall(r"`([A-Z]+(?:_[A-Z]+)?)`", PAGE)) <= set(dsl.Action.__members__)
    assert len(toolkit.dsl_tools()) == 5
    reading = cluewright.verify(SOURCE).derivation
    assert cluewright.verify(proof.to_proof(reading, CLUE)).proved
    assert "ALE" in english.to_english(reading, CLUE, True) and "ALE" in notation.to_notation(reading)
    assert data.from_data(data.to_data(reading)) == reading
    assert [piece.letters for piece in provenance.provenance(reading)] == ["ALE", "B", "ALE", "ALE"]


def test_its_soundness_command(tmp_path, capsys):
    (tmp_path / "clues.jsonl").write_text(f'{{"clue": "{CLUE.text}", "enumeration": "4", "answer": "ABLE"}}\n')
    assert main(["eval", "soundness", str(tmp_path / "clues.jsonl"), "--limit", "2000"]) == 0
    assert "100" in capsys.readouterr().out
