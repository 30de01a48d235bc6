"""The moves that a film of a shape can show. Each takes how far the film has got, from 0 to 1."""

from collections.abc import Iterable

from game.lab.specimens import Slice
from game.space.axes import Matrix, Plane
from game.space.rotations import ease
from game.space.turns import compose_rotations

SWEEP_MARGIN = 0.03  # of the shape's depth, by which the cut begins before it and ends past it


def passing_through(found: Slice, progress: float) -> Slice:
    """The slice in the same pose, on its way from just before the shape to just past it."""
    low, high = found.specimen.offset_range(found.pose)
    along = progress * (1 + 2 * SWEEP_MARGIN) - SWEEP_MARGIN
    return found.specimen.slice(found.pose, low + (high - low) * along)


def rotated(pose: Matrix, angles: Iterable[tuple[Plane, float]], progress: float) -> Matrix:
    """The pose on its way through these angles, which are about the viewer's axes."""
    for plane, angle in reversed(list(angles)):
        pose = compose_rotations({plane: angle * progress}, len(pose)) @ pose
    return pose


def with_pauses(progress: float) -> float:
    """Progress that waits a moment at the start, and a little longer at the end."""
    return ease(1.3 * progress - 0.1)
