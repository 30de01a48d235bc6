"""Taking a body, carrying it, turning it, putting it down and throwing it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from game.physics.carrying import FOLLOWING
from game.roam.bodies import SLOW, Bodies
from game.roam.command import TICK, Event, OneShot
from game.roam.ghosts import in_slice
from game.roam.lifting import off_the_ground, over_crates, stands_square
from game.roam.player import Player
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD, UP, nearest_aligned, orthonormalised
from game.space.rotations import rotation
from game.world.body import Body, slide
from game.world.picking import in_sight
from game.world.rigid import RigidBody

REACH, SIGHT = 7.0, 40.0  # cells
MIDDLE = 0.6  # of a body's radius
LEFT_BEHIND = 2.5  # cells farther from the eye than it is held
PATIENCE = 0.8  # seconds for which a body may be left behind before it is dropped
THROW_SPEED, LOFT = 9.0, 1.5  # cells a second
EASY_MASS = 2.0  # a heavier body is thrown with the same energy as this one
AIM_STEP = 15  # degrees
LAG = 1 / FOLLOWING  # seconds by which a carried body trails the hand
TURNED = 2 * math.sin(math.radians(20) / 2)  # the chord of the angle within which a turn is made
DRAW_IN, GIVE_UP = 0.25, 1.2  # seconds for which a turn has been blocked
NEAREST = 0.3  # cells between the eye and a body that is drawn in
SNAG, SNAG_SECONDS = 0.7, 0.5  # cells short of the hand, and for how long, before the player is told
STOPPED = 0.5 * TICK  # cells in a tick
QUARTERS = [rotation(Plane.XZ, quarter * math.pi / 2) for quarter in range(4)]


@dataclass
class Held:
    number: int
    attitude: Matrix  # the body's frame, as seen in the player's level frame
    stuck_for: float = 0.0
    turning_from: Matrix | None = None  # its last attitude, until it has reached the new one
    turning_for: float = 0.0
    snagged_for: float = 0.0
    last_at: Vector | None = None


class Hand:
    def __init__(self, bodies: Bodies, player: Player, notice: Callable[[Event], None]) -> None:
        self.grip: Held | None = None
        self.aim = 0  # degrees toward ana at which a throw leaves the slice
        self.steady = False  # whether bodies are held upright, as they began, whatever they meet
        self._bodies, self._player, self._notice = bodies, player, notice

    def within_reach(self) -> int | None:
        """The body that `OneShot.TAKE` would take."""
        return None if self.grip else self._aimed_at(REACH)

    def _aimed_at(self, reach: float) -> int | None:
        eye, frame = self._player.pose
        struck = self._bodies.pick(eye, frame[:, FORWARD], reach)
        return self._looked_through(reach) if struck is None else struck

    def _why_not(self) -> Event:
        if self._aimed_at(SIGHT) is not None:
            return Event.TOO_FAR
        pose = self._player.pose
        for live in self._bodies.live.values():
            right, up, ahead, _ = pose.to_view(live.at)
            aimed = ahead > 0 and math.hypot(right, up) < live.body.radius
            if aimed and not live.body.fixed and not in_slice(live, pose):
                return Event.ONLY_A_GHOST
        return Event.OUT_OF_REACH

    def _looked_through(self, reach: float) -> int | None:
        """People aim at the middle of a body of several parts, where a ring has only air, or a post."""
        pose, found = self._player.pose, []
        for live in self._bodies.live.values():
            if len(live.body.parts) == 1 or live.body.fixed:
                continue
            (right, up, ahead, _), middle = pose.to_view(live.at), MIDDLE * live.body.radius
            if (
                0 < ahead < reach
                and math.hypot(right, up) < middle
                and in_slice(live, pose)
                and in_sight(self._player.world, pose.eye, pose.frame[:, FORWARD], max(ahead - middle, 0))
            ):
                found.append((ahead, live.number))
        return min(found)[1] if found else None

    def do(self, one_shot: OneShot) -> None:
        match one_shot:
            case OneShot.TAKE if self.grip:
                self._let_go(np.zeros(4), Event.PUT_DOWN)
            case OneShot.TAKE if (number := self.within_reach()) is not None:
                self.take(number)
            case OneShot.TAKE:
                self._notice(self._why_not())
            case OneShot.THROW if self.grip:
                self._let_go(self.throw_velocity(self.grip), Event.THROWN)
            case OneShot.SQUARE_UP if self.grip:
                self.grip.attitude = nearest_aligned(self.grip.attitude)
            case OneShot.AIM_ANA | OneShot.AIM_KATA:
                # Past straight out of the slice it comes round from the other side, so one button will do.
                aim = self.aim + (AIM_STEP if one_shot is OneShot.AIM_ANA else -AIM_STEP)
                self.aim = aim if abs(aim) <= 90 else -self.aim

    def take(self, number: int) -> None:
        """One that stands square comes square to the view, so that quarter turns leave it square."""
        live = self._bodies.live[number]
        seen = attitude = self._level.T @ live.frame
        if self.steady:
            upright = nearest_aligned(self._level).T @ live.body.frame
            attitude = max((turn @ upright for turn in QUARTERS), key=lambda each: np.vdot(each, seen))
        elif stands_square(live.frame):
            attitude = nearest_aligned(seen)
        self.grip = Held(number, attitude)
        self._bodies.touched()
        self._notice(Event.TAKEN)

    def take_new(self, body: RigidBody) -> None:
        """A body from the shelf arrives in the hand, short of any wall."""
        if self.grip:
            self._let_go(np.zeros(4), Event.PUT_DOWN)
        eye, half = self._player.mover.eye, min(0.29, body.radius)
        at = slide(self._player.world, Body(half, half, half), eye, self.held_at(body) - eye).eye
        self.take(self._bodies.add(replace(body, at=at, frame=self._level @ body.frame)))

    def put_away(self) -> None:
        if self.grip:
            self._bodies.remove(self.grip.number)
            self.grip = None

    def throw_velocity(self, grip: Held) -> Vector:
        frame, angle = self._player.rig.camera.frame, math.radians(self.aim)
        way = math.cos(angle) * frame[:, FORWARD] + math.sin(angle) * frame[:, ANA]
        strength = min(1.0, math.sqrt(EASY_MASS / self._bodies.live[grip.number].body.mass))
        loft = LOFT if self._player.world.gravity > 0 else 0.0
        return np.array(strength * (THROW_SPEED * way + loft * self._level[:, UP]))

    def step(self, twist: Mapping[Plane, float]) -> None:
        if (grip := self.grip) is None:
            return
        self._turn(grip, twist)
        held, eye = self._bodies.live[grip.number], self._player.mover.eye
        wanted = self.held_at(held.body)
        far = math.dist(held.at, eye) > math.dist(wanted, eye) + LEFT_BEHIND
        grip.stuck_for = grip.stuck_for + TICK if far and not self._bodies.slow else 0.0
        if grip.stuck_for > PATIENCE:
            self._let_go(np.zeros(4), Event.DROPPED)
        else:
            mover, frame, ana = self._player.mover, self._level @ grip.attitude, self._level[:, ANA]
            if grip.turning_for > DRAW_IN:
                wanted = eye + (wanted - eye) * (held.body.radius + NEAREST) / math.dist(wanted, eye)
            wanted = wanted + LAG * (mover.velocity @ ana) * ana  # so a thin one stays in view
            wanted = off_the_ground(self._player.world, mover, held.body, wanted, frame)
            wanted = over_crates(self._bodies.live.values(), mover, held, wanted, frame)
            self._bodies.simulation.carry(grip.number, wanted, frame, self.steady)
            self._feel_snag(grip, held.at, wanted)

    def _feel_snag(self, grip: Held, at: Vector, wanted: Vector) -> None:
        """Once for each time that the body stops short of the hand."""
        before, moved = grip.snagged_for, math.inf if grip.last_at is None else math.dist(at, grip.last_at)
        if math.dist(at, wanted) < SNAG or self._bodies.slow:
            grip.snagged_for = 0.0
        elif moved < STOPPED and grip.turning_from is None:
            grip.snagged_for += TICK
        grip.last_at = at
        if before <= SNAG_SECONDS < grip.snagged_for:
            self._notice(Event.SNAGGED)

    def _turn(self, grip: Held, twist: Mapping[Plane, float]) -> None:
        """A turn that finds no room is taken back, or it would happen later, unseen."""
        if twist and grip.turning_from is None:
            grip.turning_from = grip.attitude
        if max(map(abs, twist.values()), default=0.0) > TURNED:  # each quarter turn has its own time
            grip.turning_for = 0.0
        for plane, angle in twist.items():
            grip.attitude = orthonormalised(rotation(plane, angle) @ grip.attitude)
        if grip.turning_from is None:
            return
        grip.turning_for += TICK * (SLOW if self._bodies.slow else 1)
        if np.linalg.norm(self._level @ grip.attitude - self._bodies.live[grip.number].frame, 2) < TURNED:
            grip.turning_from, grip.turning_for = None, 0.0
        elif grip.turning_for > GIVE_UP:
            grip.attitude, grip.turning_from, grip.turning_for = grip.turning_from, None, 0.0
            self._notice(Event.NO_ROOM_TO_TURN)

    @property
    def _level(self) -> Matrix:
        return self._player.rig.camera.heading

    def held_at(self, body: RigidBody) -> Vector:
        """Ahead, and low enough to see over."""
        frame = self._player.rig.camera.frame
        ahead, below = 1.5 + 1.5 * body.radius, 0.7 * body.radius
        return np.array(self._player.mover.eye + ahead * frame[:, FORWARD] - below * frame[:, UP])

    def _let_go(self, velocity: Vector, event: Event) -> None:
        assert self.grip
        self._bodies.simulation.throw(self.grip.number, velocity, np.zeros(6))
        self._bodies.touched()
        self.grip = None
        self._notice(event)
