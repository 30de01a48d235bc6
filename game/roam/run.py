"""One player and the entities in one scene. All that the player does comes in through `step` and `do`."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.land.day import hour_after
from game.roam.bodies import Bodies
from game.roam.building.builder import Builder
from game.roam.building.edits import Edit, Help, Order, Reset, TakeToy
from game.roam.chamber import ChamberRules
from game.roam.command import HAND_ONE_SHOTS, TICK, Command, CursorCommand, OneShot
from game.roam.context import TickContext
from game.roam.cursor import Cursor
from game.roam.entities.flare import throw_flare
from game.roam.entities.goal import Goal
from game.roam.entities.marker import toggle_marker
from game.roam.events import Event, EventKind
from game.roam.gliding import Glide, glide_to_ghost
from game.roam.hand import Hand
from game.roam.log import Aid, RunLog
from game.roam.mazes.halls import HallSpawner
from game.roam.moves import Checkpoint, MoveRecorder
from game.roam.pit_return import PitReturn
from game.roam.player import Player
from game.roam.routes.guide import Guide
from game.roam.routes.navigator import Navigator
from game.roam.shelf import check_room
from game.roam.timeline import TimelineRecorder
from game.roam.turning import TurnGesture
from game.space.axes import Cell
from game.space.frames import ANA, Pose
from game.world.entity import Entity, EntityList, Intrusion, Part, of_type
from game.world.pushing import Obstacles
from game.world.references import check_references
from game.world.scene import Abilities, Scene

STOPS_AUTOPILOT = (OneShot.WALK, OneShot.NOCLIP, OneShot.GO_HOME, OneShot.GO_BACK)


class Run:
    def __init__(
        self,
        scene: Scene,
        log: RunLog | None = None,
        pose: Pose | None = None,
        building: bool = False,
        abilities: Abilities | None = None,
    ) -> None:
        """For `building`, a chamber's parts rest and its limits are off. `abilities` replace its own."""
        self.first_scene = scene  # before any gyro has turned it
        self.script: Iterator[Command] | None = None  # steers in the player's place
        self.recorder: MoveRecorder | None = None
        self.timeline: TimelineRecorder | None = None
        self._events: list[Event] = []
        self._abilities = abilities
        self._is_chamber = (scene.is_chamber or abilities is not None) and not building
        if self._is_chamber:
            check_references(scene)
        self._begin(log or RunLog(), pose)
        self._events.clear()

    @classmethod
    def resumed(cls, scene: Scene, log: RunLog, pose: Pose, left_places: list[Pose]) -> "Run":
        """A maze that was left goes on from rest. Checking its moves begins again in the same way."""
        run = cls(scene, log, pose)
        run.player.left_places = left_places
        return run

    @property
    def scene(self) -> Scene:
        """Each turn of a gyro makes it another."""
        return self.context.scene

    @property
    def seconds(self) -> float:
        return self.log.ticks * TICK

    @property
    def pose(self) -> Pose:
        return self.player.pose

    @property
    def room(self) -> Cell | None:
        return self.context.room

    @property
    def bodies(self) -> Bodies:
        return self.context.bodies

    @property
    def hand(self) -> Hand:
        return self.context.hand

    @property
    def at_goal(self) -> bool:
        """In halls a goal counts only while the slice cuts it, so that it is never won unseen."""
        reached = [goal for goal in of_type(Goal, self.entities) if goal.reached]
        if self.scene.halls and reached:
            return bool(
                abs(self.pose.to_view(reached[0].at)[ANA]) <= np.abs(self.pose.frame[:, ANA]).sum() / 2
            )
        return bool(reached)

    @property
    def won(self) -> bool:
        return self.at_goal or bool(self.chamber and self.chamber.won)

    def record_moves(self, earlier: bytes = b"") -> None:
        """To prove a win, and in a chamber also to make a replay. A restart begins them again."""
        self.recorder = MoveRecorder(self.checkpoint, earlier)
        if self.chamber:
            self.timeline = TimelineRecorder(self.context, self.chamber.discovery.unfound)

    def checkpoint(self) -> Checkpoint:
        bodies = sum((live.at for live in self.context.loose()), np.zeros(4))
        return Checkpoint(self.player.mover.eye.copy(), bodies)

    def found_entities(self) -> list[Entity]:
        """All but those that a chamber hides until the slice has cut them."""
        unfound = self.chamber.discovery.unfound if self.chamber else ()
        return [entity for entity in self.entities if entity not in unfound]

    @property
    def steered(self) -> bool:
        """Whether the view is being turned for the player."""
        return self.navigator.pilot is not None

    def take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def step(self, command: Command) -> None:
        """One tick."""
        if self.script:
            scripted = next(self.script, None)
            command = scripted or Command()
            self.script = self.script if scripted else None
            self.log.aids.add(Aid.AUTOPILOT)
        self._record(command)
        player, first_event = self.player, len(self._events)
        if turning := self.context.turning:
            turning.advance(self.context, command.snap)
            self._follow_reorientation(first_event)
            self._log_tick()
            return
        command = self.gesture.apply(self._limit(command), self.hand)
        player.previous = player.pose
        player.mover.obstacles = self._obstacles()
        for one_shot in command.one_shots:
            self._do_one_shot(one_shot)
        self._note_aids(command)
        self.navigator.seek()
        self._glide_on(command)
        player.step(command, self.navigator.steer(command))
        self._step_cursor(None if self.chamber else command.cursor)
        self._step_bodies(command)
        if self.chamber:
            self.chamber.keep_inside()
        self._note_room()
        self.context.read_signals()
        for entity in self._active():
            entity.tick(self.context)
        if self.chamber:
            self.chamber.judge(self._events[first_event:])
            self._follow_reorientation(first_event)
        elif self._pit_return:
            self._pit_return.tick(self.context)
        if self.scene.hour is not None:
            self.scene.hour = hour_after(self.scene.hour, TICK)
        self._log_tick()
        if self.at_goal or any(event.kind is EventKind.FELL for event in self._events[first_event:]):
            self.navigator.pilot = None

    def do(self, command: OneShot | Edit) -> None:
        """Carry out a command between ticks. A refused one raises `BadInputError`, and changes nothing."""
        match command:
            case OneShot():
                self._do_one_shot(command)
            case Order():
                self._obey(command)
            case Help(solution=True):
                self.log.aids.add(Aid.SOLUTION)
            case Help():
                self.log.hints += 1
                if self.chamber:
                    self.chamber.discovery.reveal_all()
            case Reset(restart=True):
                self.script = None
                self._begin(RunLog(), None)
            case Reset():
                self._reset_bodies()
            case TakeToy(body=None):
                self.hand.put_away()
                self.cursor.put_away()
            case TakeToy(body=body) if body:
                check_room(self.bodies, body)
                self.hand.take_new(body)
            case _ if not isinstance(command, TakeToy):
                self.builder.apply(command)
                # An edit may have opened a door, moved the goal, or walled the player in.
                self.log.aids.add(Aid.BUILDING)
                self.player.make_room()
                self._survey()
        self._record(command)
        if self.recorder and command == Reset(restart=True):
            self.record_moves()

    def play_back(self, recording: Iterable[Command | OneShot | Edit]) -> None:
        for command in recording:
            if isinstance(command, Command):
                self.step(command)
            else:
                self.do(command)

    def _limit(self, command: Command) -> Command:
        return self.chamber.limit(command) if self.chamber else command

    def _obey(self, order: Order) -> None:
        raise TypeError(f"{type(self).__name__} takes no orders.")

    def _record(self, command: Command | OneShot | Edit) -> None:
        if self.recorder:
            self.recorder.add(command)

    def _log_tick(self) -> None:
        if self.log.tick(self.pose) and self.timeline:
            self.timeline.sample(self.log.sample_count - 1)

    def _emit(self, kind: EventKind, entity: Entity | None = None, text: str = "") -> None:
        self._events.append(Event(kind, entity, text))

    def _begin(self, log: RunLog, pose: Pose | None) -> None:
        scene = self.first_scene
        self.log = log
        self.entities = EntityList()
        self.player = Player(scene, pose, self._emit)
        self.gesture = TurnGesture(self.player)
        self.glide: Glide | None = None
        bodies = Bodies(scene, self.entities, self._emit)
        hand = Hand(bodies, self.player, self.entities, self._emit)
        self.context = TickContext(scene, self.player, hand, bodies, self.entities, log, self._emit)
        self.cursor = Cursor(bodies, self.player, self._emit)
        self.context.respawn_placed()
        self.builder = Builder(self.context)
        abilities = self.scene.abilities if self._abilities is None else self._abilities
        self.chamber = ChamberRules(self.context, abilities) if self._is_chamber else None
        self._pit_return = PitReturn() if self.scene.blocks.endless else None
        self.player.abilities = abilities if self._is_chamber else None
        self._survey()

    def _follow_reorientation(self, first_event: int) -> None:
        if any(event.kind is EventKind.REORIENTED for event in self._events[first_event:]):
            self.glide = None
            self._survey()

    def _reset_bodies(self) -> None:
        context, slow = self.context, self.bodies.slow
        self.entities.remove(*self.bodies.live.values())
        context.bodies = Bodies(self.scene, self.entities, self._emit)
        context.bodies.slow = slow
        context.hand = Hand(context.bodies, self.player, self.entities, self._emit)
        self.cursor = Cursor(context.bodies, self.player, self._emit)
        context.respawn_placed()
        self.glide = None

    def _active(self) -> Iterator[Entity]:
        """Parts rest while one builds a world. The land is never played otherwise, so there they work."""
        working = self.chamber or self.scene.blocks.endless
        return (entity for entity in self.entities if working or not isinstance(entity, Part))

    def _obstacles(self) -> Obstacles | None:
        """What stops the player besides blocks and shapes."""
        tests = [entity.intrusion for entity in self.entities if entity.blocks_player]
        if self.bodies.live and not self.scene.wade:
            tests.append(self.bodies.intrusion)
        if len(tests) < 2:
            return next(iter(tests), None)

        def first_intrusion(low: list[float], high: list[float]) -> Intrusion | None:
            return next(filter(None, (test(low, high) for test in tests)), None)

        return first_intrusion

    def _step_cursor(self, command: CursorCommand | None) -> None:
        if command and self.recorder and self.context.loose():
            self.recorder.lost = True  # moves do not hold the cursor's aim
        if command and self.hand.grip:
            self.cursor.adopt(self.hand.grip.live)
            self.hand.grip = None
        self.cursor.step(command)

    def _step_bodies(self, command: Command) -> None:
        if self.bodies.live:
            mover = self.player.mover
            ridden = None if self.scene.wade else self.bodies.underfoot(mover)
            for entity in self._active():
                entity.before_physics(self.context)
            self.hand.step(command.twist)
            self.bodies.step(mover)
            if not self.cursor.active:
                self.hand.mark_aim()
            if ridden:
                self.player.ride(self.bodies.drift(ridden, mover.feet))

    def _glide_on(self, command: Command) -> None:
        if (glide := self.glide) is None:
            return
        if command.move[ANA] or glide.seconds_left <= 0:
            self.glide = None
        elif not self.player.shift(glide.stride(self.player.body_pose)):
            self.glide = None
            self._emit(EventKind.BLOCKED)

    def _survey(self) -> None:
        """Find the rooms and the goals, and the entities that follow from them."""
        context = self.context
        self.guide = guide = Guide(self.scene, self.log.finds)
        self.navigator = Navigator(guide, context)
        self._note_room()
        for entity in (*of_type(Goal, self.entities), *of_type(HallSpawner, self.entities)):
            context.despawn(entity)
        if len(guide.goals):
            context.spawn(Goal(guide.goals))
        if guide.halls:
            context.spawn(HallSpawner(np.zeros(4), guide.halls, guide.goals))

    def _do_one_shot(self, one_shot: OneShot) -> None:
        match one_shot:
            case OneShot.HINT:
                self.log.hints += 1
                self.navigator.hint()
            case OneShot.AUTOPILOT:
                self.navigator.toggle_pilot()
            case OneShot.MARKER:
                toggle_marker(self.context)
            case OneShot.FLARE:
                throw_flare(self.context)
            case OneShot.TO_GHOST:
                self.glide = glide_to_ghost(self.scene, self.found_entities(), self.player.body_pose)
                self._emit(EventKind.TURN if self.glide else EventKind.NO_GHOST)
            case OneShot.SLOW_MOTION:
                self.bodies.slow = not self.bodies.slow
            case _ if one_shot in HAND_ONE_SHOTS:
                self.hand.do(one_shot)
            case _:
                self.player.do(one_shot)
        if one_shot in STOPS_AUTOPILOT:
            self.navigator.pilot = None

    def _note_aids(self, command: Command) -> None:
        mover = self.player.mover
        in_use = {
            Aid.AUTOPILOT: self.navigator.pilot is not None,
            Aid.HINTS: OneShot.HINT in command.one_shots,
            Aid.SPEED: command.speed > 1 and any(command.move),
            Aid.NOCLIP: mover.noclip,
            Aid.FLYING: self.scene.walk and not (mover.walking or mover.noclip),
        }
        self.log.aids.update(aid for aid, used in in_use.items() if used)

    def _note_room(self) -> None:
        room = self.guide.rooms.at(self.player.mover.eye) if self.guide.rooms else None
        if room is not None and room != self.room:
            if self.log.enter(room):
                self._emit(EventKind.NEW_ROOM)
            self.navigator.entered_a_room()
        self.context.room = room
