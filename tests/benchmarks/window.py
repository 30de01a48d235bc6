"""Starting, loading, playing and idling in a real window."""

import resource
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from itertools import cycle

from game.world.maze import MazeRecipe
from modes.launch import make_app, preload
from modes.roam.mazes.activity import MazeActivity
from modes.roam.screen import Roam, load_activity
from modes.screen import Go
from tests.benchmarks.timing import frame_size

MENU = (
    "from modes.app import App; App.run = lambda app: print(flush=True); from modes.cli import main; main()"
)


def seconds_to_menu():
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", MENU], stdout=subprocess.PIPE) as game:
        assert game.stdout.readline(), "the menu did not open"
        return time.perf_counter() - started


def idle_load(app, seconds):
    """The share of one core that the game's own loop takes, once it has had time to go idle."""
    poll = app.devices.poll
    started = time.perf_counter()
    samples = []

    def watching(*arguments):
        if (age := time.perf_counter() - started) > seconds / 3:
            samples.append((age, time.process_time()))
        app._stopping = len(samples) > 1 and age > samples[0][0] + seconds
        return poll(*arguments)

    app.devices.poll = watching
    app.run()
    app.devices.poll = poll
    app._stopping = False
    return f"{(samples[-1][1] - samples[0][1]) / (samples[-1][0] - samples[0][0]):.0%} of one core"


def measure(smoke):
    second = 0.02 if smoke else 1
    starts = [seconds_to_menu() for _ in range(1 if smoke else 3)]
    yield "From starting the process to the menu", f"{statistics.median(starts):.1f} s"
    preload()
    app = make_app()
    app.display.resize(frame_size(smoke))
    app.go(Go.HOME)
    last = time.perf_counter()
    sway = cycle([(1, 0)] * 8 + [(-1, 0)] * 8)  # a still view is not cast again

    def frame(*presses):
        nonlocal last
        now = time.perf_counter()
        raw = replace(app.devices.poll(lambda _: True), presses=presses, motion=next(sway))
        app.tick(raw, min(now - last, 0.25))
        last = now

    def frame_rate(seconds):
        started = time.perf_counter()
        count = 0
        while not count or time.perf_counter() < started + seconds:
            frame()
            count += 1
        return count / (time.perf_counter() - started)

    def load(side):
        app.go(Go.HOME)
        frame_rate(0.5 * second)
        started = time.perf_counter()
        recipe = MazeRecipe((2, 1, 1, 1) if smoke else (side,) * 4, 1)
        app.go(load_activity(app.shell, MazeActivity(app.shell, recipe)))
        while not isinstance(app.screens[-1], Roam):
            frame()
        frame()
        return time.perf_counter() - started

    yield "Starting the first maze of 3⁴ rooms, and the next", f"{load(3):.1f} and {load(3):.1f} s"
    frame("p")
    frame_rate(3 * second)
    rate = frame_rate(8 * second)
    backdrop = app.screens[-1].picture.backdrop
    assert not backdrop.view.still, "the section was not cast again"
    yield "A plain maze on autopilot", f"{rate:.0f} frames a second, at scale {backdrop.scale:g}"

    load(3)
    yield "Standing still", idle_load(app, 3 * second)
    frame("escape")
    yield "Paused", idle_load(app, 3 * second)
    app.go(Go.HOME)
    yield "At the menu, for the minute that its scenery drifts", idle_load(app, 3 * second)
    yield "Starting a maze of 5⁴ and of 8⁴ rooms", f"{load(5):.1f} and {load(8):.1f} s"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    yield "Peak memory at 8⁴", f"{peak:.2f} GB"
    app.close()
