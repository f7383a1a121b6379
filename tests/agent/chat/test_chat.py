"""The chat without a model: what it understands, remembers and keeps back."""

import io
import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sample_puzzles

from cluewright.agent.chat import phrases
from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.graph import Helpers, graph
from cluewright.agent.chat.intents import Intent, understand
from cluewright.agent.chat.sessions import Sessions
from cluewright.agent.cli import main
from cluewright.graphs.traces.store import list_traces

CLUE = "Vehicle and dog make floor covering (6)"
BEER = "Beer holding bishop is competent (4)"


@pytest.fixture
def say():
    sessions = Sessions(Helpers(reads_files=True))
    return lambda message, **more: sessions.say("test", {"message": message, **more})["reply"]


@pytest.mark.parametrize(
    "message",
    [
        *(f"just a hint please: {CLUE}", f"Hint: {CLUE}", f"hint {CLUE}", f"/hint {CLUE}", f"{CLUE} - just a hint"),
        *(f"Can I have a hint for {CLUE}?", f"give me a nudge on “{CLUE}”", f"I'm stuck on {CLUE}", f"{CLUE} hint"),
        *(f"Don’t tell me the answer, but where do I begin: {CLUE}", f"no spoilers! {CLUE}", f"help with {CLUE}"),
        *(f"Just a hint please\n{CLUE}", f"Just a hint please, {CLUE}", f"{CLUE} no spoilers please"),
        *(f"point me in the right direction: {CLUE}", f"any tips? {CLUE}", f"give me a clue for {CLUE}"),
        *(f"Hey, could you help me with {CLUE}?", f"{CLUE} help", f"what's the definition in {CLUE}"),
    ],
)
def test_requests_for_a_hint(message):
    assert understand(message) == Intent("start_hints", subject=CLUE)


@pytest.mark.parametrize(
    "clue", [CLUE, f"{CLUE} C?R???", "Hint of garlic in beer is a wind (4)", "Help doctor a pet (3)", "Try a tree (3)"]
)
def test_a_clue_that_starts_like_a_request_is_left_whole(clue):
    assert understand(clue) == Intent("paste", subject=clue)


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("another hint", ("hint",)),
        ("OK, one more hint please!", ("hint",)),
        ("hint 3", ("hint", "3")),
        ("is it CARPET?", ("check", "CARPET")),
        ("could it be red tape", ("check", "red tape")),
        ("carpet?", ("check", "carpet")),
        ("why not RUNNER?", ("check", "RUNNER")),
        ("it's not RUNNER", ("reject", "RUNNER")),
        ("third letter is R", ("letters", "third letter is R")),
        ("I have c?r???", ("letters", "c?r???")),
        ("Third letter is 'R'.", ("letters", "Third letter is 'R'")),
        ("is it an anagram?", ("device",)),
        ("what else?", ("other",)),
        ("anagrams of listen", ("anagrams", "listen")),
        ("what fits C?R??T", ("pattern", "C?R??T")),
        ("synonyms for vehicle (3)", ("synonyms", "vehicle (3)")),
        ("I give up", ("solve",)),
        ("I give up, what's the answer?", ("solve",)),
        ("don't tell me the answer", ("hint",)),
        ("what's the definition?", ("definition",)),
        (f"Can you solve {CLUE}", ("solve", "", CLUE)),
        (f"explain {CLUE} CARPET", ("explain", "CARPET", CLUE)),
        (f"{CLUE} is it CARPET?", ("check", "CARPET", CLUE)),
        ("12 across", ("status", "", "12 across")),
        ("a hint for 3d please", ("hint", "", "3d")),
        ("12a is RED TAPE", ("enter", "RED TAPE", "12a")),
        ("/solve 12 across", ("solve", "", "12 across")),
        ("load ~/Downloads/daily (1).puz", ("load", "~/Downloads/daily (1).puz")),
    ],
)
def test_everyday_phrases(message, intent):
    assert understand(message) == Intent(*intent)


@pytest.mark.parametrize("message", ["I won't give up", "never give up", "should I give up?", "the weather is fine"])
def test_other_talk_is_not_giving_up(message):
    assert understand(message) is None


def test_every_phrase_and_command_leads_to_an_action():
    actions = {*phrases.COMMANDS.values(), *(action for action, _ in phrases.PHRASES + phrases.PATTERN_PHRASES)}
    assert all(callable(getattr(Desk, action)) for action in actions)


def test_a_pasted_clue_is_solved_and_traced(say):
    assert "CARPET" in say(CLUE)
    assert [trace["title"] for trace in list_traces()] == [CLUE]
    assert "def proof" in say("/proof")
    assert "After CARPET" in say("what else?")
    assert "CARPET (" not in say("not that")
    assert "Yes" in say("is it carpet?")


def test_hints_climb_to_the_answer(say):
    replies = [say(f"just a hint please: {CLUE}"), *(say("another hint") for _ in range(5))]
    assert [reply[:3] for reply in replies[:5]] == ["1/5", "2/5", "3/5", "4/5", "5/5"]
    assert ["CARPET" in reply for reply in replies] == [False] * 5 + [True]


def test_nothing_in_hint_mode_shows_the_answer():
    probes = [
        *("why not RUNNER?", "is it CARROT?", "explain", "explain PARROT", "/proof", "what else?", "/else", "why?"),
        *("third letter is R", "it's not BARROW", "anagrams of petcar", "what fits C?RP?T", "/status", "hint 4", CLUE),
        *("synonyms of floor covering", "synonyms of rug (6)", 'is_synonym("rug", "BANANA")', "is it CAT?", "eh"),
        *("what's the first letter?", "/help", f"/hint {CLUE}"),
        'def proof(answer="BANANA", clue="Rug", pattern="6"):\n    assert is_synonym("Rug", "BANANA")',
    ]
    sessions = Sessions(Helpers())
    for seed in range(2):
        for message in [f"hint: {CLUE}", *random.Random(seed).sample(probes, len(probes))]:
            turn = sessions.say(f"seed {seed}", {"message": message})
            assert "carpet" not in json.dumps(turn).lower(), message
    assert list_traces() == []


