"""The map: a diorama for each w slice."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from game.puzzle.animation import SliceVisibility, TurnPose, pose
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.puzzle.stage import Stage, turn_cells
from game.render.palette import GOAL
from game.render.stage import marks, pieces
from game.render.stage.draw_options import (
    WHITE,
    DrawOptions,
    cached_per_stage,
    falling_scale,
    mid_turn_weight,
    nearest_still,
    nearest_turn_spot,
    preview_turn,
    tilt,
    tints,
)
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, X, Y, Z
from game.render.stage.framing import Framing
from game.render.stage.path_lines import draw_paths
from game.render.stage.row import DioramaRow, MapSpace, fit_row
from game.render.stage.scene import StagePick, StageScene
from game.space.axes import Axis, Matrix, Vector
from game.space.rotations import quarter_turn

ARC_RISE = 0.36  # of the distance between dioramas, to the point that an arc bends toward
HIGHEST_ARC = 3.0
MIN_PIECE_SIZE = 27  # layout units: the player and the goal are drawn no smaller than in a cell of this size


@dataclass(frozen=True)
class MapTransition:
    """Carries each point of a stage from its place in the row before a turn to its place after."""

    before: DioramaRow
    after: DioramaRow
    turn: Matrix
    middle: float
    progress: float

    @classmethod
    def at(cls, moment: AnimationFrame, space: MapSpace) -> "MapTransition":
        stage, turn = moment.stage, moment.turn
        before = fit_row(stage, space)
        after = fit_row(preview_turn(stage, turn).turned, space) if turn else before
        matrix = quarter_turn(turn.plane, turn.sign).astype(float) if turn else np.eye(4)
        return cls(before, after, matrix, (stage.size - 1) / 2, moment.progress)

    @property
    def framing(self) -> Framing:
        return self.before.framing.toward(self.after.framing, self.progress)

    def place(self, points: Matrix) -> Matrix:
        return self._between(self.before.place(points), self.after.place(self._turned(points)))

    def shows(self, points: Matrix) -> Vector:
        return self._between(self.before.shows(points), self.after.shows(self._turned(points)))

    def _turned(self, points: Matrix) -> Matrix:
        return (points - self.middle) @ self.turn.T + self.middle

    def _between(self, start: Matrix, end: Matrix) -> Matrix:
        return start + self.progress * (end - start)


def pick_in_map(scene: StageScene, stage: Stage, space: MapSpace, pointer: ArrayLike) -> list[StagePick]:
    """The blocks, gems and goal under the pointer, nearest first, and then the cell of a diorama's floor."""
    row = fit_row(stage, space)
    cells = np.concatenate([np.argwhere(stage.blocks), [stage.goal, *stage.gems]])
    cells = cells[row.shows(cells) > 0]
    picks = scene.pick_cubes(cells, row.place(cells), pointer)
    for w in row.slices:
        middle = row.place(row.floor(w))
        offset = scene.on_plane(pointer, Axis.Y, middle[1]) - middle
        cell = tuple(np.rint(row.floor(w) + np.append(offset + 0.5 * Y, 0)).astype(int).tolist())
        if (np.abs(offset) < row.cells[:3] / 2).all() and not stage[cell]:
            picks.append(StagePick(cell, None))
    return picks


def draw_map(space: MapSpace, moment: AnimationFrame, now: TurnPose, options: DrawOptions) -> Drawing:
    transition = MapTransition.at(moment, space)
    stage = moment.stage
    drawing = Drawing(transition.framing, now.kinds)
    drawing.block_rotation = tilt(moment, now)
    at_rest = nearest_still(moment)
    _draw_floors(
        drawing,
        transition.before if at_rest is stage else transition.after,
        at_rest,
        1 - mid_turn_weight(moment),
    )

    points = now.offsets + stage.player if moment.loose else now.cells.astype(float)
    ends = np.array([SliceVisibility.LEAVES, SliceVisibility.ENTERS]) & now.visibility[:, None] > 0
    lit = ends @ (1 - moment.progress, moment.progress)
    colours = tints(now.cells, options)
    haze = 0.1 * (1 - lit) + _height_haze(moment, points)
    if options.preview:
        coming = (
            pose(nearest_turn_spot(stage, options.preview), options.preview).visibility
            >= SliceVisibility.ENTERS
        )
        haze = np.where(coming, 0.0, 0.68)
    # Blocks are smaller in flight, so that they can be followed past one another.
    flying = mid_turn_weight(moment) if moment.turn and moment.turn.counts else 0
    sizes = (0.97 - 0.3 * flying) * transition.shows(points) * falling_scale(moment, now)
    drawing.blocks(transition.place(points), now.kinds, sizes, haze=haze, tints=colours)
    spacing = transition.before.spacing + moment.progress * (
        transition.after.spacing - transition.before.spacing
    )
    draw_paths(
        drawing, moment, options, transition.place, transition.shows, min(ARC_RISE * spacing, HIGHEST_ARC)
    )
    _draw_pieces(drawing, transition, moment, options)
    return drawing


