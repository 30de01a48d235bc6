"""The globe: the whole stage in three of its dimensions, with the player's slice as a sheet through it.

It shows x, z and w, with w upward and heights left out. A flat stage has no z, so there it shows
everything: x, y, and w running into the picture.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.animation import TurnPose, size_at
from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import Stage, StageBlock
from game.render.palette import Colour
from game.render.stage import marks, pieces
from game.render.stage.draw_options import (
    WHITE,
    DrawOptions,
    cached_per_stage,
    falling_scale,
    mid_turn_weight,
    tints,
)
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, faded
from game.render.stage.framing import Bounds, Framing
from game.render.stage.path_lines import draw_paths
from game.render.stage.rings import QUARTER, Ring
from game.render.stage.scene import StagePick, StageScene
from game.space.axes import GROUND_AXES, Axis, Matrix, Plane, Vector

POWER = np.array([kind.fixed for kind in StageBlock])


@dataclass(frozen=True)
class Globe:
    """Where the globe lies. Its scene has the middle of the stage at the origin."""

    framing: Framing
    shown: list[Axis]  # the stage's axes that are the scene's x, y and z
    middle: Vector  # from the player, in 4D, before any turn in progress
    radius: float

    def direction(self, axis: Axis) -> Vector:
        return np.eye(3)[self.shown.index(axis)]

    @property
    def flat(self) -> bool:
        return Axis.Y in self.shown

    def rings(self, scene: StageScene) -> list[Ring]:
        def ring(plane: Plane, knob: float, centre: Vector) -> Ring:
            a, b = (self.radius * self.direction(axis) for axis in plane.value)
            return Ring(plane, scene, centre, a, b, knob)

        if self.flat:
            below = np.array([0, -self.middle[Axis.Y] - 1, 0])
            return [ring(Plane.XW, self.framing.yaw - QUARTER, below)]
        # Each knob sits on the half of its ring that is nearer the eye.
        near = [0.5 if self.framing.axes[2, axis] < 0 else math.pi - 0.5 for axis in (0, 2)]
        return [ring(Plane.XW, near[0], np.zeros(3)), ring(Plane.ZW, near[1], np.zeros(3))]


@cached_per_stage
def fit_globe(stage: Stage, yaw: float, room: Bounds) -> Globe:
    shown = [Axis.X, Axis.Y, Axis.W] if stage.flat else [Axis.X, Axis.W, Axis.Z]
    fixed = stage.fixed_cells
    cells = np.concatenate([fixed, [stage.goal]])
    middle = (cells.min(axis=0) + cells.max(axis=0)) / 2
    # The rings' radius is the same in every view, so a turn never changes the globe's scale.
    radius = math.hypot(*sorted(np.ptp(cells, axis=0))[2:]) / 2 + (1.3 if stage.flat else 0.6)
    x, y, width, height = room
    scale = min(width / 2.25, height / (1.62 if stage.flat else 2.1)) / radius
    framing = Framing(yaw, math.radians(40 if stage.flat else 22), (x + width / 2, y + height / 2), scale)
    return Globe(framing, shown, middle - stage.player, radius)


def pick_in_globe(scene: StageScene, globe: Globe, stage: Stage, pointer: ArrayLike) -> list[StagePick]:
    cells = np.concatenate([np.argwhere(stage.blocks)[_shown_blocks(stage)], [stage.goal]])
    size = 1 if globe.flat else 0.55
    return scene.pick_cubes(cells, (cells - stage.player - globe.middle)[:, globe.shown], pointer, size)


def draw_globe(globe: Globe, moment: AnimationFrame, now: TurnPose, options: DrawOptions) -> Drawing:
    drawing = Drawing(globe.framing, now.kinds)
    stage = moment.stage
    middle = now.rotation @ globe.middle

    lift = np.zeros(3) if globe.flat else 0.72 * globe.direction(Axis.W)

    def spots(offsets: Matrix) -> Matrix:
        return (offsets - middle)[..., globe.shown]

    # Heights come into the picture during a tip, and then every block has a place of its own.
    tips = moment.turn is not None and moment.turn.tips and moment.progress > 0
    kept = np.argsort(-POWER[now.kinds], kind="stable") if tips else _shown_blocks(stage)
    offsets = now.offsets[kept]
    near = size_at(now.offsets[kept, Axis.W])
    if options.preview and Axis.W in options.preview.plane.value:
        _draw_sheet(
            drawing, globe, spots(np.zeros(4)), options.preview.plane.value[0], options.colours[Axis.W]
        )
        near = size_at(offsets[:, options.preview.plane.value[0]])
    if globe.flat:
        sizes = (0.84 + 0.16 * near) * falling_scale(moment, now)
        colours = tints(now.cells, options)
        draw_paths(
            drawing,
            moment,
            options,
            lambda points: spots((points - stage.player) @ now.rotation.T),
            lambda points: np.ones(points.shape[:-1]),
            rise=0,
        )
    else:
        sizes = 0.36 + 0.16 * near
        colours = _column_tints(now.cells[kept], options)
        if strength := 1 - mid_turn_weight(moment):
            _draw_links(drawing, stage, spots(now.offsets), faded(options.colours, strength))
    # With heights left out, a loose block sits on top of its column's block, as the player does.
    centres = spots(offsets) + np.outer(now.kinds[kept] > StageBlock.GYRO, 0.6 * lift)
    drawing.blocks(centres, now.kinds[kept], sizes, haze=0.4 * (1 - near), tints=colours)
    pins = (marks.marked_cells(options) - stage.player) @ now.rotation.T
    marks.draw_pins(drawing, spots(pins), 1 if globe.flat else 0.5, options)
    _draw_sheet(drawing, globe, spots(np.zeros(4)), Axis.W, WHITE)

    pieces.draw_goal(drawing, spots(now.goal) + lift, 1, shut=bool(stage.gems), depth_bias=IN_FRONT)
    pieces.draw_gems(drawing, spots(now.gems) + lift, np.ones(len(now.gems)), depth_bias=IN_FRONT)
    if options.with_player:
        body = spots(np.append(moment.body - moment.origin, 0))
        pieces.draw_player(drawing, body + lift, stretch=moment.stretch, depth_bias=IN_FRONT + 1)
    return drawing


@cached_per_stage
def _shown_blocks(stage: Stage) -> NDArray[np.intp]:
    """The indices of the blocks shown: loose ones, and in each column the fixed one that allows most."""
    cells = np.argwhere(stage.blocks)
    kinds = stage.blocks[stage.blocks > 0]
    if stage.flat:
        return np.arange(len(cells))
    order = np.argsort(-POWER[kinds], kind="stable")
    keys = np.where(kinds > StageBlock.GYRO, -1 - np.arange(len(cells)), cells @ (1, 0, 16, 256))
    return order[np.unique(keys[order], return_index=True)[1]]


def _column_tints(cells: NDArray[np.int64], options: DrawOptions) -> Matrix:
    """The blocks' tints. Each stands for its column, so it is lit when any of that is pointed at."""
    if options.pointed:
        cells = cells * (1, 0, 1, 1) + (0, options.pointed[Axis.Y], 0, 0)
    return tints(cells, options)


