"""A maze seen as rooms: their doors, the routes between them, and what each looks like."""

import zlib
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from game.space.axes import Axis, Cell, Face, Vector, strides
from game.space.rng import Rng
from game.world.blocks import SOLID, Hue
from game.world.halls.plan import ADJECTIVES, LIGHTS, Theme
from game.world.scene import Scene

AXIS_WEIGHTS = (1, 2, 3, 5)


class Frieze(IntEnum):
    """The pattern on the band that runs round a room."""

    ZIGZAG = 0
    BEADS = 1
    BARS = 2
    BRAID = 3


@dataclass(frozen=True)
class RoomLooks:
    hues: NDArray[np.uint8]
    friezes: NDArray[np.uint8]
    themes: NDArray[np.uint8] | None = None

    def name(self, room: Cell) -> str:
        if self.themes is None:
            return f"{Hue(self.hues[room]).name} {Frieze(self.friezes[room]).name}".title()
        theme = Theme(self.themes[room])
        adjective = (
            "The" if theme is Theme.SANCTUM else ADJECTIVES[np.dot(AXIS_WEIGHTS, room) % len(ADJECTIVES)]
        )
        return f"{adjective} {theme.name}".title()


def room_counts(scene: Scene) -> Cell:
    return tuple((side - 1) // (scene.room + 1) for side in scene.blocks.bounds.size)


def room_numbers(counts: Cell) -> NDArray[np.uint8]:
    """A number for each room, to choose its hue or adjective.

    Neighbours never share one, as each axis adds a different amount.
    """
    return (np.tensordot(AXIS_WEIGHTS, np.indices(counts), 1) % len(ADJECTIVES)).astype(np.uint8)


def room_looks(scene: Scene) -> RoomLooks:
    counts = room_counts(scene)
    themes = scene.halls.themes if scene.halls else None
    hues = 1 + room_numbers(counts) if themes is None else np.array([*LIGHTS.values()], np.uint8)[themes]
    rng = Rng(zlib.crc32(str(counts).encode()))
    friezes = [rng.randrange(len(Frieze)) for _ in range(hues.size)]
    return RoomLooks(hues, np.array(friezes, np.uint8).reshape(counts), themes)


@dataclass(frozen=True, eq=False)
class Rooms:
    doors: NDArray[np.bool_]  # [x, y, z, w, axis]: whether the room opens toward +axis
    side: int
    arched: bool = False  # or else each door is a whole wall

    @classmethod
    def of(cls, scene: Scene) -> "Rooms":
        """Read the doors off the blocks: a wall with any opening is one."""
        counts, pitch = room_counts(scene), scene.room + 1
        blocks = scene.blocks.read(scene.blocks.bounds)
        doors = np.zeros((*counts, 4), np.bool_)
        for axis in range(4):
            walls = np.moveaxis(blocks, axis, 0)[pitch:-1:pitch, :-1, :-1, :-1]
            a, b, c = (count for other, count in enumerate(counts) if other != axis)
            panes = walls.reshape(len(walls), a, pitch, b, pitch, c, pitch)[:, :, 1:, :, 1:, :, 1:]
            np.moveaxis(doors[..., axis], axis, 0)[:-1] = ~SOLID[panes].all(axis=(2, 4, 6))
        return cls(doors, scene.room, scene.halls is not None)

    @property
    def counts(self) -> Cell:
        return self.doors.shape[:4]

    def at(self, point: Vector) -> Cell | None:
        """The room that holds a point; each has half of the walls around it."""
        room = tuple(int((value - 0.5) // (self.side + 1)) for value in point.tolist())
        return room if self.holds(room) else None

    def holds(self, room: Cell) -> bool:
        return all(0 <= n < count for n, count in zip(room, self.counts, strict=True))

    def centre(self, room: Cell) -> Vector:
        return np.array([n * (self.side + 1) + 1 + self.side / 2 for n in room])

    def doorway(self, room: Cell, face: Face) -> Vector:
        return self.centre(room) + face.normal * (self.side + 1) / 2

    def door_reach(self, face: Face) -> Vector:
        """Half the size of a door's opening along each axis."""
        reach = (1.5 if face.axis == Axis.Y else 2.5) if self.arched else self.side / 2
        return np.where(face.normal, 0.5, reach)

    def exits(self, room: Cell) -> list[Face]:
        # Below room 0 the index is -1: the last room, which never has a door onward.
        return [
            face for face in Face if self.doors[(*(room if face.sign > 0 else face.beyond(room)), face.axis)]
        ]

    def distances(self, room: Cell) -> NDArray[np.float64]:
        """How many doors lie between `room` and each room; infinity where there is no way."""
        # Imported here, as it takes longer to load than a small maze takes to make.
        from scipy.sparse import csgraph, csr_array

        rooms, axes = np.nonzero(self.doors.reshape(-1, 4))
        ends = (rooms.astype(np.int32), (rooms + np.array(strides(self.counts))[axes]).astype(np.int32))
        graph = csr_array((np.ones(len(rooms)), ends), shape=(self.doors.size // 4,) * 2)
        start = int(np.ravel_multi_index(room, self.counts))
        return csgraph.dijkstra(graph, directed=False, indices=[start], unweighted=True).reshape(self.counts)
