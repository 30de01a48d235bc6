"""Blocks as a few large boxes, found afresh round each part, so that an edit needs no rebuilding.

Places here are counted in slabs from the terrain's origin: cells, cut in two along y for half blocks' sake.
"""

import math
from typing import NamedTuple

from game.jit import Array, Record, inner
from game.physics.vectors import ZERO, Vec, length, scale

SLABS = (1.0, 2.0, 1.0, 1.0)  # to a cell, along each axis
PROBE_DISTANCE = 0.01  # cells past a box's side at which to look for its neighbour
NO_ROOM = -1  # the answer of a function whose arrays are too short; the caller lengthens them and asks again


class Terrain(NamedTuple):
    blocks: Array  # beyond these is air
    origin: Array  # the cell of the world that is blocks[0, 0, 0, 0]
    fills: Array  # whether each kind of block fills its lower and its upper slab
    covered: Array  # room for a flag for each slab round one part


@inner
def _is_solid(terrain: Terrain, x: int, y: int, z: int, w: int) -> bool:
    return terrain.fills[terrain.blocks[x, y >> 1, z, w], y & 1]


@inner
def _all_solid(terrain: Terrain, box: Array) -> bool:
    for x in range(box[0, 0], box[1, 0]):
        for y in range(box[0, 1], box[1, 1]):
            for z in range(box[0, 2], box[1, 2]):
                for w in range(box[0, 3], box[1, 3]):
                    if not _is_solid(terrain, x, y, z, w):
                        return False
    return True


@inner
def _row_start(window: Array, x: int, y: int, z: int) -> int:
    """Add w to this for a slab's index among those of the window."""
    index = (x - window[0, 0]) * (window[1, 1] - window[0, 1]) + y - window[0, 1]
    index = index * (window[1, 2] - window[0, 2]) + z - window[0, 2]
    return index * (window[1, 3] - window[0, 3]) - window[0, 3]


@inner
def _mark_covered(terrain: Terrain, window: Array, box: Array) -> None:
    for x in range(box[0, 0], box[1, 0]):
        for y in range(box[0, 1], box[1, 1]):
            for z in range(box[0, 2], box[1, 2]):
                row = _row_start(window, x, y, z)
                for w in range(box[0, 3], box[1, 3]):
                    terrain.covered[row + w] = True


@inner
def _grow(terrain: Terrain, work: Record, box: Array) -> None:
    """Move each side of a box outward for as long as it takes in only solid slabs of the window."""
    layer = work.box
    for axis in (0, 2, 3, 1):  # upward last, so that a floor is one box
        for side in range(2):
            for k in range(4):
                layer[0, k], layer[1, k] = box[0, k], box[1, k]
            while box[side, axis] != work.window[side, axis]:
                layer[0, axis] = box[side, axis] + side - 1
                layer[1, axis] = layer[0, axis] + 1
                if not _all_solid(terrain, layer):
                    break
                box[side, axis] += 2 * side - 1


@inner
def _box_id(box: Array, window: Array) -> int:
    """A number that stays the same while the window moves over the box."""
    number = 0
    for k in range(4):
        for side in range(2):
            number = number * 131 + (0 if box[side, k] == window[side, k] else box[side, k] + 1)
    return number


@inner
def find_boxes(terrain: Terrain, work: Record, part: Record, margin: float, pairs: Array) -> int:
    """Cover the solid slabs near a part with boxes, which may overlap. Count those put in `pairs`."""
    window = work.window
    slabs = 1
    for k in range(4):
        centre, extent = part.position[k] - terrain.origin[k], part.extent[k] + margin
        end = terrain.blocks.shape[k] * SLABS[k]
        window[0, k] = math.floor(min(max((centre - extent) * SLABS[k], 0.0), end))
        window[1, k] = math.ceil(min(max((centre + extent) * SLABS[k], 0.0), end))
        slabs *= window[1, k] - window[0, k]
    if slabs > len(terrain.covered):
        return NO_ROOM
    for index in range(slabs):
        terrain.covered[index] = False
    count = 0
    for y in range(window[0, 1], window[1, 1]):
        for x in range(window[0, 0], window[1, 0]):
            for z in range(window[0, 2], window[1, 2]):
                row = _row_start(window, x, y, z)
                for w in range(window[0, 3], window[1, 3]):
                    if not _is_solid(terrain, x, y, z, w) or terrain.covered[row + w]:
                        continue
                    if count == len(pairs):
                        return NO_ROOM
                    box = pairs[count].box
                    for k, slab in enumerate((x, y, z, w)):
                        box[0, k], box[1, k] = slab, slab + 1
                    _grow(terrain, work, box)
                    _mark_covered(terrain, window, box)
                    pairs[count].box_id = _box_id(box, window)
                    count += 1
    return count


@inner
def shape_as_box(terrain: Terrain, part: Record, box: Array) -> None:
    for k in range(4):
        part.size[k] = (box[1, k] - box[0, k]) / SLABS[k]
        part.position[k] = terrain.origin[k] + (box[1, k] + box[0, k]) / SLABS[k] / 2
        part.extent[k] = part.size[k] / 2


@inner
def _covered(terrain: Terrain, work: Record, box: Record, near: Vec, axis: int, sign: float) -> bool:
    """Whether a solid block lies against one side of a box, at the place nearest a point."""
    slab = work.box[0]
    for k in range(4):
        room = box.extent[k] - PROBE_DISTANCE
        offset = (
            sign * (box.extent[k] + PROBE_DISTANCE)
            if k == axis
            else min(max(near[k] - box.position[k], -room), room)
        )
        slab[k] = math.floor((box.position[k] + offset - terrain.origin[k]) * SLABS[k])
        if not 0 <= slab[k] < terrain.blocks.shape[k] * SLABS[k]:
            return False
    return _is_solid(terrain, slab[0], slab[1], slab[2], slab[3])


@inner
def exposed_normal(terrain: Terrain, work: Record, box: Record, normal: Vec, point: Vec, centre: Vec) -> Vec:
    """A normal into a box, less each part that comes through a neighbouring block. Zero if nothing is left.

    The side must be covered beside the body's centre too: a corner that has sunk a little into the floor
    must still feel the wall.
    """
    kept = work.trial
    for k in range(4):
        sign = -math.copysign(1.0, normal[k])
        hidden = abs(normal[k]) < 1e-6 or (
            _covered(terrain, work, box, point, k, sign) and _covered(terrain, work, box, centre, k, sign)
        )
        kept[k] = 0.0 if hidden else normal[k]
    left = kept[0], kept[1], kept[2], kept[3]
    return scale(left, 1 / length(left)) if length(left) else ZERO
