"""The player's body and eyes: turning, moving, and what they feel on the way."""

import math

import numpy as np

from game.roam.camera import Camera, CameraRig
from game.roam.command import QUARTER_TURNS, TICK, Command, OneShot
from game.roam.easing import EASE_SPEED, blocked_share, obstacle_cells, way_past
from game.roam.events import Emit, EventKind
from game.roam.movement import LEVEL, UPWARD, WALK_SPEED, Mover, inside
from game.space.axes import Axis, Face, Matrix, Vector
from game.space.frames import ANA, FORWARD, UP, Pose
from game.world.collider import free_spot, overlaps, slide, starting_eye
from game.world.scene import Abilities, Ability, Scene

DEEPEST_FALL = 16  # cells below the world
FOOTSTEP_DISTANCE = 1.7  # cells between footsteps
BUMP_SECONDS = 0.5
OBSTACLE_SECONDS = 1.5  # for which something unseen stays marked after it has stopped the player
MIN_STEP_SHARE = 0.1  # of the square of a stride, that must go into a block for the player to step on to it
SPRINT_FACTOR = 1.4
FAST_FLIGHT_FACTOR = 2.0
SNEAK_FACTOR = 0.35
LANDING_SPEED = 5.0  # cells a second, from which a landing is felt
LANDING_DIP = 0.3  # of that speed, which the view keeps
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
        self.abilities: Abilities | None = None  # in a chamber
        self.obstacle: Matrix | None = None  # the centres of the unseen cells that have just stopped them
        self._obstacle_seconds = 0.0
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

    @property
    def in_open_world(self) -> bool:
        """Outside mazes and chambers, whose times and puzzles depend on how the player moves."""
        return self.abilities is None and not self.scene.room

    def can(self, ability: Ability) -> bool:
        return self.abilities is None or ability in self.abilities

    def turn_to(self, camera: Camera) -> None:
        self.rig.turn_to(camera)
        self._emit(EventKind.TURN)

    def do(self, one_shot: OneShot) -> None:
        """Carry out one of the commands that concern the player alone."""
        rig, mover = self.rig, self.mover
        match one_shot:
            case OneShot.ALIGN:
                self.turn_to(rig.target.aligned())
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
                self.turn_to(rig.target.quarter_turned(*QUARTER_TURNS[one_shot]))

    def step(self, command: Command, steered: Vector | None = None) -> None:
        """`steered` is a direction in the world to go in, in place of the command's."""
        if self.rig.advance(math.inf if command.snap else TICK, command.turn):
            self._emit(EventKind.FREED)
        mover = self.mover
        on_foot = mover.walking and not (mover.climbing or mover.swimming)
        mover.sneaking = steered is None and on_foot and command.move[UP] < 0
        wish = self._wish_direction(command) if steered is None else steered * command.speed
        if self.scene.blocks.is_loaded(mover.eye):  # or else wait for the land
            self._move(wish, command.snap, assisted=steered is None)
        if self.scene.blocks.endless:
            mover.eye = inside(self.scene, mover.eye)
        if self._hovers and command.move[UP] < 0 and Face.MINUS_Y in mover.stopped:
            self.do(OneShot.WALK)
        if self.mover.walking and self.mover.eye[Axis.Y] < self._lowest:
            self._rescue()
        self.pose = Pose(self.mover.eye - self.mover.view_lag * UPWARD, self.rig.view)

    def set_mode(self, walking: bool, noclip: bool = False) -> None:
        mover = self.mover = Mover(self.mover.eye, walking, noclip, view_lag=self.mover.view_lag)
        # Someone who was hovering low first tries to stand up on the spot.
        for rise in () if noclip else (0.0, 0.5, 1.0, 1.26):
            if not overlaps(self.scene, mover.collider, mover.eye + rise * UPWARD):
                mover.eye = mover.eye + rise * UPWARD
                mover.view_lag += rise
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

    @property
    def _hovers(self) -> bool:
        """Flight over ground that is meant for walking keeps its height, and ends on touching down."""
        flying = not (self.mover.walking or self.mover.noclip)
        return flying and self.scene.walk and self.in_open_world

    def _wish_direction(self, command: Command) -> Vector:
        """Free flight goes where the player looks. On foot, up is always the world's."""
        move, camera = np.array(command.move, float), self.rig.camera
        speed = command.speed
        if self.mover.sneaking:
            speed *= SNEAK_FACTOR
        elif command.sprint and self.in_open_world:
            speed *= SPRINT_FACTOR if self.mover.walking else FAST_FLIGHT_FACTOR
        if self.mover.walking:
            level = camera.upright().heading @ (move * LEVEL)
            return _at_most_one(level) * speed + float(move[UP]) * UPWARD
        axes = camera.heading.copy()
        if not self._hovers:
            axes[:, FORWARD] = self.pose.frame[:, FORWARD]
        return _at_most_one(axes @ move) * speed

    def _get_past(self, wish: Vector, ana: Vector) -> bool:
        """Ease the player past something unseen, or lift them on to a block. Returns whether they go on."""
        mover = self.mover
        if mover.walking:
            wish = wish * LEVEL
            ana = self.rig.camera.upright().heading[:, ANA]
        if (speed := math.sqrt(wish @ wish)) < 1e-9:
            return False
        direction = wish / speed
        if abs(direction @ ana) < 1e-3 and (way := way_past(self.scene, mover, direction, ana)):
            if self.can(Ability.SLIDE):
                stride = math.copysign(min(abs(way.offset), EASE_SPEED * TICK), way.offset)
                mover.eye = mover.slide(self.scene, mover.eye, stride * ana).eye
                return True
            if self.obstacle is None:
                self._emit(EventKind.CAUGHT_KATA if way.offset > 0 else EventKind.CAUGHT_ANA)
            self.obstacle = obstacle_cells(self.scene, mover, way, ana)
            self._obstacle_seconds = OBSTACLE_SECONDS
        return (
            self.in_open_world
            and mover.grounded
            and not (mover.sneaking or mover.against_body)
            and blocked_share(mover, direction) > MIN_STEP_SHARE
            and mover.step_onto_block(self.scene, WALK_SPEED * TICK * wish)
        )

    def _move(self, wish: Vector, still_view: bool, assisted: bool) -> None:
        mover = self.mover
        before, touching = mover.eye, mover.stopped
        velocity = mover.velocity.copy()
        ana = self.rig.camera.frame[:, ANA]
        mover.step(self.scene, wish, ana if abs(wish @ ana) < 1e-9 else None)
        if mover.grounded and velocity[Axis.Y] < -LANDING_SPEED:
            self._emit(EventKind.LANDED)
            mover.view_lag_speed -= 0.0 if still_view else LANDING_DIP * velocity[Axis.Y]
        self._obstacle_seconds -= TICK
        if self._obstacle_seconds <= 0:
            self.obstacle = None
        if assisted and (mover.stopped or mover.against_body) and self._get_past(wish, ana):
            mover.velocity = np.where(mover.velocity == 0, velocity * LEVEL, mover.velocity)
            mover.stopped &= {Face.MINUS_Y}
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
