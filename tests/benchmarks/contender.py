"""One side of against_release.py. It runs in either tree, and times the frames that stdin asks for."""

import json
import sys
import time
from functools import partial
from pathlib import Path

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.formats.world_file import read_world
from game.space.frames import Pose, parse_turns
from game.world.landscape import make_landscape
from game.world.maze import make_maze
from modes.launch import make_app
from modes.roam.screen import Roam

if Path("game/render/sight.py").exists():  # the release's names
    from game.play.gallery import EXHIBITS
    from game.play.tour import tour
    from game.render.pace import Pace
    from game.render.pace import Rung as RenderLevel
    from game.render.sight import Grade as Quality
    from game.render.sight import Sight as ViewState
    from game.render.volume import Volume
    from modes.roam.outings import MazeOuting as MazeActivity

    from game.world.grid import Grid as PackedWorld
    from game.world.maze import Recipe as MazeRecipe
    from game.world.maze import Style as MazeStyle
    from modes.roam.screen import set_out as load_activity

    from game.render.section import SectionView  # isort: skip

    ROOMS = [exhibit.make_world for exhibit in EXHIBITS]
else:
    from game.render.section.packed import PackedWorld
    from game.render.section.quality import AdaptiveQuality as Pace
    from game.render.section.quality import RenderLevel
    from game.render.section.state import Quality, ViewState
    from game.render.section.view import SectionView
    from game.render.section.volume import Volume
    from game.roam.tour import tour
    from game.world.maze import MazeRecipe, MazeStyle
    from modes.roam.mazes.activity import MazeActivity
    from modes.roam.screen import load_activity
    from tests.worlds import SIGHTS, sight

    ROOMS = [partial(sight, name) for name in SIGHTS]

SIZE = (1280, 720)
SLANT = "xw=30,zw=-20,xz=15"
UPSCALED_FROM = {"0.67": 0.67, "half": 0.5}


def world_and_poses(view, frames):
    kind, _, which = view.partition(" ")
    if kind in ("maze", "landscape"):
        world = make_maze(MazeRecipe(seed=1, style=MazeStyle(which))) if which else make_landscape(1)
        return world, tour(world, frames)
    world = ROOMS[int(which)]() if kind == "gallery" else read_world(Path(view))
    facing = world.facing if kind == "gallery" else parse_turns(SLANT)
    # The view sways a little, since a still one is not drawn again.
    return world, [Pose(world.start, parse_turns(f"xz={n % 8 / 2}") @ facing) for n in range(frames)]


class Section:
    """The view alone, off the screen."""

    def __init__(self):
        self.display, self.view = Display(SIZE, window=False), None

    def open(self, view, frames):
        if self.view:
            self.view.close()
        world, self.poses = world_and_poses(view, frames)
        self.view = SectionView(self.display, Volume(self.display, PackedWorld(world)))

    def frame(self, number, quality):
        self.view.draw(ViewState(self.poses[number], 90, Quality[quality.upper()]))
        self.display.draw()


class Game:
    """A maze on autopilot in a window, with the default aids. Its own cost is all but the main cast."""

    def __init__(self):
        self.app = make_app()
        self.display = self.app.display
        self.display.resize(SIZE)

    def open(self, view, _):
        app, own_cost = self.app, "own cost" in view
        app.shell.settings.change("quality", "medium")
        app.go(load_activity(app.shell, MazeActivity(app.shell, MazeRecipe(seed=1))))
        while not isinstance(app.screens[-1], Roam):
            self.frame()
        app.tick(RawInput(presses=("p",)), 1 / 60)
        backdrop = app.screens[-1].picture.backdrop
        main_view = getattr(backdrop, "view", None) or backdrop._view
        scale = next((scale for word, scale in UPSCALED_FROM.items() if word in view), 1)
        if own_cost and scale == 1 and not hasattr(main_view, "still"):
            scale = UPSCALED_FROM["0.67"]  # the release would go on casting at full size, and seldom kept it
        Pace.level = Pace.rung = RenderLevel(Quality.MEDIUM, scale)
        for _ in range(20):
            self.frame()
        if own_cost and scale == 1 and hasattr(main_view, "still"):  # this tree then casts onto the window
            main_view.hide()
        if own_cost:
            main_view.draw = lambda state, scale: None

    def frame(self, *_):
        self.app.tick(RawInput(), 1 / 60)


def main():
    subject = None
    for line in sys.stdin:
        order, *words = json.loads(line)
        subject = subject or (Game() if words[0].startswith("window") else Section())
        cpu, wall = time.process_time(), time.perf_counter()
        getattr(subject, order)(*words)
        subject.display.finish()
        print([1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)], flush=True)


if __name__ == "__main__":
    main()
