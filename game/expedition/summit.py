"""The summit, where the six polytopes come together and become the 4D eye."""

import math
from dataclasses import replace

import numpy as np

from game.expedition.regions import SIX
from game.expedition.task import Task
from game.roam.camera import Camera
from game.roam.movement import UPWARD
from game.space.frames import FORWARD
from game.world.entity import TICKS_PER_SECOND

CEREMONY_TICKS = 9 * TICKS_PER_SECOND
OUTWARD_CELLS, UPWARD_CELLS = 15.0, 5.0  # that the player floats meanwhile
PITCH = math.radians(-12)


class SummitTask(Task):
    @property
    def is_open(self) -> bool:
        return self.expedition.journey.polytopes == len(SIX)

    @property
    def objective(self) -> str:
        return f"{self.region.goal} · {self.expedition.journey.polytopes} of {len(SIX)}"

    def hint(self) -> str:
        return "Step into the shrine." if self.is_open else self.region.hints[0]

    def tick(self, context: object) -> None:
        """Once it is won, float the player out over the sheer face, to look back at where they began."""
        super().tick(context)
        expedition, player = self.expedition, self.expedition.player
        if (
            not self.won
            or (ticks := expedition.tick - expedition.journey.won[self.region.key]) >= CEREMONY_TICKS
        ):
            return
        homeward = -player.scene.facing[:, FORWARD]
        if ticks == 0:
            player.set_mode(walking=False)
            player.rig.turn_to(replace(Camera(np.eye(4)).facing(homeward), pitch=PITCH))
            expedition.glide_to(self.at)
        done = ticks / CEREMONY_TICKS
        motion = 2 * (OUTWARD_CELLS * (1 - done) * homeward + UPWARD_CELLS * done * UPWARD) / CEREMONY_TICKS
        player.displace(player.mover.slide(player.scene, player.mover.eye, motion).eye)
