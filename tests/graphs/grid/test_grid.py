import json
from dataclasses import replace

import pytest
from gemini_server import MODEL
from langgraph.checkpoint.memory import InMemorySaver
from sample_puzzles import EMPTY, SOLUTION, as_json, as_puz, guardian_data, ipuz_data, with_clues

from cluewright import Settings, solve_grid, verify
from cluewright.agent.cli import main
from cluewright.formats.puzzles import load_puzzle, read_puzzle, write_puzzle
from cluewright.graphs.grid.graph import graph
from cluewright.graphs.grid.readings import ResolvedClues
from cluewright.models.engine_roles import EngineRoles
from cluewright.models.roles import Proposal, Stage, Team

ANSWERS = ["CARPET", "COAST", "RED TAPE", "TEAM"]
OBSCURE = "Zzz qqq"


def solved(puzzle, settings=None):
    return solve_grid(puzzle, settings, workers=1)


def readings(puzzle, index, known):
    return [clue.text for clue in ResolvedClues(puzzle, dict(enumerate(ANSWERS)) if known else {}).of(index)]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "puzzle.puz").write_bytes(as_puz(title="[bold]Small", notes="No theme"))
    return tmp_path / "puzzle.puz"


def test_a_grid_is_filled_and_proved():
    progress = []
    solution = solve_grid(with_clues(), on_progress=progress.append, workers=1)
    assert solution.grid == list(SOLUTION)
    assert [(entry["number"], entry["direction"], entry["answer"]) for entry in solution.entries] == [
        (1, "across", "CARPET"),
        (1, "down", "COAST"),
        (2, "down", "RED TAPE"),
        (3, "down", "TEAM"),
    ]
    assert solution.entries[0]["proved"]
    assert all(verify(entry["proof"]).proved for entry in solution.entries if entry["proved"])
    assert (progress[0]["grid"], progress[-1]["grid"]) == (list(EMPTY), list(SOLUTION))


def test_the_files_solution_makes_no_difference():
    puzzle = with_clues(d3=f"{OBSCURE} (4)")
    misled = replace(puzzle, solution=("CARPET", "O#E##O", "A#D##W", "S####N", "TAPE##"))
    assert solved(puzzle) == solved(misled) == solved(puzzle.without_solution())


def test_crossers_settle_what_the_clue_cannot():
    assert solved(with_clues(d1="Shore (5)")).entries[1]["answer"] == "COAST"


def test_a_light_without_a_clue_is_a_guess_from_its_crossers():
    entry = solved(with_clues(d1="")).entries[1]
    assert entry["answer"][0] + entry["answer"][-1] == "CT"
    assert not entry["proved"] and entry["confidence"] < 0.5 and "crossing letters" in entry["explanation"]


def test_the_users_letters_stay_even_where_they_make_no_word():
    solution = solved(with_clues().filled(("??????", "?#?##Q", "?#?##X", "?####Z", "????##")))
    assert [row[5] for row in solution.grid] == list("TQXZ#")
    assert [entry["answer"] for entry in solution.entries] == [*ANSWERS[:3], "TQXZ"]


def test_a_wrong_entry_of_the_users_is_kept_and_doubted():
    entry = solved(with_clues().filled(("?????T", "?#?##U", "?#?##B", "?####A", "????##"))).entries[3]
    assert (entry["answer"], entry["entered"], entry["proved"]) == ("TUBA", True, False)
    assert entry["confidence"] < 0.1


def test_a_cross_reference_takes_the_solved_answer():
    tacos = ("CARPET", "O#E##A", "A#D##C", "S####O", "TAPE#S")
    entry = solved(with_clues(d3="Cooked 1 down for snacks (5)", solution=tacos)).entries[3]
    assert (entry["answer"], entry["read_as"]) == ("TACOS", "Cooked coast for snacks")
    assert entry["clue"] == "Cooked 1 down for snacks"


def test_the_graph_runs_under_a_checkpointer():
    checkpointed = graph.builder.compile(InMemorySaver())
    result = checkpointed.invoke({"puzzle": with_clues().to_data()}, {"configurable": {"thread_id": "1"}})
    assert result["grid"] == list(SOLUTION)


def test_the_longest_answer_takes_any_letters():
    puzzle = load_puzzle(as_puz(["Very long (40,40)", "See 1"], ["Q" * 40, "#" * 40, "Q" * 40]))
    (entry,) = solved(puzzle.filled(["ZQ" * 20, "#" * 40, "XJ" * 19 + "??"])).entries
    assert entry["answer"].startswith("ZQ" * 20 + " XJ") and 0 < entry["confidence"] <= 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Upset 1 across", ["Upset carpet"]),
        ("Upset 1dn's friend", ["Upset coast's friend"]),
        ("Upset 1", ["Upset carpet", "Upset coast", "Upset 1"]),
        ("2, 4 upset", ["red, tape upset", "2, 4 upset"]),
        ("3 with £1, 1.4, 4% or 1,000 and 50", ["3 with £1, 1.4, 4% or 1,000 and 50"]),
    ],
)
def test_readings_of_numbers(text, expected):
    puzzle = with_clues(d3=f"{text} (4)")
    assert readings(puzzle, 3, known=True) == expected
    assert readings(puzzle, 3, known=False) == [text]


