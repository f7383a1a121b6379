"""Runs a function over a stream of items on every core, and yields the results in order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Self

from threadpoolctl import threadpool_limits

YOUNG_OBJECTS = 20_000  # between collections in a worker, where nearly all are freed by their counts
LOOK_AHEAD = 16  # items in hand for each worker: one slow clue does not idle the rest, and memory stays flat


def cores() -> int:
    return os.process_cpu_count() or 1


class Pool:
    """Workers that stay warm between calls of `map`: processes, or threads for work that waits on a network.

    Load what the workers need, and start no thread, before entering: they are then forked and share it.
    `must_fork` is for work that cannot be pickled, and forks even beside a library's idle thread.
    If one is killed, `map` raises `ChildProcessError`, whose one line ends in `resume`.
    """

    def __init__(
        self,
        workers: int | None = None,
        *,
        threads: bool = False,
        must_fork: bool = False,
        resume: str = "run it again",
    ) -> None:
        self.workers = workers or cores()
        self._threads, self._must_fork, self._resume = threads, must_fork, resume
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        if self.workers > 1:
            self._executor = (
                ThreadPoolExecutor(self.workers) if self._threads else _start_processes(self.workers, self._must_fork)
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(wait=not self._threads, cancel_futures=True)

    def map[Item, Result](self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Like the built-in `map`. For processes, the function, items and results must pickle."""
        if self._executor is None:
            yield from map(function, items)
            return
        executor = self._executor
        pending: SimpleQueue[Future[Result] | Exception | None] = SimpleQueue()
        room = threading.Semaphore(LOOK_AHEAD * self.workers)

        first_failure: list[int] = []

        def unless_too_late(number: int, item: Item) -> Result:
            """Nothing after a failure is ever yielded, so a thread does not pay a server for it."""
            if first_failure and number > first_failure[0]:
                raise CancelledError
            try:
                return function(item)
            except Exception:
                first_failure.append(number)
                raise

        # A thread reads the items, so that a result is not held back while a pipe waits for its next line.
        def feed() -> None:
            try:
                for number, item in enumerate(items):
                    room.acquire()
                    pending.put(executor.submit(partial(unless_too_late, number) if self._threads else function, item))
                pending.put(None)
            except Exception as error:
                pending.put(error)

        threading.Thread(target=feed, daemon=True).start()
        while (task := pending.get()) is not None:
            try:
                if isinstance(task, Exception):
                    raise task
                result = task.result()
            except BrokenExecutor:
                raise ChildProcessError(f"a worker was killed, perhaps for want of memory: {self._resume}") from None
            yield result
            room.release()


def _start_processes(workers: int, must_fork: bool) -> Executor:
    can_fork = must_fork or sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    executor = ProcessPoolExecutor(workers, context, initializer=_start_worker)
    executor.submit(int).result()  # forks now, before the caller starts a thread
    return executor


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # for libraries not loaded yet
    threadpool_limits(1)
    gc.set_threshold(YOUNG_OBJECTS)
    gc.freeze()  # or the collector would copy every page that is shared with the parent
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
