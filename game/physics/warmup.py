"""Compiling the kernels ahead of need, in another process. Importing this does not import numba."""

import hashlib
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
KEPT_CACHES = 4
KEPT_SECONDS = 24 * 3600


@cache
def cache_folder() -> Path:
    """One for each state of the sources, because numba does not notice when a kernel's callee changes."""
    from importlib.metadata import version

    sources = [(str(path), path.stat().st_mtime_ns) for path in sorted(PACKAGE.glob("*.py"))]
    state = repr((sources, sys.version, version("numba"))).encode()
    name = hashlib.sha256(state).hexdigest()[:16]
    return platformdirs.user_cache_path("anakata", appauthor=False) / "physics" / name


def is_compiled() -> bool:
    """Whether a `Simulation` will start from the cache, in about a second."""
    return (cache_folder() / "compiled").exists()


def mark_compiled() -> None:
    with suppress(OSError):  # with no cache, every start compiles
        (cache_folder() / "compiled").touch()
        cache_folder().touch()
        prune(cache_folder().parent)


def prune(caches: Path) -> None:
    """Keep the caches that were used last, and any that another copy of the game has used today."""
    used = sorted((folder.stat().st_mtime, folder) for folder in caches.iterdir())
    for when, folder in used[:-KEPT_CACHES]:
        if when < time.time() - KEPT_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


class Warmup:
    """Starts compiling, unless that is done. The process ends with this one, however this one ends."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.began = time.monotonic()
        if not is_compiled():
            self.process = subprocess.Popen(
                [sys.executable, "-m", "game.physics"],
                cwd=PACKAGE.parents[1],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
            )

    @property
    def ready(self) -> bool:
        """Whether there is nothing more to wait for. Cheap enough for every frame."""
        return self.process is None or self.process.poll() is not None


@cache
def shared_warmup() -> Warmup:
    """The one for this process, started by the first call."""
    return Warmup()
