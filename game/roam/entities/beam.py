"""A beam of light passes glass, bounces off mirrors, and goes on until something stops it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.errors import BadInputError
from game.roam.bodies import LiveBody
from game.roam.context import TickContext
from game.roam.entities.target import Target
from game.space.axes import Matrix, Vector
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Entity, Part, of_type
from game.world.references import check_bodies
from game.world.reorientation import Reorientation
from game.world.rigid import Colour
from game.world.scene import Scene
from game.world.scene_keys import NAMES, PLACE, Keys, SceneKey
from game.world.trace import Hit, Mask, trace

MAX_STRETCHES = 13  # so it bounces twelve times
NEAR_CELLS = 0.01
OVERSHOOT = 64.0  # cells for which one that meets nothing is drawn beyond all that it could have met


def _direction(value: object) -> Vector:
    if not (length := math.hypot(*(toward := PLACE(value)))):
        raise BadInputError("this is no direction. Write one such as [0, 0, 1, 0].")
    return toward / length


@dataclass(eq=False, kw_only=True)
class Beam(Part):
    TABLE = "beam"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "toward": SceneKey(_direction),
        "colour": SceneKey(keys.colour, (1.0, 89 / 255, 77 / 255)),
        "mirrors": NAMES,
        "needs": NAMES,
        "until": NAMES,
        "snap": SceneKey(keys.number(0, 45), 0.0),
    }

    toward: Vector  # a unit vector
    colour: Colour
    mirrors: tuple[str, ...]  # the bodies that reflect it
    needs: tuple[str, ...]
    until: tuple[str, ...]  # the signals that put it out
    snap: float  # degrees from an axis within which a reflection follows it, since mirrors are set by eye
    points: Matrix = field(default_factory=lambda: np.zeros((0, 4)))  # its path, while it is on
    _traced_among: bytes | None = None  # the poses of the bodies near its path, and the blocks' version

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "mirrors", self.mirrors)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.toward = turn.matrix @ self.toward
        self._traced_among = None

    def tick(self, context: TickContext) -> None:
        if not context.signalled(self.needs) or (self.until and context.signalled(self.until)):
            self.on = False
            self.points, self._traced_among = self.points[:0], None
            return
        context.switch(self, True)
        if self._traced_among is None or self._surroundings(context) != self._traced_among:
            self.points = self._path(context)
            self._traced_among = self._surroundings(context)
        targets = of_type(Target, context.entities)
        for target, gap in zip(targets, _distances(targets, self.points), strict=True):
            if gap <= target.size / 2:
                target.shine()

    def _surroundings(self, context: TickContext) -> bytes:
        bodies = list(context.bodies.live.values())
        gaps = _distances(bodies, self.points)
        near = (live for live, gap in zip(bodies, gaps, strict=True) if gap <= live.body.radius + NEAR_CELLS)
        poses = b"".join(live.at.tobytes() + live.frame.tobytes() for live in near)
        return poses + context.scene.blocks.version.to_bytes(8)

    def _path(self, context: TickContext) -> Matrix:
        points, direction = [self.at], self.toward
        for _ in range(MAX_STRETCHES):
            hit = trace(context.scene, points[-1], direction, Mask.OPAQUE, entities=context.entities)
            distance = hit.distance if hit else _past_everything(context, points[-1], direction)
            points.append(points[-1] + distance * direction)
            if hit is None or not self._reflects(hit):
                break
            direction = self._snapped(direction - 2 * (direction @ hit.normal) * hit.normal)
        return np.array(points)

    def _reflects(self, hit: Hit) -> bool:
        if isinstance(hit.entity, LiveBody):
            return hit.distance > 0 and hit.entity.body.name.lower() in self.mirrors
        return hit.material is not None and hit.material.properties.mirror

    def _snapped(self, direction: Vector) -> Vector:
        axis = np.abs(direction).argmax()
        near = abs(direction[axis]) > math.cos(math.radians(self.snap))
        return np.array(np.sign(direction[axis]) * np.eye(4)[axis]) if near else direction


def _distances(entities: Sequence[Entity], path: Matrix) -> Vector:
    """The distance from the centre of each entity to the nearest point of a path."""
    offsets = np.reshape([entity.at for entity in entities], (-1, 1, 4)) - path[:-1]
    stretches = np.diff(path, axis=0)
    shares = np.vecdot(offsets, stretches) / np.maximum(np.vecdot(stretches, stretches), 1e-12)
    return np.array(np.linalg.norm(offsets - shares.clip(0, 1)[..., None] * stretches, axis=2).min(axis=1))


def _past_everything(context: TickContext, start: Vector, direction: Vector) -> float:
    low, high = context.scene.extent(start)
    places = [np.where(direction > 0, high, low), *(each.at for each in of_type(Target, context.entities))]
    return max(0.0, *(float((at - start) @ direction) for at in places)) + OVERSHOOT
