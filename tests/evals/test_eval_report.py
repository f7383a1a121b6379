"""A run's report, in a browser."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from sample_rows import ROWS, save

from cluewright.agent.cli import main
from cluewright.evals.harness import evaluate
from cluewright.evals.report import write_report
from cluewright.evals.summary import summarise

MARKUP = "</script><script>document.title='run'</script>"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, tmp_path, monkeypatch):
    """The report of a run with three misses, made in a folder whose name a shell would misread."""
    hostile = {"clue": f"Beer {MARKUP} bishop", "enumeration": "6", "answer": "FJORDS", "publisher": MARKUP}
    curly = {"clue": "Grocer’s café, say", "enumeration": "5", "answer": "QZXJK"}
    monkeypatch.chdir(tmp_path)
    run = evaluate(save(tmp_path / "clues.jsonl", [*ROWS, hostile, curly]), out=Path("Jo's $RUN 1"), workers=1)
    report = write_report(run, summarise(run)).resolve().as_uri()
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)
    page.goto(report)
    yield page
    assert set(events) == {report}


def test_the_report_plots_filters_shows_text_as_text_and_loads_nothing(page):
    misses = page.locator("#misses tr")
    assert (misses.count(), page.locator("svg:has(circle)").count()) == (3, 2)
    expect(page.locator(".tables")).to_contain_text("The word list lacks it")
    page.get_by_label("Where lost").select_option("not in the vocabulary")
    expect(misses).to_contain_text(["QZXJKV", "QZXJK"])
    page.get_by_label("Where lost").select_option("")
    page.get_by_label("Search").fill("fjords")
    assert MARKUP in misses.inner_text() and page.title().startswith("clues.jsonl")
    for typed in ("Grocer's", "grocer’s CAFE"):
        page.get_by_label("Search").fill(typed)
        expect(misses).to_have_text([re.compile("Grocer’s")])


def test_a_ticked_filter_still_applies_after_going_back(page):
    page.get_by_label("Wrongly proved").check()
    page.goto("about:blank")
    page.go_back()
    expect(page.get_by_label("Wrongly proved")).to_be_checked()
    expect(page.locator("#misses tr")).to_have_text([re.compile("QZXJKV")])


def test_the_command_for_a_miss_works_in_another_folder(page, tmp_path, monkeypatch, capsys):
    command = page.locator("#misses tr", has_text="QZXJKV").locator("code").inner_text()
    monkeypatch.chdir(tmp_path.parent)
    assert main(shlex.split(command)[1:]) == 0
    assert "QZXJKV: not in the vocabulary" in capsys.readouterr().out
