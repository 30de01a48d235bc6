"""The dialog in which a pupil types a name and hands in."""

from pathlib import Path

from game.errors import BadInputError
from game.storage.class_folders import FolderUse, last_folder, save_folder
from game.storage.files import home
from game.storage.hand_ins import checked_name, hand_in_name, write_hand_in
from game.storage.packs import playable_pack
from game.storage.results import Report, Result, all_results, pack_results
from game.storage.settings import MAX_NAME_LENGTH
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.wording import path_text
from modes.dialogs import Choices, Loading
from modes.file_chooser import FileChooser, first_folder
from modes.screen import Choice, Go, Next, Over, Screen, Shell, Swap

NAME_FIELD = "Your name"


def hand_in_dialog(shell: Shell, folder: Path | None) -> Screen:
    """For the pack in `folder`, or for all that has been played."""

    def gather(report: Report) -> tuple[str, list[Result]]:
        if folder is None:
            return "Everything", all_results(shell.progress, report).results
        pack = playable_pack(folder)
        results = pack_results(shell.progress, pack, report).results
        if not results:
            raise BadInputError("Nothing in this pack can be won, so there is nothing to hand in.")
        return pack.title, results

    return Loading(shell, "Hand in", gather, lambda found: Swap(HandInPage(shell, *found)))


class HandInPage(Screen):
    def __init__(self, shell: Shell, title: str, results: list[Result]) -> None:
        self._shell = shell
        self._title = title
        self._results = results
        self._name = shell.settings.values.player
        self._folder = last_folder(shell.progress, FolderUse.HAND_IN) or home() / "hand-ins"

    def frame(self, ui: Ui) -> Next:
        solved = sum(result.solved for result in self._results)
        summary = f"{self._title[:60]}: {solved} of {len(self._results)} solved. This writes one small file."
        body = widgets.dialog(ui, 620, 290, "Hand in", summary)
        name, folder = body.rows(2, theme.ROW)
        hand_in, cancel = body.split_bottom(theme.ROW)[0].columns(2)
        entered = ui.focus == NAME_FIELD and "enter" in ui.controls.raw.presses
        self._name = widgets.text_field(ui, name, NAME_FIELD, self._name, MAX_NAME_LENGTH)
        if widgets.button(ui, folder, "Save it in", path_text(ui, self._folder, 0.55 * folder.width)):
            start = self._folder if self._folder.is_dir() else first_folder()
            return Over(FileChooser("Where to save it", start, (".json",), self._use, "Use this folder"))
        if widgets.button(ui, hand_in, "Hand in", selected=True) or entered:
            return self._hand_in(ui)
        return Go.BACK if widgets.button(ui, cancel, "Cancel") else None

    def _use(self, folder: Path) -> Next:
        self._folder = folder
        save_folder(self._shell.progress, FolderUse.HAND_IN, folder)
        return Go.BACK

    def _hand_in(self, ui: Ui) -> Next:
        ui.focus_on(NAME_FIELD)  # for mending a name that is refused
        name = checked_name(self._name)
        path = self._folder / hand_in_name(self._shell.progress, name, self._title)
        write_hand_in(path, name, self._results)
        self._shell.settings.change("player", name)
        text = f"Give your teacher the file {path.name}. It is in:\n{path_text(ui, self._folder)}"
        return Swap(Choices("Handed in", text, [Choice("Done", lambda: Go.BACK)]))
