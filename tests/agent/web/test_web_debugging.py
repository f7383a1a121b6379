"""Debugging in the page: runs, traces, why and forks, in headless Chromium."""

import re
import shutil
from pathlib import Path

import gemini_server as server
import pytest
from playwright.sync_api import expect
from sample_clue import CLUE, FLAWED, PROOF, Scripted, play
from sample_rows import ROWS, save

from cluewright.agent.chat.graph import Helpers
from cluewright.agent.chat.sessions import Sessions
from cluewright.evals.harness import evaluate
from cluewright.evals.runs import Plan
from cluewright.formats.typed import read_clue
from cluewright.graphs.traces.record import record_clue, recording
from cluewright.graphs.traces.store import load_trace
from cluewright.models.roles import Stage, Team
from cluewright.models.settings import Settings

RELEASED = Path(__file__).parents[2] / "released"
PAPER = Settings(preset="paper", samples=2, wordplays=4, rewrites=1, retries=0, cache=False)
COINED = {"clue": "Fate and pet make gloomy pooch", "enumeration": "7", "answer": "DOOMDOG"}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def opened(page, selector):
    step = page.locator(selector).first
    step.locator("summary").first.click()
    return step


def fits_a_phone(page):
    return page.locator("body, section, #trace, #run").evaluate_all("all => all.every(each => each.scrollWidth <= 360)")


def test_from_a_run_to_a_miss_its_cause_and_a_fork(page, url, tmp_path):
    evaluate(save(tmp_path / "clues.jsonl", [*ROWS, COINED]), out=tmp_path / "my run", workers=1)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url)
    page.get_by_role("link", name="Runs").click()
    page.get_by_role("link", name="60.0% of 5 clues").click()
    expect(page.locator("#run figure")).to_have_count(2)
    page.get_by_label("Search", exact=True).fill("pooch")
    assert fits_a_phone(page)
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".stage")).to_contain_text("DOOMDOG: not in the vocabulary")
    expect(page.locator(".parses h3")).to_have_text(["DOOMDOG", re.compile("the winner")])

    button(page, "Teach what it lacks…").click()
    page.get_by_label("Words to teach").fill("gloomy pooch: DOOMDOG")
    assert fits_a_phone(page)
    button(page, "Fork").click()
    expect(page.locator("#changes mark").first).to_have_text("DOOMDOG")
    expect(page.locator(".stage")).to_contain_text("DOOMDOG: first")
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Search", exact=True)).to_have_value("pooch")
    expect(page.locator("#misses tr")).to_have_count(1)


def test_a_comparison_says_in_words_whether_the_difference_is_real(page, url, tmp_path):
    data = save(tmp_path / "clues.jsonl", ROWS)
    evaluate(data, plan=Plan(known=50), workers=1)
    evaluate(data, workers=1)
    page.goto(f"{url}/#runs")
    page.locator("#run-list a").first.click()
    page.get_by_label("Compare with").select_option(index=1)
    expect(page.locator("#conclusion")).to_contain_text("no difference")
    expect(page.locator("#run")).to_contain_text("differ in: known")


def test_parallel_attempts_hold_their_own_drafts_and_whole_prompts(page, url, gemini):
    play(gemini, ["ABLE"], lambda request: FLAWED)
    trace = load_trace(record_clue(read_clue(CLUE), PAPER)[1])
    page.goto(f"{url}/#traces/last")
    expect(page.locator("[data-node=attempt]")).to_have_count(4)
    for attempt in (step["number"] for step in trace.steps if step["node"] == "attempt"):
        drawn = page.locator(f"[data-step='{attempt}'] [data-step]").evaluate_all(
            "all => all.map(e => +e.dataset.step)"
        )
        assert drawn == [step["number"] for step in trace.steps if step["parent"] == attempt] and len(drawn) == 4
    expect(page.locator("[data-node=formalise] .gist", has_text="unchanged")).to_have_count(4)

    sent = next(request.text for request in gemini.requests if "Complete this proof" in request.text)
    expect(opened(page, "[data-node=formalise]").locator(".prompt")).to_have_text(f"[user]\n{sent}")
    decide = opened(page, "[data-node=decide]")
    decide.get_by_text("State it took").click()
    expect(decide.locator("details pre")).to_contain_text('"calls"')
    assert decide.locator("details pre").inner_text().count('"reply":') == len(gemini.requests)


def test_a_fork_that_would_call_a_model_says_so_first(page, url, gemini):
    play(gemini, ["ABLE"], lambda request: FLAWED)
    record_clue(read_clue(CLUE), PAPER)
    calls = len(gemini.requests)
    page.goto(f"{url}/#traces/last")
    opened(page, "[data-node=verify]").get_by_role("button", name="Edit this proof and fork").click()
    expect(page.get_by_role("textbox", name="Proof")).to_have_value(re.compile('"bishop", "Q"'))
    page.get_by_role("textbox", name="Proof").fill(PROOF)
    page.get_by_label("rewrites").fill("0")
    button(page, "Fork").click()
    expect(page.locator("#fork .warning")).to_contain_text(f"may call {server.MODEL}")
    assert len(gemini.requests) == calls and load_trace("last").heading["kind"] == "solve"
    button(page, "Call the model and fork").click()
    expect(page.locator("#changes")).to_contain_text("an edited proof and rewrites 1 → 0")
    expect(page.locator("#changes mark").last).to_have_text("yes")
    expect(page.locator("#trace-list a").first).to_contain_text("Fork of")


