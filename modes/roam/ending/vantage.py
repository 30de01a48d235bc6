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

PITCH = math.radians(-36)
YAW = math.radians(30)
INDOOR_PITCH = math.radians(-18)
HEADINGS = 12
SAMPLES = 12
STEP_CELLS = 0.25
CLEARANCE_CELLS = 0.75
MAX_DISTANCE_CELLS = 9.0
MAX_ROOF_CELLS = 14.0
CLIMB_CELLS = 4.0
MAX_OPENING_CELLS = 4.7  # from sill to lintel, at the most
MAX_SIDE_RATIO = 0.7  # of a point's distance ahead, by which it may lie to the side


def vantage(scene: Scene, route: Matrix, player: Vector) -> Pose:
    """A pose that shows the route.

    From above it faces as at the start. Indoors it draws back whichever way shows most.
    """
    heading = Camera.of(scene.facing).upright().heading
    frame = Camera(heading @ rotation(Plane.XZ, YAW), PITCH).frame
    low, high = route.min(axis=0), route.max(axis=0)
    distance = 10 + 0.55 * float(np.linalg.norm((high - low) * LEVEL))
    above = Pose((low + high) / 2 + UPWARD - distance * frame[:, FORWARD], frame)
    points = route[np.linspace(0, len(route) - 1, SAMPLES).round().astype(int)]
    covered = sum(_clear(scene, point, UPWARD, MAX_ROOF_CELLS) < MAX_ROOF_CELLS for point in points)
    roofed = covered > SAMPLES / 3  # a door's lintel is no roof
    if not roofed or _count_visible(scene, above, points) > 0.7 * SAMPLES:
        return above

    def drawn_back(start: Vector, angle: float) -> tuple[float, Pose]:
        frame = Camera(heading @ rotation(Plane.XZ, angle), INDOOR_PITCH).frame
        far = max(_clear(scene, start, -frame[:, FORWARD], MAX_DISTANCE_CELLS) - CLEARANCE_CELLS, 0)
        far = _short_of_openings(scene, start, -frame[:, FORWARD], far)
        pose = Pose(start - far * frame[:, FORWARD], frame)
        return far * _count_visible(scene, pose, points), pose

    # A player who has climbed is among the rafters, so the camera draws back from lower on the way.
    lower = route[route[:, Axis.Y] < player[Axis.Y] - CLIMB_CELLS]
    start = lower[-1] + UPWARD if len(lower) else player
    angles = np.linspace(0, math.tau, HEADINGS, endpoint=False)
    return max((drawn_back(start, angle) for angle in angles), key=lambda scored: scored[0])[1]


def _short_of_openings(scene: Scene, start: Vector, direction: Vector, limit: float) -> float:
    """How far one can go before a window or a doorway, through which the camera would leave the room."""

    def headroom(point: Vector) -> float:
        return _clear(scene, point, UPWARD, MAX_OPENING_CELLS) + _clear(
            scene, point, -UPWARD, MAX_OPENING_CELLS
        )

    least = min(MAX_OPENING_CELLS, headroom(start) - 2 * STEP_CELLS)
    for far in np.arange(0, limit + CLEARANCE_CELLS, 2 * STEP_CELLS).tolist():
        if headroom(start + far * direction) < least:
            return max(float(far) - 2 * CLEARANCE_CELLS, 0.0)
    return limit


def _count_visible(scene: Scene, pose: Pose, points: Matrix) -> int:
    """How many are in view, each from its own slice."""
    count = 0
    for point in points:
        seen = pose.to_view(point)
        if np.abs(seen[:FORWARD]).max() < MAX_SIDE_RATIO * seen[FORWARD]:
            line = -pose.frame[:, :ANA] @ seen[:ANA]
            distance = float(np.linalg.norm(seen[:ANA]))
            count += _clear(scene, point, line / distance, distance) == distance
    return count


def _clear(scene: Scene, start: Vector, direction: Vector, limit: float) -> float:
    """How far one can see, up to `limit`."""
    hit = trace(scene, start, direction, Mask.OPAQUE, limit)
    return hit.distance if hit else limit
