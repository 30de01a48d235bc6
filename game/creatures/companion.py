"""The companion. She greets, keeps the player company, leads, waits, and shows off."""

import math
from typing import Annotated

import msgspec

from game.creatures.creature import Creature, Mood, Ticks, Trick
from game.creatures.ground import AIR, Walker
from game.creatures.points import ZERO, Point, across, beside, dot, ground_distance, plus, unit, without
from game.creatures.routes import find_route
from game.creatures.species import Species
from game.creatures.walking import LEAVING_SPEED, Senses, face, follow_route, stand, walk, walker_of
from game.world.entity import TICKS_PER_SECOND

TRICKS = (Trick.TWIRL, Trick.SOMERSAULT, Trick.VANISH, Trick.INSIDE_OUT, Trick.DOUBLE)  # as she learns them
TRICK_TICKS = {Trick.NONE: 22, Trick.TWIRL: 36, Trick.SOMERSAULT: 40}
LONG_TRICK_TICKS = 80
JUMP_CELLS = 0.8
# Where she likes to be, as cells ahead of the player and to their right. The first with ground will do.
HEEL = (
    (4.6, -2.0),
    (4.6, 2.0),
    (6.5, -2.0),
    (6.5, 2.0),
    (3.0, -1.4),
    (3.0, 1.4),
    (1.5, 0),
    (0, 1.2),
    (0, -1.2),
    (-1.5, 0),
    (0, 0),
)
EYE_CELLS, STEEPEST_IN_VIEW = 1.55, 0.45  # the player's, and cells down for each one ahead
HEEL_NEAREST, HEEL_FARTHEST = 2.2, 7.5  # cells from the player
IN_SLICE_CELLS = 1.3
FLYING_BESIDE, FLIGHT_TICKS = (4.0, -2.0), 6
LOST_CELLS = 30.0
MAX_SETBACKS = 4  # strides that bring her no nearer, before she slips round through the fourth direction
ROUTE_LIMIT = 60
CALL_EVERY_TICKS = 5 * TICKS_PER_SECOND
SHOW_OFF_EVERY_TICKS = 9 * TICKS_PER_SECOND


def _in_a_hole(place: Point, walker: Walker, senses: Senses) -> bool:
    sides = (plus(place, senses.forward, way) for way in (-1, 1))
    return all((senses.ground.standing(side, walker) or place)[1] > place[1] for side in sides)


