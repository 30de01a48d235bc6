"""The hotbar: a picture for each slot, and a line about what is in hand."""

from game.controls.actions import Action
from game.render.palette import Colour
from game.render.section.materials import PAINTS
from game.render.textures.pictures import block_picture
from game.roam.building.toolkit import Toolkit
from game.space.axes import Axis, Vector
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import button_name
from game.ui.rect import Rect
from game.world.blocks import Block
from modes.roam.hud import layout
from modes.roam.looks.colours import hue_colour

SLOT_GAP = 3
COORDINATE_PITCH = 18
LINE_HEIGHT = 24


def block_colour(ui: Ui, block: Block) -> Colour:
    if block.properties.lamp:
        return hue_colour(block.properties.hue)
    return PAINTS.get(block, ui.palette.axis(Axis.Z))._replace(alpha=1)


def draw_block(ui: Ui, rect: Rect, block: Block) -> None:
    ui.canvas.sprite(rect, block, lambda pixels: block_picture(block, pixels))


def draw_slot(ui: Ui, rect: Rect, tools: Toolkit, slot: int) -> None:
    if slot == tools.slot:
        ui.canvas.box(rect, theme.HOVER, 8)
        ui.canvas.box(rect, theme.ACCENT, 8, stroke=3)
    draw_block(ui, rect.inset(6), tools.hotbar[slot])
    ui.canvas.text(str(slot + 1), (rect.x + 5, rect.y + 10), 11, theme.MUTED, bold=True)


def draw_hotbar(ui: Ui, tools: Toolkit, line: str) -> None:
    """The last cell shows the key that opens all the blocks."""
    canvas = ui.canvas
    words, card = layout.hotbar(ui.area).split_top(LINE_HEIGHT, 4)

    def draw() -> None:
        widgets.panel(ui, card)
        *slots, more = card.inset(4).columns(len(tools.hotbar) + 1, SLOT_GAP)
        for slot, rect in enumerate(slots):
            canvas.box(rect, theme.RAISED.faded(0.7), 8)
            draw_slot(ui, rect, tools, slot)
        key = button_name(ui, ui.button_for(Action.PALETTE) or ui.button_for(Action.TOOLS))
        cap = more.inset(0, 4).place(min(max(24, canvas.width(key, 13, True) + 8), more.width), 24, 0.5, 0)
        canvas.box(cap, theme.KEYCAP, 6)
        canvas.text(key, cap.centre, 13, align=0.5, bold=True, fit=cap.width)
        canvas.text("blocks", (more.centre[0], more.bottom - 10), 12, theme.MUTED, align=0.5)
        if line:
            pill = words.place(canvas.width(line, theme.SMALL) + 20, LINE_HEIGHT)
            canvas.box(pill, theme.PANEL, theme.RADIUS)
            canvas.text(line, pill.centre, theme.SMALL, align=0.5)

    canvas.draw_cached((card, *tools.hotbar, tools.slot, line, ui.key_names), draw)


def draw_coordinates(ui: Ui, eye: Vector, in_maze: bool) -> None:
    """They share one line, unless the numbers are too long for that."""
    card = layout.coordinates(ui.area, in_maze)
    words = [f"{axis} {eye[axis] // 1:.0f}" for axis in Axis]
    widest = max(ui.canvas.width(each, 13, True) for each in words) + 4
    columns = next(count for count in (4, 2, 1) if count == 1 or count * widest <= card.width - 16)
    rows = len(words) // columns
    card = card._replace(height=card.height + (rows - 1) * COORDINATE_PITCH)
    widgets.panel(ui, card)
    cells = [cell for row in card.inset(8, 6).rows(rows, gap=0) for cell in row.columns(columns, 0)]
    for axis, cell in zip(Axis, cells, strict=True):
        ui.canvas.text(words[axis], cell.centre, 13, ui.palette.axis(axis), align=0.5, bold=True)
