"""The floor plan: a row of plans of the player's surroundings, one for each nearby slice of w."""

import numpy as np

from game.render.palette import GOAL, Colour
from game.render.section.materials import PAINTS
from game.roam.floor_plan import DEEPEST, REACH, FloorPlans, floor_plans
from game.space.axes import Axis, cell_at
from game.space.frames import FORWARD, Pose
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import GLOWS, Block
from game.world.world import World
from modes.roam.hud import layout
from modes.roam.hud.plan_cells import draw_cells

SIDE, SLICES = 2 * int(REACH[Axis.X]) + 1, 2 * int(REACH[Axis.W]) + 1
BARE = Colour.of("b9c0d8")
NOTE = "Seen from above and cut at your eye: walls are bright, floors dim. +x is right, +z up."


def draw_floor_plan(ui: Ui, world: World, version: object, pose: Pose) -> None:
    """`version` changes with the world's blocks."""
    band, cell = layout.lower_band(ui.area), cell_at(pose.eye)
    count = SLICES if band.width > 700 else SLICES - 2
    side = min((band.width - 24 - theme.GAP * (count - 1)) / count, band.height - 66)
    card = band.place(band.width, side + 66, 0.5, 1)
    row = Rect(card.x + 12, card.y + 30, card.width - 24, side)
    sheets = [column.place(side, side) for column in row.columns(count)]
    key = ("floor plan", world, version, cell, card, ui.palette)
    ui.canvas.remember(key, lambda: _draw_sheets(ui, floor_plans(world, cell), card, sheets))
    (x, _, z, _), (dx, _, dz, _) = (pose.eye - cell + REACH) * side / SIDE, pose.frame[:, FORWARD]
    for number, sheet in enumerate(sheets):
        at = (sheet.x + x, sheet.bottom - z)
        if number != count // 2:  # where sliding would bring the player
            ui.canvas.circle(at, 5, theme.NIGHT, stroke=3.5)
            ui.canvas.circle(at, 4, theme.TEXT, stroke=1.5)
            continue
        for colour, rim in ((theme.NIGHT, 1.5), (theme.TEXT, 0)):
            ui.canvas.line(at, (at[0] + 13 * dx, at[1] - 13 * dz), colour, 2.5 + 2 * rim)
            ui.canvas.circle(at, 4 + rim, colour)


def _draw_sheets(ui: Ui, plans: FloorPlans, card: Rect, sheets: list[Rect]) -> None:
    canvas, violet = ui.canvas, ui.palette.axis(Axis.W)
    widgets.panel(ui, card)
    looks = plans.tops.astype(int) * (DEEPEST + 1) + plans.depths
    colours = {look: _colour(*divmod(look, DEEPEST + 1)) for look in np.unique(looks).tolist()}
    for number, sheet in enumerate(sheets):
        away = number - len(sheets) // 2
        draw_cells(ui, sheet, looks[:, ::-1, SLICES // 2 + away].T.tolist(), colours.get)
        title = f"w {away:+}".replace("-", "−") if away else "Your w"
        canvas.text(
            title, (sheet.centre[0], sheet.y - 14), 13, theme.MUTED if away else violet, align=0.5, bold=True
        )
    canvas.box(sheets[len(sheets) // 2].inset(-3), violet, 4, stroke=2)
    canvas.text(NOTE, (card.centre[0], card.bottom - 17), 12, theme.MUTED, align=0.5, fit=card.width - 12)


def _colour(block: int, depth: int) -> Colour:
    if block == Block.AIR:
        return theme.NIGHT
    if GLOWS[block]:
        return GOAL if block == Block.GOAL else Colour.of("fff6d8")
    paint = PAINTS.get(Block(block), BARE)._replace(alpha=1)
    return (
        paint.toward(theme.NIGHT, min(0.33 + 0.06 * depth, 0.7)) if depth else paint.toward(theme.TEXT, 0.3)
    )
