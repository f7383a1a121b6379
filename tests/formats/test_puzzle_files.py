import gzip
import io
import json
import random
import zipfile
from dataclasses import replace

import puz
import pytest
from sample_puzzles import EMPTY, SOLUTION, as_jpz, as_json, as_puz, as_xd, guardian_data, ipuz_data, with_clues

from cluewright.formats.errors import InputError
from cluewright.formats.puzzle import Puzzle
from cluewright.formats.puzzles import load_puzzle, read_puzzle, write_puzzle


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("puzzle.xml", data)
    return packed.getvalue()


FILES = {
    "puz": as_puz(),
    "ipuz": as_json(ipuz_data()),
    "ipuz with a mark and a callback": b"\xef\xbb\xbfipuz(" + as_json(ipuz_data()) + b")\n",
    "jpz": as_jpz(),
    "zipped jpz": zipped(as_jpz()),
    "xd": as_xd(),
    "guardian": as_json(guardian_data()),
    "guardian page": as_json({"crossword": guardian_data()}),
}
each_file = pytest.mark.parametrize("data", FILES.values(), ids=FILES)
each_output = pytest.mark.parametrize("suffix", [".ipuz", ".puz"])


def summary(puzzle):
    return [(entry.label, str(entry.clue), puzzle.answer(entry)) for entry in puzzle.entries]


@each_file
def test_each_format_gives_the_same_puzzle(data):
    puzzle = load_puzzle(data)
    assert summary(puzzle) == [
        ("1 across", "Vehicle and dog make floor covering (6)", "CARPET"),
        ("1 down", "Price includes a shore (5)", "COAST"),
        ("2 down, 4 across", "Bloody record bureaucracy (3,4)", "REDTAPE"),
        ("3 down", "Cooked meat for side (4)", "TEAM"),
    ]
    assert (puzzle.rows, puzzle.solution, puzzle.bars) == (EMPTY, SOLUTION, frozenset())
    assert puzzle.numbers == {(0, 0): "1", (0, 2): "2", (0, 5): "3", (4, 0): "4"}  # none for unchecked cells
    assert Puzzle.from_data(json.loads(json.dumps(puzzle.to_data()))) == puzzle


@pytest.mark.parametrize("prefix", ["4-across, 3-down ", ", 4, 3 ", "(with 4 Across and 3) ", "2/4/3 "])
def test_linked_lights_come_in_the_order_given_and_may_split_a_word(prefix):
    puzzle = with_clues(d2=f"{prefix}Nonsense (5,6)", d3="See 2 down")
    assert summary(puzzle)[2:] == [("2 down, 4 across, 3 down", "Nonsense (5,6)", "REDTAPETEAM")]


def test_word_breaks_order_the_lights_when_nothing_else_does():
    puzzle = with_clues(d3="Nonsense (4,3,4)", d2="See 3", a4="See 3")
    assert summary(puzzle)[2:] == [("3 down, 2 down, 4 across", "Nonsense (4,3,4)", "TEAMREDTAPE")]


def test_see_1_means_the_clue_whose_enumeration_needs_the_light():
    puzzle = with_clues(d1="Nonsense (5,4)", d2="Colour (3)", a4="See 1")
    assert ("1 down, 4 across", "Nonsense (5,4)", "COASTTAPE") in summary(puzzle)


def test_each_linked_light_may_carry_its_own_enumeration():
    assert summary(with_clues(d2="Bureaucracy (3)", a4="See 2 (4)"))[2][1:] == ("Bureaucracy (3,4)", "REDTAPE")


def test_ipuz_links():
    data = ipuz_data()
    continued = [{"direction": "Across", "number": "4"}]
    data["clues"]["Down"][1] = {"number": 2, "clue": "Nonsense", "enumeration": "2-5", "continued": continued}
    assert summary(load_puzzle(as_json(data)))[2] == ("2 down, 4 across", "Nonsense (2-5)", "REDTAPE")


@pytest.mark.parametrize("first", [0, 1])
def test_ipuz_cells_may_count_from_0_or_1(first):
    data = ipuz_data()
    data["clues"]["Down"][2] = {"number": 3, "clue": "Side", "cells": [[5 + first, y + first] for y in range(4)]}
    assert summary(load_puzzle(as_json(data)))[3] == ("3 down", "Side (4)", "TEAM")


def test_a_leading_number_stays_in_a_puzzles_clue():
    assert with_clues(d3="1 down Upset (4)").entries[3].clue.text == "1 down Upset"


@pytest.mark.parametrize("text", ["Side", "Side (7)", ""])
def test_a_clue_without_a_fitting_enumeration_takes_its_lights_length(text):
    clue = with_clues(d3=text).entries[3].clue
    assert (clue.text, clue.enumeration, clue.breaks_known) == (text[:4], "4", False)


def test_the_guardians_separators_stand_in_for_an_enumeration():
    data = guardian_data()
    data["entries"][3]["clue"] = "Bureaucracy"
    assert str(load_puzzle(as_json(data)).entries[2].clue) == "Bureaucracy (3,4)"


