"""Perfect mazes of 4D rooms. A size and a seed give the same tree of doors in every style."""

import math
import re
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from game.errors import BadInputError
from game.space.axes import Axis, Cell, Face, Matrix, Plane, Vector, cell_at
from game.space.rng import Rng
from game.space.rotations import rotation
from game.world import storeys
from game.world.blocks import Block, Blocks
from game.world.collider import WALKER
from game.world.grid import DenseGrid
from game.world.halls.build import make_halls
from game.world.halls.plan import SIDE
from game.world.rooms import Rooms
from game.world.scene import Scene, check_size

ROOM = 7
MAX_ROOMS = 100_000
PANES = (Block.GLASS, Block.ROSE_GLASS, Block.AMBER_GLASS)


class MazeStyle(StrEnum):
    PLAIN = auto()
    MIRRORS = auto()
    GLASS = auto()
    DARK = auto()
    STOREYS = auto()
    HALLS = auto()


@dataclass(frozen=True)
class MazeRecipe:
    size: Cell = (3, 3, 3, 3)
    seed: int = 0
    style: MazeStyle = MazeStyle.PLAIN
    room: int = ROOM

    def __str__(self) -> str:
        style = "" if self.style is MazeStyle.PLAIN else f", {self.style}"
        room = "" if self.room == ROOM else f", rooms of {self.room}"
        return f"{'×'.join(map(str, self.size))}, seed {self.seed}{style}{room}"

    @property
    def cells(self) -> Cell:
        return tuple(count * (self.room + 1) + 1 for count in self.size)

    def check(self) -> None:
        least = storeys.LEAST_ROOM if self.style is MazeStyle.STOREYS else 1
        if self.room < least:
            raise BadInputError(f"a room of {self.room} cells is too small here. Use at least {least}.")
        if self.style is MazeStyle.HALLS and self.room != SIDE:
            raise BadInputError(f"halls are furnished for rooms of {SIDE} cells. Leave the room's size out.")
        check_size(self.cells)
        if math.prod(self.size) > MAX_ROOMS:
            raise BadInputError(f"a maze has at most {MAX_ROOMS:,} rooms. Choose a smaller size.")


def parse_size(text: str) -> Cell:
    parts = re.split(r"\s*[x×]\s*", text.strip().lower())
    if len(parts) != 4 or not all(re.fullmatch("[0-9]{1,9}", part) and int(part) for part in parts):
        raise BadInputError(f"the size '{text}' is not four room counts of 1 or more. Write it as 3x3x3x3.")
    return tuple(map(int, parts))


def carve(recipe: MazeRecipe) -> Rooms:
    """Depth first from the far corner, on a stack of our own, so that no size is too deep."""
    rng = Rng(recipe.seed)
    doors = np.zeros((*recipe.size, 4), np.bool_)
    unseen = set(np.ndindex(recipe.size))
    trail = [tuple(count - 1 for count in recipe.size)]
    unseen.remove(trail[0])
    while trail:
        room = trail[-1]
        if directions := [face for face in Face if face.beyond(room) in unseen]:
            face = rng.choice(directions)
            trail.append(face.beyond(room))
            unseen.remove(trail[-1])
            doors[(*min(room, trail[-1]), face.axis)] = True
        else:
            trail.pop()
    return Rooms(doors, recipe.room)


def make_maze(recipe: MazeRecipe) -> Scene:
    recipe.check()
    rooms, style = carve(recipe), recipe.style
    if style is MazeStyle.HALLS:
        return make_halls(rooms, recipe.seed)
    blocks = np.full(recipe.cells, Block.WALL, np.uint8)
    lamps, decor = Rng(recipe.seed + 1), Rng(recipe.seed + 2)
    for room in np.ndindex(recipe.size):
        blocks[_inside(rooms, room)] = Block.AIR
        exits = rooms.exits(room)
        for face in Face:
            if face not in exits:
                _decorate(blocks[_wall(rooms, room, face)], face, style, decor)
            elif face is Face.PLUS_Y and style is MazeStyle.STOREYS:
                continue  # the stairs make their own opening
            elif face.sign > 0:
                blocks[_wall(rooms, room, face)] = Block.AIR
    first = (0, 0, 0, 0)
    lit = {room: _lamp(rooms, room, style, lamps) for room in np.ndindex(recipe.size)}
    if style is not MazeStyle.DARK:
        blocks[tuple(np.transpose(list(lit.values())))] = Block.LAMP
    goal = rooms.centre(tuple(map(int, np.unravel_index(rooms.distances(first).argmax(), recipe.size))))
    start, facing = _opening_view(rooms, lit[first])
    if style is MazeStyle.STOREYS:
        storeys.join(blocks, rooms)
        goal[Axis.Y] += 1.5 - rooms.side / 2
        start[Axis.Y] = 1 + WALKER.below + 0.01
    blocks[cell_at(goal)] = Block.GOAL
    walk, dark = style is MazeStyle.STOREYS, style is MazeStyle.DARK
    return Scene(DenseGrid(blocks), start, facing, room=recipe.room, walk=walk, dark=dark)


