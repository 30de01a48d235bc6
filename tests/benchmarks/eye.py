"""The 4D eye: casting a picture, and drawing it."""

import statistics

import numpy as np

from game.engine.display import Pixels
from game.land.scene import land_scene
from game.render.eye.contents import finite_ground, land_ground
from game.render.eye.retina import Sight, load_kernels
from game.render.eye.view import RetinaCamera, RetinaView
from game.space.frames import Pose, levelled
from game.world.maze import MazeRecipe, make_maze
from tests.benchmarks.timing import cpu_ms, offscreen
from tests.land.stand_in import make_land

REPEATS = 15
SEED = 7


def measure(smoke):
    display = offscreen(smoke)
    load_kernels()
    land, maze = make_land() if smoke else land_scene(SEED), make_maze(MazeRecipe((3, 3, 3, 3), 1))
    land.grid.streamer.load(land.scene.start)
    places = {
        "the land": (land.scene, land_ground(land.grid.streamer, land.scene.start)),
        "a maze": (maze, finite_ground(maze.blocks.array, np.zeros(4))),
    }
    view = RetinaView(display, 0)
    camera = RetinaCamera(np.array([1, 0.6, 0.8]), 0.45, -0.2, (0, 0), (9 / 16, 1))

    def draw(picture):
        view.show_picture(picture)
        view.draw(Pixels(0, 0, *display.size), camera, 1)
        display.draw()
        display.finish()

    for name, (scene, ground) in places.items():
        sight = Sight(ground.seen_from(scene.start, 0), Pose(scene.start, levelled(scene.facing)), 0.0)
        picture = sight.picture()
        times = [(cpu_ms(sight.picture), cpu_ms(draw, picture)) for _ in range(1 if smoke else REPEATS)]
        casting, drawing = map(statistics.median, zip(*times, strict=True))
        yield f"Casting a picture of {name}, and drawing it", f"{casting:.0f} and {drawing:.0f} ms"
    view.close()
    land.grid.streamer.close()
