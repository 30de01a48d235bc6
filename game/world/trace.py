"""The one ray query: aiming, reaching, beams of light, labels and cameras all ask `trace`."""

import math
from collections.abc import Iterable
from enum import Flag, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from game.space.axes import Axis, Cell, Face, Vector, cell_at
from game.world.blocks import CLIMBABLE, FILLS, HALF, SOLID, STOPS_LIGHT, Block
from game.world.entity import Entity
from game.world.grid import BlockGrid
from game.world.scene import Scene

SLABS = (1, 2, 1, 1)  # to a cell along each axis: rays walk through half cells, for the sake of half blocks
TIE = 1e-9  # cells, within which two crossings are one, at an edge or a corner
ENDLESS_REACH = 64  # cells along any axis, at which a ray ends in an endless grid
BEHIND = 1e-7  # cells: a ray that starts on a boundary is in the slab that it is leaving


class Mask(Flag):
    """Which blocks and shapes stop a ray."""

    OPAQUE = auto()  # mirrors too
    GLASS = auto()
    LADDERS = auto()
    BURIED = auto()  # a ray that starts in rock passes through to the first open space, as the shader's do

    SOLID = OPAQUE | GLASS
    AIM = OPAQUE | GLASS | LADDERS | BURIED


class Hit(NamedTuple):
    distance: float
    normal: Vector  # outward
    material: Block | None = None  # of a block or a shape
    cell: Cell | None = None  # of a block
    entity: Entity | None = None

    @property
    def face(self) -> Face:
        """The direction that is nearest to the normal."""
        axis = int(np.abs(self.normal).argmax())
        return Face.of(axis, self.normal[axis])


def trace(
    scene: Scene,
    start: Vector,
    direction: Vector,
    mask: Mask,
    reach: float = math.inf,
    entities: Iterable[Entity] = (),
) -> Hit | None:
    """The first block, shape or one of `entities` along a unit vector.

    The block or shape in which the ray starts does not stop it, so it can leave a lamp or a mirror.
    """
    nearest = _first_entity(entities, start, direction, reach)
    reach = nearest.distance if nearest else reach
    stops = _stops(mask)
    half = direction * min(reach, 1e9) / 2
    for shape in scene.shapes_near(start + half, np.abs(half)):
        if stops[shape.material][0] and (distance := shape.entry(start, direction)) < reach:
            nearest = Hit(distance, shape.normal(start + distance * direction), shape.material)
            reach = distance
    return _first_block(scene.blocks, start, direction, mask, reach) or nearest


def is_clear(
    scene: Scene, start: Vector, end: Vector, mask: Mask, slack: float = 0.0, entities: Iterable[Entity] = ()
) -> bool:
    """Whether nothing lies between two points, leaving out the last `slack` cells."""
    distance = math.dist(start, end)
    reach = distance - slack - BEHIND
    return reach <= 0 or trace(scene, start, (end - start) / distance, mask, reach, entities) is None


@cache
def _stops(mask: Mask) -> list[list[bool]]:
    """For each block's number, whether its lower and its upper half stop a ray."""
    chosen = np.zeros_like(SOLID)
    if Mask.OPAQUE in mask:
        chosen |= STOPS_LIGHT
    if Mask.GLASS in mask:
        chosen |= SOLID & ~STOPS_LIGHT
    halves = FILLS & chosen[:, None]
    halves[CLIMBABLE] = Mask.LADDERS in mask
    return halves.tolist()


def _first_entity(entities: Iterable[Entity], start: Vector, direction: Vector, reach: float) -> Hit | None:
    solid = [entity for entity in entities if entity.trace_radius]
    if not solid:
        return None
    offsets = np.array([entity.at for entity in solid]) - start
    beside = np.linalg.norm(offsets - np.outer((offsets @ direction).clip(0, reach), direction), axis=1)
    nearest = None
    for entity, gap in zip(solid, beside.tolist(), strict=True):
        if gap <= entity.trace_radius and (found := entity.raycast(start, direction)) and found[0] < reach:
            nearest = Hit(*found, entity=entity)
            reach = nearest.distance
    return nearest


def _first_block(grid: BlockGrid, start: Vector, direction: Vector, mask: Mask, reach: float) -> Hit | None:
    """Amanatides and Woo's walk from slab to slab."""
    enter, leave = _span_within(grid, start, direction)
    if enter > (reach := min(reach, leave)):
        return None
    stops = _stops(mask)
    # Slabs count from the cell of the start, so that the tolerances hold however far out that is.
    x, y, z, w = home = cell_at(start)
    origin, along = ((start - home) * SLABS).tolist(), (direction * SLABS).tolist()
    slab = [math.floor(p + (max(enter - 1, 0) - BEHIND) * d) for p, d in zip(origin, along, strict=True)]
    moving = [axis for axis in range(4) if along[axis]]

    def block() -> int:
        return grid.get((x + slab[0], y + (slab[1] >> 1), z + slab[2], w + slab[3]))

    def crossing(axis: int) -> float:
        return (slab[axis] + (along[axis] > 0) - origin[axis]) / along[axis]

    def cell() -> Cell:
        return x + slab[0], y + (slab[1] >> 1), z + slab[2], w + slab[3]

    first = cell() if stops[block()][slab[1] & 1] else None
    buried = Mask.BURIED in mask and _is_whole(block())
    crossings = {axis: crossing(axis) for axis in moving}
    while (distance := min(crossings.values())) <= reach:
        # At an edge, the ray must have an open way round. So none leaks between two blocks that meet there.
        tied = [axis for axis in moving if crossings[axis] <= distance + TIE]
        while tied:
            for axis in tied:
                step = 1 if along[axis] > 0 else -1
                slab[axis] += step
                kind = block()
                if not stops[kind][slab[1] & 1] or (buried and _is_whole(kind)) or cell() == first:
                    break
                hit = Hit(max(distance, 0.0), Face.of(axis, -step).normal, Block(kind), cell())
                slab[axis] -= step
            else:
                return hit
            tied.remove(axis)
            crossings[axis] = crossing(axis)
        buried = buried and _is_whole(kind)
    return None


def _is_whole(kind: int) -> bool:
    return bool(SOLID[kind] and not HALF[kind])


def _span_within(grid: BlockGrid, start: Vector, direction: Vector) -> tuple[float, float]:
    """The distances at which a ray enters and leaves the grid's bounds."""
    enter, leave = 0.0, math.inf
    bounds = grid.bounds_near(start, ENDLESS_REACH)
    for axis in Axis:
        low, high = bounds.low[axis] - start[axis], bounds.high[axis] - start[axis]
        if slope := direction[axis]:
            near, far = sorted((low / slope, high / slope))
            enter, leave = max(enter, near), min(leave, far)
        elif low > 0 or high <= 0:
            return math.inf, 0.0
    return float(enter), float(leave)
