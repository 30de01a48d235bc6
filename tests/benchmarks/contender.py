"""One side of compare.py. It runs in either checkout, and does the work that each line of stdin asks for.

It opens things through the command line, which stays the same between releases as Python names do not.
"""

import io
import json
import sys
import time
from contextlib import redirect_stdout
from itertools import count, cycle
from pathlib import Path

import numpy as np

from game.controls.actions import Context
from game.controls.bindings import RawInput
from game.engine.display import Display
from game.puzzle.moves import parse_moves
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.tour import tour
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.stamps import CellBox
from modes import launch
from modes.backdrop import Backdrop
from modes.cli import commands
from modes.cli.options import open_scene

PLAYING = {Context.ROAM, Context.PUZZLE, Context.LAB}
LOADING_SECONDS = 240


class Contender:
    def __init__(self, size):
        self.app = launch.make_app(Display(size, window=False))
        self.app.ui.canvas.begin(1)  # empty, for the views that are drawn alone
        self.app.ui.canvas.end()
        self.cached = False
        launch.play = lambda first: self.app.go(first(self.app.shell))
        draw = Backdrop.draw

        def watched(backdrop, *arguments, **options):
            state = draw(backdrop, *arguments, **options)
            self.cached = backdrop.view.still
            return state

        Backdrop.draw = watched

    def command(self, arguments):
        """Run `anakata` with these arguments, and return what it prints."""
        with redirect_stdout(io.StringIO()) as printed:
            commands.app(arguments, standalone_mode=False)
        return printed.getvalue()

    def open(self, arguments, quality):
        app = self.app
        app.shell.settings.change("quality", quality)
        self.command(arguments)
        deadline = time.monotonic() + LOADING_SECONDS
        while not any(PLAYING.intersection(screen.contexts) for screen in app.screens):
            assert time.monotonic() < deadline, f"{arguments} did not open"
            app.tick(RawInput(), 1 / 60)
        for _ in range(3):  # past any greeting, and the compiling of shaders
            app.tick(RawInput(presses=("escape",) if len(app.screens) > 1 else (), motion=(1, 0)), 1 / 60)
        app.display.finish()

    def frame(self, progress):
        """Milliseconds of CPU time and of the clock, for a frame in which the picture changes."""
        screen = self.app.screens[-1]
        assert PLAYING.intersection(screen.contexts)
        if Context.PUZZLE in screen.contexts:
            screen.puzzle.scrub(*parse_moves("xw+"), progress)
            assert screen.puzzle.animator.moment.turn
        self.cached = False
        cpu, wall = time.process_time(), time.perf_counter()
        self.app.tick(RawInput(motion=(12, 0) if screen.grabs_pointer else (0, 0)), 1 / 60)
        self.app.display.finish()
        assert not self.cached, "the section was not cast again"
        return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)

    def open_landscape(self, path):
        """The yardstick of the land: this world's view alone, along the tour that `anakata bench` flies."""
        opened = open_scene(Path(path))
        world, display = getattr(opened, "world", opened), self.app.display
        self.view = SectionView(display, Volume(display, PackedWorld(world)))
        self.poses = cycle(tour(world, 48))
        for _ in range(3):
            self.view_frame()

    def open_land(self, seed):
        from game.land.scene import land_scene
        from game.render.land.volume import LandVolume

        self.land = land_scene(seed)
        self.view = SectionView(self.app.display, LandVolume(self.app.display, self.land.grid.streamer))

    def stand(self, place, slanted):
        """On the ground at a place in x, z and w, looking all round."""
        x, z, w = place
        column = self.land.grid.read(CellBox((x, 0, z, w), (1, 128, 1, 1))).ravel()
        standable = [y for y in range(126) if column[y] and not column[y + 1 : y + 3].any()]
        ground = max(y for y in standable if not Block(column[y]).properties.foliage)
        eye = np.array([x + 0.5, ground + 2.55, z + 0.5, w + 0.5])
        slant = "xw=30,zw=-20," if slanted else ""
        self.poses = cycle(Pose(eye, parse_turns(f"{slant}xz={angle},yz=5")) for angle in range(0, 360, 60))
        self.land.grid.streamer.load(eye)
        for _ in range(6):  # each pass compiles when it is first seen
            self.view_frame()

    def walk(self):
        from modes.land_bench import Walk

        walk, streamer = Walk(self.land), self.land.grid.streamer
        streamer.load(walk.advance().eye)
        self.poses = ((pose := walk.advance(), streamer.follow(pose.eye))[0] for _ in count())
        for _ in range(3):
            self.view_frame()

    def view_frame(self):
        """Milliseconds of CPU time and of the clock, for the view alone in its next pose."""
        cpu, wall = time.process_time(), time.perf_counter()
        self.view.draw(ViewState(next(self.poses)))
        assert not self.view.still, "the section was not cast again"
        self.app.display.draw()
        self.app.display.finish()
        return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)

    def close_view(self):
        self.view.close()

    def tick(self, scene, seconds):
        """Milliseconds for a tick of the physics, as `anakata simulate` reports it."""
        return json.loads(self.command(["simulate", scene, "--seconds", str(seconds), "--json"]))["tick_ms"]


if __name__ == "__main__":
    contender = Contender(tuple(map(int, sys.argv[1:])))
    for line in sys.stdin:
        method, *arguments = json.loads(line)
        print(json.dumps(getattr(contender, method)(*arguments)), flush=True)
    contender.app.close()
