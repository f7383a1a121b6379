"""The puzzle view, in headless Chromium."""

import json
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sample_puzzles import as_jpz, as_puz, with_clues
from web_server import serving

from cluewright.agent.desk.crossword import Crossword
from cluewright.agent.desk.shelf import FILE_NAME
from cluewright.formats.puzzles import read_puzzle, write_puzzle
from cluewright.formats.puzzles.clue_list import write_clue_list

FULL_SIZE = Path(__file__).parents[3] / "evals/benchmark.xd"
TACOS = ("CARPET", "O#E##A", "A#D##C", "S####O", "TAPE#S")


def prize(**clues):
    puzzle = with_clues(**clues).without_solution()
    return write_puzzle(puzzle, puzzle.rows, ".ipuz")


def upload(page, url, data, title="Untitled"):
    if not page.url.startswith(url):
        page.goto(f"{url}/#puzzle")
    page.set_input_files("#file", {"name": "today.puz", "mimeType": "application/octet-stream", "buffer": data})
    if title:
        expect(page.locator("#title")).to_have_text(title)


def press(page, name):
    if not page.get_by_role("button", name=name, exact=True).is_visible():
        page.locator("#more summary").click()
    page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#solving[aria-busy]")).to_have_count(0)


def enter(page, clue, letters=""):
    page.get_by_role("button", name=clue).click()
    page.keyboard.type(letters)


def row(page, number):
    return page.locator(f'[data-cell^="{number},"] b')


@pytest.fixture
def finish(monkeypatch):
    """Holds each solve of a grid, under way, until it is called."""
    may_go, solve = threading.Event(), Crossword.solve

    def held(crossword, on_progress):
        on_progress({"step": "Solving clues", "done": 1, "total": 4, "grid": []})
        may_go.wait(60)
        return solve(crossword, on_progress)

    monkeypatch.setattr(Crossword, "solve", held)
    yield may_go.set
    may_go.set()


def test_a_pasted_list_becomes_a_grid_or_says_why_not(page, url):
    text = write_clue_list(read_puzzle(FULL_SIZE))
    page.goto(f"{url}/#puzzle")
    page.get_by_label("paste its clues").fill(text)
    press(page, "Open these clues")
    expect(page.locator(".block, .square")).to_have_count(225)
    press(page, "Paste a list of clues…")
    page.get_by_label("paste its clues").fill(text.replace("to live (5)", "to live (6)"))
    press(page, "Open these clues")
    expect(page.locator("#flaws")).to_contain_text("9 across had 5 letters")
    press(page, "Reveal")
    expect(page.locator(".square:visible b")).to_have_text(list("PATRIOT"))


def test_delete_names_and_deletes_the_puzzle_on_show_while_another_is_solved(page, url, finish):
    questions = []
    page.on("dialog", lambda dialog: questions.append(dialog.message))
    for title in "BA":
        upload(page, url, as_puz(title=title), title)
    press(page, "Solve grid")
    expect(page.locator("#progress")).to_have_text("Solving clues: 1 of 4")
    page.get_by_label("Your puzzles").select_option(label="B")
    expect(page.locator("#title")).to_have_text("B")
    press(page, "Delete this puzzle")
    expect(page.locator("#title")).to_have_text("A")
    assert "“B”" in questions[-1]
    finish()
    expect(row(page, 0)).to_have_text(list("CARPET"))


def test_a_reload_follows_a_solve_and_each_tab_keeps_its_puzzle(page, url, finish):
    upload(page, url, as_puz(title="A"), "A")
    press(page, "Solve grid")
    expect(page.locator("#progress")).to_have_text("Solving clues: 1 of 4")
    other = page.context.new_page()
    upload(other, url, as_puz(title="B"), "B")
    page.get_by_role("link", name="Chat").click()
    page.reload()
    page.get_by_role("link", name="Puzzle").click()
    expect(page.locator("#progress")).to_have_text("Solving clues: 1 of 4")
    expect(page.locator("#title")).to_have_text("A")
    finish()
    expect(row(page, 0)).to_have_text(list("CARPET"))
    expect(page.locator("#progress")).to_contain_text("4 of 4 filled in")
    other.reload()
    expect(other.locator("#title")).to_have_text("B")


def test_hints_follow_the_crossers_as_they_are_typed_and_survive_a_reload(page, url):
    upload(page, url, prize())
    enter(page, "Cooked meat")
    for rung in range(5):
        press(page, "Next hint" if rung else "Hint")
    expect(page.locator("#entry dd").last).to_have_text("The first letter is T.")
    enter(page, "Vehicle", "carpem")
    enter(page, "Cooked meat")
    for _ in range(2):
        expect(page.locator("#entry dd").last).to_have_text("The first letter is M.")
        page.reload()


