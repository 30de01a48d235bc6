"""A thrown light that flies and bounces in 4D."""

from dataclasses import dataclass

import numpy as np

from game.roam.command import TICK
from game.roam.context import TickContext
from game.roam.movement import UPWARD
from game.space.axes import Face, Vector
from game.space.frames import ANA, FORWARD, UP
from game.world.collider import Collider, slide
from game.world.entity import Entity, of_type

COLLIDER = Collider(below=0.15, above=0.15, radius=0.15)
SPEED, LOFT = 8.0, 1.5
DRIFT = 0.22  # toward ana, so that the thrower watches it shrink out of the section
GRAVITY = 9.0
BOUNCE, ROLL = 0.6, 0.9
SECONDS = 45.0
MOST_FLARES = 3


@dataclass(eq=False)
class Flare(Entity):
    at: Vector
    velocity: Vector
    seconds_left: float = SECONDS

    @property
    def brightness(self) -> float:
        return min(1.0, self.seconds_left / 3)

    def tick(self, context: TickContext) -> None:
        self.seconds_left -= TICK
        if self.seconds_left <= 0:
            context.entities.remove(self)
            return
        if not context.scene.blocks.is_loaded(self.at):
            return
        self.velocity = velocity = self.velocity - GRAVITY * TICK * UPWARD
        self.at, stopped, slope, _ = slide(context.scene, COLLIDER, self.at, velocity * TICK)
        for normal in [-face.normal for face in stopped] if slope is None else [slope]:
            velocity -= (1 + BOUNCE) * min(0.0, float(velocity @ normal)) * normal
        if Face.MINUS_Y in stopped:
            velocity *= np.array([ROLL, 1, ROLL, ROLL])


def throw_flare(context: TickContext) -> None:
    """The oldest goes out to make room."""
    frame = context.player.pose.frame
    velocity = SPEED * frame[:, FORWARD] + LOFT * frame[:, UP] + DRIFT * frame[:, ANA]
    context.entities.remove(*of_type(Flare, context.entities)[: 1 - MOST_FLARES])
    context.spawn(Flare(context.player.mover.eye.copy(), velocity))
