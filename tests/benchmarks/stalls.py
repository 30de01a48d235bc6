"""The longest frame after each first use of something in a maze: python -m tests.benchmarks.stalls

It plays in a window with Mesa's shader cache off, as on a first run. Pass --cached for a later one.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import numpy as np

from game.controls.actions import Action
from game.controls.bindings import RawInput
from game.render.section.quality import AdaptiveQuality
from game.world.blocks import Block
from game.world.maze import MazeRecipe
from modes.launch import make_app, preload
from modes.roam.mazes.activity import MazeActivity
from modes.roam.screen import Roam, load_activity
from tests.driving import virtual_screen
from tests.worlds import fill


def main():
    app = make_app()
    preload()

    def frame(*presses, motion=(3, 0)):
        """Milliseconds of wall time, and of CPU time."""
        wall, cpu = time.perf_counter(), time.process_time()
        app.tick(RawInput(presses=presses, motion=motion), 1 / 60)
        app.display.finish()
        return 1000 * np.array([time.perf_counter() - wall, time.process_time() - cpu])

    def press(action):
        return lambda: frame(action.defaults[0])

    def then_frame(change):
        def timed():
            started = 1000 * np.array([time.perf_counter(), time.process_time()])
            change()
            frame()
            return 1000 * np.array([time.perf_counter(), time.process_time()]) - started

        return timed

    def quality(name):
        return then_frame(lambda: app.shell.settings.change("quality", name))

    def place(block):
        return then_frame(lambda: fill(roam.run, (6, 1, 6, 6), (6, 1, 6, 6), block))

    def bury():
        roam.run.player.mover.noclip, roam.run.player.mover.eye = True, np.full(4, 0.5)

    AdaptiveQuality.note = lambda *_: None  # every frame is given the same dt, which would tell it nothing
    app.shell.settings.change("quality", "medium")
    app.go(load_activity(app.shell, MazeActivity(app.shell, MazeRecipe(seed=1))))
    loading = [frame()]
    while not isinstance(roam := app.screens[-1], Roam):
        loading.append(frame())
    loading.append(frame())
    print("| | Wall | CPU |\n|---|---|---|")
    print("| Loading, with the first frame | {:.0f} ms | {:.0f} ms |".format(*np.sum(loading, axis=0)))
    print("| Its longest frame | {:.0f} ms | {:.0f} ms |".format(*np.max(loading, axis=0)))
    print("| The first frame | {:.0f} ms | {:.0f} ms |".format(*loading[-1]))
    usual = [statistics.median(times) for times in zip(*(frame() for _ in range(60)), strict=True)]
    print("| The median frame | {:.1f} ms | {:.1f} ms |".format(*usual))
    firsts = {
        "Standing still": lambda: np.max([frame(motion=(0, 0)) for _ in range(8)], axis=0),
        "A marker": press(Action.MARKER),
        "A flare": press(Action.FLARE),
        "Build mode": press(Action.BUILD_MODE),
        "Low quality": quality("low"),
        "High quality": quality("high"),
        "Medium quality": quality("medium"),
        **{
            f"Placing {block.label.lower()}": place(block)
            for block in (Block.STONE, Block.LAMP, Block.MIRROR)
        },
        "The eye in a block": then_frame(bury),
    }
    for name, first in firsts.items():
        longest = np.max([first(), *(frame() for _ in range(12))], axis=0)
        print(f"| {name} |" + " {:.1f} times | {:.1f} times |".format(*longest / usual))
    app.close()


if __name__ == "__main__":
    if "--playing" in sys.argv:
        main()
    else:
        with tempfile.TemporaryDirectory() as home, virtual_screen() as screen:
            cache = {"MESA_SHADER_CACHE_DISABLE": str("--cached" not in sys.argv).lower()}
            environment = os.environ | {"ANAKATA_HOME": home, "DISPLAY": screen, **cache}
            subprocess.run([sys.executable, "-m", __spec__.name, "--playing"], env=environment, check=True)
