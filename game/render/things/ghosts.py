"""Which solids leave ghosts, and how strong. Every change is gradual, so that none pops in or out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.render.things.drawables import Solid
from game.render.things.pieces import Pieces, distances
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose

GHOST_REACH = 8.0  # cells from the slice
MAX_GHOSTS = 14
FIRST_SIGN = 0.6  # a ghost begins when the centre is this far toward leaving the slice


class Ghost(NamedTuple):
    """Of a solid that is wholly outside the slice."""

    at: Vector  # its centre, brought into the slice
    radius: float
    offset: float  # of its centre toward ana
    strength: float
    solid: Solid


def haunt(solids: Sequence[Solid], pieces: Pieces, pose: Pose) -> tuple[Vector, list[Ghost]]:
    """The strength of each piece's ghost, negative toward kata; and the whole ghosts, nearest first."""
    ana = pose.frame[:, ANA]
    offsets = (pieces.at - pose.eye) @ ana
    reaches = pieces.reaches(np.outer(np.where(offsets > 0, -1, 1), ana))
    gaps = np.abs(offsets) - reaches
    leaving = np.clip(1 + gaps / (reaches * (1 - FIRST_SIGN)), 0, 1)
    wanted = np.array([solid.ghost for solid in solids])[pieces.owners]
    strengths = wanted * leaving * np.clip(1 - gaps / GHOST_REACH, 0, 1)
    seen = pose.to_view(pieces.at)
    # The largest ball in a piece stands in for it. A ghost inside another's section would only fringe it.
    cores = np.sqrt(np.maximum(pieces.inradii**2 - offsets**2, 0))
    present = np.flatnonzero(cores)
    apart = distances(seen[:, :3], seen[present, :3]) / cores[present]
    apart[pieces.owners[:, None] == pieces.owners[present]] = np.inf
    strengths *= np.clip(2 * apart.min(axis=1, initial=1) - 1, 0, 1)

    # In a crowd only the nearest show, and each fades before the next one takes its place.
    firsts = np.searchsorted(pieces.owners, np.arange(len(solids)))
    hiders = seen[present, :3], cores[present]
    seen = pose.to_view(np.array([solid.at for solid in solids]))
    strongest = np.maximum.reduceat(strengths, firsts)
    remoteness = (np.linalg.norm(seen, axis=1) + np.abs(seen[:, ANA])) / np.maximum(strongest, 1e-6)
    order = remoteness.argsort()
    shares = np.ones(len(solids))
    if len(solids) > MAX_GHOSTS:
        shares = np.clip(6 * (1 - remoteness / max(remoteness[order[MAX_GHOSTS]], 1e-6)), 0, 1)

    gone = (np.minimum.reduceat(gaps, firsts) > 0) & (strongest * shares > 0)
    ghosts = [
        Ghost(
            solids[number].at - seen[number, ANA] * ana,
            max(float(np.linalg.norm(part.at)) + part.radius for part in solids[number].parts),
            float(seen[number, ANA]),
            float(strongest[number] * shares[number]),
            solids[number],
        )
        for number in order[gone[order]].tolist()
        if not _hidden(seen[number, :3], *hiders)
    ]
    strengths *= shares[pieces.owners]
    return np.copysign(_thinned(strengths, pieces, pose), offsets), ghosts


def _hidden(point: Vector, centres: Matrix, radii: Vector) -> bool:
    """Whether the line from the eye to `point` passes through any of these balls."""
    along = np.clip(centres @ point / max(float(point @ point), 1e-9), 0, 1)
    return bool((np.linalg.norm(centres - np.outer(along, point), axis=1) < radii).any())


def _thinned(strengths: Vector, pieces: Pieces, pose: Pose) -> Vector:
    """Fainter where ghosts lie over one another in the picture, so that together they stay a veil."""
    shown, thinned = np.flatnonzero(strengths), strengths.copy()
    seen = pose.to_view(pieces.at[shown])[:, :3]
    spans = np.maximum(np.linalg.norm(seen, axis=1), 1e-6)
    ways, widths = seen / spans[:, None], pieces.radii[shown] / spans
    crowds = np.exp(-((distances(ways, ways) / widths) ** 2)) @ strengths[shown]
    thinned[shown] /= np.maximum(crowds, 1) ** 0.7
    return thinned
