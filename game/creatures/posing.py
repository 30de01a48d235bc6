"""How creatures hold themselves at one moment: their stances and tricks, as capsules in the world."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.creatures.creature import Creature, Mood, Trick
from game.creatures.gaits import Stance, move_parts
from game.creatures.points import UP, beside, plus, unit, without
from game.creatures.species import Species
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA
from game.space.rotations import ease, rotation
from game.world.entity import TICKS_PER_SECOND

APPEAR_TICKS = 24
VANISH_CELLS = 1.6
POSED_MOODS = Mood.FEEDING, Mood.GLAD, Mood.WAITING, Mood.STARTLED
TRICK_PLANES = {
    Trick.TWIRL: (Plane.XZ,),
    Trick.SOMERSAULT: (Plane.YZ,),
    Trick.INSIDE_OUT: (Plane.XW,),
    Trick.DOUBLE: (Plane.YZ, Plane.XW),
}


class Posed(NamedTuple):
    """Indexed by creature, and then by part."""

    starts: Matrix
    ends: Matrix
    radii: Matrix
    feet: Matrix  # of each creature, on the ground that it is crossing


def _frame(creature: Creature, done: float) -> Matrix:
    before = creature.forward_before
    forward = unit(plus(before, plus(creature.forward, before, -1), done), creature.forward)
    ana = plus(creature.ana_before, plus(creature.ana, creature.ana_before, -1), done)
    ana = unit(without(ana, forward), creature.ana)
    frame = np.array([beside(forward, ana), UP, forward, ana]).T
    for plane in TRICK_PLANES.get(creature.trick, ()):
        frame = frame @ rotation(plane, 2 * math.pi * ease(done))
    return frame


def _in_mood(creature: Creature, done: float, mood: Mood) -> float:
    """How far a creature is in a mood, from 0 to 1. It eases over the stride in which the mood changes."""
    before, now = creature.mood_before is mood, creature.mood is mood
    return before + (now - before) * min(1.0, 3 * done)


def _stance(species: Species, creature: Creature, done: float, seconds: float) -> tuple[float, ...]:
    """One creature's values for the fields of `Stance`, in their order."""
    length = math.dist(creature.start, creature.end)
    phase = 2 * math.pi * (creature.walked + done * length) / species.stride
    moving = min(1.0, 8 * (length + creature.arc))
    feeding, glad, waiting, startled = (_in_mood(creature, done, mood) for mood in POSED_MOODS)
    return seconds, phase, moving, feeding, glad, waiting * (1 - moving), startled


def pose(species: Species, creatures: Sequence[Creature], tick: float, sizes: Vector) -> Posed:
    """`sizes` are factors on their own, by which the farthest dwindle away."""
    progress = [creature.progress(tick) for creature in creatures]
    frames = np.array([_frame(creature, done) for creature, done in zip(creatures, progress, strict=True)])
    places = np.array([creature.place(tick) for creature in creatures])
    rows = [
        (
            min(1.0, (tick - creature.born) / APPEAR_TICKS),
            VANISH_CELLS * math.sin(math.pi * done) * (creature.trick is Trick.VANISH),
            4 * creature.arc * done * (1 - done),
            *_stance(species, creature, done, tick / TICKS_PER_SECOND + number * 1.37),
        )
        for number, (creature, done) in enumerate(zip(creatures, progress, strict=True))
    ]
    grown, vanished, spring, *stance = np.transpose(rows)[..., None, None]
    points, radii = move_parts(species, Stance(*stance))
    points[..., ANA] += vanished

    scale = grown * sizes[:, None, None]
    pivot = np.array([0, species.height / 2, 0, 0])
    points = (places + pivot)[:, None] + (points - pivot).reshape(len(places), -1, 4) @ (scale * frames.mT)
    return Posed(points[:, ::2], points[:, 1::2], radii * scale[..., 0], places - spring[..., 0] * UP)
