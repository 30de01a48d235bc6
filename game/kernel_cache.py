"""Where compiled kernels are kept on disk. Importing this does not import numba."""

import hashlib
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

KEPT_CACHES = 4
KEPT_SECONDS = 24 * 3600


@cache
def cache_folder(source: Path) -> Path:
    """The cache of a module's file or a package's folder.

    There is one for each state of the sources, because numba does not notice when a kernel's callee changes.
    """
    from importlib.metadata import version

    files = sorted(source.glob("*.py")) if source.is_dir() else [source]
    sources = [(str(path), path.stat().st_mtime_ns) for path in files]
    state = repr((sources, sys.version, version("numba"))).encode()
    name = hashlib.sha256(state).hexdigest()[:16]
    return platformdirs.user_cache_path("anakata", appauthor=False) / source.stem / name


@cache
def mark_used(folder: Path) -> None:
    """Note that a cache is in use, and delete the old ones of the same sources."""
    with suppress(OSError):  # with no cache, every start compiles
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        prune(folder.parent)


def prune(caches: Path) -> None:
    """Keep the caches that were used last, and any that another copy of the game has used today."""
    used = sorted((folder.stat().st_mtime, folder) for folder in caches.iterdir())
    for when, folder in used[:-KEPT_CACHES]:
        if when < time.time() - KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
