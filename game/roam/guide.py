"""Finding the way to the goal: where a hint should point, and an autopilot that goes there."""

from collections import deque
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.roam.camera import Camera
from game.roam.command import TICK
from game.roam.movement import JUMP_HEIGHT, LEVEL, UPWARD, Mover
from game.roam.things import nearest_of
from game.space.axes import Axis, Cell, Face, Vector
from game.world import storeys
from game.world.blocks import Block
from game.world.body import WALKER
from game.world.rooms import Rooms
from game.world.world import World

PATIENCE = 2.5  # seconds without getting nearer before the autopilot gives up


class Guide:
    """Knows the routes of a maze. In a world without rooms it only knows where the goal is."""

    def __init__(self, world: World) -> None:
        self.rooms = Rooms.of(world) if world.room else None
        self.on_stairs = world.walk
        goals = [
            *world.find(Block.GOAL)[:4096] + 0.5,
            *(s.centre for s in world.shapes if s.material is Block.GOAL),
        ]
        self.goals = np.reshape(goals, (-1, 4))

    def goal(self, eye: Vector) -> Vector | None:
        return nearest_of(self.goals, eye) if len(self.goals) else None

    @cached_property
    def _distances(self) -> NDArray[np.float64] | None:
        room = self.rooms.at(self.goals[0]) if self.rooms and len(self.goals) else None
        return self.rooms.distances(room) if self.rooms and room else None

    def next_door(self, room: Cell) -> Face | None:
        """None in the goal's own room, and where no route leads to it."""
        if self.rooms is None or (distances := self._distances) is None:
            return None
        return next((f for f in self.rooms.exits(room) if distances[f.beyond(room)] < distances[room]), None)

    def room_for_hints(self, eye: Vector) -> Cell | None:
        """On foot, a climb belongs to the room where it began, until the feet are on the other floor."""
        if self.rooms is None or not self.on_stairs:
            return self.rooms.at(eye) if self.rooms else None
        feet = eye - UPWARD * WALKER.below
        room = self.rooms.at(feet - 0.3 * UPWARD)
        if room is None or Face.PLUS_Y not in self.rooms.exits(room):
            return room
        above, height = Face.PLUS_Y.beyond(room), feet[Axis.Y] - 1 - room[Axis.Y] * (self.rooms.side + 1)
        return above if height > JUMP_HEIGHT + 0.1 and self.next_door(above) is Face.MINUS_Y else room

    def hint(self, camera: Camera, eye: Vector) -> Camera | None:
        """The camera that faces the next door, or the goal once there is none."""
        rooms = self.rooms
        room = self.room_for_hints(eye)
        if rooms and room and (door := self.next_door(room)) is not None:
            if door.axis == Axis.Y and self.on_stairs:
                return camera.facing(_next_foothold(rooms, room, door, eye), rooms.side / 2 - 0.29)
            offset = rooms.doorway(room, door) + 1.5 * door.normal - eye
            if self.on_stairs:
                offset *= LEVEL
            # A door is a whole wall, so any slice through the room will do, except one along the door.
            leeway = rooms.side / 2 - 0.29
            return camera.facing(
                offset + door.normal * max(0, leeway + 0.1 - float(offset @ door.normal)), leeway
            )
        goal = self.goal(eye)
        return None if goal is None else camera.facing(goal - eye, 0.4)

    def waypoints(self, eye: Vector, walking: bool) -> list[Vector]:
        """Where the eye should pass on its way from here to the goal."""
        rooms, goal = self.rooms, self.goal(eye)
        if goal is None:
            return []
        room = rooms.at(eye) if rooms else None
        if rooms is None or room is None:
            return [goal]
        lift = UPWARD * (WALKER.below - rooms.side / 2) * (walking or self.on_stairs)
        points = []
        while (door := self.next_door(room)) is not None:
            if self.on_stairs:
                points.append(rooms.centre(room) + lift)
            if self.on_stairs and door.axis == Axis.Y:
                points += [feet + UPWARD * WALKER.below for feet in _climb(rooms, room, door)]
            else:
                points += [rooms.doorway(room, door) + side * door.normal + lift for side in (-0.9, 0.9)]
            room = door.beyond(room)
        return [*points, goal]


def _climb(rooms: Rooms, room: Cell, door: Face) -> list[Vector]:
    return (
        storeys.route_up(rooms, room) if door.sign > 0 else storeys.route_up(rooms, door.beyond(room))[::-1]
    )


def _next_foothold(rooms: Rooms, room: Cell, door: Face, eye: Vector) -> Vector:
    """The offset to look along for the next step of the stairs, or the ladder, from wherever the feet are."""
    # Stairs and ladders run the whole length of w, so any w will do.
    offsets = (np.array(_climb(rooms, room, door)) + UPWARD * WALKER.below - eye) * [1, 1, 1, 0]
    distances = np.linalg.norm(offsets * [1, 2, 1, 0], axis=1)
    nearest = int(distances.argmin())
    # From across the room, first go round to where the climb begins.
    target = offsets[min(nearest + 1, len(offsets) - 1) if distances[nearest] < 0.9 else 0]
    return target * LEVEL + UPWARD * min(target[Axis.Y], 0) / 2


class Autopilot:
    """Steers through waypoints by wishing, as a player does, so the body obeys all the same rules."""

    def __init__(self, waypoints: list[Vector]) -> None:
        self._ahead = deque(waypoints)
        self._nearest = np.inf
        self._waited = 0.0

    @property
    def stuck(self) -> bool:
        return self._waited > PATIENCE

    def wish(self, mover: Mover) -> Vector:
        offset = self._ahead[0] - mover.eye
        distance = float(np.linalg.norm(offset))
        if distance < 0.3 and len(self._ahead) > 1:
            self._ahead.popleft()
            self._nearest = np.inf
        elif distance < self._nearest - 0.05:
            self._nearest, self._waited = distance, 0.0
        self._waited += TICK
        if not mover.walking:
            return offset / max(distance, 0.5)
        level = offset * LEVEL
        wish = level / max(float(np.linalg.norm(level)), 0.5)
        return wish + UPWARD * float(np.sign(offset[Axis.Y]) * (mover.climbing and abs(offset[Axis.Y]) > 0.1))
