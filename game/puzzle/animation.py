"""Where the blocks are part-way through a turn.

Everything is relative to the player, whose own w moves during a turn: that keeps the floor under their feet.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from game.puzzle.moves import Move, Turn
from game.puzzle.stage import Stage
from game.space.axes import Axis, Matrix, Vector
from game.space.rotations import quarter_turn, rotation


class SliceVisibility(IntEnum):
    """What a turn does to a block: one bit for being in the slice before it, one for after."""

    HIDDEN = 0
    LEAVES = 1
    ENTERS = 2
    STAYS = 3


@dataclass(frozen=True)
class TurnPose:
    """Every block of a stage, the goal and the gems at one moment, as 4D offsets from the player."""

    offsets: Matrix
    kinds: NDArray[np.uint8]
    visibility: NDArray[np.int64]
    goal: Vector
    rotation: Matrix
    cells: NDArray[np.int64]  # each block's, before the turn
    gems: Matrix

    @property
    def sizes(self) -> Vector:
        """How large each block is drawn. Those that only sweep through the slice are not drawn at all."""
        return np.where(self.visibility == SliceVisibility.HIDDEN, 0.0, size_at(self.offsets[:, Axis.W]))


def size_at(w: Vector) -> Vector:
    sizes: Vector = np.clip(1 - np.abs(w), 0, 1)
    return sizes


def pose(stage: Stage, turn: Turn | None = None, progress: float = 0.0) -> TurnPose:
    """`stage` at rest, or `progress` of the way through `turn`."""
    cells = np.argwhere(stage.blocks)
    offsets = cells - stage.player
    ends = offsets @ quarter_turn(turn.plane, turn.sign).T if turn else offsets
    visibility = SliceVisibility.LEAVES * (offsets[:, Axis.W] == 0) + SliceVisibility.ENTERS * (
        ends[:, Axis.W] == 0
    )
    matrix = rotation(turn.plane, turn.sign * progress * math.pi / 2) if turn else np.eye(4)
    goal = matrix @ np.subtract(stage.goal, stage.player)
    gems = (np.reshape(sorted(stage.gems), (-1, 4)) - stage.player) @ matrix.T
    return TurnPose(offsets @ matrix.T, stage.blocks[stage.blocks > 0], visibility, goal, matrix, cells, gems)


def frame_after(moves: Iterable[Move]) -> Matrix:
    """The rotation that these moves give a level: its columns are where the level's own axes now point."""
    frame = np.eye(4)
    for move in moves:
        if isinstance(move, Turn):
            frame = quarter_turn(move.plane, move.sign) @ frame
    return frame
