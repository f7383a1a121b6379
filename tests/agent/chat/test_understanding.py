"""From a message to what it asks for."""

import random

import pytest

from cluewright.agent.chat.actions import ACTIONS
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.memory import Intent
from cluewright.agent.chat.understanding.meanings import MEANINGS, SMALL_TALK
from cluewright.agent.chat.understanding.places import squares_at
from cluewright.agent.chat.understanding.requests import understand
from cluewright.agent.chat.understanding.tagger import Clause, TaggedSpan, shipped_tagger
from cluewright.agent.chat.understanding.tokens import tokenise
from cluewright.formats.clue import Clue
from cluewright.formats.errors import InputError

CLUE = "Vehicle and dog make floor covering (6)"


def intents(message):
    desk = Desk(Helpers().solver, None, message, reads_files=True)
    desk.turn_to(CLUE)
    return [intent for intent in understand(message, desk) if intent.action != "say"]


@pytest.mark.parametrize(
    "message",
    [
        *(f"just a hint please: {CLUE}", f"Hint: {CLUE}", f"hint {CLUE}", f"/hint {CLUE}", f"{CLUE} - just a hint"),
        *(f"Can I have a hint for {CLUE}?", f"give me a nudge on “{CLUE}”", f"I'm stuck on {CLUE}", f"{CLUE} hint"),
        *(f"Don’t tell me the answer, but where do I begin: {CLUE}", f"no spoilers! {CLUE}", f"help with {CLUE}"),
        *(f"Just a hint please\n{CLUE}", f"Just a hint please, {CLUE}", f"{CLUE} no spoilers please"),
        *(f"point me in the right direction: {CLUE}", f"any tips? {CLUE}", f"give me a clue for {CLUE}"),
        *(f"Hey, could you help me with {CLUE}?", f"{CLUE} help"),
    ],
)
def test_requests_for_a_hint(message):
    assert intents(message) == [Intent("start_hints", subject=CLUE)]


@pytest.mark.parametrize(
    "clue",
    [
        *(CLUE, f"{CLUE} C?R???", f"12 across: {CLUE}", f"3. {CLUE}", f'"{CLUE[:-4]}" (6)', "... and a dog (3)"),
        *("Hint of garlic in beer is a wind (4)", "Help doctor a pet (3)", "Try a tree (3)", "Answer: a note (2)"),
    ],
)
def test_a_clue_that_starts_like_a_request_is_left_whole(clue):
    [intent] = intents(clue)
    assert intent.subject == clue and intent.action in ("paste", "start_hints")


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("another hint", ("climb",)),
        ("OK, one more hint please!", ("hint", (0,))),
        ("hint 4", ("hint", (4,))),
        ("is it CARPET?", ("check_guess", ("CARPET",))),
        ("could it be red tape", ("check_guess", ("red tape",))),
        ("carpet?", ("check_guess", ("carpet",))),
        ("THANKS", ("check_guess", ("THANKS",))),
        ("why not RUNNER?", ("check_guess", ("RUNNER",))),
        ("it's not RUNNER", ("rule_out", ("RUNNER",))),
        ("not that", ("rule_out",)),
        ("third letter is R", ("place_letters", ([("third", "R")],))),
        ("Third letter is 'R'.", ("place_letters", ([("Third", "R")],))),
        ("it ends in ET", ("place_letters", ([("ends", "ET")],))),
        ("I have c?r???", ("note_letters", ("c?r???",))),
        ("is it an anagram?", ("hint", (2,))),
        ("what else?", ("runners_up",)),
        ("explain", ("explain", ("",))),
        ("explain RUNNER", ("explain", ("RUNNER",))),
        ("prove it", ("proof",)),
        ("anagrams of listen", ("find_anagrams", ("listen",))),
        ("what fits C?R??T", ("match_pattern", ("C?R??T",))),
        ("synonyms of vehicle (3)", ("find_synonyms", ("vehicle", 3))),
        ("abbreviations for sailor", ("find_abbreviations", ("sailor",))),
        ("I give up", ("solve",)),
        ("I give up, what's the answer?", ("solve",)),
        ("don't tell me the answer", ("keep_secret",)),
        ("what's the definition?", ("hint", (1,))),
        (f"what's the definition in {CLUE}", ("hint", (1,), CLUE)),
        (f"solve: {CLUE}", ("solve", (), CLUE)),
        (f"Can you solve {CLUE}", ("solve", (), CLUE)),
        (f"explain {CLUE} CARPET", ("explain", ("CARPET",), CLUE)),
        (f"{CLUE} is it CARPET?", ("check_guess", ("CARPET",), CLUE)),
        ("12 across", ("status", (), "12a")),
        ("hint for 12a", ("hint", (0,), "12a")),
        ("a hint for three down please", ("hint", (0,), "3d")),
        ("12a is RED TAPE", ("write_entry", ("RED TAPE",), "12a")),
        ("check", ("check_entry",)),
        ("clues", ("list_entries",)),
        ("grid", ("show_grid",)),
        ("solve the puzzle", ("grid",)),
        ("where were we?", ("status",)),
        ("/solve 12 across", ("solve", (), "12 across")),
        ("/enter 12 across RED TAPE", ("write_entry", ("RED TAPE",), "12 across")),
        (f"/check {CLUE} CARPET", ("check_guess", ("CARPET",), CLUE)),
        (f"/hint 3 {CLUE}", ("hint", (3,), CLUE)),
        ("load ~/Downloads/daily (1).puz", ("load_puzzle", ("~/Downloads/daily (1).puz",))),
    ],
)
def test_documented_phrases_and_commands(message, intent):
    assert intents(message) == [Intent(*intent)]


