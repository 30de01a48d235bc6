"""The free cursor: it grabs any body in view, drags it across the view and along w, and flings it."""

import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from game.roam import dragging
from game.roam.bodies import Bodies, LiveBody
from game.roam.command import TICK, CursorCommand, CursorVerb
from game.roam.events import Emit, EventKind
from game.roam.ghosts import in_slice
from game.roam.lifting import is_box
from game.roam.movement import LEVEL
from game.roam.player import Player
from game.space.axes import Matrix, Plane, Vector
from game.space.frames import ANA, FORWARD
from game.space.rotations import rotation
from game.world.trace import Mask, is_clear, trace

REACH_CELLS = 40.0
GHOST_REACH_CELLS = 4.0  # from the slice
AIM_SLACK = 0.6  # of a body's radius: how far from its middle the cursor may miss it
NOTCH_CELLS = 0.25  # along w
SLIDE_FRACTION = 0.3  # of what is left of the player's slide along w, in each tick
FLING_TICKS = 6  # over which the cursor's speed is measured
MIN_FLING_SPEED, MAX_FLING_SPEED = 4.5, 12.0  # cells a second
MIN_FLING_SPEED_BY_A_BOX = 14.0  # where a hasty hand is more likely to be stacking
MAX_SETTLE_SECONDS = 1.5  # for which a body that was put down is still steered to its place
SETTLED_CELLS = 0.03
PASSING_CELLS = 0.5  # a held box hovers over any other that is this near, and comes down when it is let go
ABOVE_CELLS = 0.08  # from straight over its place


@dataclass
class Drag:
    live: LiveBody
    frame: Matrix  # in which it is held
    depth: float  # cells ahead of the eye, of the upright plane in which it moves
    offset: Vector  # from the cursor's point in that plane to its centre, in the level frame
    ana: float  # cells from the slice
    place: Vector  # where it is wanted
    velocities: deque[Vector] = field(default_factory=lambda: deque(maxlen=FLING_TICKS))
    last_direction: Vector | None = None
    by_a_box: bool = False
    settling_for: float | None = None  # seconds since it was put down


