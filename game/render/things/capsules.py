"""Capsules as the rows that things/capsule.vert reads. Those that cannot show are left out here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.things.drawables import Capsules
from game.render.things.ghosts import FADE_IN_FROM, GHOST_REACH
from game.render.things.rows import SHADOW_SPREAD
from game.space.axes import Axis, Matrix, Vector
from game.space.frames import ANA, FORWARD, Pose

# A row: both ends as the eye sees them; colour and radius; glow; and three numbers that only a ghost has.
START, END, COLOUR = slice(0, 4), slice(4, 8), slice(8, 11)
RADIUS, GLOW, GHOST, GHOST_DEPTH, IS_OUTLINE = range(11, 16)
ROW_WIDTH = 16
FLATTENED_SHAPE = [0, 1, 2, 4, 5, 6, RADIUS]  # the columns that a ghost keeps

HALO_FROM_GLOW = 0.5  # what glows less is only bright
HALO_RADII = 8.0  # a halo is this many times as wide as its capsule
MAX_HALO_CELLS = 1.6  # beyond the capsule
MAX_SHADOW_RADIUS_CELLS = 2.5  # a shadow is flat, and a wider one would float over uneven ground
SHADOW_REACH_CELLS = 48.0
SHADOW_DARKNESS = 0.8
MAX_GHOST_BODIES = 12
MAX_GHOST_STRENGTH = 2.0  # one that asks for more stays this strong for longer as it leaves


class CapsuleRows(NamedTuple):
    sections: Matrix
    haloes: Matrix
    ghosts: Matrix
    shadows: Matrix  # as things/shadow.vert reads them


def capsule_rows(drawables: Sequence[Capsules], pose: Pose, lens: Vector) -> CapsuleRows:
    """`lens` is as in common/projection.glsl."""
    capsules = joined(drawables)
    rows = np.zeros((len(capsules.radii), ROW_WIDTH))
    rows[:, START] = pose.to_view(capsules.starts)
    rows[:, END] = pose.to_view(capsules.ends)
    rows[:, COLOUR] = capsules.colours
    rows[:, RADIUS] = capsules.radii
    rows[:, GLOW] = capsules.glows
    starts, ends, radii = rows[:, START], rows[:, END], capsules.radii
    # How far each one's middle line lies outside the view, and outside the slice.
    sides = _sides_of_view(lens)
    outside = np.minimum(starts @ sides, ends @ sides).max(axis=1)
    lowest, highest = np.minimum(starts[:, ANA], ends[:, ANA]), np.maximum(starts[:, ANA], ends[:, ANA])
    away = np.maximum(outside, np.maximum(lowest, -highest))

    sections = rows[away < radii]
    middles = sections[:, START] + sections[:, END]
    halo_radii = np.minimum(HALO_RADII * radii, radii + MAX_HALO_CELLS)
    return CapsuleRows(
        sections[np.argsort(-np.vecdot(middles, middles))],  # their soft edges blend with what is behind
        rows[(away < halo_radii) & (capsules.glows > HALO_FROM_GLOW) & (radii > 0)],
        _ghost_rows(rows, capsules, lowest - radii, highest + radii, outside < radii),
        _shadow_rows(capsules.shadows, pose),
    )


def joined(drawables: Sequence[Capsules]) -> Capsules:
    """The drawables as one, whose `bodies` are given and differ from each drawable to the next."""
    numbers = [np.arange(len(each.radii)) if each.bodies is None else each.bodies for each in drawables]
    bodies = np.concatenate([len(numbers) * each + index for index, each in enumerate(numbers)])
    names = ("starts", "ends", "radii", "colours", "glows", "ghosts", "shadows")
    arrays = {name: np.concatenate([getattr(each, name) for each in drawables]) for name in names}
    return Capsules(**arrays, bodies=bodies)


def _sides_of_view(lens: Vector) -> Matrix:
    """A column for each of the four planes that bound the view: its outward unit normal."""
    across, up = lens
    normals = np.array([(across, 0, -1, 0), (-across, 0, -1, 0), (0, up, -1, 0), (0, -up, -1, 0)]).T
    sides: Matrix = normals / np.linalg.norm(normals, axis=0)
    return sides


def _ghost_rows(
    rows: Matrix, capsules: Capsules, lows: Vector, highs: Vector, in_view: NDArray[np.bool_]
) -> Matrix:
    """Each body's fill and then its outline. `lows` and `highs` bound each capsule toward ana.

    A whole body is drawn at one depth, where the first pixel to come keeps out the rest. So no two of its
    capsules blend, and an outline shows only outside them all.
    """
    assert capsules.bodies is not None
    if not (in_view & (capsules.ghosts > 0)).any():
        return rows[:0]
    is_first = np.diff(capsules.bodies, prepend=-1) != 0
    firsts, owners = np.flatnonzero(is_first), is_first.cumsum() - 1
    low, high = np.minimum.reduceat(lows, firsts), np.maximum.reduceat(highs, firsts)
    offsets, extents = (high + low) / 2, np.maximum((high - low) / 2, 1e-6)
    gaps = np.abs(offsets) - extents
    fading_in = np.clip(1 + gaps / (extents * (1 - FADE_IN_FROM)), 0, 1)
    strengths = (
        fading_in * np.clip(1 - gaps / GHOST_REACH, 0, 1) * np.maximum.reduceat(capsules.ghosts, firsts)
    )
    strengths = np.minimum(strengths, MAX_GHOST_STRENGTH) * np.logical_or.reduceat(in_view, firsts)
    ahead = np.minimum(rows[:, FORWARD], rows[:, END][:, FORWARD]) - capsules.radii
    depths = np.minimum.reduceat(ahead, firsts)
    if np.count_nonzero(strengths) > MAX_GHOST_BODIES:  # each fades before the next takes its place
        remoteness = np.where(strengths > 0, np.abs(depths) + 2 * np.abs(offsets), np.inf)
        strengths *= np.clip(3.5 * (1 - remoteness / max(np.sort(remoteness)[MAX_GHOST_BODIES], 1e-6)), 0, 1)

    chosen = np.flatnonzero((strengths[owners] > 0) & in_view & (capsules.ghosts > 0) & (capsules.radii > 0))
    # Copies toward ana and kata often fall on one another.
    flattened = np.rint(256 * rows[chosen][:, FLATTENED_SHAPE]).astype(np.int64)
    chosen = chosen[np.unique(flattened @ 40503 ** np.arange(len(FLATTENED_SHAPE)), return_index=True)[1]]
    fills, bodies = rows[chosen], owners[chosen]
    fills[:, GHOST] = np.copysign(strengths, offsets)[bodies]
    fills[:, GHOST_DEPTH] = depths[bodies]
    outlines = fills.copy()
    outlines[:, IS_OUTLINE] = 1
    both, bodies = np.vstack([fills, outlines]), np.tile(bodies, 2)
    # Within a body the nearest comes first, so that its face shows.
    middles = (both[:, START] + both[:, END])[:, :ANA] / 2
    nearness = np.linalg.norm(middles, axis=1) - 0.3 * both[:, RADIUS]
    return both[np.lexsort((nearness, both[:, IS_OUTLINE], bodies, -both[:, GHOST_DEPTH]))]


def _shadow_rows(shadows: Matrix, pose: Pose) -> Matrix:
    """The rows of shadows, each of which is that of a ball resting on the ground."""
    seen, radii = pose.to_view(shadows[:, :4]), shadows[:, 4]
    shown = (np.abs(seen[:, ANA]) < SHADOW_SPREAD * radii) & (radii <= MAX_SHADOW_RADIUS_CELLS)
    shown &= (seen[:, FORWARD] > -SHADOW_SPREAD * radii) & (np.vecdot(seen, seen) < SHADOW_REACH_CELLS**2)
    up, radii = np.eye(4)[Axis.Y], radii[shown, None]
    rows = np.tile(
        np.concatenate([(0, 0, SHADOW_DARKNESS, 1), np.zeros(4), up, np.zeros(4), np.eye(4).ravel()]),
        radii.shape,
    )
    rows[:, :2] = radii
    rows[:, 4:8] = shadows[shown, :4] + radii * up
    return rows
