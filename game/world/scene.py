"""A scene: a world, and the things in it."""

from dataclasses import dataclass
from typing import Self

from game.space.axes import Vector
from game.world.rigid import Colour, RigidBody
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
    world: World  # with the name, the start, the facing, the spotlights and the bodies
    signs: tuple[Sign, ...] = ()
    hint: str = ""

    @property
    def bodies(self) -> tuple[RigidBody, ...]:
        return self.world.bodies
