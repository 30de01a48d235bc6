"""The collider of the player or a flare: it slides along what it meets, and unlike a `RigidBody` never turns.

Against blocks it is a box. Against shapes it is a column of balls of the same width and height.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from operator import sub
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Face, Vector
from game.world.blocks import BOTTOMS, CLIMBABLE, SOLID, TOPS, Block, lookup
from game.world.scene import Scene
from game.world.shapes import Shape
from game.world.stamps import CellBox

SKIN = 1e-4  # the gap kept from every surface
WALKABLE = 0.7  # the least upward part of the normal of a slope that holds the feet
MAX_PUSHES = 4
ENDLESS_SEARCH = 16  # cells, short of which a free spot is sought in an endless grid


@dataclass(frozen=True)
class Collider:
    """Distances from the eye."""

    below: float
    above: float
    radius: float = 0.3

    def bounds(self, eye: Vector) -> tuple[list[float], list[float]]:
        x, y, z, w = eye.tolist()
        r = self.radius
        return [x - r, y - self.below, z - r, w - r], [x + r, y + self.above, z + r, w + r]

    @cached_property
    def balls(self) -> NDArray[np.float64]:
        count = 1 + math.ceil((self.below + self.above - 2 * self.radius) / 0.15)
        return np.outer(np.linspace(self.radius - self.below, self.above - self.radius, count), [0, 1, 0, 0])


FLYER = Collider(below=0.3, above=0.3)
WALKER = Collider(below=1.55, above=0.3)


class Slide(NamedTuple):
    eye: Vector
    stopped: frozenset[Face]  # the directions in which something was in the way
    slope: Vector | None = None  # the normal of the last shape that it met
    against_body: bool = False  # whether it met the side of a rigid body


def _blocked(scene: Scene, low: list[float], high: list[float]) -> bool:
    box = CellBox.covering(low, high)
    cells = scene.blocks.read(box)
    if not np.count_nonzero(cells):  # quicker than `any`, for so few
        return False
    for layer in range(cells.shape[Axis.Y]):
        y = box.low[Axis.Y] + layer
        for kind in set(cells[:, layer].ravel().tolist()):
            if SOLID[kind] and low[Axis.Y] < y + TOPS[kind] and high[Axis.Y] > y + BOTTOMS[kind]:
                return True
    return False


def touches(scene: Scene, collider: Collider, eye: Vector, block: Block, within: float = 0.0) -> bool:
    low, high = collider.bounds(eye)
    box = CellBox.covering([a - within for a in low], [b + within for b in high])
    if bytes([block]) in scene.blocks.read(box).tobytes():
        return True
    shapes = [shape for shape in scene.shapes_near(eye, collider.below + within) if shape.material is block]
    return _deepest(shapes, collider, eye, within)[0] > -within if shapes else False


def ladder_at(scene: Scene, collider: Collider, eye: Vector) -> Vector | None:
    """The centre of the nearest cell of ladder that the body is in or stands on."""
    low, high = collider.bounds(eye)
    low[Axis.Y] -= 0.05
    box = CellBox.covering(low, high)
    if not np.count_nonzero(ladders := lookup(CLIMBABLE, scene.blocks.read(box))):
        return None
    centres = np.argwhere(ladders) + box.low + 0.5
    return np.array(centres[np.abs(centres - eye).sum(axis=1).argmin()])


def overlaps(scene: Scene, collider: Collider, eye: Vector) -> bool:
    return _blocked(scene, *collider.bounds(eye)) or overlaps_a_shape(scene, collider, eye)


def overlaps_a_shape(scene: Scene, collider: Collider, eye: Vector) -> bool:
    return _deepest(scene.shapes_near(eye, collider.below), collider, eye)[0] > 0


def _deepest(
    shapes: list[Shape], collider: Collider, eye: Vector, within: float = 0.0
) -> tuple[float, Vector]:
    """How far the body is inside the shapes, and the way out.

    It is negative when the body is clear of them, and exact only for those that are `within` that far.
    """
    worst, outward = -math.inf, Face.PLUS_Y.normal
    low, high = collider.bounds(eye)
    for shape in shapes:
        if _gap(low, high, *shape.bounds) > within + SKIN:
            continue
        depths = collider.radius - shape.distance(eye + collider.balls)
        if (depth := float(depths.max())) > worst:
            worst = depth
            if depth > 0:
                outward = shape.normal(eye + collider.balls[depths.argmax()])
    return worst, outward


def _gap(low: list[float], high: list[float], other_low: list[float], other_high: list[float]) -> float:
    """The widest gap between two boxes along any one axis."""
    return max(*map(sub, other_low, high), *map(sub, low, other_high))


def _sweep(scene: Scene, collider: Collider, eye: Vector, motion: Vector) -> Slide:
    """Move along one axis after another. Blocks begin only at multiples of a half, so test only those."""
    eye, stopped = eye.copy(), set()
    for axis, distance in enumerate(motion.tolist()):
        if not distance:
            continue
        low, high = collider.bounds(eye)
        sign = 1 if distance > 0 else -1
        front = sign * (high if sign > 0 else low)[axis]
        line = math.ceil(2 * front) / 2
        while line - SKIN < front + abs(distance):
            low[axis], high[axis] = sorted((sign * line, sign * (line + 0.5)))
            if _blocked(scene, low, high):
                distance = sign * max(0.0, line - SKIN - front)
                stopped.add(Face.of(axis, sign))
                break
            line += 0.5
        eye[axis] += distance
    return Slide(eye, frozenset(stopped))


def slide(scene: Scene, collider: Collider, eye: Vector, motion: Vector) -> Slide:
    """Go as far along `motion` as the world allows, however long it is."""
    length = math.sqrt(motion @ motion)
    shapes = scene.shapes_near(eye, collider.below + length)
    if not shapes:
        return _sweep(scene, collider, eye, motion)
    # In strides of less than the body's radius, even the thinnest shape cannot be jumped.
    strides = 1 + int(2 * length / collider.radius)
    stopped: frozenset[Face] = frozenset()
    slope = None
    for _ in range(strides):
        trial, met, *_ = _sweep(scene, collider, eye, motion / strides)
        for _ in range(MAX_PUSHES):
            depth, outward = _deepest(shapes, collider, trial)
            if depth <= 0:
                eye = trial
                break
            slope = outward
            if collider is WALKER and outward[Axis.Y] > WALKABLE:  # lift straight up, or the feet would slip
                depth, outward = depth / outward[Axis.Y], Face.PLUS_Y.normal
            axis = int(np.abs(outward).argmax())
            if axis != Axis.Y or abs(outward[axis]) > WALKABLE:
                met |= {Face.of(axis, -outward[axis])}
            trial = _sweep(scene, collider, trial, outward * (depth + SKIN)).eye
        stopped |= met
    return Slide(eye, stopped, slope)


def free_spot(scene: Scene, collider: Collider, near: Vector) -> Vector:
    """`near` if the body fits there; else the nearest cell where it does; else above the world."""
    if not overlaps(scene, collider, near):
        return near
    lift = np.array([0.5, max(0.5, collider.below + 0.01), 0.5, 0.5])
    reach = 2
    farthest = ENDLESS_SEARCH if scene.blocks.endless else 4 * max(scene.blocks.bounds.size)
    while reach < farthest:
        if box := CellBox.covering(near - reach, near + reach).within(scene.blocks.bounds):
            spots = np.argwhere(~SOLID[scene.blocks.read(box)]) + box.low + lift
            for index in np.argsort(((spots - near) ** 2).sum(axis=1), kind="stable")[:2000]:
                if not overlaps(scene, collider, spots[index]):
                    return np.array(spots[index])
        reach *= 2
    above = np.array([near[0], scene.extent()[1][Axis.Y] + lift[Axis.Y], near[2], near[3]])
    if scene.blocks.endless:  # its top is far over the ground
        return _sweep(scene, collider, above, np.array([0, near[Axis.Y] - above[Axis.Y], 0, 0])).eye
    return above


def starting_eye(scene: Scene) -> Vector:
    middle = np.array(scene.blocks.bounds.size) // 2 + 0.5
    return free_spot(scene, FLYER, middle) if scene.start is None else scene.start
