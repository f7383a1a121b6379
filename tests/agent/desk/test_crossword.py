"""A puzzle in progress."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from sample_puzzles import SOLUTION, as_puz, with_clues

from cluewright.agent.desk.crossword import DONT_KNOW, Crossword
from cluewright.agent.desk.opening import open_bytes, open_file
from cluewright.agent.desk.shelf import FILE_NAME, PuzzleStore
from cluewright.agent.desk.solver import Solver
from cluewright.formats.puzzles import read_puzzle, write_puzzle
from cluewright.formats.stores import StoreError

ROOT = Path(__file__).parents[3]
RELEASED = ROOT / "tests/released/puzzles"
FULL_SIZE = read_puzzle(ROOT / "evals/benchmark.xd")
TACOS = ("CARPET", "O#E##A", "A#D##C", "S####O", "TAPE#S")
SOLVER = Solver(None)


def opened(puzzle, prize=True):
    store = PuzzleStore()
    return Crossword(store, SOLVER, store.add(puzzle.without_solution() if prize else puzzle))


def enter(crossword, label, letters):
    cells = crossword.entry(crossword.find(label)).cells
    crossword.pencil({cell: letter.strip("?") for cell, letter in zip(cells, letters, strict=True)})


def cards(crossword):
    return [working.card() for working in crossword.workings(crossword.sheet())]


def text_of(card):
    return "".join(span["text"] for span in card["spans"])


@pytest.mark.parametrize("name", ["solved.puz", "prize.ipuz"])
def test_a_puzzle_of_the_first_release_opens_whole_and_its_file_finds_it(isolated_home, name):
    isolated_home.mkdir()
    shutil.copy(RELEASED / FILE_NAME, isolated_home)
    shown = json.loads((RELEASED / "shown.json").read_text())[name]
    stored = Crossword(PuzzleStore(), SOLVER, shown["id"])
    for reopen in (lambda: stored, lambda: open_file(PuzzleStore(), SOLVER, RELEASED / name)):
        crossword = reopen()
        sheet, drawn = crossword.sheet(), cards(crossword)
        assert (crossword.name, sheet.rows, list(map(list, sheet.ink))) == (shown["id"], shown["rows"], shown["inked"])
        assert [card["level"] for card in drawn] == shown["levels"] and not sheet.guessed
        assert [card["answer"] and card["answer"]["answer"] for card in drawn] == shown["answers"]
        assert [len(card["hints"]) for card in drawn] == [3, 0, 0, 1]
    assert "Ã" not in text_of(drawn[3])  # the first release garbled this clue
    crossword.take_back()
    assert crossword.rows()[2][0] == ("X" if name == "solved.puz" else "?")


def test_an_id_does_not_change_with_the_reader():
    store, data = PuzzleStore(), as_puz()
    name = store.add(with_clues(d3="Misread (4)"), data)
    store.pencil(name, {(0, 0): "C"})
    assert store.add(with_clues(), data) == name and store.puzzle(name) == with_clues()
    assert store.letters(name)[0] == {(0, 0): "C"}
    assert store.add(with_clues(d3="Second draft (4)"), b"another file") != name


def test_a_saved_puzzle_opens_as_it_was_here_and_elsewhere(tmp_path, monkeypatch):
    crossword = opened(with_clues(), prize=False)
    enter(crossword, "1a", "CURLEW")
    crossword.reveal(0)
    saved = write_puzzle(crossword.saved(), crossword.rows(), ".ipuz")
    assert open_bytes(PuzzleStore(), SOLVER, saved, "saved").name == crossword.name
    monkeypatch.setenv("CLUEWRIGHT_HOME", str(tmp_path / "elsewhere"))
    again = open_bytes(PuzzleStore(), SOLVER, saved, "saved")
    assert (again.rows()[0], again.puzzle.solution) == ("CARPET", SOLUTION)
    again.take_back()
    assert again.rows()[0] == "CURLEW"


def test_hints_follow_the_letters_and_go_back_when_they_are_rubbed_out():
    crossword = opened(with_clues())
    crossword.hint(3, 5)
    for letters, first in (("M???", "M"), ("????", "T")):
        enter(crossword, "3d", letters)
        card = cards(crossword)[3]
        assert (card["level"], len(card["hints"]), card["squares"][0]["letter"]) == (5, 5, first)
        assert first in card["hints"][-1].split()[-1]


@pytest.mark.parametrize(
    ("label", "letters", "doubted"),
    [
        ("11a", "INTERVENE", ""),
        ("11a", "INTERVINE", "11 across"),
        ("1a", "PETRIOT", "1 across"),
        ("13a", "WIPER", "13 ac"),
    ],
)
def test_without_a_solution_a_slip_is_doubted_and_nothing_is_called_wrong(label, letters, doubted):
    crossword = opened(FULL_SIZE.filled(FULL_SIZE.solution))
    enter(crossword, label, letters)
    message, wrong, cells = crossword.check_all()
    slips = [(y, x) for y, row in enumerate(crossword.rows()) for x in range(15) if row[x] != FULL_SIZE.solution[y][x]]
    assert (list(wrong), list(cells)) == ([], slips)
    assert f"I doubt {doubted}" in message if doubted else "I doubt" not in message
    assert list(crossword.check(crossword.find(label)).doubted) == slips


def test_an_answer_that_the_solver_would_not_give_gets_at_most_a_doubt():
    crossword = opened(with_clues().filled(("CARPET", "O#E##A", "A#D##M", "S####E", "TAPE##")))
    for checked in (crossword.check_all(), crossword.check(3)):
        assert not checked.wrong and not checked.message.startswith("No")


def test_solving_gives_the_same_cards_with_a_solution_as_without():
    puzzle = with_clues(d3="Domesticated (4)", solution=("CARPET", "O#E##Q", "A#D##X", "S####Z", "TAPE##"))
    prize, plain = opened(puzzle), opened(puzzle, prize=False)
    assert prize.solve() == plain.solve()
    assert cards(prize) == cards(plain) and prize.rows() == plain.rows()
    assert "setter's answer is TQXZ" in plain.reveal(3) and cards(plain)[3]["answer"]["answer"] == "TQXZ"


def guessed(crossword, index, letters, confidence):
    """As if the solver had revealed this answer."""
    working = crossword.working(index)
    found = replace(SOLVER.solve(working.clue, letters)[0], confidence=confidence, proved=False)
    working = replace(working, level=6, solution=found, trace="")
    crossword.keep(index, working)
    crossword.write_in(index, working)


def test_a_guess_is_marked_forces_no_crosser_and_is_not_called_the_users():
    crossword = opened(with_clues())
    guessed(crossword, 3, "MATE", 0.4)
    sheet = crossword.sheet()
    assert sheet.guessed == set(crossword.entry(3).cells) and sheet.is_guess(3)
    assert "of your answers" not in crossword.check_all().message
    assert "only guessed 3 down" in crossword.check_all().message
    assert crossword.working(0).clue.letters == ""
    crossword.solve()
    assert tuple(crossword.rows()) == SOLUTION and not crossword.sheet().guessed


def test_reveal_says_when_it_does_not_know():
    crossword = opened(with_clues(d1="Qqq xqx (5)"))
    assert crossword.reveal(1) == crossword.hint(1, 6) == DONT_KNOW
    assert crossword.rows() == list(crossword.puzzle.rows) and cards(crossword)[1]["answer"] is None


@pytest.mark.parametrize("prize", [True, False])
def test_a_reference_is_used_while_its_answer_is_in_the_grid_and_no_longer(prize):
    crossword = opened(with_clues(d3="Cooked 1 down for snacks (5)", solution=TACOS), prize)
    crossword.hint(3, 1)
    assert text_of(cards(crossword)[3]) == "Cooked 1 down for snacks"
    enter(crossword, "1d", "COAST")
    assert "TACOS" in crossword.reveal(3) and text_of(cards(crossword)[3]) == "Cooked coast for snacks"
    crossword.take_back()
    crossword.rub_out(1)
    crossword.solve()
    assert text_of(cards(crossword)[3]) == "Cooked coast for snacks"
    crossword.take_back()
    assert "coast" not in json.dumps(cards(crossword)).lower() and len(cards(crossword)[3]["hints"]) == 1


def test_rubbing_out_keeps_the_letters_of_full_crossers():
    crossword = opened(with_clues())
    enter(crossword, "1d", "COAST")
    crossword.reveal(0)
    crossword.rub_out(0)
    assert crossword.rows()[0] == "C?????" and cards(crossword)[0]["answer"] is None


def test_the_suggestion_is_unfinished_and_can_be_solved():
    crossword = opened(with_clues(d1="Zzz qqq (5)"))
    enter(crossword, "1a", "CARPET")
    assert crossword.suggest() in (2, 3) and crossword.suggest(skip=[2, 3]) == 1
    assert crossword.suggest(skip=[1, 2, 3]) is None


def test_a_damaged_store_is_named_and_kept_until_it_is_moved_away(isolated_home):
    store = opened(with_clues()).shelf
    path = isolated_home / FILE_NAME
    path.write_bytes(cut := path.read_bytes()[:5000])
    for each in (store, PuzzleStore()):
        with pytest.raises(StoreError, match=FILE_NAME):
            each.titles()
    assert path.read_bytes() == cut
    path.unlink()
    assert store.titles() == []
