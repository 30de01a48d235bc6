"""A door is a solid box that slides aside while its signals are on."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from game.roam.command import TICK
from game.roam.context import TickContext
from game.roam.events import EventKind
from game.roam.movement import UPWARD, inside
from game.space.axes import Axis, Matrix, Vector
from game.space.rotations import ease
from game.world import scene_keys as keys
from game.world.box_pusher import BoxPusher
from game.world.entity import PART_KEYS, Part
from game.world.reorientation import Reorientation
from game.world.rigid import Colour, RigidBody, part_of
from game.world.scene_keys import PLACE, SIZE, Keys, SceneKey

MAX_BARS = 32
YIELD_TOLERANCE = 1e-3  # cells by which a pushed player may fall short


@dataclass(eq=False, kw_only=True)
class Door(Part):
    """A door's signal is on when it is wide open."""

    TABLE = "door"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "size": SceneKey(SIZE),
        "turn": SceneKey(keys.turn, np.eye(4)),
        "colour": SceneKey(keys.colour, (204 / 255, 153 / 255, 64 / 255)),
        "needs": SceneKey(keys.names),
        "opens": SceneKey(PLACE, None),
        "seconds": SceneKey(keys.number(0.1, 60), 0.6),
        "stays": SceneKey(keys.flag, False),
        "bars": SceneKey(keys.number(0, MAX_BARS, whole=True), 0),
    }

    size: Vector
    turn: Matrix
    colour: Colour
    needs: tuple[str, ...]
    opens: Vector | None  # how far it slides; by default, into the floor
    seconds: float
    stays: bool
    bars: int  # side by side along its x; with none it is one slab
    openness: float = 0.0

    def solids(self) -> tuple[RigidBody, ...]:
        parts = [part_of("box", self.size)]
        if self.bars:
            width, height, thickness, depth = self.size
            bar = part_of("box", np.array([thickness, height, thickness, depth]))
            places = (np.arange(self.bars) + 0.5) / self.bars - 0.5
            parts = [replace(bar, at=np.array([width * place, 0, 0, 0])) for place in places]
        return (RigidBody(tuple(parts), self.at, self.turn, fixed=True, colour=self.colour),)

    @property
    def _travel(self) -> Vector:
        return -(self.size[Axis.Y] + 0.02) * UPWARD if self.opens is None else self.opens

    def start(self, context: TickContext) -> None:
        self._leaf = context.bodies.add(self.solids()[0], owner=self)
        self._pusher = BoxPusher(self.turn, self.size / 2)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.opens = turn.matrix @ self._travel
        self.turn = turn.matrix @ self.turn
        self._pusher = BoxPusher(self.turn, self.size / 2)

    def before_physics(self, context: TickContext) -> None:
        opening = context.signalled(self.needs) or (self.stays and self.openness > 0)
        openness = min(max(self.openness + (TICK if opening else -TICK) / self.seconds, 0), 1)
        if openness != self.openness and self._slide_to(openness, context):
            if self.openness in (0, 1):
                context.emit(EventKind.DOOR, self)
            self.openness = openness
            self.on = openness == 1

    def _slide_to(self, openness: float, context: TickContext) -> bool:
        """Move the door, pushing the player and the bodies. If one of them cannot give way, nothing moves."""
        at, mover = self.at + ease(openness) * self._travel, context.player.mover
        eye = mover.eye
        push = None if mover.noclip else self._pusher.push(self._leaf.at, at, *mover.collider.bounds(eye))
        if push is not None:
            eye = inside(context.scene, mover.slide(context.scene, eye, push).eye)
            if (mover.eye + push - eye) @ push > YIELD_TOLERANCE * math.hypot(*push):
                return False
        if not context.bodies.simulation.move(self._leaf.number, at):
            return False
        context.player.displace(eye)
        return True
