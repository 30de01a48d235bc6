"""Digging gives a block, and placing spends it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.creatures.ground import GRASSES
from game.expedition.context import ExpeditionContext
from game.expedition.journey import Journey
from game.roam.building.builder import RefusedEditError
from game.roam.building.edits import Fill
from game.roam.player import Player
from game.space.axes import Cell
from game.space.frames import FORWARD
from game.world.blocks import Block
from game.world.stamps import CellBox, Stamp, cell_of, filled
from game.world.trace import Hit, Mask, trace

REACH = 5.5  # cells
ONE_CELL = (1, 1, 1, 1)


class Guarded(NamedTuple):
    box: CellBox
    reason: str


def give(journey: Journey, block: Block, count: int = 1) -> None:
    journey.satchel[block] = journey.satchel.get(block, 0) + count
    if journey.held is None:
        journey.held = block


def aimed_block(player: Player) -> Hit | None:
    return trace(player.scene, player.pose.eye, player.pose.frame[:, FORWARD], Mask.AIM, REACH)


def dig(context: ExpeditionContext, guarded: Iterable[Guarded]) -> None:
    """Turf crumbles to dirt, so that nothing which the player places is a step to a sheep."""
    hit = aimed_block(context.player)
    if hit is None or hit.cell is None or hit.material is None:
        raise RefusedEditError("Aim at a block that is within reach.")
    if hit.cell[1] == 0:
        raise RefusedEditError("This is the bottom of the land.")
    _write(context, hit.cell, Block.AIR, guarded)
    give(context.journey, Block.DIRT if hit.material in GRASSES else hit.material)


def put_block(context: ExpeditionContext, guarded: Iterable[Guarded]) -> None:
    journey, hit = context.journey, aimed_block(context.player)
    if journey.held is None or not journey.satchel.get(journey.held):
        raise RefusedEditError("You have no blocks. {DIG} digs one up.")
    if hit is None or hit.cell is None:
        raise RefusedEditError("Aim at a block that is within reach.")
    _write(context, cell_of(np.add(hit.cell, hit.normal).astype(np.int64)), journey.held, guarded)
    journey.satchel[journey.held] -= 1
    if not journey.satchel[journey.held]:
        del journey.satchel[journey.held]
        journey.held = next(iter(journey.satchel), None)


def _write(context: ExpeditionContext, cell: Cell, block: Block, guarded: Iterable[Guarded]) -> None:
    for box, reason in guarded:
        if box.holds(cell):
            raise RefusedEditError(reason)
    context.builder.apply(Fill(Stamp(cell, filled(ONE_CELL, block))))
