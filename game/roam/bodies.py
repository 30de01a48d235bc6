"""A rigid body as a live thing: what views know of it at one tick."""

from dataclasses import dataclass
from typing import Self

from game.roam.movement import Mover
from game.space.axes import Matrix, Vector
from game.world.rigid import RigidBody
from game.world.world import World


@dataclass(frozen=True, eq=False)
class LiveBody:
    number: int  # its own for as long as it is in the world
    body: RigidBody  # as it was described; the same object at every tick
    at: Vector
    frame: Matrix
    asleep: bool = False
    carried: bool = False
    aimed_at: bool = False  # whether the player could take it now

    def stepped(self, world: World, player: Mover) -> Self:
        """Bodies move one another, so the run steps them all together."""
        return self
