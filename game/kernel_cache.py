"""Where compiled kernels are kept on disk. Importing this does not import numba."""

import hashlib
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

KEPT_CACHES = 4
KEPT_SECONDS = 24 * 3600
IMPORT = re.compile(r"^from (\S+) import (\([^)]*\)|.*)", re.MULTILINE)


def cache_root() -> Path:
    return platformdirs.user_cache_path("anakata", appauthor=False)


@cache
def cache_folder(file: Path, module: str) -> Path:
    """The cache of the module in `file`. There is one for each content of its sources, wherever they are.

    Numba copies a kernel's callees and constants into it, so the sources are the module and all it imports.
    """
    from importlib.metadata import version

    sources = {"jit": Path(__file__).with_name("jit.py").read_text("utf-8")}
    _read_sources(file.parents[module.count(".")], module, sources)
    state = repr((sources, sys.version, version("numba"))).encode()
    return cache_root() / module / hashlib.sha256(state).hexdigest()[:16]


def _read_sources(root: Path, module: str, sources: dict[str, str]) -> None:
    """Add a module's text, and that of each module of the same top package which it imports from."""
    file = root.joinpath(*module.split(".")).with_suffix(".py")
    if module in sources or not file.is_file():
        return
    sources[module] = file.read_text("utf-8")
    for origin, names in IMPORT.findall(sources[module]):
        if origin.partition(".")[0] == module.partition(".")[0]:
            _read_sources(root, origin, sources)
            if root.joinpath(*origin.split(".")).is_dir():
                for name in re.findall(r"\w+", names):
                    _read_sources(root, f"{origin}.{name}", sources)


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
