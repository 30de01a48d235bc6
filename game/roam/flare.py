"""A thrown light that flies and bounces in 4D."""

from dataclasses import dataclass

import numpy as np

from game.roam.command import TICK
from game.roam.movement import UPWARD, Mover
from game.roam.things import Things, those, without
from game.space.axes import Face, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.body import Body, slide
from game.world.world import World

BODY = Body(below=0.15, above=0.15, radius=0.15)
SPEED, LOFT = 8.0, 1.5
DRIFT = 0.22  # toward ana, so that the thrower watches it shrink out of the section
GRAVITY = 9.0
BOUNCE, ROLL = 0.6, 0.9
SECONDS = 45.0
MOST_FLARES = 3


@dataclass(frozen=True, eq=False)
class Flare:
    at: Vector
    velocity: Vector
    left: float = SECONDS

    @property
    def brightness(self) -> float:
        return min(1.0, self.left / 3)

    def stepped(self, world: World, player: Mover) -> "Flare | None":
        if self.left <= TICK:
            return None
        velocity = self.velocity - GRAVITY * TICK * UPWARD
        at, stopped, slope, _ = slide(world, BODY, self.at, velocity * TICK)
        for normal in [-face.normal for face in stopped] if slope is None else [slope]:
            velocity -= (1 + BOUNCE) * min(0.0, float(velocity @ normal)) * normal
        if Face.MINUS_Y in stopped:
            velocity *= np.array([ROLL, 1, ROLL, ROLL])
        return Flare(at, velocity, self.left - TICK)


def flare_thrown(things: Things, pose: Pose) -> Things:
    """The oldest goes out to make room."""
    frame = pose.frame
    velocity = SPEED * frame[:, FORWARD] + LOFT * frame[:, UP] + DRIFT * frame[:, ANA]
    return (*without(things, those(Flare, things)[: 1 - MOST_FLARES]), Flare(pose.eye.copy(), velocity))
