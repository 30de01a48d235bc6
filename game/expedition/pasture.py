"""The pasture: the flock walks out of a fence that looks whole. Close the shell, and drive it back in."""

import math
from contextlib import suppress
from enum import IntEnum
from functools import cached_property

import numpy as np

from game.creatures.creature import Creature, Flock, Mood
from game.creatures.herd import new_flock
from game.creatures.points import UP, Point, ground_distance, plus
from game.creatures.species import Species
from game.creatures.walking import walker_of
from game.expedition.pen import FENCE, GAPS, WALL, Pen, Spot, outward
from game.expedition.satchel import give
from game.expedition.task import Task
from game.roam.building.builder import RefusedEditError
from game.roam.building.edits import Fill
from game.roam.events import EventKind
from game.world.blocks import Block
from game.world.entity import TICKS_PER_SECOND

FLOCK_KEY = "pasture"
SHEEP = 5
MIDDLE: Spot = (0, 0, 0)
GRAZING: Spot = (-9, WALL + 2, 0)
MOUTH: Spot = (0, WALL + 2, 0)  # before the gate
RESTING: tuple[Spot, ...] = ((-2, -2, 0), (2, -2, 0), (0, -1, 0), (-2, 1, 0), (2, 0, 0))
WATCHING_CELLS = 12.0  # from the middle, at which they begin to leave
LONGEST_WAIT_TICKS = 20 * TICKS_PER_SECOND  # for the player to come and watch
ESCAPE_EVERY_TICKS = 150
DRAWN_IN_CELLS, FOLLOWING_IN_CELLS = 4.2, 7.0  # from the mouth; the second once others have gone in
STRAYED_CELLS = 26.0
SPARE_FENCE = 8
HERDING_HINTS = (
    "They move away from you. Go round to their far side, and walk them toward the open gate.",
    "Shall I round them up for you? Ask once more, and I will.",
)


class Stage(IntEnum):
    WAITING = 0
    LEAVING = 1
    MENDING = 2
    HERDING = 3  # the gate is open
    PENNED = 4


