"""Whole conversations, in wordings that the tagger was not trained on."""

import pytest
from conversations import read_cases, shortfalls

from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.sessions import Sessions

A = "Prisoner put on trial in competition (7)"
B = "Royal lager brewed (5)"


@pytest.fixture
def sessions():
    return Sessions(Helpers())


@pytest.fixture
def say(sessions):
    """The reply to the last of some messages, in hint mode."""

    def say(*messages):
        for message in messages:
            say.turn = sessions.say("test", {"message": message, "hints_first": True})
        return say.turn["reply"]

    return say


def letters(say):
    say("/status")
    return "".join(square["letter"] or "?" for square in say.turn["card"]["squares"])


@pytest.mark.parametrize("case", read_cases("conversations.jsonl"), ids=lambda case: case["id"])
def test_a_conversation(sessions, case):
    assert shortfalls(sessions, case) == []


def test_fresh_wordings_mostly_pass_and_none_spoils(sessions):
    cases = read_cases("conversations-fresh.jsonl")
    failed = {case["id"]: faults for case in cases if (faults := shortfalls(sessions, case))}
    assert len(failed) <= 0.12 * len(cases), failed
    assert [name for name in failed if name.startswith("no-spoiler")] == []


@pytest.mark.parametrize("message", ["don't tell me the answer", "thanks for the hint", "a bit more help please"])
def test_at_the_last_hint_only_a_plain_request_reveals(say, message):
    assert "CONTEST" not in say(A, "hint 5", message)
    assert "CONTEST" in say("I give up")


def test_the_answer_is_offered_and_then_needs_a_yes_at_once(say):
    assert say(A, "hint 5", "one more nudge").endswith("Do you want the answer?")
    assert "CONTEST" not in say("no") + say("yes") + say("one more nudge", "yes, but not yet")
    assert "CONTEST" in say("one more nudge", "yes please")


def test_next_clue_moves_on(say):
    assert say(A, "next clue").startswith("Ready for the next clue")
    assert say("/status") == "There is no clue in hand."
    assert A in say("go back") and say.turn["card"]["level"] == 1


@pytest.mark.parametrize(
    "before", [[f"{A} CONCERT"], [f"/hint {A} CONCERT"], [A, "/letters CONCERT"], [A, "CONCERT"], [A, "I have CONCER?"]]
)
def test_a_guess_does_not_vouch_for_itself(say, before):
    reply = say(*before, "is it CONCERT?")
    assert not reply.startswith(("Yes", "That's my best")) and ">99%" not in reply and "CONTEST" not in reply
    assert say.turn["card"]["answer"] is None


def test_a_guess_that_the_solver_puts_second_is_doubted_and_not_ruled_out(say):
    say(f"/solve {B}")
    second = say.turn["card"]["answer"]["runners_up"][0]["answer"]
    reply = say(f"/hint {B}", f"is it {second}?")
    assert reply.startswith(("I doubt it", "Probably not")) and "REGAL" not in reply
    assert "Ruled out" not in say("/status")


def test_a_broken_constraint_is_a_flat_no(say):
    assert say(A, "is it RACE?") == "No, it isn't RACE: that has 4 letters, not 7."
    assert say("last letter is T", "is it CONFUSE?").startswith("No, it isn't CONFUSE")


def test_a_clue_that_opens_like_a_request_is_whole(say):
    say("Stuck in Berlin, germs remain (6)")
    assert "".join(span["text"] for span in say.turn["card"]["spans"]) == "Stuck in Berlin, germs remain"


def test_a_clue_is_as_it_was_left(say):
    left = say(A, "hint 3", "first letter is C", "it's not CONCERT", "/status")
    assert say(B, "I give up", A) == left and say.turn["card"]["level"] == 3
    assert "REGAL" in say("back to the lager one")
    assert say("clues").splitlines() == [f"{A}  C??????", f"{B}  REGAL"]


def test_a_lookup_with_a_length_is_no_clue(say):
    assert "LAG" in say(A, "another word for prisoner (3)")
    assert A in say("/status")


def test_lists_skip_the_answer_to_a_clue_that_was_set_aside(say):
    assert "CONTEST" not in say(A, B, "what fits CONTE?T")


def test_both_halves_of_a_message_are_acted_on_and_named(say):
    reply = say(B, "third letter is G and it's not REGAL")
    assert "??G??" in reply and "ruled out REGAL" in reply


def test_letters_go_where_they_were_said_to(say):
    assert "vowel" not in say(A, "it ends in a vowel").lower() and letters(say) == "???????"
    say("second to last letter is S")
    assert letters(say) == "?????S?"


@pytest.mark.parametrize("answer", ["CONTEST", "CONCERT"])
def test_a_clue_with_its_answer_can_be_explained(say, answer):
    reply = say(f"{A} {answer}", "explain")
    assert answer in reply and "competition" in reply and "give the answer away" not in reply
    assert ("CONTEST" in reply) == (answer == "CONTEST")


def test_a_doubtful_message_gets_one_short_question_and_changes_nothing(say):
    before = say(A, "/status")
    for message in ("the weather is fine", "purple monkey dishwasher", "Vehicle and dog make floor covering"):
        reply = say(message)
        assert reply.count("?") == 1 and len(reply) < 90 and say("/status") == before


@pytest.mark.parametrize("message", ["another hint", "I give up", "first letter is C", "not CONCERT", B, "skip it"])
def test_anything_can_be_undone(say, message):
    before = say(A, "/status")
    assert say(message, "/status") != before
    assert say("anagrams of listen", "undo", "/status") == before


def test_undo_stops_at_the_start(say):
    assert say(A, "undo") == "Undone." and say("undo") == "There is nothing to undo."


@pytest.mark.parametrize(
    ("clue", "question", "reply"),
    [
        (B, "what's 'brewed' doing?", '"brewed" is an indicator: it signals an anagram.'),
        (B, "what is lager for?", '"lager" is fodder'),
        (A, "is competition the definition?", '"competition" is the definition.'),
        (A, "what's 'no time' doing?", "is not in the clue"),
        (A, "just the last letter", "Letter 7 is T"),
        (A, "does it start with CON?", "I think so"),
        (A, "give me the first word", "Do you want the answer?"),
        ("Bloody record bureaucracy (3,4)", "is the second word TAPE?", "I think so"),
        ("Bloody record bureaucracy (3,4)", "is the second word BOOK?", "Probably not"),
        ("Bloody record bureaucracy (3,4)", "the second word starts with T", "??? T???"),
    ],
)
def test_questions_about_part_of_a_clue(say, clue, question, reply):
    assert reply in say(clue, question) and say.turn["card"]["level"] == 1
