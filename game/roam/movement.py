"""Flying and walking, one tick at a time."""

import math
from dataclasses import dataclass, field

import numpy as np

from game.roam.command import TICK
from game.roam.swimming import (
    FLOAT_DEPTH,
    SWIM_DEPTH,
    WATER_SPEED_SHARE,
    depth_in_water,
    rafting_speed,
    swimming_speed,
)
from game.space.axes import Axis, Face, Vector
from game.world.collider import FLYER, WALKABLE, WALKER, Collider, Slide, ladder_at, slide
from game.world.pushing import Obstacles, depenetrate, slide_among
from game.world.scene import Scene

FLY_SPEED = 5.0  # cells a second
WALK_SPEED = 4.2
CLIMB_SPEED = 3.0
SMOOTHING = 1 - math.exp(-TICK / 0.07)  # of the way to the wished-for speed, in each tick
GRAVITY = 26.0
FASTEST_FALL = 40.0
JUMP_HEIGHT = 1.25  # clears one block
STEP_HEIGHT = 0.56  # a half block, with a little to spare
BLOCK_STEP_HEIGHT = 1.06
JUMP_GRACE_SECONDS = 0.1  # after walking off an edge, in which a jump still works
JUMP_BUFFER_SECONDS = 0.12  # before landing, in which a press is kept for the next jump
VIEW_SPRING_RATE = 16.0  # radians a second, of the critically damped spring that the view rides on
LEDGE_OVERLAP = 0.1  # cells over an edge, at which a round foot rests on it
STEP_DOWN_SUBSTEPS = 8
EDGE_MARGIN = 0.5  # cells between the eye and a chamber's edge
DRIFT_TOLERANCE = 1e-4  # cells in a tick

GLIDE_FALL_SPEED = 1.8  # cells a second
GLIDE_FACTOR = 2.2  # on the speed of walking
SNEAK_CELLS = 0.2  # by which the view sinks

LEVEL = np.array([1.0, 0, 1, 1])
UPWARD = Face.PLUS_Y.normal


def inside(scene: Scene, eye: Vector) -> Vector:
    """The eye, kept within the world's edges in x, z and w."""
    bounds = scene.blocks.bounds
    kept = [
        min(max(place, low + EDGE_MARGIN), high - EDGE_MARGIN)
        for place, low, high in zip(eye.tolist(), bounds.low, bounds.high, strict=True)
    ]
    kept[Axis.Y] = eye[Axis.Y]
    return np.array(kept)


