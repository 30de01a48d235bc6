"""How the gates, keys and gems of a maze of halls look."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from game.render.palette import GOAL, Colour
from game.render.things.drawables import Drawable, GhostBoxes, Solid
from game.roam.command import TICK
from game.roam.mazes.halls import Gate, HallContents, HallsNow, Treasure
from game.space.axes import Axis, Cell, Plane
from game.space.regular import UNIT_BOX
from game.space.rotations import ease, rotation
from game.world.halls.plan import TURN
from game.world.rigid import BodyPart, part_of
from modes.roam.looks.colours import GEM, KEY_COLOURS
from modes.roam.looks.ornaments import ornaments_of
from modes.roam.looks.parts import shaped

IN_SIGHT = 3  # rooms, through doors
TURNING = Colour.of("a970ff")
CASE = np.array([3.02, 3.02, 3.02, 1])  # the glass round a gem, in its own slice
SPIN = 0.9  # radians a second
BARS = (-1.9, -1.0, -0.1, 0.8)  # heights: level bars are in every upright slice, as upright ones would not be


def _box(size: tuple[float, ...], at: tuple[float, ...]) -> BodyPart:
    return BodyPart(UNIT_BOX, np.array(size, float), np.array(at, float))


# Deep along w, so that it looks like a key from more than one slice.
KEY = (
    BodyPart(None, np.full(4, 0.42), np.array([0, 0.3, 0, 0])),
    _box((0.09, 0.7, 0.09, 0.9), (0, -0.15, 0, 0)),
    *(_box((0.22, 0.09, 0.09, 0.9), (0.13, y, 0, 0)) for y in (-0.45, -0.27)),
)


def hall_drawables(now: HallsNow) -> Iterator[Drawable]:
    contents, rooms = now.contents, now.contents.rooms
    if (here := rooms.at(now.at)) is None:
        return
    seen, ornaments = _surroundings(contents, here)
    yield from ornaments
    finds = {name: tick for name, tick in now.finds.items() if tick <= now.ticks}
    gates = {gate.name: gate for room in seen for gate in contents.gates.get(room, {}).values()}
    for gate in gates.values():
        if (openness := gate.openness(finds, now.ticks)) < 1:
            yield from _gate(gate, openness)
    for room in seen:
        for treasure in contents.left_in(room, finds):
            yield _treasure(treasure, now.ticks * TICK * SPIN * (room == here), ghost=room == here)
    for gem in (each.at for each in contents.left_in(here, finds) if each.key is None):
        inward = np.sign(rooms.centre(here) - gem) / 2
        yield GhostBoxes((gem + inward)[None], CASE, colour=GEM.faded(0.7))
    if len(goals := [at for at in now.goals[:8] if rooms.at(at) == here]):
        yield GhostBoxes(np.array(goals), np.full(4, 1.04), colour=GOAL)


@lru_cache(maxsize=4)
def _surroundings(contents: HallContents, here: Cell) -> tuple[list[Cell], list[Solid]]:
    """The rooms that may be in sight, and their ornaments. Past the next room, sight runs straight."""
    rooms, seen = contents.rooms, [here]
    for face in rooms.exits(here):
        seen.append(room := face.beyond(here))
        while face in rooms.exits(room) and abs(room[face.axis] - here[face.axis]) < IN_SIGHT:
            seen.append(room := face.beyond(room))
    return seen, [solid for room in seen for solid in ornaments_of(contents.plan, rooms, room)]


def _treasure(treasure: Treasure, angle: float, ghost: bool) -> Solid:
    turn = rotation(Plane.XZ, angle)
    if treasure.key is None:
        return Solid(
            shaped("24-cell", 1.3),
            treasure.at,
            turn @ rotation(Plane.YW, angle / 2),
            GEM,
            glow=0.55,
            ghost=ghost,
        )
    return Solid(KEY, treasure.at, turn, KEY_COLOURS[treasure.key], glow=0.35, ghost=ghost)


@cache
def _leaf(axis: Axis, size: tuple[float, ...]) -> tuple[BodyPart, ...]:
    if axis is Axis.Y:
        return (part_of("box", np.array(size)),)
    x, _, z, w = size
    return (
        *(_box((x, 0.13, z, w), (0, y, 0, 0)) for y in BARS),
        BodyPart(None, np.full(4, 0.8), np.array([0, -0.55, 0, 0])),
    )


def _gate(gate: Gate, openness: float) -> Iterator[Solid]:
    """Bars sink into the sill. A trapdoor is a pane, and fades."""
    axis, colour = gate.lock.face.axis, TURNING if gate.lock.key == TURN else KEY_COLOURS[gate.lock.key]
    leaf = _leaf(axis, tuple(2 * gate.reach))
    if axis is Axis.Y:
        yield Solid(leaf, gate.at, colour=colour, glow=0.6, opacity=0.6 * (1 - openness), ghost=False)
    else:
        yield Solid(leaf, gate.at - [0, 3.4 * ease(openness), 0, 0], colour=colour, glow=0.3, ghost=False)
