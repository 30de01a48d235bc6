"""Which block lies under the crosshair."""

import math
from typing import NamedTuple

from game.space.axes import Axis, Cell, Face, Vector, cell_at
from game.world.blocks import Block
from game.world.world import World

REACH = 12.0


class BlockPick(NamedTuple):
    cell: Cell
    face: Face


def pick(world: World, eye: Vector, direction: Vector, reach: float = REACH) -> BlockPick | None:
    """The first block along the unit vector `direction`, unless a shape hides it.

    Like the shader, an eye inside the rock looks through it to the first open space.
    """
    reach = min([reach, *(shape.entry(eye, direction) for shape in world.shapes_near(eye, reach))])
    start, along = eye.tolist(), direction.tolist()
    cell, entered, face = cell_at(eye), 0.0, None
    buried = True
    while entered <= reach:
        exits = [(n + (d > 0) - p) / d if d else math.inf for n, p, d in zip(cell, start, along, strict=True)]
        left = min(exits)
        block = world.block(cell)
        properties = block.properties
        buried = buried and properties.solid and not properties.half
        if block is not Block.AIR and not buried and left > entered:
            height = start[Axis.Y] + entered * along[Axis.Y] - cell[Axis.Y]
            if not properties.half or (height < 0.5) == (properties.bottom == 0):
                if face is not None:
                    return BlockPick(cell, face)
            elif along[Axis.Y] and entered <= entered + (0.5 - height) / along[Axis.Y] <= min(left, reach):
                return BlockPick(cell, Face.of(Axis.Y, -along[Axis.Y]))
        axis = exits.index(left)
        cell, entered, face = Face.of(axis, along[axis]).beyond(cell), left, Face.of(axis, -along[axis])
    return None


def in_sight(world: World, eye: Vector, direction: Vector, distance: float) -> bool:
    """Whether no block or shape lies within this distance along the unit vector."""
    clear = all(shape.entry(eye, direction) >= distance for shape in world.shapes_near(eye, distance))
    return clear and pick(world, eye, direction, distance) is None