@cached_per_stage
def _neighbours(stage: Stage) -> NDArray[np.intp]:
    """Rows of two blocks in neighbouring columns, and the axis between them."""
    shown = _shown_blocks(stage)
    shown = shown[stage.blocks[stage.blocks > 0][shown] <= StageBlock.GYRO]
    cells = np.argwhere(stage.blocks)
    columns = np.full((stage.size + 1,) * 3, -1)
    spots = cells[shown][:, GROUND_AXES]
    columns[tuple(spots.T)] = shown
    rows = [
        np.stack([shown, columns[tuple((spots + step).T)], np.full(len(shown), axis)], axis=1)
        for axis, step in zip((Axis.X, Axis.Z, Axis.W), np.eye(3, dtype=int), strict=True)
    ]
    return np.concatenate([pairs[pairs[:, 1] >= 0] for pairs in rows])


def _draw_links(drawing: Drawing, stage: Stage, centres: Matrix, colours: Matrix) -> None:
    first, second, axes = _neighbours(stage).T
    drawing.strokes(centres[first], centres[second], colours[axes], 1.4, depth_bias=0)


def _draw_sheet(drawing: Drawing, globe: Globe, player: Vector, hidden: Axis, colour: Colour) -> None:
    """The slice through the player in which `hidden` is the axis that cannot be seen."""
    if hidden not in globe.shown:
        return
    u, v = (globe.direction(axis) for axis in globe.shown if axis != hidden)
    u, v = (globe.radius * side * ((0.46 if side[1] else 0.7) if globe.flat else 0.72) for side in (u, v))
    centre = player * globe.direction(hidden)
    drawing.patches(Shape.PANEL, centre, u, v, colour.faded(0.13), colour.faded(0.55), depth_bias=0)
