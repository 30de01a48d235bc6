"""An expedition's run: the player's moves under its limits, its orders, and the parts that tick."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from game.creatures.companion import Companion
from game.creatures.creature import Creature, Trick
from game.creatures.ground import Ground
from game.creatures.points import UP, Point, plus, point_of, standing_in
from game.errors import BadInputError
from game.expedition import orders, satchel
from game.expedition.context import COMPANION, ExpeditionContext
from game.expedition.course import CourseTask
from game.expedition.finds import Finds
from game.expedition.journey import Journey, NamedMarker
from game.expedition.leader import ROUGH_COUNTRY, Leader
from game.expedition.meadow import MeadowTask
from game.expedition.pasture import PastureTask
from game.expedition.regions import MEADOW, PASTURE, REGIONS, RIVER, SUMMIT, Instrument
from game.expedition.satchel import Guarded
from game.expedition.sparks import Sparks
from game.expedition.summit import SummitTask
from game.expedition.task import Task
from game.expedition.wildlife import Wildlife
from game.formats.land_file import Stance
from game.land.day import hour_after, is_dark
from game.roam.building.edits import Order
from game.roam.camera import TILTING
from game.roam.command import QUARTER_TURNS, TICK, Command, OneShot
from game.roam.entities.marker import Marker
from game.roam.entities.sign import Sign
from game.roam.events import EventKind
from game.roam.gliding import Glide
from game.roam.log import RunLog
from game.roam.movement import JUMP_HEIGHT
from game.roam.run import Run
from game.space.axes import Vector
from game.space.frames import ANA, FORWARD, Pose
from game.world.collider import SKIN, WALKER
from game.world.entity import of_type
from game.world.stamps import CellBox

if TYPE_CHECKING:
    from game.expedition.land import ExpeditionLand

TASKS: dict[str, type[Task]] = {MEADOW.key: MeadowTask, PASTURE.key: PastureTask, SUMMIT.key: SummitTask}
TURNS = (*QUARTER_TURNS, OneShot.ALIGN)
ALLOWED = (
    *TURNS,
    OneShot.HINT,
    OneShot.MARKER,
    OneShot.TORCH,
    OneShot.FLARE,
    OneShot.GO_HOME,
    OneShot.GO_BACK,
)
LEADER_TICKS = 6
MAX_MARKERS = 64
NIGHT_HURRY = 40  # times its usual pace, while a task is in hand, since that needs light
KEPT_LEFT_PLACES = 8
JUMP_PER_POLYTOPE = 0.3  # cells
STROKE_CELLS = 5.5
STROKED = (
    "Ooh. A little more toward ana.",
    "That's my good side. I have eight.",
    "Again!",
    "I like you too.",
)


class ExpeditionRun(Run):
    def __init__(self, world: "ExpeditionLand", journey: Journey, stance: Stance | None = None) -> None:
        scene = world.land.scene
        super().__init__(scene, RunLog(journey.ticks), stance.pose if stance else None, building=True)
        self.journey, self.world = journey, world
        self._next_glide: Glide | None = None
        player = self.player
        if stance:
            player.set_mode(stance.walking)
            player.stand(stance.pose)
        player.mover.velocity = np.array(journey.velocity)
        player.left_places = [each.pose for each in journey.left_places]
        self.expedition = context = ExpeditionContext(
            journey, player, self.builder, Ground(scene.blocks), world.species, self._emit, self._glide_to
        )
        self.tasks = {
            key: TASKS.get(key, CourseTask)(context, region, world.sites[key], world.scatter.shrines[key])
            for key, region in REGIONS.items()
        }
        journey.companion = journey.companion or self._new_companion()
        self.wildlife = Wildlife(context, world.habitats)
        self.finds = Finds(context, world.scatter)
        self.sparks = Sparks(context)
        self.leader = Leader(context, self.tasks, self.finds, self.sparks)
        for entity in (*self.tasks.values(), self.finds, self.sparks, self.wildlife):
            self.context.spawn(entity)
        self._show_markers()

    @property
    def steered(self) -> bool:
        return self.journey.following

    def permits(self, one_shot: OneShot) -> bool:
        return one_shot in ALLOWED or (one_shot is OneShot.WALK and self.journey.has_earned(Instrument.EYE))

    def step(self, command: Command) -> None:
        journey, player = self.journey, self.player
        player.mover.has_raft = self.leader.here is self.tasks[RIVER.key]
        player.mover.has_glider = journey.uses(Instrument.GLIDER)
        player.mover.jump_height = JUMP_HEIGHT + JUMP_PER_POLYTOPE * journey.polytopes
        if self.expedition.every(LEADER_TICKS):
            self.leader.tick()
        if self._next_glide and not player.rig.turning:  # it must go along the new hidden direction
            self.glide, self._next_glide = self._next_glide, None
        if not self.gesture.subject:
            task = self.leader.task
            self.gesture.only_toward = task.turn_to_teach if isinstance(task, MeadowTask) else 0
        super().step(command)
        journey.ticks = self.log.ticks
        if (hour := self.scene.hour) is not None and is_dark(hour) and self.leader.task:
            self.scene.hour = hour_after(hour, NIGHT_HURRY * TICK)

    def remembered(self) -> Journey:
        """The journey, with what the player's body holds. It goes on changing, so encode it at once."""
        journey, player = self.journey, self.player
        journey.velocity = point_of(player.mover.velocity)
        journey.left_places = [Stance.of(pose, True) for pose in player.left_places[-KEPT_LEFT_PLACES:]]
        return journey

    def _limit(self, command: Command) -> Command:
        if any(plane in command.turn for plane in TILTING):  # creatures line up only with a level slice
            command = replace(command, turn={p: a for p, a in command.turn.items() if p not in TILTING})
        return self.leader.steer(replace(command, speed=command.speed * self.sparks.speed))

    def _do_one_shot(self, one_shot: OneShot) -> None:
        if not self.permits(one_shot):
            return
        if one_shot in (*TURNS, OneShot.GO_HOME, OneShot.GO_BACK):
            self.journey.following, self.journey.foothold = False, None
        match one_shot:
            case OneShot.HINT:
                self.expedition.tell(self._hint())
            case OneShot.MARKER:
                self._leave_marker()
            case _:
                super()._do_one_shot(one_shot)

    def _obey(self, order: Order) -> None:
        journey, pip = self.journey, self.expedition.companion
        match order:
            case orders.Dig() if self.aims_at_companion:
                pip.show_off()
                self.expedition.tell(STROKED[journey.ticks // 7 % len(STROKED)])
            case orders.Dig():
                satchel.dig(self.expedition, self._guarded())
            case orders.PutBlock():
                satchel.put_block(self.expedition, (*self._guarded(), *self._creatures_in_the_way()))
                pip.make_way(self.world.species[COMPANION], self.wildlife.senses)
            case orders.Hold(block) if block in journey.satchel:
                journey.held = block
            case orders.CallCompanion():
                self.leader.call()
            case orders.LeadTo(int(number)):
                self.leader.lead_to(None, self._marker_feet(number))
            case orders.LeadTo(str() | None as region):
                self.leader.lead_to(region)
            case orders.TravelTo(where):
                self._travel(where)
            case orders.NameMarker(number, name):
                if name is None:
                    del journey.markers[number]
                else:
                    journey.markers[number].name = name
                self._show_markers()
            case orders.Stow(instrument, stowed):
                (journey.stowed.add if stowed else journey.stowed.discard)(instrument)

    @property
    def aims_at_companion(self) -> bool:
        height = self.world.species[COMPANION].height
        seen = self.pose.to_view(np.array(plus(self.expedition.companion.body.end, UP, height / 2)))
        return bool(0 < seen[FORWARD] < STROKE_CELLS and math.hypot(*np.delete(seen, FORWARD)) < 0.6 * height)

    def _new_companion(self) -> Companion:
        """She begins out of the slice, so that the first thing to happen is her swelling into it."""
        place = plus(self.tasks[MEADOW.key].lead(), point_of(self.pose.frame[:, ANA]), 2.5)
        return Companion(
            Creature(place, place, random_state=7, ends=20), owed=[Trick.TWIRL, Trick.NONE, Trick.NONE]
        )

    def _glide_to(self, place: Vector) -> None:
        self._next_glide = Glide(place)

    def _hint(self) -> str:
        journey, find = self.journey, self.finds.at_hand()
        if find := find or (self.leader.detour if journey.at_detour else None):
            return find.structure.clue
        if task := self.leader.task:
            return task.hint()
        if not (journey.destination or journey.sought):
            self.leader.lead_to(self.leader.suggestion)
        if self.leader.is_across_country:
            return ROUGH_COUNTRY
        if self.expedition.companion.goal:
            return "I know the way! {CALL} turns you to me, and then you need only walk."
        return "The land has no end, and nor have its finds. {JOURNAL} shows which kinds you have met."

    def _guarded(self) -> Iterator[Guarded]:
        for task in self.tasks.values():
            yield Guarded(task.shrine.box, "A shrine cannot be changed.")
        for find in self.finds.waiting:
            yield Guarded(find.box, "This cannot be changed while its gem is in it.")

    def _creatures_in_the_way(self) -> Iterator[Guarded]:
        for species, creatures in self.wildlife.by_kind().items():
            low = np.array([-species.radius, 0, -species.radius, -species.radius])
            high = np.array([species.radius, species.height, species.radius, species.radius])
            for each in (each for each in creatures if each is not self.expedition.companion.body):
                box = CellBox.covering(
                    np.minimum(each.start, each.end) + low, np.maximum(each.start, each.end) + high
                )
                yield Guarded(box, f"{species.name} is in the way.")

    def _leave_marker(self) -> None:
        markers = self.journey.markers
        if len(markers) >= MAX_MARKERS:
            self.expedition.tell(f"That's {MAX_MARKERS} markers! Remove one in the journal.")
            return
        names = {marker.name for marker in markers}
        name = next(each for n in range(1, MAX_MARKERS + 1) if (each := f"Marker {n}") not in names)
        markers.append(NamedMarker(name, Stance.of(self.player.body_pose, self.player.mover.walking)))
        self._show_markers()
        self._emit(EventKind.MARKED, text=f"You leave {name}. {{JOURNAL}} names it, and brings you back.")

    def _show_markers(self) -> None:
        self.entities.remove(*of_type(Marker, self.entities), *of_type(Sign, self.entities))
        for marker in self.journey.markers:
            eye, frame = marker.stance.pose
            at = eye + 1.5 * frame[:, FORWARD]
            self.context.spawn(Marker(at - 0.3 * np.array(UP)))
            self.context.spawn(Sign(at=at + 0.3 * np.array(UP), text=marker.name))

    def _marker_feet(self, number: int) -> Point:
        return plus(self.journey.markers[number].stance.eye, UP, -WALKER.below)

    def _travel(self, where: str | int) -> None:
        journey = self.journey
        if not journey.has_earned(Instrument.TRAVEL) or (isinstance(where, str) and where not in journey.won):
            raise BadInputError("You cannot travel there yet.")
        if isinstance(where, int):
            pose = journey.markers[where].stance.pose
        else:
            feet = standing_in(self.tasks[where].shrine.entrance)
            pose = Pose(np.array(plus(feet, UP, WALKER.below + SKIN)), self.scene.facing)
        journey.following, journey.foothold = False, None
        self.player.stand(pose)
