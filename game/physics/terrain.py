"""Blocks as a few large boxes, found afresh round each part, so that an edit needs no rebuilding.

Places here are counted in slabs: cells, cut in two along y for the sake of half blocks.
"""

import math
from typing import NamedTuple

from game.jit import Array, Record, inner
from game.physics.kernels import ZERO, Vec, length, times

SLABS = (1.0, 2.0, 1.0, 1.0)  # to a cell, along each axis
PROBE = 0.01  # cells: how far past a box's side to look for its neighbour


class Terrain(NamedTuple):
    blocks: Array
    fills: Array  # whether each kind of block fills its lower and its upper slab
    boxes: Array  # room for the low and high corners of the boxes round one part


@inner
def _first_slab(terrain: Terrain, box: Array, solid: bool, known: int) -> tuple[int, int, int, int]:
    """The first slab in a box that is solid, or is not, outside the boxes known so far. Else x is -1."""
    for y in range(box[0, 1], box[1, 1]):
        for x in range(box[0, 0], box[1, 0]):
            for z in range(box[0, 2], box[1, 2]):
                for w in range(box[0, 3], box[1, 3]):
                    if terrain.fills[terrain.blocks[x, y >> 1, z, w], y & 1] != solid:
                        continue
                    slab, covered = (x, y, z, w), False
                    for index in range(known - 1, -1, -1):
                        covered = True
                        for k in range(4):
                            covered &= terrain.boxes[index, 0, k] <= slab[k] < terrain.boxes[index, 1, k]
                        if covered:
                            break
                    if not covered:
                        return slab
    return -1, 0, 0, 0


@inner
def _grow(terrain: Terrain, work: Record, box: Array, axis: int, side: int) -> None:
    """Move one side of a box outward for as long as it takes in only solid slabs of the window."""
    layer = work.box
    for k in range(4):
        layer[0, k], layer[1, k] = box[0, k], box[1, k]
    while box[side, axis] != work.window[side, axis]:
        layer[0, axis] = box[side, axis] + side - 1
        layer[1, axis] = layer[0, axis] + 1
        if _first_slab(terrain, layer, False, 0)[0] >= 0:
            break
        box[side, axis] += 2 * side - 1


@inner
def find_boxes(terrain: Terrain, work: Record, part: Record, margin: float) -> int:
    """Cover the solid slabs near a part with boxes, and count them. They overlap, which hides most seams."""
    for k in range(4):
        reach, end = part.reach[k] + margin, terrain.blocks.shape[k] * SLABS[k]
        work.window[0, k] = math.floor(min(max((part.at[k] - reach) * SLABS[k], 0.0), end))
        work.window[1, k] = math.ceil(min(max((part.at[k] + reach) * SLABS[k], 0.0), end))
    for count in range(len(terrain.boxes)):
        seed = _first_slab(terrain, work.window, True, count)
        if seed[0] < 0:
            return count
        box = terrain.boxes[count]
        for k in range(4):
            box[0, k], box[1, k] = seed[k], seed[k] + 1
        for axis in (0, 2, 3, 1):  # upward last, so that a floor is one box
            for side in range(2):
                _grow(terrain, work, box, axis, side)
    return len(terrain.boxes)


@inner
def shape_as_box(part: Record, box: Array, window: Array) -> int:
    """Make `part` that box. Returns a tag that stays the same while the window moves over it."""
    tag = 0
    for k in range(4):
        part.size[k] = (box[1, k] - box[0, k]) / SLABS[k]
        part.at[k] = (box[1, k] + box[0, k]) / SLABS[k] / 2
        part.reach[k] = part.size[k] / 2
        for side in range(2):
            tag = tag * 131 + (0 if box[side, k] == window[side, k] else box[side, k] + 1)
    return tag


@inner
def _covered(terrain: Terrain, work: Record, box: Record, near: Vec, axis: int, sign: float) -> bool:
    """Whether a solid block lies against one side of a box, at the place nearest a point."""
    slab = work.box[0]
    for k in range(4):
        room = box.reach[k] - PROBE
        offset = sign * (box.reach[k] + PROBE) if k == axis else min(max(near[k] - box.at[k], -room), room)
        slab[k] = math.floor((box.at[k] + offset) * SLABS[k])
        if not 0 <= slab[k] < terrain.blocks.shape[k] * SLABS[k]:
            return False
    return terrain.fills[terrain.blocks[slab[0], slab[1] >> 1, slab[2], slab[3]], slab[1] & 1]


@inner
def without_seams(terrain: Terrain, work: Record, box: Record, normal: Vec, point: Vec, centre: Vec) -> Vec:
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
    return times(left, 1 / length(left)) if length(left) else ZERO
