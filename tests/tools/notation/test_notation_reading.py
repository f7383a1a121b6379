import pickle
import random

import pytest

from cluewright.engine.devices.table import DEVICES
from cluewright.engine.lexicon.lexicon import load_lexicon
from cluewright.engine.solver import load_engine
from cluewright.formats.clue import Clue, letters_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_clue
from cluewright.tools.notation.reading import NotationError, follow, read_parse
from cluewright.tools.render.notation import mark_definitions, to_notation
from cluewright.tools.rules import faults

ABLE = "Beer holding bishop is competent (4)", "ABLE"
SILENT = "Listen, shattered and quiet (6)", "SILENT"
LOCK = "Timepiece, headless, is fastener (4)", "LOCK"
APPLE = "Fruit found in cheap pleasures (5)", "APPLE"
SAUCE = "Ketchup from origin, we hear (5)", "SAUCE"
CAR = "Wagon losing time is vehicle (3)", "CAR"
GARB = "Boast, returned, is clothing (4)", "GARB"


def read(subject, notation, *definitions):
    return read_parse(read_clue(subject[0]), subject[1], notation, load_lexicon(), definitions)


@pytest.mark.parametrize(
    ("subject", "device", "notations"),
    [
        (ABLE, "container", "B (bishop) in ALE (beer) | ALE (beer) holding B (bishop) | A(B)LE | B in ALE"),
        (ABLE, "container", "B [bishop] inside ALE [beer] | B(bishop) in ALE(beer) = ABLE | ALE (a drink) around B"),
        (SILENT, "anagram", "(LISTEN)* (*shattered) | LISTEN* | *(LISTEN) | anagram of LISTEN | Anagram of listen"),
        (LOCK, "trim", "[c]LOCK (timepiece, headless) | (c)LOCK | cLOCK | {c}LOCK (timepiece) | c[LOCK]"),
        (APPLE, "hidden", "[che]AP PLE[asures] (found in) | hidden in cheAP PLEasures | hidden"),
        (
            SAUCE,
            "homophone",
            '“SOURCE” (origin, “we hear”) | "source" = SAUCE (origin, "we hear") | sounds like SOURCE',
        ),
        (CAR, "deletion", "CART (wagon) minus T (time) | CAR[t] (wagon, losing T (time)) | CART - T"),
        (GARB, "reversal", "(BRAG)< (boast, <returned) | BRAG< | BRAG (boast) reversed"),
    ],
)
def test_each_way_of_writing_a_parse_is_proved(subject, device, notations):
    for notation in notations.split(" | "):
        verdict, _, reading = read(subject, notation)
        assert (verdict, reading.wordplay and reading.wordplay.name) == ("proved", device), notation


@pytest.mark.parametrize("specimen", [each for device in DEVICES for each in device.examples], ids=lambda it: it.clue)
def test_it_reads_what_the_project_writes(specimen):
    engine, letters = load_engine(), letters_of(specimen.answer)
    clue = Clue(specimen.clue, ",".join(str(len(word)) for word in specimen.answer.split()))
    written = engine.derive(clue, letters)
    found = follow(clue, letters, to_notation(written), engine.lexicon, [mark_definitions(written, clue)])
    if not faults(written, clue, engine.lexicon):
        assert not found.faults
        assert (found.reading.kind, found.reading.definitions) == (written.kind, written.definitions)
        assert [each.name for each in found.reading.operations()] == [each.name for each in written.operations()]


@pytest.mark.parametrize(
    ("notation", "place"),
    [
        ("B (bishop in ALE (beer)", "B >>>(bishop in"),
        ("B (bishop)) in ALE (beer)", "(bishop)>>>) in"),
        ("B (bishop) in", "(bishop) >>>in"),
        ("B (bishop) + + ALE (beer)", "(bishop) >>>+ +"),
        ("B (bishop) @ ALE (beer)", ">>>@"),
        ("B (bishop) xqzzy ALE (beer)", ">>>xqzzy"),
        ("B (bishop) in XYZ (wine)", ">>>XYZ"),
        ("just a guess", ">>>just"),
        ("", ">>>"),
    ],
)
def test_notation_that_cannot_be_read_shows_where(notation, place):
    with pytest.raises(NotationError) as raised:
        read(ABLE, notation)
    assert place in str(raised.value)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_long_parse_is_refused():
    with pytest.raises(InputError, match="limit"):
        read(ABLE, "B + " * 1000)


@pytest.mark.parametrize(
    "notation",
    ["ALE (beer) in B (bishop)", "B (bishop) + ALE (beer)", "B (beer) in ALE (bishop)", "R (bishop) in ALE (beer)"],
)
def test_a_wrong_parse_of_a_sound_clue_is_not_proved(notation):
    assert read(ABLE, notation).verdict in ("partial", "refused")


def test_what_the_lexicon_lacks_is_assumed():
    verdict, assumptions, _ = read(("Zorblat holding bishop is competent (4)", "QBLX"), "B (bishop) in QLX (Zorblat)")
    assert (verdict, {each["meaning"] for each in assumptions}) == ("assumed", {"QLX", "QBLX"})


def test_a_definition_may_be_quoted_or_marked():
    for definition in ("competent", "Beer holding bishop is {competent}"):
        assert read(ABLE, "B (bishop) in ALE (beer)", definition).reading.definitions[0].text == "competent"


def test_a_double_definition_needs_no_letters():
    assert read(("Just entertainment (4)", "FAIR"), "Double Definition").reading.kind == "double definition"


def test_any_text_is_read_or_refused_in_words():
    signs = ["B", "ALE", "(bishop)", "(beer)", "[a]", "in", "+", "(", ")", "*", "<", '"', "=", "É", "sounds", ",", "()"]
    chance, outcomes = random.Random(0), set()
    for _ in range(80):
        try:
            outcomes.add(
                read(ABLE, chance.choice(["", " "]).join(chance.choices(signs, k=chance.randint(1, 5)))).verdict
            )
        except NotationError:
            outcomes.add("unread")
    assert {"unread", "partial"} <= outcomes
