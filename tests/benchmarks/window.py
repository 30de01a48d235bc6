"""Starting, loading, playing and editing in a real window: python -m tests.benchmarks.window"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle

from tests.worlds import fill

MENU = (
    "from modes.app import App; App.run = lambda app: print(flush=True); from modes.cli import main; main()"
)


def time_to_menu():
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", MENU], stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        return time.perf_counter() - started


def row(name, measured):
    print(f"| {name} | {measured} |", flush=True)


def idle(app):
    """The game's own loop, for three seconds after its first."""
    poll, started, cpu = app.devices.poll, time.perf_counter(), []

    def watching(*arguments):
        if (age := time.perf_counter() - started) > 1:
            cpu.append(time.process_time())
        app._stopping = age > 4
        return poll(*arguments)

    app.devices.poll = watching
    app.run()
    app.devices.poll, app._stopping = poll, False
    return f"{(cpu[-1] - cpu[0]) / 3:.1%} of one core"


def main():
    from game.world.blocks import Block
    from game.world.maze import MazeRecipe
    from modes.launch import make_app, preload
    from modes.roam.hud.aids import AIDS
    from modes.roam.mazes.activity import MazeActivity
    from modes.roam.screen import Roam, load_activity
    from modes.screen import Go

    print("| | Measured |\n|---|---|")
    row("The menu is up", f"{statistics.median(time_to_menu() for _ in range(3)):.2f} s")
    preload()
    app, last = make_app(), time.perf_counter()
    app.go(Go.HOME)
    sway = cycle([(1, 0)] * 8 + [(-1, 0)] * 8)

    def frame(*presses, motion=(0, 0)):
        nonlocal last
        now = time.perf_counter()
        dt, last = now - last, now
        app.tick(replace(app.devices.poll(lambda _: True), presses=presses, motion=motion), min(dt, 0.25))
        return 1000 * (time.perf_counter() - now)

    def frames(seconds):
        """The view sways, since a still one is not drawn again."""
        end, times = time.perf_counter() + seconds, []
        while len(times) < 4 or time.perf_counter() < end:
            times.append(frame(motion=next(sway)))
        return times

    def load(side):
        app.go(Go.HOME)
        frames(0.5)
        started = time.perf_counter()
        app.go(load_activity(app.shell, MazeActivity(app.shell, MazeRecipe((side,) * 4, 1))))
        while not isinstance(app.screens[-1], Roam):
            frame()
        frame()
        return time.perf_counter() - started

    import scipy.sparse.csgraph  # noqa: F401  (the game loads it behind the menu)

    row("The first 3^4 maze starts, and the next", f"{load(3):.2f} s, {load(3):.2f} s")
    frame("p")
    frames(3)
    times = sorted(frames(8))
    quality, scale = app.screens[-1].picture.backdrop.adaptive.level
    row(
        "On autopilot",
        f"{len(times) / 8:.0f} frames a second, median {statistics.median(times):.1f} ms, "
        f"99th percentile {times[int(0.99 * len(times))]:.1f} ms, at scale {scale} and {quality.name}",
    )

    load(3)
    app.screens[-1].picture.backdrop.adaptive.note = lambda _: None
    by_aids = {True: [], False: []}
    for on in (True, False) * 3:
        for aid in (*AIDS, "key_hints", "landmarks"):
            app.shell.settings.change(aid, on)
        by_aids[on] += frames(0.5)[2:]
    row(
        "The aids add to a frame",
        f"{statistics.mean(by_aids[True]) - statistics.mean(by_aids[False]):.1f} ms",
    )
    for aid in (*AIDS, "key_hints", "landmarks"):
        app.shell.settings.change(aid, True)

    load(4)
    screen = app.screens[-1]
    frame("tab")
    usual, settled, longest = statistics.median(frames(1)), [], []
    for number in range(10):
        started = time.perf_counter()
        fill(screen.run, (6, 1, 6, 6), (6, 1, 6, 6), Block((number + 1) % len(Block)))
        times = [1000 * (time.perf_counter() - started) + frame()]
        while not screen.relighter.settled:
            times.append(frame())
        settled.append(1000 * (time.perf_counter() - started) - times[-1])
        longest.append(max(times) - usual)
        frames(0.2)
    row(
        "An edit in 33^4 cells",
        f"light is ready after {statistics.median(settled):.0f} ms "
        f"(at worst {max(settled):.0f}); the longest frame is {max(longest):.0f} ms over {usual:.0f}",
    )

    load(3)
    row("Standing still in a maze", idle(app))
    frame("escape")
    row("Paused", idle(app))
    app.go(Go.HOME)
    row("At the menu, drifting", idle(app))
    for side in (5, 8):
        seconds = load(side)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        row(f"{side}^4 rooms start", f"{seconds:.1f} s; peak memory {peak:.0f} MB")
    app.close()


if __name__ == "__main__":
    from tests.driving import virtual_screen

    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        if "DISPLAY" in os.environ:
            main()
        else:
            with virtual_screen() as os.environ["DISPLAY"]:
                subprocess.run([sys.executable, "-m", "tests.benchmarks.window"], check=True)
