"""Which of a room's doors lie outside the section, and which turn would bring each into it."""

from typing import NamedTuple

import numpy as np

from game.roam.camera import CameraRig
from game.roam.command import QUARTER_TURNS, OneShot
from game.space.axes import Cell, Face, Vector
from game.space.frames import ANA, Pose
from game.world.rooms import Rooms

SLIVER = 0.2  # a door counts as hidden until the section cuts this far into it
REVEALING = {1: (OneShot.FACE_ANA, OneShot.SWAP_ANA), -1: (OneShot.FACE_KATA, OneShot.SWAP_KATA)}


class HiddenDoor(NamedTuple):
    face: Face
    side: int  # +1 toward ana, -1 toward kata
    tried: bool
    reveal: OneShot
    at: Vector  # the middle of the doorway


def shows_door(rooms: Rooms, room: Cell, face: Face, pose: Pose) -> bool:
    """Whether the section cuts the door: a box that is flat along its own axis."""
    ana = pose.frame[:, ANA]
    spread = np.abs(ana) @ (rooms.door_reach(face) - SLIVER * (face.normal == 0))
    return bool(abs((rooms.doorway(room, face) - pose.eye) @ ana) <= spread)


def hidden_door(rooms: Rooms, room: Cell, face: Face, tried: bool, pose: Pose, rig: CameraRig) -> HiddenDoor:
    at = rooms.doorway(room, face)
    side = 1 if pose.to_view(at)[ANA] > 0 else -1
    if rooms.arched and abs(pose.frame[face.axis, ANA]) < 0.5:  # it lies beside the slice, not across it
        return HiddenDoor(face, side, tried, OneShot.STEP_ANA if side > 0 else OneShot.STEP_KATA, at)
    for turn in REVEALING[side]:
        turned = Pose(pose.eye, rig.camera.quarter_turned(*QUARTER_TURNS[turn]).frame)
        if shows_door(rooms, room, face, turned):
            return HiddenDoor(face, side, tried, turn, at)
    return HiddenDoor(face, side, tried, OneShot.ALIGN, at)
