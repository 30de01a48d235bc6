"""Building a maze of halls in blocks: furniture, arches, cases, the goal and the opening view."""

import math
from collections import Counter
from functools import cache

import numpy as np

from game.space.axes import Axis, Face, Matrix, Plane, Vector, cell_at
from game.space.rng import Rng
from game.space.rotations import rotation
from game.world.blocks import GLOWS, Block, Blocks
from game.world.collider import FLYER, overlaps
from game.world.grid import DenseGrid
from game.world.halls.furniture import CEILING, FLOOR, PLACES, ROUND, W, X, Y, Z, furniture, relief
from game.world.halls.plan import ORIENTATIONS, SIDE, HallPlan, Theme, orientation_matrix
from game.world.halls.quest import START, plan_quest, winnable
from game.world.light import Mask
from game.world.rooms import Rooms, room_numbers
from game.world.scene import Scene

PITCH = SIDE + 1
FIRST_THEMES = (Theme.POOL, Theme.GROVE, Theme.GLOBE, Theme.ORRERY, Theme.DUNES, Theme.COLONNADE)
BANDS = (1, 4)  # of bare wall, which shows each direction's colour and the frieze
TRIMS = {0: Block.TERRACOTTA, 2: Block.WATER, 3: Block.LAVENDER}  # of an arch, after its axis's colour
CHOICES = 4  # of themes for a room, from which it takes the one that its doors spoil least
SHAFT = ROUND <= 3
HEAD_HEIGHT = (Y == 2) | (Y == 3)
GOAL = np.array([0, 0, 2, 0])  # from the centre, in the sanctum's own frame: clear of the way along w


def make_halls(tree: Rooms, seed: int) -> Scene:
    quest = plan_quest(tree, Rng(seed + 3))
    assert winnable(quest)
    rooms, rng = quest.rooms, Rng(seed + 4)
    blocks = np.full([count * PITCH + 1 for count in rooms.counts], Block.PLASTER, np.uint8)
    for height in BANDS:
        blocks[:, 1 + height :: PITCH] = Block.WALL
    themes, orientations = np.zeros((2, *rooms.counts), np.uint8)
    adjectives, names, uses = room_numbers(rooms.counts), Counter[tuple[int, Theme]](), Counter[Theme]()
    gems = {}
    for room in np.ndindex(rooms.counts):
        exits, adjective = tuple(rooms.exits(room)), int(adjectives[room])
        beside = {themes[face.beyond(room)] for face in Face if rooms.holds(face.beyond(room))}
        # Names repeat only once all are used, and neighbours never look alike.
        ranks = {
            theme: (theme in beside, names[adjective, theme], uses[theme] + 3 * rng.random())
            for theme in (FIRST_THEMES if room == START else list(Theme)[1:])
        }
        first = min(ranks.values())[:2]
        options = sorted((theme for theme in ranks if ranks[theme][:2] == first), key=ranks.__getitem__)
        theme, orientation = _choose_theme(
            [Theme.SANCTUM] if room == quest.goal else options[:CHOICES], exits, rng
        )
        themes[room], orientations[room] = theme, orientation
        names[adjective, theme] += 1
        uses[theme] += 1
        inside = blocks[
            tuple(slice(n * PITCH + 1, n * PITCH + 1 + side) for n, side in zip(room, X.shape, strict=True))
        ]
        _furnish(inside, theme, orientation, exits)
        if room in quest.gems:
            gems[room] = rooms.centre(room) + _gem_case(inside, exits, rng)
    for *before, axis in np.argwhere(rooms.doors).tolist():
        if axis != Axis.Y:
            _arch(blocks, before, axis)
    for gem in gems.values():
        _glaze_arches(blocks, gem)
    blocks[cell_at(rooms.centre(quest.goal) + orientation_matrix(int(orientations[quest.goal])) @ GOAL)] = (
        Block.GOAL
    )
    keys = [rooms.centre(room) + rng.choice((-1, 1)) * Face.ANA.normal for room in quest.keys]
    places = np.reshape(keys, (-1, 4)), np.reshape([gems[room] for room in quest.gems], (-1, 4))
    start, facing = _opening_view(rooms, blocks, int(orientations[START]))
    return Scene(
        DenseGrid(blocks),
        start,
        facing,
        room=SIDE,
        halls=HallPlan(themes, orientations, quest.locks, *places),
    )


