"""One player in one world, stepped at a fixed rate by commands."""

import math

import numpy as np

from game.roam.camera import Camera, CameraTurn
from game.roam.command import QUARTER_TURNS, TICK, Command, Event, OneShot
from game.roam.flare import Flare
from game.roam.guide import Autopilot, Guide
from game.roam.log import PATH_RATE, RunLog
from game.roam.movement import LEVEL, UPWARD, Mover
from game.space.axes import Axis, Cell, Face, Matrix, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.space.rotations import ease
from game.world.blocks import Block
from game.world.body import free_spot, overlaps, slide, starting_eye, touches
from game.world.world import World

GOAL_REACH = 0.45
PLAN_SECONDS = 0.8
DEEPEST_FALL = 16  # cells below the world
STRIDE = 1.7  # cells between footsteps
MOST_FLARES = 3
BUMP_SECONDS = 0.5


def _at_most_one(vector: Vector) -> Vector:
    return vector / max(1.0, math.sqrt(vector @ vector))


class Run:
    def __init__(self, world: World, log: RunLog | None = None, pose: Pose | None = None) -> None:
        self.world = world
        self.guide = Guide(world)
        self.log = log or RunLog()
        self.mover = Mover(np.zeros(4), walking=world.walk)
        self.torch = world.needs_torch
        self.flares: list[Flare] = []
        self.pilot: Autopilot | None = None
        self.plan_wanted = False
        self.at_goal = False
        self.bump = 0.0  # fades from +1 or -1 after meeting something toward ana or kata
        self.room: Cell | None = None
        self._plan = self._paced = 0.0
        self._events: list[Event] = []
        self._lowest = world.extent()[0][Axis.Y] - DEEPEST_FALL
        self.pose: Pose
        self._stand(pose or Pose(starting_eye(world), world.facing))
        self._note_room()
        self._events.clear()

    @property
    def seconds(self) -> float:
        return self.log.ticks * TICK

    @property
    def turning(self) -> bool:
        return self._turning is not None

    @property
    def level_frame(self) -> Matrix:
        """The frame of the view, without its pitch."""
        return Camera(self.camera.heading).view(ease(self._plan))

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def step(self, command: Command) -> None:
        self.previous = self.pose
        for one_shot in command.one_shots:
            self._do(one_shot)
        self._turn(command)
        self._move(command)
        for flare in self.flares:
            flare.step(self.world)
        self.flares = [flare for flare in self.flares if flare.left > 0]
        self.pose = Pose(self.mover.eye - self.mover.crouch * UPWARD, self.camera.view(ease(self._plan)))
        self._note_room()
        if self.log.ticks % round(1 / TICK / PATH_RATE) == 0:
            self.log.record(self.pose)
        self.log.ticks += 1
        self.at_goal = touches(self.world, self.mover.body, self.mover.eye, Block.GOAL, GOAL_REACH)
        if self.at_goal:
            self.pilot = None

    def world_changed(self) -> None:
        """Follow an edit, which may have opened a door, moved the goal, or walled the player in."""
        self.guide, self.pilot = Guide(self.world), None
        self.log.fair = False
        self._make_room()

    def _stand(self, pose: Pose) -> None:
        self.camera = Camera.of(pose.frame)
        self._turning: CameraTurn | None = None
        self.mover = Mover(pose.eye, self.mover.walking, self.mover.noclip)
        self._make_room()
        self.pose = self.previous = Pose(self.mover.eye, self.camera.view(ease(self._plan)))

    def _make_room(self) -> None:
        if not self.mover.noclip:
            self.mover.eye = free_spot(self.world, self.mover.body, self.mover.eye)

    def _turn_to(self, camera: Camera) -> None:
        self._turning = CameraTurn(self.camera, camera)
        self._events.append(Event.TURN)

    def _do(self, one_shot: OneShot) -> None:
        bound_for = self._turning.end if self._turning else self.camera
        match one_shot:
            case OneShot.FACE_ANA | OneShot.FACE_KATA | OneShot.SWAP_ANA | OneShot.SWAP_KATA:
                self._turn_to(bound_for.quarter_turned(*QUARTER_TURNS[one_shot]))
            case OneShot.ALIGN:
                self._turn_to(bound_for.aligned())
            case OneShot.FREE_CAMERA:
                self._turning = CameraTurn(
                    self.camera, bound_for.upright() if bound_for.free else bound_for.freed()
                )
                self._events.append(Event.UPRIGHT if bound_for.free else Event.FREED)
            case OneShot.FLOOR_PLAN:
                self.plan_wanted = not self.plan_wanted
                self._events.append(Event.TURN)
            case OneShot.HINT:
                self._events.append(Event.HINTED if self._face_the_route() else Event.NO_ROUTE)
            case OneShot.AUTOPILOT if self.pilot:
                self.pilot = None
            case OneShot.AUTOPILOT:
                self._start_pilot()
            case OneShot.MARKER:
                ahead = 1.2 * self.pose.frame[:, FORWARD] - 0.3 * self.pose.frame[:, UP]
                self.log.toggle_marker(slide(self.world, self.mover.body, self.mover.eye, ahead).eye)
                self._events.append(Event.MARKED)
            case OneShot.TORCH:
                self.torch = not self.torch
                if not self.torch:
                    self._events.append(Event.TORCH_OFF)
            case OneShot.FLARE:
                self.flares = [*self.flares, Flare.thrown(Pose(self.mover.eye, self.pose.frame))][
                    -MOST_FLARES:
                ]
            case OneShot.WALK:
                self._travel_by(not self.mover.walking, noclip=False)
                self._events.append(Event.WALKING if self.mover.walking else Event.FLYING)
            case OneShot.NOCLIP:
                self._travel_by(walking=False, noclip=not self.mover.noclip)
                self._events.append(Event.NOCLIP if self.mover.noclip else Event.SOLID)
            case OneShot.STEP_ANA | OneShot.STEP_KATA:
                self._hop(Face.ANA if one_shot is OneShot.STEP_ANA else Face.KATA)
            case OneShot.GO_HOME:
                self._go_home()

    def _face_the_route(self) -> bool:
        if camera := self.guide.hint(self.camera, self.mover.eye):
            self.plan_wanted = False
            self._turn_to(camera)
        return camera is not None

    def _start_pilot(self) -> None:
        if self.guide.rooms:
            self._travel_by(self.world.walk, noclip=False)
        if self._face_the_route():
            self.pilot = Autopilot(self.guide.waypoints(self.mover.eye, self.mover.walking))
            self.log.fair = False
        else:
            self._events.append(Event.NO_ROUTE)

    def _travel_by(self, walking: bool, noclip: bool) -> None:
        mover = self.mover = Mover(self.mover.eye, walking, noclip)
        self.pilot = None
        self.log.fair &= not noclip and (walking or not self.world.walk)
        # Someone who was hovering low first tries to stand up on the spot.
        for rise in (0.0, 0.5, 1.0, 1.26):
            if not overlaps(self.world, mover.body, mover.eye + rise * UPWARD):
                mover.eye = mover.eye + rise * UPWARD * (not noclip)
                break
        self._make_room()

    def _hop(self, direction: Face) -> None:
        """Exactly one cell, or not at all."""
        mover, target = self.mover, self.mover.eye + direction.normal
        if mover.noclip or np.allclose(
            slide(self.world, mover.body, mover.eye, direction.normal).eye, target, 0, 1e-9
        ):
            mover.eye = target
            self._events.append(Event.STEP)
        else:
            self._events.append(Event.BLOCKED)

    def _go_home(self) -> None:
        self.pilot = None
        self._stand(Pose(starting_eye(self.world), self.world.facing))

    def _turn(self, command: Command) -> None:
        elapsed = math.inf if command.snap else TICK
        self._plan = min(max(self._plan + (elapsed if self.plan_wanted else -elapsed) / PLAN_SECONDS, 0), 1)
        if self._turning:
            self.camera = self._turning.advance(elapsed)
            if self.camera is self._turning.end:
                self._turning = None
        elif command.turn:
            was_free, self.camera = self.camera.free, self.camera.turned(command.turn)
            if self.camera.free and not was_free:
                self._events.append(Event.FREED)

    def _wish(self, command: Command) -> Vector:
        """Flying goes where the player looks. On foot, up is always the world's."""
        if any(command.move):
            self.pilot = None
        elif self.pilot and self.pilot.stuck:
            self.pilot = None
            self._events.append(Event.PILOT_STUCK)
        if self.pilot:
            return self.pilot.wish(self.mover) * (0.6 if self._turning else 1) * command.haste
        move = np.array(command.move, float)
        if self.mover.walking:
            level = self.camera.upright().heading @ (move * LEVEL)
            return _at_most_one(level) * command.haste + float(move[UP]) * UPWARD
        axes = self.camera.heading.copy()
        axes[:, FORWARD] = self.pose.frame[:, FORWARD]
        return _at_most_one(axes @ move) * command.haste

    def _move(self, command: Command) -> None:
        mover, wish = self.mover, self._wish(command)
        before, touching = mover.eye, mover.stopped
        mover.step(self.world, wish)
        self.bump = math.copysign(max(0, abs(self.bump) - TICK / BUMP_SECONDS), self.bump)
        for face in mover.stopped:
            if face.sign * wish[face.axis] > 0.3 * math.sqrt(wish @ wish):
                if abs(hidden := face.sign * self.camera.frame[face.axis, ANA]) > 0.7:
                    self.bump = math.copysign(1, hidden)
                if face not in touching:
                    self._events.append(Event.BUMP)
        if mover.grounded or mover.climbing:
            self._paced += math.dist(before.tolist(), mover.eye.tolist())
            if self._paced > STRIDE:
                self._paced = 0.0
                self._events.append(Event.STEP)
        if mover.walking and mover.eye[Axis.Y] < self._lowest:
            # With nothing under the start, the fall would repeat for ever.
            home = free_spot(self.world, mover.body, starting_eye(self.world))
            mover.walking = bool(
                slide(self.world, mover.body, home, (self._lowest - home[Axis.Y]) * UPWARD).stopped
            )
            self._go_home()
            self._events.append(Event.FELL)

    def _note_room(self) -> None:
        room = self.guide.rooms.at(self.mover.eye) if self.guide.rooms else None
        if room is not None and room != self.room:
            if self.log.enter(room):
                self._events.append(Event.NEW_ROOM)
            if self.pilot:
                self._face_the_route()
        self.room = room
