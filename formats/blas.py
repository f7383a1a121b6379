"""Keeps BLAS to one thread during our own work: the engine's matrices are small, and idle BLAS threads spin."""

import threading
from contextlib import ContextDecorator, ExitStack
from functools import cache

from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    """The setting is the whole process's, so the first thread in sets it and the last one out puts it back."""

    def __init__(self) -> None:
        self._lock, self._inside, self._limit = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit.enter_context(_libraries().limit(limits=1))
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.close()


@cache  # looking for them takes milliseconds
def _libraries() -> ThreadpoolController:
    import numpy  # noqa: F401 - it loads BLAS

    return ThreadpoolController().select(user_api="blas")


one_blas_thread = _OneThread()
