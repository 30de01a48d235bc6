"""A scene: a world, and the things in it."""

from dataclasses import dataclass
from typing import Self

from game.space.axes import Vector
from game.world.rigid import GRAVITY, Colour, RigidBody
from game.world.world import World


@dataclass(frozen=True, eq=False)
class Sign:
    at: Vector
    text: str
    colour: Colour | None = None

    def stepped(self, world: World, player: object) -> Self:
        """A sign is a live thing of a run, though one that never changes."""
        return self


@dataclass(frozen=True, eq=False)
class Scene:
    world: World  # with the name, the start, the facing and the spotlights
    bodies: tuple[RigidBody, ...] = ()
    gravity: float = GRAVITY
    drag: float = 1.0  # a factor on air and rolling resistance
    signs: tuple[Sign, ...] = ()
    hint: str = ""
