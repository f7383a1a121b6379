"""Where machine code is kept, under a digest of all that went into it.

Numba's own cache notices changes to a kernel's file only, not to the routines and constants that it takes from others.
"""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Self

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from cluewright.formats.home import home


class Locator:
    """What Numba asks of a cache locator."""

    def __init__(self, function: Any) -> None:
        self.digest = digest_of(function)

    @classmethod
    def from_function(cls, function: FunctionType, _: str) -> Self:
        return cls(function)

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)

    def get_disambiguator(self) -> str:
        return self.digest

    get_source_stamp = get_disambiguator

    def files(self) -> list[Path]:
        return list(cache_folder().glob(f"*-{self.digest}.*"))


class _LeanResults(CompileResultCacheImpl):
    def reduce(self, cres: Any) -> tuple[Any, ...]:
        """An environment with no constants is never read, and loading it would import a part of Numba's compiler."""
        *rest, environments = super().reduce(cres)
        return *rest, tuple(each for each in environments if each.consts)


class KernelCache(FunctionCache):
    _impl_class = _LeanResults

    def __init__(self, function: Any) -> None:
        """Makes Numba use `Locator`, and leaves the setting as the caller's own kernels had it."""
        with global_compiler_lock:
            before = numba.config.CACHE_LOCATOR_CLASSES  # type: ignore[attr-defined]
            numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{Locator.__name__}"  # type: ignore[attr-defined]
            try:
                super().__init__(function)
            finally:
                numba.config.CACHE_LOCATOR_CLASSES = before  # type: ignore[attr-defined]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Machine code needs only Numba's runtime. Numba would import all of its compiler first, which is slow."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


@cache
def cache_folder() -> Path:
    """The first of these that can be written to; failing all, one that lasts as long as the process."""
    chosen = [Path(numba.config.CACHE_DIR)] if numba.config.CACHE_DIR else []  # type: ignore[attr-defined]
    beside_the_code = Path(__file__).parent / "__pycache__"
    for folder in [*chosen, beside_the_code, user_cache_path("cluewright", appauthor=False), home() / "compiled"]:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    folder = Path(tempfile.mkdtemp(prefix="cluewright-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@cache
def digest_of(function: FunctionType) -> str:
    """Of a function's code and types, and of every function and constant that it names."""
    names = sorted(set(_names_in(function.__code__)))
    scopes = [function.__globals__]
    scopes += [vars(each) for name in names if _is_our_module(each := function.__globals__.get(name))]
    used = [scope[name] for scope in scopes for name in names if name in scope]
    described = [_described(each) for each in (function.__code__, *used) if getattr(each, "py_func", 0) is not function]
    types = [_described(getattr(kind, "__metadata__", ())) for kind in function.__annotations__.values()]
    return hashlib.sha256(repr((function.__qualname__, described, types)).encode()).hexdigest()[:16]


def _is_our_module(value: object) -> bool:
    return isinstance(value, ModuleType) and value.__name__.startswith("cluewright.")


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _described(value: Any) -> object:
    match value:
        case CodeType():
            return value.co_code, value.co_names, _described(value.co_consts)
        case tuple() | list():
            return [_described(each) for each in value]
        case np.ndarray():
            return _described(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        case np.dtype():
            return _described_type(value)
        case EnumType():
            return [repr(member) for member in value.__members__.values()]  # type: ignore[var-annotated]
        case int() | float() | str() | bytes() | np.generic():
            return repr(value)
    function = getattr(value, "__wrapped__", value)  # what Numba has decorated
    return digest_of(function) if isinstance(function, FunctionType) else getattr(value, "__name__", None)


_described_type = cache(str)
