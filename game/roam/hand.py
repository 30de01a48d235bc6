"""Taking a body, carrying it, turning it, putting it down and throwing it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from game.physics.carrying import FOLLOW_RATE
from game.roam.bodies import SLOW_MOTION, Bodies, LiveBody
from game.roam.command import TICK, OneShot
from game.roam.events import Emit, EventKind
from game.roam.ghosts import in_slice
from game.roam.lifting import off_the_ground, over_crates, stands_square
from game.roam.player import Player
from game.space.axes import Axis, Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD, UP, nearest_aligned, orthonormalised
from game.space.rotations import rotation
from game.world.collider import Collider
from game.world.entity import EntityList
from game.world.pushing import slide_among
from game.world.rigid import BodyPart, RigidBody
from game.world.trace import Mask, trace

REACH, SIGHT = 7.0, 40.0  # cells
HANDLE_DISTANCE = 1.2  # cells from the slice to a body's centre, beyond which it is held by a part
MIDDLE = 0.6  # of a body's radius
DROP_DISTANCE = 2.5  # cells farther from the eye than it is held
DROP_SECONDS = 0.8  # for which a body may be left behind before it is dropped
THROW_SPEED, LOFT = 9.0, 1.5  # cells a second
FULL_SPEED_MASS = 2.0  # a heavier body is thrown with the same energy as this one
HOLD_STEP_CELLS = 0.4
MAX_EXTRA_CELLS = 2.4
MIN_GAP_CELLS = 0.7  # between the eye and a body that is held as near as can be
AIM_STEP = 15  # degrees
LAG = 1 / FOLLOW_RATE  # seconds by which a carried body trails the hand
TURN_TOLERANCE = 2 * math.sin(math.radians(20) / 2)  # the chord of the angle within which a turn is made
DRAW_IN_SECONDS, GIVE_UP_SECONDS = 0.25, 1.2  # for which a turn has been blocked
NEAREST = 0.3  # cells between the eye and a body that is drawn in
SNAG_DISTANCE, SNAG_SECONDS = 0.7, 0.5  # cells short of the hand, and for how long, before the player is told
STOPPED_STRIDE = 0.5 * TICK  # cells in a tick
QUARTERS = [rotation(Plane.XZ, quarter * math.pi / 2) for quarter in range(4)]


def _usual_distance(radius: float) -> float:
    return 1.5 + 1.5 * radius


@dataclass
class Grip:
    live: LiveBody
    attitude: Matrix  # the body's frame, as seen in the player's level frame
    stuck_for: float = 0.0
    turning_from: Matrix | None = None  # its last attitude, until it has reached the new one
    turning_for: float = 0.0
    snagged_for: float = 0.0
    snags: Matrix | None = None  # the places at which it is caught, once the player has been told
    last_at: Vector | None = None
    extra_distance: float = 0.0  # cells farther from the eye than it was first held
    see_through: bool = False  # a ring that faces the player is held round the crosshair
    handle: BodyPart | None = None  # by which it is held, if its centre lay well outside the slice


class Hand:
    def __init__(self, bodies: Bodies, player: Player, entities: EntityList, emit: Emit) -> None:
        self.grip: Grip | None = None
        self.aim = 0  # degrees toward ana at which a throw leaves the slice
        self.steady = False  # whether bodies are held upright, as they began, whatever they meet
        self.squares = False  # whether a body comes square to the view however it lay
        self._bodies, self._player, self._entities, self._emit = bodies, player, entities, emit
        self._aimed: LiveBody | None = None

    def within_reach(self) -> LiveBody | None:
        """The body that `OneShot.TAKE` would take."""
        return None if self.grip else self._aimed_at(REACH)

    def mark_aim(self) -> None:
        if self._aimed:
            self._aimed.aimed_at = False
        self._aimed = self.within_reach()
        if self._aimed:
            self._aimed.aimed_at = True

    def first_loose_body(self, direction: Vector, reach: float) -> LiveBody | None:
        """The loose body that a ray from the eye meets, unless something hides it.

        `direction` is a unit vector.
        """
        hit = trace(self._player.scene, self._player.pose.eye, direction, Mask.AIM, reach, self._entities)
        return hit.entity if hit and isinstance(hit.entity, LiveBody) and not hit.entity.body.fixed else None

    def _aimed_at(self, reach: float) -> LiveBody | None:
        pose = self._player.pose
        loose = (
            (pose.to_view(live.at), live.body.radius)
            for live in self._bodies.live.values()
            if not live.body.fixed
        )
        if not any(math.hypot(right, up, ana) < radius for (right, up, _, ana), radius in loose):
            return None  # nothing is near the line of sight, so no ray need be traced
        return self.first_loose_body(self._player.pose.frame[:, FORWARD], reach) or self._looked_through(
            reach
        )

    def _why_not(self) -> EventKind:
        if self._aimed_at(SIGHT) is not None:
            return EventKind.TOO_FAR
        pose = self._player.pose
        for live in self._bodies.live.values():
            right, up, ahead, _ = pose.to_view(live.at)
            aimed = ahead > 0 and math.hypot(right, up) < live.body.radius
            if aimed and not live.body.fixed and not in_slice(live, pose):
                return EventKind.ONLY_A_GHOST
        return EventKind.OUT_OF_REACH

    def _looked_through(self, reach: float) -> LiveBody | None:
        """People aim at the middle of a body of several parts, where a ring has only air, or a post."""
        pose, found = self._player.pose, []
        for live in self._bodies.live.values():
            if len(live.body.parts) == 1 or live.body.fixed:
                continue
            right, up, ahead, _ = pose.to_view(live.at)
            centred = 0 < ahead < reach and math.hypot(right, up) < MIDDLE * live.body.radius
            if centred and in_slice(live, pose) and self._has_part_in_reach(live):
                found.append(live)
        return min(found, key=lambda live: pose.to_view(live.at)[FORWARD], default=None)

    def _has_part_in_reach(self, live: LiveBody) -> bool:
        offsets = (live.at + live.frame @ part.at - self._player.pose.eye for part in live.body.parts)
        return any(
            self.first_loose_body(offset / length, length) is live
            for offset in offsets
            if (length := math.hypot(*offset))
        )

    def do(self, one_shot: OneShot) -> None:
        match one_shot:
            case OneShot.TAKE if self.grip:
                self._let_go(np.zeros(4), EventKind.PUT_DOWN)
            case OneShot.TAKE if aimed := self.within_reach():
                self.take(aimed)
            case OneShot.TAKE:
                self._emit(self._why_not())
            case OneShot.THROW if self.grip:
                self._let_go(self.throw_velocity(self.grip), EventKind.THROWN)
            case OneShot.SQUARE_UP:
                self.square_up()
            case OneShot.HOLD_NEARER | OneShot.HOLD_FARTHER if grip := self.grip:
                step = HOLD_STEP_CELLS if one_shot is OneShot.HOLD_FARTHER else -HOLD_STEP_CELLS
                radius = grip.live.body.radius
                nearest = radius + MIN_GAP_CELLS - _usual_distance(radius)
                grip.extra_distance = min(max(grip.extra_distance + step, nearest), MAX_EXTRA_CELLS)
            case OneShot.AIM_ANA | OneShot.AIM_KATA:
                # Past straight out of the slice it comes round from the other side, so one button will do.
                aim = self.aim + (AIM_STEP if one_shot is OneShot.AIM_ANA else -AIM_STEP)
                self.aim = aim if abs(aim) <= 90 else -self.aim

    def square_up(self, within: float = math.pi) -> None:
        """Set the carried body square with the view, if that is a turn of no more than this angle."""
        if grip := self.grip:
            square = nearest_aligned(grip.attitude)
            if np.linalg.norm(square - grip.attitude, 2) <= 2 * math.sin(within / 2):
                grip.attitude = square

    def take(self, live: LiveBody) -> None:
        """Pick up a body.

        If it stands square it comes square to the view, so that quarter turns keep it so.
        """
        seen = attitude = self._level.T @ live.frame
        if self.steady:
            upright = nearest_aligned(self._level).T @ live.body.frame
            attitude = max((turn @ upright for turn in QUARTERS), key=lambda each: np.vdot(each, seen))
        elif self.squares or stands_square(live.frame):
            attitude = nearest_aligned(seen)
        handle = self._handle_of(live)
        sight = live.frame @ attitude[FORWARD]  # the line that will be straight ahead
        hollow = not handle and live.raycast(live.at - live.body.radius * sight, sight) is None
        self.grip = Grip(live, attitude, see_through=hollow, handle=handle)
        self._bodies.touched()
        self._emit(EventKind.TAKEN, live)

    def _handle_of(self, live: LiveBody) -> BodyPart | None:
        """The part nearest the slice. Held by its centre, such a body would jump out of sight."""
        pose = self._player.pose
        if len(live.body.parts) == 1 or abs(pose.to_view(live.at)[ANA]) < HANDLE_DISTANCE:
            return None
        return min(live.body.parts, key=lambda part: abs(pose.to_view(live.at + live.frame @ part.at)[ANA]))

    def take_new(self, body: RigidBody) -> None:
        """A body from the shelf arrives in the hand, short of any wall."""
        if self.grip:
            self._let_go(np.zeros(4), EventKind.PUT_DOWN)
        eye, half = self._player.mover.eye, min(0.29, body.radius)
        probe, motion = Collider(half, half, half), self.held_at(body) - eye
        at = slide_among(self._player.scene, self._bodies.intrusion, probe, eye, motion).eye
        self.take(self._bodies.add(replace(body, at=at, frame=self._level @ body.frame)))

    def put_away(self) -> None:
        if self.grip:
            self._bodies.remove(self.grip.live)
            self._bodies.touched()
            self.grip = None

    def throw_velocity(self, grip: Grip) -> Vector:
        frame, angle = self._player.rig.camera.frame, math.radians(self.aim)
        direction = math.cos(angle) * frame[:, FORWARD] + math.sin(angle) * frame[:, ANA]
        strength = min(1.0, math.sqrt(FULL_SPEED_MASS / grip.live.body.mass))
        loft = LOFT if self._player.scene.gravity > 0 else 0.0
        return np.array(strength * (THROW_SPEED * direction + loft * self._level[:, UP]))

    def step(self, twist: Mapping[Plane, float]) -> None:
        if (grip := self.grip) is None:
            return
        self._turn(grip, twist)
        held, eye = grip.live, self._player.mover.eye
        wanted = self.held_at(held.body)
        far = math.dist(held.at, eye) > math.dist(wanted, eye) + DROP_DISTANCE
        grip.stuck_for = grip.stuck_for + TICK if far and not self._bodies.slow else 0.0
        if grip.stuck_for > DROP_SECONDS:
            self._let_go(np.zeros(4), EventKind.DROPPED)
        else:
            mover, frame, ana = self._player.mover, self._level @ grip.attitude, self._level[:, ANA]
            if grip.turning_for > DRAW_IN_SECONDS:
                wanted = eye + (wanted - eye) * (held.body.radius + NEAREST) / math.dist(wanted, eye)
            wanted = wanted + LAG * (mover.velocity @ ana) * ana  # so a thin one stays in view
            wanted = off_the_ground(self._player.scene, mover, held.body, wanted, frame)
            wanted = over_crates(self._bodies.live.values(), mover, held, wanted, frame)
            self._bodies.simulation.carry(grip.live.number, wanted, frame, self.steady)
            self._feel_snag(grip, held.at, wanted)

    def _feel_snag(self, grip: Grip, at: Vector, wanted: Vector) -> None:
        """Tell the player, once for each time that the body stops short of the hand."""
        before, moved = grip.snagged_for, math.inf if grip.last_at is None else math.dist(at, grip.last_at)
        short = wanted - at
        short[Axis.Y] = max(short[Axis.Y], 0)  # resting on something is not being caught
        if math.hypot(*short) < SNAG_DISTANCE or self._bodies.slow:
            grip.snagged_for = 0.0
        elif moved < STOPPED_STRIDE and grip.turning_from is None:
            grip.snagged_for += TICK
        grip.last_at = at
        grip.snags = None
        if grip.snagged_for > SNAG_SECONDS:
            grip.snags = self._bodies.simulation.pressed_at(grip.live.number, short)
        if before <= SNAG_SECONDS < grip.snagged_for:
            self._emit(EventKind.SNAGGED)

    def _turn(self, grip: Grip, twist: Mapping[Plane, float]) -> None:
        """A turn that finds no room is taken back, or it would happen later, unseen."""
        if twist and grip.turning_from is None:
            grip.turning_from = grip.attitude
        if max(map(abs, twist.values()), default=0.0) > TURN_TOLERANCE:  # each quarter turn has its own time
            grip.turning_for = 0.0
        for plane, angle in twist.items():
            grip.attitude = orthonormalised(rotation(plane, angle) @ grip.attitude)
        if grip.turning_from is None:
            return
        grip.turning_for += TICK * (SLOW_MOTION if self._bodies.slow else 1)
        if np.linalg.norm(self._level @ grip.attitude - grip.live.frame, 2) < TURN_TOLERANCE:
            grip.turning_from, grip.turning_for = None, 0.0
        elif grip.turning_for > GIVE_UP_SECONDS:
            grip.attitude, grip.turning_from, grip.turning_for = grip.turning_from, None, 0.0
            self._emit(EventKind.NO_ROOM_TO_TURN)

    @property
    def _level(self) -> Matrix:
        return self._player.rig.camera.heading

    def held_at(self, body: RigidBody) -> Vector:
        """Where its centre is wanted: ahead, and low enough to see over, unless one can see through it."""
        frame, grip = self._player.rig.camera.frame, self.grip
        radius = grip.handle.radius if grip and grip.handle else body.radius
        ahead = _usual_distance(radius) + (grip.extra_distance if grip else 0.0)
        below = 0.0 if grip and grip.see_through else 0.7 * radius
        at = self._player.mover.eye + ahead * frame[:, FORWARD] - below * frame[:, UP]
        return np.array(at - self._level @ grip.attitude @ grip.handle.at if grip and grip.handle else at)

    def _let_go(self, velocity: Vector, event: EventKind) -> None:
        assert self.grip
        self._bodies.simulation.throw(self.grip.live.number, velocity, np.zeros(6))
        self._bodies.touched()
        self._emit(event, self.grip.live)
        self.grip = None
