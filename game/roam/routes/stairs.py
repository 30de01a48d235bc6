"""Finding the next step of a walking maze's stairs and ladders."""

import numpy as np

from game.roam.movement import LEVEL, UPWARD
from game.space.axes import Axis, Cell, Face, Matrix, Vector
from game.world import storeys
from game.world.collider import WALKER
from game.world.rooms import Rooms

ON_THE_STAIRS = 1.3  # cells from a step


def climb(rooms: Rooms, room: Cell, door: Face) -> list[Vector]:
    """Where the feet go, through a door in the ceiling or the floor."""
    if door.sign > 0:
        return storeys.route_up(rooms, room)
    return storeys.route_up(rooms, door.beyond(room))[::-1]


def next_step(rooms: Rooms, feet: Vector, rise: float) -> Vector | None:
    """The level offset to the next step up or down, if the feet are on a spiral stair or at its end."""
    for room in {rooms.at(feet), rooms.at(feet - UPWARD)}:  # a floor ends one stair and begins another
        if room and Face.PLUS_Y in rooms.exits(room) and storeys.has_stairs(rooms, room):
            steps, nearest, distance = _seen_from(
                feet, storeys.route_up(rooms, room)[:: 1 if rise > 0 else -1]
            )
            if distance <= ON_THE_STAIRS:
                return np.array(steps[min(nearest + (distance < 1.05), len(steps) - 1)] * LEVEL)
    return None


def next_foothold(rooms: Rooms, room: Cell, door: Face, eye: Vector) -> Vector:
    """The offset to look along for the next step of the stairs, or the ladder, from wherever the feet are."""
    steps, nearest, distance = _seen_from(eye - UPWARD * WALKER.below, climb(rooms, room, door))
    # From across the room, first go round to where the climb begins.
    target = steps[min(nearest + 1, len(steps) - 1) if distance < 0.9 else 0]
    return target * LEVEL + UPWARD * min(target[Axis.Y], 0) / 2


def _seen_from(feet: Vector, route: list[Vector]) -> tuple[Matrix, int, float]:
    """The offset to each step, which of them is nearest, and how near. Height counts double."""
    steps = (np.array(route) - feet) * [1, 1, 1, 0]  # stairs and ladders run the whole length of w
    distances = np.linalg.norm(steps * [1, 2, 1, 0], axis=1)
    return steps, int(distances.argmin()), float(distances.min())
