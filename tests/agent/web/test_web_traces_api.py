"""The API for traces and runs."""

import httpx
import pytest
from sample_clue import CLUE, play
from sample_rows import ROWS, save

from cluewright.evals.harness import evaluate
from cluewright.models.settings import Settings

COINED = "Fate and pet make gloomy pooch (7)"


@pytest.fixture
def api(url):
    with httpx.Client(base_url=f"{url}/api", timeout=120, trust_env=False) as client:
        yield client


def test_traces_are_searched_and_paged_and_asked_why(api):
    names = [api.post("/solve", json={"clue": clue}).json()["trace"] for clue in (CLUE, COINED, CLUE)]
    found = api.get("/traces", params={"q": "BISHOP", "offset": 1})
    (row,) = found.json()
    assert (row["id"], row["preset"], row["outcome"], row["failures"]) == (names[0], "offline", "proved", 0)
    assert found.headers["X-Total-Count"] == "2"
    assert api.get(f"/traces/{names[1]}/why", params={"answer": "doomdog"}).json()["stage"] == "not in the vocabulary"
    bad = ("/traces?offset=-1", "/traces/last/why", "/traces/last/why?answer=toolong", "/traces/last/steps/99")
    assert {api.get(path).status_code for path in bad} == {400}
    missing = ("/traces/none/why?answer=ABLE", "/traces/..:1", "/runs/none", "/runs/none/against/none")
    assert {api.get(path).status_code for path in missing} == {404}


def test_a_fork_uses_the_users_words_without_a_restart(api, isolated_home):
    name = api.post("/solve", json={"clue": COINED}).json()["trace"]
    (isolated_home / "lexicon").mkdir()
    (isolated_home / "lexicon" / "synonyms.txt").write_text("gloomy pooch: DOOMDOG\n")
    assert api.post(f"/traces/{name}/replay", json={}).json()["answer"] == "DOOMDOG"
    assert api.get(f"/traces/{name}/why", params={"answer": "DOOMDOG"}).json()["stage"] == "not in the vocabulary"


def test_neither_a_request_nor_a_runs_trace_chooses_where_a_key_goes(api, gemini, tmp_path):
    play(gemini, ["ABLE"])
    theirs = Settings(preset="paper", samples=1, wordplays=1, model="google_genai:their-choice", cache=False)
    run = evaluate(save(tmp_path / "clues.jsonl", ROWS[:1]), theirs, workers=1)
    replay, calls = f"/traces/{run.folder.name}:1/replay", len(gemini.requests)
    assert "cannot be changed" in api.post(replay, json={"settings": {"base_url": gemini.url}}).json()["error"]
    asked = api.post(replay, json={}).json()
    assert asked["trace"] is None and Settings().model in asked["would_call"] and len(gemini.requests) == calls
    assert api.post(replay, json={"allow_calls": True}).json()["proved"]
    assert {"their-choice" in request.path for request in gemini.requests[calls:]} == {False}
