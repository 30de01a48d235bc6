"""What things stand in: the blocks that light, shade and reflect them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from game.render.section.uniforms import ambient_light, sky_colours, sunlight
from game.render.section.volume import Volume
from game.render.things.drawables import Drawable
from game.render.things.marks import NO_LIBRARY, Library
from game.space.axes import Vector, strides
from game.space.frames import Pose
from game.world.scene import Scene


class LightRows(NamedTuple):
    """What things/view.glsl needs to know of an environment."""

    grid: Sequence[Sequence[float]]  # three rows, which tell the shader how to read its blocks
    ambient: float
    daylight: float
    sunny: float
    sunlight: Sequence[float]
    horizon: Sequence[float]


class Environment(ABC):
    scene: Scene
    inputs: dict[str, Any]  # for the shaders
    buffered = True
    library: Library = NO_LIBRARY
    expects_capsules = False  # whether their shaders are made at the start, and not when the first is drawn

    @property
    @abstractmethod
    def version(self) -> object:
        """Another object whenever blocks have changed."""

    @property
    @abstractmethod
    def kinds(self) -> Collection[int]:
        """Every glass and mirror that it may hold is among these."""

    @abstractmethod
    def light_rows(self, eye: Vector, hour: float) -> LightRows: ...

    def origin(self, eye: Vector) -> Vector:
        """The cell from which the shaders count places, so that 32-bit floats keep them exact."""
        return np.zeros(4)

    def in_sight(self, drawables: Sequence[Drawable], pose: Pose) -> Sequence[Drawable]:
        return drawables


class VolumeEnvironment(Environment):
    def __init__(self, volume: Volume) -> None:
        self._packed = volume.packed
        self.scene = volume.packed.scene
        self.inputs = {name: volume.inputs[name] for name in ("cells", "baked", "looks")}
        self.buffered = volume.buffered

    @property
    def version(self) -> object:
        return self._packed.lighting

    @property
    def kinds(self) -> Collection[int]:
        return self._packed.kinds

    def light_rows(self, eye: Vector, hour: float) -> LightRows:
        packed, sky = self._packed, self.scene.sky
        grid = packed.origin.tolist(), packed.words.shape, strides(packed.words.shape)
        ambient, daylight = ambient_light(packed, eye)
        _, horizon = sky_colours(sky)
        return LightRows(grid, ambient, daylight, packed.lighting.sunny, sunlight(sky).tolist(), horizon)
