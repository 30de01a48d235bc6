"""What each kind of world costs to draw at 1280x720, against a plain maze: python -m tests.benchmarks.views

The worlds take turns frame by frame, so that a change in the machine's speed falls on all alike.
"""

import statistics
import time
from dataclasses import replace

import numpy as np

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.state import Quality, ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.roam.tour import tour
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from game.world.landscape import make_landscape
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from tests.worlds import SIGHTS, sight, some_shapes

FRAMES = 24


def swaying(world):
    """A still view would not be cast again."""
    return [Pose(world.start, parse_turns(f"xz={n % 8 / 2}") @ world.facing) for n in range(FRAMES)]


def cases():
    plain, land = make_maze(MazeRecipe(seed=1)), make_landscape(1)
    yield "3x3x3x3 maze", plain, tour(plain, FRAMES), {}
    yield "The same at low quality", plain, tour(plain, FRAMES), {"quality": Quality.LOW}
    yield "The same at high quality", plain, tour(plain, FRAMES), {"quality": Quality.HIGH}
    large = make_maze(MazeRecipe((8, 8, 8, 8), 1))
    yield "8x8x8x8 maze", large, tour(large, FRAMES), {}
    for style in list(MazeStyle)[1:]:
        world = make_maze(MazeRecipe(seed=1, style=style))
        yield f"Style {style}", world, tour(world, FRAMES), {}
    yield "Landscape", land, tour(land, FRAMES), {}
    yield "The same, cell by cell", land, tour(land, FRAMES), {"skipping": False}
    for world in map(sight, SIGHTS):
        yield world.name, world, swaying(world), {}
    for count in (10, 1000):
        shapes = some_shapes(np.random.default_rng(0), count, 2, 23, [Block.WALL])
        yield f"Maze with {count} shapes", replace(plain, shapes=shapes), tour(plain, FRAMES), {}


def main():
    display, rows = Display((1280, 720), window=False), []
    for name, world, poses, options in cases():
        view = SectionView(display, Volume(display, PackedWorld(world)))
        view.hide()
        rows.append((name, view, [ViewState(pose, **options) for pose in poses], []))
    for frame in range(FRAMES):
        for _, view, states, times in rows:
            started = time.perf_counter()
            view.draw(states[frame])
            display.draw()
            display.finish()
            times.append(1000 * (time.perf_counter() - started))
            view.hide()
    print(f"{display.renderer}\n\n| | Median | Ratio |\n|---|---|---|")
    plain = statistics.median(rows[0][3])
    for name, _, _, times in rows:
        print(f"| {name} | {statistics.median(times):.1f} ms | {statistics.median(times) / plain:.2f} |")


if __name__ == "__main__":
    main()
