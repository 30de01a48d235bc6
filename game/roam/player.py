"""The player's body and eyes: turning, moving, and what they feel on the way."""

import math
from collections.abc import Callable

import numpy as np

from game.roam.camera import CameraRig
from game.roam.command import QUARTER_TURNS, TICK, Command, Event, OneShot
from game.roam.movement import LEVEL, UPWARD, Mover
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.body import free_spot, overlaps, slide, starting_eye
from game.world.world import World

DEEPEST_FALL = 16  # cells below the world
STRIDE = 1.7  # cells between footsteps
BUMP_SECONDS = 0.5
AT_THE_START = 2.0  # cells from it


def _at_most_one(vector: Vector) -> Vector:
    return vector / max(1.0, math.sqrt(vector @ vector))


class Player:
    def __init__(self, world: World, pose: Pose | None, notice: Callable[[Event], None]) -> None:
        self.mover = Mover(np.zeros(4), walking=world.walk)
        self.rig = CameraRig(world.facing)
        self.torch = world.needs_torch
        self.bump = 0.0  # fades from +1 or -1 after meeting something toward ana or kata
        self.at_edge = False  # whether that was the edge of the world
        self.left_places: list[Pose] = []  # from which the player has returned to the start
        self.world, self._notice = world, notice
        self._walked = 0.0
        self._lowest = world.extent()[0][Axis.Y] - DEEPEST_FALL
        self.pose: Pose
        self.stand(pose or self._start)

    @property
    def stance(self) -> Pose:
        """Where the body is and how it faces, whatever the view is doing."""
        return Pose(self.mover.eye.copy(), self.rig.camera.frame)

    def do(self, one_shot: OneShot) -> None:
        """Carry out one of the commands that concern the player alone."""
        rig, mover = self.rig, self.mover
        match one_shot:
            case OneShot.ALIGN:
                rig.turn_to(rig.bound_for.aligned())
                self._notice(Event.TURN)
            case OneShot.FREE_CAMERA:
                rig.turn_to(rig.bound_for.upright() if rig.bound_for.free else rig.bound_for.freed())
                self._notice(Event.FREED if rig.bound_for.free else Event.UPRIGHT)
            case OneShot.TORCH:
                self.torch = not self.torch
                if not self.torch:
                    self._notice(Event.TORCH_OFF)
            case OneShot.WALK:
                self.travel_by(not mover.walking)
                self._notice(Event.WALKING if self.mover.walking else Event.FLYING)
            case OneShot.NOCLIP:
                self.travel_by(walking=False, noclip=not mover.noclip)
                self._notice(Event.NOCLIP if self.mover.noclip else Event.SOLID)
            case OneShot.STEP_ANA | OneShot.STEP_KATA:
                direction = Face.ANA if one_shot is OneShot.STEP_ANA else Face.KATA
                self._notice(Event.STEP if self.shift(direction.normal) else Event.BLOCKED)
            case OneShot.GO_HOME:
                self._go_home()
            case _ if one_shot in QUARTER_TURNS:
                rig.turn_to(rig.bound_for.quarter_turned(*QUARTER_TURNS[one_shot]))
                self._notice(Event.TURN)

    def step(self, command: Command, steered: Vector | None = None) -> None:
        """`steered` is a direction in the world to go in, in place of the command's."""
        if self.rig.advance(math.inf if command.snap else TICK, command.turn):
            self._notice(Event.FREED)
        self._move(self._wish(command) if steered is None else steered * command.haste)
        if self.mover.walking and self.mover.eye[Axis.Y] < self._lowest:
            self._rescue()
        self.pose = Pose(self.mover.eye - self.mover.crouch * UPWARD, self.rig.view)

    def travel_by(self, walking: bool, noclip: bool = False) -> None:
        mover = self.mover = Mover(self.mover.eye, walking, noclip)
        # Someone who was hovering low first tries to stand up on the spot.
        for rise in () if noclip else (0.0, 0.5, 1.0, 1.26):
            if not overlaps(self.world, mover.body, mover.eye + rise * UPWARD):
                mover.eye = mover.eye + rise * UPWARD
                break
        self.make_room()

    def shift(self, motion: Vector) -> bool:
        """Move by exactly this, or not at all."""
        mover, target = self.mover, self.mover.eye + motion
        clear = np.allclose(mover.slide(self.world, mover.eye, motion).eye, target, 0, 1e-9)
        if clear:
            mover.eye = target
        return clear

    def ride(self, motion: Vector) -> None:
        """Go along with the ground, as far as walls allow. Gravity and the push from below see to y."""
        if (level := motion * LEVEL).any():
            before, self.mover.eye = self.mover.eye, self.mover.slide(self.world, self.mover.eye, level).eye
            self.pose = Pose(self.pose.eye + self.mover.eye - before, self.pose.frame)

    def make_room(self) -> None:
        if not self.mover.noclip:
            self.mover.eye = free_spot(self.world, self.mover.body, self.mover.eye)

    def go_back(self) -> None:
        """Take back the latest return to the start."""
        self.stand(self.left_places.pop())
        self._notice(Event.WENT_BACK)

    @property
    def _start(self) -> Pose:
        return Pose(starting_eye(self.world), self.world.facing)

    def stand(self, pose: Pose) -> None:
        self.rig.cut_to(pose.frame)
        self.mover = Mover(pose.eye, self.mover.walking, self.mover.noclip)
        self.make_room()
        self.pose = self.previous = Pose(self.mover.eye, self.rig.view)

    def _go_home(self) -> None:
        there = math.dist(self._start.eye, self.mover.eye) < AT_THE_START
        if there and self.left_places:
            self.go_back()
            return
        if not there:
            self.left_places.append(self.stance)
            self._notice(Event.WENT_HOME)
        self.stand(self._start)

    def _rescue(self) -> None:
        # With nothing under the start, the fall would repeat for ever, so there the player flies.
        body = self.mover.body
        home = free_spot(self.world, body, self._start.eye)
        self.mover.walking = bool(
            slide(self.world, body, home, (self._lowest - home[Axis.Y]) * UPWARD).stopped
        )
        self.stand(self._start)
        self._notice(Event.FELL)

    def _wish(self, command: Command) -> Vector:
        """Flying goes where the player looks. On foot, up is always the world's."""
        move, camera = np.array(command.move, float), self.rig.camera
        if self.mover.walking:
            level = camera.upright().heading @ (move * LEVEL)
            return _at_most_one(level) * command.haste + float(move[UP]) * UPWARD
        axes = camera.heading.copy()
        axes[:, FORWARD] = self.pose.frame[:, FORWARD]
        return _at_most_one(axes @ move) * command.haste

    def _move(self, wish: Vector) -> None:
        mover = self.mover
        before, touching = mover.eye, mover.stopped
        ana = self.rig.camera.frame[:, ANA]
        mover.step(self.world, wish, ana if abs(wish @ ana) < 1e-9 else None)
        self.bump = math.copysign(max(0, abs(self.bump) - TICK / BUMP_SECONDS), self.bump)
        for face in mover.stopped:
            if face.sign * wish[face.axis] > 0.3 * math.sqrt(wish @ wish):  # pushing, not brushing past
                if abs(hidden := face.sign * self.rig.camera.frame[face.axis, ANA]) > 0.7:
                    self.bump, self.at_edge = math.copysign(1, hidden), False
                if face not in touching:
                    self._notice(Event.BUMP)
        if mover.grounded or mover.climbing:
            self._walked += math.dist(before.tolist(), mover.eye.tolist())
            if self._walked > STRIDE:
                self._walked = 0.0
                self._notice(Event.STEP)
