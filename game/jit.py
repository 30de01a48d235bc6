"""Decorators that compile functions with numba.

Compiled code cannot allocate: the caller passes every array. It does not check indices or division by zero,
and a signed integer must not overflow. Some of what this module uses is private to numba, so pyproject.toml
allows only the releases that it has been tried with.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from game.cpp_runtime import find_cpp_runtime
from game.kernel_cache import cache_folder, mark_used, read_checked, write_checked

find_cpp_runtime()  # before numba loads it

import numba  # noqa: E402
from numba.core.compiler import CompileResult  # noqa: E402
from numba.core.serialize import dumps  # noqa: E402

Function = TypeVar("Function", bound=Callable[..., Any])
Array: TypeAlias = Any
Record: TypeAlias = Any  # a row of a structured array

# With nothing allocated, counting references to arrays would only cost time.
_compile: Any = numba.njit
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiled for Python to call, without the GIL. It is cached until its module or an import changes."""
    folder = cache_folder(Path(inspect.getfile(function)).resolve(), function.__module__)
    mark_used(folder)
    dispatcher = _compile(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _KernelCache(folder, function.__qualname__)
    return cast(Function, dispatcher)


def inner(function: Function) -> Function:
    """Compiled for kernels alone to call, which takes half as long. Python must never call it."""
    return cast(Function, _compile(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """An inner function that is copied into its caller, to save passing it many arrays."""
    return cast(Function, _compile(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


class _KernelCache:
    """Takes the place of the cache that `cache=True` gives a function.

    That one is keyed by the path of the sources, which changes at each start of a quarantined macOS app. It
    misses a change in another module. And it trusts its files, so a damaged one raises an error at every
    start, or is run as machine code.
    """

    def __init__(self, folder: Path, name: str) -> None:
        self.cache_path = folder
        self._name = name

    def load_overload(self, signature: object, context: Any) -> Any:
        context.refresh()
        data = read_checked(self._path(signature, context))
        return CompileResult._rebuild(context, *pickle.loads(data)) if data else None

    def save_overload(self, signature: object, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # a large global array is reached by its address
            write_checked(self._path(signature, result.target_context), dumps(result._reduce()))

    def _path(self, signature: object, context: Any) -> Path:
        """One file for each set of argument types, and each kind of processor."""
        key = repr((signature, context.codegen().magic_tuple())).encode()
        return self.cache_path / f"{self._name}-{hashlib.sha256(key).hexdigest()[:16]}.kernel"
