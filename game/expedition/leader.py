"""Where the companion leads, what the player is told to do, and the turn that keeps her in their slice."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from game.creatures.points import Point, ground_distance, point_of, standing_in
from game.expedition.context import ExpeditionContext
from game.expedition.course import CourseTask
from game.expedition.finds import Finds, gap_to
from game.expedition.placement import Placement
from game.expedition.regions import MEADOW, SIX, SUMMIT
from game.expedition.sparks import Sparks, on_course, on_trail
from game.expedition.task import Task
from game.expedition.ways import across_country
from game.roam.command import TICK, Command
from game.roam.routes.pilot import facing_in_a_slice
from game.space.axes import Plane
from game.space.frames import ANA, FORWARD, RIGHT
from game.world.entity import TICKS_PER_SECOND

LEAD_CELLS = 9.5
CAUGHT_UP_CELLS = 4.5  # from where she waits, at which she runs on
TRAIL_LEEWAY, COURSE_LEEWAY = 6.0, 1.3  # cells from the slice: see `Companion.leeway`
ARRIVED_CELLS = 4.0  # from a marker
VIEWING_CELLS = 5.0  # from a find, at which the player has come to it
DETOUR_CELLS = 13.0  # from a find, at which she runs to it
GIVE_UP_CELLS = 11.0  # once the player has come to it
OWN_CHOICE_CELLS = 2.5  # from a find, at which the player must mean to look at it
DETOUR_TICKS = 25 * TICKS_PER_SECOND  # for which she waits there, if the player does not come
FOLLOW_RATE = 2.2  # of the angle that is left, in a second
FASTEST_FOLLOWING = math.radians(50)  # a second
WIDEST_FOLLOWING = math.radians(40)  # to either side of her, beyond which the player is going elsewhere
MAX_PITCH = 0.25
STEERING_PAUSE_TICKS = 40  # after the player has looked round, before they are turned left or right
TURNED = "Whee! You turned into the fourth direction. This is a new slice, with me in it, so just walk."
FAR_FROM_THE_TRAIL_CELLS = 45.0
ROUGH_COUNTRY = (
    "It's rough country from here, with cliffs. If you like, {GO_HOME} takes us home to the trail."
)
DETOUR_CALLS = ("Ooh, what's that? Come and look!", "I smell a gem!", "Wait, wait. This one's good.")


class Leader:
    def __init__(
        self, context: ExpeditionContext, tasks: Mapping[str, Task], finds: Finds, sparks: Sparks
    ) -> None:
        self._context, self._journey, self._tasks = context, context.journey, tasks
        self._finds, self._sparks = finds, sparks
        self._looked = 0  # the tick at which the player last turned left or right
        self.here = self._task_here()

    @property
    def task(self) -> Task | None:
        """The one in hand: that of the region which the player is in, unless they are bound for another."""
        here, journey = self.here, self._journey
        bound_elsewhere = journey.sought or (here and journey.destination not in (None, here.region.key))
        return None if here is None or here.won or bound_elsewhere else here

    @property
    def detour(self) -> Placement | None:
        """The find to which she has run."""
        return next((find for find in self._finds.waiting if find.id == self._journey.detour), None)

    @property
    def is_across_country(self) -> bool:
        """Whether the trail is so far away that nobody has made sure of a way to it."""
        line = None if self.task else self._sparks.line
        return bool(line and line.way.nearest(self._context.feet)[1] > FAR_FROM_THE_TRAIL_CELLS)

    @property
    def suggestion(self) -> str | None:
        """The next region, in the order that teaches best."""
        return next((region.key for region in (*SIX, SUMMIT) if region.key not in self._journey.won), None)

    @property
    def objective(self) -> str:
        journey, feet = self._journey, self._context.feet
        if self.task:
            return self.task.objective
        if self.detour:
            return (
                "Get the gem · or walk away, and Pip will lead on"
                if journey.at_detour
                else "See what Pip has found"
            )
        if journey.sought:
            return f"Follow Pip to your marker · {ground_distance(feet, journey.sought):.0f} steps"
        if journey.destination:
            task = self._tasks[journey.destination]
            along, gap = task.trail.nearest(feet)
            return f"Follow Pip to {task.region.place} · {task.trail.length - along + gap:.0f} steps"
        return "Wander as you like · {JOURNAL} chooses the next place" if self.suggestion else ""

    def lead_to(self, region: str | None, place: Point | None = None) -> None:
        journey = self._journey
        journey.destination, journey.sought, journey.detour, journey.caught = region, place, None, []
        self._context.companion.goal = None
        self.tick()
        if self.is_across_country:
            self._context.tell(ROUGH_COUNTRY)

    def tick(self) -> None:
        journey, pip = self._journey, self._context.companion
        self.here = self._task_here()
        if journey.sought and math.dist(self._context.feet, journey.sought) < ARRIVED_CELLS:
            journey.sought = None
            pip.show_off()
        if self.here and self.here.won and journey.destination == self.here.region.key:
            journey.destination = None
        bound_for = None if self.task or not journey.destination else self._tasks[journey.destination]
        self._sparks.line = on_trail(bound_for) if bound_for else None
        if isinstance(self.task, CourseTask):
            self._sparks.line = on_course(self.task)
        self._make_detours(bool(bound_for))
        if bound_for and not self.detour:
            self._chat(bound_for)
        pip.goal = self._goal()
        pip.leeway = COURSE_LEEWAY if self.task or self.detour else TRAIL_LEEWAY
        journey.following &= pip.goal is not None

    def call(self) -> None:
        """Turn to her. On a trail the slice then goes on turning to follow her."""
        context, journey = self._context, self._journey
        pip, rig = context.companion, context.player.rig
        if pip.goal is None:
            pip.come()
            if self.task:
                context.tell(self.task.whereabouts())
            find = self.detour
            if mark := point_of(find.prize) if find else self.task and self.task.next_mark:
                context.face_in_the_slice(mark)
            return
        camera = facing_in_a_slice(rig.target, np.subtract(pip.goal, context.feet), 1.0)
        rig.turn_to(replace(camera, pitch=min(max(camera.pitch - 0.08, -MAX_PITCH), MAX_PITCH)))
        journey.following = self.task is None
        if abs(camera.heading[:, ANA] @ rig.camera.heading[:, ANA]) < 0.9:
            context.tell_once("turned", TURNED)

    def steer(self, command: Command) -> Command:
        """Steer the player while they walk toward her.

        That ends once they slide, or turn into w themselves.
        """
        goal, journey, rig = self._context.companion.goal, self._journey, self._context.player.rig
        if command.drag is not None or command.move[ANA] or {Plane.ZW, Plane.XW} & command.turn.keys():
            journey.following = False
        if Plane.XZ in command.turn:
            self._looked = self._context.tick
        if not (journey.following and goal and command.move[FORWARD] > 0) or rig.turning:
            return command
        seen = np.subtract(goal, self._context.feet) @ rig.level_view
        if abs(aside := math.atan2(seen[RIGHT], seen[FORWARD])) > WIDEST_FOLLOWING:
            return command
        angles = {Plane.ZW: math.atan2(seen[ANA], max(seen[FORWARD], CAUGHT_UP_CELLS))}
        if self._context.tick > self._looked + STEERING_PAUSE_TICKS and not command.move[RIGHT]:
            angles[Plane.XZ] = -aside
        rates = {
            plane: min(max(FOLLOW_RATE * angle, -FASTEST_FOLLOWING), FASTEST_FOLLOWING)
            for plane, angle in angles.items()
        }
        return replace(
            command, turn={**command.turn, **{plane: TICK * rate for plane, rate in rates.items()}}
        )

    def _task_here(self) -> Task | None:
        feet = self._context.feet
        return next((task for task in self._tasks.values() if task.holds(feet)), None)

    def _chat(self, task: Task) -> None:
        along, gap = task.trail.nearest(self._context.feet)
        for number, line in enumerate(task.region.chat):
            if gap < LEAD_CELLS and along > (0.15 + 0.5 * number) * task.trail.length:
                self._context.tell_once(f"{task.region.key} chat {number}", line, urgent=False)

    def _make_detours(self, on_a_trail: bool) -> None:
        """She runs to one new find on each trail, and stops at any other that the player goes up to."""
        context, journey = self._context, self._journey
        eye = context.player.mover.eye
        if find := self.detour:
            gap = gap_to(find, eye)
            if gap > GIVE_UP_CELLS if journey.at_detour else context.tick > journey.detour_ends:
                journey.detour = None
            elif not journey.at_detour and gap < VIEWING_CELLS:
                self._stop_at(find)
            return
        journey.detour = None
        for find in self._finds.waiting if on_a_trail and context.player.mover.grounded else ():
            gap, trip = gap_to(find, eye), f"detour to {journey.destination}"
            if gap < OWN_CHOICE_CELLS:
                self._stop_at(find)
            elif (
                gap < DETOUR_CELLS
                and trip not in journey.told
                and f"find/{find.structure.key}" not in journey.journal
            ):
                journey.detour, journey.at_detour = find.id, False
                journey.detour_ends = context.tick + DETOUR_TICKS
                context.tell_once(trip, DETOUR_CALLS[journey.polytopes % len(DETOUR_CALLS)])
            if journey.detour:
                return

    def _stop_at(self, find: Placement) -> None:
        context, journey = self._context, self._journey
        journey.detour, journey.at_detour = find.id, True
        if journey.following:  # the slant is hers, so she puts it right
            context.face_squarely(point_of(find.prize), standing_in(find.entrance))
        journey.following = False
        context.tell(find.structure.hint, find.structure.name)

    def _goal(self) -> Point | None:
        journey, ground, feet = self._journey, self._context.ground, self._context.feet
        if self.task:
            return self.task.lead() if self.task.shows_the_way else None
        if find := self.detour:
            return None if journey.at_detour else standing_in(find.entrance)
        if journey.sought:
            return across_country(ground, feet, journey.sought, LEAD_CELLS)
        if journey.destination is None:
            return None
        task, waiting = self._tasks[journey.destination], self._context.companion.goal
        if task.region is MEADOW:
            return across_country(ground, feet, standing_in(task.site.place), LEAD_CELLS)
        ahead = task.trail.lead(ground, feet, LEAD_CELLS)
        # She dashes on and then sits, so that the player sees her face and not only her tail.
        still_good = waiting and math.dist(waiting, ahead) < LEAD_CELLS - CAUGHT_UP_CELLS
        return waiting if still_good and ahead != standing_in(task.site.place) else ahead