def test_readings_across_an_ellipsis():
    puzzle = with_clues(a1="Floor covering . . . (6)", d1="\x85 by the shore (5)")
    assert readings(puzzle, 0, known=False) == ["Floor covering . . .", "Floor covering by"]
    assert readings(puzzle, 1, known=True) == ["… by the shore", "covering by the shore", "carpet by the shore"]


def test_hybrid_asks_only_about_the_unsure_light(gemini):
    gemini.respond = lambda request: "TUBA"
    solution = solved(with_clues(d3=f"{OBSCURE} (4)"), Settings(preset="hybrid", model=MODEL))
    assert [entry["answer"] for entry in solution.entries] == [*ANSWERS[:3], "TUBA"]
    assert [bool(entry["usage"]["calls"]) for entry in solution.entries] == [False, False, False, True]
    assert "T???" in gemini.requests[0].text and not solution.entries[3]["proved"]


def test_a_team_of_ones_own_proposes_for_every_clue():
    class Hunch:
        asked = []

        def propose(self, clue, so_far, ledger):
            self.asked.append(clue.text)
            return Proposal([{"answer": "TZYX", "confidence": 0.9}] * (clue.text == OBSCURE))

    roles, puzzle = EngineRoles(), with_clues(d3=f"{OBSCURE} (4)")
    solution = solve_grid(puzzle, Team(Settings(), (Stage(Hunch(), roles, roles),)))
    assert [entry["answer"] for entry in solution.entries] == [*ANSWERS[:3], "TZYX"]
    assert Hunch.asked == [entry.clue.text for entry in puzzle.entries]


def test_several_workers_give_the_same_grid():
    assert solve_grid(with_clues(), workers=2).grid == list(SOLUTION)


def test_offline_asks_nothing(gemini):
    solved(with_clues(d3=f"{OBSCURE} (4)"))
    assert not gemini.requests


def test_the_command_prints_json_and_writes_the_puzzle(file, capsys):
    before, output = file.read_bytes(), file.with_suffix(".ipuz")
    assert main(["grid", str(file), "--json", "--check", "-o", str(output), "--workers", "1"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["grid"], result["check"]) == (list(SOLUTION), {"right": 4, "entries": 4})
    assert {"confidence", "proved", "definition", "derivation", "proof", "candidates"} <= set(result["entries"][0])
    assert (read_puzzle(output).rows, file.read_bytes()) == (SOLUTION, before)


def test_a_filled_copy_is_not_the_stored_puzzle(tmp_path):
    (saved := tmp_path / "saved.ipuz").write_bytes(write_puzzle(replace(with_clues(), id="0" * 12), EMPTY, ".ipuz"))
    assert main(["grid", str(saved), "-o", str(tmp_path / "filled.ipuz"), "--workers", "1"]) == 0
    assert (read_puzzle(saved).id, read_puzzle(tmp_path / "filled.ipuz").id) == ("0" * 12, "")


def test_a_guess_looks_different_without_colour(tmp_path, capsys):
    data = guardian_data() | {"name": "[bold]Small", "instructions": "No <i>theme</i>"}
    data["entries"][4]["clue"] = f"{OBSCURE} (4)"
    (tmp_path / "puzzle.json").write_bytes(as_json(data))
    assert main(["grid", str(tmp_path / "puzzle.json"), "--workers", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["[bold]Small", "Instructions: No theme"]
    assert lines[2].split() == list("CARPET") and lines[3].strip()[-1].islower()


@pytest.mark.parametrize(
    ("name", "cause"), [("puzzle.puz", "--force"), ("a.pdf", ".ipuz or .puz"), ("no/a.puz", "folder")]
)
def test_a_bad_output_is_refused_and_nothing_is_lost(file, capsys, name, cause):
    before = file.read_bytes()
    assert main(["grid", str(file), "-o", str(file.parent / name)]) == 2
    assert cause in capsys.readouterr().err and file.read_bytes() == before


def test_check_needs_a_solution(tmp_path, capsys):
    (tmp_path / "a.ipuz").write_bytes(as_json(ipuz_data() | {"solution": None}))
    assert main(["grid", str(tmp_path / "a.ipuz"), "--check"]) == 2
    assert "no solution" in capsys.readouterr().err


def test_a_folder_is_scored_from_empty_grids(file, capsys):
    wrong = ("CARPET", "O#E##U", "A#D##B", "S####A", "TAPE##")
    file.with_name("wrong.puz").write_bytes(as_puz(solution=wrong, fill="".join(wrong).replace("#", ".")))
    file.with_name("broken.ipuz").write_text("{")
    assert load_puzzle(file.with_name("wrong.puz").read_bytes()).rows == wrong
    assert main(["eval", "grids", str(file.parent), "--json", "--workers", "1"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["puzzles"], summary["right"], summary["perfect"], len(summary["errors"])) == (2, 7 / 8, 1, 1)
