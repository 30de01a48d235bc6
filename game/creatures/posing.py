"""How creatures hold themselves at one moment: their gaits and tricks, as capsules in the world."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.creatures.creature import TICKS_PER_SECOND, Creature, Mood, Trick
from game.creatures.points import UP, beside, plus, unit, without
from game.creatures.species import Habit, Role, Species
from game.space.axes import Matrix, Plane, Vector
from game.space.rotations import ease, rotation

APPEAR_TICKS = 24
BLINK_SECONDS, BLINK_EVERY_SECONDS = 0.14, 3.7
VANISH_CELLS = 1.6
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
    """From 0 to 1, eased over the stride in which the mood changes."""
    before, now = creature.mood_before is mood, creature.mood is mood
    return before + (now - before) * min(1.0, 3 * done)


def pose(species: Species, creatures: Sequence[Creature], tick: float, sizes: Vector) -> Posed:
    """`sizes` are factors on their own, by which the farthest dwindle away."""
    progress = [creature.progress(tick) for creature in creatures]
    frames = np.array([_frame(creature, done) for creature, done in zip(creatures, progress, strict=True)])
    places = np.array([creature.place(tick) for creature in creatures])
    rows = [
        (
            (creature.walked + done * (length := math.dist(creature.start, creature.end))) / species.stride,
            min(1.0, 8 * length),
            _in_mood(creature, done, Mood.FEEDING),
            _in_mood(creature, done, Mood.GLAD),
            tick / TICKS_PER_SECOND + number * 1.37,
            min(1.0, (tick - creature.born) / APPEAR_TICKS),
            VANISH_CELLS * math.sin(math.pi * done) * (creature.trick is Trick.VANISH),
            4 * creature.arc * done * (1 - done),
        )
        for number, (creature, done) in enumerate(zip(creatures, progress, strict=True))
    ]
    rounds, moving, feeding, glad, seconds, grown, vanished, spring = np.transpose(rows)[..., None]
    starts, ends, radii, _, _, roles = species.anatomy
    starts, ends = (np.repeat(points[None], len(creatures), axis=0) for points in (starts, ends))
    radii = np.repeat(radii[None], len(creatures), axis=0)
    lengths = np.linalg.norm(ends[0] - starts[0], axis=1)
    phase = 2 * np.pi * rounds

    # Eight legs are two tetrahedra, which take turns: four feet are the fewest that can stand in 4D.
    legs = roles == Role.LEG
    x, _, z, w = starts[0, legs].T
    turns = np.sign(z) * np.where(np.abs(x) > np.abs(w), 1, -1)
    ends[:, legs, 2] += 0.6 * lengths[legs] * moving * turns * np.sin(phase)
    ends[:, legs, 1] += 0.4 * lengths[legs] * moving * np.maximum(turns * np.cos(phase), 0)
    wings, tails = roles == Role.WING, roles == Role.TAIL
    ends[:, wings, 1] += 0.6 * lengths[wings] * moving * np.sin(phase)
    wag = np.sin(phase if species.habit in (Habit.SWIM, Habit.DRIFT) else seconds * np.where(glad, 18, 4))
    for points in (starts, ends):
        behind = (starts[0, tails, 2].max(initial=-np.inf) - points[0, tails, 2]).clip(0)
        points[:, tails, 0] += (0.3 + 0.4 * glad) * behind * wag
        heads = (roles == Role.HEAD) | (roles == Role.EYE)
        points[:, heads, 1] -= species.height * feeding * (0.3 + 0.03 * np.sin(7 * seconds))
        lift = species.bounce * moving * np.abs(np.sin(phase / 2)) + 0.008 * np.sin(2.4 * seconds)
        points[:, ~legs, 1] += lift
        points[..., 3] += vanished
    radii[:, roles == Role.EYE] *= np.where(seconds % BLINK_EVERY_SECONDS < BLINK_SECONDS, 0.3, 1)

    scale = (grown * sizes[:, None])[..., None]
    pivot = np.array([0, species.height / 2, 0, 0])
    centres = (places + pivot)[:, None]
    starts, ends = (centres + scale * (points - pivot) @ frames.mT for points in (starts, ends))
    return Posed(starts, ends, radii * scale[..., 0], places - spring * UP)
