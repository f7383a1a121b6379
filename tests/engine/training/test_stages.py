"""When a stage runs again, and what it sees."""

import importlib
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from filelock import FileLock

from cluewright.engine.training import code_digest
from cluewright.engine.training.stages import TrainingStage, run_stages
from cluewright.formats.errors import InputError

SOURCES = SimpleNamespace(digests={"clues": "1"})


def start(bench, value):
    bench.model.save("count", {"so_far": np.array([abs(value)])})


def add(bench, value):
    if value is None:
        bench.model.save("count", {"so_far": np.array([-1])})
        raise KeyboardInterrupt
    bench.model.save("count", {"so_far": bench.model["count.so_far"] + value})


def run(folder, first, second, sources=SOURCES):
    """The result, and the stages that ran."""
    before = set(folder.glob("* *"))
    model = run_stages(
        [TrainingStage("one", start, {"value": first}), TrainingStage("two", add, {"value": second})], sources, folder
    )
    return model["count.so_far"].item(), sorted(path.name.split()[0] for path in set(folder.glob("* *")) - before)


def test_a_stage_runs_again_only_if_its_inputs_or_parameters_change(tmp_path):
    assert run(tmp_path, 1, 10) == (11, ["one", "two"])
    assert run(tmp_path, 1, 10) == (11, [])
    assert run(tmp_path, 1, 20) == (21, ["two"])
    assert run(tmp_path, 2, 20) == (22, ["one", "two"])
    assert run(tmp_path, -2, 20) == (22, ["one"])
    assert run(tmp_path, 1, 10, SimpleNamespace(digests={"clues": "2"})) == (11, ["one", "two"])


def test_a_stopped_run_goes_on_from_its_last_finished_stage(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, 1, None)
    assert run(tmp_path, 1, 10) == (11, ["two"])


def test_two_runs_cannot_share_a_folder(tmp_path):
    with FileLock(tmp_path / "lock"), pytest.raises(InputError, match="another training run"):
        run(tmp_path, 1, 10)


CODE = {
    "__init__": "",
    "stage": "from toy import rates\nfrom toy.tools import Tool\ndef stage():\n    return Tool().use() + rates.FAST\n",
    "rates": "FAST = 1\nSLOW = 2\n",
    "tools": 'SIZE = 3\nSIZE += 4\nclass Tool:\n    """Old."""\n    def use(self):\n        return SIZE  # old\n',
}


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [("1", "9", True), ("3", "9", True), ("4", "9", True), ("n SIZE", "n -SIZE", True), ("2", "9", False)]
    + [("Old", "New", False), ("old", "new", False)],
)
def test_the_key_covers_the_code_that_a_stage_reaches_and_no_other(tmp_path, monkeypatch, old, new, matters):
    (tmp_path / "toy").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    digests = []
    for change in (old, new):
        for name, text in CODE.items():
            (tmp_path / "toy" / f"{name}.py").write_text(text.replace(old, change))
        code_digest._statements.cache_clear()
        digests.append(code_digest.code_digest(importlib.import_module("toy.stage").stage))
    for name in [name for name in sys.modules if name.split(".")[0] == "toy"]:
        del sys.modules[name]
    assert (digests[0] != digests[1]) == matters
