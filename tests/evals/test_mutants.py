"""Seeded property tests: what is done to real clues by `cluewright eval soundness`, done here to the sound table."""

import json
from random import Random

import pytest
from made_up_lexicon import LEXICON
from proof_table import accepted_proofs, verify

from cluewright.agent.cli import main
from cluewright.evals.mutants import MUTATIONS, Original, garbled
from cluewright.tools.render.proof import to_proof


@pytest.mark.parametrize("mutate", MUTATIONS, ids=lambda mutate: mutate.__name__)
def test_no_mutant_is_accepted(mutate):
    random = Random(1)
    sources = [
        mutant for clue, reading in accepted_proofs() for mutant in mutate(Original(clue, reading, LEXICON), random)
    ]
    assert len(sources) > 5
    assert [source for source in sources if verify(source).proved] == []


def test_an_unspoiled_original_is_accepted():
    assert all(verify(Original(clue, reading, LEXICON).source()).proved for clue, reading in accepted_proofs())


@pytest.mark.filterwarnings("ignore:::<proof>")
def test_garbled_source_always_gets_a_verdict():
    random = Random(2)
    for clue, reading in accepted_proofs() * 15:
        verdict = verify(garbled(to_proof(reading, clue), random))
        assert verdict.proved != bool(verdict.hints)


def test_the_benchmark_command(tmp_path, capsys):
    row = {
        "clue": "Beer holding bishop is competent",
        "enumeration": "4",
        "answer": "ABLE",
        "definition": ["competent"],
    }
    (tmp_path / "clues.jsonl").write_text(json.dumps(row))
    assert main(["eval", "soundness", str(tmp_path / "clues.jsonl"), "--json", "--workers", "1"]) == 0
    counts = json.loads(capsys.readouterr().out)["counts"]
    assert counts["explain: right answer proved"] == counts["explain: definition matches"] == {"count": 1, "of": 1}
    assert counts["mutants accepted"]["count"] == 0 < counts["mutants accepted"]["of"]
