"""Replies that release 0.1.0 cached are still found, so nobody pays for them again."""

import shutil
from pathlib import Path

import pytest
from sample_clue import CLUE, play

from cluewright.formats.typed import read_clue
from cluewright.graphs.run import run_clue
from cluewright.models import cache
from cluewright.models.backends import backend_for
from cluewright.models.chat import ChatBackend
from cluewright.models.ledger import Ledger
from cluewright.models.settings import ModelSettings, Settings
from cluewright.prompts.build import Prompt
from cluewright.tools.toolkit import dsl_tools

PROMPT = Prompt("candidates", "The rules.", ("The question.",))


@pytest.fixture(autouse=True)
def released_cache(gemini, isolated_home, monkeypatch):
    isolated_home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "released" / cache.FILE_NAME, isolated_home)
    monkeypatch.setattr(ChatBackend, "source", lambda self: None)  # as for the provider's own server


def test_a_run_finds_its_replies_whatever_the_new_settings(gemini):
    play(gemini, ["DEFT"])
    new = {"token_budget": 9999, "input_price": 1, "reliability": 0.5, "four_bit": False, "options": {}}
    state = run_clue(read_clue(CLUE), Settings(preset="paper", samples=3, wordplays=2, **new))
    assert state["answer"] == "ABLE" and [call["cached"] for call in state["calls"][:5]] == [True] * 5


def test_a_tool_call_comes_back_whole(gemini):
    backend = backend_for(Settings().role("candidates"), Settings())
    (reply,) = backend.sample(PROMPT, 1, Ledger("here", 1), dsl_tools()[:2])
    assert reply.message.tool_calls[0]["args"]["phrase"] == "bishop" and not gemini.requests


def test_a_summed_log_probability_becomes_a_mean(gemini, monkeypatch):
    pytest.importorskip("langchain_openai")
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setenv("OPENAI_BASE_URL", gemini.url)
    backend = backend_for(ModelSettings(model="openai:any", logprobs=True, max_tokens=9), Settings())
    (reply,) = backend.sample(PROMPT, 1, Ledger("here", 1))
    assert (reply.text, reply.logprob, gemini.requests) == ("ABLE", -0.5, [])
