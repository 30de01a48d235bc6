"""What is drawn on the slice to explain it: the ground, a turn's preview, a hint's trail, a refusal."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.animation import TurnPose, pose, size_at
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.puzzle.stage import StageBlock
from game.render.palette import GOAL, Colour
from game.render.stage import pieces
from game.render.stage.draw_options import ALARM, INK, WHITE, DrawOptions, preview_turn
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, X, Y, Z
from game.space.axes import Axis, Cell, Matrix, Vector
from game.space.rotations import quarter_turn

MARK_COLOURS = tuple(map(Colour.of, ("ff4f9a", "3d7bff", "7ed321", "ff8a1f", "241c47")))
WHEEL = Colour.of("2cc4bc")
MAX_XRAY_BLOCKS = 60  # in a fuller slice, outlines of hidden floors would only be a tangle
DOWN_ARROW = 1.9  # how far from the player the arrow that says what will be down begins


def down_axis(turn: Turn) -> Axis:
    """The axis that a tip stands upright."""
    return next(axis for axis in turn.plane.value if axis is not Axis.Y)


def places(moment: AnimationFrame, cells: ArrayLike) -> Matrix:
    """Where cells of the moment's stage lie in the scene."""
    return moment.origin + (np.reshape(cells, (-1, 4)) - moment.stage.player)[:, :3]


def piece_places(moment: AnimationFrame, now: TurnPose) -> Matrix:
    """Where the player, the goal, and the slice's gems and loose blocks lie in the scene."""
    others = np.concatenate([now.gems, now.offsets[now.kinds > StageBlock.GYRO]])
    offsets = np.concatenate([[now.goal], others[np.abs(others[:, Axis.W]) < 0.5]])
    return np.concatenate([[moment.body], moment.origin + offsets[:, :3]])


def draw_dashes(
    drawing: Drawing, start: Vector, end: Vector, colour: Colour, width: float, depth_bias: float
) -> None:
    points = np.linspace(start, end, 2 + 2 * round(3 * float(np.linalg.norm(end - start))))
    drawing.strokes(points[::2], points[1::2], colour, width, depth_bias=depth_bias)


def draw_plumb_lines(drawing: Drawing, lowest: Matrix, heights: Vector, strength: float) -> None:
    """A line from each block that floats, `heights` above the ground, down to its shadow."""
    lowest, heights = lowest[heights > 0.1], heights[heights > 0.1]
    feet = lowest - np.outer(heights + 0.5, Y)
    drawing.floors(feet, np.full(3, 0.8), (0, 0, 0.05, 0.14 * strength), WHITE.faded(0.12 * strength), False)
    drawing.strokes(feet, lowest, WHITE.faded(0.22 * strength), 0.8, depth_bias=0)


def lowest_in_columns(points: Matrix) -> NDArray[np.intp]:
    """The index of the lowest point in each column, of points that lie about a cell apart."""
    by_height = np.argsort(points[:, 1], kind="stable")
    return by_height[np.unique(np.rint(points[by_height] - points[0]) @ (1, 0, 64), return_index=True)[1]]


def draw_ground(drawing: Drawing, blocks: Matrix, goal: Vector | None) -> None:
    """What says where floating things are: a line down from each to the level of the lowest block."""
    if not len(blocks):
        return
    ground = blocks[:, 1].min()
    lowest = blocks[lowest_in_columns(blocks)]
    draw_plumb_lines(drawing, lowest, np.rint(lowest[:, 1] - ground), drawing.settled)
    if goal is not None and goal[1] > ground:
        foot = goal + (ground - 0.5 - goal[1]) * Y
        draw_dashes(drawing, foot, goal - 0.4 * Y, GOAL.faded(0.45 * drawing.settled), 1, 0)


