import json
from dataclasses import replace

import pytest
from made_up_lexicon import LEXICON
from proof_table import accepted_proofs, table, verify

from cluewright.engine.derivation import (
    Beliefs,
    Derivation,
    Indicator,
    Kind,
    Literal,
    Synonym,
    Unexplained,
    origins,
)
from cluewright.engine.devices.anagram import Anagram
from cluewright.engine.devices.charade import Charade
from cluewright.engine.devices.homophone import Homophone
from cluewright.engine.devices.roles import Role
from cluewright.engine.devices.spoonerism import Spoonerism
from cluewright.engine.words import Words
from cluewright.formats.clue import Clue
from cluewright.tools.provenance import provenance
from cluewright.tools.render.data import from_data, to_data
from cluewright.tools.render.english import to_english
from cluewright.tools.render.notation import mark_definitions, to_notation, to_shown_notation
from cluewright.tools.render.proof import to_proof

SOUND = table("sound-proofs.txt")


def test_every_derivation_renders_to_a_proof_that_verifies():
    assert [verify(to_proof(reading, clue)).hints for clue, reading in accepted_proofs()] == [[]] * len(SOUND)


def test_every_derivation_survives_json():
    for _, reading in accepted_proofs():
        assert from_data(json.loads(json.dumps(to_data(reading)))) == reading


def test_every_letter_is_traced_to_the_same_letter_of_a_piece():
    for _, reading in accepted_proofs():
        if reading.wordplay and not any(isinstance(node, Homophone | Spoonerism) for node in reading.nodes()):
            assert "".join(piece.letters[place] for piece, place in origins(reading.wordplay)) == reading.letters


def test_a_sound_reading_is_worded_the_same_when_its_facts_are_checked():
    for clue, reading in accepted_proofs():
        assert to_english(reading, clue, False, LEXICON) == to_english(reading, clue, True, LEXICON)


def test_provenance():
    assert [piece.phrase.text for piece in provenance(verify(SOUND["insertion"]).derivation)] == [
        *("beer", "Bishop", "beer", "beer")
    ]
    assert provenance(verify(SOUND["double definition with a link"]).derivation) == [None] * 3


@pytest.mark.parametrize(
    ("name", "notation"),
    [
        ("insertion", "ALE (beer) around (in) B (Bishop)"),
        ("charade of three", "CAR (Vehicle) + PET (dog) + S (son)"),
        ("after asserted", "PET (Dog) after (after) CAR (vehicle)"),
        ("anagram in a charade", "CAR (Vehicle) + (STEP)* (*broken)"),
        ("hidden by slice", "[che]AP PLE[asures] (found in)"),
        ("reversal of a curtailment", "([s]TAR (Celebrity, headless))< (<returned)"),
        ("double definition with a link", "Double Definition"),
    ],
)
def test_notation(name, notation):
    assert to_notation(verify(SOUND[name]).derivation) == notation


def test_definitions_are_marked():
    reading = verify(SOUND["double definition with a link"]).derivation
    assert mark_definitions(reading, Clue("Club for flying mammal")) == "{Club} for {flying mammal}"


def test_english():
    assert verify(SOUND["insertion"]).explanation == (
        '"competent" defines ABLE. "beer" gives ALE. "Bishop" stands for B (in chess). '
        '"in" says to put B inside ALE: ABLE.'
    )


def test_quotes_and_backslashes_in_a_clue_stay_text():
    clue = Clue('Bishop in """beer""" \\ is competent\\', "4")
    reading = verify(SOUND["insertion"]).derivation
    assert verify(to_proof(reading, clue)).proved


CLUE = Clue("Vehicle teapot walrus rug", "6")
VEHICLE, TEAPOT, WALRUS, RUG = (Words(CLUE.text).phrase(index, index + 1) for index in range(4))


def partial_reading(second):
    wordplay = Charade("CARPET", (Synonym("CAR", VEHICLE), second), None)
    return Derivation("CARPET", Kind.WORDPLAY, (RUG,), wordplay, (WALRUS,), 0.0)


