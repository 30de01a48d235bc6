"""A prize is won by touching it, by then taking it home, or by bringing a body to it."""

import math
from dataclasses import dataclass
from typing import ClassVar

from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.axes import Vector
from game.space.frames import ANA
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.reorientation import Reorientation
from game.world.scene import Scene
from game.world.scene_keys import NAMES, PLACE, Keys, SceneKey

ARM = 1.3  # cells beyond its reach from which it is set down at home
FOLLOW_SHARE = 0.25  # of the way to its place ahead of the player, in each tick
HELD_AT = (0.5, -0.25, 1.2, 0.0)  # that place, in the view: clear of the crosshair and of the keys below


@dataclass(eq=False, kw_only=True)
class Prize(Part):
    TABLE = "prize"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "reach": SceneKey(keys.number(0.05, 100), 0.45),
        "extra": SceneKey(keys.flag, False),
        "home": SceneKey(PLACE, None),
        "body": NAMES,
        "needs": NAMES,
    }

    reach: float
    extra: bool  # the harder prize, which the chamber can be won without
    home: Vector | None
    body: tuple[str, ...]
    needs: tuple[str, ...]
    held: bool = False  # on its way home
    distance: float = 100.0  # from the eye

    def __post_init__(self) -> None:
        self.ready = not self.needs

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", self.body)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.home = None if self.home is None else turn.point(self.home)

    def touched(self, context: TickContext) -> bool:
        return context.gap(self.at) <= self.reach and context.reaches(context.player.mover.eye, self.at)

    def tick(self, context: TickContext) -> None:
        if not self.on:
            self.ready = context.signalled(self.needs)
        if self.ready and not self.on:
            before = self.held
            self._advance(context)
            if self.on or self.held != before:
                context.emit(EventKind.PRIZE, self)
        self.distance = math.dist(self.at, context.player.mover.eye)

    def _advance(self, context: TickContext) -> None:
        if self.body:
            self.on = any(
                math.dist(live.at, self.at) <= self.reach and context.reaches(self.at, live.at, live)
                for live in context.loose(self.body)
            )
        elif self.held and self.home is not None:
            self._carry_toward(self.home, context)
        else:
            self.held = self.touched(context)
            self.on = self.held and self.home is None

    def _carry_toward(self, home: Vector, context: TickContext) -> None:
        eye, view = context.player.mover.eye, context.player.pose.frame
        ana = view[:, ANA]
        reach = self.reach + ARM if abs((home - eye) @ ana) <= self.reach else self.reach
        if context.gap(home) <= reach and context.reaches(home, eye):
            self.at = home
            self.on = True
        else:
            # It never lags along the hidden direction, or it would vanish at every slide.
            away = eye + view @ HELD_AT - self.at
            self.at = self.at + FOLLOW_SHARE * away + (1 - FOLLOW_SHARE) * (away @ ana) * ana
