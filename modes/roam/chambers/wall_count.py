"""How many of a tesseract's eight walls the player has stood on."""

from game.roam.entities.flight import Flight
from game.roam.run import Run
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.entity import of_type
from modes.roam.hud import layout

WALLS = 8
PIP_SIDE = 14


def draw_wall_count(ui: Ui, run: Run, stood_on: int) -> Rect:
    room = ui.area.inset(layout.EDGE)
    if of_type(Flight, run.entities):
        _, room = room.split_top(layout.throw_chart(ui.area).height)
    card = room.place(WALLS * (PIP_SIDE + 3) + 21, 56, 0, 0)
    widgets.panel(ui, card)
    ui.canvas.text(f"{stood_on} of {WALLS} walls", (card.x + 12, card.y + 17), theme.BODY - 1)
    for number in range(WALLS):
        pip = Rect(card.x + 12 + number * (PIP_SIDE + 3), card.y + 32, PIP_SIDE, PIP_SIDE)
        ui.canvas.box(pip, theme.ACCENT if number < stood_on else theme.FAINT, 3)
    return card
