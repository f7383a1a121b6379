import json
import random
from collections import defaultdict
from pathlib import Path

import pytest

import cluewright
from cluewright import InputError, check
from cluewright.formats.clue import Clue
from cluewright.formats.puzzles.files import load_puzzle

CASES = Path(__file__).parents[1] / "cases"
FLAWS = [json.loads(line) for line in (CASES / "flaws.jsonl").read_text("utf-8").splitlines()]
MORE = defaultdict(list)
for line in (CASES / "flawed-clues.txt").read_text("utf-8").splitlines()[1:]:
    code, *subject = line.split(" | ")
    MORE[code].append(subject)
ABLE = "Beer holding bishop is competent (4)"
PUZZLE = """Title: Flawed


CARPET
O#E##E
A#D##A
S####M
TAPE##


A1. Vehicle and dog make rugs (6) ~ CARPET
A4. Cooked peat for record (4) ~ TAPE

D1. Price includes a shore (6) ~ COAST
D2. Bloody (3) ~ RED
D3. Cooked meat for side (4) ~ TEAM
"""


def codes(*subject, **options):
    return [fault["code"] for fault in check(*subject, **options).faults]


def test_the_cases_get_their_codes():
    missed = [
        row["id"]
        for row in FLAWS
        if codes(Clue(row["clue"], row["enumeration"], row.get("direction")), row["answer"]) != [row["fault"]]
    ]
    assert len(FLAWS) - len(missed) >= 33, missed


@pytest.mark.parametrize("code", [code for code in MORE if code != "-"])
def test_most_other_clues_of_each_kind_get_their_code(code):
    direction = "across" if code == "direction" else None
    missed = [subject for subject in MORE[code] if codes(*subject, direction=direction) != [code]]
    assert len(missed) <= len(MORE[code]) / 4, missed


def test_sound_clues_are_seldom_faulted_though_the_lexicon_lacks_their_facts():
    faulted = [subject for subject in MORE["-"] if codes(*subject)]
    assert len(faulted) <= 1, faulted


@pytest.mark.parametrize(
    ("clue", "answer", "words", "said"),
    [
        ("Gardener's tool wrecked towers (6)", "TROWEL", ["towers"], "it has S where L is needed"),
        ("Fruit hidden in cheap plums (5)", "APPLE", ["cheap plums"], "gives APPLU, not APPLE"),
        ("Confused stallion for coast (5)", "SHORE", ["stallion"], 'Put "horse" itself in the clue'),
        ("Anxious for desserts (8)", "STRESSED", ["desserts"], 'reverse "desserts"'),
        ("Penny and insects gasp (4)", "PANT", ["insects"], "gives ANTS, not ANT"),
        ("Bishop and purple rodent make naughty child (4)", "BRAT", ["purple"], "Leave it out"),
        ("Frozen dessert from crime ace, cooked (5,3)", "ICE CREAM", [], "should be (3,5)"),
    ],
)
def test_a_fault_names_its_words_and_its_cure_and_leaves_no_proof(clue, answer, words, said):
    review = check(clue, answer)
    [fault] = review.faults
    assert fault["words"] == words and said in fault["message"]
    assert (review.proved, review.verdict, review.proof, review.answer) == (False, "refused", None, answer)
    assert clue.endswith(f"({review.enumeration})")


def test_a_down_indicator_is_fair_unless_the_clue_is_across():
    for direction, expected in {"across": ["direction"], "down": [], None: []}.items():
        assert codes("Rodents climbing for celebrity (4)", "STAR", direction=direction) == expected


def test_a_link_word_does_not_hide_a_down_indicator():
    assert not cluewright.explain("Friend going up for circuit (3)", "LAP", direction="across").proved


def test_a_rival_is_named():
    assert "RATS works as well" in check("Rodents returned celebrity (4)", "STAR").faults[0]["message"]


@pytest.mark.parametrize(("enumeration", "answer"), [("(3,5)", "icecream"), ("(3-5)", "Ice cream"), ("", "ICE-CREAM")])
def test_an_answer_may_be_typed_in_any_way(enumeration, answer):
    assert codes(f"Frozen dessert from crime ace, cooked {enumeration}", answer) == []


