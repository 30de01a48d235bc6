"""A door is a fixed body that slides aside while its signals are on."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.roam.command import TICK
from game.roam.movement import UPWARD
from game.roam.parts.part import PLACED, Part, Situation, names
from game.space.axes import Axis, Vector
from game.space.rotations import ease
from game.world import scene_keys as keys
from game.world.rigid import RigidBody, part_of
from game.world.scene_bodies import PLACE, SIZE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

KEYS = PLACED | {
    "size": SceneKey(SIZE),
    "turn": SceneKey(keys.turn, np.eye(4)),
    "colour": SceneKey(keys.colour, (0.8, 0.6, 0.25)),
    "needs": SceneKey(names),
    "opens": SceneKey(PLACE, None),
    "seconds": SceneKey(keys.number(0.1, 60), 0.6),
    "stays": SceneKey(keys.flag, False),
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Door(Part):
    """It is on when it is wide open."""

    number: int  # of its body
    needs: tuple[str, ...]
    opens: Vector  # how far it slides
    seconds: float
    stays: bool
    openness: float = 0.0

    def after(self, now: Situation) -> Self:
        opening = now.signalled(self.needs) or (self.stays and self.openness > 0)
        openness = min(max(self.openness + (TICK if opening else -TICK) / self.seconds, 0), 1)
        if openness == self.openness:
            return self
        frame = now.bodies.live[self.number].frame
        now.bodies.simulation.place(self.number, self.at + ease(openness) * self.opens, frame)
        return replace(self, openness=openness, on=openness == 1)


def make(world: World, values: Values) -> Door:
    """Its leaf joins the world's bodies."""
    size, opens = values["size"], values["opens"]
    leaf = RigidBody(
        (part_of("box", size),), values["at"], values["turn"], fixed=True, colour=values["colour"]
    )
    world.bodies += (leaf,)
    return Door(
        number=len(world.bodies) - 1,
        opens=-(size[Axis.Y] + 0.02) * UPWARD if opens is None else opens,
        **{key: values[key] for key in ("at", "name", "needs", "seconds", "stays")},
    )
