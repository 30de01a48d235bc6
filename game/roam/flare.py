"""A thrown light that flies and bounces in 4D."""

from dataclasses import dataclass

import numpy as np

from game.roam.command import TICK
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.body import Body, slide
from game.world.world import World

BODY = Body(below=0.15, above=0.15, radius=0.15)
SPEED, LOFT = 8.0, 1.5
DRIFT = 0.22  # toward ana, so that the thrower watches it shrink out of the section
GRAVITY = 9.0
BOUNCE, ROLL = 0.6, 0.9
SECONDS = 45.0


@dataclass
class Flare:
    at: Vector
    velocity: Vector
    left: float = SECONDS

    @classmethod
    def thrown(cls, pose: Pose) -> "Flare":
        frame = pose.frame
        return cls(pose.eye.copy(), SPEED * frame[:, FORWARD] + LOFT * frame[:, UP] + DRIFT * frame[:, ANA])

    @property
    def brightness(self) -> float:
        return min(1.0, self.left / 3)

    def step(self, world: World) -> None:
        self.left -= TICK
        self.velocity[Axis.Y] -= GRAVITY * TICK
        self.at, stopped, slope = slide(world, BODY, self.at, self.velocity * TICK)
        for normal in [-face.normal for face in stopped] if slope is None else [slope]:
            self.velocity -= (1 + BOUNCE) * min(0.0, float(self.velocity @ normal)) * normal
        if Face.MINUS_Y in stopped:
            self.velocity *= np.array([ROLL, 1, ROLL, ROLL])
