"""The handles round the dial or gyro underfoot: one for each turn that can be made from it.

A turn's handle lies on the side where it would bring ana in, and a tip's the way that the player would fall.
"""

import math
from dataclasses import dataclass

import numpy as np

from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.render.palette import Colour
from game.render.stage.drawing import Y
from game.render.stage.scene import StageScene
from game.space.axes import Axis, Face, Matrix, Vector
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle.keys import TURN_ACTIONS
from modes.puzzle.turn_words import leading_change

RADIUS = 13  # layout units
DIAL_REACH_CELLS, TIP_REACH_CELLS = 0.74, 1.3
PIECE_RADIUS_CELLS = 0.52
DIAL_COLOUR, GYRO_COLOUR = Colour.of("123f52"), Colour.of("c93f5c")


@dataclass(frozen=True)
class Handle:
    turn: Turn
    centre: Point
    outward: Point  # a unit vector on the screen, away from the player

    @property
    def rect(self) -> Rect:
        return Rect(self.centre[0] - RADIUS, self.centre[1] - RADIUS, 2 * RADIUS, 2 * RADIUS)


def handle_side(turn: Turn) -> Face:
    """For a tip, the direction that becomes down. For another turn, the one that ana becomes."""
    old, new = leading_change(turn)
    return old if turn.tips else new


def place_handles(
    scene: StageScene, moment: AnimationFrame, turns: list[Turn], pieces: Matrix, room: Rect
) -> list[Handle]:
    """Put each handle as near its own place as it can lie without covering a piece or another handle."""
    framing = scene.framing
    floor = moment.body - (1 if moment.stage.flat else 0.5) * Y
    taken = list(scene.project(pieces))
    radii = [PIECE_RADIUS_CELLS * framing.scale + RADIUS] * len(taken)
    slides = np.arange(0, 2.5 * framing.scale + 4 * RADIUS, 3)
    bounds = room.inset(RADIUS + 2)
    handles = []
    for turn in turns:
        side = handle_side(turn)
        direction: Vector = side.normal[:3]
        if side.axis is Axis.W:
            direction = 0.8 * framing.axes[1] + 0.42 * side.sign * framing.axes[0]
        start, end = scene.project(
            [floor, floor + (TIP_REACH_CELLS if turn.tips else DIAL_REACH_CELLS) * direction]
        )
        outward = (end - start) / max(math.dist(start, end), 1e-6)
        spots = np.clip(end + np.outer(slides, outward), bounds[:2], (bounds.right, bounds.bottom))
        overlaps = np.maximum(radii - np.linalg.norm(spots[:, None] - taken, axis=2), 0).sum(axis=1)
        best = int(overlaps.argmin())
        x, y = spots[best].round().tolist()
        handles.append(Handle(turn, (x, y), (outward[0], outward[1])))
        taken.append(spots[best])
        radii.append(2.9 * RADIUS)
    return handles


def draw_handle(ui: Ui, handle: Handle, lit: bool, allowed: bool) -> None:
    canvas = ui.canvas
    turn = handle.turn
    opacity = 1.0 if allowed else 0.45
    fill = (GYRO_COLOUR if turn.tips else DIAL_COLOUR).faded(opacity)
    rim = (theme.ACCENT if lit else theme.TEXT).faded(opacity)

    side = handle_side(turn)
    x, y = np.add(handle.centre, np.multiply(handle.outward, RADIUS + 7)).tolist()
    tip = x, y
    ink = theme.ACCENT if lit else rim if side.axis is Axis.W else fill
    if turn.tips and side.axis is not Axis.W:
        icons.chevron(canvas, tip, handle.outward, 4.2, ink)
    else:
        icons.ana_kata_mark(canvas, tip, side.sign if turn.tips else 1, 4.2, ink)
    face = handle.rect.inset(-2 if lit else 0)
    corner = 6 if turn.tips else face.width / 2
    canvas.box(face, fill, corner)
    canvas.box(face, rim, corner, stroke=2 if lit else 1.4)
    if button := ui.button_for(TURN_ACTIONS[turn]):
        key = keycaps.button_name(ui, button)
        size = theme.SMALL if len(key) == 1 else theme.SMALL - 3
        canvas.text(key, handle.centre, size, rim, align=0.5, bold=True, fit=2 * RADIUS)
