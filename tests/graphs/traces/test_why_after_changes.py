"""A trace or a run is explained as it was, after the user's words or the solver have changed."""

import json

import pytest
from sample_rows import save

from cluewright.engine.solver import load_engine
from cluewright.evals.harness import evaluate
from cluewright.evals.retrace import trace_of
from cluewright.formats.errors import InputError
from cluewright.formats.typed import read_clue
from cluewright.graphs.traces.engines import taught
from cluewright.graphs.traces.record import record_clue
from cluewright.graphs.traces.replay import Edits, replay
from cluewright.graphs.traces.store import load_trace
from cluewright.graphs.traces.why import account_for
from cluewright.models.presets import team_of
from cluewright.models.settings import Settings

CLUE = "Fate and pet make gloomy pooch (7)"


def solved(*words):
    return load_trace(record_clue(read_clue(CLUE), team_of(None, taught(load_engine(), words)))[1])


@pytest.mark.parametrize("earlier", [(), ("QZXJKVW", "zzz: QQ")])
@pytest.mark.parametrize("has_hashes", [True, False])
def test_an_answer_added_since_was_still_not_in_the_vocabulary(earlier, has_hashes):
    trace = solved(*earlier)
    trace.heading["engine"] = trace.heading["engine"] if has_hashes else None
    account = account_for(trace, "DOOMDOG", taught(load_engine(), [*earlier, "DOOMDOG"]))
    assert (account["stage"], account["place"]) == ("not in the vocabulary", None)
    assert account["changed"] == ["own words"] * has_hashes
    assert "gloomy pooch: DOOMDOG" in account["unknown"]


def test_an_answer_removed_since_keeps_the_scores_that_it_had():
    account = account_for(solved("gloomy pooch: DOOMDOG"), "DOOMDOG", load_engine())
    assert (account["stage"], account["scores"]["rank by parse"]) == ("first", 1)


def test_a_changed_solver_is_named_and_never_contradicts_the_trace():
    trace = solved()
    trace.heading["engine"] = {
        "model": "another",
        "own words": taught(load_engine(), ["DOOMDOG"]).fingerprint["own words"],
    }
    account = account_for(trace, "DOOMDOG", taught(load_engine(), ["DOOMDOG"]))
    assert (account["stage"], account["changed"]) == ("cut from the shortlist", ["model"])
    assert "have changed since" in account["notes"][0]


def test_a_runs_trace_is_made_with_the_runs_own_words(tmp_path):
    run = evaluate(save(tmp_path / "clues.jsonl", [{"clue": CLUE, "answer": "DOOMDOG"}]), workers=1)
    today = taught(load_engine(), ["gloomy pooch: DOOMDOG"])
    trace = trace_of(run, 1, today)
    assert trace.note is None and account_for(trace, "DOOMDOG", today)["stage"] == "not in the vocabulary"


def test_a_run_that_the_solver_no_longer_repeats_gives_todays_trace_and_says_so(tmp_path):
    run = evaluate(save(tmp_path / "clues.jsonl", [{"clue": CLUE, "answer": "DOOMDOG"}]), workers=1)
    (run.folder / "results.jsonl").write_text(json.dumps(run.result(1) | {"answer": "OLDWORD"}) + "\n")
    for _ in range(2):
        note = trace_of(run, 1, load_engine()).note
        assert "today's" in note and "OLDWORD" in note and "not in the vocabulary" in note


def test_taught_words_last_for_one_fork(isolated_home):
    trace, edits = solved(), Edits(words=["gloomy pooch: doomdog", "fate: DOOM", "pet: DOG"])
    state, name = replay(trace, Settings(), load_engine(), None, edits)
    assert (state["answer"], state["proved"]) == ("DOOMDOG", True)
    assert load_trace(name).heading["origin"]["result"] == trace.heading["result"]
    assert solved().heading["result"] == trace.heading["result"] and not (isolated_home / "lexicon").exists()
    with pytest.raises(InputError, match="phrase: WORD"):
        replay(trace, Settings(), load_engine(), None, Edits(words=["pooch:"]))
