"""A scene: a world, and the things in it."""

from dataclasses import dataclass
from typing import NamedTuple

from game.space.axes import Vector
from game.world.rigid import GRAVITY, Colour, RigidBody
from game.world.world import World


class Sign(NamedTuple):
    at: Vector
    text: str
    colour: Colour | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    world: World  # with the name, the start, the facing and the spotlights
    bodies: tuple[RigidBody, ...] = ()
    gravity: float = GRAVITY
    drag: float = 1.0  # a factor on air and rolling resistance
    signs: tuple[Sign, ...] = ()
    hint: str = ""
