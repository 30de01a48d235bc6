"""The live things in a world: small immutable values in one list, each stepped by the fixed tick."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Protocol, Self, TypeVar

import numpy as np

from game.roam.movement import Mover
from game.space.axes import Matrix, Vector
from game.world.blocks import Block
from game.world.body import touches
from game.world.world import World

GOAL_REACH = 0.45
MARKER_REACH = 2.0


class Thing(Protocol):
    @property
    def at(self) -> Vector: ...

    def stepped(self, world: World, player: Mover) -> "Thing | None":
        """The thing one tick later, or None once it is gone."""


Things = tuple[Thing, ...]
T = TypeVar("T")


def those(kind: type[T], things: Iterable[Thing]) -> list[T]:
    return [thing for thing in things if isinstance(thing, kind)]


def without(things: Iterable[Thing], gone: Iterable[Thing]) -> Things:
    leaving = set(map(id, gone))
    return tuple(thing for thing in things if id(thing) not in leaving)


@dataclass(frozen=True, eq=False)
class Marker:
    at: Vector

    def stepped(self, world: World, player: Mover) -> Self:
        return self


def marker_toggled(things: Things, at: Vector) -> Things:
    """Take up the markers that are close by, or else leave one."""
    near = [marker for marker in those(Marker, things) if np.linalg.norm(marker.at - at) <= MARKER_REACH]
    return without(things, near) if near else (*things, Marker(at))


@dataclass(frozen=True, eq=False)
class Goal:
    """A world may have many goal blocks. Any will do, so the goal is `at` the one nearest to the player."""

    places: Matrix
    at: Vector
    reached: bool = False

    def stepped(self, world: World, player: Mover) -> Self:
        reached = touches(world, player.body, player.eye, Block.GOAL, GOAL_REACH)
        return replace(self, at=nearest_of(self.places, player.eye), reached=reached)


def nearest_of(places: Matrix, point: Vector) -> Vector:
    return np.array(places[np.abs(places - point).sum(axis=1).argmin()])
