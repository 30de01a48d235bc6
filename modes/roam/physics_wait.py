"""Waiting for the physics to be compiled, in a live window that says why."""

import math
import time
from collections.abc import Callable
from threading import Event

from game.physics.warmup import is_compiled, shared_warmup
from modes.dialogs import Loading
from modes.screen import Next, Shell

TYPICAL_COMPILE_SECONDS = 30

_loaded = Event()


def physics_is_loaded() -> bool:
    return _loaded.is_set()


def load_physics(shell: Shell, then: Callable[[], Next]) -> Loading[None]:
    def work(report: Callable[[float], None]) -> None:
        warmup = shared_warmup()
        while not warmup.ready:
            report(1 - math.exp(-2 * (time.monotonic() - warmup.began) / TYPICAL_COMPILE_SECONDS))
            time.sleep(0.05)
        report(0.95)
        from game.physics.simulation import load_kernels

        load_kernels()
        _loaded.set()

    title = "Loading the physics" if is_compiled() else "Compiling the physics, this once"
    return Loading(shell, title, work, lambda _: then())