def barred_ipuz():
    """CAT and SO are parted by a bar, and the corner under them is hidden."""
    return ipuz_data() | {
        "dimensions": {"width": 5, "height": 2},
        "styles": {"wall": {"barred": "L"}},
        "puzzle": [[1, 0, 0, {"cell": 2, "style": "wall"}, 3], ["#", "#", "#", None, {"cell": 0, "value": "n"}]],
        "solution": None,
        "clues": {"Across": [[1, "Pet"], [2, "Thus"]], "Down:Clues down": [[3, "Working"]]},
    }


def test_bars_hidden_cells_given_letters_and_no_solution():
    puzzle = load_puzzle(as_json(barred_ipuz()))
    assert summary(puzzle) == [
        ("1 across", "Pet (3)", None),
        ("2 across", "Thus (2)", None),
        ("3 down", "Working (2)", None),
    ]
    assert (puzzle.rows, puzzle.solution, puzzle.bars) == (("?????", "### N"), None, {((0, 2), "across")})
    assert load_puzzle(write_puzzle(puzzle, puzzle.rows, ".ipuz")) == puzzle
    with pytest.raises(InputError, match="write .ipuz"):
        write_puzzle(puzzle, puzzle.rows, ".puz")


def test_jpz_bars_hidden_cells_and_entered_letters():
    data = as_jpz().replace(b'x="6" y="5" type="block"', b'x="6" y="5" type="void"')
    data = data.replace(b'x="5" y="5" type="block"', b'x="5" y="5" left-bar="true" solve-state="q"')
    puzzle = load_puzzle(data)
    assert (puzzle.rows[4], puzzle.bars) == ("????Q ", {((4, 3), "across")})


def test_a_scrambled_or_withheld_solution_is_no_solution():
    assert load_puzzle(as_puz(solution_state=puz.SolutionState.Locked)).solution is None
    assert load_puzzle(as_puz(solution=[row.replace("?", "X") for row in EMPTY])).solution is None


def test_old_puz_files_have_windows_punctuation():
    assert with_clues(d3="\x93Side\x94 \x96 it\x92s <i>meat</i> (4)").entries[3].clue.text == "“Side” – it’s meat"


def test_instructions_stop_where_the_notes_list_the_answers():
    assert load_puzzle(as_puz(notes="A <b>theme</b>.\nAcross:\n1 CAR + PET")).instructions == "A theme."


@each_output
@pytest.mark.parametrize("has_solution", [True, False])
def test_a_written_puzzle_reads_back(suffix, has_solution):
    data = ipuz_data() | {"title": "Tom &amp; “Jerry”", "notes": "No theme 🎉"}
    data["clues"]["Down"][2][1] = "<i>Meat</i> — it’s &lt; 🥩 &amp; more (4)"
    puzzle = load_puzzle(as_json(data))
    assert puzzle.entries[3].clue.text == "Meat — it’s < 🥩 & more"
    puzzle = puzzle if has_solution else puzzle.without_solution()
    fill = ("CARPET", *EMPTY[1:])
    assert load_puzzle(write_puzzle(puzzle, fill, suffix)) == replace(puzzle, rows=fill)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_json(ipuz_data() | {"kind": ["http://ipuz.org/sudoku#1"]}), "cannot solve.*sudoku"),
        (as_json(ipuz_data() | {"kind": ["http://ipuz.org/crossword/diagramless#1"]}), "cannot solve.*diagramless"),
        (as_json(ipuz_data() | {"clues": {"Diagonal": [[1, "Odd"]]}}), "cannot solve.*Diagonal"),
        (as_jpz().replace(b'solution="C"', b'solution="SEA"'), "cannot solve.*rebus"),
        (as_jpz().replace(b"crossword>", b"acrostic>"), "cannot solve.*acrostic"),
        (as_json(ipuz_data() | {"clues": {"Across": [[9, "Lost"]]}}), "'9' across: the grid has no such light"),
        (as_json(ipuz_data() | {"clues": {"Across": [[1, "word " * 61]]}}), "'1' across: .*limit"),
        (as_json(ipuz_data() | {"dimensions": {"width": 51, "height": 5}}), "limit of 50 × 50"),
        (as_jpz().replace(b'x="1-6"', b'x="1-999999999"'), "limit"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities"),
        (b" " * 5_000_001, "limit of 5 MB"),
        (zipped(b" " * 20_000_000), "limit of 5 MB"),
        (gzip.compress(b" " * 20_000_000), "limit of 5 MB"),
        (b'{"a":' * 100_000, "damaged"),
        (b"Beer holding bishop is competent (4)", "solve --file"),
        (as_xd() + b"Title: a\n" * 100_000, "more lines"),
        (b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(tmp_path, data, cause):
    (tmp_path / "puzzle").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_puzzle(tmp_path / "puzzle")


@each_file
def test_a_file_cut_short_is_refused(data):
    for length in range(0, len(data) - 30, 7):
        with pytest.raises(InputError):
            load_puzzle(data[:length])


@each_file
def test_a_damaged_file_gives_a_sound_puzzle_or_one_line_of_error(data):
    chance = random.Random(2)
    for _ in range(300):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.choice(b'0179-"#AD ')
        try:
            puzzle = load_puzzle(bytes(damaged))
        except InputError as error:
            assert "\n" not in str(error)
            continue
        for entry in puzzle.entries:
            assert len(puzzle.pattern(entry).strip("# ")) == entry.clue.length
