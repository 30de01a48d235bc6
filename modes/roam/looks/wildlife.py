"""How the creatures of an expedition look."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from game.creatures.creature import Creature
from game.creatures.ground import Ground, column_of
from game.creatures.posing import pose
from game.creatures.species import Habit, Species
from game.expedition.regions import Instrument
from game.expedition.wildlife import LEAVE_CELLS, Wildlife
from game.render.palette import Colour
from game.render.things.drawables import Capsules, Drawable, moved
from game.render.things.ghosts import GHOST_REACH
from game.space.axes import Vector
from game.space.frames import ANA
from modes.roam.looks.colours import GEM
from modes.roam.looks.look import GaugeMark
from modes.roam.looks.polytopes import rods

EYE_SPREAD = 0.6  # cells that the 4D eye sees toward ana and kata, for each cell ahead
TRACE_TICKS = 150  # for which one that has left the slice leaves its ghost
DWINDLE_CELLS = 6.0  # over which the farthest shrink to nothing
SNAP_CELLS = 1.2
KEPT_GHOST = 2.5  # of those that are herded or seen by second sight
COMPANION_GHOST = 8.0  # stronger than any other's
MAX_WORN_GEMS = 12
COMPANION_COLOUR = Colour.of("ffa35c")


def capsules_of(
    species: Species,
    creatures: Sequence[Creature],
    ground: Ground,
    tick: float,
    sizes: Vector,
    ghosts: Vector,
) -> Capsules:
    count, parts = len(creatures), species.anatomy
    posed = pose(species, creatures, tick, sizes)
    shadows = np.insert(posed.feet, 4, 0.45 * species.extent, axis=1)
    if species.habit not in (Habit.FOLLOW, Habit.GRAZE):
        shadows[:, 1] = [
            max(ground.surface(column_of(each.end), each.end[1] + 0.01)[0], 0) for each in creatures
        ]
    return Capsules(
        posed.starts.reshape(-1, 4),
        posed.ends.reshape(-1, 4),
        posed.radii.ravel(),
        np.tile(parts.colours, (count, 1)),
        np.tile(parts.glows, count),
        ghosts.repeat(len(parts.radii)),
        shadows[:0] if species.habit is Habit.SWIM else shadows,
        np.arange(count).repeat(len(parts.radii)),
    )


def _worn_gems(wildlife: Wildlife) -> Iterator[Drawable]:
    """The gems that the player has found, which circle over the companion's head."""
    expedition, tick = wildlife.expedition, wildlife.shown_tick
    if count := min(len(expedition.journey.gems), MAX_WORN_GEMS):
        angles = tick / 30 + np.arange(count) * math.tau / count
        ring = np.column_stack(
            [0.3 * np.cos(angles), 1.3 + 0.04 * np.sin(3 * angles), 0.3 * np.sin(angles), 0 * angles]
        )
        places = expedition.companion.body.place(tick) + ring @ expedition.player.rig.level_view.T
        yield _kept_whole(wildlife, rods(places, places, 0.05, GEM, 1))


def wildlife_look(wildlife: Wildlife) -> Iterator[Drawable]:
    yield from _worn_gems(wildlife)
    expedition, senses, tick = wildlife.expedition, wildlife.senses, wildlife.shown_tick
    all_have_ghosts = expedition.journey.uses(Instrument.GHOSTS)
    spread = EYE_SPREAD if expedition.journey.has_earned(Instrument.EYE) else 0.0
    for species, creatures in wildlife.by_kind().items():
        shown, sizes, ghosts = [], [], []
        for creature in creatures:
            offset, distance = abs(senses.offset(creature.end)), math.dist(creature.end, senses.player)
            ghost = max(0.0, 1 - (tick - creature.seen) / TRACE_TICKS)
            if (
                creature.route
                or creature is expedition.companion.body
                or (all_have_ghosts and species.habit is Habit.GRAZE)
            ):
                ghost = COMPANION_GHOST if creature is expedition.companion.body else KEPT_GHOST
            if offset < species.extent + spread * distance + (GHOST_REACH if ghost else 2):
                shown.append(creature)
                sizes.append(min(max((LEAVE_CELLS - distance) / DWINDLE_CELLS, 0.01), 1))
                ghosts.append(ghost)
        if shown:
            capsules = capsules_of(species, shown, expedition.ground, tick, np.array(sizes), np.array(ghosts))
            yield _kept_whole(wildlife, capsules) if shown == [expedition.companion.body] else capsules


def _kept_whole(wildlife: Wildlife, capsules: Capsules) -> Drawable:
    """The companion's strides lag behind a slice that is moving, by enough to cut off her face."""
    pip, view = wildlife.expedition.companion, wildlife.expedition.player.pose
    offset = float(view.to_view(np.array(pip.body.place(wildlife.shown_tick)))[ANA])
    share = min(max(2 - abs(offset) / SNAP_CELLS, 0), 1) if pip.in_slice else 0
    return moved(capsules, -share * offset * view.frame[:, ANA])


def wildlife_marks(wildlife: Wildlife) -> Iterable[GaugeMark]:
    yield GaugeMark(np.array(wildlife.expedition.companion.body.end), COMPANION_COLOUR, "Pip")