@pytest.mark.parametrize(
    ("response", "failure"),
    [
        (server.reply("I think the answer is", finish="MAX_TOKENS"), "cut off"),
        (server.error(500, f"No such key: {server.KEY}"), "HTTP 500: No such key: [key]"),
    ],
)
def test_failed_calls_are_shown_as_failures_without_the_key(page, url, gemini, response, failure):
    gemini.script(response)
    record_clue(read_clue(CLUE), PAPER)
    page.goto(f"{url}/#traces/last")
    expect(page.locator("#trace-list .failure")).to_have_text(re.compile(r"(\d+) of \1 model calls failed"))
    expect(page.locator("#trace > .failure")).to_contain_text(failure)
    expect(page.locator("[data-node=candidates] summary .failure")).to_contain_text(failure)
    expect(opened(page, "[data-node=candidates]").locator("p.failure").first).to_contain_text(failure)
    assert server.KEY not in page.request.get(f"{url}/api/traces/last").text()


def test_a_chats_trace_has_its_graph_prompt_and_tool_calls_and_no_key(page, url, gemini):
    gemini.script(server.tool_call("is_anagram", letters="listen", word="silent"), f"Yes. My key is {server.KEY}")
    chats = Sessions(Helpers(Settings(preset="hybrid")))
    chats.say("test", {"message": f"tell me whether listen rearranges to silent, for {server.KEY}"})
    page.goto(f"{url}/#traces/last")
    expect(page.locator(".node.taken")).to_contain_text(["model ×2", "tools"])
    page.locator(".node", has_text="model").click()
    last = page.locator("[data-node=model]").last
    expect(last.locator(".prompt")).to_have_text(re.compile(r"\[system\].*rearranges.*is_anagram.*\[tool\]", re.S))
    expect(last.locator("pre").last).to_have_text("Yes. My key is [key]")
    assert server.KEY not in page.request.get(f"{url}/api/traces/last").text()
    assert not any(server.KEY.encode() in path.read_bytes() for path in load_trace("last").path.parent.iterdir())


def test_every_candidate_is_shown_and_each_step_is_explained(page, url):
    roles = Scripted([PROOF], **{f"AB{letter}E": 0.01 for letter in "ABCDEFGHIJKM"})
    record_clue(read_clue(CLUE), Team(Settings(), (Stage(roles, roles, roles),)))
    page.goto(f"{url}/#traces/last")
    step = opened(page, "[data-node=candidates]")
    for text in ("Proposes answers", "12 candidates", "ABME"):
        expect(step).to_contain_text(text)


def test_the_list_pages_searches_scrolls_to_the_open_trace_and_keeps_the_focus(page, url):
    names = []
    for number in range(120):
        with recording("chat", f"Grocer’s order {number:03}") as recorded:
            names.append(recorded.id)
    page.goto(f"{url}/#traces/{names[25]}")
    expect(page.locator("#trace-count")).to_have_text("51–100 of 120")
    expect(page.locator("#trace-list [aria-current]")).to_be_in_viewport()
    page.get_by_role("link", name="order 024").press("Enter")
    expect(page.locator("#trace-list [aria-current]")).to_contain_text("order 024")
    expect(page.get_by_role("link", name="order 024")).to_be_focused()
    button(page, "Older").click()
    expect(page.locator("#trace-list a")).to_have_count(20)
    page.get_by_label("Search the traces").fill("grocer's 007")
    expect(page.locator("#trace-list .title")).to_have_text(["Grocer’s order 007"])


def test_a_missing_trace_is_an_error_and_the_last_one_clicked_wins(page, url, isolated_home):
    shutil.copytree(RELEASED / "traces", isolated_home / "traces")
    page.goto(f"{url}/#traces/889ab293")
    expect(page.locator("#trace h2")).to_have_text(CLUE)
    page.goto(f"{url}/#traces/nothing")
    expect(page.locator("#trace")).to_have_text(re.compile("^No trace has the ID"))

    held = []
    page.route("**/api/traces/c46ba2d7", lambda route: held.append(route))
    page.get_by_role("link", name="Fate and roll").click()
    expect(page.locator("#trace")).to_have_text("Loading…")
    page.get_by_role("link", name="tell me whether").click()
    expect(page.locator("#trace h2")).to_contain_text("tell me whether")
    with page.expect_event("requestfinished", lambda request: request.url.endswith("c46ba2d7")):
        held[0].continue_()
    page.evaluate("fetch('api/runs')")  # time enough for the late reply to have been drawn
    expect(page.locator("#trace h2")).to_contain_text("tell me whether")


def test_what_the_release_stored_opens_in_the_page(page, url, isolated_home):
    shutil.copytree(RELEASED / "traces", isolated_home / "traces")
    shutil.copytree(RELEASED / "run", isolated_home / "runs" / "old")
    page.goto(f"{url}/#traces/62cbf617")
    expect(page.locator("#trace > .failure")).to_contain_text("1 of 15 model calls failed")
    expect(opened(page, "[data-node=candidates]")).to_contain_text("only its last turn was recorded")
    expect(page.locator("[data-node=formalise] .gist", has_text="unchanged")).to_have_count(2)
    page.goto(f"{url}/#runs/old")
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".stage")).to_contain_text("QZXJKV: not in the vocabulary")
