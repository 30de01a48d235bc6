"""The Class page of the main menu."""

from functools import partial
from pathlib import Path

from game.storage.class_folders import FolderUse, last_folder, save_folder
from game.storage.packs import lesson, playable_pack
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.classroom.table import collect_from
from modes.file_chooser import FileChooser, first_folder
from modes.screen import Choice, Go, HandIn, InPack, Next, Over, Screen, Shell

ABOUT = "Pupils play a pack of puzzles, chambers and mazes, and hand it in. The teacher collects."
BUTTON_HEIGHT = 62


class ClassPage(Screen):
    scenery = True

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._columns = {
            "For a pupil": [
                (Choice("The lesson", lambda: InPack(lesson().folder)), "One dimension up, in 40 minutes"),
                (Choice("Open a pack", self._choose_pack), "The folder that your teacher gave you"),
                (Choice("Hand in everything", HandIn), "To hand in one pack, open it first"),
            ],
            "For a teacher": [
                (Choice("Collect", self._choose_hand_ins), "Check a folder of hand-ins, as one table"),
                (Choice("Make a puzzle", lambda: Go.EDITOR), "Save several in a folder, and it is a pack"),
            ],
        }

    def frame(self, ui: Ui) -> Next:
        bottom, room = widgets.dialog(ui, 800, 420, "Class", ABOUT).split_bottom(36)
        chosen = None
        for (title, offers), column in zip(self._columns.items(), room.columns(2, 24), strict=True):
            rows = widgets.heading(ui, column, title).rows(len(offers), BUTTON_HEIGHT, theme.GAP)
            for (choice, detail), row in zip(offers, rows, strict=True):
                if widgets.button(ui, row, choice.label, detail):
                    chosen = choice
        if widgets.button(ui, bottom.place(120, 36, 0), "Back"):
            return Go.HOME
        return chosen.act() if chosen else None

    def _choose_pack(self) -> Next:
        start = last_folder(self._shell.progress, FolderUse.PACK) or first_folder()
        return Over(FileChooser("Open a pack", start, (".toml", ".npz"), self._open, "Play this folder"))

    def _open(self, folder: Path) -> Next:
        playable_pack(folder)
        save_folder(self._shell.progress, FolderUse.PACK, folder)
        return InPack(folder)

    def _choose_hand_ins(self) -> Next:
        start = last_folder(self._shell.progress, FolderUse.COLLECT) or first_folder()
        collect = partial(collect_from, self._shell)
        return Over(FileChooser("Collect hand-ins", start, (".json",), collect, "Collect this folder"))
