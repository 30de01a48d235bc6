"""What the aids may show. It holds nothing that the player has not seen or cannot sense from here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.roam.command import QUARTER_TURNS, OneShot
from game.roam.run import Run
from game.space.axes import Cell, Face, Vector
from game.space.frames import ANA, Pose
from game.world.rooms import Rooms, room_looks

SLIVER = 0.2  # a door counts as hidden until the section cuts this far into it


class HiddenDoor(NamedTuple):
    face: Face
    side: int  # +1 toward ana, -1 toward kata
    tried: bool
    reveal: OneShot


class MappedRoom(NamedTuple):
    hue: int
    doors: Mapping[Face, bool]  # each door, and whether the room beyond it has been visited
    marked: bool
    has_goal: bool


@dataclass(frozen=True, eq=False)
class MazeMap:
    counts: Cell
    rooms: Mapping[Cell, MappedRoom]
    trail: tuple[Cell, ...]


@dataclass(frozen=True)
class Snapshot:
    pose: Pose
    seconds: float
    bump: float
    room: Cell | None
    room_name: str
    place: Vector  # the eye from the centre of its room, in rooms
    hidden_doors: tuple[HiddenDoor, ...]
    goal: Vector | None  # right, up, forward and ana of the eye, when it is in this room
    maze_map: MazeMap | None
    in_plan: bool  # whether the view is the floor plan, in which the body's ana runs up the screen


def shows_door(rooms: Rooms, room: Cell, face: Face, pose: Pose) -> bool:
    """Whether the section cuts the door: a cube of the room's size, flat along its own axis."""
    ana = pose.frame[:, ANA]
    spread = (np.abs(ana).sum() - abs(ana[face.axis])) * (rooms.side / 2 - SLIVER)
    return bool(abs((rooms.doorway(room, face) - pose.eye) @ ana) <= spread + 0.5 * abs(ana[face.axis]))


class Observer:
    """Takes snapshots of one run, redrawing the chart only when it has changed."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._looks = room_looks(run.world) if run.world.room else None
        self._map: MazeMap | None = None
        self._mapped: tuple[object, ...] = ()

    def snapshot(self, pose: Pose) -> Snapshot:
        run = self._run
        rooms, room, goal = run.guide.rooms, run.room, run.guide.goal(pose.eye)
        if rooms is None or room is None or self._looks is None:
            return Snapshot(
                pose, run.seconds, run.bump, None, "", np.zeros(4), (), None, self._map, run.plan_wanted
            )
        state = (run.guide, len(run.log.trail), len(run.log.markers))
        if self._map is None or state != self._mapped:
            self._map, self._mapped = self._draw_map(rooms, goal), state
        here = self._map.rooms[room]
        hidden = tuple(
            self._hidden_door(rooms, room, face, tried, pose)
            for face, tried in here.doors.items()
            if not shows_door(rooms, room, face, pose)
        )
        place = (pose.eye - rooms.centre(room)) / (rooms.side + 1)
        seen = pose.sees(goal) if goal is not None and here.has_goal else None
        return Snapshot(
            pose,
            run.seconds,
            run.bump,
            room,
            self._looks.name(room),
            place,
            hidden,
            seen,
            self._map,
            run.plan_wanted,
        )

    def _hidden_door(self, rooms: Rooms, room: Cell, face: Face, tried: bool, pose: Pose) -> HiddenDoor:
        run = self._run
        side = 1 if pose.sees(rooms.doorway(room, face))[ANA] > 0 else -1
        if run.plan_wanted:
            return HiddenDoor(face, side, tried, OneShot.FLOOR_PLAN)
        for one_shot in (
            (OneShot.FACE_ANA, OneShot.SWAP_ANA) if side > 0 else (OneShot.FACE_KATA, OneShot.SWAP_KATA)
        ):
            if shows_door(
                rooms, room, face, Pose(pose.eye, run.camera.quarter_turned(*QUARTER_TURNS[one_shot]).frame)
            ):
                return HiddenDoor(face, side, tried, one_shot)
        return HiddenDoor(face, side, tried, OneShot.ALIGN)

    def _draw_map(self, rooms: Rooms, goal: Vector | None) -> MazeMap:
        """Only the last room and its neighbours can have changed, unless the maze itself has."""
        assert self._looks is not None
        log = self._run.log
        known = dict(self._map.rooms) if self._map and self._mapped[0] is self._run.guide else {}
        fresh = log.visited - known.keys()
        marked = {rooms.at(marker) for marker in log.markers}
        stale = {face.beyond(room) for room in fresh for face in Face} | marked
        stale |= {room for room, mapped in known.items() if mapped.marked}
        for room in fresh | (log.visited & stale):
            doors = {face: face.beyond(room) in log.visited for face in rooms.exits(room)}
            has_goal = goal is not None and rooms.at(goal) == room
            known[room] = MappedRoom(int(self._looks.hues[room]), doors, room in marked, has_goal)
        return MazeMap(rooms.counts, known, tuple(log.trail))
