"""Every example in docs/python.md runs: today's, and those of release 0.1.0."""

import re
from pathlib import Path

import pytest

import cluewright

TESTS = Path(__file__).parent


@pytest.mark.parametrize("page", [TESTS / "released/python.md", TESTS.parent / "docs/python.md"], ids=["0.1.0", "now"])
def test_every_example_runs(page, gemini, capsys):
    names = {}
    for example in re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE):
        exec(example, names)
    printed = capsys.readouterr().out
    assert printed.startswith("ABLE True ") and 'def proof(answer="ROCK"' in printed
    assert names["state"]["answer"] == "ROCK" and names["update"]["decide"]["answer"] == "ROCK"


def test_the_released_names_take_the_released_arguments():
    clue = "Beer holding bishop is competent (4)"
    settings = cluewright.load_settings("offline", None, None, seed=1)
    solved = cluewright.solve(clue, letters="A???", direction="down", top=None, settings=settings)
    explained = cluewright.explain(clue, "ABLE", direction="down", settings=settings)
    (first,) = cluewright.solve_many([clue], top=1, settings=settings, workers=1)
    assert solved.to_dict()["answer"] == explained.answer == first.answer == "ABLE"
    assert cluewright.build_graph(None).invoke({"clue": clue, "given": "ABLE"})["proved"]