def test_a_right_guess_is_explained_and_hint_mode_lasts(say):
    say(f"hint: {CLUE}")
    assert say("is it RUNNER?").startswith("No")
    assert "CAR + PET" in say("is it carpet?")
    assert say(BEER).startswith("1/5")
    assert "ABLE" in say("I give up")
    assert "CARPET" in say(CLUE)


def test_letters_accumulate_and_are_checked(say):
    say(f"hint: {CLUE}")
    say("third letter is R")
    assert "??R?ET" in say("it ends in ET")
    assert "has 6 letters" in say("ninth letter is E")
    assert "known letters ??R?ET" in say("is it RUNNER?")


def test_lookups_and_proof_functions(say):
    assert "SILENT" in say("anagrams of listen")
    assert "CARPET" in say("what fits C?RP?T")
    assert "CAR" in say("synonyms of vehicle (3)").replace(".", ",").split(", ")
    assert say('is_abbreviation("bishop", "B")') == say('action_type("holding", Action.GOES_OUTSIDE)') == "True."
    assert say('is_anagram("cat", "dog")').startswith("False")


def test_a_pasted_proof_is_verified(say):
    say(BEER)
    proof = say("/proof")
    assert say(proof).startswith("Proved")
    assert say(proof.replace('"bishop", "B"', '"bishop", "Q"')).startswith("Not proved")


def test_it_says_what_it_can_do_and_what_went_wrong(say):
    assert "another hint" in say("the weather is fine")
    assert "give me a clue first" in say("another hint")
    assert "/help" in say("/frobnicate")
    assert "limit" in say("word " * 200 + "(5)")
    assert "missing.puz" in say("load missing.puz")


def test_jumbled_talk_never_raises(say):
    words = f'{CLUE} hint is it not 3d 12 across third letter R ? : " ( ) /check /letters /enter c?r??? é load 0 (0)'
    chance = random.Random(3)
    for _ in range(40):
        assert say(" ".join(chance.choices(words.split(), k=chance.randint(1, 6))))


def test_a_puzzle_is_worked_entry_by_entry(say, tmp_path):
    (path := tmp_path / "my puzzle.puz").write_bytes(sample_puzzles.as_puz())
    assert "Loaded" in say(f"load {path}")
    assert say("1 across") == f"1 across: {CLUE}"
    assert "across or down" in say("/entry 1")
    assert "floor covering" in say("hint")
    assert "Pencilled" in say("3 down is TERM")
    assert say("check").startswith("No")
    assert "2/5" in say("another hint for 1a")
    assert "CARPET" in say("I give up")
    assert say("grid").startswith("C A R P E T\n· ■ · ■ ■ E")
    assert "C O A S T" not in say("1 down") and "COAST" not in say("clues")


def test_a_session_resumes_with_its_memory(say):
    for message in (f"hint: {CLUE}", "another hint", "third letter is R", "it's not BARROW"):
        say(message)
    resumed = Sessions(Helpers())
    status = resumed.say("test", {"message": "where were we?"})["reply"]
    assert all(part in status for part in (CLUE, "??R???", "BARROW", "charade"))
    assert resumed.say("test", {"message": "another hint"})["reply"].startswith("3/5")
    assert len(resumed.turns("test")) == 6 and resumed.turns("other") == []


def test_only_the_newest_checkpoint_is_kept(say, isolated_home):
    for message in (CLUE, "what else?", "thanks"):
        say(message)
    with closing(sqlite3.connect(isolated_home / "chats-1" / "sessions.sqlite")) as database:
        assert database.execute("SELECT COUNT(*) FROM checkpoints").fetchone() == (1,)


def test_an_interrupted_turn_changes_nothing(say, monkeypatch):
    say(f"hint: {CLUE}")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Desk, "memory", lambda desk: (_ for _ in ()).throw(KeyboardInterrupt))
        say("another hint")
    assert say("another hint").startswith("2/5")


def test_a_session_killed_mid_turn_keeps_its_finished_turns(say, tmp_path):
    """The third turn reads a pipe that is never written, so the kill is sure to find it unfinished."""
    subprocess.run(["mkfifo", pipe := tmp_path / "proof.py"], check=True)
    command = [sys.executable, "-m", "cluewright", "chat", "--session", "test"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as chat:
        print(f"hint: {CLUE}\nanother hint\n/verify {pipe}", file=chat.stdin, flush=True)
        with pipe.open("w"):
            chat.kill()
    assert [turn["message"] for turn in Sessions(Helpers()).turns("test")] == [f"hint: {CLUE}", "another hint"]
    assert say("another hint").startswith("3/5")


def test_piped_lines_give_one_json_object_each(monkeypatch, capsys):
    lines = f"\ufeff{BEER}\r\n\r\nanagrams of \x1b[2Jlisten\r\n/quit\r\n{CLUE}\r\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    assert main(["chat", "--json", "--hints"]) == 0
    turns = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(turns) == 2 and turns[0]["message"] == BEER and turns[0]["card"]["level"] == 1


def test_the_graph_runs_without_a_checkpointer_or_context():
    assert "ABLE" in graph.invoke({"message": BEER})["turns"][0]["reply"]
