"""A browser, a page in it, and a server for it to visit."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from web_server import serving

PATIENCE = 60_000  # milliseconds; the first solve may have to compile the engine


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Fails its test on a script error, or on a request to anywhere else."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        yield page
    assert faults == []


@pytest.fixture
def url():
    with serving() as url:
        yield url
