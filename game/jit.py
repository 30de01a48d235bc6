"""Decorators that compile functions with numba.

Compiled code cannot allocate: the caller passes every array. It does not check indices or division by zero.
"""

import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba

from game.kernel_cache import cache_folder, mark_used

Function = TypeVar("Function", bound=Callable[..., Any])
Array: TypeAlias = Any
Record: TypeAlias = Any  # a row of a structured array

# With nothing allocated, counting references to arrays would only cost time.
_compile: Any = numba.njit
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_SETTING = threading.Lock()


def kernel(function: Function) -> Function:
    """Compiled for Python to call, without the GIL. It is cached until its own module changes."""
    return _cached(function, Path(inspect.getfile(function)).resolve())


def package_kernel(function: Function) -> Function:
    """A kernel that calls into the modules beside its own, and is cached until any of them changes."""
    return _cached(function, Path(inspect.getfile(function)).resolve().parent)


def inner(function: Function) -> Function:
    """Compiled for kernels alone to call, which takes half as long. Python must never call it."""
    return cast(Function, _compile(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """An inner function that is copied into its caller, to save passing it many arrays."""
    return cast(Function, _compile(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def _cached(function: Function, source: Path) -> Function:
    folder = cache_folder(source)
    mark_used(folder)
    with _CACHE_SETTING:  # numba reads the setting when it decorates
        setattr(numba.config, "CACHE_DIR", str(folder))  # noqa: B010 (numba makes its settings at run time)
        return cast(Function, _compile(cache=True, nogil=True, **_OPTIONS)(function))