class Companion(msgspec.Struct):
    body: Creature
    goal: Point | None = None  # to which she is leading
    leeway: float = 0.0  # cells from the player's slice, within which she waits in it rather than at the goal
    spot: Point | None = None  # where she means to be, when she leads nowhere
    owed: list[Trick] = []  # that she is about to do
    tricks: Annotated[int, msgspec.Meta(ge=1)] = 1  # how many she knows
    in_slice: bool = False  # whether she means to be in the player's
    setbacks: int = 0
    next_call: Ticks = 0
    next_trick: Ticks = 0

    def show_off(self) -> None:
        known = TRICKS[: self.tricks]
        self.owed = [known[int(self.body.random() * len(known))]]

    def come(self) -> None:
        self.spot = None
        self.owed = [Trick.NONE]

    def rejoice(self, species: Species, senses: Senses) -> None:
        """She is beside the player at once, facing them."""
        self.spot = None
        self.body.appear_at(senses.tick, self._heel(walker_of(species), senses))
        self.body.forward = self.body.forward_before = plus(ZERO, senses.forward, -1)
        self.body.ana = self.body.ana_before = senses.ana
        self.body.ends = senses.tick
        self.show_off()

    def make_way(self, species: Species, senses: Senses) -> None:
        """If a block has just been put where she is, she pops up on top of it."""
        body, walker = self.body, walker_of(species)
        for place in (body.start, body.end):
            if (over := senses.ground.standing(place, walker)) and over[1] > place[1]:
                body.appear_at(senses.tick, over)
                self.come()
                return

    def think(self, species: Species, senses: Senses) -> None:
        body, walker = self.body, walker_of(species)
        if senses.flight and self._fly_along(species, senses, senses.flight):
            return
        target = self._waiting_place(walker, senses) if self.goal else self._heel(walker, senses)
        lost = math.dist(body.end, senses.player) > LOST_CELLS and math.dist(body.end, target) > HEEL_FARTHEST
        if lost or self.setbacks > MAX_SETBACKS:
            self.setbacks = 0
            if place := senses.ground.standing(target, walker):
                body.appear_at(senses.tick, place)
        self.in_slice = abs(senses.offset(target)) < 0.05 or bool(self.owed)
        way = across(body.end, target)
        seen = without(way, senses.ana)
        near = math.hypot(*seen) < 0.7
        if near and abs(dot(way, senses.ana)) < 0.01:
            self.setbacks = self.setbacks + 1 if abs(target[1] - body.end[1]) > 2.5 else 0
            self._stay(species, walker, senses)
        elif (
            self.owed
            and abs(senses.offset(body.end)) < IN_SLICE_CELLS
            and math.dist(body.end, senses.player) < HEEL_FARTHEST
            and (self.goal or near)
        ):
            self._stay(species, walker, senses)
        else:
            self._go(species, walker, senses, plus(target, seen, -1) if near else target)

    def _fly_along(self, species: Species, senses: Senses, velocity: Point) -> bool:
        """She paddles through the air, ahead of the player and to one side. Returns whether there is room."""
        body, (ahead, aside) = self.body, FLYING_BESIDE
        place = plus(plus(senses.player, senses.forward, ahead), beside(senses.forward, senses.ana), aside)
        place = plus(place, velocity, FLIGHT_TICKS / TICKS_PER_SECOND)
        start = place if math.dist(body.end, place) > HEEL_FARTHEST / 2 else body.end
        if not senses.ground.is_all(AIR, start, place, species.radius, species.height):
            return False
        if start is place:
            body.appear_at(senses.tick, place)
        body.begin_stride(senses.tick, FLIGHT_TICKS, place, None)
        body.mood, self.in_slice = Mood.GLAD, True
        face(body, senses, plus(beside(senses.forward, senses.ana), senses.forward, 0.3))
        return True

    def _waiting_place(self, walker: Walker, senses: Senses) -> Point:
        assert self.goal
        if abs(senses.offset(self.goal)) <= self.leeway:
            place = senses.ground.standing(senses.in_slice(self.goal), walker)
            if place and abs(place[1] - self.goal[1]) <= 2:
                return place
        return self.goal

    def _heel(self, walker: Walker, senses: Senses) -> Point:
        """She runs ahead to where she can be seen, and stays there while the player only looks round."""
        if self.spot:
            spot = senses.in_slice(self.spot)
            if HEEL_NEAREST < ground_distance(spot, senses.player) < HEEL_FARTHEST and not self.setbacks:
                return spot
        right = beside(senses.forward, senses.ana)
        self.spot = None
        for ahead, aside in HEEL:
            place = senses.ground.standing(
                plus(plus(senses.player, senses.forward, ahead), right, aside), walker
            )
            if (
                place
                and abs(drop := senses.player[1] - place[1]) <= 2.2
                and not _in_a_hole(place, walker, senses)
            ):
                if drop + EYE_CELLS < STEEPEST_IN_VIEW * ahead:
                    self.spot = place
                    break
                self.spot = self.spot or place
        return self.spot or self.body.end  # there is none while the player is in the air

    def _go(self, species: Species, walker: Walker, senses: Senses, target: Point) -> None:
        body = self.body
        body.mood = Mood.CALM
        way = across(body.end, target)
        distance, offset = math.hypot(*way), senses.offset(body.end)
        speed = min(max(1.5 * distance, species.pace), species.run)
        outward = dot(unit(way), senses.ana)
        leaving, arriving = abs(senses.offset(target)) > 2, self.goal and distance < 1
        if abs(outward) > 0.8 and abs(offset) < (0.5 if leaving else 1) and (leaving or arriving):
            speed = LEAVING_SPEED
        if follow_route(body, walker, senses, speed) or walk(body, walker, senses, way, speed, detours=False):
            return
        self.setbacks += 1
        body.route = find_route(senses.ground, walker, body.end, target, 1.0, ROUTE_LIMIT) or []
        if not (follow_route(body, walker, senses, speed) or walk(body, walker, senses, way, speed)):
            stand(body, walker, senses, 10, way)

    def _stay(self, species: Species, walker: Walker, senses: Senses) -> None:
        body, tick = self.body, senses.tick
        toward_player = across(body.end, senses.player)
        watched = abs(senses.offset(body.end)) < 0.1 and dot(unit(toward_player), senses.forward) < -0.7
        if self.goal and tick >= self.next_call:
            self.owed = self.owed or [Trick.NONE]
        elif watched and tick >= self.next_trick and not self.owed:
            self.show_off()
        if self.owed:
            self._jump(species, senses, self.owed.pop())
            face(body, senses, toward_player)
            return
        body.mood = Mood.GLAD if tick < body.mood_ends else Mood.WAITING
        stand(body, walker, senses, 10, toward_player)

    def _jump(self, species: Species, senses: Senses, trick: Trick) -> None:
        body, tick = self.body, senses.tick
        over = (body.end[0], math.ceil(body.end[1]), body.end[2], body.end[3])
        roomy = senses.ground.is_all(AIR, over, over, species.radius, species.height + JUMP_CELLS)
        arc = JUMP_CELLS * (0.4 if trick is Trick.NONE else 1)
        body.begin_stride(tick, TRICK_TICKS.get(trick, LONG_TRICK_TICKS), body.end, None, arc * roomy)
        body.trick = trick if roomy else Trick.NONE
        body.mood, body.mood_ends = Mood.GLAD, body.ends + TICKS_PER_SECOND
        self.next_call, self.next_trick = tick + CALL_EVERY_TICKS, tick + SHOW_OFF_EVERY_TICKS
        senses.call(body, species)
