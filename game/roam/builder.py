"""Building: placing and removing blocks, with undo and redo."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import numpy as np

from game.errors import BadInputError
from game.roam.movement import UPWARD
from game.roam.run import Run
from game.space.axes import Cell, Face, Matrix, Vector
from game.space.frames import ANA, FORWARD
from game.world.blocks import NATURES, Block, Blocks
from game.world.body import overlaps
from game.world.picking import Pick, pick

PALETTE = tuple(block for block in Block if block is not Block.AIR)


class RefusedEditError(BadInputError):
    pass


@dataclass(frozen=True)
class Patch:
    low: Cell
    blocks: Blocks


@dataclass(frozen=True)
class Start:
    eye: Vector | None
    facing: Matrix
    walk: bool


class Builder:
    """Applying an edit yields the edit that takes it back, which is all that undo and redo need."""

    def __init__(self, run: Run, changed: Callable[[Cell, Cell], None] = lambda _low, _high: None) -> None:
        self.block = Block.WALL
        self.side = 0  # 0 for the face that is seen, +1 for the ana face and -1 for the kata face
        self.corner: Cell | None = None
        self.version = 0  # names the world as it now is: undoing brings back the number that it had
        self._versions = count(1)
        self._run, self._world, self._changed = run, run.world, changed
        self._undo: list[tuple[Patch | Start, int]] = []
        self._redo: list[tuple[Patch | Start, int]] = []

    def aim(self) -> Pick | None:
        """The block under the crosshair, and the face of it to build on."""
        pose = self._run.pose
        found = pick(self._world, pose.eye, pose.frame[:, FORWARD])
        if found is None or not self.side:
            return found
        ana = pose.frame[:, ANA]
        axis = int(np.abs(ana).argmax())
        return Pick(found.cell, Face.of(axis, self.side * ana[axis]))

    def place(self) -> None:
        aim = self._aimed()
        cell = aim.face.beyond(aim.cell)
        if self._world.block(cell) is not Block.AIR:
            raise RefusedEditError("There is already a block on that face.")
        self.fill(cell, cell, self.block)

    def remove(self) -> None:
        """The block that is aimed at; or, with a hidden face chosen, its neighbour on that face."""
        aim = self._aimed()
        cell = aim.face.beyond(aim.cell) if self.side else aim.cell
        if self._world.block(cell) is Block.AIR:
            raise RefusedEditError("There is no block on that face.")
        self.fill(cell, cell, Block.AIR)

    def mark_corner(self) -> None:
        """The first call marks the cell on the aimed face, and the second fills from there to here."""
        aim = self._aimed()
        if self.corner is None:
            self.corner = aim.face.beyond(aim.cell)
        else:
            self.fill(self.corner, aim.face.beyond(aim.cell), self.block)
            self.corner = None

    def clear_box(self) -> None:
        """Empty the box from the marked corner to the block that is aimed at."""
        if self.corner is not None:
            self.fill(self.corner, self._aimed().cell, Block.AIR)
            self.corner = None

    def fill(self, first: Cell, last: Cell, block: Block) -> None:
        low = np.maximum(np.minimum(first, last), 0)
        high = np.minimum(np.maximum(first, last) + 1, self._world.blocks.shape)
        if (high <= low).any():
            raise RefusedEditError("That is past the edge of this world.")
        if self._meets_a_body(low, high, block):
            raise RefusedEditError("A body is in the way. Move it to build there.")
        back = self._swap(Patch(tuple(low.tolist()), np.full(high - low, block, np.uint8)))
        mover = self._run.player.mover
        if not mover.noclip and overlaps(self._world, mover.body, mover.eye):
            self._swap(back)
            raise RefusedEditError("You are standing there. Step back to build.")
        self._done(back, self._undo, next(self._versions))
        self._redo.clear()

    def set_start(self) -> None:
        run = self._run
        self._done(
            self._swap(Start(*run.player.stance, run.player.mover.walking)),
            self._undo,
            next(self._versions),
        )
        self._redo.clear()

    def undo(self) -> None:
        if not self._undo:
            raise RefusedEditError("There is nothing to undo.")
        edit, version = self._undo.pop()
        self._done(self._swap(edit), self._redo, version)

    def redo(self) -> None:
        if not self._redo:
            raise RefusedEditError("There is nothing to redo.")
        edit, version = self._redo.pop()
        self._done(self._swap(edit), self._undo, version)

    def _meets_a_body(self, low: Vector, high: Vector, block: Block) -> bool:
        nature = NATURES[block]
        low, high = low + nature.bottom * UPWARD, high - (1 - nature.top) * UPWARD
        return nature.solid and self._run.bodies.any_within(low, high)

    def _aimed(self) -> Pick:
        if (aim := self.aim()) is None:
            raise RefusedEditError("Aim at a block within reach.")
        return aim

    def _swap(self, edit: Patch | Start) -> Patch | Start:
        world = self._world
        if isinstance(edit, Start):
            before = Start(world.start, world.facing, world.walk)
            world.start, world.facing, world.walk = edit.eye, edit.facing, edit.walk
            return before
        window = world.blocks[tuple(map(slice, edit.low, np.add(edit.low, edit.blocks.shape)))]
        back = Patch(edit.low, window.copy())
        window[...] = edit.blocks
        return back

    def _done(self, back: Patch | Start, history: list[tuple[Patch | Start, int]], version: int) -> None:
        history.append((back, self.version))
        self.version = version
        self._run.world_changed()
        if isinstance(back, Patch):
            high = np.add(back.low, back.blocks.shape)
            self._run.bodies.wake(np.array(back.low), high)
            self._changed(back.low, tuple(high.tolist()))
