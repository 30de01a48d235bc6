"""What wild creatures do. Each habit begins one creature's next stride.

One that is near and calm drifts into the player's slice, or there would seldom be any to see.
"""

import math
from collections.abc import Callable
from itertools import product

from game.creatures.creature import Creature, Flock, Mood
from game.creatures.ground import AIR, SWIM_DEPTH, WATER, column_of
from game.creatures.points import (
    UP,
    ZERO,
    Point,
    across,
    at_height,
    dot,
    ground_distance,
    middle,
    plus,
    unit,
    without,
)
from game.creatures.species import Habit, Species
from game.creatures.walking import Senses, face, follow_route, stand, walk, walker_of
from game.land.dimensions import HEIGHT
from game.world.blocks import SWIMMABLE
from game.world.entity import TICKS_PER_SECOND

CURIOUS_CELLS, CURIOUS_OFFSET = 36.0, 14.0  # from the player and from their slice
LINED_UP = 0.02  # cells from the slice
BOLT_TICKS = 45
FLOCK_REACH = 8.0  # cells within which another counts as a neighbour
FLOCK_SPREAD = 1.8  # cells from its neighbours' middle, beyond which it goes back to them
GATE_LEEWAY = 0.8  # cells of w
FLIGHT_TICKS = 24
PERCH_EVERY_SECONDS, PERCH_SECONDS = 26.0, 11.0
PERCHING_ALTITUDE = 2.0  # those that fly lower never land
LEAP_CHANCE, LEAP_CELLS, LEAP_TICKS = 0.04, 1.3, 50
DRIFT_TICKS = 60
DRIFT_CLEARANCE = 3.0  # cells over the highest block round it


def _is_curious(place: Point, senses: Senses) -> bool:
    return (
        ground_distance(place, senses.player) < CURIOUS_CELLS and abs(senses.offset(place)) < CURIOUS_OFFSET
    )


def _bolting(creature: Creature, species: Species, senses: Senses) -> Point | None:
    """The way that it flees, if it is startled: out of the slice."""
    if creature.mood is not Mood.STARTLED or senses.tick >= creature.mood_ends:
        if math.dist(creature.end, senses.player) >= species.bolt:
            return None
        creature.mood, creature.mood_ends = Mood.STARTLED, senses.tick + BOLT_TICKS
        senses.call(creature, species)
    side = senses.offset(creature.end) + 0.2 * (creature.random() - 0.5)
    return plus(unit(across(senses.player, creature.end)), senses.ana, math.copysign(2.5, side))


def _flocking(creature: Creature, flock: Flock, species: Species) -> Point:
    """Away from those that it touches, and back toward its neighbours if it has strayed."""
    here, wish = creature.end, ZERO
    near = [each.end for each in flock.members if each is not creature]
    near = [place for place in near if math.dist(place, here) < FLOCK_REACH]
    for place in near:
        if ground_distance(place, here) < 2.8 * species.radius:
            wish = plus(wish, unit(across(place, here), creature.any_direction()), 0.7)
    if near and (strayed := ground_distance(here, centre := middle(near)) - FLOCK_SPREAD) > 0:
        wish = plus(wish, unit(across(here, centre)), min(0.4 + 0.4 * strayed, 1.2))
    return wish


def graze(creature: Creature, flock: Flock, species: Species, senses: Senses) -> None:
    walker, here = walker_of(species), creature.end
    if follow_route(creature, walker, senses, (species.pace + species.run) / 2):
        creature.mood = Mood.CALM
        return
    if (away := _bolting(creature, species, senses)) and walk(creature, walker, senses, away, species.run):
        return
    wish, speed = _flocking(creature, flock, species), species.pace
    gap = math.dist(here, senses.player)
    if gap < species.shy:
        creature.mood, flock.kept, flock.home = Mood.SHY, True, here
        away = unit(without(across(senses.player, here), senses.ana), senses.forward)
        if flock.lure and dot(lure := unit(across(here, flock.lure)), away) > 0:
            away = plus(away, lure)
        wish = plus(wish, away, 1.3)
        speed += (species.run - species.pace) * min(1.0, 1.8 * (1 - gap / species.shy))
    else:
        if ground_distance(senses.in_slice(here), senses.in_slice(flock.home)) > species.range:
            wish = plus(wish, unit(across(here, flock.home)))
        elif creature.random() < (0.7 if creature.mood is Mood.CALM else 0.2):
            wish = plus(plus(wish, creature.forward, 0.6), creature.any_direction(), 0.6)
        creature.mood = Mood.CALM
    if flock.lure:  # it keeps to the slices of its pen's gate, and to the player's if that is one of them
        w = min(max(senses.in_slice(here)[3], flock.lure[3] - GATE_LEEWAY), flock.lure[3] + GATE_LEEWAY)
        wish = (*wish[:3], round(w - here[3], 2))
    elif _is_curious(here, senses):
        offset = senses.offset(here)
        wish = plus(without(wish, senses.ana), senses.ana, -offset * (abs(offset) > LINED_UP))
    elif abs(stray := senses.offset(here) - senses.offset(flock.home)) > species.range:
        wish = plus(wish, senses.ana, -math.copysign(1, stray))
    if wish == ZERO or not walk(creature, walker, senses, wish, speed):
        creature.mood = Mood.FEEDING if wish == ZERO else creature.mood
        stand(creature, walker, senses, 20 + int(20 * creature.random()), wish)


