"""The list of levels that the editor can open."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from game.storage.drafts import Draft, list_drafts
from game.storage.level_documents import LevelDocument
from game.storage.packs import (
    Kind,
    Pack,
    PackFile,
    campaign,
    own_levels,
    own_pack_folders,
    read_pack_or_error,
)
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.screen import Go, Next, Screen, Shell

Opening: TypeAlias = Callable[[LevelDocument | Draft], Next]
TABS = ("Your levels", "Copy one of the game's")
COLUMNS, ROWS = 3, 6


class LevelChooser(Screen):
    """`open_key` is the key of the work that is open already."""

    def __init__(self, shell: Shell, open_key: str, opening: Opening) -> None:
        self._open_level = opening
        unsaved = [work for work in list_drafts(shell.progress) if work.key != open_key]
        own = [own_levels(), *map(read_pack_or_error, own_pack_folders())]
        self._lists: list[list[Draft | tuple[Pack, PackFile]]] = [
            [*unsaved, *((pack, file) for pack in own for file in pack.files if file.kind is Kind.PUZZLE)],
            [(pack, file) for pack in campaign() for file in pack.files],
        ]
        self._tab = int(not self._lists[0])
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        top, body = widgets.dialog(ui, 840, 552, "Open a level").split_top(34, 10)
        bottom, body = body.split_bottom(34, 10)
        if (tab := widgets.tabs(ui, top, TABS, self._tab)) != self._tab:
            self._tab = tab
            self._page = 0
        items = self._lists[tab]
        cells = [cell for row in body.rows(ROWS, gap=4) for cell in row.columns(COLUMNS, 4)]
        shown, self._page = widgets.paged_cells(ui, cells, bottom.place(170, 34), items, self._page)
        if not items:
            ui.canvas.text("Levels that you save appear here.", body.centre, colour=theme.MUTED, align=0.5)
        chosen: Callable[[], Next] | None = None
        for number, (item, cell) in enumerate(shown, 1):
            if isinstance(item, Draft):
                label = item.level.name or "Untitled"
                detail = "Unsaved work"
                act = partial(self._open_level, item)
            else:
                pack, file = item
                label = file.name
                detail = pack.title if tab else file.path.name
                act = partial(self._open_file, file)
            chosen = act if widgets.button(ui, cell, label, detail, name=f"Level {number}") else chosen
        if widgets.button(ui, bottom.place(120, 34, 0), "Back"):
            return Go.BACK
        return chosen() if chosen else None

    def _open_file(self, file: PackFile) -> Next:
        return self._open_level(LevelDocument.of_file(file.path))
