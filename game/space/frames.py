"""Camera frames: rotations whose columns are right, up, forward and ana."""

import math
from collections.abc import Callable
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.space.axes import Axis, Matrix, Plane, Vector
from game.space.rotations import rotation

RIGHT, UP, FORWARD, ANA = range(4)


class Pose(NamedTuple):
    eye: Vector
    frame: Matrix

    def to_view(self, point: Vector) -> Vector:
        """A point's offset to the right, upward, forward and ana."""
        return (point - self.eye) @ self.frame

    def toward(self, other: "Pose", amount: float) -> "Pose":
        """The linear interpolation to a pose that is close by."""
        frame = self.frame + (other.frame - self.frame) * amount
        return Pose(self.eye + (other.eye - self.eye) * amount, orthonormalised(orthonormalised(frame)))


def is_orthonormal(matrix: Matrix, tolerance: float = 1e-3) -> bool:
    """Whether a matrix, or each of a stack, is a rotation or a reflection, to within a file's rounding."""
    return np.allclose(matrix.swapaxes(-1, -2) @ matrix, np.eye(4), atol=tolerance)


def is_rotation(matrix: Matrix) -> bool:
    return is_orthonormal(matrix) and bool(np.linalg.det(matrix) > 0)


def orthonormalised(frame: Matrix) -> Matrix:
    """A nearly true frame with its error squared: one Newton step toward the nearest rotation."""
    return 1.5 * frame - 0.5 * frame @ frame.T @ frame


@cache
def aligned_frames() -> NDArray[np.float64]:
    """The 192 rotations that map a tesseract onto itself."""
    signed = [
        np.eye(4)[:, order] * signs
        for order in permutations(range(4))
        for signs in product((1, -1), repeat=4)
    ]
    return np.array([frame + 0.0 for frame in signed if np.linalg.det(frame) > 0])


def nearest_aligned(frame: Matrix) -> Matrix:
    frames = aligned_frames()
    return np.array(frames[np.tensordot(frames, frame).argmax()])


def tilt(frame: Matrix) -> float:
    """The angle between the section and the nearest aligned one: 0 to 60 degrees, in radians."""
    return math.acos(min(1.0, max(map(abs, frame[:, ANA].tolist()))))


def rotation_between(source: Vector, target: Vector, spare: Vector) -> Matrix:
    """The least rotation that takes one unit vector to another; by way of `spare` if nearly opposite."""
    cos = float(source @ target)
    if cos < -0.99:  # dividing by 1 + cos would blow up every rounding error
        half_turn = np.eye(4) - 2 * np.outer(source, source) - 2 * np.outer(spare, spare)
        return rotation_between(-source, target, spare) @ half_turn
    both = source + target
    return np.eye(4) - np.outer(both, both) / (1 + cos) + 2 * np.outer(target, source)


def levelled(frame: Matrix) -> Matrix:
    """The nearest frame whose up is the world's."""
    level = rotation_between(frame[:, UP], np.eye(4)[Axis.Y], frame[:, RIGHT]) @ frame
    level[Axis.Y] = level[:, UP] = np.eye(4)[Axis.Y]
    return level


def straightened(frame: Matrix) -> Matrix:
    """The nearest frame whose section lies along the axes, however it is turned within that section."""
    axis = np.abs(frame[:, ANA]).argmax()
    hidden = np.eye(4)[axis] * np.sign(frame[axis, ANA])
    straight = rotation_between(frame[:, ANA], hidden, frame[:, RIGHT]) @ frame
    straight[axis] = 0
    straight[:, ANA] = hidden
    return straight


def slerp(start: Matrix, end: Matrix) -> tuple[Callable[[float], Matrix], float]:
    """The shortest steady turn from one frame to another, for 0 to 1, and its larger angle."""
    from scipy.linalg import schur

    # Any 4D rotation turns two perpendicular planes. The real Schur form lists them as 2x2 blocks,
    # but shows a plane that turns by 0 or 180 degrees as two separate entries of 1 or -1.
    form, basis = schur(start.T @ end)
    paired = [n + k for n in range(3) if form[n + 1, n] for k in (0, 1)]
    order = paired + sorted(set(range(4)) - set(paired), key=lambda n: form[n, n])
    form, basis = form[np.ix_(order, order)], basis[:, order]
    first, second = math.atan2(form[1, 0], form[0, 0]), math.atan2(form[3, 2], form[2, 2])

    def at(progress: float) -> Matrix:
        if progress >= 1:
            return end
        return (
            start
            @ basis
            @ rotation(Plane.XY, first * progress)
            @ rotation(Plane.ZW, second * progress)
            @ basis.T
        )

    return at, max(abs(first), abs(second))


def parse_turns(text: str) -> Matrix:
    """The frame for a text such as `xw=30,zw=-20`: degrees, each in the frame left by those before."""
    frame = np.eye(4)
    for plane, degrees in parse_angles(text):
        frame = frame @ rotation(plane, math.radians(math.fmod(degrees, 360)))
    return frame


def parse_angles(text: str) -> list[tuple[Plane, float]]:
    """The planes and the degrees in a text such as `xw=30,zw=-20`."""
    angles = []
    for part in filter(str.strip, text.split(",")):
        name, _, degrees = part.upper().partition("=")
        name = name.strip()
        try:
            # `wx` carries w toward x, which is `xw` backward.
            plane, sign = (Plane[name], 1) if name in Plane.__members__ else (Plane[name[::-1]], -1)
            angles.append((plane, sign * float(degrees)))
            if not math.isfinite(float(degrees)):
                raise ValueError(degrees)
        except (KeyError, ValueError):
            raise BadInputError(
                f"the turn '{part}' is not a plane (xy xz xw yz yw zw) and degrees. Write it as xw=30,zw=-20."
            ) from None
    return angles


def format_turns(frame: Matrix) -> str:
    """The inverse of `parse_turns`. Each Givens rotation clears one entry below the diagonal."""
    turns = []
    for plane in Plane:
        first, second = plane.value
        angle = math.atan2(frame[second, first], frame[first, first])
        frame = rotation(plane, -angle) @ frame
        if degrees := round(math.degrees(angle), 10):
            turns.append(f"{plane}={degrees:.13g}")
    return ",".join(turns)
