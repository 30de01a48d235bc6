"""The menu page of the toy box."""

from game.controls.actions import Context
from game.storage.scenes import read_heading, toy_box
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

ROWS, COLUMNS = 4, 2


class ToyBoxPage(Screen):
    scenery = True
    parent = Go.ROAM_MENU
    key_tab = Context.BODIES

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scenes = [(path, read_heading(path)) for path in toy_box()]
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(
            ui, 876, 552, "Toy box", "Things that fall, roll and stack, and sights that only 4D has."
        )
        bottom, body = body.split_bottom(36)
        cells = [cell for row in body.rows(ROWS) for cell in row.columns(COLUMNS)]
        chosen: Next = None
        for (path, heading), cell in zip(self._scenes[self._page * len(cells) :], cells, strict=False):
            if widgets.blank_button(ui, path.stem, cell).chosen:
                chosen = Over(load_activity(self._shell, SceneActivity(self._shell, path, heading.name)))
            title, text = cell.inset(16, 8).split_top(24, 0)
            ui.canvas.text(heading.name, (title.x, title.centre[1]), theme.BODY + 1, bold=True)
            ui.canvas.paragraph(fill_in_keys(ui, heading.hint), text, theme.SMALL, theme.MUTED)
        self._page = widgets.pager(ui, bottom.place(200, 36, 1), self._page, len(self._scenes), len(cells))
        return Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else chosen
