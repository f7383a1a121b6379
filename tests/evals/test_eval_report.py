"""A run's report, in a browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from sample_rows import ROWS, save

from cluewright.evals.harness import evaluate
from cluewright.evals.report import write_report
from cluewright.evals.summary import summarise

MARKUP = "</script><script>document.title='run'</script>"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_report_plots_filters_shows_text_as_text_and_loads_nothing(tmp_path):
    hostile = {"clue": f"Beer {MARKUP} bishop", "enumeration": "6", "answer": "FJORDS", "publisher": MARKUP}
    run = evaluate(save(tmp_path / "clues.jsonl", [*ROWS, hostile]), workers=1)
    report = write_report(run, summarise(run)).as_uri()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("pageerror", events.append)
        page.goto(report)
        misses = page.locator("#misses tr")
        assert (misses.count(), page.locator("svg:has(circle)").count()) == (2, 2)
        page.get_by_label("Where lost").select_option("not in the vocabulary")
        assert "QZXJKV" in misses.inner_text()
        page.get_by_label("Where lost").select_option("")
        page.get_by_label("Search").fill("fjords")
        assert MARKUP in misses.inner_text() and page.title().startswith("clues.jsonl")
        assert events == [report]
