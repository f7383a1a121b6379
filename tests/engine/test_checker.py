"""The checker, on derivations that no chart made."""

from dataclasses import replace

import pytest

from cluewright.engine.checker import check
from cluewright.engine.derivation import Abbreviation, Derivation, Indicator, Kind, Literal, Synonym
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.container import Container
from cluewright.engine.devices.deletion import Deletion
from cluewright.engine.devices.reversal import Reversal
from cluewright.engine.devices.roles import Role
from cluewright.engine.faults import Code
from cluewright.engine.words import Words

WORDS = Words("Beer holding bishop is competent")
BEER, HOLDING, BISHOP, IS, COMPETENT = (WORDS.phrase(at, at + 1) for at in range(5))
ALE, B = Synonym("ALE", BEER), Abbreviation("B", BISHOP)
CONTAINER = Container("ABLE", (ALE, B), Indicator(HOLDING, Role.GOES_OUTSIDE))
SOUND = Derivation("ABLE", Kind.WORDPLAY, (COMPETENT,), CONTAINER, (IS,), 0.0)
AROUND = Reversal("ELA", (ALE,), Indicator(IS, Role.REVERSE))


def with_wordplay(wordplay, links=(IS,)):
    return replace(SOUND, letters=wordplay.letters, wordplay=wordplay, links=links)


SPOILED = {
    "a word with no job": (replace(SOUND, links=()), Code.SPARE_WORD, ["is"]),
    "a word with two": (replace(SOUND, links=(IS, BISHOP)), Code.REUSED_WORD, ["bishop"]),
    "another answer": (replace(SOUND, letters="BALE"), Code.WRONG_LETTERS, []),
    "a container opened at its edge": (with_wordplay(replace(CONTAINER, letters="BALE")), Code.WRONG_LETTERS, None),
    "a container inside out": (
        with_wordplay(replace(CONTAINER, indicator=Indicator(HOLDING, Role.GOES_INSIDE))),
        Code.WORD_ORDER,
        None,
    ),
    "a charade out of order": (with_wordplay(Charade("BALE", (B, ALE), None), (HOLDING, IS)), Code.WORD_ORDER, None),
    "an indicator beyond another piece": (
        with_wordplay(Charade("ELAB", (AROUND, B), None), (HOLDING,)),
        Code.WORD_ORDER,
        ["Beer", "is"],
    ),
    "a literal misspelt": (
        with_wordplay(replace(CONTAINER, parts=(Literal("ALE", BEER), B))),
        Code.WRONG_LETTERS,
        ["Beer"],
    ),
    "scattered letters deleted outside an anagram": (
        with_wordplay(Deletion("L", (ALE, Synonym("AE", BISHOP)), Indicator(HOLDING, Role.DELETE))),
        Code.WRONG_LETTERS,
        None,
    ),
    "no definition": (replace(SOUND, definitions=(), links=(IS, COMPETENT)), Code.NO_DEFINITION, []),
}


def test_a_sound_derivation_has_no_fault():
    assert check(SOUND, WORDS) == []


@pytest.mark.parametrize("name", SPOILED)
def test_a_fault_has_its_code_and_words(name):
    derivation, code, words = SPOILED[name]
    (fault,) = check(derivation, WORDS)
    assert fault.code is code
    assert words is None or [phrase.text for phrase in fault.words] == words
