"""What the builder has in hand, and where they stand."""

from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.roam.building.toolkit import Toolkit
from game.space.axes import Axis, Vector
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block
from modes.roam.hud import layout
from modes.roam.looks.colours import hue_colour

SWATCH_SIDE = 24


def block_colour(ui: Ui, block: Block) -> Colour:
    if block.properties.lamp:
        return hue_colour(block.properties.hue)
    return PAINTS.get(block, ui.palette.axis(Axis.Z))._replace(alpha=1)


def draw_hotbar(ui: Ui, tools: Toolkit, line: str) -> None:
    canvas = ui.canvas
    card = layout.hotbar(ui.area)

    def draw() -> None:
        widgets.panel(ui, card)
        slots = card.inset(8, 7)._replace(height=52).columns(len(tools.hotbar), 2)
        for number, (block, slot) in enumerate(zip(tools.hotbar, slots, strict=True)):
            if held := number == tools.slot:
                canvas.box(slot, theme.HOVER, 8)
                canvas.box(slot, theme.ACCENT, 8, stroke=2)
            draw_swatch(ui, slot.inset(0, 7).place(SWATCH_SIDE, SWATCH_SIDE, 0.5, 0), block)
            at = (slot.centre[0], slot.bottom - 12)
            colour = theme.TEXT if held else theme.MUTED
            canvas.text(block.label, at, 12, colour, align=0.5, fit=slot.width - 2)
        canvas.text(line, (card.centre[0], card.bottom - 18), theme.BODY - 2, align=0.5, fit=card.width - 16)

    canvas.draw_cached((card, *tools.hotbar, tools.slot, line, ui.palette), draw)


def draw_coordinates(ui: Ui, eye: Vector, in_maze: bool) -> None:
    card = layout.coordinates(ui.area, in_maze)
    widgets.panel(ui, card)
    for axis, cell in zip(Axis, card.inset(8, 0).columns(4, 0), strict=True):
        words = f"{axis} {eye[axis] // 1:.0f}"
        ui.canvas.text(words, cell.centre, 13, ui.palette.axis(axis), align=0.5, bold=True)


def draw_swatch(ui: Ui, rect: Rect, block: Block) -> None:
    canvas = ui.canvas
    properties = block.properties
    colour = block_colour(ui, block)
    x, y = rect.centre
    half = rect.width / 2
    if block is Block.GOAL:
        icons.star(canvas, rect.centre, half, theme.ACCENT)
    elif properties.lamp:
        canvas.circle(rect.centre, half, colour)
    elif properties.ladder:
        for side in (-0.6 * half, 0.6 * half):
            canvas.line((x + side, y - half), (x + side, y + half), colour)
            canvas.line((x - 0.6 * half, y + 0.7 * side), (x + 0.6 * half, y + 0.7 * side), colour)
    elif properties.glass:
        canvas.box(rect, colour.faded(0.3), 3)
        canvas.box(rect, colour, 3, stroke=1.5)
    else:
        solid = rect.place(
            rect.width, rect.height * (properties.top - properties.bottom), 0, properties.top < 1
        )
        canvas.box(solid, colour, 3)
        canvas.box(solid, theme.LINE, 3, stroke=1)
        if properties.mirror:
            canvas.line((x - half / 2, y + half / 2), (x + half / 2, y - half / 2), theme.FAINT)
