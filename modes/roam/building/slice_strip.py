"""A row of small plans, one for each slice that an edit will touch."""

import math

import numpy as np

from game.render.palette import Colour
from game.space.axes import Axis, Cell, Matrix
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block, Blocks
from game.world.grid import BlockGrid
from game.world.stamps import KEEP, CellBox, Stamp, cell_of
from modes.roam.building.hotbar import block_colour
from modes.roam.hud.plans import END_WIDTH, Plan, PlanRow

HEIGHT = 92
MIN_SIDE, MAX_SIDE = 24, 60  # of a plan
GAP = 4
MARGIN_CELLS = 1
MIN_CELLS_ACROSS = 7
MAX_CELLS_DRAWN = 20  # across a plan; a larger one skips some


def draw_strip(ui: Ui, room: Rect, blocks: BlockGrid, stamp: Stamp, frame: Matrix, eye: Cell) -> None:
    """Each plan cuts the edit half way up. `frame` is the player's, aligned with the axes."""
    axes = np.abs(frame).argmax(axis=0)
    signs = frame[axes, range(4)].astype(int)
    hidden = axes[ANA]
    size = np.array(stamp.box.size)
    footprint = size[axes[[RIGHT, FORWARD]]]
    across = max(MIN_CELLS_ACROSS, footprint.max() + 2 * MARGIN_CELLS)
    shown = np.full(4, across)
    shown[[axes[UP], hidden]] = 1
    low = stamp.low - (shown - size) // 2
    skip = math.ceil(across / MAX_CELLS_DRAWN)

    def from_above(cut: Blocks) -> list[list[int]]:
        return cut.transpose(axes)[:: signs[RIGHT] * skip, 0, :: -signs[FORWARD] * skip, 0].T.tolist()

    def plan(place: int) -> Plan:
        box = CellBox(cell_of(np.where(np.arange(4) == hidden, place, low)), cell_of(shown))
        rows = zip(from_above(blocks.read(box)), from_above(stamp.over(box)), strict=True)
        return [[_colour(ui, *cell) for cell in zip(*row, strict=True)] for row in rows]

    touched = range(stamp.low[hidden], stamp.box.high[hidden])
    places = sorted({*touched, eye[hidden]})[:: signs[ANA]]
    count = min(len(places), int((room.width - 2 * END_WIDTH) // (MIN_SIDE + GAP)))
    places = [places[index] for index in np.linspace(0, len(places) - 1, count).round().astype(int)]
    row = PlanRow.within(room, count, MAX_SIDE, gap=GAP)
    side = row.sheets[0].width
    prefix = f"{Axis(hidden)} " if side > 34 else ""
    labels = ["here" if place == eye[hidden] else f"{prefix}{place}" for place in places]
    plans = [plan(place) for place in places]
    row.draw(ui, plans, labels)
    for index, place in enumerate(places):
        if place in touched and not any(theme.ACCENT in cells for cells in plans[index]):  # a selection
            ui.canvas.box(row.sheets[index].place(*(side / across * footprint)), theme.ACCENT, stroke=1.5)
        if place == eye[hidden]:
            row.highlight(ui, index)


def _colour(ui: Ui, present: int, coming: int) -> Colour:
    if coming not in (KEEP, Block.AIR):
        return theme.ACCENT
    if Block.AIR in (present, coming):
        return theme.RAISED
    return theme.RAISED.toward(block_colour(ui, Block(present)), 0.7)
