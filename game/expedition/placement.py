"""A shrine or a find at its place in the land, and the writing of its blocks into chunks."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from game.expedition.structures import OWN_GROUND, Structure
from game.land.dimensions import HEIGHT, SIDE
from game.space.axes import GROUND_AXES, Axis, Cell, Vector
from game.world.blocks import Block, Blocks
from game.world.rigid import RigidBody
from game.world.stamps import KEEP, CellBox, cell_of

FOUNDATION_DEPTH = 3  # cells under a find's lowest layer
TREE_HEIGHT = 32  # cells above the ground, to which a find is cleared of overhanging trees


@dataclass(frozen=True, eq=False)
class Placement:
    """A structure as it stands in the land, in the land's coordinates."""

    id: str  # saves keep it
    structure: Structure
    box: CellBox
    middle: Cell  # on the ground
    entrance: Cell  # a walker's feet, at its edge, from which the prize can be reached
    prize: Vector
    ornaments: tuple[RigidBody, ...]
    stamp: Blocks  # the box's columns as [x, z, w, y], with KEEP where the land stays as it is
    stamp_bottom: int  # the y of their first cells

    def is_within(self, reach: float, corner: Cell, side: int) -> bool:
        """Whether its middle is that near to a cube of the ground, which begins at an (x, z, w)."""
        x, _, z, w = self.middle
        square = 0
        for offset in (x - corner[0], z - corner[1], w - corner[2]):
            gap = -offset if offset < 0 else offset - side if offset > side else 0
            square += gap * gap
        return square <= reach * reach

    def paint(self, corner: Cell, step: int, blocks: Blocks) -> None:
        """Write into a chunk whose columns are `step` cells wide, and begin at an (x, z, w).

        A wide column shows the cell in it that is nearest the middle, so a spire is seen from any distance.
        """
        if not self.is_within(self.structure.radius + 1, corner, SIDE * step):
            return
        window, samples = [], []
        for axis, start in zip(GROUND_AXES, corner, strict=True):
            low, middle = self.box.low[axis] - start, self.middle[axis] - start
            first, stop = max(low // step, 0), min((low + self.box.size[axis] - 1) // step + 1, SIDE)
            if first >= stop:
                return
            window.append(slice(first, stop))
            samples.append([min(max(middle, n * step), (n + 1) * step - 1) - low for n in range(first, stop)])
        columns = self.stamp[np.ix_(*samples)][..., : HEIGHT - self.stamp_bottom]
        heights = slice(self.stamp_bottom, self.stamp_bottom + columns.shape[-1])
        np.copyto(blocks[(*window, heights)], columns, where=columns != KEEP)


def place_shrine(shrine: Structure, middle: Cell) -> Placement:
    """Stand a shrine on its site.

    That is level and clear already, and may be a platform or a cave, so only the shrine's box is changed.
    """
    return _place(shrine.key, shrine, shrine, middle, _stamp(shrine, 0, 0), 0)


def place_find(find: Structure, middle: Cell, quarter_turns: int) -> Placement:
    turned = find
    for _ in range(quarter_turns):
        turned = turned.turned
    x, _, z, w = middle
    headroom = max(find.middle[Axis.Y] + TREE_HEIGHT - find.blocks.shape[Axis.Y], 0)
    stamp = np.rot90(_stamp(find, FOUNDATION_DEPTH, headroom), quarter_turns)
    return _place(f"{find.key} {x} {z} {w}", find, turned, middle, stamp, FOUNDATION_DEPTH)


def _place(id: str, kind: Structure, turned: Structure, middle: Cell, stamp: Blocks, depth: int) -> Placement:
    low = np.subtract(middle, turned.middle)
    return Placement(
        id,
        kind,
        CellBox(cell_of(low), turned.blocks.shape),
        middle,
        cell_of(low + turned.entrance),
        low + turned.prize,
        tuple(replace(body, at=low + body.at) for body in turned.ornaments),
        stamp,
        int(low[Axis.Y]) - depth,
    )


@lru_cache(maxsize=128)
def _stamp(structure: Structure, depth: int, headroom: int) -> Blocks:
    """A structure's columns out to its radius, with `depth` cells under them and `headroom` over them."""
    stamp = np.pad(np.moveaxis(structure.blocks, Axis.Y, -1), [(0, 0), (0, 0), (0, 0), (depth, headroom)])
    stamp[..., :depth] = np.where(structure.built, Block.COBBLESTONE, KEEP)[..., None]
    underground = stamp[..., : depth + structure.middle[Axis.Y]]
    underground[underground == OWN_GROUND] = KEEP
    offsets = np.moveaxis(np.indices(structure.built.shape), 0, -1) - np.take(structure.middle, GROUND_AXES)
    stamp[np.sqrt(np.square(offsets).sum(axis=-1)) > structure.radius + 1] = KEEP
    return np.ascontiguousarray(stamp)
