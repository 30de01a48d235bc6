"""Round windows onto pieces that blocks hide. The blocks stay solid, so the stage keeps its shape."""

import numpy as np

from game.puzzle.animation import TurnPose
from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import StageBlock
from game.render.stage import pieces
from game.render.stage.draw_options import WHITE, DrawOptions
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, Y
from game.space.axes import Axis, Matrix

PLAYER_RADIUS_CELLS, RADIUS_CELLS = 0.46, 0.33
MAX_LOOSE_BLOCKS = 6  # windows onto more would cover the stage


def draw_portholes(
    drawing: Drawing, blocks: Matrix, moment: AnimationFrame, now: TurnPose, options: DrawOptions
) -> None:
    """Show each piece in the slice that is in or behind one of `blocks`."""
    clock = options.clock or 0.0
    framing = drawing.framing

    def draw_windows(centres: Matrix, radius: float, depth_bias: float) -> None:
        fill = options.look.sky[0].faded(0.8)
        drawing.sprites(Shape.DISC, centres, radius, fill, WHITE, 0.025 / radius, depth_bias)

    def in_slice(offsets: Matrix) -> Matrix:
        return moment.origin + offsets[np.abs(offsets[:, Axis.W]) < 0.5, :3]

    loose = (now.kinds > StageBlock.GYRO) & (now.sizes > 0.5)
    if 0 < loose.sum() <= MAX_LOOSE_BLOCKS:
        centres = in_slice(now.offsets[loose])
        # A block is in sight if the middle of any face that is turned to the eye is.
        faces = centres[:, None] - 0.51 * np.diag(np.where(drawing.away < 0, -1, 1))
        hidden = framing.hidden(faces.reshape(-1, 3), blocks).reshape(-1, 3).all(axis=1)
        draw_windows(centres[hidden], RADIUS_CELLS, IN_FRONT / 2)
        drawing.blocks(centres[hidden] - (IN_FRONT / 2 + 1) * drawing.away, now.kinds[loose][hidden], 0.38)

    gems = in_slice(now.gems)
    gems = gems[framing.hidden(gems, blocks)]
    draw_windows(gems, RADIUS_CELLS, IN_FRONT)
    pieces.draw_gems(drawing, gems, np.ones(len(gems)), clock, IN_FRONT + 0.5)
    if moment.stage.won and options.with_player:
        return  # the player holds the goal up in front of everything

    goal = in_slice(now.goal[None])
    if framing.hidden(goal, blocks).any():
        draw_windows(goal, RADIUS_CELLS, IN_FRONT)
        pieces.draw_goal(drawing, goal[0], 0.68, clock, bool(moment.stage.gems), IN_FRONT + 0.5)
    if options.with_player and framing.hidden(moment.body[None] - 0.14 * Y, blocks).any():
        draw_windows(moment.body, PLAYER_RADIUS_CELLS, 1.5 * IN_FRONT)
        centre = moment.body + 0.5 * Y - 0.36 * drawing.up
        pieces.draw_player(drawing, centre, clock=clock, size=0.8, depth_bias=1.5 * IN_FRONT + 0.5)
