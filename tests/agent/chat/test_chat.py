"""The chat without a model: what it understands, remembers and keeps back."""

import io
import json
import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sample_puzzles

from cluewright.agent.chat.desk import Desk
from cluewright.agent.chat.graph import Helpers, graph
from cluewright.agent.chat.sessions import Sessions
from cluewright.agent.cli import main
from cluewright.formats.errors import InputError
from cluewright.graphs.traces.store import find_traces

CLUE = "Vehicle and dog make floor covering (6)"
BEER = "Beer holding bishop is competent (4)"


@pytest.fixture
def say():
    sessions = Sessions(Helpers(reads_files=True))
    return lambda message, **more: sessions.say("test", {"message": message, **more})["reply"]


def test_a_setter_can_ask_for_a_clues_faults(say):
    assert "missing_indicator" in say("/faults Quiet tinsel (6) SILENT")
    assert "ALE in B does not make ABLE" in say(f"/faults {BEER} ABLE = ALE (beer) in B (bishop)")


def test_checking_another_answer_does_not_spoil_a_hinted_clue(say):
    say(f"hint: {CLUE}")
    assert not re.search(r"CARPET|\bCAR\b", say("/faults CARPER"))


def test_a_pasted_clue_is_solved_and_traced(say):
    assert "CARPET" in say(CLUE)
    assert [trace["title"] for trace in find_traces().headings] == [CLUE]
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
    assert find_traces().headings == []


def test_a_right_guess_is_explained_and_hint_mode_lasts(say):
    say(f"hint: {CLUE}")
    assert say("is it RUNNER?").startswith("Probably not")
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
    assert "CAR" in re.findall(r"\w+", say("synonyms of vehicle (3)"))
    assert say('is_abbreviation("bishop", "B")') == say('action_type("holding", Action.GOES_OUTSIDE)') == "True."
    assert say('is_anagram("cat", "dog")').startswith("False")


def test_a_pasted_proof_is_verified(say):
    say(BEER)
    proof = say("/proof")
    assert say(proof).startswith("Proved")
    assert say(proof.replace('"bishop", "B"', '"bishop", "Q"')).startswith("Not proved")


def test_it_says_what_it_can_do_and_what_went_wrong(say):
    assert "another hint" in say("what can you do?") and "/reject" in say("/commands")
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


def test_help_fits_a_phone_and_shows_how_to_ask_for_a_parse(say):
    lines = say("/help").splitlines()
    assert max(map(len, lines)) <= 34 and len(lines) <= 24 and "  why is it WORD?" in lines


def test_a_puzzle_is_talked_through(say, tmp_path):
    (path := tmp_path / "small.puz").write_bytes(sample_puzzles.as_puz())
    say(f"load {path}")
    assert say("how many left?").startswith("4 of 4 left")
    assert re.match(r"Try \d.* \([\d,]+\)$", say("where should I start?"))
    assert say("let's look at 3 down").startswith("3 down: Cooked meat")
    assert "Yes" in say("is it TEAM?")
    assert "Pencilled TEAM into 3 down" in say("put it in")
    assert "Pencilled" in say("1 down is CHEST")
    assert say("am I right so far?").startswith("2 letters")
    assert say("rub out 1 down").endswith("?????")
    assert "Right so far" in say("am I right so far?")
    assert say("how many are left").startswith("3 of 4 left")
    assert "1 down" not in say("next clue")


def test_what_is_done_to_a_puzzle_can_be_undone(say, tmp_path):
    (path := tmp_path / "small.puz").write_bytes(sample_puzzles.as_puz())
    say(f"load {path}")
    grids = []
    for message in ("1 down is CHEST", "reveal 1 down", "hint for 1 across", "third letter is R", "rub out 1 down"):
        grids.append(say("grid"))
        say(message)
    while grids:
        say("undo")
        assert say("grid") == grids.pop()
    assert say("1 down").endswith("(5)") and say("1 across").endswith("(6)")


def test_a_pasted_list_of_clues_becomes_a_puzzle():
    sessions = Sessions(Helpers())
    listed = f"Across\n1 {CLUE}\n4 {BEER}\nDown\n1 Price includes a shore (5)\n3 Cooked meat for side (4)"
    turn = sessions.say("list", {"message": listed})
    assert "4 clues" in turn["reply"] and "CARPET" not in turn["reply"]
    assert "competent" in sessions.say("list", {"message": "hint for 4a", "puzzle": turn["puzzle"]})["reply"]


def test_chats_have_titles_that_can_be_changed(say):
    sessions = Sessions(Helpers())
    say("hello")
    assert [each["title"] for each in sessions.summaries()] == ["hello"]
    say(f"hint: {CLUE}")
    assert [each["title"] for each in sessions.summaries()] == [CLUE[:-4]]
    sessions.rename("test", "Sunday")
    say(BEER)
    assert [(each["name"], each["title"]) for each in sessions.summaries()] == [("test", "Sunday")]
    with pytest.raises(InputError, match="no such chat"):
        sessions.rename("other", "Monday")
    sessions.delete("test")
    assert sessions.summaries() == []


def test_a_damaged_store_is_named_and_left_alone(isolated_home):
    (path := isolated_home / "chats-1" / "sessions.sqlite").parent.mkdir(parents=True)
    path.write_text("no database" * 200)
    with pytest.raises(InputError, match="sessions.sqlite is damaged"):
        Sessions(Helpers()).say("test", {"message": "hello"})
    assert path.read_text() == "no database" * 200


def test_settings_can_come_as_plain_data_as_they_do_from_langgraphs_server():
    turns = graph.invoke({"message": BEER}, context={"settings": {"preset": "offline", "effort": 1}})["turns"]
    assert "ABLE" in turns[0]["reply"]
