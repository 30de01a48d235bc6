"""Getting the land's compiled code ready, while the window goes on answering."""

import math
import os
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import cache
from threading import Thread

from game.engine.display import Display
from game.render.section.drivers import backend_for

TYPICAL_COMPILE_SECONDS = 25
POLL_SECONDS = 0.05


@cache
def start_kernels(for_fans: bool) -> Future[None]:
    """Compile them, or read them from the cache. The thread is a daemon, so that it never delays quitting."""
    done: Future[None] = Future()

    def work() -> None:
        try:
            _load(for_fans)
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    Thread(target=work, daemon=True).start()
    return done


def start_kernels_early(display: Display) -> None:
    """Start loading the kernels while the player is still choosing a land."""
    if display.windowed and not os.environ.get("ANAKATA_NO_WARMUP"):
        start_kernels(backend_for(display).casts_fans)


def wait_for_kernels(for_fans: bool, report: Callable[[float], None]) -> None:
    job, began = start_kernels(for_fans), time.monotonic()
    while not wait([job], POLL_SECONDS).done:
        report(1 - math.exp(-2 * (time.monotonic() - began) / TYPICAL_COMPILE_SECONDS))
    job.result()


def _load(for_fans: bool) -> None:
    from game.land import generator, streaming
    from game.render.eye import retina

    generator.start_pose(0)
    generator.generate(0, (0, 0, 0), 0)
    streaming.load_kernels()
    retina.load_kernels()
    if for_fans:
        from game.render.land.software.fan_buffers import load_kernels

        load_kernels()
