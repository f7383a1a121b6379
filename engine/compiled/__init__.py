"""How the engine's kernels are compiled. This folder reaches into Numba, so pyproject.toml bounds its version."""

import pickle
from collections.abc import Callable
from typing import Annotated, Any, cast, get_args, get_origin

import numba
import numpy as np
from numba.core.registry import CPUDispatcher

from cluewright.engine.compiled.cache import KernelCache, Locator

_OPTIONS: dict[str, Any] = {"nopython": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}
widened: Any = np.int64  # in a kernel, makes a byte safe to shift
_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.none}


def kernel[Function: Callable](function: Function) -> Function:
    """Compiles a function that Python calls. The machine code is cached on disk."""
    return cast(Function, _Kernel(function, targetoptions=_OPTIONS | {"nogil": True}))


def routine[Function: Callable](function: Function) -> Function:
    """Compiles, when a kernel first needs it, a function that allocates nothing and that Python never calls."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, _Routine(function, targetoptions=_OPTIONS | options))


def is_cached(compiled: Any) -> bool:
    """Whether a kernel has been compiled, in this process or an earlier one."""
    return bool(compiled.signatures or Locator(compiled.py_func).files())


class _Kernel(CPUDispatcher):
    """Finds its cache when first called, since only then is all that it depends on defined."""

    def compile(self, sig: Any) -> Any:
        if not self.signatures:
            self._cache = KernelCache(self.py_func)
        try:
            return super().compile(sig)
        except EOFError, pickle.UnpicklingError:  # a damaged file
            for path in Locator(self.py_func).files():
                path.unlink(missing_ok=True)
            return super().compile(sig)


class _Routine(CPUDispatcher):
    """Compiled once, for its annotated types, and not again for each width of integer and each constant it is given."""

    def compile(self, sig: Any) -> Any:
        *arguments, result = map(_numba_type, self.py_func.__annotations__.values())
        return super().compile(result(*arguments))


def _numba_type(annotation: Any) -> Any:
    """`Annotated[Any, dtype]` stands for one record of a structured dtype, which is passed as a pointer."""
    return numba.from_dtype(get_args(annotation)[1]) if get_origin(annotation) is Annotated else _SCALARS[annotation]
