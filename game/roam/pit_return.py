"""Pits outside a chamber, where no rules keep a trail."""

import math
from collections import deque

from game.roam.chamber import STEPS_BACK, TRAIL_SPACING
from game.roam.context import TickContext
from game.roam.entities.pit import Pit
from game.roam.events import EventKind
from game.space.frames import Pose
from game.world.entity import of_type


class PitReturn:
    """Sends the player a few steps back. One who builds a pit over those places too is left to climb out."""

    def __init__(self) -> None:
        self._trail: deque[Pose] = deque(maxlen=STEPS_BACK)

    def tick(self, context: TickContext) -> None:
        mover, trail = context.player.mover, self._trail
        if pit := next((pit for pit in of_type(Pit, context.entities) if pit.on), None):
            if pose := next((pose for pose in trail if not pit.holds(pose.eye)), None):
                context.player.stand(pose)
                context.emit(EventKind.SLIPPED, text=pit.says)
            trail.clear()
        elif (mover.grounded or not mover.walking) and (
            not trail or math.dist(mover.eye, trail[-1].eye) > TRAIL_SPACING
        ):
            trail.append(context.player.body_pose)
