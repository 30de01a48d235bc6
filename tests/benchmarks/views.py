"""The section alone, in each kind of world. The worlds take turns frame by frame."""

import statistics
from dataclasses import replace

import numpy as np

from game.render.section.packed import PackedWorld
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.tour import tour
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from modes.bench import swaying
from tests.benchmarks.timing import finish_frame, offscreen, wall_ms
from tests.landscape import make_landscape
from tests.worlds import SIGHTS, sight, some_shapes

FRAMES = 24


def cases(smoke):
    """Each view's name, world, poses and quality."""
    frames = 2 if smoke else FRAMES
    maze = make_maze(MazeRecipe((2, 1, 1, 1) if smoke else (3, 3, 3, 3), 1))
    yield "A plain maze", maze, tour(maze, frames), Quality.MEDIUM
    for quality in (Quality.LOW, Quality.HIGH):
        yield f"The same at {quality.name.lower()} quality", maze, tour(maze, frames), quality
    shapes = some_shapes(np.random.default_rng(0), 1 if smoke else 1000, 2, 23, [Block.WALL])
    yield "The same with 1,000 shapes", replace(maze, shapes=shapes), tour(maze, frames), Quality.MEDIUM
    for style in () if smoke else (MazeStyle.GLASS, MazeStyle.MIRRORS):
        styled = make_maze(MazeRecipe(seed=1, style=style))
        yield f"A maze of {style}", styled, tour(styled, frames), Quality.MEDIUM
    if not smoke:
        land = make_landscape(1)
        yield "The landscape", land, tour(land, frames), Quality.MEDIUM
    for world in map(sight, list(SIGHTS)[: 1 if smoke else None]):
        yield world.name, world, swaying(Pose(world.start, world.facing), frames), Quality.MEDIUM


def measure(smoke):
    display = offscreen(smoke)

    def frame(view, state):
        view.draw(state)
        finish_frame(display, view)

    views = {}
    for name, world, poses, quality in cases(smoke):
        volume = Volume(display, PackedWorld(world))
        views[name] = SectionView(display, volume), volume, [ViewState(pose, 90, quality) for pose in poses]
    times = {name: [] for name in views}
    for number in range(2 if smoke else FRAMES):
        for name, (view, _, states) in views.items():
            times[name].append(wall_ms(frame, view, states[number]))
            view.hide()
    for name, (view, volume, _) in views.items():
        view.close()
        volume.close()
        yield name, f"{statistics.median(times[name]):.1f} ms"