def test_a_check_replaces_the_marks_of_the_last(page, url):
    upload(page, url, prize())
    enter(page, "Vehicle", "curlew")
    press(page, "Check grid")
    expect(page.locator("#progress")).to_contain_text("I doubt 1 across")
    expect(page.locator(".doubted")).to_have_text(list("ULW"))
    expect(page.locator(".wrong")).to_have_count(0)
    page.evaluate("""document.querySelector('[data-cell="4,0"]').classList.add("wrong", "doubted")""")
    enter(page, "Vehicle", "carpet")
    press(page, "Check grid")
    expect(page.locator("#progress")).to_contain_text("I agree with 1")
    expect(page.locator(".wrong, .doubted")).to_have_count(0)


def test_guesses_look_different_and_a_wild_one_is_not_written(page, url, monkeypatch):
    upload(page, url, prize(d3="Qqq xqx (4)"))
    enter(page, "Qqq")
    press(page, "Reveal")
    expect(page.locator("#verdict")).to_contain_text("I don't know")
    expect(page.locator(".inked")).to_have_count(0)
    monkeypatch.setattr("cluewright.agent.desk.crossword.WORTH_WRITING", 0)
    press(page, "Solve grid")
    expect(page.locator("#lists .guess")).to_have_text([re.compile("Qqq")])
    expect(page.locator(".guessed")).to_have_count(3)
    press(page, "Check grid")
    expect(page.locator("#progress")).to_contain_text("I wrote 4 myself, and only guessed 3 down")


def test_a_reference_is_used_and_taken_back(page, url):
    upload(page, url, prize(d3="Cooked 1 down for snacks (5)", solution=TACOS))
    enter(page, "Price")
    press(page, "Reveal")
    enter(page, "snacks")
    press(page, "Reveal")
    expect(page.locator("#entry .clue")).to_contain_text("Cooked coast")
    press(page, "Take back revealed letters")
    expect(page.locator("#entry .clue")).to_contain_text("Cooked 1 down")


def test_a_saved_puzzle_has_its_title_and_the_letters_typed_while_the_server_was_down(page):
    with serving() as url:
        upload(page, url, as_puz(title="Café: No 1"), "Café: No 1")
        enter(page, "Price", "cxx")
        press(page, "Reveal")
    enter(page, "Cooked", "team")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    with serving(int(url.rpartition(":")[2])):
        page.locator("#more summary").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Save as ipuz").click()
        saved = read_puzzle(download.value.path())
    assert download.value.suggested_filename == "Café No 1.ipuz"
    assert (saved.pattern(saved.entries[3]), saved.answer(saved.entries[0])) == ("TEAM", "CARPET")
    assert dict(saved.revealed) == {(1, 0): "X", (2, 0): "X", (3, 0): "", (4, 0): ""}


@pytest.mark.parametrize("size", [(375, 600), (844, 390), (667, 330)])
def test_on_a_phone_squares_are_large_enough_and_news_is_on_screen(page, url, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    upload(page, url, FULL_SIZE.read_bytes(), "Benchmark")
    assert page.locator(".square").first.bounding_box()["width"] >= 22
    for rung in range(5):
        press(page, "Next hint" if rung else "Hint")
        expect(page.locator("#entry dd").nth(rung)).to_be_in_viewport(ratio=0.9)
    press(page, "Check")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=0.9)
    press(page, "Check grid")
    expect(page.locator("#progress")).to_be_in_viewport(ratio=0.9)


def test_composed_letters_show_at_once_and_stay_in_their_entry(page, url):
    keyboard = page.context.new_cdp_session(page)

    def compose(text):
        keyboard.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    upload(page, url, as_puz())
    for text in ("c", "cu", "cur", "cu", "car"):
        compose(text)
        expect(row(page, 0)).to_have_text([*text.upper(), *[""] * (6 - len(text))])
    page.locator('[data-cell="1,5"]').click()
    keyboard.send("Input.insertText", {"text": "car"})
    expect(row(page, 0)).to_have_text([*"CAR", "", "", ""])
    expect(row(page, 1)).to_have_text(["", "", ""])
    page.keyboard.type("e")
    expect(row(page, 1)).to_have_text(["", "", "E"])


def test_every_light_is_listed_and_circles_and_shading_are_drawn(page, url):
    upload(page, url, as_jpz().replace(b'"C"', b'"C" background-shape="circle" background-color="#c0ffee"'))
    expect(page.locator("#across span")).to_have_text([re.compile("Vehicle"), "See 2 down"])
    enter(page, "See 2 down", "tape")
    expect(row(page, 4)).to_have_text(list("TAPE"))
    expect(page.locator('[data-cell="0,0"]:has(.circle)')).to_have_css("--shading", "#C0FFEE")


def test_a_bad_file_is_named(page, url):
    upload(page, url, json.dumps({"kind": ["crossword"]}).encode(), title="")
    expect(page.get_by_role("alert")).to_contain_text("today.puz")


def test_with_a_damaged_store_the_server_starts_and_the_rest_works(page, isolated_home):
    isolated_home.mkdir()
    (isolated_home / FILE_NAME).write_bytes(b"SQLite format 3\0" + b"\1" * 200)
    with serving() as url:
        page.goto(f"{url}/#puzzle")
        expect(page.get_by_role("alert")).to_contain_text(f"{FILE_NAME} is damaged")
        assert page.request.post(f"{url}/api/hint", data={"clue": "Cooked meat for side (4)"}).ok