def _dome(a: Mask, y: Mask, b: Mask, grown: int = 0) -> Mask:
    """An arch is round along both of its wall's level axes, so it narrows as the slice leaves its middle."""
    return (y > 0) & (
        a * a + b * b
        <= np.select([y <= 3, y == 4, y == 5], [5 + 5 * grown, 2 + 3 * grown, 3 * grown - 1], -1)
    )


@cache
def _path_to(face: Face) -> Mask:
    """What is kept clear from the middle of a room to one of its doors."""
    along = PLACES[face.axis] * face.sign
    if face.axis == Axis.Y:
        return SHAFT & (along >= 3 * face.sign)
    a, b = (PLACES[axis] for axis in (Axis.X, Axis.Z, Axis.W) if axis != face.axis)
    lane = HEAD_HEIGHT & (abs(a) <= 1) & (abs(b) <= 1) & (along >= -1)
    return lane | _dome(a, Y, b) & (along == 3)


@cache
def _furniture_lost(theme: Theme, face: Face) -> list[int]:
    """For each orientation, how much furniture a door takes away. The showpiece should not bar a door."""
    lost = [
        np.count_nonzero(furniture(theme, n)[_path_to(face) & ~FLOOR & ~CEILING]) for n in range(ORIENTATIONS)
    ]
    return [
        int(cells + 100 * (orientation_matrix(n)[face.axis, Axis.Z] == face.sign))
        for n, cells in enumerate(lost)
    ]


def _choose_theme(themes: list[Theme], exits: tuple[Face, ...], rng: Rng) -> tuple[Theme, int]:
    costs = {
        (theme, orientation): sum(_furniture_lost(theme, face)[orientation] for face in exits) + 60 * rank
        for rank, theme in enumerate(themes)
        for orientation in range(ORIENTATIONS)
    }
    least = min(costs.values())
    return rng.choice([choice for choice, cost in costs.items() if cost <= least + 4])


def _furnish(inside: Blocks, theme: Theme, orientation: int, exits: tuple[Face, ...]) -> None:
    inside[...] = furniture(theme, orientation)
    showpiece = orientation_matrix(orientation)[:, Axis.Z]
    for face in Face:
        if face not in exits and face.axis != Axis.Y and showpiece[face.axis] != face.sign:
            np.copyto(inside, relief(theme, face), where=inside == 0)
    inside[HEAD_HEIGHT & SHAFT] = Block.AIR
    for face in exits:
        if face.axis == Axis.W:  # a mark on the floor, in every slice, where sliding leads to the door
            inside[FLOOR & (X == 0) & (Z == 0) & (W * face.sign >= 0)] = Block.LAVENDER
    for face in exits:
        if face is Face.PLUS_Y:
            inside[CEILING & (ROUND <= 6)] = Block.GRASS
        inside[_path_to(face)] = Block.AIR
    if not GLOWS[inside].any() and theme is not Theme.SANCTUM:  # a shaft has taken the lamp
        inside[CEILING & (X == 2) & (Z == 0) & (W == 0)] = Block.LAMP


