"""The benchmark's tour of a world, which needs no player."""

import math

from game.roam.movement import LEVEL
from game.space.axes import Plane
from game.space.frames import FORWARD, Pose
from game.space.rotations import rotation
from game.world.collider import FLYER, free_spot, slide, starting_eye
from game.world.scene import Scene

STRIDE = 0.35


def tour(scene: Scene, count: int) -> list[Pose]:
    """Fly on from the start, sliding along walls, while looking all round and swinging into w and back."""
    eye, poses = free_spot(scene, FLYER, starting_eye(scene)), []
    for number in range(count):
        phase = math.tau * number / count
        into_w = rotation(Plane.XW, 0.6 * math.sin(phase)) @ rotation(Plane.ZW, 0.5 * math.sin(2 * phase))
        frame = into_w @ rotation(Plane.XZ, -phase) @ scene.facing
        poses.append(Pose(eye, frame))
        eye = slide(scene, FLYER, eye, STRIDE * 48 / count * frame[:, FORWARD] * LEVEL).eye
    return poses
