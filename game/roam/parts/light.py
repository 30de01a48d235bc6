"""A ray of light passes glass, bounces off mirrors, and turns on the targets that it meets."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from game.errors import BadInputError
from game.roam.parts.part import NAMES, PLACED, Part, Situation, check_bodies
from game.space.axes import Matrix, Vector
from game.world import scene_keys as keys
from game.world.blocks import STOPS_LIGHT, Block
from game.world.rigid import Colour
from game.world.scene_bodies import PLACE
from game.world.scene_keys import SceneKey, Values
from game.world.world import World

BOUNCES = 12
LONGEST = 64.0  # cells, of each stretch
LIFT = 1e-3  # off a mirror

RAY_KEYS = PLACED | {
    "toward": SceneKey(PLACE),
    "colour": SceneKey(keys.colour, (1.0, 0.35, 0.3)),
    "mirrors": NAMES,
    "needs": NAMES,
    "until": NAMES,
    "snap": SceneKey(keys.number(0, 45), 0.0),
}
TARGET_KEYS = PLACED | {
    "size": SceneKey(keys.number(0.05, 100), 0.8),
    "colour": SceneKey(keys.colour, None),
    "needs": NAMES,
    "shade": SceneKey(keys.flag, False),
    "stays": SceneKey(keys.flag, False),
}


class Strike(NamedTuple):
    distance: float
    normal: Vector | None = None  # of a mirror


@dataclass(frozen=True, eq=False, kw_only=True)
class LightRay(Part):
    toward: Vector  # a unit vector
    colour: Colour
    mirrors: tuple[str, ...]  # the bodies that reflect it
    needs: tuple[str, ...]
    until: tuple[str, ...]  # the signals that put it out
    snap: float  # degrees from an axis within which a reflection follows it, since mirrors are set by eye
    points: Matrix
    traced_among: bytes | None = None  # the bodies' poses
    first_strike: Strike | None = None  # on what never moves, so it is found once

    def after(self, now: Situation) -> Self:
        if not now.signalled(self.needs) or (self.until and now.signalled(self.until)):
            return replace(self, on=False, points=self.at[None], traced_among=None) if self.on else self
        poses = b"".join(live.at.tobytes() + live.frame.tobytes() for live in now.bodies.live.values())
        if poses == self.traced_among:
            return self
        first = self.first_strike or _fixed(now.world, self.at + LIFT * self.toward, self.toward)
        points, way = [self.at], self.toward
        for bounce in range(BOUNCES):
            start = points[-1] + LIFT * way
            fixed = _fixed(now.world, start, way) if bounce else first
            distance, normal = min(fixed, self._body(now, start, way), key=lambda strike: strike.distance)
            points.append(start + distance * way)
            if normal is None:
                break
            way = self._snapped(way - 2 * (way @ normal) * normal)
        return replace(self, on=True, points=np.array(points), traced_among=poses, first_strike=first)

    def _snapped(self, way: Vector) -> Vector:
        axis = np.abs(way).argmax()
        near = abs(way[axis]) > math.cos(math.radians(self.snap))
        return np.array(np.sign(way[axis]) * np.eye(4)[axis]) if near else way

    def _body(self, now: Situation, start: Vector, way: Vector) -> Strike:
        found = now.bodies.simulation.pick(start, way, LONGEST) if now.bodies.live else None
        if found is None:
            return Strike(LONGEST)
        live, distance = now.bodies.live[found[0]], found[1]
        if live.body.name.lower() not in self.mirrors or distance == 0:
            return Strike(distance)
        point = (start + distance * way - live.at) @ live.frame
        part = max(live.body.parts, key=lambda part: float(part.depth(point[None])[0]))
        slope = part.depth(point - 1e-5 * np.eye(4)) - part.depth(point + 1e-5 * np.eye(4))
        return Strike(distance, live.frame @ slope / math.hypot(*slope))


def _fixed(world: World, start: Vector, way: Vector) -> Strike:
    return min([_block(world, start, way), *_shapes(world, start, way)], key=lambda strike: strike.distance)


def _block(world: World, start: Vector, way: Vector) -> Strike:
    """Between two crossings of the grid's walls the ray is in one cell. Half blocks count as whole."""
    moving = np.flatnonzero(np.abs(way) > 1e-9)
    first = np.where(way > 0, np.floor(start) + 1 - start, start - np.floor(start))[moving]
    crossings = (first + np.arange(LONGEST + 2)[:, None]) / np.abs(way[moving])
    order = crossings.ravel().argsort()
    distances, axes = crossings.ravel()[order], moving[order % len(moving)]
    cells = np.floor(start + np.outer((distances[:-1] + distances[1:]) / 2, way)).astype(int)
    inside = ((cells >= 0) & (cells < world.blocks.shape)).all(axis=1) & (distances[:-1] < LONGEST)
    kinds = np.zeros(len(cells), np.uint8)
    kinds[inside] = world.blocks[tuple(cells[inside].T)]
    for index in np.flatnonzero(STOPS_LIGHT[kinds])[:1]:
        return Strike(
            float(distances[index]), np.eye(4)[axes[index]] if kinds[index] == Block.MIRROR else None
        )
    return Strike(LONGEST)


def _shapes(world: World, start: Vector, way: Vector) -> list[Strike]:
    entries = ((shape, shape.entry(start, way)) for shape in world.shapes if STOPS_LIGHT[shape.material])
    return [
        Strike(distance, shape.normal(start + distance * way) if shape.material is Block.MIRROR else None)
        for shape, distance in entries
        if distance < LONGEST
    ]


@dataclass(frozen=True, eq=False, kw_only=True)
class LightTarget(Part):
    size: float  # its diameter
    colour: Colour | None
    needs: tuple[str, ...]
    shade: bool  # whether it wants to be out of the light
    stays: bool
    awake: bool = False  # it senses from the next tick, when a beam with the same needs has been traced

    def after(self, now: Situation) -> Self:
        stretches = (
            pair for part in now.parts if isinstance(part, LightRay) for pair in pairwise(part.points)
        )
        content = self.awake and any(self._met(*pair) for pair in stretches) != self.shade
        on, awake = (self.on and self.stays) or content, now.signalled(self.needs)
        return self if (on, awake) == (self.on, self.awake) else replace(self, on=on, awake=awake)

    def _met(self, start: Vector, end: Vector) -> bool:
        along = end - start
        share = min(max(float((self.at - start) @ along) / max(float(along @ along), 1e-12), 0), 1)
        return math.dist(start + share * along, self.at) <= self.size / 2


def make_ray(world: World, values: Values) -> LightRay:
    check_bodies(world, "mirrors", values["mirrors"])
    if not (length := math.hypot(*values["toward"])):
        raise BadInputError("toward: this is no direction. Write one such as [0, 0, 1, 0].")
    values["toward"] /= length
    return LightRay(**values, points=values["at"][None])


def make_target(world: World, values: Values) -> LightTarget:
    return LightTarget(**values)
