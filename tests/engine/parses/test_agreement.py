"""Reading bloggers' accounts, and telling whether a derivation agrees."""

from dataclasses import replace

import pytest
from proof_table import table, verify

from cluewright.engine.derivation import Kind
from cluewright.engine.parses.agreement import Marks
from cluewright.engine.parses.blog import read_account
from cluewright.engine.words import Words

SOUND = table("sound-proofs.txt")


def differences(name, clue, wordplay, definitions):
    reading = verify(SOUND[name]).derivation
    return Marks(Words(clue), reading.letters, wordplay, definitions).differences(reading)


@pytest.mark.parametrize(
    ("wordplay", "definition", "expected"),
    [
        ("B (bishop) in ALE (beer)", "competent", set()),
        ("B (i.e. “bishop”) placed “in” ALE (i.e. “beer”)", "competent", set()),
        ("B=”bishop” in ALE=”beer”", "competent", set()),
        ("B in ALE", "competent", set()),
        ("B (bishop) in ALE (beer)", "is competent", {"definition"}),
        ("B (bishop) in ALE (beer is)", "competent", {"pieces"}),
        ("AB (bishop) + LE (beer)", "competent", {"pieces"}),
        ("B[ishop] in ALE (beer)", "competent", {"pieces"}),
        ("(BALE)* (*in)", "competent", {"pieces", "fodder"}),
    ],
)
def test_a_container(wordplay, definition, expected):
    assert differences("insertion", "Bishop in beer is competent", wordplay, [definition]) == expected


@pytest.mark.parametrize(
    ("wordplay", "expected"),
    [("CAR (vehicle) + (STEP)* (*broken)", set()), ("CAR + an anagram of STEP", set()), ("(CAR STEP)*", {"fodder"})],
)
def test_fodder(wordplay, expected):
    assert differences("anagram in a charade", "Vehicle step broken for rugs", wordplay, ["rugs"]) == expected


def test_an_article_is_optional_and_a_second_definition_is_not():
    clue = "A rug from vehicle and dog"
    assert not differences("article before the definition", clue, "CAR (vehicle) + PET (dog)", ["A rug"])
    reading = verify(SOUND["double definition with a link"]).derivation
    marks = Marks(Words("Club for flying mammal"), "BAT", "Double Definition", ["Club", "flying mammal"])
    assert not marks.differences(reading)
    assert marks.differences(replace(reading, kind=Kind.CRYPTIC_DEFINITION, definitions=reading.definitions[:1]))


def test_dropped_letters_are_put_back_and_notes_are_tied_to_the_clue():
    (mention,) = read_account("[c]LOCK (timepiece, headless)", Words("Timepiece, headless, is fastener")).mentions
    assert (mention.letters, mention.kept, mention.dropped, mention.glosses[0].text) == (
        "CLOCK",
        "LOCK",
        ("C",),
        "Timepiece",
    )
