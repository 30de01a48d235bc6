"""A gate bars a maze's doorway until the player comes near with its key, or faces it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.command import TICK
from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.axes import Face, Vector
from game.space.frames import FORWARD
from game.world.entity import Entity, Intrusion
from game.world.halls.plan import TURN, DoorLock
from game.world.rigid import RigidBody, part_of

OPENING_DISTANCE = 2.4  # cells before it
BARRED_DISTANCE = 0.6
FACING_COSINE = math.cos(math.radians(40))
OPENING_SECONDS = 0.6
REMINDER_TICKS = 240


@dataclass(eq=False)
class Gate(Entity):
    """A maze needs no physics, so it stops the player by itself. It has a body only among others."""

    name: str
    lock: DoorLock
    at: Vector
    reach: Vector  # half its size
    openness: float = 0.0
    _reminded: int = -REMINDER_TICKS
    _leaf: LiveBody | None = None

    @cached_property
    def _body(self) -> RigidBody:
        return RigidBody((part_of("box", 2 * self.reach),), self.at, fixed=True)

    def open_as_of(self, opened: float, ticks: float) -> None:
        self.openness = min(max((ticks - opened) * TICK / OPENING_SECONDS, 0), 1)

    def start(self, context: TickContext) -> None:
        self.blocks_player = self.name not in context.log.finds and context.room in self.lock.rooms

    def tick(self, context: TickContext) -> None:
        finds, ticks = context.log.finds, context.log.ticks
        if self.name in finds:
            self.open_as_of(finds[self.name], ticks)
            return
        if context.bodies.live and self._leaf is None:
            self._leaf = context.bodies.add(self._body, owner=self)
            self._leaf.visible = False
        if not self.blocks_player:
            return
        gap = float((np.abs(context.player.mover.eye - self.at) - self.reach).max())
        if gap <= OPENING_DISTANCE and self._unlocks(context):
            finds[self.name] = ticks
            self.blocks_player = False
            context.bodies.remove_owned(self)
            context.emit(EventKind.UNLOCKED, self)
        elif gap < BARRED_DISTANCE and ticks >= self._reminded + REMINDER_TICKS:
            self._reminded = ticks
            context.emit(EventKind.BARRED, self)

    def intrusion(self, low: list[float], high: list[float]) -> Intrusion | None:
        depths = np.minimum(np.subtract(high, self.at - self.reach), self.at + self.reach - low)
        if depths.min() <= 0:
            return None
        axis = self.lock.face.axis
        return Intrusion(
            float(depths[axis]), Face.of(axis, low[axis] + high[axis] - 2 * self.at[axis]).normal
        )

    def _unlocks(self, context: TickContext) -> bool:
        if self.lock.key != TURN:
            return f"key {self.lock.key}" in context.log.finds
        player, axis = context.player, self.lock.face.axis
        toward = math.copysign(1, self.at[axis] - player.mover.eye[axis])
        return bool(toward * player.rig.camera.heading[axis, FORWARD] >= FACING_COSINE)
