"""`cluewright benchmark` drives each interface. What the timings are is not tested."""

import json

from cluewright.agent.cli import main
from cluewright.evals import benchmark


def test_it_times_processes_the_server_and_the_python_api(tmp_path, capsys, monkeypatch, isolated_home):
    monkeypatch.setattr(benchmark, "SMALL_FILE", 2)
    monkeypatch.setitem(benchmark._INPUTS, "awkward", {})
    (clues := tmp_path / "clues.csv").write_text("clue,answer\nBeer holding bishop is competent (4),ABLE\n")
    parts = ["--only=file", "--only=chat", "--only=http", "--only=traces", "--only=python"]
    assert main(["benchmark", *parts, "--clues", str(clues), "--large", "3", "--json"]) == 0
    timings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    expected = ["file"] * 2 + ["chat", "http"] + ["traces"] * 3 + ["python"] * 6
    assert [each["name"].partition(":")[0] for each in timings] == expected
    assert all(each["seconds"] > 0 and each["peak_mb"] > 20 for each in timings)
    assert not isolated_home.exists()


def test_an_unknown_part_is_refused(capsys):
    assert main(["benchmark", "--only", "warm"]) == 2
    assert "choose from cold" in capsys.readouterr().err
