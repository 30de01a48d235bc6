"""From four, three or two dimensions to the canvas."""

import math
from dataclasses import dataclass

import numpy as np

from game.render.palette import Colour
from game.space.axes import Matrix, Plane, Vector
from game.space.tesseract import project, turned
from game.ui import theme
from game.ui.rect import Point, Rect

VIEW = turned({Plane.YZ: math.radians(-21), Plane.XZ: math.radians(-27)}, 3)
# From farther round, so that the plane is seen to stand across the cube.
CUBE_VIEW = turned({Plane.YZ: math.radians(-20), Plane.XZ: math.radians(-54)}, 3)
EYE_3D, EYE_4D = 8.0, 1.7  # how far back the eye is, along z and along w
LIGHT = (-0.3, 0.72, -0.62)  # toward it, from the camera


@dataclass(frozen=True)
class LabCamera:
    centre: Point
    scale: float
    view: Matrix

    @classmethod
    def fitting(cls, room: Rect, radius: float, view: Matrix = VIEW) -> "LabCamera":
        return cls(room.centre, min(room.width, room.height) / 2 / radius, view)

    @property
    def eye(self) -> Vector:
        return np.array(-EYE_3D * self.view[2])

    def lit(self, colour: Colour, normal: Vector) -> Colour:
        return colour.toward(theme.NIGHT, 0.1 - 0.1 * float(self.view @ normal @ LIGHT))

    def seen(self, points: Matrix) -> Matrix:
        """Points of three or four dimensions in the camera's own three, with depth last."""
        return (project(points, EYE_4D) if points.shape[-1] == 4 else points) @ self.view.T

    def flat(self, points: Matrix) -> Matrix:
        """Points of any dimension on the canvas."""
        face_on = points if points.shape[-1] == 2 else project(self.seen(points), EYE_3D)
        return face_on * (self.scale, -self.scale) + self.centre
