"""How the player faces, and the eased turns from one frame to another."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.space.axes import Axis, Matrix, Plane, Vector
from game.space.frames import (
    ANA,
    FORWARD,
    RIGHT,
    UP,
    levelled,
    nearest_aligned,
    orthonormalised,
    rotation_between,
    slerp,
    straightened,
    tilt,
)
from game.space.rotations import ease, rotation

STEEPEST = math.radians(88)
ALIGNED = math.radians(0.5)
TILTING = (Plane.XY, Plane.YW)
QUARTER_SECONDS = 0.7


@dataclass(frozen=True, eq=False)
class Camera:
    """Upright, its heading turns only among x, z and w, and the pitch is apart, so the horizon stays level.

    Free, the heading is the whole frame.
    """

    heading: Matrix
    pitch: float = 0.0  # upward
    free: bool = False

    @classmethod
    def of(cls, frame: Matrix) -> "Camera":
        """Upright if the frame's horizon is level, and free if not."""
        pitch = math.atan2(frame[Axis.Y, FORWARD], frame[Axis.Y, UP])
        if abs(frame[Axis.Y, [RIGHT, ANA]]).max() > 1e-3 or abs(pitch) > STEEPEST + 1e-3:
            return cls(frame, free=True)
        return cls(levelled(frame @ rotation(Plane.YZ, pitch)), pitch)

    @cached_property
    def frame(self) -> Matrix:
        return self.heading @ rotation(Plane.YZ, -self.pitch)

    @property
    def is_aligned(self) -> bool:
        """Whether its section lies along the axes."""
        return tilt(self.heading) < ALIGNED

    def turned(self, angles: Mapping[Plane, float]) -> "Camera":
        """Turn in its own planes. One that tilts the horizon frees an upright camera."""
        camera = self.freed() if any(plane in angles for plane in TILTING) else self
        heading, pitch = camera.heading, camera.pitch
        for plane, angle in angles.items():
            if plane is Plane.YZ and not camera.free:
                pitch = min(max(pitch - angle, -STEEPEST), STEEPEST)
            else:
                heading = heading @ rotation(plane, angle)
        return Camera(orthonormalised(heading), pitch, camera.free)

    def freed(self) -> "Camera":
        return Camera(self.frame, free=True)

    def upright(self) -> "Camera":
        return Camera(levelled(self.heading)) if self.free else self

    def aligned(self) -> "Camera":
        return Camera(nearest_aligned(self.heading), free=self.free)

    def quarter_turned(self, plane: Plane, sign: int) -> "Camera":
        """A section that lay along the axes does so again, although the player was looking aslant in it."""
        heading = orthonormalised(self.heading) @ rotation(plane, sign * math.pi / 2)
        return replace(self, heading=straightened(heading) if self.is_aligned else heading)

    def facing(self, offset: Vector, leeway: float = 0.0) -> "Camera":
        """Upright, toward a point: in an aligned section, if one passes within `leeway` of the point."""
        heading = straightened(self.upright().heading)
        if abs(offset @ heading[:, ANA]) > leeway:
            turned = (
                Camera(heading).quarter_turned(Plane.ZW, 1 if offset @ heading[:, ANA] > 0 else -1).heading
            )
            if abs(offset @ turned[:, ANA]) <= leeway:
                heading = turned
        if abs(hidden := float(offset @ heading[:, ANA])) <= leeway:
            offset = offset - hidden * heading[:, ANA]
        level = offset * [1, 0, 1, 1]
        if (distance := float(np.linalg.norm(level))) > 1e-3:
            heading = rotation_between(heading[:, FORWARD], level / distance, heading[:, RIGHT]) @ heading
        return Camera(
            orthonormalised(heading), min(max(math.atan2(offset[Axis.Y], distance), -STEEPEST), STEEPEST)
        )


class CameraTurn:
    """An eased turn from one camera to another."""

    def __init__(self, start: Camera, end: Camera) -> None:
        self.end = end
        self._start, self._end = (start, end) if start.free == end.free else (start.freed(), end.freed())
        self._heading, angle = slerp(self._start.heading, self._end.heading)
        angle = max(angle, abs(self._end.pitch - self._start.pitch))
        self._seconds = max(0.15, QUARTER_SECONDS * math.sqrt(angle / (math.pi / 2)))
        self._progress = 0.0

    def advance(self, seconds: float) -> Camera:
        """The camera a little later; `end` itself once it has arrived."""
        self._progress += seconds / self._seconds
        if self._progress >= 1:
            return self.end
        amount = ease(self._progress)
        pitch = self._start.pitch + (self._end.pitch - self._start.pitch) * amount
        return Camera(self._heading(amount), pitch, self._start.free)


class CameraRig:
    """A camera, with the eased turn that it may be in."""

    def __init__(self, frame: Matrix) -> None:
        self.camera = Camera.of(frame)
        self._turn: CameraTurn | None = None

    @property
    def turning(self) -> bool:
        return self._turn is not None

    @property
    def target(self) -> Camera:
        """The camera once the turn is over."""
        return self._turn.end if self._turn else self.camera

    @property
    def view(self) -> Matrix:
        return self.camera.frame

    @property
    def level_view(self) -> Matrix:
        """The view, without its pitch."""
        return self.camera.heading

    def turn_to(self, camera: Camera) -> None:
        self._turn = CameraTurn(self.camera, camera)

    def finish_turn(self) -> None:
        self.camera = self.target
        self._turn = None

    def cut_to(self, frame: Matrix) -> None:
        self.camera, self._turn = Camera.of(frame), None

    def advance(self, seconds: float, angles: Mapping[Plane, float]) -> bool:
        """Go on with an eased turn, or else turn by `angles`. Says whether that tilted an upright camera."""
        if self._turn:
            self.camera = self._turn.advance(seconds)
            if self.camera is self._turn.end:
                self._turn = None
        elif angles:
            was_free, self.camera = self.camera.free, self.camera.turned(angles)
            return self.camera.free and not was_free
        return False
