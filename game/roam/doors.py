"""Which of a room's doors lie outside the section, and which turn would bring each into it."""

from typing import NamedTuple

import numpy as np

from game.roam.camera import CameraRig
from game.roam.command import QUARTER_TURNS, OneShot
from game.space.axes import Cell, Face
from game.space.frames import ANA, Pose
from game.world.rooms import Rooms

SLIVER = 0.2  # a door counts as hidden until the section cuts this far into it
REVEALING = {1: (OneShot.FACE_ANA, OneShot.SWAP_ANA), -1: (OneShot.FACE_KATA, OneShot.SWAP_KATA)}


class HiddenDoor(NamedTuple):
    face: Face
    side: int  # +1 toward ana, -1 toward kata
    tried: bool
    reveal: OneShot


def shows_door(rooms: Rooms, room: Cell, face: Face, pose: Pose) -> bool:
    """Whether the section cuts the door: a cube of the room's size, flat along its own axis."""
    ana = pose.frame[:, ANA]
    spread = (np.abs(ana).sum() - abs(ana[face.axis])) * (rooms.side / 2 - SLIVER)
    return bool(abs((rooms.doorway(room, face) - pose.eye) @ ana) <= spread + 0.5 * abs(ana[face.axis]))


def hidden_door(rooms: Rooms, room: Cell, face: Face, tried: bool, pose: Pose, rig: CameraRig) -> HiddenDoor:
    side = 1 if pose.sees(rooms.doorway(room, face))[ANA] > 0 else -1
    if rig.plan_wanted:
        return HiddenDoor(face, side, tried, OneShot.FLOOR_PLAN)
    for turn in REVEALING[side]:
        turned = Pose(pose.eye, rig.camera.quarter_turned(*QUARTER_TURNS[turn]).frame)
        if shows_door(rooms, room, face, turned):
            return HiddenDoor(face, side, tried, turn)
    return HiddenDoor(face, side, tried, OneShot.ALIGN)
