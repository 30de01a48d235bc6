"""A walker's next stride: toward where it wishes to go, and round whatever is in the way."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.creatures.creature import Creature
from game.creatures.ground import Ground, Walker
from game.creatures.points import ZERO, Point, across, at_height, beside, dot, plus, unit, without
from game.creatures.species import Habit, Species
from game.land.dimensions import HEIGHT
from game.world.entity import TICKS_PER_SECOND

STRIDE_CELLS = 0.9
SHORTEST_STRIDE_TICKS, LONGEST_STRIDE_TICKS = 7, 22
LEAVING_SPEED = 0.8  # cells a second through the slice, so that it is seen to swell or dwindle
HOP_TICKS, HOP_CELLS = 16, 0.15  # of a stride up or down a step
# The ways that are tried in turn: so much onward, aside within the slice, and out of it.
DETOURS = ((1, 0, 0), (1, 1, 0), (1, -1, 0), (0, 1, 0), (0, -1, 0), (1, 0, 1.5), (1, 0, -1.5))


class Senses(NamedTuple):
    """What a creature knows as it decides."""

    tick: int
    ground: Ground
    player: Point  # their feet
    forward: Point  # level, as is the next
    ana: Point
    call: Callable[[Creature, Species], None]
    flight: Point | None = None  # the player's velocity, while they glide or fly

    def offset(self, place: Point) -> float:
        """Cells toward ana from the player's slice."""
        return dot(across(self.player, place), self.ana)

    def in_slice(self, place: Point) -> Point:
        return plus(place, self.ana, -self.offset(place))


def walker_of(species: Species) -> Walker:
    grazer = species.habit is Habit.GRAZE
    return Walker(species.radius, species.height, 1.0 if grazer else 1.4, grazer)


def face(creature: Creature, senses: Senses, toward: Point = ZERO) -> None:
    """Turn a creature within the player's slice, so that it goes out of it sideways, dwindling evenly."""
    seen = without(toward, senses.ana)
    if dot(seen, seen) <= 0.1 * dot(toward, toward):
        seen = unit(without(creature.forward, senses.ana), senses.forward)
    creature.turn(seen, senses.ana)


def walk(
    creature: Creature, walker: Walker, senses: Senses, way: Point, speed: float, detours: bool = True
) -> bool:
    """Begin a stride along `way`, and no longer than it. Returns whether there was any to make."""
    ticks = min(
        max(round(TICKS_PER_SECOND * STRIDE_CELLS / speed), SHORTEST_STRIDE_TICKS), LONGEST_STRIDE_TICKS
    )
    length = min(speed * ticks / TICKS_PER_SECOND, math.hypot(*way))
    onward, here = unit(way), creature.end
    aside = unit(beside(onward, senses.ana), beside(creature.forward, creature.ana))
    hand = 1 if creature.walked // 8 % 2 else -1  # it keeps to one side of an obstacle for a while
    for ahead, sideways, out in DETOURS if detours else DETOURS[:1]:
        direction = onward
        if sideways or out:
            direction = plus(plus(ZERO, onward, ahead), aside, hand * sideways)
            direction = unit(plus(direction, beside(onward, aside), out))
        end = plus(here, direction, length)
        if crossing := senses.ground.crossing(here, end, walker):
            hops = crossing.peak > min(here[1], crossing.landing)
            ticks = max(round(TICKS_PER_SECOND * length / speed), HOP_TICKS if hops else 4)
            end = at_height(end, crossing.landing)
            creature.begin_stride(senses.tick, ticks, end, crossing.peak, HOP_CELLS * hops)
            face(creature, senses, direction)
            return True
    return False


def follow_route(creature: Creature, walker: Walker, senses: Senses, speed: float) -> bool:
    """Returns whether it has begun a stride. It gives up a route that is barred."""
    route = creature.route
    if abs(senses.offset(creature.end)) < 0.7 and route and abs(senses.offset(route[-1])) > 2:
        speed = LEAVING_SPEED
    while route and math.hypot(*across(creature.end, route[-1])) < 1e-3:
        route.pop()
    if route and not walk(creature, walker, senses, across(creature.end, route[-1]), speed, detours=False):
        route.clear()
    return bool(route)


def stand(creature: Creature, walker: Walker, senses: Senses, ticks: int, toward: Point = ZERO) -> None:
    """Stay put. If the ground has been dug away it falls, and if it has been buried it comes up."""
    here, ground = creature.end, senses.ground
    place = ground.standing(here, walker, above=0)
    if place is None and (over := ground.standing(here, walker, HEIGHT)):
        creature.appear_at(senses.tick, over)
    if place and place[1] < here[1]:
        creature.begin_stride(senses.tick, HOP_TICKS, place, None)
    else:
        creature.rest(senses.tick, ticks)
    face(creature, senses, toward)
