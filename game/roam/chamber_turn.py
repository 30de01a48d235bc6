"""A gyro's quarter turn under way. The scene stays as it was, and the view turns the other way."""

import math
from typing import TYPE_CHECKING

from game.roam.command import TICK
from game.space.axes import Axis, Face, Plane, Vector
from game.space.frames import Pose
from game.space.rotations import ease, quarter_turn, rotation
from game.world.reorientation import Reorientation

if TYPE_CHECKING:
    from game.roam.context import TickContext

TURN_SECONDS = 2.0
DRAW_IN_SHARE = 0.35  # of that time, in which the player is drawn to the gyro's centre


class ChamberTurn:
    def __init__(self, context: "TickContext", pivot: Vector, new_floor: Face) -> None:
        first, second = sorted((new_floor.axis, Axis.Y))
        self._plane = Plane((first, second))
        self._sign = new_floor.sign if first is Axis.Y else -new_floor.sign
        turn = Reorientation.of(quarter_turn(self._plane, self._sign).astype(float), context.scene)
        self._turn = turn
        self.scene = turn.scene(context.scene)  # as it will be, so that its picture can be made meanwhile
        self._pivot = pivot
        context.player.rig.finish_turn()
        self._start = context.player.body_pose
        self._progress = 0.0
        held = context.hand.grip.live if context.hand.grip else None
        self._held = held and (held, self._start.to_view(held.at), self._start.frame.T @ held.frame)

    def advance(self, context: "TickContext", snap: bool) -> None:
        """Turn for one tick. The player and what they carry stay upright, while all else turns round them."""
        player, start = context.player, self._start
        self._progress = 1.0 if snap else min(self._progress + TICK / TURN_SECONDS, 1.0)
        turned = rotation(self._plane, self._sign * ease(self._progress) * math.pi / 2)
        player.mover.eye = start.eye + ease(self._progress / DRAW_IN_SHARE) * (self._pivot - start.eye)
        player.previous = player.pose
        player.pose = Pose(player.mover.eye, turned.T @ start.frame)
        if self._held:
            live, offset, attitude = self._held
            live.previous = Pose(live.at, live.frame)
            live.at = player.pose.eye + player.pose.frame @ offset
            live.frame = player.pose.frame @ attitude
        if self._progress == 1:
            context.turning = None
            context.reorient(self._turn, self.scene)
