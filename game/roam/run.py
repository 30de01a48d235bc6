"""One player and the live things in one world, stepped at a fixed rate by commands."""

import numpy as np

from game.roam.bodies import Bodies, LiveBody
from game.roam.command import OF_THE_HAND, TICK, Command, Event, OneShot
from game.roam.flare import flare_thrown
from game.roam.gliding import Glide, glide_to_ghost
from game.roam.hand import Hand
from game.roam.log import Aid, RunLog
from game.roam.player import Player
from game.roam.routes.guide import Guide
from game.roam.routes.navigator import Navigator
from game.roam.things import Goal, Things, marker_toggled, nearest_of, those, without
from game.space.axes import Cell
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.body import slide
from game.world.world import World

TAKING_OVER = (OneShot.WALK, OneShot.NOCLIP, OneShot.GO_HOME)  # from the autopilot


class Run:
    def __init__(
        self, world: World, log: RunLog | None = None, pose: Pose | None = None, things: Things = ()
    ) -> None:
        self.world, self.things = world, things
        self.log = log or RunLog()
        self.room: Cell | None = None
        self._events: list[Event] = []
        self.player = Player(world, pose, self._events.append)
        self.reset_bodies()
        self._survey()
        self._note_room()
        self._events.clear()

    @property
    def seconds(self) -> float:
        return self.log.ticks * TICK

    @property
    def pose(self) -> Pose:
        return self.player.pose

    @property
    def at_goal(self) -> bool:
        """In halls a goal counts only while the slice cuts it, so that it is never won unseen."""
        reached = [goal for goal in those(Goal, self.things) if goal.reached]
        if self.world.halls and reached:
            return bool(
                abs(self.pose.to_view(reached[0].at)[ANA]) <= np.abs(self.pose.frame[:, ANA]).sum() / 2
            )
        return bool(reached)

    def take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def step(self, command: Command) -> None:
        player = self.player
        player.previous, self.previous_bodies = player.pose, self.bodies.live
        player.mover.obstacles = self.bodies.intrusion if self.bodies.live else None
        if halls := self.guide.halls:
            self._events += halls.step(player, self.room, self.log.ticks)
            player.mover.obstacles = halls.obstacles(player.mover.obstacles)
        for one_shot in command.one_shots:
            self._do(one_shot)
        self._note_aids(command)
        self.things = self.navigator.seek(self.things)
        self._glide_on(command)
        player.step(command, self.navigator.steer(command))
        self._step_bodies(command)
        stepped = (thing.stepped(self.world, player.mover) for thing in self.things)
        self.things = tuple(thing for thing in stepped if thing is not None)
        self._note_room()
        self.log.tick(player.pose)
        if self.at_goal or Event.FELL in self._events:
            self.navigator.pilot = None

    def reset_bodies(self) -> None:
        """Put the world's bodies as they began, and take away all others."""
        self.bodies = Bodies(self.world)
        self.hand = Hand(self.bodies, self.player, self._events.append)
        self.glide: Glide | None = None
        self.previous_bodies = self.bodies.live  # as they were a tick ago
        self._list_bodies()

    def world_changed(self) -> None:
        """Follow an edit, which may have opened a door, moved the goal, or walled the player in."""
        self.log.aids.add(Aid.BUILDING)
        self.player.make_room()
        self._survey()

    def _step_bodies(self, command: Command) -> None:
        if self.bodies.live:
            mover = self.player.mover
            ridden = self.bodies.underfoot(mover)
            self.hand.step(command.twist)
            self._events += self.bodies.step(mover)
            self.bodies.refresh(self.hand.within_reach())
            if ridden:
                self.player.ride(self.bodies.drift(ridden, mover.feet))
        self._list_bodies()

    def _list_bodies(self) -> None:
        others = (thing for thing in self.things if not isinstance(thing, LiveBody))
        self.things = (*others, *self.bodies.live.values())

    def _glide_on(self, command: Command) -> None:
        if (glide := self.glide) is None:
            return
        if glide.number in self.bodies.live:
            glide.to = self.bodies.live[glide.number].at
        if command.move[ANA] or glide.left <= 0:
            self.glide = None
        elif not self.player.shift(glide.stride(self.player.stance)):
            self.glide = None
            self._events.append(Event.BLOCKED)

    def _survey(self) -> None:
        self.guide = Guide(self.world, self.log.finds)
        self.navigator = Navigator(self.guide, self.player, self._events.append)
        self.things = without(self.things, those(Goal, self.things))
        if len(places := self.guide.goals):
            self.things += (Goal(places, nearest_of(places, self.player.mover.eye)),)

    def _do(self, one_shot: OneShot) -> None:
        mover, frame = self.player.mover, self.pose.frame
        match one_shot:
            case OneShot.HINT:
                self.navigator.hint()
            case OneShot.AUTOPILOT:
                self.navigator.toggle_pilot()
            case OneShot.MARKER:
                ahead = slide(self.world, mover.body, mover.eye, 1.2 * frame[:, FORWARD] - 0.3 * frame[:, UP])
                self.things = marker_toggled(self.things, ahead.eye)
                self._events.append(Event.MARKED)
            case OneShot.FLARE:
                self.things = flare_thrown(self.things, Pose(mover.eye, frame))
            case OneShot.TO_GHOST:
                self.glide = glide_to_ghost(self.world, self.things, self.player.stance)
                self._events.append(Event.TURN if self.glide else Event.NO_GHOST)
            case OneShot.SLOW_MOTION:
                self.bodies.slow = not self.bodies.slow
            case _ if one_shot in OF_THE_HAND:
                self.hand.do(one_shot)
            case _:
                self.player.do(one_shot)
        if one_shot in TAKING_OVER:
            self.navigator.pilot = None

    def _note_aids(self, command: Command) -> None:
        mover = self.player.mover
        in_use = {
            Aid.AUTOPILOT: self.navigator.pilot is not None,
            Aid.HINTS: OneShot.HINT in command.one_shots,
            Aid.SPEED: command.haste > 1 and any(command.move),
            Aid.NOCLIP: mover.noclip,
            Aid.FLYING: self.world.walk and not (mover.walking or mover.noclip),
        }
        self.log.aids.update(aid for aid, used in in_use.items() if used)

    def _note_room(self) -> None:
        room = self.guide.rooms.at(self.player.mover.eye) if self.guide.rooms else None
        if room is not None and room != self.room:
            if self.log.enter(room):
                self._events.append(Event.NEW_ROOM)
            self.navigator.entered_a_room()
        self.room = room
