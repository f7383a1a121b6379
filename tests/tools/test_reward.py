import pytest
from proof_table import proof, table

import cluewright

TEXT, ANSWER = "Vehicle, dog and son make rugs", "CARPETS"
WHOLE, MOST, SOME = "rugs=CARPETS; Vehicle=CAR; dog=PET; son:S", "rugs=CARPETS; Vehicle=CAR; dog=PET", "rugs=CARPETS"


def score(steps):
    return cluewright.reward([(f"{TEXT} (7)", ANSWER, proof(TEXT, ANSWER, steps))])[0]


def test_credit_grows_with_what_is_established():
    assert 1 == score(WHOLE) > 0.4 >= score(MOST) > score(SOME) > score("dog=PET") == 0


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
    outputs = ["", "It is CARPETS.", "assert True", table("sound-proofs.txt")["insertion"]]
    assert cluewright.reward((f"{TEXT} (7)", ANSWER, output) for output in outputs) == [0, 0, 0, 0]


def test_an_answer_that_does_not_fit_is_the_callers_error():
    with pytest.raises(cluewright.InputError, match="7"):
        cluewright.reward([(f"{TEXT} (7)", "CARPET", "")])
