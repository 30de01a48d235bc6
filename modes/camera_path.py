"""Where a film camera is in each frame: between its keys, and behind the body that it follows."""

import math

import numpy as np
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator
from scipy.ndimage import gaussian_filter1d

from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD, Pose
from game.space.rotations import rotation
from game.world.film_camera import FilmCamera, Shot, Turns

RADII_AWAY = 5.0  # from a followed body, unless a distance is given
MAX_DRIFT = 0.3  # of the picture's half width: how far smoothing lets a followed body leave the middle


class CameraPath:
    def __init__(self, camera: FilmCamera) -> None:
        self._camera = camera

    def shots(self, times: Vector, default: Shot) -> list[Shot]:
        """One for each of these seconds. `default` supplies whatever no key gives."""
        eyes = self._track("at", times, default.pose.eye)
        poses = map(Pose, eyes, self._frames(times, default.pose.frame))
        fovs = self._track("fov", times, default.fov)
        hours = self._track("hour", times, default.hour) % 24
        return list(map(Shot, poses, fovs.tolist(), hours.tolist()))

    def shots_following(self, times: Vector, default: Shot, path: Matrix, radius: float) -> list[Shot]:
        """As `shots`, from behind a body whose centre takes this path at these evenly spaced times.

        Within the slice the camera aims at a smoothed path, so that bounces do not shake it. Across the
        slice it keeps exactly to the true one, so that the slice always cuts the body through its centre.
        """
        smooth = path
        if self._camera.smoothing and len(times) > 1:
            # Mirroring the path through its ends leaves them in place, and keeps a steady motion steady.
            padded = np.pad(path, ((len(path) - 1,) * 2, (0, 0)), "reflect", reflect_type="odd")
            sigma = min(max(self._camera.smoothing / (times[1] - times[0]), 0.1), len(path) / 4)
            smooth = gaussian_filter1d(padded, sigma, axis=0)[len(path) - 1 :][: len(path)]
        distances = self._track("distance", times, RADII_AWAY * radius)
        shots = []
        for shot, centre, aim, distance in zip(
            self.shots(times, default), path, smooth, distances, strict=True
        ):
            frame = shot.pose.frame
            drift = (aim - centre) @ frame
            drift[ANA] = 0
            limit = MAX_DRIFT * distance * min(math.tan(math.radians(shot.fov / 2)), 1)
            drift /= math.hypot(1, np.linalg.norm(drift) / limit)
            eye = centre + frame @ drift - distance * frame[:, FORWARD]
            shots.append(shot._replace(pose=Pose(eye, frame)))
        return shots

    def _track(self, name: str, times: Vector, default: float | Vector) -> Matrix:
        given = {key.seconds: value for key in self._camera.keys if (value := getattr(key, name)) is not None}
        return self._interpolate(list(given) or [0], np.array(list(given.values()) or [default]), times)

    def _frames(self, times: Vector, default: Matrix) -> list[Matrix]:
        """The angles are interpolated as typed, so a horizon stays level, and 0 to 360 is a full turn."""
        given = {key.seconds: key.facing for key in self._camera.keys if key.facing is not None}
        if not given:
            return [default] * len(times)
        planes, degrees = _in_common_planes(list(given.values()))
        frames = []
        for angles in np.radians(self._interpolate(list(given), degrees, times)):
            frame = np.eye(4)
            for plane, angle in zip(planes, angles, strict=True):
                frame = frame @ rotation(plane, angle)
            frames.append(frame)
        return frames

    def _interpolate(self, key_times: list[float], values: Matrix, times: Vector) -> Matrix:
        """A monotone cubic (PCHIP) never overshoots a key, and stands still between two that are equal."""
        if len(key_times) == 1:
            return np.repeat(values, len(times), axis=0)
        slopes = PchipInterpolator(key_times, values)(key_times, 1)
        if self._camera.ease:
            slopes[[0, -1]] = 0
        spline = CubicHermiteSpline(key_times, values, slopes)
        return np.array(spline(np.clip(times, key_times[0], key_times[-1])))


def _in_common_planes(facings: list[Turns]) -> tuple[list[Plane], Matrix]:
    """One sequence of planes that holds each facing's own in order, and a row of degrees for each facing."""
    planes = [Plane.XY]  # never empty
    columns = [np.zeros(len(facings))]
    for row, turns in enumerate(facings):
        place = 1
        for plane, degrees in turns:
            if plane in planes[place:]:
                place = planes.index(plane, place)
            else:
                planes.insert(place, plane)
                columns.insert(place, np.zeros(len(facings)))
            columns[place][row] = degrees
            place += 1
    return planes, np.transpose(columns)
