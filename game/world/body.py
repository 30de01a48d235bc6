"""The body of the player or a flare: it slides along what it meets, and unlike a `RigidBody` never turns.

Against blocks it is a box. Against shapes it is a column of balls of the same width and height.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Face, Vector
from game.world.blocks import SOLID, Block
from game.world.shapes import Shape
from game.world.world import World

SKIN = 1e-4  # the gap kept from every surface
WALKABLE = 0.7  # the least upward part of the normal of a slope that holds the feet
PUSHES = 4


@dataclass(frozen=True)
class Body:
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


FLYER = Body(below=0.3, above=0.3)
WALKER = Body(below=1.55, above=0.3)


class Slide(NamedTuple):
    eye: Vector
    stopped: frozenset[Face]  # the directions in which something was in the way
    slope: Vector | None = None  # the normal of the last shape that it met
    against_body: bool = False  # whether it met the side of a rigid body


class Intrusion(NamedTuple):
    """How far a box is inside a rigid body."""

    depth: float
    normal: Vector  # a unit vector that leads out


def _window(low: list[float], high: list[float]) -> tuple[slice, ...]:
    return tuple(slice(max(0, math.floor(a)), max(0, math.ceil(b))) for a, b in zip(low, high, strict=True))


def _blocked(world: World, low: list[float], high: list[float]) -> bool:
    window = _window(low, high)
    cells = world.blocks[window]
    if not cells.any():
        return False
    for layer in range(cells.shape[Axis.Y]):
        y = window[Axis.Y].start + layer
        for kind in set(cells[:, layer].ravel().tolist()):
            properties = Block(kind).properties
            if properties.solid and low[Axis.Y] < y + properties.top and high[Axis.Y] > y + properties.bottom:
                return True
    return False


def touches(world: World, body: Body, eye: Vector, block: Block, within: float = 0.0) -> bool:
    low, high = body.bounds(eye)
    window = _window([a - within for a in low], [b + within for b in high])
    if bytes([block]) in world.blocks[window].tobytes():
        return True
    shapes = [shape for shape in world.shapes_near(eye, body.below + within) if shape.material is block]
    return _deepest(shapes, body, eye)[0] > -within if shapes else False


def ladder_at(world: World, body: Body, eye: Vector) -> Vector | None:
    """The centre of the nearest cell of ladder that the body is in or stands on."""
    low, high = body.bounds(eye)
    low[Axis.Y] -= 0.05
    window = _window(low, high)
    if bytes([Block.LADDER]) not in world.blocks[window].tobytes():
        return None
    centres = np.argwhere(world.blocks[window] == Block.LADDER) + [span.start + 0.5 for span in window]
    return np.array(centres[np.abs(centres - eye).sum(axis=1).argmin()])


def overlaps(world: World, body: Body, eye: Vector) -> bool:
    shapes = world.shapes_near(eye, body.below)
    return _blocked(world, *body.bounds(eye)) or _deepest(shapes, body, eye)[0] > 0


def _deepest(shapes: list[Shape], body: Body, eye: Vector) -> tuple[float, Vector]:
    """How far the body is inside the shapes (negative when clear of them), and the way out."""
    worst, outward = -math.inf, Face.PLUS_Y.normal
    for shape in shapes:
        depths = body.radius - shape.distance(eye + body.balls)
        if (depth := float(depths.max())) > worst:
            worst = depth
            if depth > 0:
                outward = shape.normal(eye + body.balls[depths.argmax()])
    return worst, outward


def _sweep(world: World, body: Body, eye: Vector, motion: Vector) -> Slide:
    """Move along one axis after another. Blocks begin only at multiples of a half, so test only those."""
    eye, stopped = eye.copy(), set()
    for axis, distance in enumerate(motion.tolist()):
        if not distance:
            continue
        low, high = body.bounds(eye)
        sign = 1 if distance > 0 else -1
        front = sign * (high if sign > 0 else low)[axis]
        line = math.ceil(2 * front) / 2
        while line - SKIN < front + abs(distance):
            low[axis], high[axis] = sorted((sign * line, sign * (line + 0.5)))
            if _blocked(world, low, high):
                distance = sign * max(0.0, line - SKIN - front)
                stopped.add(Face.of(axis, sign))
                break
            line += 0.5
        eye[axis] += distance
    return Slide(eye, frozenset(stopped))


def slide(world: World, body: Body, eye: Vector, motion: Vector) -> Slide:
    """Go as far along `motion` as the world allows, however long it is."""
    length = math.sqrt(motion @ motion)
    shapes = world.shapes_near(eye, body.below + length)
    if not shapes:
        return _sweep(world, body, eye, motion)
    # In strides of less than the body's radius, even the thinnest shape cannot be jumped.
    strides = 1 + int(2 * length / body.radius)
    stopped: frozenset[Face] = frozenset()
    slope = None
    for _ in range(strides):
        trial, met, *_ = _sweep(world, body, eye, motion / strides)
        for _ in range(PUSHES):
            depth, outward = _deepest(shapes, body, trial)
            if depth <= 0:
                eye = trial
                break
            slope = outward
            if body is WALKER and outward[Axis.Y] > WALKABLE:  # lift straight up, or the feet would slip
                depth, outward = depth / outward[Axis.Y], Face.PLUS_Y.normal
            axis = int(np.abs(outward).argmax())
            if axis != Axis.Y or abs(outward[axis]) > WALKABLE:
                met |= {Face.of(axis, -outward[axis])}
            trial = _sweep(world, body, trial, outward * (depth + SKIN)).eye
        stopped |= met
    return Slide(eye, stopped, slope)


def free_spot(world: World, body: Body, near: Vector) -> Vector:
    """`near` if the body fits there; else the nearest cell where it does; else above the world."""
    if not overlaps(world, body, near):
        return near
    lift = np.array([0.5, max(0.5, body.below + 0.01), 0.5, 0.5])
    reach = 2
    while reach < 4 * max(world.blocks.shape):
        window = _window((near - reach).tolist(), (near + reach).tolist())
        spots = np.argwhere(~SOLID[world.blocks[window]]) + [span.start for span in window] + lift
        for index in np.argsort(((spots - near) ** 2).sum(axis=1), kind="stable")[:2000]:
            if not overlaps(world, body, spots[index]):
                return np.array(spots[index])
        reach *= 2
    return np.array([near[0], world.extent()[1][Axis.Y] + lift[Axis.Y], near[2], near[3]])


def starting_eye(world: World) -> Vector:
    middle = np.array(world.blocks.shape) // 2 + 0.5
    return free_spot(world, FLYER, middle) if world.start is None else world.start
