"""Which blocks leave ghosts in the slices beside theirs: those that someone built."""

import numpy as np

from game.space.axes import Axis, Cell, Matrix
from game.world.blocks import BLOCK_NUMBERS, Block
from game.world.light import Mask
from game.world.scene import Scene
from game.world.stamps import CellBox, cell_of

ACROSS, DEEP = 12, 2  # how far from the eye, in cells: within the slice, and out of it
MOST = 1200
MAX_OPENING_CELLS = 3  # across a doorway or a window
FULL = 0.9  # of a room
# A saved world does not say who made what. These count as built only if they were placed since it was opened.
NATURAL = ("AIR", "STONE", "GRASS", "SAND", "MARBLE", "WATER", "LEAVES", "BLOSSOM", "HEDGE")


class BuiltBlocks:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._opened = None if scene.blocks.endless else scene.blocks.copy()
        self._made = np.full(BLOCK_NUMBERS, not scene.room)  # a maze's walls are its landscape
        self._made[[Block[name] for name in NATURAL]] = False

    def beside(self, eye: Cell, hidden: int) -> Matrix:
        """For each open cell of the slice, the first block on either side, if it is built."""
        reach = np.where(np.arange(4) == hidden, DEEP, ACROSS)
        box = CellBox(cell_of(eye - reach), cell_of(2 * reach + 1))
        now = self._scene.blocks.read(box)
        solid = now != Block.AIR
        if self._opened:
            built = solid & (self._made[now] | (now != self._opened.read(box)))
        else:
            built = solid & self._scene.blocks.is_edited(box)
        solid, seen = np.moveaxis(solid, hidden, 0), np.moveaxis(built, hidden, 0)
        if hidden != Axis.Y:
            seen &= ~_end_walls(solid, seen[DEEP], up=Axis.Y - (hidden < Axis.Y))
            seen &= ~_openings(solid[DEEP], up=Axis.Y - (hidden < Axis.Y))
        seen[DEEP] = False
        for side in (-1, 1):
            seen[DEEP + side :: side] &= ~np.logical_or.accumulate(solid[DEEP::side])[:-1]
        cells = np.argwhere(built)
        nearest = np.argsort(((cells - reach) ** 2).sum(axis=1), kind="stable")[:MOST]
        return cells[nearest].astype(float) + box.low + 0.5


def _openings(solid: Mask, up: int) -> Mask:
    """The narrow gaps in the walls of a slice. Ghosts of the wall beside it would make them look glazed."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    bars = (np.where(np.arange(3) == axis, MAX_OPENING_CELLS + 1, 1) for axis in range(3) if axis != up)
    closed = [ndimage.binary_closing(solid, np.ones(bar, np.bool_)) for bar in bars]
    return np.asarray((closed[0] | closed[1]) & ~solid)


def _end_walls(solid: Mask, roofs: Mask, up: int) -> Mask:
    """In each slice, the rooms of the middle one that it fills. Their ghosts would only fog the rooms."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    covered = np.flip(np.logical_or.accumulate(np.flip(roofs, up), up), up)
    rooms, count = ndimage.label(covered & ~solid[DEEP])
    sizes = np.bincount(rooms.ravel(), minlength=count + 1)
    filled = np.array([np.bincount(rooms[each], minlength=count + 1) >= FULL * sizes for each in solid])
    filled[:, 0] = False
    return filled[:, rooms]