@pytest.mark.parametrize(
    ("clue", "answer", "parse", "expected"),
    [
        (ABLE, "ABLE", "B (bishop) in ALE (beer)", None),
        (ABLE, "ABLE", "ALE (beer) in B (bishop)", "wrong_letters"),
        (ABLE, "ABLE", "R (bishop) in ALE (beer)", "wrong_letters"),
        ("Beer holding fat bishop is competent (4)", "ABLE", "B (bishop) in ALE (beer)", "spare_word"),
        ("Beer and bishop are competent (4)", "ABLE", "B (bishop) in ALE (beer)", "missing_indicator"),
        ("Bishop holding beer is competent (4)", "ABLE", "B (bishop) in ALE (beer)", "missing_indicator"),
        ("Quiet tinsel (6)", "SILENT", "(TINSEL)*", "missing_indicator"),
        ("Whale and howl (4)", "WAIL", "sounds like WHALE", "missing_indicator"),
        ("Gardener's tool wrecked towers (6)", "TROWEL", "(TOWERS)* (*wrecked)", "fodder_letters"),
        ("Fruit hidden in cheap plums (5)", "APPLE", "hidden in CHEAP PLUMS", "fodder_letters"),
        ("Confused stallion for coast (5)", "SHORE", "(HORSE (stallion))* (*confused)", "indirect_anagram"),
        ("Broken organ for planet (5)", "EARTH", "anagram of HEART", "indirect_anagram"),
        ("Penny and insects gasp (4)", "PANT", "P (penny) + ANT (insects)", "inflection"),
        ("Son with implement for seats (5)", "STOOL", "S (son) + TOOL (implement)", "inflection"),
        ("Rodents climbing for celebrity (4)", "STAR", "(RATS)< (rodents, <climbing)", "direction"),
        ("Couple, reportedly, fruit (4)", "PEAR", '"PAIR" (couple, "reportedly")', "rival_answer"),
        ("Quick and speedy (4)", "FAST", "Double definition", "same_sense"),
        ("Every dog has one (3)", "DAY", "Cryptic definition", None),
    ],
)
def test_the_intended_parse_is_the_one_checked(clue, answer, parse, expected):
    review = check(clue, answer, parse=parse, direction="across")
    assert [fault["code"] for fault in review.faults] == [expected] * bool(expected)
    assert review.proved is (expected in (None, "rival_answer") and answer != "DAY")


def test_a_stated_fact_that_the_lexicon_lacks_is_an_assumption():
    review = check("Zorblat holding bishop is snarfly (4)", "QBLX", parse="B (bishop) in QLX (Zorblat)")
    assert (review.faults, review.verdict) == ([], "assumed")
    assert ("Zorblat", "QLX") in [(each["phrase"], each["meaning"]) for each in review.assumptions]


def test_a_puzzle_gives_its_faults_its_mix_and_its_repeats():
    puzzle = load_puzzle(PUZZLE.encode(), "flawed.xd")
    result = cluewright.check_puzzle(puzzle, workers=1)
    faults = {f"{each['number']} {each['direction']}": each["faults"] for each in result["entries"] if each["faults"]}
    assert {label: found[0]["code"] for label, found in faults.items()} == {
        "1 across": "inflection",
        "1 down": "enumeration",
    }
    assert result["devices"]["anagram"] == 2
    assert result["repeated_indicators"] == [{"words": "cooked", "meaning": "anagram", "clues": ["4 across", "3 down"]}]
    with pytest.raises(InputError, match="no solution"):
        cluewright.check_puzzle(puzzle.without_solution())


def test_any_clue_is_checked_and_a_fault_quotes_only_its_words():
    chance = random.Random(1)
    words = ["broken", "son's", "in", "10", "Ω", "rats", "back", "for", "star", "we hear", "a", "(odd)", "…", "heart"]
    for _ in range(25):
        text = f"{' '.join(chance.choices(words, k=chance.randint(1, 7)))} planet"
        review = check(Clue(text, str(chance.randint(4, 5))), chance.choice(["STAR", "EARTH", "A", "XQZJV"]))
        assert all(each in text for fault in review.faults for each in fault["words"])
        json.dumps(review.to_dict())
