"""The shadows of slabs: long, thin boxes that lie at a slant to the cells, such as ramps.

Other shapes shade the cells whose centres they hold. A slab holds a centre only here and there, so its shadow
is found from its geometry instead, as the share of each cell's light that gets past it.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Matrix, Vector
from game.world.light import DIRECT_RADIUS
from game.world.shapes import Box, Shape
from game.world.sunlight import SUN_SLOPE, TO_SUN

THICKNESS_CELLS = 2.0  # a slab is thinner than this, and longer
MAX_SLABS = 64  # the largest are taken, so that the bake stays short
SUN_DISTANCE_CELLS = 1e6


def choose_slabs(shapes: Sequence[Shape]) -> dict[int, Box]:
    """The slabs that stop light, by their numbers among `shapes`."""
    found = [
        (number, shape)
        for number, shape in enumerate(shapes)
        if isinstance(shape, Box) and _is_slab(shape) and _casts_shadow(shape)
    ]
    found.sort(key=lambda pair: -float(np.linalg.norm(pair[1].half)))
    return dict(found[:MAX_SLABS])


def _is_slab(box: Box) -> bool:
    slanted = np.abs(box.axes).max(axis=0).min() < 1 - 1e-9
    return bool(slanted and 2 * box.half.min() < THICKNESS_CELLS < 2 * box.half.max())


def _casts_shadow(box: Box) -> bool:
    return box.material.properties.stops_light and not box.material.properties.lamp


def shadow_share(slab: Box, points: Matrix, source: Vector) -> Vector:
    """How much of a cell round each point the slab hides from a light at `source`, from 0 to 1.

    A line meets a box if it does so in each of the six planes that two of the box's axes span. In each plane
    the box's shadow is a strip, and the share of the cell's width that lies in it makes the edge soft.
    """
    local = (points - slab.centre) @ slab.axes
    light = (source - slab.centre) @ slab.axes
    toward = light - local
    share = np.ones(len(points))
    for i, j in combinations(range(4), 2):
        length = np.hypot(toward[:, i], toward[:, j]) + 1e-12
        aside = np.abs(local[:, i] * toward[:, j] - local[:, j] * toward[:, i]) / length
        half_width = (slab.half[i] * np.abs(toward[:, j]) + slab.half[j] * np.abs(toward[:, i])) / length
        overlap = np.minimum(aside + 0.5, half_width) - np.maximum(aside - 0.5, -half_width)
        np.minimum(share, np.maximum(overlap, 0), out=share, where=length > 1e-9)
    # The slab is not between them if both lie beyond the same one of its sides.
    same_side = (np.minimum(local, light) > slab.half) | (np.maximum(local, light) < -slab.half)
    share[same_side.any(axis=1)] = 0
    return share


def lamplight_past(slabs: Sequence[Box], lamp: int, cells: NDArray[np.int64], shape: Cell) -> Vector | float:
    """The share of a lamp's direct light that reaches each cell. The lamp and the cells are flat indices."""
    source = np.add(np.unravel_index(lamp, shape), 0.5)
    near = [slab for slab in slabs if slab.distance(source) < DIRECT_RADIUS]
    if not near:
        return 1.0
    centres = np.array(np.unravel_index(cells, shape), float).T + 0.5
    shares: Vector = np.prod([1 - shadow_share(slab, centres, source) for slab in near], axis=0)
    return shares


def sunlight_past(slabs: Sequence[Box], shape: Cell) -> NDArray[np.uint8]:
    """For each cell of a grid of this shape, the share of the sun that the slabs leave it, from 0 to 255."""
    sun = np.full(shape, 255, np.uint8)
    for slab in slabs:
        source = slab.centre + SUN_DISTANCE_CELLS * TO_SUN
        reach = slab.reach + np.abs(SUN_SLOPE) * slab.reach[Axis.Y] + 1  # of its shadow, within one layer
        for y in range(min(shape[Axis.Y], int(slab.centre[Axis.Y] + slab.reach[Axis.Y]) + 1)):
            middle = slab.centre + TO_SUN * (y + 0.5 - slab.centre[Axis.Y])
            low = np.clip(np.floor(middle - reach).astype(int), 0, shape)
            high = np.clip(np.ceil(middle + reach).astype(int), 0, shape)
            low[Axis.Y], high[Axis.Y] = y, y + 1
            layer = sun[tuple(map(slice, low, high))]
            centres = np.indices(layer.shape).reshape(4, layer.size).T + low + 0.5
            layer[...] = np.rint(layer * (1 - shadow_share(slab, centres, source).reshape(layer.shape)))
    return sun
