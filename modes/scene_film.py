"""The frames of a scene's bodies in motion, as its film camera sees them."""

from collections.abc import Iterator

import numpy as np
from PIL.Image import Image

from game.physics.playback import Playback, sample_times
from game.render.section.state import Quality, ViewState
from game.roam.bodies import LiveBody
from game.space.axes import Vector
from game.space.frames import Pose
from game.storage.films import MAX_SECONDS
from game.world.collider import starting_eye
from game.world.film_camera import FilmCamera, Shot
from game.world.scene import Scene
from modes.camera_path import CameraPath
from modes.photographer import WorldPhotographer


def film_times(seconds: float, rate: float) -> Vector:
    """The scene's time in each frame. A long run is speeded up to fit the longest film."""
    if seconds > MAX_SECONDS:
        return np.linspace(0, seconds, int(MAX_SECONDS * rate))
    return np.array(sample_times(seconds, 1 / rate)[: int(MAX_SECONDS * rate)])


def scene_shots(scene: Scene, times: Vector) -> list[Shot]:
    """A scene with no camera is seen from its start."""
    camera = scene.camera or FilmCamera()
    default = Shot(Pose(starting_eye(scene), scene.facing), ViewState.fov, ViewState.hour)
    followed = camera.followed(scene.bodies)
    if followed is None:
        return CameraPath(camera).shots(times, default)
    rehearsal = Playback(scene)  # smoothing needs to know where the body is going
    path = np.array([rehearsal.poses_at(time).at[followed] for time in times])
    return CameraPath(camera).shots_following(times, default, path, scene.bodies[followed].radius)


def scene_frames(
    scene: Scene, playback: Playback, times: Vector, size: tuple[int, int], quality: Quality
) -> Iterator[Image]:
    photographer = WorldPhotographer(scene, size, lambda _: None)
    for time, shot in zip(times, scene_shots(scene, times), strict=True):
        now = playback.poses_at(time)
        bodies = list(map(LiveBody, now.numbers, now.bodies, now.at, now.frames))
        for body in bodies:
            body.hides_ghost = not (scene.camera or FilmCamera()).ghosts
        photographer.move_bodies(bodies)
        yield photographer.picture(ViewState(shot.pose, shot.fov, quality, seconds=time))
