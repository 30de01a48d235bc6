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

    There is one for each content of the sources, wherever they are, so a kernel's callee is never stale.
    """
    from importlib.metadata import version

    files = sorted(source.glob("*.py")) if source.is_dir() else [source]
    sources = [(path.name, path.read_bytes()) for path in (*files, Path(__file__).with_name("jit.py"))]
    state = repr((sources, sys.version, version("numba"))).encode()
    name = hashlib.sha256(state).hexdigest()[:16]
    return platformdirs.user_cache_path("anakata", appauthor=False) / source.stem / name


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` wrote. None if the file is missing or damaged; it will then be written again."""
    with suppress(OSError):
        checksum, _, data = path.read_bytes().partition(b"\n")
        if checksum == _checksum(data):
            return data
    return None


def write_checked(path: Path, data: bytes) -> None:
    with suppress(OSError):  # with no cache, every start compiles
        path.write_bytes(_checksum(data) + b"\n" + data)


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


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
