"""The cache of machine code, tried in processes of their own on a one-line kernel."""

import os
import subprocess
import sys

import pytest

from cluewright.engine.compiled import cache

KERNEL = """
from cluewright.engine.compiled import is_cached, kernel
from elsewhere.helper import shifted

@kernel
def answer(number):
    return shifted(number)

print(is_cached(answer), answer(1))
"""
HELPER = """
from cluewright.engine.compiled import routine
from constants import SHIFT

@routine
def shifted(number: int) -> int:
    return number + SHIFT
"""
ALLOCATING = """
import sys
import numba
import numpy as np
from cluewright.engine.compiled import kernel

@kernel
def ones(count):
    return np.ones(count)

total, has_compiler = ones(3).sum(), "numba.np.arraymath" in sys.modules
try:
    ones(-1)
except ValueError:
    print(total, has_compiler, numba.njit(lambda: ones(2).sum())())
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/helper.py").write_text(HELPER)
    (tmp_path / "program.py").write_text(KERNEL)

    def with_shift(shift):
        (tmp_path / "constants.py").write_text(f"SHIFT = {shift}\n")
        settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output([sys.executable, tmp_path / "program.py"], env=settings, text=True).strip()

    return with_shift


def test_a_constant_in_another_folder_makes_the_cache_stale(run):
    assert [run(1), run(1), run(2)] == ["False 2", "True 2", "False 3"]


def test_a_cached_kernel_runs_and_raises_without_the_compiler_which_still_works_after_it(run, tmp_path):
    (tmp_path / "program.py").write_text(ALLOCATING)
    assert [run(1), run(1)] == ["3.0 True 2.0", "3.0 False 2.0"]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_truncated_cache_is_made_again(run, tmp_path, suffix):
    run(1)
    (path,) = (tmp_path / "cache").glob(f"*.{suffix}")
    whole = path.stat().st_size
    os.truncate(path, whole // 2)
    assert run(1).endswith(" 2")
    assert path.stat().st_size > whole // 2


def test_a_read_only_install_and_account_cache_in_the_home_folder(isolated_home, tmp_path, monkeypatch):
    blocked = tmp_path / "a file, in which no folder can be made"
    blocked.touch()
    monkeypatch.setattr(cache.numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(cache, "__file__", str(blocked / "cache.py"))
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: blocked / "cache")
    assert cache.cache_folder.__wrapped__() == isolated_home / "compiled"
