"""Fixed shapes as polygons over the section, so that on llvmpipe only their own pixels pay for them."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.section.materials import CLEAR_LIQUIDS, GLASSES, MIRRORS
from game.render.section.packed import PackedWorld
from game.space.frames import ANA, Pose
from game.world.scene import Scene
from game.world.shapes import Shape, Sphere

FAN = ((0, 1, 2), (0, 2, 3), (0, 3, 5), (3, 4, 5))  # over a hexagon
MAX_OCCLUDERS = 4


class Finish(IntEnum):
    """How a batch is shaded, in the order of drawing."""

    NONE = 0
    MATTE = 1
    MIRROR = 2
    GLASS = 3


class Batch(NamedTuple):
    """The shapes that one shader draws."""

    finish: Finish
    round: bool


DEPTH_ONLY = Batch(Finish.NONE, round=False)  # all boxes but glass, first, so that no hidden side is shaded


def suits_polygons(packed: PackedWorld) -> bool:
    """Mirror blocks show shapes where no polygon lies, and clear water tints them."""
    return (
        bool(packed.scene.shapes) and not packed.binned and packed.kinds.isdisjoint(MIRRORS + CLEAR_LIQUIDS)
    )


def batches_of(shape: Shape) -> list[Batch]:
    properties = shape.material.properties
    finish = Finish.GLASS if properties.glass else Finish.MIRROR if properties.mirror else Finish.MATTE
    batch = Batch(finish, isinstance(shape, Sphere))
    return [batch] if batch.round or finish is Finish.GLASS else [DEPTH_ONLY, batch]


def hexagons(shapes: Iterable[Shape], batch: Batch) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The vertices that shape.vert places, each the numbers of a shape, cell and corner; and triangles."""
    chosen = [number for number, shape in enumerate(shapes) if batch in batches_of(shape)]
    cells = range(1 if batch.round else 8)
    vertices = np.array(
        [(number, cell, corner) for number in chosen for cell in cells for corner in range(6)]
    )
    return vertices, np.arange(0, len(vertices), 6)[:, None, None] + np.array(FAN)


class Occluders:
    """Guesses which four shapes hide most of a view. The survey spares the tiles behind them."""

    def __init__(self, scene: Scene) -> None:
        self._centres, self._reaches = scene.shape_bounds
        widths = [
            each.radius if isinstance(each, Sphere) else each.half.prod() ** 0.25 for each in scene.shapes
        ]
        self._widths = np.multiply(widths, [each.material not in GLASSES for each in scene.shapes])

    def seen_from(self, pose: Pose) -> list[int]:
        """The numbers of the occluders for this view, filled up with -1."""
        offsets, ana = self._centres - pose.eye, pose.frame[:, ANA]
        cut = np.abs(offsets @ ana) < self._reaches @ np.abs(ana)
        gaps = np.linalg.norm(np.maximum(np.abs(offsets) - self._reaches, 0), axis=1)
        sizes = cut * self._widths / (1 + gaps)
        largest = [number for number in np.argsort(-sizes)[:MAX_OCCLUDERS].tolist() if sizes[number]]
        return largest + [-1] * (MAX_OCCLUDERS - len(largest))
