"""In a window: the wait from choosing a land to playing in it, and the memory that a long journey takes."""

import resource
import subprocess
import sys
import time

import numpy as np

from game.controls.bindings import RawInput
from game.space.frames import Pose
from modes.launch import make_app, preload
from modes.roam.land.activity import LandActivity
from modes.roam.screen import Roam, load_activity
from modes.screen import Go
from tests.driving import ROOT

FRAME_SECONDS = 1 / 30
STRIDE = 5  # cells between two frames of the journey
HEADING = np.array([0.64, 0, 0.6, 0.48])
HEIGHT = 60.0


def open_menu():
    app = make_app()
    app.go(Go.HOME)
    app.tick(RawInput(), FRAME_SECONDS)
    preload()
    return app


def enter(app, seed):
    """The seconds until the first frame of play has been drawn, and the longest frame meanwhile."""
    started = last = time.perf_counter()
    longest, playing = 0.0, False
    app.go(load_activity(app.shell, LandActivity(app.shell, seed)))
    while not playing:
        playing = isinstance(app.screens[-1], Roam)
        app.tick(RawInput(), FRAME_SECONDS)
        app.display.finish()
        longest = max(longest, time.perf_counter() - last)
        last = time.perf_counter()
    return f"{last - started:.1f} s, {longest:.1f} s"


def travel(app, cells):
    """Everything on the way is loaded and drawn. Returns the most memory that has been resident, in MB."""
    run = app.screens[-1].run
    run.player.set_mode(walking=False, noclip=True)
    for _ in range(cells // STRIDE):
        eye = run.pose.eye + STRIDE * HEADING
        eye[1] = HEIGHT
        run.scene.blocks.streamer.load(eye)
        run.player.stand(Pose(eye, run.pose.frame))
        app.tick(RawInput(), FRAME_SECONDS)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure(smoke):
    if not smoke:  # fill the caches of the kernels and the shaders
        subprocess.run([sys.executable, "-m", __name__], cwd=ROOT, check=True)
    app = open_menu()
    yield "From choosing the first land to playing, and the longest frame meanwhile", enter(app, 1)
    if not smoke:
        app.go(Go.HOME)
        yield "The same for another land", enter(app, 2)
    early, late = (travel(app, STRIDE if smoke else cells) for cells in (2000, 8000))
    yield "The most memory after 2,000 and 10,000 cells", f"{early:.0f} and {late:.0f} MB"
    app.close()


if __name__ == "__main__":
    first = open_menu()
    enter(first, 1)
    first.close()
