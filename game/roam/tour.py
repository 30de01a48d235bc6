"""The benchmark's tour of a world, which needs no player."""

import math

from game.roam.movement import LEVEL
from game.space.axes import Plane
from game.space.frames import FORWARD, Pose
from game.space.rotations import rotation
from game.world.body import FLYER, free_spot, slide, starting_eye
from game.world.world import World

STRIDE = 0.35


def tour(world: World, count: int) -> list[Pose]:
    """Fly on from the start, sliding along walls, while looking all round and swinging into w and back."""
    eye, poses = free_spot(world, FLYER, starting_eye(world)), []
    for number in range(count):
        phase = math.tau * number / count
        into_w = rotation(Plane.XW, 0.6 * math.sin(phase)) @ rotation(Plane.ZW, 0.5 * math.sin(2 * phase))
        frame = into_w @ rotation(Plane.XZ, -phase) @ world.facing
        poses.append(Pose(eye, frame))
        eye = slide(world, FLYER, eye, STRIDE * 48 / count * frame[:, FORWARD] * LEVEL).eye
    return poses
