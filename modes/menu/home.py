"""The main menu and the two that it leads to. Each is a row of pictures."""

from collections.abc import Callable, Sequence

from game.space.axes import Axis
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.pictures import Pictures, shipped_picture
from game.ui.rect import Rect
from modes.menu import entries
from modes.menu.entries import Entry, Group
from modes.screen import Go, Next, Offer, Screen, Shell

SIDE_BUTTONS = {"Class": Go.CLASS, "Settings": Go.SETTINGS, "Quit": Go.QUIT}
MAX_WIDTH, MAX_HEIGHT = 1160, 600
TITLE_HEIGHT = 124
MAIN_BUTTON_HEIGHT = 72
DETAIL_HEIGHT = 40
CARD_GAP = 14


class PictureMenu(Screen):
    scenery = True

    def __init__(self, shell: Shell) -> None:
        self._pictures = Pictures(shell.display)

    def beneath(self, ui: Ui) -> None:
        self._pictures.hide()

    def close(self) -> None:
        self._pictures.close()

    def _room(self, ui: Ui) -> Rect:
        """Dim the scenery, and return the middle of the screen."""
        ui.canvas.box(ui.area, theme.NIGHT.faded(0.78))
        room = ui.area.inset(32, 24)
        return room.place(min(room.width, MAX_WIDTH), min(room.height, MAX_HEIGHT))

    def _row(self, ui: Ui, room: Rect, row: Sequence[Entry]) -> Go | None:
        where = None
        for entry, cell in zip(row, room.columns(len(row), CARD_GAP), strict=True):
            path = shipped_picture("menu", entry.picture)
            chosen, text = self._pictures.button(
                ui, cell, entry.label, path, entry.label, DETAIL_HEIGHT, theme.HEADING
            )
            ui.canvas.paragraph(entry.detail, text, theme.SMALL, theme.MUTED)
            if chosen:
                where = entry.go
        return where


class Home(PictureMenu):
    def __init__(self, shell: Shell, find_main: Callable[[], Offer]) -> None:
        super().__init__(shell)
        self._find_main = find_main

    def open(self) -> None:
        self._main = self._find_main()  # only now has the screen before this one saved its work

    def frame(self, ui: Ui) -> Next:
        title, rest = self._room(ui).split_top(TITLE_HEIGHT)
        band, cards = rest.split_top(MAIN_BUTTON_HEIGHT, 20)
        main, side = band.columns(2, CARD_GAP)
        _draw_title(ui, title)
        main_chosen = widgets.main_button(ui, main, self._main.label, self._main.detail)
        where = self._row(ui, cards, entries.MAIN)
        cells = side.place(330, 38, 1, 1).columns(len(SIDE_BUTTONS))
        for (label, go), cell in zip(SIDE_BUTTONS.items(), cells, strict=True):
            if widgets.button(ui, cell, label):
                where = go
        return self._main.act() if main_chosen else where

    def back(self) -> Next:
        return None


class GroupMenu(PictureMenu):
    def __init__(self, shell: Shell, group: Group) -> None:
        super().__init__(shell)
        self._group = group

    def frame(self, ui: Ui) -> Next:
        room = self._room(ui)
        title, rest = room.place(room.width, min(room.height, 520)).split_top(70)
        bottom, cards = rest.split_bottom(38, 20)
        ui.canvas.text(self._group.title, (title.x, title.y + 28), 48, bold=True)
        where = self._row(ui, cards, self._group.entries)
        if widgets.button(ui, bottom.place(120, 38, 0), "Back"):
            where = Go.HOME
        return Go.REPLAYS if widgets.button(ui, bottom.place(120, 38, 1), "Replays") else where


def _draw_title(ui: Ui, rect: Rect) -> None:
    canvas = ui.canvas
    canvas.text("ana", (rect.x, rect.y + 40), 76, ui.palette.axis(Axis.W), bold=True)
    canvas.text("kata", (rect.x + canvas.width("ana", 76, True), rect.y + 40), 76, bold=True)
    canvas.text("A game in four dimensions", (rect.x + 3, rect.y + 98), theme.HEADING - 2, theme.MUTED)
