"""Fixed shapes as polygons over the section, so that on llvmpipe only their own pixels pay for them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.section.materials import MIRRORS
from game.render.section.packed import PackedWorld
from game.world.blocks import NATURES, Finish
from game.world.shapes import Shape, Sphere

FAN = ((0, 1, 2), (0, 2, 3), (0, 3, 5), (3, 4, 5))  # over a hexagon
ORDER = (Finish.MATTE, Finish.MIRROR, Finish.GLASS)  # of drawing


class Batch(NamedTuple):
    """The shapes that one shader draws."""

    finish: Finish  # one of ORDER
    round: bool


def suits_polygons(packed: PackedWorld) -> bool:
    """Mirror blocks show shapes where no polygon lies."""
    return bool(packed.world.shapes) and not packed.binned and packed.kinds.isdisjoint(MIRRORS)


def batch_of(shape: Shape) -> Batch:
    finish = NATURES[shape.material].finish
    return Batch(finish if finish in ORDER else Finish.MATTE, isinstance(shape, Sphere))


def hexagons(shapes: Iterable[Shape], batch: Batch) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The vertices that shape.vert places, each the numbers of a shape, cell and corner; and triangles."""
    chosen = [number for number, shape in enumerate(shapes) if batch_of(shape) == batch]
    cells = range(1 if batch.round else 8)
    vertices = np.array(
        [(number, cell, corner) for number in chosen for cell in cells for corner in range(6)]
    )
    return vertices, np.arange(0, len(vertices), 6)[:, None, None] + np.array(FAN)