class Cursor:
    def __init__(self, bodies: Bodies, player: Player, emit: Emit) -> None:
        self.active = False  # whether the last command used it
        self.drag: Drag | None = None
        self.pointed_at: LiveBody | None = None
        self._bodies, self._player, self._emit = bodies, player, emit
        self._slide_left = 0.0

    @property
    def held(self) -> LiveBody | None:
        return self.drag.live if self.drag and self.drag.settling_for is None else None

    def step(self, command: CursorCommand | None) -> None:
        """Run a tick, before the bodies move. With no command the cursor is off, and holds nothing."""
        if command and not self.active:  # the hand may have been aiming at one
            for live in self._loose():
                live.aimed_at = False
        self.active = command is not None
        if self.drag and self.drag.live.number not in self._bodies.live:
            self.drag = None
        if command is None:
            self._drop()
            self._point_at(None)
            return
        ray = self._ray(command)
        self._point_at(None if self.held else self._body_along(ray))
        if self.held and self.drag:
            self._follow(self.drag, command, ray)
        else:
            self._slide_left += NOTCH_CELLS * command.notches_ana
        for verb in command.verbs:
            self._do(verb, ray)
        self._slide_player()
        if self.drag:
            self._steer(self.drag)

    def adopt(self, live: LiveBody) -> None:
        """Hold a body by its middle, among the others, as one that comes from the shelf."""
        self._drop()
        others = [self._seen(each.at)[FORWARD] for each in self._loose() if each is not live]
        depth = float(np.median([ahead for ahead in others if ahead > 2] or [4]))
        self.drag = Drag(live, live.frame, depth, np.zeros(4), 0.0, live.at)

    def put_away(self) -> None:
        if live := self.held:
            self.drag = None
            self._bodies.remove(live)
            self._bodies.touched()

    @property
    def _level(self) -> Matrix:
        return self._player.rig.camera.heading

    def _seen(self, point: Vector) -> Vector:
        return (point - self._player.pose.eye) @ self._level

    def _loose(self) -> list[LiveBody]:
        return [live for live in self._bodies.live.values() if not live.body.fixed]

    def _ray(self, command: CursorCommand) -> Vector:
        ray = self._player.pose.frame @ (*command.aim, 1, 0)
        return np.array(ray / np.linalg.norm(ray))

    def _body_along(self, ray: Vector) -> LiveBody | None:
        """The one that is hit, even through glass; or else one that is nearly hit; or else a ghost."""
        scene, pose = self._player.scene, self._player.pose
        if not (loose := self._loose()):
            return None
        offsets = np.array([live.at for live in loose]) - pose.eye
        ahead, hidden = offsets @ ray, offsets @ pose.frame[:, ANA]
        misses = np.sqrt(np.maximum((offsets**2).sum(axis=1) - ahead**2 - hidden**2, 0))
        misses /= [live.body.radius for live in loose]
        near = np.flatnonzero((misses < 1) & (ahead > 0) & (np.abs(hidden) < GHOST_REACH_CELLS))
        hit = trace(scene, pose.eye, ray, Mask.OPAQUE, REACH_CELLS, [loose[index] for index in near])
        if hit and isinstance(hit.entity, LiveBody):
            return hit.entity
        for index in sorted(near, key=lambda index: (not in_slice(loose[index], pose), misses[index])):
            live = loose[index]
            shown_at = live.at - hidden[index] * pose.frame[:, ANA]
            if misses[index] < AIM_SLACK and is_clear(
                scene, pose.eye, shown_at, Mask.OPAQUE, live.body.radius
            ):
                return live
        return None

    def _point_at(self, live: LiveBody | None) -> None:
        if self.pointed_at:
            self.pointed_at.aimed_at = False
        self.pointed_at = live
        if live:
            live.aimed_at = True

    def _do(self, verb: CursorVerb, ray: Vector) -> None:
        drag = self.drag if self.held else None
        if drag and verb in (CursorVerb.RELEASE, CursorVerb.PUT_DOWN):
            self._release(drag, may_fling=verb is CursorVerb.RELEASE)
        elif drag and verb is CursorVerb.PUSH:
            self._fling(drag.live, dragging.toss(ray, self._player.scene.gravity))
        elif self.pointed_at and not drag and verb is CursorVerb.GRAB:
            self._grab(self.pointed_at, ray)
        elif self.pointed_at and verb is CursorVerb.PUSH:
            velocity, spin = dragging.push(self.pointed_at, self._loose(), ray, self._player.scene.gravity)
            self._bodies.simulation.throw(self.pointed_at.number, velocity, spin)
            self._bodies.touched()
            self._emit(EventKind.KNOCK)

    def _grab(self, live: LiveBody, ray: Vector) -> None:
        self._drop()
        seen = self._seen(live.at)
        depth = max(float(seen[FORWARD]), 1.0)
        offset = seen - dragging.on_plane(ray @ self._level, depth)
        offset[[FORWARD, ANA]] = 0
        self.drag = Drag(live, dragging.righted(live), depth, offset, float(seen[ANA]), live.at)
        self._bodies.touched()
        self._emit(EventKind.TAKEN, live)

    def _follow(self, drag: Drag, command: CursorCommand, ray: Vector) -> None:
        level, eye, direction = self._level, self._player.pose.eye, ray @ self._level
        if command.notches_ana:  # by whole notches, so that it can always be brought exactly into the slice
            drag.ana = NOTCH_CELLS * (round(drag.ana / NOTCH_CELLS) + command.notches_ana)
        for plane, angle in command.swivel.items():
            drag.frame = level @ rotation(plane, angle) @ level.T @ drag.frame
        if drag.last_direction is not None:
            before, now = (dragging.on_plane(each, drag.depth) for each in (drag.last_direction, direction))
            drag.velocities.append(level @ (now - before) / TICK)
        drag.last_direction = direction
        origin = eye + drag.ana * level[:, ANA]
        depth = dragging.neighbour_depth(self._loose(), drag.live, origin, level, direction)
        drag.by_a_box = depth is not None and is_box(drag.live.body)
        drag.depth = depth or drag.depth
        place = origin + level @ (dragging.on_plane(direction, drag.depth) + drag.offset)
        drag.place = dragging.above_ground(self._player.scene, drag.live, drag.frame, origin, place)

    def _steer(self, drag: Drag) -> None:
        live = drag.live
        arrived = drag.settling_for is not None and math.hypot(*(live.at - drag.place) * LEVEL) < ABOVE_CELLS
        margin = 0.0 if arrived else PASSING_CELLS
        waypoint, place = dragging.over_boxes(self._loose(), live, drag.frame, drag.place, margin)
        self._bodies.simulation.carry(live.number, waypoint, drag.frame, is_box(live.body))
        if drag.settling_for is not None:
            drag.settling_for += TICK
            if math.dist(live.at, place) < SETTLED_CELLS or drag.settling_for > MAX_SETTLE_SECONDS:
                self._drop()

    def _release(self, drag: Drag, may_fling: bool) -> None:
        velocity = np.mean(drag.velocities or [np.zeros(4)], axis=0)
        speed = float(np.linalg.norm(velocity))
        if may_fling and speed > (MIN_FLING_SPEED_BY_A_BOX if drag.by_a_box else MIN_FLING_SPEED):
            self._fling(drag.live, velocity * min(1, MAX_FLING_SPEED / speed))
        else:
            drag.settling_for = 0.0
            self._emit(EventKind.PUT_DOWN, drag.live)

    def _fling(self, live: LiveBody, velocity: Vector) -> None:
        self.drag = None
        spin = dragging.tumble(live, velocity) if len(live.body.parts) == 1 else live.body.spin
        self._bodies.simulation.throw(live.number, velocity, spin)
        self._bodies.touched()
        self._emit(EventKind.THROWN, live)

    def _drop(self) -> None:
        """A top is let go with the spin that it began with."""
        if drag := self.drag:
            self.drag = None
            body = drag.live.body
            spin = body.spin if len(body.parts) > 1 else np.zeros(len(Plane))
            self._bodies.simulation.throw(drag.live.number, np.zeros(4), spin)
            self._bodies.touched()

    def _slide_player(self) -> None:
        if self._slide_left:
            stride = self._slide_left * (SLIDE_FRACTION if abs(self._slide_left) > 1e-3 else 1)
            moved = self._player.shift(stride * self._level[:, ANA])
            self._slide_left = self._slide_left - stride if moved else 0.0
