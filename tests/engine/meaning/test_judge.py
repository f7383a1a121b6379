"""The shipped judge, held to rates rather than to single facts where a retrain could move one."""

from random import Random

import pytest

from cluewright.engine.lexicon.lexicon import Lexicon, load_lexicon
from cluewright.engine.meaning.word_classes import head_of
from cluewright.engine.words import Words
from cluewright.evals.meaning_mutants import SLIPPED_IN

_TRUE = """rug=CARPET, quiet=SILENT, competent=ABLE, rodent=RAT, beer=ALE, implement=TOOL, celebrity=STAR,
    naughty child=BRAT, floor covering=CARPET, forty winks=NAP, under the weather=ILL, planet=MARS, halted=STOPPED,
    quickly=RAPIDLY, insects=ANTS, wager=BET, hospital=H, bishop=B, shore=COAST, bureaucracy=RED TAPE"""
TRUE = [tuple(pair.strip().split("=")) for pair in _TRUE.split(",")]
FLAWED = {
    "inflection": "rugs=CARPET, quietly=SILENT, insects=ANT, halted=STOP, quickly=RAPID, seat=STOOLS, wagering=BET",
    "sibling": "Mars=EARTH, apple=PEAR, snow=RAIN, orange=LEMON, Monday=FRIDAY, violin=CELLO, copper=ZINC",
    "negation": "not competent=ABLE, never quiet=SILENT, no beer=ALE, not happy=GLAD, hardly wet=DAMP",
    "indicator": "headless rodent=RAT, beer reversed=ALE, endless rug=CARPET, wager returned=BET",
    "padding": "edible implement=TOOL, purple rodent=RAT, beer trombone=ALE, suddenly rug=CARPET",
    "same_word": "drank=DRINK, dogs=DOG",
}


def test_plain_facts_are_vouched_for_and_random_ones_are_not():
    lexicon = load_lexicon()
    assert sum(ruling.is_vouched for ruling in lexicon.rulings(TRUE)) >= len(TRUE) - 1
    crossed = [(phrase, meaning) for phrase, own in TRUE for _, meaning in TRUE if meaning != own]
    assert sum(ruling.is_vouched for ruling in lexicon.rulings(crossed)) < 0.03 * len(crossed)


@pytest.mark.parametrize("flaw", FLAWED)
def test_a_flawed_fact_proves_nothing_and_its_flaw_is_mostly_named(flaw):
    rulings = load_lexicon().rulings(tuple(pair.split("=")) for pair in FLAWED[flaw].split(", "))
    assert not any(ruling.can_prove for ruling in rulings)
    assert sum(ruling.flaw == flaw for ruling in rulings) > len(rulings) / 2


@pytest.mark.parametrize("kind", SLIPPED_IN)
def test_a_word_that_is_slipped_in_is_caught_and_pointed_at(kind):
    random, spares = Random(0), [each.strip() for each in SLIPPED_IN[kind].split(",") if " " not in each.strip()]
    rulings = load_lexicon().rulings(
        (f"{spare} {phrase}", meaning) for phrase, meaning in TRUE for spare in random.sample(spares, 5)
    )
    assert sum(ruling.can_prove for ruling in rulings) <= 0.04 * len(rulings)
    assert sum(ruling.word == 0 for ruling in rulings) > 0.8 * len(rulings)


def test_a_phrase_outside_the_vocabulary_is_judged_by_its_words():
    lexicon = load_lexicon()
    assert not lexicon.knows("FROZEN PUDDING")
    apt, inapt, unknown = lexicon.rulings(
        [("Cold dessert", "FROZEN PUDDING"), ("Sailor", "FROZEN PUDDING"), ("Cat", "ZORBLAT")]
    )
    assert apt.probability > 2 * inapt.probability and not inapt.can_prove and unknown.standing == "unknown"


def test_a_word_that_nobody_knows_means_nothing():
    pairs = [(phrase, meaning) for _, meaning in TRUE for phrase in ("Zorblat", "17", "a flurgle")]
    rulings = load_lexicon().rulings([*pairs, *((f"Zorblat {phrase}", meaning) for phrase, meaning in TRUE)])
    assert not any(ruling.can_prove or ruling.probability > 0.2 for ruling in rulings)


def test_a_batch_gives_what_single_questions_give_whatever_they_are():
    model = load_lexicon().model
    pairs = [
        *TRUE[:8],
        ("", "A"),
        ("a", ""),
        ("word " * 40, "WORD"),
        ("日本 12", "JAPAN"),
        ("x", "A " * 40),
        ("is", "Z" * 80),
    ]
    for pair, ruling in zip(pairs, Lexicon(model).rulings(pairs), strict=True):
        alone = Lexicon(model).ruling(*pair)
        assert alone.standing == ruling.standing and alone.probability == pytest.approx(ruling.probability, abs=1e-3)


def test_a_word_that_points_at_the_answer_is_no_padding():
    lexicon = load_lexicon()
    assert lexicon.is_synonym("This insect", "ANT") and lexicon.ruling("this month", "INST").can_prove
    assert not lexicon.ruling("This insect", "ALE").can_prove


@pytest.mark.parametrize(
    ("phrase", "head"),
    [("dog", "DOG"), ("old dogs such as these", "DOGS"), ("king's men", "MEN"), ("place in the sun", "PLACE")],
)
def test_the_head_of_a_phrase_comes_before_what_qualifies_it(phrase, head):
    keys = Words(phrase).keys
    assert keys[head_of(keys)] == head


def test_a_link_word_means_only_what_a_table_says_however_often_parses_misuse_it():
    lexicon = load_lexicon()
    assert not lexicon.ruling("in", "AND").can_prove and not lexicon.ruling("to", "THE").can_prove
    assert lexicon.is_synonym("with", "AND") and lexicon.is_synonym("in", "HOME")
