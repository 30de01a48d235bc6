"""A prize is won by touching it, by then taking it home, or by bringing a body to it."""

import math
from dataclasses import dataclass, replace
from typing import Self

from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Vector
from game.space.frames import ANA
from game.world import scene_keys as keys
from game.world.picking import in_sight
from game.world.scene_bodies import PLACE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

ARM = 1.3  # cells beyond its reach from which it is set down at home
FOLLOWING = 0.25  # of the way to its place ahead of the player, in each tick
IN_HAND = (0.5, -0.25, 1.2, 0.0)  # that place, in the view: clear of the crosshair and of the keys below

KEYS = PLACED | {
    "reach": SceneKey(keys.number(0.05, 100), 0.45),
    "extra": SceneKey(keys.flag, False),
    "home": SceneKey(PLACE, None),
    "body": NAMES,
    "needs": NAMES,
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Prize(Part):
    reach: float
    extra: bool  # the harder prize, which the chamber can be won without
    home: Vector | None
    body: tuple[str, ...]
    needs: tuple[str, ...]
    ready: bool = False
    held: bool = False  # on its way home
    distance: float = 100.0  # from the eye

    def touched(self, now: Situation) -> bool:
        return now.gap(self.at) <= self.reach and _seen(now, self.at)

    def after(self, now: Situation) -> Self:
        return replace(self._moved_on(now), distance=math.dist(self.at, now.player.eye))

    def _moved_on(self, now: Situation) -> Self:
        if self.on:
            return self
        if not now.signalled(self.needs):
            return replace(self, ready=False)
        if self.body:
            brought = any(math.dist(live.at, self.at) <= self.reach for live in now.loose(self.body))
            return replace(self, ready=True, on=brought)
        if not self.held or self.home is None:
            touched = self.touched(now)
            return replace(self, ready=True, on=touched and self.home is None, held=touched)
        away, ana = now.player.eye + now.view @ IN_HAND - self.at, now.view[:, ANA]
        gap, in_slice = now.gap(self.home), abs((self.home - now.player.eye) @ ana) <= self.reach
        if gap <= self.reach or (gap <= self.reach + ARM and in_slice and _seen(now, self.home)):
            return replace(self, at=self.home, on=True)
        # It never lags along the hidden direction, or it would vanish at every slide.
        return replace(self, at=self.at + FOLLOWING * away + (1 - FOLLOWING) * (away @ ana) * ana)


def _seen(now: Situation, point: Vector) -> bool:
    eye, distance = now.player.eye, math.dist(point, now.player.eye)
    return distance < 0.1 or in_sight(now.world, eye, (point - eye) / distance, distance)


def make(world: World, values: Values) -> Prize:
    check_bodies(world, "body", values["body"])
    return Prize(**values, ready=not values["needs"])
