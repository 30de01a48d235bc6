"""A plate is on while enough weight lies on it. One that wants a body at rest is a cup."""

from dataclasses import dataclass
from itertools import product
from typing import ClassVar

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.context import TickContext
from game.roam.movement import UPWARD
from game.space.axes import Axis, Matrix, Vector
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.reorientation import Reorientation
from game.world.rigid import Colour
from game.world.scene import Scene
from game.world.scene_keys import NAMES, SIZE, Keys, SceneKey

PLAYER_MASS = 1.0
FEELERS = np.array([*product((-0.4, 0, 0.4), (0,), (-0.4, 0, 0.4), (-0.4, 0, 0.4))])  # as shares of its size
FEELER_HEIGHT_CELLS = 0.1


@dataclass(eq=False, kw_only=True)
class Plate(Part):
    TABLE = "plate"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "size": SceneKey(SIZE, np.array([1.6, 1.2, 1.6, 1])),
        "turn": SceneKey(keys.turn, np.eye(4)),
        "touch": SceneKey(keys.flag, False),
        "mass": SceneKey(keys.number(0, 1e9), 0.0),
        "count": SceneKey(keys.number(1, 1000, whole=True), 1),
        "body": NAMES,
        "colour": SceneKey(keys.colour, None),
        "resting": SceneKey(keys.flag, False),
        "stays": SceneKey(keys.flag, False),
    }

    size: Vector  # of the space that it feels, which stands on `at`
    turn: Matrix
    touch: bool  # whether a body counts that lies on any of it, wherever its centre is
    mass: float
    count: int
    body: tuple[str, ...]  # with none named, any body counts, and so does the player
    colour: Colour | None
    resting: bool
    stays: bool

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.turn = turn.matrix @ self.turn

    def bears(self, point: Vector) -> bool:
        local = (point - self.at) @ self.turn
        return bool((np.abs(local - self.size[Axis.Y] / 2 * UPWARD) <= self.size / 2).all())

    def _feels(self, live: LiveBody) -> bool:
        if not self.touch:
            return self.bears(live.at)
        feelers = self.at + (FEELERS * self.size + FEELER_HEIGHT_CELLS * UPWARD) @ self.turn.T
        local = (feelers - live.at) @ live.frame
        return any((part.depth(local) >= 0).any() for part in live.body.parts)

    def tick(self, context: TickContext) -> None:
        if self.on and self.stays:
            return
        masses = [
            live.body.mass
            for live in context.loose(self.body)
            if not live.carried and self._feels(live) and (not self.resting or context.bodies.at_rest(live))
        ]
        if not self.body and self.bears(context.player.mover.feet + 0.1 * UPWARD):
            masses.append(PLAYER_MASS)
        context.switch(self, len(masses) >= self.count and sum(masses) >= self.mass - 1e-6)
