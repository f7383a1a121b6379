import json

from cluewright.evals.dataset import open_dataset


def test_shuffle_takes_the_same_rows_for_the_same_seed(tmp_path):
    rows = (json.dumps({"clue": f"Clue {number} (4)", "answer": "ABLE"}) for number in range(30))
    (tmp_path / "clues.jsonl").write_text("\n".join(rows))

    def lines(seed, limit=None):
        with open_dataset(tmp_path / "clues.jsonl", None, limit, seed) as data:
            return [question.row.line for question in data.questions()]

    assert lines(42, 5) == lines(42)[:5] != lines(0, 5) != lines(None, 5)
    assert sorted(lines(42)) == lines(None)
