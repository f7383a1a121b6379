import pytest

from cluewright.engine.lexicon.allusions import alluded
from cluewright.engine.lexicon.crosswordese import is_shortened, reason_for
from cluewright.engine.words import Words


@pytest.mark.parametrize(
    ("phrase", "letters"),
    [
        ("54", ["LIV"]),
        ("10", ["X", "IO"]),
        ("fifty-one", ["LI"]),
        ("Q's successor", ["R"]),
        ("letter before B", ["A"]),
        ("Z's successor", []),
        ("two daughters", ["DD"]),
        ("the French", ["LE", "LA", "LES"]),
        ("in Berlin, and", ["UND"]),
        ("Rome's river", []),
        ("French", []),
        ("0", ["O"]),
        ("99999", []),
    ],
)
def test_what_a_phrase_alludes_to(phrase, letters):
    assert alluded(Words(phrase).keys, lambda word: ["D"] * (word == "DAUGHTER")) == letters


def test_crosswordese_is_glossed_and_a_short_word_is_no_abbreviation():
    assert reason_for("sailor", "AB") == "able seaman" and reason_for("young sailors", "AB") == "able seaman"
    assert reason_for("dog", "PET") is None and reason_for("editor", "ED") is None
    assert is_shortened("sailor", "AB") and is_shortened("street", "ST") and not is_shortened("sailor", "TAR")
