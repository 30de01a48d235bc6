"""A prize is won by touching it, by then taking it home, or by bringing a body to it."""

import math
from dataclasses import dataclass, replace
from typing import Self

from game.roam.movement import UPWARD
from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Vector
from game.world import scene_keys as keys
from game.world.picking import in_sight
from game.world.scene_bodies import PLACE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

FOLLOWING = 0.25  # of the way to its place ahead of the player, in each tick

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

    def touched(self, now: Situation) -> bool:
        if now.gap(self.at) > self.reach:
            return False
        eye, distance = now.player.eye, math.dist(self.at, now.player.eye)
        return distance < 0.1 or in_sight(now.world, eye, (self.at - eye) / distance, distance)

    def after(self, now: Situation) -> Self:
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
        if now.gap(self.home) <= self.reach:
            return replace(self, at=self.home, on=True)
        ahead = now.player.eye + 1.1 * now.forward - 0.45 * UPWARD
        return replace(self, at=self.at + FOLLOWING * (ahead - self.at))


def make(world: World, values: Values) -> Prize:
    check_bodies(world, "body", values["body"])
    return Prize(**values, ready=not values["needs"])
