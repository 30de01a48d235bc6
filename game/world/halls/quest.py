"""Where the locks, keys and gems go among the rooms, and the proof that all of them can be had."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Face
from game.space.rng import Rng
from game.world.halls.plan import KEY_NAMES, TURN, DoorLock
from game.world.rooms import Rooms

START = (0, 0, 0, 0)
ROOMS_FOR_KEYS = (4, 24, 64)  # the least for one, two and three
DEAD_END = 4  # how many doors of walking a dead end is worth, as a place for a key
MOST_GEMS = 7
TURN_SHARE = 0.35  # of the doors along w, after the first


@dataclass(frozen=True, eq=False)
class Quest:
    rooms: Rooms  # with the doors that make loops
    goal: Cell
    locks: tuple[DoorLock, ...]
    keys: tuple[Cell, ...]
    gems: tuple[Cell, ...]


def open_with(rooms: Rooms, locks: Iterable[DoorLock], held: Collection[int]) -> Rooms:
    """The maze as it is for someone who holds these keys."""
    doors = rooms.doors.copy()
    for lock in locks:
        doors[(*lock.room, lock.face.axis)] &= lock.key == TURN or lock.key in held
    return Rooms(doors, rooms.side)


def winnable(quest: Quest) -> bool:
    """Whether taking each key that can be reached leads in the end to every gem and the goal."""
    held: set[int] = set()
    while True:
        reached = np.isfinite(open_with(quest.rooms, quest.locks, held).distances(START))
        if (found := {key for key, room in enumerate(quest.keys) if reached[room]}) == held:
            return all(reached[room] for room in (quest.goal, *quest.gems))
        held = found


def plan_quest(tree: Rooms, rng: Rng) -> Quest:
    """Locks cut the route to the goal into zones, and each zone holds the key to the next.

    Each key also opens a short cut that the player passed long before, and a side room with a gem.
    """
    depth = tree.distances(START)
    goal = _best(depth)
    route = [goal]
    while route[-1] != START:
        route.append(min((face.beyond(route[-1]) for face in tree.exits(route[-1])), key=depth.__getitem__))
    route.reverse()
    count = min(sum(depth.size >= least for least in ROOMS_FOR_KEYS), len(KEY_NAMES), (len(route) - 1) // 2)
    steps = [(len(route) - 1) * (key + 1) // count for key in range(count)]
    locks = [DoorLock.between(route[step - 1], route[step], key) for key, step in enumerate(steps)]
    zones = sum(
        (np.isinf(open_with(tree, locks, range(key)).distances(START)) for key in range(count)),
        np.zeros(depth.shape, int),
    )
    rooms = Rooms(tree.doors.copy(), tree.side)
    for key in range(count):
        if lock := _short_cut(rooms, depth, zones, key, goal if key == count - 1 else None):
            rooms.doors[(*lock.room, lock.face.axis)] = True
            locks.append(lock)

    ends = [room for room in np.ndindex(depth.shape) if len(rooms.exits(room)) == 1]
    ends = [room for room in ends if room not in (START, goal)]
    keys = [_key_room(rooms, locks, zones, ends, key) for key in range(count)]
    ends = [room for room in ends if room not in keys]
    gems = [room for room in route[1:-1] if room not in keys][:1]  # an early one teaches the trick
    for key in range(count):
        if behind := [room for room in ends if zones[room] <= key and room not in gems]:
            gems.append(vault := rng.choice(behind))
            locks.append(DoorLock.between(vault, rooms.exits(vault)[0].beyond(vault), key))
    ends = [room for room in ends if room not in gems]
    while ends and len(gems) < MOST_GEMS:
        gems.append(ends.pop(rng.randrange(len(ends))))
    return Quest(rooms, goal, (*locks, *_turn_gates(route, locks, rng)), tuple(keys), tuple(gems))


def _best(scores: NDArray[np.float64]) -> Cell:
    return tuple(map(int, np.unravel_index(scores.argmax(), scores.shape)))


def _short_cut(
    rooms: Rooms, depth: NDArray[np.float64], zones: NDArray[np.int64], key: int, only: Cell | None
) -> DoorLock | None:
    """The wall whose opening saves most, between the zone that the key opens and any before it."""
    beyond = [only] if only else list(map(tuple, np.argwhere(zones == key + 1).tolist()))
    # A door that can be seen from the usual slice is worth a longer way round.
    walls = [
        ((depth[room] - depth[other]) * (2 if face.axis in (Axis.X, Axis.Z) else 1), room, other)
        for room in beyond
        for face in set(Face) - set(rooms.exits(room))
        if rooms.holds(other := face.beyond(room)) and zones[other] <= key
    ]
    return DoorLock.between(*max(walls)[1:], key) if walls else None


def _key_room(
    rooms: Rooms, locks: list[DoorLock], zones: NDArray[np.int64], ends: list[Cell], key: int
) -> Cell:
    """A key's room, as far as its zone allows from its doors, so that they are met first or gone back to."""
    near_sides = [min(lock.rooms, key=zones.__getitem__) for lock in locks if lock.key == key]
    before = open_with(rooms, locks, range(key))
    scores = np.min([before.distances(room) for room in (*near_sides, START)], axis=0)
    for room in ends:
        scores[room] += DEAD_END
    scores[START] = -1
    return _best(np.where(zones == key, scores, -2))


def _turn_gates(route: list[Cell], locks: list[DoorLock], rng: Rng) -> list[DoorLock]:
    locked = {lock.rooms for lock in locks}
    doors = [DoorLock.between(one, other, TURN) for one, other in pairwise(route)]
    along_w = [door for door in doors if door.face is Face.ANA and door.rooms not in locked]
    return [door for number, door in enumerate(along_w) if not number or rng.random() < TURN_SHARE]
