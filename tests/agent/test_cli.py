"""The command line as a whole, and `solve`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from sample_clue import CLUE

from cluewright.agent.cli import COMMANDS, main
from cluewright.models.settings import load_settings

FIELDS = "clue enumeration answer confidence proved definition explanation derivation proof candidates"


def test_solve_shows_the_answer_and_its_working(capsys):
    assert main(["solve", CLUE, "--proof"]) == 0
    printed = capsys.readouterr().out
    for part in ("ABLE", "confident, proved", "Definition: competent", "Wordplay:", "Runners-up:", "def proof("):
        assert part in printed


def test_solve_as_json(capsys):
    assert main(["solve", CLUE, "--json", "--top", "2", "--down", "--letters", "a???"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result.keys() >= set(FIELDS.split())
    assert (result["answer"], result["direction"], len(result["candidates"])) == ("ABLE", "down", 2)


def test_a_piped_file_is_solved_in_order_on_two_workers_with_bad_rows_in_place():
    rows = [
        {"clue": CLUE[:-4], "enumeration": "4", "answer": "DEFT"},
        {"clue": "", "enumeration": "4"},
        {"clue": "Listen, shattered and quiet", "enumeration": "6"},
    ]
    command = [sys.executable, "-m", "cluewright", "solve", "--file", "-", "--json", "--workers", "2"]
    done = subprocess.run(command, input="\n".join(map(json.dumps, rows)), capture_output=True, text=True, check=True)
    first, bad, last = map(json.loads, done.stdout.splitlines())
    assert (first["answer"], list(bad), last["answer"]) == ("ABLE", ["error"], "SILENT")


def test_a_closed_pipe_ends_the_run_quietly_while_more_input_is_awaited():
    command = [sys.executable, "-m", "cluewright", "solve", "--file", "-", "--json", "--workers", "2"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdout.close()
        process.stdin.write(f"{CLUE}\n" * 30)
        process.stdin.flush()
        assert process.wait(120) == 1
        assert "Error" not in process.stderr.read()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["solve"], "give either a clue"),
        (["solve", ""], "no clue text"),
        (["solve", "word " * 70 + "(4)"], "limit"),
        (["solve", CLUE, "--letters", "A?"], "letters"),
        (["solve", CLUE, "--across", "--down"], "both"),
        (["solve", CLUE, "--top", "0"], "--top"),
        (["solve", CLUE, "--preset", "best"], "--preset"),
        (["solve", CLUE, "--model", "gemini"], "PROVIDER:NAME"),
        (["solve", CLUE, "--config", "absent.toml"], "absent.toml"),
        (["solve", "--file", "absent.csv"], "absent.csv"),
        (["slove"], "Did you mean 'solve'"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, args, cause):
    assert main(args) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and cause in printed.err


def test_help_lists_every_command_without_a_heavy_import():
    script = "import sys; from cluewright.agent.cli import main; main([]); print(*sys.modules)"
    listing, _, modules = subprocess.check_output([sys.executable, "-c", script], text=True).strip().rpartition("\n")
    assert all(name in listing for name in COMMANDS)
    assert not {"langgraph", "langchain_core", "numba", "torch"} & set(modules.split())


def test_options_override_the_config_and_paths_are_relative_to_it(tmp_path):
    (tmp_path / "tuned").mkdir()
    config = tmp_path / "run.toml"
    config.write_text('preset = "paper"\nseed = 3\n[wordplay]\nmodel = "huggingface:base"\nadapter = "tuned"\n')
    settings = load_settings(model="openai:other", config=config, seed=4)
    assert (settings.preset, settings.seed, settings.role("candidates").model) == ("paper", 4, "openai:other")
    assert Path(settings.role("wordplay").adapter) == tmp_path / "tuned"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sampels = 3", "sampels: no such setting"),
        ("samples = 0", "samples"),
        ("samples =", "not TOML"),
        ('[formaliser]\napi_key = "s3cret"', "formaliser.api_key: no such setting"),
        ('[formaliser]\nbase_url = "http://me:s3cret@localhost"', "formaliser.base_url"),
    ],
)
def test_a_bad_config_is_named_and_not_echoed(tmp_path, capsys, text, cause):
    (tmp_path / "run.toml").write_text(text)
    assert main(["solve", CLUE, "--config", str(tmp_path / "run.toml")]) == 2
    error = capsys.readouterr().err
    assert cause in error and "s3cret" not in error


def test_the_example_configs_load():
    examples = sorted((Path(__file__).parents[2] / "examples").glob("*.toml"))
    assert {load_settings(config=path).preset for path in examples} == {"paper", "hybrid"}