def draw_hidden_floors(drawing: Drawing, blocks: Matrix, fixed: Matrix) -> None:
    """Outline the top of each of `fixed` that can be stood on, but whose middle is behind one of `blocks`."""
    if len(blocks) > MAX_XRAY_BLOCKS:
        return
    tops = fixed + 0.51 * Y
    offsets = blocks - tops[:, None]
    covered = (np.abs(offsets - 0.49 * Y).max(axis=2) < 0.4).any(axis=1)
    behind = drawing.framing.hidden(tops, blocks)
    ink = INK.faded(0.5 * drawing.settled)
    drawing.patches(
        Shape.PANEL,
        tops[behind & ~covered],
        0.42 * X,
        0.42 * Z,
        WHITE.faded(0.14 * drawing.settled),
        ink,
        0.03,
        IN_FRONT / 2,
    )


def draw_preview(
    drawing: Drawing, moment: AnimationFrame, now: TurnPose, options: DrawOptions
) -> NDArray[np.bool_]:
    """Show what the turn would do, and say which blocks would leave their places."""
    turn = options.preview
    if turn is None or not turn.counts or preview_turn(moment.stage, turn).settled is None:
        return np.zeros(len(now.kinds), bool)
    if turn.tips:
        _draw_landings(drawing, moment, turn, options.colours[down_axis(turn)])
    if Axis.W not in turn.plane.value:
        return np.zeros(len(now.kinds), bool)
    then = pose(moment.stage, turn, 1)
    moves: NDArray[np.bool_] = (then.offsets != now.offsets).any(axis=1)
    coming = moves & (then.sizes > 0)
    centres = moment.origin + then.offsets[coming, :3]
    drawing.blocks(centres, then.kinds[coming], haze=0.12)
    # Only the face that would be walked on is outlined, or on a flat stage the one that shows.
    glow = options.colours[Axis.W]
    out, across = (Y, Z) if drawing.framing.pitch else (-Z, Y)
    drawing.patches(Shape.PANEL, centres + 0.5 * out, 0.48 * X, 0.48 * across, glow.faded(0.08), glow, 0.06)
    if then.goal[Axis.W] == 0:
        pieces.draw_goal(drawing, moment.origin + then.goal[:3], 1, shut=bool(moment.stage.gems))
    pieces.draw_gems(drawing, moment.origin + then.gems[:, :3], 1.0 * (then.gems[:, Axis.W] == 0))
    return moves


def _draw_landings(drawing: Drawing, moment: AnimationFrame, turn: Turn, colour: Colour) -> None:
    """Which way will be down, and where the player and the loose blocks will land.

    A tip within the slice is shown on the stage as it stands, with its walls marked as the floors to be.
    """
    outcome = preview_turn(moment.stage, turn)
    turned = outcome.turned
    in_slice = Axis.W not in turn.plane.value
    assert outcome.settled is not None
    back = quarter_turn(turn.plane, turn.sign)[:3, :3] if in_slice else np.eye(3)

    def place(cells: ArrayLike) -> Matrix:
        return moment.origin + np.subtract(cells, turned.player)[..., :3] @ back

    u, up, v = back
    if in_slice:
        section = turned.blocks[..., turned.player[Axis.W]] > StageBlock.AIR
        section[:, :-1] &= ~section[:, 1:].copy()
        floors = moment.origin + (np.argwhere(section) - turned.player[:3]) @ back + 0.5 * up
        # Floors that face away from the eye show faintly through their blocks.
        depth_bias, strength = (0.06, 1) if up @ drawing.away < 0 else (IN_FRONT / 2, 0.6)
        tones = colour.faded(0.6 * strength), colour.toward(INK, 0.3).faded(strength)
        drawing.patches(Shape.PANEL, floors, 0.42 * u, 0.42 * v, *tones, 0.08, depth_bias)
    for shift in outcome.fallen:
        if shift.start[Axis.W] == turned.player[Axis.W]:
            start = place(shift.start)
            end = place(shift.end) if shift.end else start - 2 * up
            draw_arrow(drawing, start, end, WHITE if shift.end else ALARM)
            drawing.blocks(end, shift.block, 1, 0.5 * bool(shift.end))
    landing = place(outcome.settled.player)
    tail = moment.body + DOWN_ARROW * up
    draw_arrow(drawing, tail, moment.body + 0.55 * up, colour)
    if outcome.settled.player != turned.player:
        draw_arrow(drawing, moment.body - 0.4 * up, landing + 0.3 * up, GOAL)
    drawing.patches(Shape.DISC, landing - 0.5 * up, 0.36 * u, 0.36 * v, GOAL.faded(0.6), INK, 0.12, 0.45)
    if outcome.settled.player != turned.player:
        pieces.draw_player(drawing, landing, opacity=0.55, depth_bias=IN_FRONT)


