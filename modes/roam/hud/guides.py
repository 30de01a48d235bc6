"""Marks in the picture that say where things are: under a carried body, and on an unseen obstacle."""

from functools import lru_cache

import numpy as np

from game.render.palette import Colour
from game.render.things.drawables import Beam, Drawable, GhostBoxes, Solid
from game.roam.lifting import reach_along
from game.roam.movement import UPWARD
from game.roam.run import Run
from game.space.frames import ANA, FORWARD, RIGHT
from game.ui import theme
from game.world.rigid import BodyPart, part_of
from game.world.trace import Mask, trace
from modes.roam.looks.look import shaped

DEEPEST_SHADOW_CELLS = 24.0
SHADOW_THICKNESS_CELLS = 0.02
SHADOW_SIZE_STEP_CELLS = 0.05
SHADOW_OPACITY = 0.45
SNAG = Colour.of("ff2a1a")
SNAG_MARK_CELLS = 0.05
SNAG_MARK_DISTANCE_CELLS = 0.5
MAX_SNAG_MARKS = 3
OBSTACLE = Colour(1, 1, 1, 2.5)  # stronger than any other ghost


@lru_cache(8)
def _slab(width: float, depth: float) -> tuple[BodyPart, ...]:
    return (part_of("box", np.array([width, SHADOW_THICKNESS_CELLS, depth, 1.0])),)


def guide_marks(run: Run) -> list[Drawable]:
    """The patch on which a carried body would come down, and a plumb line to it."""
    if not run.hand.grip or run.scene.gravity <= 0:
        return []
    live = run.hand.grip.live
    level = run.player.rig.camera.upright().heading
    centre = live.at - ((live.at - run.pose.eye) @ level[:, ANA]) * level[:, ANA]
    others = (entity for entity in run.entities if entity is not live)
    if not (ground := trace(run.scene, centre, -UPWARD, Mask.SOLID, DEEPEST_SHADOW_CELLS, others)):
        return []
    spot = centre - (ground.distance - SHADOW_THICKNESS_CELLS) * UPWARD
    halves = [reach_along(live.body, live.frame, level[:, axis]) for axis in (RIGHT, FORWARD)]
    sides = (max(1, round(2 * half / SHADOW_SIZE_STEP_CELLS)) * SHADOW_SIZE_STEP_CELLS for half in halves)
    return [
        Solid(_slab(*sides), spot, level, theme.NIGHT, opacity=SHADOW_OPACITY, ghost=False),
        Beam(np.array([centre, spot]), theme.TEXT, 0.012),
    ]


def obstacle_marks(run: Run) -> list[Drawable]:
    cells = run.player.obstacle
    marks: list[Drawable] = [] if cells is None else [GhostBoxes(cells, colour=OBSTACLE)]
    if (grip := run.hand.grip) and grip.snags is not None:
        spark = shaped("ball", SNAG_MARK_CELLS)
        # Each is brought close along the line of sight, or the body itself would hide it.
        seen = run.pose.to_view(grip.snags[:MAX_SNAG_MARKS]) * (1, 1, 1, 0)
        near = SNAG_MARK_DISTANCE_CELLS * seen / np.maximum(np.linalg.norm(seen, axis=1, keepdims=True), 1e-6)
        marks += [Solid(spark, run.pose.eye + run.pose.frame @ at, colour=SNAG, glow=1.0) for at in near]
    return marks
