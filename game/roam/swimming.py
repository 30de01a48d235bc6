"""Swimming: water holds the player up and back."""

import math

from game.roam.command import TICK
from game.space.axes import Axis, Vector, cell_at
from game.world.blocks import SWIMMABLE
from game.world.collider import WALKER
from game.world.scene import Scene

SWIM_DEPTH = 0.6  # cells of the body in the water, from which one swims
FLOAT_DEPTH = 1.25  # at which one floats, with the eye above the surface
WATER_SPEED_SHARE = 0.6  # of walking's
STROKE_SPEED = 2.6  # cells a second, up or down
FLOAT_SPEED = 1.0  # cells a second, at which one who does nothing comes up
SETTLE_SECONDS = 0.25  # in which most of the last way to the floating depth is gone
DRAG = 1 - math.exp(-TICK / 0.16)  # of the way to the wished-for speed, in each tick
RAFT_DEPTH = 0.2  # at which one rides on a raft
RAFT_RISE_SPEED = 6.0  # cells a second, up a step in the water
CLIMB_OUT_SPEED = 9.6  # cells a second: enough to get onto a bank one block above the water


def depth_in_water(scene: Scene, eye: Vector, least: float = SWIM_DEPTH) -> float:
    """How far the surface is above a walker's feet, or 0 out of the water. It looks up to the head."""
    x, _, z, w = cell_at(eye)
    feet = float(eye[Axis.Y]) - WALKER.below
    cells = range(math.floor(feet + least), math.floor(eye[Axis.Y] + WALKER.above) + 1)
    return next((y + 1 - feet for y in reversed(cells) if SWIMMABLE[scene.blocks.get((x, y, z, w))]), 0.0)


def swimming_speed(speed: float, rise: float, depth: float, at_bank: bool) -> float:
    """The upward speed after a tick in the water. `rise` is from -1, for diving, to 1."""
    if at_bank and rise > 0 and depth < FLOAT_DEPTH + 0.2:
        return CLIMB_OUT_SPEED
    if speed > 2 * STROKE_SPEED and depth < FLOAT_DEPTH + 0.2:  # already on the way out
        return speed
    if rise < 0:
        wanted = STROKE_SPEED * rise
    else:
        wanted = min(
            (depth - FLOAT_DEPTH) / SETTLE_SECONDS, FLOAT_SPEED + rise * (STROKE_SPEED - FLOAT_SPEED)
        )
    return speed + (wanted - speed) * DRAG


def rafting_speed(speed: float, depth: float, at_bank: bool) -> float:
    """The upward speed on a raft, which tips its rider on to any bank that it meets."""
    if at_bank or speed > RAFT_RISE_SPEED:
        return CLIMB_OUT_SPEED if at_bank else speed
    return min((depth - RAFT_DEPTH) / SETTLE_SECONDS * 2, RAFT_RISE_SPEED)
