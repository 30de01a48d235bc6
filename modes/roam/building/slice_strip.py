"""A row of small plans, one for each slice that an edit will touch. Kata is on the left."""

import numpy as np

from game.render.palette import Colour
from game.space.axes import Axis, Cell, Matrix
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block, Blocks
from game.world.stamps import KEEP, CellBox, Stamp, cell_of, cut_out
from modes.roam.building.hotbar import block_colour
from modes.roam.hud.aids import SIDES
from modes.roam.hud.plan_cells import draw_cells

HEIGHT, PLAN, LEAST_PLAN, GAP = 92, 60, 24, 4
FINEST = 20  # cells across a plan; a larger one skips some
MARGIN, FEWEST = 1, 7  # cells round the edit, and across a plan


def draw_strip(ui: Ui, room: Rect, blocks: Blocks, stamp: Stamp, frame: Matrix, eye: Cell) -> None:
    """Each plan cuts the edit half way up. `frame` is the player's, aligned with the axes."""
    axes = np.abs(frame).argmax(axis=0)
    signs, hidden = frame[axes, range(4)].astype(int), axes[ANA]
    low, size = np.array(stamp.low), np.array(stamp.blocks.shape)
    across = max(FEWEST, size[axes[[RIGHT, FORWARD]]].max() + 2 * MARGIN)
    wanted = np.full(4, across)
    wanted[axes[UP]], wanted[hidden] = 1, size[hidden]
    low -= (wanted - size) // 2
    slices = sorted({*range(low[hidden], low[hidden] + size[hidden]), eye[hidden]})[:: signs[ANA]]
    fitting = int((room.width - 48) // (LEAST_PLAN + GAP))
    slices = [
        slices[n] for n in np.linspace(0, len(slices) - 1, min(len(slices), fitting)).round().astype(int)
    ]
    side = min(PLAN, (room.width - 48) / len(slices) - GAP)
    card = room.place(len(slices) * (side + GAP) + 48, side + HEIGHT - PLAN, 0.5, 0)
    widgets.panel(ui, card)
    for sign, (_, face, _) in SIDES.items():
        at = (card.centre[0] + sign * (card.width / 2 - 14), card.y + 8 + side / 2)
        icons.ana_kata_mark(ui.canvas, at, sign, 6, ui.palette.faces[face])
    skip = -(-across // FINEST)
    for number, place in enumerate(slices):
        low[hidden], wanted[hidden] = place, 1
        box = CellBox(cell_of(low), cell_of(wanted))
        there, coming = (
            each.transpose(axes)[:: signs[RIGHT] * skip, 0, :: -signs[FORWARD] * skip, 0].T
            for each in (cut_out(blocks, box), stamp.over(box))
        )
        rect = Rect(card.x + 24 + GAP / 2 + number * (side + GAP), card.y + 8, side, side)
        _draw_plan(ui, rect, there, coming)
        if stamp.low[hidden] <= place < stamp.box.high[hidden] and (coming == KEEP).all():
            ui.canvas.box(
                rect.place(*(side / across * size[axes[[RIGHT, FORWARD]]])), theme.ACCENT, stroke=1.5
            )
        if here := place == eye[hidden]:
            ui.canvas.box(rect.inset(-2), theme.TEXT, 4, stroke=2)
        label = "here" if here else f"{Axis(hidden)} {place}" if side > 34 else str(place)
        at = (rect.centre[0], rect.bottom + 13)
        ui.canvas.text(label, at, 12, theme.TEXT if here else theme.MUTED, align=0.5, bold=here)


def _draw_plan(ui: Ui, rect: Rect, there: Blocks, coming: Blocks) -> None:
    def colour_of(kind: int) -> Colour | None:
        if kind == KEEP:
            return theme.ACCENT
        return block_colour(ui, Block(kind)).faded(0.7) if kind else None

    ui.canvas.box(rect, theme.RAISED, 3)
    shown = np.where(coming == KEEP, there, np.where(coming == Block.AIR, Block.AIR, KEEP))
    draw_cells(ui, rect, shown.tolist(), colour_of)