def draw_wheel(drawing: Drawing, body: Vector, radius: float) -> None:
    """The ring on the floor that carries a dial's handles."""
    drawing.patches(Shape.DISC, body - 0.5 * Y, radius * X, radius * Z, WHITE.faded(0), WHEEL, 0.06)


def draw_arrow(drawing: Drawing, start: Vector, end: Vector, colour: Colour) -> None:
    drawing.strokes(start, end + (start - end) * 0.1, colour, 3, outline=1, depth_bias=IN_FRONT)
    drawing.arrowheads(end[None], (end - start)[None], 17, INK, 2 * IN_FRONT)
    drawing.arrowheads(end[None], (end - start)[None], 14, colour, 2 * IN_FRONT + 0.1)


def marked_cells(options: DrawOptions) -> Matrix:
    return np.reshape([cell for cell, _ in options.marks], (-1, 4)).astype(float)


def draw_pins(drawing: Drawing, centres: Matrix, sizes: ArrayLike, options: DrawOptions) -> None:
    """A coloured pin in the near corner of each marked cell, given the centre and the size of each."""
    if not options.marks:
        return
    reach = np.broadcast_to(sizes, len(centres))
    corner = 0.5 * Y - 0.3 * np.sign(drawing.away) * (1, 0, 1)
    radii = np.minimum(reach * 9, 1) * np.maximum(0.11 * reach, 5.5 / drawing.framing.scale)
    colours = [MARK_COLOURS[number] for _, number in options.marks]
    drawing.sprites(Shape.DISC, centres + np.outer(reach, corner), radii, colours, WHITE, 0.28, IN_FRONT)


def draw_marks(drawing: Drawing, moment: AnimationFrame, now: TurnPose, options: DrawOptions) -> None:
    stage = moment.stage
    pins = (marked_cells(options) - stage.player) @ now.rotation.T
    draw_pins(drawing, moment.origin + pins[:, :3], size_at(pins[:, Axis.W]), options)

    def on_floor(cells: ArrayLike, radius: float, fill: Colour, rim: Colour) -> None:
        # A flat picture shows floors edge-on, so there the mark stands upright.
        drop, across = (0.5, Z) if drawing.framing.pitch else (0.5 - radius / 3, Y / 3)
        drawing.patches(
            Shape.DISC, places(moment, cells) - drop * Y, radius * X, radius * across, fill, rim, 0.2
        )

    def here(cells: tuple[Cell, ...]) -> list[Cell]:
        return [cell for cell in cells if cell[Axis.W] == stage.player[Axis.W]]

    if trail := options.trail:
        on_floor(trail[1:-1], 0.13, GOAL, INK)
        on_floor(trail[-1], 0.46, INK.faded(0.45), INK)
        on_floor(trail[-1], 0.42, GOAL.faded(0), GOAL)
        if trail[-1] not in (stage.player, stage.goal, *stage.gems):
            # A pointer over the place, which shows even where the place itself is behind something.
            over = places(moment, trail[-1]) + (0.05 * math.sin(5 * (options.clock or 0)) - 0.2) * Y
            drawing.arrowheads(over - 0.04 * Y, -Y[None], 22, INK, IN_FRONT)
            drawing.arrowheads(over, -Y[None], 17, GOAL, IN_FRONT + 0.1)
    if blamed := here(options.blamed):
        pieces.draw_outlines(drawing, places(moment, blamed), ALARM, 2.2, IN_FRONT)
    if options.pointed and (pointed := here((options.pointed,))):
        pieces.draw_outlines(drawing, places(moment, pointed), WHITE, 1.6)
