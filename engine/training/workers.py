"""Spreads a function over all cores."""

import multiprocessing
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from cluewright.engine.training.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")
CHUNK = 200
_job: dict[str, Any] = {}  # forked workers inherit it, so neither the model nor the items are pickled


def map_in_chunks(function: Callable[[Item], Result], items: Sequence[Item], description: str) -> list[Result]:
    _job.update(function=function, items=items)
    firsts = range(0, len(items), CHUNK)
    with threadpool_limits(1):
        function(items[0])  # compiles and loads once, for all the workers
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
            chunks = track(pool.map(_run_chunk, firsts), description, len(firsts))
            return [result for chunk in chunks for result in chunk]


def _run_chunk(first: int) -> list:
    return [_job["function"](item) for item in _job["items"][first : first + CHUNK]]
