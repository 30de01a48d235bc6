"""A plate is on while enough weight lies on it. One that wants a body at rest is a cup."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.roam.context import TickContext
from game.roam.movement import UPWARD
from game.space.axes import Axis, Vector
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.rigid import Colour
from game.world.scene import Scene
from game.world.scene_keys import NAMES, SIZE, Keys, SceneKey

PLAYER_MASS = 1.0


@dataclass(eq=False, kw_only=True)
class Plate(Part):
    TABLE = "plate"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "size": SceneKey(SIZE, np.array([1.6, 1.2, 1.6, 1])),
        "mass": SceneKey(keys.number(0, 1e9), 0.0),
        "count": SceneKey(keys.number(1, 1000, whole=True), 1),
        "body": NAMES,
        "colour": SceneKey(keys.colour, None),
        "resting": SceneKey(keys.flag, False),
        "stays": SceneKey(keys.flag, False),
    }

    size: Vector  # of the space that it feels, which stands on `at`
    mass: float
    count: int
    body: tuple[str, ...]  # with none named, any body counts, and so does the player
    colour: Colour | None
    resting: bool
    stays: bool

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def bears(self, point: Vector) -> bool:
        return bool((np.abs(point - self.at - self.size[Axis.Y] / 2 * UPWARD) <= self.size / 2).all())

    def tick(self, context: TickContext) -> None:
        if self.on and self.stays:
            return
        masses = [
            live.body.mass
            for live in context.loose(self.body)
            if self.bears(live.at) and not live.carried and (not self.resting or context.bodies.at_rest(live))
        ]
        if not self.body and self.bears(context.player.mover.feet + 0.1 * UPWARD):
            masses.append(PLAYER_MASS)
        context.switch(self, len(masses) >= self.count and sum(masses) >= self.mass - 1e-6)
