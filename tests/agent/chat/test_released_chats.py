"""Chats that the first release stored open whole, and can be carried on."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.sessions import Sessions
from cluewright.formats.typed import read_clue
from cluewright.graphs.solution import Solution

RELEASED = Path(__file__).parents[2] / "released" / "chats"
TURNS = json.loads((RELEASED / "turns.json").read_text(encoding="utf-8"))


@pytest.fixture
def sessions(isolated_home):
    (isolated_home / "chats-1").mkdir(parents=True)
    shutil.copy(RELEASED / "sessions.sqlite", isolated_home / "chats-1")
    return Sessions(Helpers())


def test_every_turn_is_there(sessions):
    assert sessions.names() == list(TURNS)
    assert {name: sessions.turns(name) for name in TURNS} == TURNS


def test_each_has_a_title_and_its_own_time(sessions):
    summaries = sessions.summaries()
    assert [each["title"] for each in summaries] == ["Royal lager brewed", "Hat found in October etching"]
    assert 0 < summaries[0]["updated"] - summaries[1]["updated"] < 600


def test_hints_carry_on_from_where_they_were(sessions):
    status = sessions.say("monday", {"message": "/status"})
    assert all(part in status["reply"] for part in ("Prisoner with trial", "??N????", "CANTEEN", "charade"))
    assert status["card"]["level"] == 2 and "CONTEST" not in json.dumps(status)
    assert sessions.say("monday", {"message": "/hint"})["reply"].startswith("3/5")
    assert "CONTEST" in sessions.say("monday", {"message": "/answer"})["reply"]
    assert sessions.turns("monday")[:5] == TURNS["monday"]


def test_a_solved_clue_keeps_its_answer_and_proof(sessions):
    assert sessions.say("chat-0a1b2c", {"message": "/status"})["card"]["answer"]["answer"] == "REGAL"
    assert "def proof" in sessions.say("chat-0a1b2c", {"message": "/proof"})["reply"]


def test_a_solution_is_read_back_though_fields_have_come_and_gone():
    @dataclass(frozen=True)
    class Later(Solution):
        added: str = "its default"

    stored = Helpers().solver.solve(read_clue("Royal lager brewed (5)"))[0].to_dict()
    assert Later.from_data({**stored, "dropped": 1}).to_dict() == {**stored, "added": "its default"}
