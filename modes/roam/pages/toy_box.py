"""The menu page of the toy box: a picture of each scene, with its record."""

from pathlib import Path

from game.controls.actions import Context
from game.formats.scene_heading import SceneHeading
from game.storage.scenes import read_heading, toy_box
from game.storage.toy_records import toy_record
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from game.ui.pictures import Pictures
from game.ui.rect import Rect
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

ROWS, COLUMNS = 2, 4


class ToyBoxPage(Screen):
    scenery = True
    parent = Go.ROAM_MENU
    key_tab = Context.CURSOR

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scenes = [(path, read_heading(path)) for path in toy_box()]
        self._records = {path: toy_record(shell.progress, heading.digest) for path, heading in self._scenes}
        self._pictures = Pictures(shell.display)
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        self._pictures.hide()
        bottom, body = widgets.dialog(ui, 1160, 640, "Toy box").split_bottom(36)
        hint, body = body.split_bottom(28)
        cells = [cell for row in body.rows(ROWS) for cell in row.columns(COLUMNS)]
        chosen: Next = None
        for (path, heading), cell in zip(self._scenes[self._page * len(cells) :], cells, strict=False):
            if self._tile(ui, path, heading, cell):
                chosen = Over(load_activity(self._shell, SceneActivity(self._shell, path, heading.name)))
            if ui.focus == path.stem:
                text = fill_in_keys(ui, heading.hint)
                ui.canvas.text(text, hint.centre, theme.BODY - 1, theme.MUTED, align=0.5, fit=hint.width)
        self._page = widgets.pager(ui, bottom.place(200, 36, 1), self._page, len(self._scenes), len(cells))
        return Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else chosen

    def beneath(self, ui: Ui) -> None:
        self._pictures.hide()

    def close(self) -> None:
        self._pictures.close()

    def _tile(self, ui: Ui, path: Path, heading: SceneHeading, cell: Rect) -> bool:
        chosen, text = self._pictures.button(ui, cell, path.stem, path.with_suffix(".jpg"), heading.name, 20)
        record = self._records[path]
        state = (
            f"Record: {record.text}" if record else "No record yet" if heading.has_challenge else "A sight"
        )
        ui.canvas.text(state, (text.x, text.y + 7), 13, theme.GOOD if record else theme.MUTED)
        if heading.has_challenge:
            icons.star(
                ui.canvas, (text.right - 10, text.y + 4), 9, theme.ACCENT, bool(record and record.met_goal)
            )
        return chosen
