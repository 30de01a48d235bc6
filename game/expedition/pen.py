"""The pasture's pen: a shell of fence, whose every middle slice is a perfect ring, and which has gaps."""

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from game.creatures.ground import GRASSES
from game.creatures.points import Point, standing_in
from game.space.axes import Cell
from game.world.blocks import SOLID, Block
from game.world.grid import BlockGrid
from game.world.stamps import KEEP, CellBox, Stamp, filled

if TYPE_CHECKING:
    from game.land.landmarks.layout import Site

Spot = tuple[int, int, int]  # x, z and w, from the middle of the pen

WALL = 4  # cells from the middle
SURVEYED = WALL + 3
FENCE = Block.LOWER_HALF
POST = Block.DARK_PLANKS
GAPS: tuple[Spot, ...] = ((1, -1, WALL), (-1, -2, -WALL), (WALL, 1, 2))
GATE: tuple[Spot, ...] = tuple((x, WALL, w) for x, w in product((-1, 0, 1), repeat=2))

_STOPS_SHEEP = SOLID.copy()
_STOPS_SHEEP[list(GRASSES)] = False


def outward(spot: Spot, cells: int) -> Spot:
    """The spot that is so many cells out through the wall in which `spot` lies."""
    x, z, w = (part + cells * (part // WALL) if abs(part) == WALL else part for part in spot)
    return x, z, w


class Pen:
    def __init__(self, site: "Site") -> None:
        self._middle = site.course[0]

    def cell(self, spot: Spot) -> Cell:
        (x, y, z, w), (dx, dz, dw) = self._middle, spot
        return x + dx, y, z + dz, w + dw

    def place(self, spot: Spot) -> Point:
        return standing_in(self.cell(spot))

    def holds(self, place: Point, margin: float = 0.0) -> bool:
        """Whether it is farther than `margin` inside the walls."""
        middle = self.place((0, 0, 0))
        return all(abs(place[axis] - middle[axis]) < WALL - 0.5 - margin for axis in (0, 2, 3))

    def stamp(self) -> Stamp:
        side = 2 * WALL + 1
        blocks = np.full((side, 1, side, side), KEEP, np.uint8)
        blocks[:, 0] = FENCE
        blocks[1:-1, 0, 1:-1, 1:-1] = KEEP
        blocks[:: side - 1, 0, :: side - 1] = POST
        blocks[WALL - 2 : WALL + 3 : 4, 0, -1, WALL - 1 : WALL + 2] = POST
        for x, z, w in np.add(GAPS, WALL):
            blocks[x, 0, z, w] = Block.AIR
        # Its ends are two slices thick, so that a slide can easily stop on one.
        return Stamp(
            self.cell((-WALL, -WALL, -WALL - 1)), np.pad(blocks, ((0, 0), (0, 0), (0, 0), (1, 1)), "edge")
        )

    def gate(self, block: Block) -> Stamp:
        return Stamp(self.cell(GATE[0]), filled((3, 1, 1, 3), block))

    def gaps(self, grid: BlockGrid) -> list[Spot]:
        """The openings in the walls, but for the gate, through which a sheep could get out."""
        from scipy import ndimage  # it is slow to import

        side = 2 * SURVEYED + 1
        box = CellBox(self.cell((-SURVEYED, -SURVEYED, -SURVEYED)), (side, 1, side, side))
        passable = ~_STOPS_SHEEP[grid.read(box)[:, 0]]
        passable[tuple(np.add(GATE, SURVEYED).T)] = False
        patches, _ = ndimage.label(passable)
        rings = np.abs(np.indices(patches.shape) - SURVEYED)
        ring = rings.max(axis=0)
        leaking = np.intersect1d(patches[ring < WALL], patches[ring == SURVEYED])
        in_one_wall = (rings == WALL).sum(axis=0) == 1
        found = passable & np.isin(patches, leaking) & (ring == WALL) & in_one_wall
        return [(x, z, w) for x, z, w in (np.argwhere(found) - SURVEYED).tolist()]
