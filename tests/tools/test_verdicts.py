"""The four verdicts: on the made-up lexicon for the rules, and on the shipped judge for the samples."""

import json

import pytest
from made_up_lexicon import LEXICON
from proof_table import CASES, proof, verify

from cluewright.formats.clue import Clue
from cluewright.tools import verifier
from cluewright.tools.grading import grade

SAMPLES = [json.loads(line) for line in (CASES / "meaning-proofs.jsonl").read_text(encoding="utf-8").splitlines()]
MOTOR = proof("Motor and dog make rug", "CARPET", "Motor=CAR; dog=PET; rug=CARPET")


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["id"])
def test_sample(case):
    verdict = verifier.verify(case["proof"])
    if case["expect"] == "sound":
        assert verdict.verdict in ("proved", "assumed"), verdict.hints
    else:
        assert not verdict.proved and verdict.hints


@pytest.mark.parametrize(
    ("clue", "steps", "expected"),
    [
        ("Vehicle and dog make rug", "Vehicle=CAR; dog=PET; rug=CARPET", "proved"),
        ("Motor and dog make rug", "Motor=CAR; dog=PET; rug=CARPET", "assumed"),
        ("Saloon and dog make rug", "Saloon=CAR; dog=PET; rug=CARPET", "proved"),
        ("Saloon and dog make mat", "Saloon=CAR; dog=PET; mat=CARPET", "assumed"),
        ("Vehicle and dog make mat", "Vehicle=CAR; dog=PET; mat=CARPET", "assumed"),
        ("Vehicle and dog make rug", "Vehicle=CAR; rug=CARPET", "partial"),
        ("Vehicle and dog make rug", "Vehicle=CAR; dog=PET", "partial"),
        ("Teapot and dog make rug", "Teapot=CAR; dog=PET; rug=CARPET", "refused"),
        ("Dog and vehicle make rug", "vehicle=CAR; Dog=PET; rug=CARPET", "refused"),
        ("Vehicle and walrus dog make rug", "Vehicle=CAR; dog=PET; rug=CARPET", "refused"),
        ("Motor and dog make rug", "Motor=CAR; dog=PET; dog=HOUND; rug=CARPET", "refused"),
        ("Motor and dog make runner", "runner=CARPET", "refused"),
    ],
)
def test_verdict(clue, steps, expected):
    verdict = verify(proof(clue, "CARPET", steps))
    assert verdict.verdict == expected and verdict.proved == (expected == "proved")
    assert bool(verdict.assumptions) >= (expected == "assumed")


def test_an_assumption_is_named_and_the_hint_says_whether_a_rewrite_can_help():
    verdict = verify(MOTOR)
    [assumption] = json.loads(json.dumps(verdict.to_dict()))["assumptions"]
    assert (assumption["phrase"], assumption["meaning"], assumption["probability"]) == ("Motor", "CAR", 0.8)
    assert assumption["text"] in verdict.explanation and not verdict.asserts_hold
    assert verdict.is_final and "no rewrite can help" in verdict.hints[-1]
    unlikely = verify(MOTOR.replace("Motor", "Walrus"))
    assert unlikely.verdict == "assumed" and not unlikely.is_final and "another way" in unlikely.hints[-1]


def test_the_engine_assumes_only_what_is_plausible():
    for word, expected in (("Vehicle", "proved"), ("Motor", "assumed"), ("Walrus", "partial")):
        reading = verify(MOTOR.replace("Motor", word)).derivation
        assert grade(reading, Clue(f"{word} and dog make rug", "6"), LEXICON).verdict == expected


@pytest.mark.parametrize(
    ("clue", "is_fair"),
    [
        ("Son with pitch for celebrity", True),
        ("Son by the pitch gives celebrity", True),
        ("Celebrity in son and pitch", True),
        ("Celebrity from son given pitch, perhaps", True),
        ("It's son and pitch for celebrity", True),
        ("Son in pitch is celebrity", False),
        ("Son going into pitch is celebrity", False),
        ("Son from pitch is celebrity", False),
        ("Son found in pitch is celebrity", False),
        ("Son for pitch is celebrity", False),
        ("Son produces pitch for celebrity", False),
        ("Son and pitch for celebrity show", False),
        ("Son and pitch for celebrity, maybe, perhaps", False),
        ("Will son and pitch be celebrity", False),
        ("The son and the pitch make a celebrity", False),
    ],
)
def test_a_link_word_has_its_places(clue, is_fair):
    verdict = verify(proof(clue, "STAR", "son:S; pitch=TAR; celebrity=STAR"))
    assert verdict.verdict == ("proved" if is_fair else "refused")
    assert {fault.code for fault in verdict.faults} <= {"misplaced_link", "too_many_links", "spare_word"}


