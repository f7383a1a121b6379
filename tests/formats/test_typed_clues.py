import json
import random
from pathlib import Path

import pytest

from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import make_clue, read_answer, read_clue

FORMS = [
    json.loads(line) for line in (Path(__file__).parents[1] / "cases/clue-forms.jsonl").read_text("utf-8").splitlines()
]
CARPET = "Vehicle and dog make floor covering"


@pytest.mark.parametrize("form", [form for form in FORMS if "answer" in form], ids=lambda form: form["text"])
def test_each_form_is_solved(form):
    from cluewright import solve

    assert solve(form["text"]).answer == form["answer"]


@pytest.mark.parametrize("form", [form for form in FORMS if "refused" in form], ids=lambda form: form["refused"])
def test_each_bad_form_is_refused_with_its_cause(form):
    with pytest.raises(InputError, match=form["refused"]):
        read_clue(form["text"])


@pytest.mark.parametrize(
    ("numbering", "direction"),
    [
        *[(numbering, None) for numbering in ("15. ", "15) ", "(15) ", "15 ", "15\t", "15: ", "15 - ", "**15** ")],
        *[(numbering, None) for numbering in ("2, 6 down ", "2/6 ", "- 15. ", "15.")],
        *[(numbering, "across") for numbering in ("12A ", "12a. ", "12 Across: ", "12-Across ", "A12. ", "12ac,3d ")],
        *[(numbering, "down") for numbering in ("7dn: ", "7 down ", "7 D. ", "7D) ")],
    ],
)
def test_numbering_comes_off_typed_text(numbering, direction):
    assert read_clue(f"{numbering}{CARPET} (6)") == Clue(CARPET, "6", direction)


@pytest.mark.parametrize(
    "text",
    [
        "50 and atmosphere make den",
        "50 AND ATMOSPHERE MAKE DEN",
        "100 Romans in a den",
        "12 down is upset in den",
        "3.14 and a den",
        "1,000 in den",
        "A1 leads to den",
        "10's den",
        "Den where ___ sleeps",
        "_Home of a fox_",
        "Den in the U.S.A.",
        "Is this a den???",
        "See 50 enter den",
        "Den (15) for Q&A, a<b and c>d",
    ],
)
def test_what_is_part_of_the_clue_stays(text):
    assert read_clue(f"{text} (4)") == Clue(text, "4")


def test_an_article_is_no_direction():
    assert read_clue("12 A den (4)") == Clue("A den", "4")


def test_fields_keep_a_leading_number():
    assert make_clue("15. Vehicle", 6).text == "15. Vehicle"
    assert make_clue("15. Vehicle (3) C??") == Clue("15. Vehicle", "3", letters="C??")
    assert make_clue("Vehicle (15)", "6") == Clue("Vehicle (15)", "6")
    assert (
        make_clue("Vehicle (3,3)", "(3, 3)", "A")
        == make_clue("Vehicle (3,3)", 6, "ac")
        == Clue("Vehicle", "3,3", "across")
    )


@pytest.mark.parametrize(
    ("written", "spaced", "breaks_known"),
    [
        ("(4,1'4)", "COUP D'ETAT", True),
        ("(4, 1’4)", "COUP D'ETAT", True),
        ("( 4 / 5 )", "COUP DETAT", True),
        ("{4;5}", "COUP DETAT", True),
        ("（４，５）", "COUP DETAT", True),
        ("(4 — 5)", "COUP-DETAT", True),
        ("(4,5", "COUP DETAT", True),
        ("(9, 2 words)", "COUPDETAT", False),
        ("(9 letters, hyphenated)", "COUPDETAT", False),
        ("(9, one word)", "COUPDETAT", True),
    ],
)
def test_spellings_of_an_enumeration(written, spaced, breaks_known):
    clue = read_clue(f"Takeover {written}")
    assert (clue.text, clue.spaced("COUPDETAT"), clue.breaks_known) == ("Takeover", spaced, breaks_known)


def test_an_apostrophe_does_not_end_a_word():
    assert read_clue("Takeover (4,1'4)").word_lengths == (4, 5)


@pytest.mark.parametrize("pattern", ["R???A??", "r...a..", "R__ _A__", "R---A--", "R??-?A??", "R * * * A * *", "r…a.."])
def test_spellings_of_known_letters(pattern):
    expected = Clue("Bureaucracy", "3,4", letters="R???A??")
    assert read_clue(f"Bureaucracy (3,4) {pattern}") == read_clue("Bureaucracy (3,4)", pattern) == expected


def test_letters_stand_in_for_the_length_and_add_to_each_other():
    assert read_clue(f"{CARPET} C?R???").length == 6
    assert read_clue(f"{CARPET} C?R??? (6)", "?????T") == Clue(CARPET, "6", letters="C?R??T")


def test_markup_and_invisible_characters_go_but_punctuation_stays():
    text = "\ufeff<b>Cafe\u0301</b>\u00a0o\u00adwner&rsquo;s<br/>\x1b[1m“tip”\u200b — 👨\u200d🍳 (4)"
    assert read_clue(text).text == "Café owner’s “tip” — 👨\u200d🍳"


@pytest.mark.parametrize(
    ("text", "letters", "cause"),
    [
        ("Den (81)", "", "limit of 80"),
        ("Den", "?" * 81, "limit of 80"),
        ("Den " * 61, "", "limit"),
        ("D" * 501, "", "limit"),
        ("Den (4)", "L4??", "not a pattern"),
        ("Den (4) L???", "C???", "disagree"),
        ("Den (4) from last Monday", "", "follows the length"),
        ("See 1, 4ac (5)", "", "cross-reference"),
    ],
)
def test_refusals(text, letters, cause):
    with pytest.raises(InputError, match=cause):
        read_clue(text, letters)


def test_an_answer_must_fit():
    clue = read_clue("Bureaucracy (3,4) R??????")
    assert read_answer(clue, "red-tape") == "REDTAPE"
    for answer, cause in [("tape", "4 letters"), ("bed tape", "known letters"), ("7", "no letters")]:
        with pytest.raises(InputError, match=cause):
            read_answer(clue, answer)


def test_any_text_gives_a_clue_that_reads_back_the_same_or_one_line_of_error():
    chance = random.Random(1)
    parts = [*"()[]?_.,-' \t…é²٣\x00", "12", "0", "4", " (4)", "See ", "den", " Den", "<i>", "&amp;", "down", " words"]
    for _ in range(3000):
        try:
            clue = read_clue("".join(chance.choices(parts, k=chance.randint(0, 9))))
        except InputError as error:
            assert "\n" not in str(error)
            continue
        assert not clue.letters or len(clue.letters) == clue.length
        if clue.enumeration:
            assert letters_of(clue.spaced("A" * clue.length)) == "A" * clue.length
            assert make_clue(str(clue)).enumeration == clue.enumeration
