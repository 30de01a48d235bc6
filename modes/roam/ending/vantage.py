"""Where the camera goes to look back on a way: high above it, or, under a roof, within the room."""

import math

import numpy as np

from game.roam.camera import Camera
from game.roam.movement import LEVEL, UPWARD
from game.space.axes import Axis, Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD, Pose
from game.space.rotations import rotation
from game.world.scene import Scene
from game.world.trace import Mask, trace

PITCH, ASIDE = math.radians(-36), math.radians(30)
INDOOR_PITCH = math.radians(-18)
HEADINGS, SAMPLES = 12, 12
STRIDE, CLEARANCE, FARTHEST = 0.25, 0.75, 9.0  # cells
HIGHEST_ROOF, CLIMB = 14.0, 4.0
OPENING = 4.7  # cells from sill to lintel, at the most
FRAMED = 0.7  # of a point's distance ahead, by which it may lie to the side


def vantage(world: Scene, way: Matrix, player: Vector) -> Pose:
    """From above it faces as at the start. Indoors it draws back whichever way shows most."""
    heading = Camera.of(world.facing).upright().heading
    frame = Camera(heading @ rotation(Plane.XZ, ASIDE), PITCH).frame
    low, high = way.min(axis=0), way.max(axis=0)
    distance = 10 + 0.55 * float(np.linalg.norm((high - low) * LEVEL))
    above = Pose((low + high) / 2 + UPWARD - distance * frame[:, FORWARD], frame)
    points = way[np.linspace(0, len(way) - 1, SAMPLES).round().astype(int)]
    covered = sum(_clear(world, point, UPWARD, HIGHEST_ROOF) < HIGHEST_ROOF for point in points)
    roofed = covered > SAMPLES / 3  # a door's lintel is no roof
    if not roofed or _shown(world, above, points) > 0.7 * SAMPLES:
        return above

    def drawn_back(start: Vector, angle: float) -> tuple[float, Pose]:
        frame = Camera(heading @ rotation(Plane.XZ, angle), INDOOR_PITCH).frame
        far = max(_clear(world, start, -frame[:, FORWARD], FARTHEST) - CLEARANCE, 0)
        far = _short_of_openings(world, start, -frame[:, FORWARD], far)
        pose = Pose(start - far * frame[:, FORWARD], frame)
        return far * _shown(world, pose, points), pose

    # A player who has climbed is among the rafters, so the camera draws back from lower on the way.
    lower = way[way[:, Axis.Y] < player[Axis.Y] - CLIMB]
    start = lower[-1] + UPWARD if len(lower) else player
    angles = np.linspace(0, math.tau, HEADINGS, endpoint=False)
    return max((drawn_back(start, angle) for angle in angles), key=lambda scored: scored[0])[1]


def _short_of_openings(world: Scene, start: Vector, direction: Vector, most: float) -> float:
    """How far one can go before a window or a doorway, through which the camera would leave the room."""

    def headroom(point: Vector) -> float:
        return _clear(world, point, UPWARD, OPENING) + _clear(world, point, -UPWARD, OPENING)

    least = min(OPENING, headroom(start) - 2 * STRIDE)
    for far in np.arange(0, most + CLEARANCE, 2 * STRIDE).tolist():
        if headroom(start + far * direction) < least:
            return max(float(far) - 2 * CLEARANCE, 0.0)
    return most


def _shown(world: Scene, pose: Pose, points: Matrix) -> int:
    """How many are in view, each from its own slice."""
    count = 0
    for point in points:
        seen = pose.to_view(point)
        if np.abs(seen[:FORWARD]).max() < FRAMED * seen[FORWARD]:
            line, distance = -pose.frame[:, :ANA] @ seen[:ANA], float(np.linalg.norm(seen[:ANA]))
            count += _clear(world, point, line / distance, distance) == distance
    return count


def _clear(world: Scene, start: Vector, direction: Vector, most: float) -> float:
    """How far one can see, up to `most`."""
    hit = trace(world, start, direction, Mask.OPAQUE, most)
    return hit.distance if hit else most
