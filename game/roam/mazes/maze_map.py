"""The map of a maze: the rooms that the player has seen, and nothing more."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from game.roam.entities.goal import Goal
from game.roam.entities.marker import Marker
from game.roam.log import RunLog
from game.roam.mazes.halls import Halls
from game.space.axes import Cell, Face
from game.world.entity import EntityList, of_type
from game.world.halls.plan import Theme
from game.world.rooms import RoomLooks, Rooms


class MappedRoom(NamedTuple):
    name: str
    hue: int
    doors: Mapping[Face, bool]  # each door, and whether the room beyond it has been visited
    marked: bool
    has_goal: bool
    theme: Theme | None
    locks: Mapping[Face, int]  # the key of each gate that is still shut
    treasures: tuple[int | None, ...]  # the keys that still lie here, and None for a gem


@dataclass(frozen=True, eq=False)
class MazeMap:
    counts: Cell
    rooms: Mapping[Cell, MappedRoom]
    trail: tuple[Cell, ...]


def map_maze(
    rooms: Rooms,
    looks: RoomLooks,
    log: RunLog,
    entities: EntityList,
    halls: Halls | None,
    before: MazeMap | None,
) -> MazeMap:
    """Map the rooms seen. Since `before`, only new rooms, their neighbours and marked ones can differ."""
    known = dict(before.rooms) if before else {}
    fresh = log.visited - known.keys()
    marked = {rooms.at(marker.at) for marker in of_type(Marker, entities)}
    goals = {rooms.at(goal.at) for goal in of_type(Goal, entities)}
    stale = {face.beyond(room) for room in fresh for face in Face} | marked
    stale |= {room for room, seen in known.items() if seen.marked}
    for room in fresh | (log.visited & stale):
        doors = {face: face.beyond(room) in log.visited for face in rooms.exits(room)}
        gates = halls.shut_in(room) if halls else {}
        known[room] = MappedRoom(
            looks.name(room),
            int(looks.hues[room]),
            doors,
            room in marked,
            room in goals,
            None if looks.themes is None else Theme(looks.themes[room]),
            {face: gate.lock.key for face, gate in gates.items()},
            tuple(each.key for each in halls.left_in(room)) if halls else (),
        )
    return MazeMap(rooms.counts, known, tuple(log.trail))
