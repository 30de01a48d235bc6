"""Starting, loading, playing and editing in a real window: python -m tests.benchmarks.window"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace

MENU = (
    "from modes.app import App; App.run = lambda app: print(flush=True); from modes.cli import main; main()"
)


def time_to_menu():
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", MENU], stdout=subprocess.PIPE) as game:
        game.stdout.readline()
        return time.perf_counter() - started


def main():
    from game.world.blocks import Block
    from game.world.maze import MazeRecipe
    from modes.launch import make_app
    from modes.roam.aids import AIDS
    from modes.roam.mazes.activity import MazeActivity
    from modes.roam.screen import Roam, load_activity
    from modes.screen import Go

    print(f"Menu up: {statistics.median(time_to_menu() for _ in range(5)):.2f} s")
    app, last = make_app(), time.perf_counter()
    app.go(Go.HOME)

    def frame(*presses):
        nonlocal last
        now = time.perf_counter()
        dt, last = now - last, now
        app.tick(replace(app.devices.poll(), presses=presses), min(dt, 0.25))
        return 1000 * (time.perf_counter() - now)

    def frames(seconds):
        end = time.perf_counter() + seconds
        return [frame() for _ in iter(lambda: time.perf_counter() < end, False)]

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

    print(f"The first 3^4 maze starts in {load(3):.2f} s, and the next in {load(3):.2f} s")
    frame("p")
    frames(4)
    times = sorted(frames(20))
    quality, scale = app.screens[-1].picture.backdrop.adaptive.level
    print(
        f"On autopilot: {len(times) / 20:.0f} frames a second, median {statistics.median(times):.1f} ms, "
        f"99th percentile {times[int(0.99 * len(times))]:.1f} ms, at scale {scale} and {quality.name}"
    )

    load(3)
    app.screens[-1].picture.backdrop.adaptive.note = lambda _: None
    by_aids = {True: [], False: []}
    for on in (True, False) * 4:
        for aid in (*AIDS, "key_hints", "landmarks"):
            app.shell.settings.change(aid, on)
        by_aids[on] += frames(1)[2:]
    print(
        f"The aids add {statistics.mean(by_aids[True]) - statistics.mean(by_aids[False]):.1f} ms to a frame"
    )
    for aid in (*AIDS, "key_hints", "landmarks"):
        app.shell.settings.change(aid, True)

    load(4)
    screen = app.screens[-1]
    frame("tab")
    usual, settled, longest = statistics.median(frames(3)), [], []
    for number in range(20):
        started = time.perf_counter()
        screen.builder.fill((6, 1, 6, 6), (6, 1, 6, 6), Block((number + 1) % len(Block)))
        times = [1000 * (time.perf_counter() - started) + frame()]
        while not screen.relighter.settled:
            times.append(frame())
        settled.append(1000 * (time.perf_counter() - started) - times[-1])
        longest.append(max(times) - usual)
        frames(0.2)
    print(
        f"An edit in 33^4 cells: light is ready after {statistics.median(settled):.0f} ms "
        f"(at worst {max(settled):.0f}); the longest frame is {max(longest):.0f} ms over {usual:.0f}"
    )

    frame("escape")
    frames(1)
    tick, cpu, end = app.tick, time.process_time(), time.perf_counter() + 6
    app.tick = lambda raw, dt: tick(replace(raw, closing=time.perf_counter() > end), dt)
    app.run()
    app.tick = tick
    print(f"Paused: {(time.process_time() - cpu) / 6:.1%} of one core")
    for side in (5, 8):
        seconds = load(side)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{side}^4 rooms start in {seconds:.1f} s; peak memory {peak:.0f} MB")
    app.close()


if __name__ == "__main__":
    from tests.driving import virtual_screen

    with tempfile.TemporaryDirectory() as os.environ["ANAKATA_HOME"]:
        if "DISPLAY" in os.environ:
            main()
        else:
            with virtual_screen() as os.environ["DISPLAY"]:
                subprocess.run([sys.executable, "-m", "tests.benchmarks.window"], check=True)