def _circling(creature: Creature, flock: Flock, species: Species, senses: Senses, home: Point) -> Point:
    """A creature's place on a loop round `home`, which the whole flock goes round."""
    number = next(n for n, each in enumerate(flock.members) if each is creature)
    angle = (
        0.6 * species.pace / species.range * senses.tick / TICKS_PER_SECOND + flock.home[0] + 0.25 * number
    )
    loop = (math.cos(angle + number % 2), 0.0, math.sin(angle), math.sin(1.7 * angle + number))
    return plus(home, loop, species.range * (1 - 0.12 * (number % 3)))


def _float(
    creature: Creature, species: Species, senses: Senses, way: Point, speed: float, medium: int
) -> None:
    here = creature.end
    length = min(speed * FLIGHT_TICKS / TICKS_PER_SECOND, math.hypot(*way))
    for direction in (unit(way), unit(at_height(way, 0)), creature.any_direction(), UP):
        end = plus(here, direction, length)
        if senses.ground.is_all(medium, here, end, species.radius, species.height):
            creature.begin_stride(senses.tick, FLIGHT_TICKS, end, None)
            break
    else:
        direction = ZERO
        creature.rest(senses.tick, FLIGHT_TICKS)
    face(creature, senses, at_height(direction, 0))


def _roaming(creature: Creature, flock: Flock, species: Species, senses: Senses) -> Point:
    target = _circling(creature, flock, species, senses, flock.home)
    return senses.in_slice(target) if _is_curious(flock.home, senses) else target


def _closing_on_the_slice(here: Point, target: Point, senses: Senses) -> Point:
    """The way to a target, on which the hidden direction is made good first."""
    way = plus(target, here, -1)
    seen = without(way, senses.ana)
    return plus(plus(ZERO, seen, 1 / max(1.0, math.hypot(*seen) / 1.2)), senses.ana, dot(way, senses.ana))


def fly(creature: Creature, flock: Flock, species: Species, senses: Senses) -> None:
    here, seconds = creature.end, senses.tick / TICKS_PER_SECOND
    if away := _bolting(creature, species, senses):
        _float(creature, species, senses, plus(away, UP, 2), species.run, AIR)
        return
    floor, block = senses.ground.surface(column_of(here), here[1] + 0.01)
    perching = species.altitude > PERCHING_ALTITUDE and not SWIMMABLE[block]
    perching &= (seconds + flock.home[2]) % PERCH_EVERY_SECONDS < PERCH_SECONDS
    target = _roaming(creature, flock, species, senses)
    creature.mood = Mood.CALM
    if perching:
        target = at_height(plus(here, senses.ana, senses.offset(target) - senses.offset(here)), floor)
        if here[1] - floor < 0.01 and (abs(senses.offset(here)) < LINED_UP or not _is_curious(here, senses)):
            creature.mood = Mood.FEEDING if creature.random() < 0.5 else Mood.CALM
            creature.rest(senses.tick, FLIGHT_TICKS)
            face(creature, senses, creature.any_direction())
            return
    else:
        target = at_height(target, max(floor, 0) + species.altitude * (0.7 + 0.6 * creature.random()))
    _float(creature, species, senses, _closing_on_the_slice(here, target, senses), species.pace, AIR)


def swim(creature: Creature, flock: Flock, species: Species, senses: Senses) -> None:
    here, ground = creature.end, senses.ground
    if away := _bolting(creature, species, senses):
        _float(creature, species, senses, away, species.run, WATER)
        return
    creature.mood = Mood.CALM
    top = ground.surface(column_of(here), here[1] + 3)[0] + SWIM_DEPTH
    target = at_height(_roaming(creature, flock, species, senses), top - species.height - 0.1)
    _float(creature, species, senses, _closing_on_the_slice(here, target, senses), species.pace, WATER)
    over = at_height(here, top), at_height(creature.end, top)
    leaps = creature.random() < LEAP_CHANCE and here != creature.end and here[1] > top - 1
    if leaps and ground.is_all(AIR, *over, species.radius, LEAP_CELLS + species.height):
        creature.arc, creature.ends = LEAP_CELLS, senses.tick + LEAP_TICKS
        senses.call(creature, species)


def drift(creature: Creature, flock: Flock, species: Species, senses: Senses) -> None:
    """Move a creature that is too large to test every cell.

    It keeps well over the highest of some round it.
    """
    here, reach = creature.end, species.extent
    way = across(here, _circling(creature, flock, species, senses, flock.home))
    way = plus(without(way, senses.ana), creature.forward, 2 * species.range)
    if abs(senses.offset(flock.home)) < 3 * CURIOUS_OFFSET:  # in and out of the slice, and mostly in
        wanted = 0.6 * reach * math.sin(senses.tick / TICKS_PER_SECOND / 11) ** 5
        way = plus(unit(way), senses.ana, 0.5 * (wanted - senses.offset(here)))
    round_it = (plus(here, (x, 0, z, w), reach / 2) for x, z, w in product((-1.5, 0, 1.5), repeat=3))
    highest = max(senses.ground.surface(column_of(place), HEIGHT)[0] for place in round_it)
    rise = max(flock.home[1] + species.altitude, highest + DRIFT_CLEARANCE) - here[1]
    onward = unit(way) if here[1] >= highest + 1 else ZERO
    step = at_height(plus(ZERO, onward, species.pace), min(max(rise, -0.3), species.pace))
    creature.begin_stride(senses.tick, DRIFT_TICKS, plus(here, step), None)
    face(creature, senses, onward)


HABITS: dict[Habit, Callable[[Creature, Flock, Species, Senses], None]] = {
    Habit.FOLLOW: graze,  # only the companion follows; any others of her kind are wild
    Habit.GRAZE: graze,
    Habit.FLY: fly,
    Habit.SWIM: swim,
    Habit.DRIFT: drift,
}
