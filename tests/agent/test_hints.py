"""The hint ladder, on hand-made derivations and through the command."""

import json
import random
import re
from dataclasses import replace

import pytest
from specimens import EXAMPLES, fair_reading, name_of

from cluewright.agent.cli import main
from cluewright.agent.hints import ladder
from cluewright.agent.hints.card import card
from cluewright.agent.hints.spoilers import conceal
from cluewright.engine import derivation as tree
from cluewright.engine.derivation import Derivation, Indicator, Kind
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.roles import DEVICE_OF, Role
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue, letters_of
from cluewright.graphs.solution import Solution
from cluewright.tools.render.data import to_data

BEER = "Beer holding bishop is competent"


def solution(text, letters, kind, definitions, wordplay=None, confidence=0.95, proved=True):
    phrases = tuple(Words(text).find(each)[0] for each in definitions)
    derivation = to_data(Derivation(letters, kind, phrases, wordplay, (), 0.0))
    candidates = [{"answer": letters, "confidence": confidence}, {"answer": "ZQXJ", "confidence": 0.01}]
    return Solution(
        *(text, str(len(letters)), None, letters, confidence, proved, definitions[0], f"So {letters}."),
        *(derivation, "def proof(): ...", candidates, False, {}, []),
    )


def able(**changes):
    at = lambda text: Words(BEER).find(text)[0]  # noqa: E731
    parts = tree.Synonym("ALE", at("Beer")), tree.Abbreviation("B", at("bishop"))
    wordplay = Container("ABLE", parts, Indicator(at("holding"), Role.GOES_OUTSIDE))
    return solution(BEER, "ABLE", Kind.WORDPLAY, ["competent"], wordplay, **changes)


def test_each_level_gives_what_it_promises():
    assert [ladder.hint(able(), level) for level in range(1, 7)] == [
        'The definition is "competent".',
        "There's a container: one piece goes inside another.",
        '"holding" signals one piece going around another.',
        '"Beer" gives a word of 3 letters. "bishop" is abbreviated to 1 letter.',
        "The first letter is A.",
        "The answer is ABLE (95% confident, proved). So ABLE.",
    ]


@pytest.mark.parametrize("level", range(1, 7))
def test_an_unsure_solver_says_so(level):
    assert "not sure" in ladder.hint(able(confidence=0.4, proved=False), level)


def test_an_unproved_reading_says_so():
    assert "couldn't prove" in ladder.hint(able(proved=False), 2)


def test_a_double_definition_has_five_different_hints():
    double = solution("Fair, only", "JUST", Kind.DOUBLE_DEFINITION, ["Fair", "only"])
    hints = [ladder.hint(double, level) for level in range(1, 6)]
    assert "only" not in hints[0] and "double definition" in hints[1] and '"Fair" and "only"' in hints[2]
    assert len(set(hints)) == 5 and "JUST" not in letters_of("".join(hints))


def test_a_cryptic_definition_gets_a_plain_meaning():
    text = "It is always being walked over"
    cryptic = solution(text, "CARPET", Kind.CRYPTIC_DEFINITION, [text], proved=False)
    hints = [ladder.hint(cryptic, level) for level in range(1, 6)]
    assert "cryptic definition" in hints[1] and "close to" in hints[3] and "carp" not in " ".join(hints).lower()


def test_a_one_letter_answer_keeps_its_first_letter():
    one = solution("Unknown kiss", "X", Kind.DOUBLE_DEFINITION, ["Unknown", "kiss"])
    assert "X" not in ladder.hint(one, 5) + json.dumps(card(Clue(one.clue, "1"), one, 5, 5))


@pytest.mark.parametrize(("device", "specimen"), EXAMPLES, ids=name_of)
def test_every_device_is_hinted(device, specimen):
    reading = fair_reading(device, specimen)
    shown = solution(specimen.clue, reading.letters, reading.kind, [specimen.definition], reading.wordplay)
    assert device.hint[0].split(" ", 1)[1] in ladder.hint(shown, 2)
    assert all(f'"{each.phrase.text}" signals' in ladder.hint(shown, 3) for each in reading.indicators())
    assert ladder.hint(shown, 4)


def test_no_word_of_a_hint_is_used_when_it_is_the_answer():
    words, chance = Words("Xx yy zz"), random.Random(7)
    for role, device in DEVICE_OF.items():
        for kind in chance.sample(tree.PIECES, 2):
            wordplay = device("QQQQ", (kind("QQ", words.phrase(0, 1)),), Indicator(words.phrase(1, 2), role))
            shown = solution(
                words.text, "QQQQ", Kind.WORDPLAY, ["zz"], wordplay, chance.random(), chance.random() < 0.5
            )
            for level in range(1, 6):
                for answer in re.findall("[A-Z]{3,}", ladder.hint(shown, level).upper()):
                    secret = replace(shown, candidates=[{"answer": answer, "confidence": 0.5}])
                    assert answer not in letters_of(ladder.hint(secret, level))


