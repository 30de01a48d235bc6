"""The player's body and eyes: turning, moving, and what they feel on the way."""

import math

import numpy as np

from game.roam.camera import CameraRig
from game.roam.command import QUARTER_TURNS, TICK, Command, OneShot
from game.roam.events import Emit, EventKind
from game.roam.movement import LEVEL, UPWARD, Mover, inside
from game.space.axes import Axis, Face, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.collider import free_spot, overlaps, slide, starting_eye
from game.world.scene import Scene

DEEPEST_FALL = 16  # cells below the world
FOOTSTEP_DISTANCE = 1.7  # cells between footsteps
BUMP_SECONDS = 0.5
HOME_RADIUS = 2.0  # cells from it


def _at_most_one(vector: Vector) -> Vector:
    return vector / max(1.0, math.sqrt(vector @ vector))


class Player:
    def __init__(self, scene: Scene, pose: Pose | None, emit: Emit) -> None:
        self.mover = Mover(np.zeros(4), walking=scene.walk)
        self.rig = CameraRig(scene.facing)
        self.torch = scene.needs_torch
        self.bump = 0.0  # fades from +1 or -1 after meeting something toward ana or kata
        self.at_edge = False  # whether that was the edge of the world
        self.left_places: list[Pose] = []  # from which the player has returned to the start
        self.scene, self._emit = scene, emit
        self._walked = 0.0
        self._lowest = scene.extent()[0][Axis.Y] - DEEPEST_FALL
        self.pose: Pose
        self.stand(pose or self._start)

    @property
    def body_pose(self) -> Pose:
        """Where the body is and how it faces, whatever the view is doing."""
        return Pose(self.mover.eye.copy(), self.rig.camera.frame)

    def do(self, one_shot: OneShot) -> None:
        """Carry out one of the commands that concern the player alone."""
        rig, mover = self.rig, self.mover
        match one_shot:
            case OneShot.ALIGN:
                rig.turn_to(rig.target.aligned())
                self._emit(EventKind.TURN)
            case OneShot.FREE_CAMERA:
                rig.turn_to(rig.target.upright() if rig.target.free else rig.target.freed())
                self._emit(EventKind.FREED if rig.target.free else EventKind.UPRIGHT)
            case OneShot.TORCH:
                self.torch = not self.torch
                if not self.torch:
                    self._emit(EventKind.TORCH_OFF)
            case OneShot.WALK:
                self.set_mode(not mover.walking)
                self._emit(EventKind.WALKING if self.mover.walking else EventKind.FLYING)
            case OneShot.NOCLIP:
                self.set_mode(walking=False, noclip=not mover.noclip)
                self._emit(EventKind.NOCLIP if self.mover.noclip else EventKind.SOLID)
            case OneShot.STEP_ANA | OneShot.STEP_KATA:
                direction = Face.ANA if one_shot is OneShot.STEP_ANA else Face.KATA
                self._emit(EventKind.STEP if self.shift(direction.normal) else EventKind.BLOCKED)
            case OneShot.GO_HOME:
                self._go_home()
            case OneShot.GO_BACK if self.left_places:
                self._go_back()
            case _ if one_shot in QUARTER_TURNS:
                rig.turn_to(rig.target.quarter_turned(*QUARTER_TURNS[one_shot]))
                self._emit(EventKind.TURN)

    def step(self, command: Command, steered: Vector | None = None) -> None:
        """`steered` is a direction in the world to go in, in place of the command's."""
        if self.rig.advance(math.inf if command.snap else TICK, command.turn):
            self._emit(EventKind.FREED)
        if self.scene.blocks.is_loaded(self.mover.eye):  # or else wait for the land
            self._move(self._wish_direction(command) if steered is None else steered * command.speed)
        if self.scene.blocks.endless:
            self.mover.eye = inside(self.scene, self.mover.eye)
        if self.mover.walking and self.mover.eye[Axis.Y] < self._lowest:
            self._rescue()
        self.pose = Pose(self.mover.eye - self.mover.view_lag * UPWARD, self.rig.view)

    def set_mode(self, walking: bool, noclip: bool = False) -> None:
        mover = self.mover = Mover(self.mover.eye, walking, noclip)
        # Someone who was hovering low first tries to stand up on the spot.
        for rise in () if noclip else (0.0, 0.5, 1.0, 1.26):
            if not overlaps(self.scene, mover.collider, mover.eye + rise * UPWARD):
                mover.eye = mover.eye + rise * UPWARD
                break
        self.make_room()

    def shift(self, motion: Vector) -> bool:
        """Move by exactly this, or not at all."""
        mover, target = self.mover, self.mover.eye + motion
        clear = np.allclose(mover.slide(self.scene, mover.eye, motion).eye, target, 0, 1e-9)
        if clear:
            mover.eye = target
        return clear

    def ride(self, motion: Vector) -> None:
        """Go along with the ground, as far as walls allow. Ground that rises pushes by itself."""
        motion = np.where(UPWARD, motion.clip(max=0), motion)
        if motion.any():
            self.displace(self.mover.slide(self.scene, self.mover.eye, motion).eye)

    def displace(self, eye: Vector) -> None:
        """Be moved there, after this tick's own move."""
        self.pose = Pose(self.pose.eye + eye - self.mover.eye, self.pose.frame)
        self.mover.eye = eye

    def make_room(self) -> None:
        if not self.mover.noclip:
            self.mover.eye = free_spot(self.scene, self.mover.collider, self.mover.eye)

    def _go_back(self) -> None:
        """Take back the latest return to the start."""
        self.stand(self.left_places.pop())
        self._emit(EventKind.WENT_BACK)

    @property
    def _start(self) -> Pose:
        return Pose(starting_eye(self.scene), self.scene.facing)

    def stand(self, pose: Pose) -> None:
        self.rig.cut_to(pose.frame)
        self.mover = Mover(pose.eye, self.mover.walking, self.mover.noclip)
        self.make_room()
        self.pose = self.previous = Pose(self.mover.eye, self.rig.view)

    def _go_home(self) -> None:
        there = math.dist(self._start.eye, self.mover.eye) < HOME_RADIUS
        if there and self.left_places:
            self._go_back()
            return
        if not there:
            self.left_places.append(self.body_pose)
            self._emit(EventKind.WENT_HOME)
        self.stand(self._start)

    def _rescue(self) -> None:
        # With nothing under the start, the fall would repeat for ever, so there the player flies.
        collider = self.mover.collider
        home = free_spot(self.scene, collider, self._start.eye)
        self.mover.walking = bool(
            slide(self.scene, collider, home, (self._lowest - home[Axis.Y]) * UPWARD).stopped
        )
        self.stand(self._start)
        self._emit(EventKind.FELL)

    def _wish_direction(self, command: Command) -> Vector:
        """Flying goes where the player looks. On foot, up is always the world's."""
        move, camera = np.array(command.move, float), self.rig.camera
        if self.mover.walking:
            level = camera.upright().heading @ (move * LEVEL)
            return _at_most_one(level) * command.speed + float(move[UP]) * UPWARD
        axes = camera.heading.copy()
        axes[:, FORWARD] = self.pose.frame[:, FORWARD]
        return _at_most_one(axes @ move) * command.speed

    def _move(self, wish: Vector) -> None:
        mover = self.mover
        before, touching = mover.eye, mover.stopped
        ana = self.rig.camera.frame[:, ANA]
        mover.step(self.scene, wish, ana if abs(wish @ ana) < 1e-9 else None)
        self.bump = math.copysign(max(0, abs(self.bump) - TICK / BUMP_SECONDS), self.bump)
        for face in mover.stopped:
            if face.sign * wish[face.axis] > 0.3 * math.sqrt(wish @ wish):  # pushing, not brushing past
                if abs(hidden := face.sign * self.rig.camera.frame[face.axis, ANA]) > 0.7:
                    self.bump, self.at_edge = math.copysign(1, hidden), False
                if face not in touching:
                    self._emit(EventKind.BUMP)
        if mover.grounded or mover.climbing:
            self._walked += math.dist(before.tolist(), mover.eye.tolist())
            if self._walked > FOOTSTEP_DISTANCE:
                self._walked = 0.0
                self._emit(EventKind.STEP)