@pytest.mark.parametrize(("link", "is_fair"), [("and", True), ("with", True), ("a", False), ("has", False)])
def test_only_and_or_with_joins_fodder(link, is_fair):
    steps = 'shattered>ANAGRAM; is_anagram("LIS TEN", "SILENT"); quiet=SILENT'
    assert verify(proof(f"Lis {link} ten shattered, quiet", "SILENT", steps)).proved == is_fair


@pytest.mark.parametrize(
    ("indicator", "asserted", "expected"),
    [
        ("goes over", "goes over", "proved"),
        ("goes over", "over", "proved"),
        ("being sent back", "being sent back", "proved"),
        ("tumbling over", "tumbling over", "assumed"),
        ("doing a somersault", "doing a somersault", "assumed"),
        ("shattered", "shattered", "refused"),
    ],
)
def test_an_indicator_of_several_words_is_taken_whole(indicator, asserted, expected):
    steps = f"Boast=BRAG; {asserted}>REVERSE; clothing=GARB"
    assert verify(proof(f"Boast {indicator} for clothing", "GARB", steps)).verdict == expected


@pytest.mark.parametrize(("answer", "expected"), [("ICE CREAM", "proved"), ("ICECR EAM", "refused")])
@pytest.mark.parametrize("check", [verify, verifier.verify], ids=["made-up", "shipped"])
def test_word_breaks_agree_with_the_enumeration(check, answer, expected):
    steps = 'broken>ANAGRAM; is_anagram("CRIME ACE", "ICECREAM"); Dessert=ICECREAM'
    source = proof("Dessert from crime ace, broken", answer, steps)
    assert check(source).verdict == check(source.replace(answer, "ICECREAM")).verdict == expected


def test_a_word_that_splits_into_words_is_only_assumed_to():
    verdict = verify(proof("Vehicle and dog make rug", "CAR PET", "Vehicle=CAR; dog=PET; rug=CARPET"))
    assert verdict.verdict == "assumed" and [each["kind"] for each in verdict.assumptions] == ["spacing"]


def judged(source, reply=True, **options):
    asked = []
    return verify(source, judge=lambda *question: asked.append(question) or reply, **options), asked


@pytest.mark.parametrize(
    ("source", "question"),
    [
        (MOTOR + '    assert is_synonym("Motor", "CAR")\n', ("Motor", "CAR")),
        (proof("Sierra and pitch for celebrity", "STAR", "Sierra:S; pitch=TAR; celebrity=STAR"), ("Sierra", "S")),
        (
            proof("Boast spun for clothing", "GARB", "Boast=BRAG; spun>REVERSE; clothing=GARB"),
            ("spun", "Action.REVERSE"),
        ),
        (
            proof("Kost, we hear, price", "COST", 'we hear>HOMOPHONE; is_homophone("KOST", "COST"); price=COST'),
            ("KOST", "the sound of COST"),
        ),
    ],
)
def test_a_judge_is_asked_once_about_any_unknown_fact(source, question):
    verdict, asked = judged(source)
    assert verdict.proved and verdict.model_judged and verdict.asserts_hold and asked == [question]
    assert judged(source, reply=False)[0].verdict == "assumed"


def test_a_judge_is_not_asked_where_it_could_prove_nothing_unless_as_in_the_paper():
    false = MOTOR.replace("Motor", "Teapot")
    assert judged(false)[1] == judged(proof("Motor and dog make rug", "CARPET", "Motor=CAR; rug=CARPET"))[1] == []
    verdict, asked = judged(false, judge_every_miss=True)
    assert verdict.asserts_hold and not verdict.proved and asked == [("Teapot", "CAR")]