def english(reading, clue=CLUE, trust=1.0):
    return to_english(reading, clue, False, LEXICON, trust)


def test_a_partial_reading_shows_what_stands_and_owns_up_to_the_rest():
    text = english(partial_reading(Unexplained("PET", TEAPOT)))
    assert text.startswith('"rug" defines CARPET. "Vehicle" gives CAR. I can\'t parse the rest')
    assert text.endswith('no way from "teapot" to PET.')
    assert (
        to_shown_notation(partial_reading(Unexplained("PET", TEAPOT)), CLUE, False, LEXICON, 1.0)
        == "CAR (Vehicle) + PET (?)"
    )


def test_a_loose_synonym_indicator_or_definition_is_not_stated_as_fact():
    text = english(replace(partial_reading(Synonym("PET", TEAPOT)), definitions=(WALRUS,), links=(RUG,)))
    assert "gives PET" not in text and '"walrus" defines' not in text
    anagram = Anagram("PET", (Literal("TEP", TEAPOT),), Indicator(WALRUS, Role.ANAGRAM))
    assert '"walrus" says' not in english(partial_reading(anagram))


@pytest.mark.parametrize(
    ("chance", "said"), [(0.95, '"Vehicle" gives CAR'), (0.7, '"Vehicle" probably gives CAR'), (0.3, None)]
)
def test_a_step_is_stated_as_far_as_it_is_believed(chance, said):
    wordplay = Charade("CARPET", (Synonym("CAR", VEHICLE, confidence=chance), Unexplained("PET", TEAPOT)), None)
    doubted = replace(partial_reading(wordplay.parts[1]), wordplay=wordplay)
    for text in (english(doubted), english(partial_reading(wordplay.parts[1]), trust=chance)):
        assert said in text if said else "Vehicle" not in text


def test_nothing_is_invented_for_an_unlikely_answer():
    reading = partial_reading(Synonym("PET", TEAPOT))
    assert english(reading, trust=0.1) == "I can't see how the clue gives CARPET."
    assert to_shown_notation(reading, CLUE, False, LEXICON, 0.1) == ""


def test_a_cryptic_definition_is_named_only_when_likely():
    whole = Words(CLUE.text).phrase(0, 4)
    reading = Derivation("CARPET", Kind.CRYPTIC_DEFINITION, (whole,), None, (), 0.0, Beliefs(kind=0.3))
    assert "cryptic" not in english(reading)


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("reversal of a charade", "reverse B + RAG: GARB", "BRAG"),
        ("anagram to a phrase", ": RED TAPE.", "REDTAPE"),
        ("same word twice in the clue", "MA + MA makes MAMA", '"Mother" stands for MA. "Mother"'),
        ("container in a container", "put ST around P(L)IN", " PLIN"),
        ("charade of three", '"Vehicle" gives CAR, "dog" gives PET and "son" stands for S.', "CARPET "),
    ],
)
def test_no_junk_letters_run_together_words_or_repeats(name, wanted, unwanted):
    text = verify(SOUND[name]).explanation
    assert wanted in text and unwanted not in text


def test_a_cryptic_definition_is_named_and_its_proof_fails():
    clue = Clue("Floor covering", "6")
    reading = Derivation("CARPET", Kind.CRYPTIC_DEFINITION, (Words(clue.text).phrase(0, 2),), None, (), 0.0)
    assert "cryptic definition" in to_english(reading, clue, False, LEXICON)
    assert not verify(to_proof(reading, clue)).proved


def test_a_word_that_does_no_work_is_named():
    clue, words = Clue("Vehicle teapot pet for rug", "6"), Words("Vehicle teapot pet for rug")
    wordplay = Charade("CARPET", (Synonym("CAR", words.phrase(0, 1)), Literal("PET", words.phrase(2, 3))), None)
    links = words.phrase(1, 2), words.phrase(3, 4)
    reading = Derivation("CARPET", Kind.WORDPLAY, (words.phrase(4, 5),), wordplay, links, 0.0)
    assert to_english(reading, clue, False, LEXICON).endswith('I can\'t account for "teapot".')