class PastureTask(Task):
    _surveyed: tuple[int, list[Spot]] | None = None  # the version of the blocks, and the gaps in them

    @cached_property
    def pen(self) -> Pen:
        return Pen(self.site)

    @property
    def sheep(self) -> Species:
        return self.expedition.species["sheep"]

    @property
    def gaps(self) -> list[Spot]:
        grid = self.expedition.ground.grid
        if self._surveyed is None or self._surveyed[0] != grid.version:
            self._surveyed = grid.version, self.pen.gaps(grid)
        return self._surveyed[1]

    @property
    def flock(self) -> Flock | None:
        return self.expedition.journey.flocks.get(FLOCK_KEY)

    @property
    def outside(self) -> list[Creature]:
        return [each for each in self.flock.members if not self.pen.holds(each.end)] if self.flock else []

    @property
    def is_open(self) -> bool:
        return self.stage == Stage.PENNED

    @property
    def shows_the_way(self) -> bool:
        if self.gaps:
            return super().shows_the_way
        return self.is_open or abs(self.expedition.offset(self.sight)) > 0.6  # back to the flock's slice

    @property
    def sight(self) -> Point:
        return self.pen.place(MIDDLE)

    @property
    def objective(self) -> str:
        if self.stage < Stage.MENDING:
            return "Watch the sheep"
        if self.is_open:
            return "Take the shape from the shrine"
        if gaps := len(self.gaps):
            return f"Find the gaps that they left by, and mend them · {gaps} to find"
        count = len(self.flock.members) if self.flock else SHEEP
        return f"Drive the flock in at the gate · {count - len(self.outside)} of {count} in"

    def lead(self) -> Point:
        if self.is_open:
            return self.course.at(math.inf)
        if not self.gaps:
            return self.pen.place((GRAZING[0] - 5, GRAZING[1], 0))
        expedition = self.expedition
        x, z, w = min(self.gaps, key=lambda gap: math.dist(self.pen.place(gap), expedition.feet))
        return plus(self.pen.place((x, z - 1, w)), UP, 0.5)

    def hint(self) -> str:
        hints = self.expedition.journey.hints
        if self.gaps or self.is_open:
            return super().hint()
        if (asked := hints.get("herding", 0)) < len(HERDING_HINTS):
            hints["herding"] = asked + 1
            return HERDING_HINTS[asked]
        self._set_gate(Block.AIR)
        for number, sheep in enumerate(self.outside):
            self._bring_back(sheep, (number - 2, WALL + 6, 0))
            self._send_in(sheep)
        self._bring_back(self.expedition.companion.body, (0, WALL + 8, 0))
        return "Come by, you lot!"

    def tick(self, context: object) -> None:
        expedition, middle = self.expedition, self.pen.place(MIDDLE)
        if self.flock is None and ground_distance(expedition.feet, middle) < 2 * STRAYED_CELLS:
            for home in (middle, expedition.ground.under_trees(self.pen.place(GRAZING))):
                if flock := new_flock(self.sheep, expedition.ground, home, 1, expedition.tick, SHEEP):
                    flock.kept, flock.lure = True, self.pen.place(MOUTH)
                    expedition.journey.flocks[FLOCK_KEY] = flock
                    break
        super().tick(context)

    def advance(self, feet: Point) -> None:
        expedition, flock = self.expedition, self.flock
        if flock is None or self.is_open:
            return
        if self.stage == Stage.WAITING:
            self._wait_to_be_watched(feet)
            return
        outside = self.outside
        inside = [each for each in flock.members if each not in outside]
        reappeared = any(len(each.route) < 2 for each in outside)
        if self.stage == Stage.LEAVING and (reappeared or not self.gaps):
            self.stage = Stage.MENDING
            expedition.tell(
                "Did you see? It dwindled away, and now it's outside! There must be gaps somewhere."
            )
        if self.gaps and expedition.every(ESCAPE_EVERY_TICKS):
            self._let_one_out(flock, inside)
        if self.stage >= Stage.MENDING:
            self._help_to_mend(feet)
        if not self.gaps:
            self._work_the_gate(flock)
        for sheep in (each for each in outside if not each.route):
            self._herd(sheep, bool(inside))

    def _wait_to_be_watched(self, feet: Point) -> None:
        expedition, middle = self.expedition, self.pen.place(MIDDLE)
        watched = math.dist(feet, middle) < WATCHING_CELLS and expedition.sees(np.add(middle, UP), WALL - 1)
        if watched or expedition.tick > expedition.journey.arrived[self.region.key] + LONGEST_WAIT_TICKS:
            self.stage = Stage.LEAVING

    def _help_to_mend(self, feet: Point) -> None:
        expedition, journey, count = self.expedition, self.expedition.journey, len(self.gaps)
        if journey.satchel.get(FENCE, 0) < count:
            give(journey, FENCE, SPARE_FENCE)
            journey.held = FENCE
        if count < journey.stages.get("gaps", len(GAPS)):
            expedition.emit(EventKind.SIGNAL, self)
            expedition.companion.show_off()
            if count:
                expedition.tell(f"That's one mended! {count} to go.")
        journey.stages["gaps"] = count
        middle = self.pen.place(MIDDLE)
        cells_along_w = round(abs(feet[3] - middle[3]))
        on_an_end = self.pen.holds((*feet[:3], middle[3])) and cells_along_w in (WALL, WALL + 1)
        if count and on_an_end:
            expedition.tell_once(
                "end wall",
                "This floor is the fence! It's the pen's end wall, seen flat. {PUT_BLOCK} fills a hole.",
            )

    def _work_the_gate(self, flock: Flock) -> None:
        expedition = self.expedition
        if all(self.pen.holds(at, 0.4) for each in flock.members for at in (each.start, each.end)):
            if self._set_gate(FENCE):
                self.stage = Stage.PENNED
                flock.home = self.pen.place(MIDDLE)
                expedition.tell("They're staying! And look, the shrine has woken.")
        elif self.stage == Stage.MENDING and self._set_gate(Block.AIR):
            self.stage = Stage.HERDING
            expedition.tell(
                "Shut on every side! I've opened the gate. Come round behind the flock, in the middle slice."
            )

    def _let_one_out(self, flock: Flock, inside: list[Creature]) -> None:
        if sheep := next((each for each in inside if not each.route), None):
            number = flock.members.index(sheep)
            gaps = sorted(self.gaps, key=lambda gap: -abs(gap[2]))
            gap = gaps[number % len(gaps)]
            x, _, w = out = outward(gap, 2)
            before_the_fence = (x, WALL + 2, w), (x, WALL + 2, 0)  # where it swells into view
            spot = (GRAZING[0] + number % 3, GRAZING[1] + number // 3, 0)
            way = ((*outward(gap, -1)[:2], 0), outward(gap, -1), gap, out, *before_the_fence, spot)
            sheep.route = [self.pen.place(each) for each in reversed(way)]
            flock.home = self.pen.place(GRAZING)

    def _herd(self, sheep: Creature, has_mates_inside: bool) -> None:
        middle, gap = self.pen.place(MIDDLE), ground_distance(sheep.end, self.pen.place(MOUTH))
        in_front = sheep.end[2] > middle[2] + WALL - 0.5
        drawn = gap < DRAWN_IN_CELLS and (sheep.mood is Mood.SHY or has_mates_inside or gap < 2)
        following = gap < FOLLOWING_IN_CELLS and has_mates_inside and not self.gaps
        if ground_distance(sheep.end, middle) > STRAYED_CELLS or abs(sheep.end[1] - middle[1]) > 1.5:
            self._bring_back(sheep, GRAZING)
        elif self.stage == Stage.HERDING and in_front and (drawn or following):
            self._send_in(sheep)

    def _send_in(self, sheep: Creature) -> None:
        assert self.flock
        rest = RESTING[self.flock.members.index(sheep) % len(RESTING)]
        sheep.route = [self.pen.place(each) for each in (rest, (0, WALL - 2, 0), MOUTH)]

    def _bring_back(self, creature: Creature, spot: Spot) -> None:
        """Return a creature that is lost or trapped, through slices that nobody has built in."""
        if place := self.expedition.ground.standing(self.pen.place(spot), walker_of(self.sheep), above=1):
            creature.appear_at(self.expedition.tick, place)

    def _set_gate(self, block: Block) -> bool:
        """Returns whether it could: not while the player stands in it."""
        with suppress(RefusedEditError):
            self.expedition.builder.apply(Fill(self.pen.gate(block)))
            self.expedition.emit(EventKind.DOOR)
            return True
        return False