def test_a_request_for_the_answer_with_any_refusal_in_it_reveals_nothing():
    chance = random.Random(0)
    asks = [
        "tell me",
        "tell me the answer",
        "reveal it",
        "give up",
        "show the solution",
        "spoil it",
        "solve the puzzle",
    ]
    hedged = [
        *("don't {}", "DO NOT {}", "never {}", "I won't {}", "should I {}?", "{} later", "{}... not", "no need to {}"),
        *("{}, but not yet", "would it be cheating to {}", "before you {}, wait", "{} if I ask", "I'd rather not {}"),
    ]
    for message in (form.format(ask) for form in hedged for ask in asks):
        message = chance.choice(["", "ok ", "please ", "hmm, "]) + message + chance.choice(["", "!", " thanks"])
        assert not {"solve", "grid", "climb"} & {intent.action for intent in intents(message)}, message


@pytest.mark.parametrize(
    "message",
    [
        "let me solve it",
        "I want to solve it",
        "imagine telling me the answer",
        "what's the answer like?",
        "good answer",
    ],
)
def test_talk_that_only_resembles_a_request_for_the_answer_reveals_nothing(message):
    assert "solve" not in {intent.action for intent in intents(message)}


@pytest.mark.parametrize(
    ("place", "size", "squares"),
    [
        *(("third", 1, [2]), ("3rd", 1, [2]), ("3", 1, [2]), ("thrid", 1, [2]), ("last", 1, [8]), ("middle", 1, [4])),
        *(("second to last", 1, [7]), ("penultimate", 1, [7]), ("last but one", 1, [7]), ("one before last", 0, [7])),
        *(("third from the end", 1, [6]), ("ends", 2, [7, 8]), ("starts", 2, [0, 1]), ("last two", 0, [7, 8])),
        *(
            ("first three", 0, [0, 1, 2]),
            ("first word", 0, [0, 1, 2, 3]),
            ("second word ends", 1, [8]),
            ("1st", 0, [0]),
        ),
    ],
)
def test_places(place, size, squares):
    assert list(squares_at(place, Clue("Any", "4,5"), size)) == squares


@pytest.mark.parametrize("place", ["tenth", "third word", "somewhere", "0"])
def test_a_place_that_is_not_there_is_refused(place):
    with pytest.raises(InputError):
        squares_at(place, Clue("Any", "4,5"), 1)


@pytest.mark.parametrize("pattern", ["C?N????", "c-n----", "C _ N _ _ _ _", "..n....", "CO?????", "------T", "*a*e"])
def test_a_pattern_is_one_token(pattern):
    assert [token.text for token in tokenise(f"so... have {pattern}, what???") if token.shape == "pattern"] == [pattern]


def test_every_label_has_a_meaning_and_every_meaning_an_action():
    assert set(shipped_tagger().labels) == {*MEANINGS, *SMALL_TALK, "clue", "unclear"}
    spans = [TaggedSpan("text", "A"), TaggedSpan("place", "first")]
    for label, meaning in MEANINGS.items():
        [intent] = meaning.read(Clause(label, 1.0, range(2), "first A", spans))
        assert len(intent.arguments) <= len(ACTIONS[intent.action].parameters)


def test_the_digits_in_a_files_name_are_no_length():
    (intent,) = understand("shall we do prize-95/no6.puz today", None)
    assert intent.action == "ask" and intent.arguments[1] == [Intent("load_puzzle", ("prize-95/no6.puz",))]
