"""What every region has: an arrival, hints, and a shrine whose polytope is taken once its task is done."""

import math
from typing import TYPE_CHECKING

from game.creatures.points import Point, ground_distance, point_of, standing_in
from game.expedition.context import ExpeditionContext, ExpeditionEntity, Subject
from game.expedition.journey import Entry
from game.expedition.regions import Region
from game.expedition.ways import Way
from game.roam.events import EventKind
from game.space.frames import FORWARD
from game.world.entity import TICKS_PER_SECOND

if TYPE_CHECKING:
    from game.expedition.placement import Placement
    from game.land.landmarks.layout import Site

ARRIVAL_CELLS = 6.0  # from the end of its trail, or from its course
REGION_CELLS = 32.0  # from its course, within which the player is in it
TAKE_CELLS = 2.8
LEAD_CELLS = 6.0
PICTURE_TICKS = 2 * TICKS_PER_SECOND  # after arriving
LOOK_TICKS = 6


class Task(ExpeditionEntity):
    """`at` is its polytope's place."""

    def __init__(self, context: ExpeditionContext, region: Region, site: "Site", shrine: "Placement") -> None:
        super().__init__(context)
        self.region, self.site, self.shrine = region, site, shrine
        self.at = shrine.prize
        self.trail = Way((*site.trail, site.place))
        self.course = Way((site.place, *site.course, site.shrine))
        self._journey = context.journey

    @property
    def won(self) -> bool:
        return self.region.key in self._journey.won

    @property
    def stage(self) -> int:
        return self._journey.stages.get(self.region.key, 0)

    @stage.setter
    def stage(self, stage: int) -> None:
        self._journey.stages[self.region.key] = stage

    @property
    def is_open(self) -> bool:
        """Whether its polytope can be taken."""
        return True

    @property
    def objective(self) -> str:
        return self.region.goal

    @property
    def sight(self) -> Point:
        """What the player is turned to on arriving."""
        return standing_in(self.site.shrine)

    @property
    def shows_the_way(self) -> bool:
        """Whether the companion leads here, as she does once the hints have run out."""
        return self._journey.hints.get(self.region.key, 0) > len(self.region.hints)

    def holds(self, place: Point) -> bool:
        return self.region.key in self._journey.arrived and self.course.nearest(place)[1] < REGION_CELLS

    def lead(self) -> Point:
        return self.course.lead(self.expedition.ground, self.expedition.feet, LEAD_CELLS)

    def stop_showing_the_way(self) -> None:
        """Hide the way until the next hint is asked for."""
        if self.shows_the_way:
            self._journey.hints[self.region.key] = len(self.region.hints)

    @property
    def next_mark(self) -> Point | None:
        """What a call turns the player toward, within their slice."""
        return None

    def whereabouts(self) -> str:
        """What the companion says when she is called, and is not leading."""
        return "Here I am! Press {HINT} if you'd like a hint."

    def hint(self) -> str:
        asked = self._journey.hints.get(self.region.key, 0)
        self._journey.hints[self.region.key] = asked + 1
        hints = self.region.hints
        return hints[asked] if asked < len(hints) else "I'll show you! {CALL} turns you to me."

    def tick(self, context: object) -> None:
        expedition, key = self.expedition, self.region.key
        if self.won or not expedition.every(LOOK_TICKS):
            return
        feet = expedition.feet
        if key not in self._journey.arrived:
            at_the_trails_end = math.dist(feet, standing_in(self.site.place)) < ARRIVAL_CELLS
            gap = self.course.nearest(feet)[1]
            # Someone who is still on the trail is on the way to the course's start.
            beside_the_course = gap < 2 * ARRIVAL_CELLS < self.trail.nearest(feet)[1]
            if at_the_trails_end or beside_the_course or gap < 2:
                self._arrive(turn=at_the_trails_end)
        elif self.holds(feet):
            if expedition.tick >= self._journey.arrived[key] + PICTURE_TICKS:
                self._note(self.region.goal)
            self.advance(feet)
            if self.is_open and math.dist(expedition.player.mover.eye, self.at) < TAKE_CELLS:
                self._win()

    def advance(self, feet: Point) -> None:
        """Called ten times a second while the player is in the region, until it is won."""

    def _arrive(self, turn: bool) -> None:
        expedition, journey = self.expedition, self._journey
        journey.arrived[self.region.key] = expedition.tick
        if journey.destination in (None, self.region.key) or turn:
            journey.destination, journey.sought, journey.detour = self.region.key, None, None
            journey.following, journey.caught = False, []
        if turn and ground_distance(self.sight, expedition.feet) > 1:
            expedition.face_squarely(self.sight, standing_in(self.site.place))
        expedition.companion.come()
        expedition.emit(EventKind.ARRIVED)
        expedition.tell(self.region.welcome)

    def _note(self, line: str) -> None:
        pose = self.expedition.player.pose
        ahead = pose.eye + pose.frame[:, FORWARD]
        self.expedition.note(Subject(ahead, 1.0, f"region/{self.region.key}"), Entry(self.region.name, line))

    def _win(self) -> None:
        journey = self._journey
        journey.won[self.region.key] = self.expedition.tick
        journey.destination, journey.following = None, False
        self._note(self.region.fact)
        self.expedition.face_in_the_slice(point_of(self.at))  # that way, no pillar is close enough to hide it
        self.expedition.rejoice()
        self.expedition.emit(EventKind.WON, self)
