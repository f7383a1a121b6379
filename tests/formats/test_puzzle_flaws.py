"""Files that are a little off: each is read rightly, warned of, or refused for its real cause."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest
from sample_puzzles import SOLUTION, as_jpz, as_json, as_puz, as_xd, guardian_data, ipuz_data, with_clues

from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles import load_puzzle, read_puzzle, write_puzzle

CASES = Path(__file__).parents[1] / "cases" / "puzzles"
SAMPLE = with_clues()


@pytest.mark.parametrize(
    ("name", "clue"),
    [
        ("utf8-in-version-1.3.puz", "Café’s cooked meat for side (4)"),
        ("note-after-length.puz", "Cooked meat for side (4)"),
        ("superscript.puz", "10³ after tea for side (4)"),
        ("dots-for-blocks.xd", "Cooked meat for side (4)"),
        ("leading-comment.xd", "Cooked meat for side (4)"),
    ],
)
def test_cases(name, clue):
    puzzle = read_puzzle(CASES / name)
    assert (str(puzzle.entries[3].clue), puzzle.solution, puzzle.warnings) == (clue, SOLUTION, ())


def test_a_cell_that_only_the_solution_hides_is_no_cell():
    puzzle = read_puzzle(CASES / "hidden-cell-in-solution.puz")
    assert puzzle.rows == (" ??", "???", "?? ")
    assert all(puzzle.answer(entry) and entry.clue.breaks_known for entry in puzzle.entries)


def test_garbled_text_is_mended_in_any_format():
    garbled = "Café — it’s".encode().decode("cp1252")
    data = ipuz_data() | {"title": garbled}
    data["clues"]["Down"][2][1] = f"{garbled} (4)"
    puzzle = load_puzzle(as_json(data))
    assert puzzle.title == puzzle.entries[3].clue.text == "Café — it’s"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_as_windows_saves_it(encoding):
    text = as_xd().decode().replace("Cooked", "Café’s").replace("\n", "\r\n")
    assert load_puzzle(text.encode(encoding)).entries[3].clue.text == "Café’s meat for side"


def test_comments_and_markup_anywhere_in_an_xd():
    text = as_xd().decode().replace("Date:", "<!-- one\ntwo -->\nTitle: {*A {/small/}*} one <!-- x -->\nDate:")
    text = text.replace("A#D", "<!-- in the grid -->\nA#D").replace("D1.", "\n<!-- A9. No ~ NO -->\n\nD1.")
    puzzle = load_puzzle(text.replace("Cooked meat", "{@Cooked|page@} 10{^3^} H{~2~}O <!-- c -->").encode())
    assert (puzzle.title, puzzle.solution) == ("A small one", SOLUTION)
    assert puzzle.entries[3].clue.text == "Cooked 10³ H₂O for side"


def test_dots_beside_blocks_are_unknown_letters():
    empty = "\n".join(re.sub("[A-Z]", ".", row) for row in SOLUTION)
    assert load_puzzle(as_xd().replace("\n".join(SOLUTION).encode(), empty.encode())).rows == SAMPLE.rows


def test_a_superscript_in_a_jpz():
    assert load_puzzle(as_jpz().replace(b"Cooked", b"10<sup>3</sup>")).entries[3].clue.text == "10³ meat for side"


@pytest.mark.parametrize("note", ["[TEAM]", "- anagram of MEAT", "[MEAT (4) mixed]", "TEAM (see 1)"])
def test_a_note_after_the_length_is_dropped(note):
    puzzle = with_clues(d3=f"Cooked meat for side (4) {note}", d2=f"Bloody record bureaucracy (3,4) {note}")
    assert puzzle.entries == SAMPLE.entries


def test_a_bracketed_number_inside_a_clue_stays():
    assert with_clues(d3="Take (4) from meat (4)").entries[3].clue.text == "Take (4) from meat"


def test_missing_clues_are_warned_of():
    data, guardian = ipuz_data(), guardian_data()
    del data["clues"]["Down"][0], guardian["entries"][4]
    xd = re.sub(b"D1.*\n", b"", as_xd())
    for puzzle in (with_clues(d1=""), load_puzzle(as_json(data)), load_puzzle(xd)):
        assert puzzle.warnings == ("There is no clue for 1 down.",)
    assert load_puzzle(as_json(guardian)).warnings == ("There is no clue for number 3.",)


def test_clashing_letters_are_warned_of_and_not_used():
    data = guardian_data()
    data["entries"][4]["solution"] = "SEAM"
    for puzzle in (load_puzzle(as_json(data)), load_puzzle(as_xd().replace(b"~ TEAM", b"~ SEAM"))):
        assert "clashing letters in 1 across and 3 down" in puzzle.warnings[0]
        assert list(map(puzzle.answer, puzzle.entries)) == [None, "COAST", "REDTAPE", None]


def test_a_solution_cell_that_is_no_letter_is_warned_of():
    (warning,) = load_puzzle(as_puz(solution=("CARPET", "O#E##3", *SOLUTION[2:]))).warnings
    assert "other than a letter in 3 down" in warning


def test_errors_name_the_file_and_speak_no_python():
    def places(data):
        items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
        return [place for key, value in items for place in [(data, key), *places(value)]]

    chance, refused = random.Random(1), 0
    for _ in range(300):
        data = chance.choice([ipuz_data, guardian_data])()
        holder, key = chance.choice(places(data))
        holder[key] = chance.choice([None, 7, "x", [], {}])
        try:
            load_puzzle(as_json(data), "today.json")
        except InputError as error:
            refused += 1
            assert str(error).startswith("cannot read today.json: ")
            assert not re.search(r"NoneType|object|int\(\)|unpack|index out", str(error))
    assert refused > 50


def test_circles_shading_and_revealed_letters_are_read_and_written():
    jpz = as_jpz().replace(b'"C"', b'"C" background-shape="circle"').replace(b'"O"', b'"O" background-color="#c0ffee"')
    puzzle = load_puzzle(jpz)
    assert (puzzle.circles, puzzle.shades) == ({(0, 0)}, {((1, 0), "C0FFEE")})
    puzzle = replace(puzzle.filled(SOLUTION), revealed=frozenset({((0, 1), "U"), ((0, 2), "")}))
    assert load_puzzle(write_puzzle(puzzle, SOLUTION, ".ipuz")) == puzzle == Puzzle.from_data(puzzle.to_data())
    as_read = load_puzzle(write_puzzle(puzzle, SOLUTION, ".puz"))
    assert (as_read.circles, set(dict(as_read.revealed))) == ({(0, 0), (1, 0)}, {(0, 1), (0, 2)})
    assert load_puzzle(b"Special: circle\n" + as_xd().replace(b"CARPET\n", b"cARPET\n")).circles == {(0, 0)}