@dataclass
class Mover:
    eye: Vector
    walking: bool = False
    noclip: bool = False  # flies through everything
    velocity: Vector = field(default_factory=lambda: np.zeros(4))
    grounded: bool = False
    climbing: bool = False
    swimming: bool = False
    jump_height: float = JUMP_HEIGHT
    has_raft: bool = False
    rafting: bool = False
    has_glider: bool = False
    gliding: bool = False
    view_lag: float = 0.0  # how far the view still lags below the eye after a step up
    view_lag_speed: float = 0.0
    sneaking: bool = False  # keeps the head low, and the feet from going over an edge
    grace_seconds: float = 0.0  # left in which to jump
    jump_wanted_seconds: float = 0.0  # left in which an early press counts
    jump_held: bool = False
    stopped: frozenset[Face] = frozenset()
    obstacles: Obstacles | None = None  # the rigid bodies, where there are any
    against_body: bool = False
    pushing: Vector = field(default_factory=lambda: np.zeros(4))  # the velocity that bodies in the way feel

    @property
    def collider(self) -> Collider:
        return WALKER if self.walking else FLYER

    @property
    def feet(self) -> Vector:
        return self.eye - self.collider.below * UPWARD

    def slide(self, scene: Scene, eye: Vector, motion: Vector) -> Slide:
        if self.noclip:
            return Slide(eye + motion, frozenset())
        if self.obstacles:
            return slide_among(scene, self.obstacles, self.collider, eye, motion)
        return slide(scene, self.collider, eye, motion)

    def step(self, scene: Scene, wish: Vector, hidden: Vector | None = None) -> None:
        """`wish` is a direction in the world, of length 1 for full speed. On foot its y jumps or climbs.

        No slanting shape or body turns a walker aside along `hidden`.
        """
        if self.obstacles and not self.noclip:
            self.eye = depenetrate(scene, self.obstacles, self.collider, self.eye)
        if self.walking:
            moved = self._walk(scene, wish, hidden)
        else:
            self.velocity += (FLY_SPEED * wish - self.velocity) * SMOOTHING
            if not wish.any() and self.velocity @ self.velocity < 1e-4:
                self.velocity[:] = 0
            moved = self.slide(scene, self.eye, self.velocity * TICK)
        self.eye, self.stopped, self.against_body = moved.eye, moved.stopped, moved.against_body
        self._spring_view()
        for face in moved.stopped:
            if self.velocity[face.axis] * face.sign > 0 and (moved.slope is None or face.axis == Axis.Y):
                self.velocity[face.axis] = 0
        self.pushing = self.velocity * (LEVEL if self.walking else 1) * wish.any()

    def has_ground(self, scene: Scene, eye: Vector) -> bool:
        """Whether there is any within a step below the feet."""
        return Face.MINUS_Y in self.slide(scene, eye, -STEP_HEIGHT * UPWARD).stopped

    def step_onto_block(self, scene: Scene, across: Vector) -> bool:
        """Make a stride that a whole block has stopped, by stepping up on to it. Returns whether it could."""
        stepped = self._step_up(scene, across, Slide(self.eye, self.stopped), None, BLOCK_STEP_HEIGHT)
        rose = bool(stepped.eye[Axis.Y] > self.eye[Axis.Y] + STEP_HEIGHT / 2)
        self.eye = stepped.eye
        return rose

    def _spring_view(self) -> None:
        rest = SNEAK_CELLS if self.sneaking else 0.0
        off = self.view_lag - rest
        drift = (self.view_lag_speed + VIEW_SPRING_RATE * off) * TICK
        decay = math.exp(-VIEW_SPRING_RATE * TICK)
        self.view_lag = rest + (off + drift) * decay
        self.view_lag_speed = (self.view_lag_speed - VIEW_SPRING_RATE * drift) * decay
        if abs(off) + abs(self.view_lag_speed) < 1e-3:  # or the picture would never be still
            self.view_lag = rest
            self.view_lag_speed = 0.0

    def _jumps(self, held: bool) -> bool:
        pressed = held and not self.jump_held
        self.jump_held = held
        self.jump_wanted_seconds = JUMP_BUFFER_SECONDS if pressed else self.jump_wanted_seconds - TICK
        self.grace_seconds = JUMP_GRACE_SECONDS if self.grounded else self.grace_seconds - TICK
        if self.grace_seconds <= 0 or not (held or self.jump_wanted_seconds > 0):
            return False
        self.grace_seconds = self.jump_wanted_seconds = 0.0
        return True

    def _short_of_edges(self, scene: Scene, across: Vector) -> Vector:
        kept = np.zeros(4)
        for part in np.diag(across):
            if part.any() and self.has_ground(scene, self.eye + kept + part):
                kept += part
        return kept

    def _walk(self, scene: Scene, wish: Vector, hidden: Vector | None) -> Slide:
        velocity, rise = self.velocity, float(wish[Axis.Y])
        raft = self.has_raft and rise >= 0
        depth = depth_in_water(scene, self.eye, 0 if raft else SWIM_DEPTH)
        self.rafting = raft and depth > 0
        self.swimming = self.rafting or depth > (FLOAT_DEPTH if self.grounded else 0)  # or else wading
        jump_speed = math.sqrt(2 * GRAVITY * self.jump_height)  # from v^2 = 2 g h
        falling = velocity[Axis.Y] < -jump_speed or (self.gliding and not self.grounded)  # more than a jump
        self.gliding = self.has_glider and rise > 0 and falling and not depth
        if self.gliding:
            velocity[Axis.Y] += (-GLIDE_FALL_SPEED - velocity[Axis.Y]) * SMOOTHING + GRAVITY * TICK
        speed = WALK_SPEED
        if depth and not raft:
            speed *= WATER_SPEED_SHARE
        elif self.gliding:
            speed *= GLIDE_FACTOR
        velocity += (speed * wish - velocity) * LEVEL * SMOOTHING
        across = velocity * LEVEL * TICK
        ladder = ladder_at(scene, WALKER, self.eye)
        self.climbing = ladder is not None
        if ladder is not None:
            self.grace_seconds = self.jump_wanted_seconds = 0.0
            self.jump_held = rise > 0
            velocity[Axis.Y] = CLIMB_SPEED * rise
            drop = velocity[Axis.Y] * TICK
            if rise and not (wish * LEVEL).any():  # the hands draw the body into line with the opening
                across += (ladder - self.eye) * LEVEL * SMOOTHING
        elif self.swimming:
            at_bank = any(face.axis != Axis.Y and face.sign * wish[face.axis] > 0.1 for face in self.stopped)
            if self.rafting:
                velocity[Axis.Y] = rafting_speed(velocity[Axis.Y], depth, at_bank)
            else:
                velocity[Axis.Y] = swimming_speed(velocity[Axis.Y], rise, depth, at_bank)
            drop = velocity[Axis.Y] * TICK
        else:
            if self._jumps(rise > 0):
                velocity[Axis.Y] = jump_speed
            elif self.sneaking and self.grounded:
                across = self._short_of_edges(scene, across)
            drop = (velocity[Axis.Y] - GRAVITY * TICK / 2) * TICK
            velocity[Axis.Y] = max(velocity[Axis.Y] - GRAVITY * TICK, -FASTEST_FALL)

        moved = self._stride(scene, self.eye, across, hidden)
        if (moved.stopped or moved.against_body) and (self.grounded or self.climbing or self.swimming):
            moved = self._step_up(scene, across, moved, hidden)
        fallen = self.slide(scene, moved.eye, drop * UPWARD)
        self.grounded = Face.MINUS_Y in fallen.stopped
        return moved._replace(eye=fallen.eye, stopped=moved.stopped - {Face.MINUS_Y} | fallen.stopped)

    def _stride(self, scene: Scene, eye: Vector, motion: Vector, hidden: Vector | None) -> Slide:
        """Move along a side as the slice shows it, since the side itself leads out of sight."""
        moved = self.slide(scene, eye, motion)
        if hidden is None or (moved.slope is None and not moved.against_body):
            return moved
        push = (moved.eye - eye - motion) * LEVEL
        if abs(push @ hidden) < DRIFT_TOLERANCE:
            return moved
        side = push - (push @ hidden) * hidden
        along = motion - (motion @ side) / max(side @ side, 1e-18) * side
        again = self.slide(scene, eye, along).eye
        return moved._replace(eye=again if abs((again - eye - along) @ hidden) < DRIFT_TOLERANCE else eye)

    def _step_up(
        self, scene: Scene, across: Vector, blocked: Slide, hidden: Vector | None, height: float = STEP_HEIGHT
    ) -> Slide:
        """Try the same stride from a step higher, and take it if that gets farther."""
        raised = self.slide(scene, self.eye, height * UPWARD).eye
        stride, drops = across, 1
        if (side := blocked.slope) is not None and 0 <= side[Axis.Y] <= WALKABLE:
            # Against a shape the foot is a ball. It must get well over the edge, and come down gently.
            stride, drops = across - LEDGE_OVERLAP * side * LEVEL, STEP_DOWN_SUBSTEPS
        landed = over = self._stride(scene, raised, stride, hidden)
        if drops > 1 and over.slope is not None and over.slope[Axis.Y] < 0.01:
            return blocked  # the side goes on up
        for _ in range(drops):
            landed = self.slide(scene, landed.eye, (self.eye - raised) * UPWARD / drops)
            if Face.MINUS_Y in landed.stopped:
                break
        if (landed.eye - blocked.eye) @ across <= 1e-9 or Face.MINUS_Y not in landed.stopped:
            return blocked
        self.view_lag += landed.eye[Axis.Y] - self.eye[Axis.Y]
        return over._replace(eye=landed.eye)
