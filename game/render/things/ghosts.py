"""Which solids leave ghosts, and how strong. Every change is gradual, so that none pops in or out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.render.things.drawables import Solid
from game.render.things.pieces import Pieces, distances
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose
from game.space.polytopes import Indices

GHOST_REACH = 8.0  # cells from the slice
MAX_GHOSTS = 6
GLOW_PREFERENCE = 4.0  # a prize or a key that glows counts as this much nearer
FADE_IN_FROM = 0.6  # a ghost begins when the centre has gone this share of the way to leaving the slice


class Ghost(NamedTuple):
    """The ghost of a solid that is wholly outside the slice."""

    at: Vector  # its centre, brought into the slice
    radius: float
    offset: float  # of its centre toward ana
    strength: float
    solid: Solid


class _Balls(NamedTuple):
    """Balls in the slice, as the eye sees them."""

    centres: Matrix
    radii: Vector
    owners: Indices  # the solid that each stands for


def ghost_opacities(solids: Sequence[Solid], pieces: Pieces, pose: Pose) -> tuple[Vector, list[Ghost]]:
    """The opacity of each piece's ghost, negative toward kata; and the whole ghosts, nearest first."""
    ana = pose.frame[:, ANA]
    in_view = pose.to_view(pieces.at)
    offsets = in_view[:, ANA]
    wanted = np.array([solid.ghost for solid in solids])[pieces.owners]
    if not (wanted & (np.abs(offsets) > FADE_IN_FROM * pieces.inradii)).any():
        return np.zeros(len(offsets)), []
    extents = pieces.extents(np.outer(np.where(offsets > 0, -1, 1), ana))  # toward the slice
    gaps = np.abs(offsets) - extents  # negative while the slice cuts the piece
    sections = _sections_as_balls(pieces, in_view)

    fading_in = np.clip(1 + gaps / (extents * (1 - FADE_IN_FROM)), 0, 1)
    fading_out = np.clip(1 - gaps / GHOST_REACH, 0, 1)
    opacities = wanted * fading_in * fading_out * _clear_of(sections, in_view[:, :3], pieces.owners)

    # From here on there is a row for each solid, whose pieces lie together.
    first_pieces = np.searchsorted(pieces.owners, np.arange(len(solids)))
    strongest = np.maximum.reduceat(opacities, first_pieces)
    outside = np.minimum.reduceat(gaps, first_pieces) > 0
    centres = pose.to_view(np.array([solid.at for solid in solids]))
    remoteness = (np.linalg.norm(centres, axis=1) + np.abs(centres[:, ANA])) / np.maximum(strongest, 1e-6)
    remoteness /= 1 + GLOW_PREFERENCE * np.array([solid.glow for solid in solids])
    shares = _shares_in_a_crowd(remoteness)
    strengths = strongest * shares

    order = remoteness.argsort()
    ghosts = [
        _ghost_of(solids[number], float(centres[number, ANA]), float(strengths[number]), ana)
        for number in order[(outside & (strengths > 0))[order]].tolist()
        if not _hidden_by(sections, centres[number, :3])
    ]
    opacities = _thinned(opacities * shares[pieces.owners], in_view[:, :3], pieces.radii)
    return np.copysign(opacities, offsets), ghosts


def _ghost_of(solid: Solid, offset: float, strength: float, ana: Vector) -> Ghost:
    return Ghost(solid.at - offset * ana, solid.radius, offset, strength, solid)


def _sections_as_balls(pieces: Pieces, in_view: Matrix) -> _Balls:
    """The section of the largest ball in each piece, where it has one, stands in for the piece's own."""
    radii = np.sqrt(np.maximum(pieces.inradii**2 - in_view[:, ANA] ** 2, 0))
    cut = np.flatnonzero(radii)
    return _Balls(in_view[cut, :3], radii[cut], pieces.owners[cut])


def _clear_of(sections: _Balls, centres: Matrix, owners: Indices) -> Vector:
    """0 for a ghost well inside another solid's section, which it would only fringe, and 1 outside."""
    apart = distances(centres, sections.centres) / sections.radii
    apart[owners[:, None] == sections.owners] = np.inf
    clearances: Vector = np.clip(2 * apart.min(axis=1, initial=1) - 1, 0, 1)
    return clearances


def _shares_in_a_crowd(remoteness: Vector) -> Vector:
    """Only the nearest solids have ghosts, and each fades to 0 before the next one takes its place."""
    if len(remoteness) <= MAX_GHOSTS:
        return np.ones(len(remoteness))
    first_left_out = max(float(np.sort(remoteness)[MAX_GHOSTS]), 1e-6)
    return np.clip(3.5 * (1 - remoteness / first_left_out), 0, 1)


def _hidden_by(sections: _Balls, point: Vector) -> bool:
    """Whether the line from the eye to `point` passes through any of them."""
    along = np.clip(sections.centres @ point / max(float(point @ point), 1e-9), 0, 1)
    return bool((np.linalg.norm(sections.centres - np.outer(along, point), axis=1) < sections.radii).any())


def _thinned(opacities: Vector, centres: Matrix, radii: Vector) -> Vector:
    """Fainter where ghosts lie over one another in the picture, so that together they stay translucent."""
    shown = np.flatnonzero(opacities)
    ranges = np.maximum(np.linalg.norm(centres[shown], axis=1), 1e-6)
    directions = centres[shown] / ranges[:, None]
    angular_radii = radii[shown] / ranges
    overlaps = np.exp(-((distances(directions, directions) / angular_radii) ** 2)) @ opacities[shown]
    thinned = opacities.copy()
    thinned[shown] /= np.maximum(overlaps, 1) ** 0.7
    return thinned
