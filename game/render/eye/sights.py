"""What a 4D eye has before it in a world, from one moment to the next."""

from collections.abc import Sequence

import numpy as np

from game.render.eye.contents import Ground, finite_ground, land_ground, shape_solids
from game.render.eye.retina import Sight
from game.render.palette import Palette
from game.render.section.drivers import AnyVolume
from game.render.section.volume import Volume
from game.render.things.drawables import Drawable
from game.space.axes import cell_at
from game.space.frames import Pose
from game.world.scene import Scene

MAX_SHAPES = 120  # the nearest


class SightBuilder:
    def __init__(self, scene: Scene, volume: AnyVolume) -> None:
        self._scene = scene
        self._volume = volume
        self._shapes = list(shape_solids(scene.shapes))
        self._finite: dict[int, Ground] = {}  # for the latest version of the blocks

    def sight(
        self, pose: Pose, pitch: float, drawables: Sequence[Drawable], palette: Palette, version: int
    ) -> Sight:
        """`pose` is level, and `version` counts the edits."""
        if not isinstance(self._volume, Volume):
            ground = land_ground(self._volume.streamer, pose.eye)
        else:
            if version not in self._finite:
                self._finite = {
                    version: finite_ground(self._volume.packed.blocks, self._volume.packed.origin)
                }
            ground = self._finite[version]
        centres = np.reshape([shape.at for shape in self._shapes], (-1, 4))
        nearest = np.linalg.norm(centres - pose.eye, axis=1).argsort()[:MAX_SHAPES]
        things = [*drawables, *(self._shapes[number] for number in nearest)]
        ground = ground.seen_from(pose.eye, self._scene.blocks.get(cell_at(pose.eye)))
        return Sight(ground, pose, pitch, things, palette, starry=self._scene.blocks.endless)