@pytest.mark.parametrize("level", range(6))
def test_a_card_holds_only_what_its_level_has_earned(level):
    drawn = card(Clue(BEER, "4"), able(), level, level)
    marked = {span["role"] or "definition" for span in drawn["spans"] if span["role"] or span["definition"]}
    assert marked == {role for role, rung in (("definition", 1), ("indicator", 3), ("fodder", 4)) if level >= rung}
    assert "".join(span["text"] for span in drawn["spans"]) == BEER
    assert "".join(square["letter"] for square in drawn["squares"]) == "A" * (level == 5)
    assert not re.search("ABLE|ALE|ZQXJ|def proof", json.dumps(drawn))


def test_a_revealed_card_ties_letters_to_their_words():
    drawn = card(Clue(BEER, "4"), able(), 6)
    sources = {span["piece"]: span["text"] for span in drawn["spans"]}
    assert [sources[square["piece"]] for square in drawn["squares"]] == ["Beer", "bishop", "Beer", "Beer"]


@pytest.mark.parametrize(
    "spelling", ["CARPET", "carpets", "C-A-R-P-E-T", "CAR + PET", "**Carpet**", "C. A. R. P. E. T"]
)
def test_conceal_finds_an_answer_however_it_is_spelt(spelling):
    assert "[hidden]" in conceal(f"Try {spelling}!", "CARPET", "Vehicle and dog")


def test_conceal_leaves_other_words_and_the_clue():
    assert conceal("A table, a cable", "ABLE", BEER) == "A table, a cable"
    assert conceal("Join car, pet: CARPET", "CARPET", "Rug from car, pet") == "Join car, pet: [hidden]"


def test_the_command_prints_a_hint_and_leaves_no_trace(capsys, isolated_home):
    assert main(["hint", f"{BEER} (4)", "--level", "3", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert set(result) == {"level", "hint"} and '"holding" signals' in result["hint"]
    assert not list(isolated_home.glob("traces/*"))
    assert main(["hint", f"{BEER} (4)", "--level", "7"]) == 2


def test_the_audit_counts_hints(tmp_path, capsys):
    clues = tmp_path / "clues.jsonl"
    clues.write_text(json.dumps({"clue": BEER, "enumeration": "4", "answer": "ABLE"}))
    assert main(["eval", "hints", str(clues), "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out) == {"clues": 1, "hints": 5, "spoilers": 0}


def test_a_lost_solver_asks_for_crossers_and_gives_no_letter():
    lost = able(confidence=0.01, proved=False)
    assert all("crossing letters" in ladder.hint(lost, level) for level in range(1, 6))
    drawn = card(Clue(BEER, "4"), lost, 5, 5)
    assert not any(square["letter"] for square in drawn["squares"])
    assert not any(span["role"] or span["definition"] for span in drawn["spans"])


def test_hints_leave_out_a_doubtful_step():
    shown = able(proved=False)
    shown.derivation["wordplay"]["parts"][0]["confidence"] = shown.derivation["wordplay"]["confidence"] = 0.5
    assert "container" not in ladder.hint(shown, 2) and "holding" not in ladder.hint(shown, 3)
    assert "Beer" not in ladder.hint(shown, 4) and "bishop" in ladder.hint(shown, 4)


def test_a_definition_with_doubtful_edges_is_hinted_by_the_words_that_are_sure():
    shown = solution("Beer holding bishop is very competent", "ABLE", Kind.WORDPLAY, ["very competent"])
    shown.derivation["beliefs"] |= {"definitions": 0.6, "defining": [0, 0, 0, 0, 0.6, 0.99]}
    assert ladder.hint(shown, 1) == 'The definition includes "competent".'


def test_the_command_hints_at_a_given_answer(capsys):
    assert main(["hint", "Qwxz vbnm (4)", "--level", "5", "--answer", "able"]) == 0
    assert capsys.readouterr().out == "The first letter is A.\n"
    assert main(["hint", f"{BEER} (4)", "--answer", "capable"]) == 2


@pytest.mark.parametrize(("wordplay", "false"), [("B (bishop) in ALE (beer)", 0), ("(BALE)* (*holding)", 3)])
def test_the_audit_counts_hints_that_contradict_the_blogger(tmp_path, capsys, wordplay, false):
    row = {"clue": BEER, "enumeration": "4", "answer": "ABLE", "definition": ["competent"], "wordplay": wordplay}
    (tmp_path / "clues.jsonl").write_text(json.dumps(row))
    assert main(["eval", "hints", str(tmp_path / "clues.jsonl"), "--json", "--workers", "1"]) == 0
    counts = json.loads(capsys.readouterr().out)
    assert (counts["hinted"], counts["claims"], counts["contradictions"]) == (1, 4, false)
