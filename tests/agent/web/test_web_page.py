"""The page, in headless Chromium."""

import sample_puzzles
from playwright.sync_api import expect
from web_server import serving

CLUE = "Vehicle and dog make floor covering (6)"
MARKUP = "<script>window.hacked=1</script> <svg/onload=window.hacked=1>"


def say(page, message):
    page.get_by_label("Message").fill(message)
    page.keyboard.press("Enter")


def upload(page, data):
    page.set_input_files("#file", {"name": "small.puz", "mimeType": "application/octet-stream", "buffer": data})
    expect(page.locator("#grid input")).to_be_focused()


def row(page, number):
    return page.locator(f'[data-cell^="{number},"]')


def test_hints_lead_to_a_reveal_and_its_trace(page, url):
    page.goto(url)
    say(page, CLUE)
    expect(page.locator(".clue .definition")).to_have_text("floor covering")
    for rung in ("device", "indicators", "building blocks", "first letter"):
        page.get_by_role("button", name=f"Hint: {rung}").click()
    expect(page.locator(".squares")).to_have_text("C")
    page.reload()
    expect(page.locator(".clue .fodder")).to_have_text(["Vehicle", "dog"])
    assert "carpet" not in (page.inner_html("#turns") + page.request.get(f"{url}/api/traces").text()).lower()

    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".run")).to_have_text(["CARVehicle", "PETdog"])
    page.get_by_text("Proof", exact=True).click()
    expect(page.locator(".card pre")).to_be_visible()

    page.get_by_role("link", name="Trace", exact=True).click()
    expect(page.locator(".node:not(.taken)")).to_have_text(["vote"])
    page.locator(".node", has_text="verify").click()
    expect(page.locator("[data-node=verify] pre").first).to_contain_text('answer="CARPET"')


def test_a_puzzle_is_typed_into_checked_and_solved(page, url):
    page.goto(f"{url}/#puzzle")
    upload(page, sample_puzzles.as_puz())
    page.keyboard.type("carpit")
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".wrong")).to_have_text(["I"])
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("et")
    expect(page.locator(".wrong")).to_have_count(0)

    page.keyboard.press("Tab")
    page.keyboard.press("?")
    expect(page.locator("#entry .hints")).to_contain_text("shore")
    page.get_by_role("button", name="Reveal", exact=True).click()
    expect(page.locator(".inked")).to_have_text(list("OAST"))
    page.get_by_role("button", name="Bloody record").click()
    page.keyboard.type("red tape")
    expect(row(page, 4)).to_have_text(list("TAPE"))
    page.get_by_role("button", name="Solve grid").click()
    expect(page.locator("#progress")).to_contain_text("Squares filled: 3")
    page.get_by_role("button", name="Check grid").click()
    expect(page.locator("#progress")).to_contain_text("All correct")


def test_progress_survives_a_restart_and_so_do_letters_typed_meanwhile(page):
    with serving() as url:
        page.goto(f"{url}/#puzzle")
        upload(page, sample_puzzles.as_puz())
        page.keyboard.type("car?")
        expect(page.locator("#entry .hints")).to_contain_text("floor covering")
    page.keyboard.type("pet")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    with serving(int(url.rpartition(":")[2])):
        page.reload()
        expect(row(page, 0)).to_have_text(list("CARPET"))
        expect(page.locator("#entry .hints")).to_contain_text("floor covering")


def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(page, url):
    def shows_markup(selector):
        expect(page.locator(selector).first).to_contain_text("<script>window.hacked=1</script>")
        assert page.locator("main script, main [onload]").count() == 0 and not page.evaluate("window.hacked")
        assert page.locator("body, section").evaluate_all("all => all.every(each => each.scrollWidth <= 360)")

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url)
    say(page, f"solve: {MARKUP} floor covering (6)")
    shows_markup(".clue")
    page.get_by_role("link", name="Trace", exact=True).click()
    shows_markup("#trace h2")
    clues = [f"{MARKUP} rug (6)", *(light[-1] for light in sample_puzzles.LIGHTS[1:])]
    upload(page, sample_puzzles.as_puz(clues, title=MARKUP))
    shows_markup("#across")
