"""A hand and a knot, made of round rods in four dimensions."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Matrix

ROPE_RADIUS = 0.062  # its radius
ROPE_SEGMENTS = 180
LIFTED_STRAND_ANGLE = 0.2  # how far round the loop, in radians, lies the strand that is lifted
# From the wrist to each finger's tip, with the thumb first. The palm faces +z.
FINGERS = (
    ((0.02, -0.55), (0.27, -0.34), (0.47, -0.15), (0.62, 0.06)),
    ((0.06, -0.55), (0.17, 0.05), (0.24, 0.40), (0.29, 0.70)),
    ((-0.02, -0.55), (0.00, 0.09), (0.01, 0.48), (0.02, 0.82)),
    ((-0.10, -0.55), (-0.16, 0.06), (-0.21, 0.42), (-0.25, 0.73)),
    ((-0.17, -0.55), (-0.31, -0.02), (-0.42, 0.25), (-0.50, 0.48)),
)
THICKNESS = (0.135, 0.105, 0.082, 0.07)
CURL = (0.0, 0.0, 0.07, 0.2)


@dataclass(frozen=True, eq=False)
class Capsules:
    ends: Matrix  # two points for each rod
    radii: Matrix  # at each end
    marked: NDArray[np.bool_]  # the rods that are fingernails

    def turned(self, pose: Matrix) -> "Capsules":
        whole = np.eye(4)
        whole[: len(pose), : len(pose)] = pose
        return replace(self, ends=self.ends @ whole.T)


def hand(flat: bool = False, right: bool = False) -> Capsules:
    """A hand seen from the back. A flat one has no palm, so only its thumb tells left from right."""
    rods = [((x, -0.85, 0.0, 0.12), (x, -0.55, 0.0, 0.13)) for x in (-0.13, -0.05, 0.03)]
    nails = []
    for finger in FINGERS:
        joints = [(x, y, 0.0 if flat else z, r) for (x, y), z, r in zip(finger, CURL, THICKNESS, strict=True)]
        rods += pairwise(joints)
        knuckle, tip = np.array(joints[2:])
        ends = [(*(tip + share * (knuckle - tip) - (0, 0, 0.05, 0))[:3], 0.05) for share in (0.16, 0.02)]
        if not flat:
            nails.append(ends)
    table = np.array([*rods, *nails])
    ends = table * (-1 if right else 1, 1, 1, 0)
    return Capsules(ends, table[..., 3], np.arange(len(table)) >= len(rods))


def knot(lift: float, pull: float) -> Capsules:
    """A trefoil with one strand lifted ana. Pulling sinks that strand past the one under it, and then
    draws the loop out into a ring.
    """
    sunk = min(pull / 0.5, 1) ** 2
    drawn = max(2 * pull - 1, 0)
    t = np.linspace(0, 2 * np.pi, ROPE_SEGMENTS + 1)
    plan = (1 + 1.3 * drawn) * np.exp(1j * t) - 2 * (1 - drawn) * np.exp(-2j * t)
    # With one top and one bottom the rope is no knot, and the plan can open without a touch.
    height = (1 - sunk) * np.sin(3 * t) - sunk * 2 * np.cos(t - np.pi / 6)
    strand = np.clip(1.5 - np.abs(np.angle(np.exp(1j * (t - LIFTED_STRAND_ANGLE)))) / 0.6, 0, 1)
    points = np.column_stack([plan.imag, plan.real, height, 1.1 * lift * strand**2 * (3 - 2 * strand)]) / 3.2
    ends = np.stack([points[:-1], points[1:]], axis=1)
    return Capsules(ends, np.full((ROPE_SEGMENTS, 2), ROPE_RADIUS), np.zeros(ROPE_SEGMENTS, bool))


def clearance(rope: Capsules) -> float:
    """The least gap between two parts of a loop that are not neighbours. Below 0 they would overlap."""
    points = rope.ends[:, 0]
    first, second = np.triu_indices(len(points), len(points) // 8)
    apart = second - first < len(points) - len(points) // 8
    return float(np.linalg.norm(points[first[apart]] - points[second[apart]], axis=1).min() - 2 * ROPE_RADIUS)
