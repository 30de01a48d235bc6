"""Following a route: the view along its next leg, and an autopilot."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from game.roam.camera import Camera
from game.roam.command import TICK
from game.roam.movement import LEVEL, STEP_HEIGHT, UPWARD, Mover
from game.roam.player import Player
from game.roam.routes.guide import Guide
from game.roam.routes.search import RouteSearch
from game.space.axes import Axis, Plane, Vector
from game.space.frames import ANA, straightened

GIVE_UP_SECONDS = 2.5  # without getting any nearer
ARRIVED = 0.3  # cells from a waypoint
LEEWAY = 0.6  # cells out of the slice: any point of a cell is this near to its centre
MAX_PITCH = math.radians(35)  # up or down a shaft, so that the rooms stay in sight
SHORTEST_FACED_LEG = 1.6  # cells


def facing_in_a_slice(camera: Camera, offset: Vector, leeway: float = LEEWAY) -> Camera:
    """The camera that faces a point, after any quarter turn that brings it into an aligned slice."""
    level = Camera(straightened(camera.upright().heading))
    for turned in (level, level.quarter_turned(Plane.ZW, 1), level.quarter_turned(Plane.XW, 1)):
        if abs(offset @ turned.heading[:, ANA]) <= leeway:
            return turned.facing(offset, leeway)
    return camera.facing(offset, leeway)


class Autopilot:
    """Steers through waypoints by wishing, as a player does, so the body obeys all the same rules."""

    def __init__(self, guide: Guide, player: Player) -> None:
        self._guide, self._player = guide, player
        self._waypoints: deque[Vector] = deque()
        self._search: RouteSearch | None = None
        self._nearest = np.inf
        self._stalled_seconds = 0.0

    @property
    def stuck(self) -> bool:
        return self._stalled_seconds > GIVE_UP_SECONDS

    def wish(self) -> Vector:
        mover = self._player.mover
        if not self._waypoints:
            self._plan(mover)
        if not self._waypoints:
            return np.zeros(4)
        offset = self._waypoints[0] - mover.eye
        distance = float(np.linalg.norm(offset))
        self._stalled_seconds += TICK
        if distance < (ARRIVED / 2 if self._guide.by_cells and not mover.walking else ARRIVED):
            self._waypoints.popleft()
            self._begin_leg(mover)
        elif distance < self._nearest - 0.05:
            if math.isfinite(self._nearest):  # the first distance on a new leg is no progress
                self._stalled_seconds = 0.0
            self._nearest = distance
        return steered(mover, offset)

    def _plan(self, mover: Mover) -> None:
        """Search for waypoints.

        In halls a route ends in the next room or at a pickup, and then another is needed.
        """
        self._search = search = self._search or RouteSearch(self._guide.route(mover.eye, mover.walking))
        search.work()
        if search.route is not None:
            self._waypoints, self._search = deque(search.route), None
            if not search.route:
                self._stalled_seconds = math.inf
            self._begin_leg(mover)

    def _begin_leg(self, mover: Mover) -> None:
        self._nearest = np.inf
        rig = self._player.rig
        # The last leg may end at the goal, so it is faced however short it is.
        least = SHORTEST_FACED_LEG if len(self._waypoints) > 1 else ARRIVED
        if self._guide.by_cells and self._waypoints and math.dist(self._waypoints[0], mover.eye) > least:
            camera = facing_in_a_slice(rig.target, self._waypoints[0] - mover.eye)
            rig.turn_to(replace(camera, pitch=min(max(camera.pitch, -MAX_PITCH), MAX_PITCH)))


def steered(mover: Mover, offset: Vector) -> Vector:
    """The wish that takes the eye by `offset`: on foot, with a climb or a jump where one is needed."""
    if not mover.walking:
        return offset / max(float(np.linalg.norm(offset)), 0.5)
    level, rise = offset * LEVEL, float(offset[Axis.Y])
    across = float(np.linalg.norm(level))
    if mover.climbing:
        climb = math.copysign(1, rise) if abs(rise) > 0.1 else 0
    else:
        climb = 1 if rise > STEP_HEIGHT + 0.3 and across < 1.5 else 0
    return level / max(across, 0.5) + UPWARD * climb
