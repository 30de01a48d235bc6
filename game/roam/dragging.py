"""Where the free cursor puts a body, and how it sets one moving.

A cursor gives two coordinates of four. The wheel gives the third, and the depth is the one at which the body
was grabbed until it comes near a box, whose depth it then takes. So stacks and rows need no aim in depth.
"""

import math
from collections.abc import Sequence

import numpy as np

from game.physics.carrying import PLANE_INDICES
from game.roam.bodies import LiveBody
from game.roam.lifting import half_sides, is_box, stands_level, underside
from game.roam.movement import LEVEL, UPWARD
from game.space.axes import Axis, Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.world.scene import Scene
from game.world.trace import Mask, trace

MIN_FORWARD = 0.2  # of a ray's direction, so that one that looks straight down still meets the plane
CLEARANCE_CELLS = 0.04
HOVER_CELLS = 0.15  # over other boxes, while it is held
NEIGHBOUR_CELLS = 0.9  # between two boxes on the screen, within which one takes the other's depth
PATH_STEP_CELLS = 0.15
MAX_PATH_STEPS = 80
TOSS_SPEED, TOSS_LOFT = 9.0, 2.5  # cells a second
ROLL_SPEED, HOP_SPEED, TIP_SPEED = 4.0, 5.5, 1.1  # of a push, in cells a second
HOP_SPIN = 11.0  # radians a second
THIN = 0.4  # of its height: a standing box whose shortest edge is under this is tipped, as a domino


def on_plane(direction: Vector, depth: float) -> Vector:
    """Where a ray from the eye meets the upright plane at `depth`, in the level frame."""
    return np.array(direction * depth / max(direction[FORWARD], MIN_FORWARD))


def righted(live: LiveBody) -> Matrix:
    """A box that has fallen over stands as it began, and so does a body of several parts."""
    began = live.body.frame
    if len(live.body.parts) > 1 or (is_box(live.body) and live.frame[Axis.Y] @ began[Axis.Y] < 0.999):
        return began
    return live.frame


def level_boxes(bodies: Sequence[LiveBody], held: LiveBody) -> list[LiveBody]:
    """The boxes that `held` can be lined up with or stacked on."""
    boxes = (live for live in bodies if live is not held and is_box(live.body))
    return [live for live in boxes if stands_level(live.frame)]


def neighbour_depth(
    bodies: Sequence[LiveBody], held: LiveBody, origin: Vector, level: Matrix, direction: Vector
) -> float | None:
    """The depth of the nearest resting box which the ray passes through, beside or just over."""
    own = half_sides(held.body, level.T @ held.frame) if is_box(held.body) else np.full(4, held.body.radius)
    found = []
    for live in level_boxes(bodies, held):
        seen, half = (live.at - origin) @ level, half_sides(live.body, level.T @ live.frame)
        miss, reach = on_plane(direction, seen[FORWARD]) - seen, half + own + NEIGHBOUR_CELLS
        beside = abs(miss[RIGHT]) < reach[RIGHT] and -half[UP] < miss[UP] < reach[UP] + own[UP]
        would_hit = not is_box(held.body) and (np.abs(miss) < half + own)[[RIGHT, UP]].all()
        # One that moves may be moving because `held` pushes it, and to follow it would push it for ever.
        if beside and live.asleep and not would_hit and seen[FORWARD] > 1 and abs(seen[ANA]) < reach[ANA]:
            found.append((math.hypot(miss[RIGHT], miss[UP] / 2, seen[ANA]), float(seen[FORWARD])))
    return min(found)[1] if found else None


def above_ground(scene: Scene, held: LiveBody, frame: Matrix, origin: Vector, place: Vector) -> Vector:
    """A place that would be under the ground is raised onto it."""
    height = underside(held.body, frame) + CLEARANCE_CELLS
    start = np.where(UPWARD, max(min(origin[Axis.Y], held.at[Axis.Y] + 1), place[Axis.Y]), place)
    hit = trace(scene, start, -UPWARD, Mask.OPAQUE, start[Axis.Y] - place[Axis.Y] + height)
    return np.array(start + (height - hit.distance) * UPWARD) if hit else place