def _inside(rooms: Rooms, room: Cell) -> tuple[slice, ...]:
    return tuple(slice(n * (rooms.side + 1) + 1, (n + 1) * (rooms.side + 1)) for n in room)


def _wall(rooms: Rooms, room: Cell, face: Face) -> tuple[slice, ...]:
    at = (room[face.axis] + (face.sign > 0)) * (rooms.side + 1)
    return tuple(
        slice(at, at + 1) if axis == face.axis else span for axis, span in enumerate(_inside(rooms, room))
    )


def _decorate(wall: Blocks, face: Face, style: MazeStyle, rng: Rng) -> None:
    """Mirrors and windows leave a sill and a lintel, so that a wall still reads as a wall."""
    framed = wall[:, 1:-1] if face.axis != Axis.Y else wall[:, :0]
    if style is MazeStyle.MIRRORS and rng.random() < 0.55:
        framed[...] = Block.MIRROR
    if style is MazeStyle.GLASS:
        (wall if face is Face.PLUS_Y else framed)[...] = rng.choice(PANES)


def _lamp(rooms: Rooms, room: Cell, style: MazeStyle, rng: Rng) -> Cell:
    """A cell on a random wall. In a room too small to fly round it, it is let into the wall."""
    exits, inside = rooms.exits(room), _inside(rooms, room)
    rim = int(rooms.side >= 3)
    cell = [span.start + rim + rng.randrange(rooms.side - 2 * rim) for span in inside]
    walls = [face for face in Face if face not in exits]
    if style is MazeStyle.STOREYS:
        cell, walls = list(cell_at(rooms.centre(room))), [Face.PLUS_Y]
    # With a door on every side, it goes on the edge where two of them meet.
    for face in [rng.choice(walls)] if walls else [Face.MINUS_X, Face.PLUS_Y]:
        span = inside[face.axis]
        cell[face.axis] = span.stop - rim if face.sign > 0 else span.start - 1 + rim
    return tuple(cell)


def _opening_view(rooms: Rooms, lamp: Cell) -> tuple[Vector, Matrix]:
    """Stand back from a door of the first room and look at it aslant, in a slice near the lamp."""
    exits = rooms.exits((0, 0, 0, 0))
    door = next((face for face in (Face.PLUS_Z, Face.PLUS_X, Face.ANA) if face in exits), None)
    turn = {Face.PLUS_X: (Plane.XZ, -math.pi / 2), Face.ANA: (Plane.ZW, math.pi / 2)}
    facing = rotation(*turn.get(door or Face.PLUS_Z, (Plane.XZ, 0)))
    eye = rooms.centre((0, 0, 0, 0))
    if rooms.side < 5:
        # The centre of a maze of one room holds the goal.
        return (eye if exits else np.full(4, 1.5)), facing
    right, _, forward, ana = facing.T
    to_lamp = np.add(lamp, 0.5) - eye
    side = math.copysign(1, to_lamp @ right)
    eye += ana * np.clip(to_lamp @ ana, 1.5 - rooms.side / 2, rooms.side / 2 - 1.5) - (
        forward * (rooms.side / 2 - 1.5) + right * side * 0.8
    )
    pitch = 0.45 if door is None and exits else 0.0
    return eye, facing @ rotation(Plane.XZ, -0.3 * side) @ rotation(Plane.YZ, -pitch)
