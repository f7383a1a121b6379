import os
import random
import signal
import subprocess
import sys
import threading
import time
from itertools import count, islice

import pytest

from cluewright.formats.pool import LOOK_AHEAD, Pool


def slow_square(number):
    time.sleep(random.Random(number).random() / 500)
    return number * number


@pytest.mark.parametrize("options", [{"workers": 1}, {"workers": 2}, {"workers": 3, "threads": True}])
def test_results_keep_their_order_and_the_pool_stays_warm(options):
    with Pool(**options) as pool:
        for size in (100, 0, 5):
            assert list(pool.map(slow_square, range(size))) == [number**2 for number in range(size)]


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    with Pool(2, threads=True) as pool:
        assert list(islice(pool.map(slow_square, numbers), 3)) == [0, 1, 4]
    assert next(numbers) <= 2 * LOOK_AHEAD + 4


def test_a_result_does_not_wait_for_the_next_item():
    answered = threading.Event()

    def typed_by_hand():
        yield 2
        assert answered.wait(10)
        yield 3

    with Pool(2, threads=True) as pool:
        results = pool.map(slow_square, typed_by_hand())
        assert next(results) == 4
        answered.set()
        assert list(results) == [9]


def test_an_error_in_the_stream_comes_after_the_results_before_it():
    with Pool(2, threads=True) as pool:
        results = pool.map(slow_square, map(int, ["2", "x"]))
        assert next(results) == 4
        with pytest.raises(ValueError, match="invalid literal"):
            next(results)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_workers_end_when_their_parent_is_killed():
    script = "import os; from cluewright.formats.pool import Pool; pool = Pool(2).__enter__(); os.kill(os.getpid(), 9)"
    # The pipes close only once every worker has gone.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode == -9


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_worker_ends_in_one_line_that_says_how_to_resume():
    with Pool(2, resume="run it again") as pool, pytest.raises(ChildProcessError, match="killed.*: run it again$"):
        list(pool.map(signal.raise_signal, [signal.SIGKILL] * 100))
