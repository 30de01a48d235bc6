"""Compiling the kernels ahead of need, in another process. Importing this does not import numba."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from game import kernel_cache

PACKAGE = Path(__file__).resolve().parent


def _marker() -> Path:
    """The file that exists once the physics is compiled. The stepper imports every kernel."""
    return kernel_cache.cache_folder(PACKAGE / "stepper.py", "game.physics.stepper") / "compiled"


def is_compiled() -> bool:
    """Whether a `Simulation` will start from the cache, in about a second."""
    return _marker().exists()


def mark_compiled() -> None:
    kernel_cache.mark_used(_marker().parent)
    with suppress(OSError):  # with no cache, every start compiles
        _marker().touch()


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
