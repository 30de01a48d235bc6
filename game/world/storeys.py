"""Stairs and ladders for the walking maze, and the way along them.

Each stands in a corner of its room's xz plan, clear of the lines from the centre to the doors, and runs
the whole length of w, so that it shows in every aligned slice. Storeys take opposite corners in turn,
so that one climb never starts in the opening of the last.
"""

import numpy as np

from game.space.axes import Axis, Cell, Vector
from game.world.blocks import Block, Blocks
from game.world.rooms import Rooms

LEAST_ROOM = 7
# A spiral climbs half a cell at each of these places round a pillar. It starts beside the room's centre.
SPIRAL = ((2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0), (2, 1))
PILLAR = (1, 1)
LADDER = (1, 1)


def has_stairs(rooms: Rooms, room: Cell) -> bool:
    """Every other room, if a storey is a whole number of the spiral's turns. The rest have ladders."""
    whole_turns = 2 * (rooms.side + 1) % len(SPIRAL) == 0
    return whole_turns and (room[Axis.X] + room[Axis.Z] + room[Axis.W] + room[Axis.Y] // 2) % 2 == 0


def _column(rooms: Rooms, room: Cell, place: tuple[int, int]) -> tuple[int, int]:
    """The x and z of a place that is counted from this storey's corner."""
    pitch = rooms.side + 1
    x, z = (rooms.side - 1 - n if room[Axis.Y] % 2 else n for n in place)
    return room[Axis.X] * pitch + 1 + x, room[Axis.Z] * pitch + 1 + z


def join(blocks: Blocks, rooms: Rooms) -> None:
    """Build a way up from each room that has a door overhead."""
    pitch = rooms.side + 1
    for room in map(tuple, np.argwhere(rooms.doors[..., Axis.Y]).tolist()):
        floor = room[Axis.Y] * pitch + 1
        shaft = blocks[:, floor : floor + pitch, :, room[Axis.W] * pitch + 1 : (room[Axis.W] + 1) * pitch]
        if not has_stairs(rooms, room):
            x, z = _column(rooms, room, LADDER)
            shaft[x, :, z] = Block.LADDER
            continue
        x, z = _column(rooms, room, PILLAR)
        shaft[x, :, z] = Block.WALL
        for step in range(2 * pitch):
            x, z = _column(rooms, room, SPIRAL[step % len(SPIRAL)])
            if step >= 2 * pitch - len(SPIRAL):  # the last turn is open overhead
                shaft[x, -1, z] = Block.AIR
            shaft[x, step // 2, z] = Block.UPPER_HALF if step % 2 else Block.LOWER_HALF


def route_up(rooms: Rooms, room: Cell) -> list[Vector]:
    """Where the feet go, from the floor of `room` to the floor of the room above."""
    pitch = rooms.side + 1
    floor, w = room[Axis.Y] * pitch + 1.0, rooms.centre(room)[Axis.W]

    def spot(place: tuple[int, int], height: float) -> Vector:
        x, z = _column(rooms, room, place)
        return np.array([x + 0.5, floor + height, z + 0.5, w])

    if not has_stairs(rooms, room):
        return [spot((3, 1), 0), spot(LADDER, 0), spot(LADDER, pitch), spot((3, 1), pitch)]
    steps = [spot(SPIRAL[step % len(SPIRAL)], (step + 1) / 2) for step in range(2 * pitch)]
    return [spot((3, 2), 0), *steps, spot((3, 1), pitch)]
