"""Bringing a flock into the world, and letting each creature decide when its stride ends."""

from game.creatures.creature import Creature, Flock
from game.creatures.ground import AIR, WATER, Ground, column_of
from game.creatures.habits import HABITS
from game.creatures.points import Point, at_height, plus
from game.creatures.species import Habit, Species
from game.creatures.walking import Senses, walker_of
from game.world.blocks import SWIMMABLE
from game.world.entity import TICKS_PER_SECOND

TRIES_PER_MEMBER = 3
SCATTER_CELLS = 2.5
CALL_EVERY_TICKS = (20 * TICKS_PER_SECOND, 50 * TICKS_PER_SECOND)


def _room_at(species: Species, ground: Ground, place: Point) -> Point | None:
    """Where one could be, close to a place on the ground or the water."""
    if species.habit is Habit.DRIFT:
        return at_height(place, place[1] + species.altitude)
    if species.habit in (Habit.FLY, Habit.SWIM):
        flies = species.habit is Habit.FLY
        place = at_height(place, place[1] + (species.altitude if flies else -species.height - 0.1))
        fits = ground.is_all(AIR if flies else WATER, place, place, species.radius, species.height)
        return place if fits else None
    found = ground.standing(place, walker_of(species), above=1)
    dry = found and not SWIMMABLE[ground.surface(column_of(found), found[1])[1]]
    return found if found and dry and found[1] > place[1] - 3 else None


def new_flock(
    species: Species, ground: Ground, home: Point, seed: int, tick: int, count: int
) -> Flock | None:
    """A flock that lives at `home`, or None if there is no room for any of it."""
    scout = Creature(home, home, seed)  # only for its random numbers
    members: list[Creature] = []
    for _ in range(TRIES_PER_MEMBER * count):
        place = _room_at(species, ground, plus(home, scout.any_direction(), SCATTER_CELLS * scout.random()))
        if place and len(members) < count:
            own_seed = int(scout.random() * 2**32) ^ 0x5BD1E995
            members.append(Creature(place, place, own_seed, born=tick, began=tick, ends=tick + len(members)))
    first_call = tick + int(scout.random() * CALL_EVERY_TICKS[0])
    return Flock(species.key, home, members, next_call=first_call) if members else None


def note_stride(creature: Creature, species: Species, senses: Senses) -> None:
    """Call it as a stride ends, before the next is chosen."""
    creature.mood_before = creature.mood
    if abs(senses.offset(creature.end)) < species.radius:
        creature.seen = senses.tick


def step_flock(flock: Flock, species: Species, senses: Senses) -> None:
    tick = senses.tick
    for creature in flock.members:
        if creature.ends <= tick:
            note_stride(creature, species, senses)
            HABITS[species.habit](creature, flock, species, senses)
            if flock.next_call <= tick:
                soonest, latest = CALL_EVERY_TICKS
                flock.next_call = tick + soonest + int(creature.random() * (latest - soonest))
                senses.call(creature, species)
