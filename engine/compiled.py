"""How the engine's kernels are compiled."""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin

import numba
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable)
_OPTIONS: dict[str, Any] = {"nopython": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz"}}
_kernels: dict[str, Any] = {}
_SCALARS = {int: numba.int64, float: numba.float64, bool: numba.boolean, None: numba.none}


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls. The machine code is cached on disk."""
    # Numba's cache notices changes to a kernel's own file only, not to the routines that it calls.
    function.__qualname__ += _digest_of_routines(Path(inspect.getfile(function)).parent)
    dispatcher = _kernels[function.__name__] = numba.jit(cache=True, nogil=True, **_OPTIONS)(function)
    return cast(Function, dispatcher)


def are_cached() -> bool:
    """Whether the kernel that takes longest to compile has been, in this process or an earlier one."""
    slowest = _kernels["prepare"]
    return bool(slowest.signatures) or any(Path(slowest.stats.cache_path).glob(f"*{slowest.__qualname__}*.nbc"))


def routine(function: Function) -> Function:
    """Compiles, when a kernel first needs it, a function that allocates nothing and that Python never calls."""
    options = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, _Routine(function, targetoptions=_OPTIONS | options))


class _Routine(CPUDispatcher):
    """Compiled once, for its annotated types, and not again for each width of integer and each constant it is given."""

    def compile(self, sig: Any) -> Any:
        *arguments, result = map(_numba_type, self.py_func.__annotations__.values())
        return super().compile(result(*arguments))


def _numba_type(annotation: Any) -> Any:
    """`Annotated[Any, dtype]` stands for one record of a structured dtype, which is passed as a pointer."""
    return numba.from_dtype(get_args(annotation)[1]) if get_origin(annotation) is Annotated else _SCALARS[annotation]


@cache
def _digest_of_routines(folder: Path) -> str:
    sources = [path.read_bytes() for path in sorted(folder.glob("*.py"))]
    return f"_{zlib.crc32(b''.join(source for source in sources if b'@' + b'routine' in source)):08x}"