def over_boxes(
    bodies: Sequence[LiveBody], held: LiveBody, frame: Matrix, place: Vector, margin: float
) -> tuple[Vector, Vector]:
    """Where a box should make for next, and where it will end: above all others that are within `margin`."""
    boxes = [live for live in level_boxes(bodies, held) if not _is_over(live, held)]
    if not (boxes and is_box(held.body)):
        return place, place
    centres = np.array([live.at for live in boxes])
    apart = np.array([half_sides(live.body, live.frame) for live in boxes]) + half_sides(held.body, frame)
    steps = min(MAX_PATH_STEPS, 2 + int(math.dist(held.at, place) / PATH_STEP_CELLS))
    path = np.linspace(held.at, place, steps)
    under = (np.abs(path[:, None] - centres) * LEVEL < apart + margin).all(axis=2)
    tops = np.where(under, centres[:, Axis.Y] + apart[:, Axis.Y] + CLEARANCE_CELLS, -np.inf).max(axis=1)
    too_low = np.flatnonzero(tops > held.at[Axis.Y] + CLEARANCE_CELLS)
    stop = path[max(0, too_low[0] - 1)] if len(too_low) else place  # it waits short of them while it rises
    lift = HOVER_CELLS if margin > 0 else 0.0
    waypoint = np.where(UPWARD, max(place[Axis.Y], tops.max() + lift), stop)
    return waypoint, np.where(UPWARD, max(place[Axis.Y], tops[-1]), place)


def _is_over(live: LiveBody, held: LiveBody) -> bool:
    """Whether it stands on `held`, perhaps by way of others."""
    offset = live.at - held.at
    return bool(offset[Axis.Y] > 0 and (np.abs(offset) * LEVEL < half_sides(live.body, live.frame)).all())


def toss(ray: Vector, gravity: float) -> Vector:
    return np.array(TOSS_SPEED * ray + (TOSS_LOFT if gravity > 0 else 0) * UPWARD)


def tumble(live: LiveBody, velocity: Vector) -> Vector:
    """The spin of a flung body: end over end, and also through w, so that a die can land on any cell."""
    if live.body.parts[0].polytope is None:
        return np.zeros(6)
    speed = float(np.linalg.norm(velocity))
    return 0.7 * _wedge(UPWARD, velocity) + 0.6 * speed * _scattered_spin(live)


def push(live: LiveBody, bodies: Sequence[LiveBody], ray: Vector, gravity: float) -> tuple[Vector, Vector]:
    """A velocity and a spin. A domino tips toward its neighbours, a die hops, and all else moves away."""
    part, one_part = live.body.parts[0], len(live.body.parts) == 1
    if gravity <= 0:
        return ROLL_SPEED / 2 * ray, live.body.spin
    height = 2 * underside(live.body, live.frame)
    if is_box(live.body) and part.size.min() < THIN * height:
        way = live.frame @ part.frame[:, part.size.argmin()]
        leads = [(each.at - live.at) @ way for each in bodies if math.dist(each.at, live.at) < 2 * height]
        way = way * math.copysign(1, float(np.sign(np.round(leads, 1)).sum()) or float(way @ ray))
        return TIP_SPEED * way, 2 * TIP_SPEED / height * _wedge(UPWARD, way)
    if one_part and part.polytope:
        return HOP_SPEED * UPWARD, HOP_SPIN * _scattered_spin(live)
    away = ray * LEVEL
    spin = np.zeros(6) if one_part else live.body.spin
    return ROLL_SPEED * away / max(float(np.linalg.norm(away)), 1e-9), spin


def _wedge(start: Vector, toward: Vector) -> Vector:
    """The spin that carries one vector toward another."""
    return np.array((np.outer(start, toward) - np.outer(toward, start))[PLANE_INDICES])


def _scattered_spin(live: LiveBody) -> Vector:
    """A unit spin that no player can foresee, but that follows from the body's place, so that runs replay."""
    spin = np.sin(1e4 * float(live.at.sum()) * np.arange(1, 7) + np.arange(6))
    return np.array(spin / np.linalg.norm(spin))
