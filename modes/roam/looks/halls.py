"""How the gates, keys and gems of a maze of halls look."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from game.render.palette import GOAL, Colour
from game.render.things.drawables import Drawable, GhostBoxes, Solid
from game.roam.command import TICK
from game.roam.entities.gate import Gate
from game.roam.entities.pickup import Pickup
from game.roam.mazes.halls import HallDecor
from game.space.axes import Axis, Cell, Plane
from game.space.regular import UNIT_BOX
from game.space.rotations import ease, rotation
from game.world.halls.plan import TURN, HallPlan
from game.world.rigid import BodyPart, part_of
from game.world.rooms import Rooms
from modes.roam.looks.colours import GEM, KEY_COLOURS
from modes.roam.looks.look import GaugeMark, shaped
from modes.roam.looks.ornaments import ornaments_of

TURN_GATE_COLOUR = Colour.of("a970ff")
CASE_SIZE = np.array([3.02, 3.02, 3.02, 1])  # the glass round a gem, in its own slice
SPIN_RADIANS_PER_SECOND = 0.9
BAR_HEIGHTS = (-1.9, -1.0, -0.1, 0.8)  # level bars are in every upright slice, as upright ones would not be


def _box(size: tuple[float, ...], at: tuple[float, ...]) -> BodyPart:
    return BodyPart(UNIT_BOX, np.array(size, float), np.array(at, float))


# Deep along w, so that it looks like a key from more than one slice.
KEY = (
    BodyPart(None, np.full(4, 0.42), np.array([0, 0.3, 0, 0])),
    _box((0.09, 0.7, 0.09, 0.9), (0, -0.15, 0, 0)),
    *(_box((0.22, 0.09, 0.09, 0.9), (0.13, y, 0, 0)) for y in (-0.45, -0.27)),
)


def decor_look(decor: HallDecor) -> Iterator[Drawable]:
    halls, rooms = decor.halls, decor.halls.rooms
    yield from _ornaments(halls.plan, rooms, decor.in_sight)
    for gem in (each.at for each in halls.left_in(decor.room, decor.ticks) if each.key is None):
        inward = np.sign(decor.at - gem) / 2
        yield GhostBoxes((gem + inward)[None], CASE_SIZE, colour=GEM.faded(0.7))
    if len(goals := [at for at in decor.goals[:8] if rooms.at(at) == decor.room]):
        yield GhostBoxes(np.array(goals), np.full(4, 1.04), colour=GOAL)


@lru_cache(maxsize=4)
def _ornaments(plan: HallPlan, rooms: Rooms, in_sight: tuple[Cell, ...]) -> list[Solid]:
    return [solid for room in in_sight for solid in ornaments_of(plan, rooms, room)]


def pickup_look(pickup: Pickup) -> Iterator[Solid]:
    angle = pickup.ticks * TICK * SPIN_RADIANS_PER_SECOND if pickup.here else 0.0
    turn = rotation(Plane.XZ, angle)
    if pickup.key is None:
        turn = turn @ rotation(Plane.YW, angle / 2)
        yield Solid(shaped("24-cell", 1.3), pickup.at, turn, GEM, glow=0.55, ghost=pickup.here)
    else:
        yield Solid(KEY, pickup.at, turn, KEY_COLOURS[pickup.key], glow=0.35, ghost=pickup.here)


@cache
def _leaf(axis: Axis, size: tuple[float, ...]) -> tuple[BodyPart, ...]:
    if axis is Axis.Y:
        return (part_of("box", np.array(size)),)
    x, _, z, w = size
    return (
        *(_box((x, 0.13, z, w), (0, y, 0, 0)) for y in BAR_HEIGHTS),
        BodyPart(None, np.full(4, 0.8), np.array([0, -0.55, 0, 0])),
    )


def gate_look(gate: Gate) -> Iterator[Solid]:
    """Bars sink into the sill. A trapdoor is a pane, and fades."""
    if (openness := gate.openness) == 1:
        return
    axis = gate.lock.face.axis
    colour = TURN_GATE_COLOUR if gate.lock.key == TURN else KEY_COLOURS[gate.lock.key]
    leaf = _leaf(axis, tuple(2 * gate.reach))
    if axis is Axis.Y:
        yield Solid(leaf, gate.at, colour=colour, glow=0.6, opacity=0.6 * (1 - openness), ghost=False)
    else:
        yield Solid(leaf, gate.at - [0, 3.4 * ease(openness), 0, 0], colour=colour, glow=0.3, ghost=False)


def pickup_marks(pickup: Pickup) -> Iterator[GaugeMark]:
    if pickup.here and pickup.key is None:
        yield GaugeMark(pickup.at, GEM, "Gem")
    elif pickup.here and pickup.key is not None:
        yield GaugeMark(pickup.at, KEY_COLOURS[pickup.key], "Key")
