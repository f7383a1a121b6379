"""The rarer devices with the shipped model, on the clues of `tests/cases/devices.jsonl`."""

import json
import re
from pathlib import Path

import pytest

import cluewright
from cluewright.engine.derivation import Abbreviation, Synonym
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.words import key_of
from cluewright.tools.render.data import from_data

CASES = [json.loads(line) for line in (Path(__file__).parents[2] / "cases/devices.jsonl").read_text().splitlines()]
SHORTFALLS = {
    "palindrome-1": '"Paddled boat" is only assumed to mean KAYAK',
    "palindrome-2": '"aircraft detector" is only assumed to mean RADAR',
    "triple-definition-1": '"coil" is only assumed to mean SPRING',
}


def clue_of(case):
    return cluewright.Clue(case["clue"], case["enumeration"], case.get("direction"))


def as_param(case):
    reason = SHORTFALLS.get(case["id"])
    return pytest.param(case, id=case["id"], marks=[pytest.mark.xfail(reason=reason)] if reason else [])


@pytest.mark.parametrize("case", [as_param(case) for case in CASES])
def test_a_case_is_proved_with_its_own_definition_and_pieces(case):
    solution = cluewright.explain(clue_of(case), case["answer"])
    assert solution.proved
    assert solution.definition == case["definition"]
    notes = " ".join(re.findall(r"\((.*?)\)", case["parse"]))
    for piece in from_data(solution.derivation).pieces():
        if isinstance(piece, Synonym | Abbreviation):
            assert key_of(piece.phrase.text) in key_of(notes) or case["id"].startswith("foreign"), piece
            assert piece.letters in key_of(case["parse"]), piece


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_is_solved_blind(case):
    assert cluewright.solve(clue_of(case)).answer == case["answer"]


@pytest.mark.parametrize(
    ("clue", "answer"),
    [
        ("Oak furniture ruined bowled at one (6,5)", "WOODEN TABLE"),
        pytest.param(
            "Wet hound, oddly, got wed (3,3)",
            "WET DOG",
            marks=pytest.mark.xfail(reason='"Wet hound" is only assumed to mean WET DOG'),
        ),
    ],
)
def test_an_answer_outside_the_vocabulary_can_be_proved(clue, answer):
    assert not load_lexicon().knows(answer)
    assert cluewright.explain(clue, answer).proved
