"""Playing a whole expedition with no window, by the same commands and orders as the keys give.

The trail to each region is skipped, once a search has found a way along it from cell to cell.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from game.creatures.points import UP, Point, across, ground_distance, plus, point_of, standing_in, unit
from game.creatures.routes import find_route
from game.expedition import orders
from game.expedition.course import PLAYER
from game.expedition.journey import Journey
from game.expedition.land import expedition_land
from game.expedition.pasture import MOUTH, SHEEP, PastureTask, Stage
from game.expedition.regions import MEADOW, REGIONS, Instrument
from game.expedition.run import ExpeditionRun
from game.expedition.task import Task
from game.roam.command import Command, OneShot
from game.space.axes import Plane
from game.space.frames import FORWARD, RIGHT, Pose
from game.world.collider import SKIN, WALKER
from game.world.entity import TICKS_PER_SECOND

REACH = (10.0,)  # cells of land that are kept loaded
LEG_CELLS = 7.0  # between two searches
SEARCH_LIMIT = 6000
TIMEOUT_TICKS = 4 * TICKS_PER_SECOND  # for one cell of a route
ESCAPING_TICKS = 60 * TICKS_PER_SECOND
HERDING_TICKS = 240 * TICKS_PER_SECOND
BEHIND_CELLS = 3.5  # from a sheep, to drive it


class StuckError(Exception):
    """The expedition could not be won, for the reason given."""


def play_expedition(seed: int) -> Iterator[str]:
    """Yields a line as each region is won."""
    world = expedition_land(seed, reach=REACH)
    try:
        player = Autoplayer(ExpeditionRun(world, Journey()))
        for region in REGIONS.values():
            began = player.run.seconds
            player.win(region.key)
            yield f"{region.name}: {region.polytope or 'the 4D eye'}, in {player.run.seconds - began:.0f} s"
        if not player.run.journey.has_earned(Instrument.EYE):
            raise StuckError("the summit gave no eye.")
        yield f"Land {seed} is won."
    finally:
        world.land.grid.streamer.close()


class Autoplayer:
    def __init__(self, run: ExpeditionRun) -> None:
        self.run = run
        self._loaded_at = (math.inf,) * 4

    @property
    def feet(self) -> Point:
        return self.run.expedition.feet

    def win(self, key: str) -> None:
        task = self.run.tasks[key]
        self.reach(key)
        if isinstance(task, PastureTask):
            self.mend_pen(task)
            self.herd(task)
        else:
            length = task.course.length
            for along in np.arange(LEG_CELLS, length - LEG_CELLS, LEG_CELLS).tolist():
                place = task.course.at(along)
                self.walk_to(
                    self.run.expedition.ground.standing(place, PLAYER, 3) or place, 2.5, lambda: task.won
                )
        self.walk_to(plus(point_of(task.at), UP, -WALKER.below), 1.6, lambda: task.won)
        self.wait(lambda: task.won, TICKS_PER_SECOND, f"{task.region.place} gave nothing.")

    def reach(self, key: str) -> None:
        """Go home, and on to where a region's task begins."""
        run, task = self.run, self.run.tasks[key]
        if task.region is not MEADOW:
            run.do(OneShot.GO_HOME)
            run.do(orders.LeadTo(key))
            self._skip_trail(task)
            self.walk_to(standing_in(task.site.place), 1.5)
        self.wait(lambda: key in run.journey.arrived, TIMEOUT_TICKS, "it never began.")
        self.step(Command(snap=True))
        self.step(Command())
        self.wait(lambda: not run.glide, 2 * TIMEOUT_TICKS, "the slide into its slice never ended.")

    def _skip_trail(self, task: Task) -> None:
        here = self.feet
        for cell in task.site.trail[1:-1]:
            here = self._route(here, standing_in(cell), 3.0)[0]
        self.run.player.stand(Pose(np.array(plus(here, UP, WALKER.below + SKIN)), self.run.scene.facing))

    def _route(self, start: Point, goal: Point, within: float) -> list[Point]:
        route = find_route(self.run.expedition.ground, PLAYER, start, goal, within, SEARCH_LIMIT)
        if route is None:
            raise StuckError(f"there is no way on foot from {_text(start)} to {_text(goal)}.")
        return route

    def step(self, command: Command) -> None:
        if math.dist(self.feet, self._loaded_at) > 3:
            self._loaded_at = self.feet
            self.run.world.land.grid.streamer.load(self.run.player.mover.eye)
        self.run.step(command)
        self.run.take_events()

    def wait(self, done: Callable[[], object], ticks: int, failure: str) -> None:
        for _ in range(ticks):
            if done():
                return
            self.step(Command())
        raise StuckError(f"at {_text(self.feet)}, {failure}")

    def stride_toward(self, place: Point) -> None:
        mover = self.run.player.mover
        right, _, forward, ana = np.array(unit(across(self.feet, place))) @ self.run.player.rig.level_view
        jumping = mover.swimming or (place[1] > self.feet[1] + 1.05 and mover.grounded)
        self.step(Command((right, float(jumping), forward, ana), sprint=True, snap=True))

    def walk_to(self, goal: Point, within: float, done: Callable[[], object] = bool) -> None:
        self.wait(
            lambda: self.run.player.mover.grounded or self.run.player.mover.swimming,
            TIMEOUT_TICKS,
            "it fell.",
        )
        ground, x = self.run.expedition.ground, self.feet
        start = (
            ground.standing(x, PLAYER, above=1.5)
            if self.run.player.mover.swimming
            else (x[0], round(2 * x[1]) / 2, *x[2:])
        )
        for place in reversed(self._route(start or x, goal, within)):
            for _ in range(TIMEOUT_TICKS):
                if done():
                    return
                if ground_distance(self.feet, place) < 0.4:
                    break
                self.stride_toward(place)
            else:
                raise StuckError(f"the step from {_text(self.feet)} to {_text(place)} could not be made.")

    def look_at(self, place: Point) -> None:
        """Turn to look at a place, which must be in the slice."""
        camera = self.run.player.rig.camera
        seen = (np.array(place) - self.run.pose.eye) @ camera.heading
        pitch = math.atan2(seen[1], math.hypot(seen[RIGHT], seen[FORWARD]))
        self.step(
            Command(turn={Plane.XZ: -math.atan2(seen[RIGHT], seen[FORWARD]), Plane.YZ: camera.pitch - pitch})
        )

    def mend_pen(self, task: PastureTask) -> None:
        self.wait(lambda: len(task.outside) == SHEEP, ESCAPING_TICKS, "the flock never left its pen.")
        self.wait(lambda: task.stage == Stage.MENDING, ESCAPING_TICKS, "the flock never settled.")
        for x, z, w in sorted(task.gaps):
            self.walk_to(plus(task.pen.place((x, z + 1, w)), UP, 0.5), 0.1)
            for _ in range(20):
                self.step(Command())
            self.look_at(task.pen.place((x, z, w)))
            self.run.do(orders.PutBlock())
        if task.gaps:
            raise StuckError("the pen could not be closed.")

    def herd(self, task: PastureTask) -> None:
        """Get behind the sheep that is farthest from the gate, and walk at it."""
        mouth = task.pen.place(MOUTH)
        self.walk_to(plus(mouth, (0, 0, 12, 0)), 3)
        for _ in range(HERDING_TICKS):
            if task.is_open:
                return
            loose = [each.end for each in task.outside if not each.route]
            if not loose:
                self.step(Command())
                continue
            sheep = max(loose, key=lambda place: ground_distance(place, mouth))
            behind = plus(sheep, unit(across(mouth, sheep)), BEHIND_CELLS)
            way = across(self.feet, behind)
            if math.hypot(*way) > 2 and ground_distance(self.feet, sheep) < task.sheep.shy:
                way = plus(unit(way), unit(across(sheep, self.feet)), 0.9)  # round it, and not through it
            place = plus(self.feet, way)
            self.stride_toward((place[0], self.feet[1], place[2], mouth[3]))
        raise StuckError("the flock could not be driven in.")


def _text(place: Sequence[float]) -> str:
    return ",".join(str(math.floor(part)) for part in place)