def _gem_case(inside: Blocks, exits: tuple[Face, ...], rng: Rng) -> Vector:
    """Glass in the corner farthest from the doors, open only along w. Returns its gem, from the centre."""
    corners = [(x, z) for x in (-1, 1) for z in (-1, 1)]
    near = {
        (x, z): sum(x * face.normal[Axis.X] + z * face.normal[Axis.Z] for face in exits) for x, z in corners
    }
    x, z = rng.choice([corner for corner in corners if near[corner] == min(near.values())])
    w = W * rng.choice((-1, 1))
    outer, hollow = (np.minimum(X * x, Z * z) >= edge for edge in (1, 2))
    inside[outer & (Y > 0) & (Y <= 4) & (w >= -2)] = Block.AIR
    inside[outer & (Y > 0) & (Y <= 4) & (w >= -2) & (w <= 0)] = Block.ROSE_GLASS
    inside[outer & (Y == 1) & (w >= -2)] = Block.BRASS
    inside[hollow & HEAD_HEIGHT & (w >= -1)] = Block.AIR
    return np.array([2.5 * x, -0.5, 2.5 * z, 0])


def _glaze_arches(blocks: Blocks, gem: Vector) -> None:
    """Two sides of a case are the room's walls, and the edge of an arch may have opened one."""
    x, y, z, w = cell_at(gem)
    shut_end = -1 if blocks[x, y, z, w - 2] == Block.ROSE_GLASS else 1
    for layer in (w, w + shut_end):
        shell = blocks[x - 2 : x + 2, y - 1 : y + 1, z - 2 : z + 2, layer]
        shell[shell == Block.AIR] = Block.ROSE_GLASS
        shell[1:3, :, 1:3] = Block.AIR


def _arch(blocks: Blocks, room: list[int], axis: int) -> None:
    spans = [slice(n * PITCH + 1, (n + 1) * PITCH) for n in room]
    spans[axis] = slice(spans[axis].stop, spans[axis].stop + 1)
    wall = blocks[tuple(spans)].squeeze(axis)
    wall = wall.swapaxes(0, 1) if axis == Axis.X else wall
    a, y, b = (numbers[:, :SIDE, :, 0] for numbers in (X, Y, Z))
    wall[_dome(a, y, b, grown=1)] = TRIMS[axis]
    wall[y == 0] = Block.MARBLE
    wall[_dome(a, y, b)] = Block.AIR
    wall[(a == 0) & (y == 5) & (b == 0)] = Block.LAMP


def _opening_view(rooms: Rooms, blocks: Blocks, orientation: int) -> tuple[Vector, Matrix]:
    """The first view: across the room toward a door, and if it can be, the one nearest to the showpiece."""
    piece = orientation_matrix(orientation)[:, Axis.Z].astype(float)
    doors = [face.normal for face in rooms.exits(START) if face.axis in (Axis.X, Axis.Z)]
    door = max(doors, key=lambda normal: normal @ piece, default=piece)
    ahead = piece + 0.8 * door * (door @ piece == 0)
    eye = rooms.centre(START) - np.sign(ahead)
    for _ in range(3):
        if not overlaps(Scene(DenseGrid(blocks)), FLYER, eye - 0.4 * np.sign(ahead)):
            eye = eye - 0.4 * np.sign(ahead)
    return eye, _facing_a_door(rooms, eye, ahead)


def _facing_a_door(rooms: Rooms, eye: Vector, ahead: Vector) -> Matrix:
    """A door in the usual slice is best. For one along w, the slice is turned."""
    exits = sorted(
        rooms.exits(START), key=lambda face: (face.axis != Axis.Y, face.axis != Axis.W, face.normal @ ahead)
    )
    if not exits:
        return rotation(Plane.XZ, math.atan2(-ahead[Axis.X], ahead[Axis.Z]))
    x, y, z, w = rooms.doorway(START, exits[-1]) - eye
    if exits[-1].axis == Axis.W:
        if abs(z) <= abs(x):
            return rotation(Plane.ZW, math.pi / 2) @ rotation(Plane.XZ, math.atan2(-x, w))
        return rotation(Plane.XW, math.pi / 2) @ rotation(Plane.XZ, math.atan2(-w, z))
    pitch = math.atan2(y, math.hypot(x, z)) if exits[-1].axis == Axis.Y else 0
    return rotation(Plane.XZ, math.atan2(-x, z)) @ rotation(Plane.YZ, -0.8 * pitch)
