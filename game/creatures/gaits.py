"""How the parts of a body move, in its own frame. The axes are right, up, forward and ana."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.creatures.species import Habit, Role, Species
from game.space.axes import Matrix, Vector
from game.space.frames import FORWARD, RIGHT, UP

BLINK_SECONDS, BLINK_EVERY_SECONDS = 0.14, 3.7
SHUT_EYE_SHARE = 0.3  # of an open eye's radius, that the line of a shut one has


class Stance(NamedTuple):
    """How creatures stand.

    Each field is indexed [creature, 0, 0], and from `moving` on they run from 0 to 1.
    """

    seconds: Matrix
    phase: Matrix  # radians through the gait
    moving: Matrix
    feeding: Matrix
    glad: Matrix
    sitting: Matrix
    startled: Matrix


class _Rig(NamedTuple):
    """What follows from a species' parts. Each array is indexed by part, and then by end."""

    points: Matrix
    leg_swing: Matrix  # cells that a foot swings, negative for the second tetrahedron of feet
    wing_reach: Matrix  # cells from the root of a wing, and likewise of a tail and an ear
    tail_reach: Matrix
    ear_reach: Matrix
    sag: Matrix  # cells that each sinks in sitting
    lifted: Matrix  # 1 for all but the feet
    head: NDArray[np.intp]  # the parts that turn with it
    neck: Vector
    eyes: NDArray[np.intp]
    shut_eyes: Matrix


@cache
def _rig(species: Species) -> _Rig:
    starts, ends, radii, _, _, roles = species.anatomy
    points = np.stack([starts, ends], axis=1)
    x, y, z, w = np.moveaxis(points, 2, 0)

    def reach(role: Role, distances: Matrix) -> Matrix:
        chosen = roles == role
        return np.array(chosen[:, None] * (distances - distances[chosen].min(initial=distances.max())))

    # Eight legs are two tetrahedra, which take turns: four feet are the fewest that can stand in 4D.
    legs = roles == Role.LEG
    middle = z[legs].mean() if legs.any() else 0.0
    turns = np.sign(z - middle) * np.where(np.abs(x) > np.abs(w), 1, -1)
    hip = y[legs].max(initial=0)
    feet = legs[:, None] * (y < hip / 2)
    has_head = (roles == Role.HEAD).any()
    skull = np.argmax(radii * (roles == Role.HEAD) if has_head else radii)
    centre = points[skull].mean(axis=0)
    # A shut eye is a level line, which lies on the face.
    eyes = np.flatnonzero(roles == Role.EYE)
    middles = points[eyes].mean(axis=1)
    outward = (middles - centre) / np.maximum(np.linalg.norm(middles - centre, axis=1, keepdims=True), 1e-6)
    level = outward[:, [FORWARD, UP, RIGHT, 3]] * (1, 0, -1, 0)
    lids = 0.4 * outward[:, None] + 0.65 * level[:, None] * np.array([[-1], [1]])
    front = z[legs].max(initial=0)
    return _Rig(
        points,
        feet * turns * hip,
        reach(Role.WING, np.hypot(x, w)),
        reach(Role.TAIL, -z),
        reach(Role.EAR, y),
        ~feet * 0.5 * hip * np.clip((front - z) / max(2 * (front - middle), 1e-6), 0, 1),
        1.0 - feet,
        np.flatnonzero(np.isin(roles, (Role.HEAD, Role.EYE, Role.EAR)) & has_head),
        centre - radii[skull] * np.array([0, 0.5, 0.4, 0]),
        eyes,
        middles[:, None] + radii[eyes, None, None] * lids,
    )


def move_parts(species: Species, stance: Stance) -> tuple[Matrix, Matrix]:
    """Points, indexed by creature, part and end; and the radii of the parts."""
    rig, (seconds, phase, moving, feeding, glad, sitting, startled) = _rig(species), stance
    points = np.repeat(rig.points[None], len(seconds), axis=0)
    radii = np.repeat(species.anatomy.radii[None], len(seconds), axis=0)
    shut = np.flatnonzero(seconds % BLINK_EVERY_SECONDS < BLINK_SECONDS)
    if len(shut):
        points[shut[:, None], rig.eyes] = rig.shut_eyes
        radii[shut[:, None], rig.eyes] *= SHUT_EYE_SHARE

    x, y, z, _ = np.moveaxis(points, 3, 0)
    swing, lift = moving * np.sin(phase), moving * np.cos(phase)
    z += 0.5 * rig.leg_swing * swing
    y += np.maximum(0.35 * rig.leg_swing * lift, 0)
    # A wave runs out along each wing, and back along the tail.
    beat = phase + (1 - moving) * 3 * seconds
    y += 0.65 * rig.wing_reach * np.sin(beat - rig.wing_reach / max(rig.wing_reach.max(), 1e-6))
    lag = 1.5 * rig.tail_reach / max(rig.tail_reach.max(), 1e-6)
    if species.habit is Habit.DRIFT:
        y += 0.22 * rig.tail_reach * np.sin(beat - lag)
    elif species.habit is Habit.SWIM:
        x += 0.45 * rig.tail_reach * np.sin(beat - lag)
    else:
        wag = (1 - glad) * 0.35 * np.sin(3.5 * seconds - lag) + glad * 0.7 * np.sin(17 * seconds - lag)
        x += rig.tail_reach * wag
    # Ears lie back at speed and in fright, flop with each step, and twitch now and then.
    z -= rig.ear_reach * (0.3 * moving + 0.15 * lift + 0.5 * startled)
    x += rig.ear_reach * (x > 0) * 0.4 * np.maximum(np.sin(1.3 * seconds), 0) ** 60

    at_ease = (1 - moving) * (1 - feeding)
    nod = feeding * (0.85 + 0.08 * np.sin(7 * seconds)) - 0.3 * np.maximum(sitting, glad) + 0.05 * swing
    glance = (
        at_ease * (1 - sitting) * 0.4 * np.clip(2 * np.sin(0.7 * seconds), -1, 1) * np.sin(0.23 * seconds)
    )
    tilt = at_ease * (0.06 + 0.2 * sitting) * np.clip(3 * np.sin(0.9 * seconds), -1, 1)
    head = points[:, rig.head] - rig.neck
    for angle, first, second in ((tilt, RIGHT, UP), (nod, UP, FORWARD), (glance, FORWARD, RIGHT)):
        turned = (head[..., first] + 1j * head[..., second]) * np.exp(1j * angle)
        head[..., first], head[..., second] = turned.real, turned.imag
    points[:, rig.head] = head + rig.neck * (1 - feeding[..., None] * (0, 0.42, -0.12, 0))

    breath = 0.008 * np.sin(2.4 * seconds)
    hop = species.bounce * moving * np.abs(np.sin(phase / 2))
    y += hop * (0.6 + 0.4 * rig.lifted) + breath * rig.lifted - sitting * rig.sag
    return points, radii
