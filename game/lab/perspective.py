"""The projection from four dimensions to three, which pictures and printed wire frames share."""

from game.space.axes import Matrix

EYE_4D = 2.0  # how far back along w the eye is from a shape, in radii
NET_EYE = 3.4  # the same for a net, in edges: far enough back for the lid to swing past it


def in_perspective(points: Matrix, distance: float) -> Matrix:
    """The points projected from four dimensions to three, for an eye that far back along w."""
    return points[..., :3] * (distance / (distance + points[..., 3:]))
