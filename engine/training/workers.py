"""Spreads a function over all cores."""

from collections.abc import Callable, Sequence
from typing import Any

from cluewright.engine.training.progress import track
from cluewright.formats.blas import one_blas_thread
from cluewright.formats.pool import Pool, cores

CHUNK = 200
_job: dict[str, Any] = {}  # forked workers inherit it, so neither the model nor the items are pickled


@one_blas_thread
def map_in_chunks[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], description: str
) -> list[Result]:
    _job.update(function=function, items=items)
    firsts = range(0, len(items), CHUNK)
    function(items[0])  # compiles and loads once, for all the workers
    with Pool(min(cores(), len(firsts)), must_fork=True, resume="the same command goes on from this stage") as pool:
        return [result for chunk in track(pool.map(_run_chunk, firsts), description, len(firsts)) for result in chunk]


def _run_chunk(first: int) -> list:
    return [_job["function"](item) for item in _job["items"][first : first + CHUNK]]