def _height_haze(moment: AnimationFrame, points: Matrix) -> Vector:
    """Low blocks are hazier than high ones, which tells heights apart where there are no shadows."""
    heights = points[:, Axis.Y]
    if moment.turn and moment.turn.tips:
        after = turn_cells(points, moment.turn, moment.stage.size)[:, Axis.Y]
        heights = heights + moment.progress * (after - heights)
    haze: Vector = np.clip(0.07 * (heights.max(initial=0) - heights), 0, 0.25)
    return haze


@cached_per_stage
def _lowest(stage: Stage) -> Matrix:
    """The lowest block of each column, with the goal and the gems counted as blocks."""
    filled = stage.blocks > 0
    for cell in (stage.goal, *stage.gems):
        filled[cell] = True
    return np.argwhere(filled & (filled.cumsum(axis=Axis.Y) == 1)).astype(float)


def _draw_floors(drawing: Drawing, row: DioramaRow, stage: Stage, strength: float) -> None:
    if not strength:
        return
    for w in row.slices:
        light = strength * (0.2 if w == stage.player[Axis.W] else 0.04)
        drawing.floors(
            row.place(row.floor(w)),
            row.cells,
            WHITE.faded(light),
            WHITE.faded(light + 0.09 * strength),
            False,
        )
    lowest = _lowest(stage)
    lowest = lowest[row.shows(lowest) > 0]
    marks.draw_plumb_lines(drawing, row.place(lowest), lowest[:, Axis.Y] - row.low[Axis.Y], strength)


def _draw_pieces(
    drawing: Drawing, transition: MapTransition, moment: AnimationFrame, options: DrawOptions
) -> None:
    stage = moment.stage
    size = max(1.0, MIN_PIECE_SIZE / drawing.framing.scale)
    body = stage.player + np.append(moment.body - moment.origin, 0)
    points = np.array([body, stage.goal, *sorted(stage.gems)], float)
    spots = transition.place(points)
    sizes = size * transition.shows(points)
    pieces.draw_goal(drawing, spots[1], 0.9 * sizes[1], shut=bool(stage.gems), depth_bias=IN_FRONT + 2)
    pieces.draw_gems(drawing, spots[2:], 1.5 * sizes[2:], depth_bias=IN_FRONT + 2)
    if options.with_player:
        pieces.draw_player(
            drawing, spots[0], stretch=moment.stretch, size=0.9 * size, depth_bias=IN_FRONT + 3
        )
    pins = marks.marked_cells(options)
    marks.draw_pins(drawing, transition.place(pins), transition.shows(pins), options)
    if options.trail:
        spot = transition.place(np.array(options.trail[-1], float)) - 0.5 * Y
        drawing.patches(Shape.DISC, spot, 0.45 * X, 0.45 * Z, GOAL.faded(0.3), GOAL, 0.25, IN_FRONT)
    if options.pointed and transition.shows(pointed := np.array([options.pointed], float)).any():
        pieces.draw_outlines(drawing, transition.place(pointed), WHITE, 1.4, IN_FRONT)
    if options.preview and options.preview.counts:
        _draw_turning_place(drawing, transition, nearest_turn_spot(stage, options.preview), options.preview)


def _draw_turning_place(drawing: Drawing, transition: MapTransition, stage: Stage, turn: Turn) -> None:
    """A ring where the turn would be made. For a tip, an arrow to the block that would be underfoot."""
    outcome = preview_turn(stage, turn)
    player = np.array(stage.player, float)
    if outcome.settled is None or not transition.shows(player):
        return
    spot = transition.place(player)
    drawing.patches(Shape.DISC, spot - 0.5 * Y, 0.56 * X, 0.56 * Z, GOAL.faded(0), GOAL, 0.2, IN_FRONT)
    if turn.tips:
        fall = np.subtract(outcome.settled.player, outcome.turned.player) - (0, not outcome.settled.won, 0, 0)
        marks.draw_arrow(
            drawing, spot, transition.place(player + fall @ quarter_turn(turn.plane, turn.sign)), GOAL
        )
