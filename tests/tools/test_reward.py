from itertools import combinations

import pytest
from made_up_lexicon import LEXICON
from proof_table import proof, table

import cluewright

TEXT, ANSWER = "Vehicle, dog and son make rugs", "CARPETS"
WHOLE, MOST, SOME = "rugs=CARPETS; Vehicle=CAR; dog=PET; son:S", "rugs=CARPETS; Vehicle=CAR; dog=PET", "rugs=CARPETS"
SOUND = table("sound-proofs.txt")


def score(steps, text=TEXT):
    return cluewright.reward([(f"{text} (7)", ANSWER, proof(text, ANSWER, steps))], LEXICON)[0]


def reworded(steps, **words):
    text = TEXT
    for old, new in words.items():
        text, steps = text.replace(old, new), steps.replace(old, new)
    return score(steps, text)


def test_credit_grows_with_what_is_established():
    assert 1 == score(WHOLE) > 0.4 >= score(MOST) > score(SOME) > score("dog=PET") == 0


def test_few_and_plausible_assumptions_come_between_a_proof_and_a_partial_one():
    one, two = reworded(WHOLE, Vehicle="Motor"), reworded(WHOLE, Vehicle="Motor", dog="spaniel")
    unlikely, false = reworded(WHOLE, Vehicle="Walrus"), reworded(WHOLE, Vehicle="Teapot")
    assert 1 > one > two > unlikely > score("rugs=CARPETS; dog=PET; son:S") > false


def test_an_invented_second_definition_earns_nothing():
    assert score(f"{SOME}; Vehicle, dog and son=CARPETS") == score(SOME)
    assert score("Vehicle, dog=CARPETS; son make rugs=CARPETS") < score(SOME)


@pytest.mark.parametrize("name", list(SOUND)[::4])
def test_leaving_out_a_true_step_never_pays(name):
    header, *steps = SOUND[name].splitlines()
    subsets = [kept for size in range(max(1, len(steps) - 2), len(steps) + 1) for kept in combinations(steps, size)]
    credits = {kept: cluewright.verify("\n".join([header, *kept]), lexicon=LEXICON).credit for kept in subsets}
    for fewer, more in combinations(subsets, 2):
        assert credits[fewer] <= credits[more] or not set(fewer) < set(more), (fewer, more)


@pytest.mark.parametrize("steps", [MOST, SOME, f"{MOST}; son:Q"])
@pytest.mark.parametrize(
    "padding",
    ["rugs=CARPETS", '"CAR" == "CAR"', '"A" + "B" == "AB"', 'is_anagram("AB", "BA")', "dog=HOUND", "teapot=S"],
)
def test_padding_earns_nothing(steps, padding):
    assert score("; ".join([steps, *[padding] * 5])) <= score(steps)


def test_trying_every_meaning_costs_more_than_it_earns():
    assert score(f"{MOST}; dog=HOUND; dog=CUR; Vehicle=BUS; Vehicle=VAN") < score(SOME)


def test_output_that_is_no_proof_of_this_clue_earns_nothing():
    outputs = ["", "It is CARPETS.", "assert True", SOUND["insertion"]]
    assert cluewright.reward((f"{TEXT} (7)", ANSWER, output) for output in outputs) == [0, 0, 0, 0]


def test_an_answer_that_does_not_fit_is_the_callers_error():
    with pytest.raises(cluewright.InputError, match="7"):
        cluewright.reward([(f"{TEXT} (7)", "CARPET", "")])
