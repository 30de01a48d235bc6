"""The land as a scene."""

from typing import NamedTuple

from game.land import generator, streaming
from game.land.day import FIRST_HOUR
from game.land.edits import Edits
from game.land.grid import LandGrid
from game.land.streaming import Source
from game.world.scene import Scene


class Land(NamedTuple):
    scene: Scene
    grid: LandGrid  # its blocks


def land_scene(
    seed: int, edits: Edits | None = None, source: Source | None = None, reach: tuple[float, ...] = ()
) -> Land:
    """Nothing is loaded yet: call the `load` of the grid's `streamer`, or its `follow` in each frame.

    `source` takes the place of the generator, and `reach` that of the usual view distances.
    """
    source = source or (lambda level, key: generator.generate(seed, key, level))
    grid = LandGrid(source, edits, reach or streaming.REACH)
    start = generator.start_pose(seed)
    return Land(Scene(grid, start.eye, start.frame, walk=True, name=f"Land {seed}", hour=FIRST_HOUR), grid)
