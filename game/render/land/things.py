"""The land as the environment of bodies, ghosts and beams."""

from collections.abc import Collection, Sequence

import numpy as np

from game.engine import gpu
from game.engine.display import Display
from game.land.scene import Land
from game.render.daylight import daylight_rows
from game.render.land.shaders import COLUMN_CONSTANTS
from game.render.land.uniforms import HOME_PERIOD
from game.render.land.volume import LandVolume
from game.render.section.materials import MATERIAL_WORDS, MIRRORS, look_rows
from game.render.things.drawables import Drawable, Solid
from game.render.things.environment import Environment, LightRows
from game.render.things.ghosts import GHOST_REACH
from game.render.things.marks import Library
from game.render.things.rows import SHADOW_SPREAD
from game.space.axes import GROUND_AXES, Vector
from game.space.frames import ANA, Pose

ORIGIN_GRID = 64  # cells: the origin moves only in such steps, since every row is then made again
SOLID_REACH = 60.0  # cells; beyond it the blocks that light a solid may not be loaded
LAND_LIBRARY = Library(
    ("common/water.glsl", "land/columns.glsl", "things/land.glsl"), COLUMN_CONSTANTS | {"IN_LAND": 1}
)


class LandEnvironment(Environment):
    library = LAND_LIBRARY
    expects_capsules = True

    def __init__(self, display: Display, volume: LandVolume, land: Land) -> None:
        self.scene, self._grid = land
        looks = gpu.float_buffer_texture(len(rows := look_rows()))
        gpu.texels(looks, np.float32)[:] = rows.ravel()
        self.inputs = {name: volume.inputs[name] for name in ("pages", "words", "pool")}
        self.inputs |= {"looks": looks, "materials": gpu.uint_texture(display, MATERIAL_WORDS, buffered=True)}

    @property
    def version(self) -> object:
        return self._grid.version

    @property
    def kinds(self) -> Collection[int]:
        return self._grid.built_kinds

    def light_rows(self, eye: Vector, hour: float) -> LightRows:
        _, horizon, direct, skylight, *_ = daylight_rows(hour, 0.0, eye)[:, :3].tolist()
        home = self.origin(eye)[GROUND_AXES] % HOME_PERIOD
        return LightRows(((*home.tolist(), 0), (*skylight, 0), (0, 0, 0, 0)), 0, 1, 1, direct, horizon)

    def origin(self, eye: Vector) -> Vector:
        return np.array(np.round(eye / ORIGIN_GRID) * ORIGIN_GRID * [1, 0, 1, 1])

    def in_sight(self, drawables: Sequence[Drawable], pose: Pose) -> Sequence[Drawable]:
        """Even one solid costs a frame some milliseconds, and most lie far from the slice."""
        has_mirrors = any(kind in self.kinds for kind in MIRRORS)

        def may_show(solid: Solid) -> bool:
            offset = solid.at - pose.eye
            reach = SHADOW_SPREAD * solid.radius + (GHOST_REACH if solid.ghost else 0)
            near_slice = has_mirrors or abs(offset @ pose.frame[:, ANA]) < reach
            return bool(near_slice and offset @ offset < SOLID_REACH**2)

        return [each for each in drawables if not isinstance(each, Solid) or may_show(each)]
