"""From a list of clues to its grid."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from made_up_grids import lattice, puzzle_in

import cluewright
from cluewright.agent.cli import main
from cluewright.formats.puzzles import read_puzzle
from cluewright.formats.puzzles.clue_list import read_clue_list, write_clue_list
from cluewright.graphs.grid.lists import recovery, shapes
from cluewright.graphs.grid.lists.plans import plans_of
from cluewright.graphs.grid.opening import load_puzzle

ROOT = Path(__file__).parents[3]
FULL_SIZE, SMALL = read_puzzle(ROOT / "evals/benchmark.xd"), read_puzzle(ROOT / "docs/example.xd")
TEXT = write_clue_list(FULL_SIZE)


def recovered(text):
    return load_puzzle(text.encode(), "the list")


def fits(puzzle, text):
    """Whether the puzzle is among those that the numbering allows. Its clues say nothing, so none can be chosen."""
    plans, fitter = plans_of(read_clue_list(text).clues), shapes.Fitter(recovery.STEPS)
    found = next(filter(None, (recovery._puzzles(plans, shape, fitter) for shape in shapes.USUAL)))
    return (puzzle.rows, puzzle.entries) in [(each.rows, each.entries) for each in found]


def test_a_list_gives_the_puzzle():
    assert recovered(TEXT) == replace(FULL_SIZE, solution=None, author="")


@pytest.mark.parametrize(("side", "links"), [(11, 0), (13, 1), (15, 0), (15, 2), (17, 1), (21, 0), (23, 1)])
def test_made_up_grids_of_each_size(side, links):
    puzzle = puzzle_in(lattice(side, seed=side + links), links)
    assert fits(puzzle, write_clue_list(puzzle))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub(r"(?m)^\d+ See.*\n", "", text),
        lambda text: re.sub(r"(?m)^(\d+),\d+", r"\1", text),
    ],
    ids=["only the numbers link", "only See links"],
)
def test_linked_clues_as_papers_print_them(change):
    puzzle = puzzle_in(lattice(13, seed=3), links=2)
    assert fits(puzzle, change(write_clue_list(puzzle)))


def test_a_linked_answer_may_change_light_inside_a_word():
    text = re.sub(r"1 (Gentle.*) \(7\)\n5 .*", r"1,5 \1 (3,11)\n5 See 1", TEXT)
    assert recovered(text).entries[0].read(FULL_SIZE.solution) == "PATRIOTPOLYMER"


def test_a_grid_that_is_no_lattice():
    puzzle = puzzle_in(["???#????"] * 3 + ["????????"] * 2 + ["????#???"] * 3)
    assert fits(puzzle, write_clue_list(puzzle))


def test_answers_choose_between_the_grids_of_a_small_puzzle():
    assert recovered(write_clue_list(SMALL)).entries == SMALL.entries


@pytest.mark.parametrize(
    ("old", "new", "conflict"),
    [
        (r"to live \(5\)", "to live (6)", "9 across had 5 letters and not 6"),
        (r"(Down\n1 .*)\(7\)", r"\1(9)", "1 down had 7 letters and not 9"),
        (r"(Down\n)1 .*\n", r"\1", "the list had 1 down, of 7 letters"),
        (r"\n9 Leave.*", "", "No clue has the number 9"),
        ("\n9 Leave", "\n5 Leave", "more than one 5 across"),
        (r"(?s)(Down.*)\(7\)(.*)\(5\)", r"\1(8)\2(6)", "come in pairs, and these do not"),
        (r"(?s)Down\n.*", "", "no down clues"),
        (r"(live|lift) \(5\)", r"\1 (6)", r"9 across \(6\) and \d+ across \(5\); 12 across"),
    ],
)
def test_where_no_grid_fits_the_conflict_is_named_and_the_clues_are_kept(old, new, conflict):
    text = re.sub(old, new, TEXT)
    puzzle = recovered(text)
    assert not puzzle.has_grid and re.search(conflict, " ".join(puzzle.warnings))
    assert len(puzzle.entries) == len(re.findall(r"\(\d+\)", text))


def test_the_command_and_python_take_a_list(tmp_path, capsys):
    (path := tmp_path / "clues.txt").write_text(write_clue_list(SMALL))
    assert cluewright.read_puzzle(path).rows == SMALL.rows
    assert main(["grid", str(path), "--json", "--workers", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["grid"] == list(SMALL.solution)


def test_the_command_solves_clues_that_fit_no_grid_one_by_one(tmp_path, capsys):
    (path := tmp_path / "clues.txt").write_text(write_clue_list(SMALL).replace("3 Cooked", "9 Cooked"))
    assert main(["grid", str(path), "--json", "--workers", "1"]) == 0
    out, err = capsys.readouterr()
    assert [entry["answer"] for entry in json.loads(out)["entries"]] == ["CARPET", "COAST", "RED TAPE", "TEAM"]
    assert json.loads(out)["grid"] == [] and "No clue has the number 3" in err
    assert main(["grid", str(path), "-o", str(tmp_path / "out.ipuz")]) == 2


def test_lists_and_checks_are_measured(tmp_path, capsys):
    (tmp_path / "small.xd").write_bytes((ROOT / "docs/example.xd").read_bytes())
    for measure, expected in (("list", {"exact": 1, "missed": []}), ("check", {"slips": 5, "slips_marked": 5})):
        assert main(["eval", "grids", str(tmp_path), "--measure", measure, "--json"]) == 0
        assert expected.items() <= json.loads(capsys.readouterr().out).items()
