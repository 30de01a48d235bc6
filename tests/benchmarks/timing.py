"""What the benchmarks share: the size of a frame, the one display, and the clocks."""

import time
from functools import cache

from game.engine.display import Display


def frame_size(smoke):
    return (320, 180) if smoke else (1280, 720)


@cache
def offscreen(smoke):
    return Display(frame_size(smoke), window=False)


def cpu_ms(work, *arguments):
    """The CPU time of a call over all threads, which on a software driver includes the drawing."""
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def wall_ms(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def finish_frame(display, section):
    """Draw a frame, and wait for the driver. A cached picture must never be timed as a frame."""
    assert not section.still, "the section was not cast again"
    display.draw()
    display.finish()
