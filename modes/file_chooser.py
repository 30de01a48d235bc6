"""Choosing a file, with the keyboard, the mouse or the gamepad."""

import ctypes
import os
import string
import sys
from collections.abc import Callable, Collection
from pathlib import Path

from game.errors import BadInputError
from game.storage.files import natural_sort_key
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.wording import path_text
from modes.screen import Go, Next, Screen

ROW = 36
FIELD = "Find, or type a path"


class FileChooser(Screen):
    """Lists folders, and the files with these lower-case suffixes. `choose` says where a choice leads.

    With `whole_folder`, the label of a button, the open folder is chosen, and its files are only shown.
    """

    def __init__(
        self,
        title: str,
        folder: Path,
        suffixes: Collection[str],
        choose: Callable[[Path], Next],
        whole_folder: str = "",
    ) -> None:
        self._whole_folder = whole_folder
        self._title, self._suffixes, self._choose = title, suffixes, choose
        self._enter(folder.absolute())

    def _enter(self, folder: Path) -> None:
        self._clear()
        self.folder = folder
        try:
            found = [(path, os.path.isdir(path)) for path in folder.iterdir() if path.name[0] != "."]  # noqa: PTH112
        except OSError as error:
            found = []
            self._error = f"This folder cannot be read ({error.strerror})."
        shown = (entry for entry in found if entry[1] or entry[0].suffix.lower() in self._suffixes)
        self._entries = sorted(
            shown, key=lambda entry: (entry[1] != bool(self._whole_folder), natural_sort_key(entry[0].name))
        )

    def _list_drives(self) -> None:
        self._clear()
        self._showing_drives = True
        self._entries = [(drive, True) for drive in drives()]

    def _clear(self) -> None:
        self._page = 0
        self._typed = self._error = ""
        self._needs_focus = True
        self._showing_drives = False

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(ui, 720, 600, self._title)
        where, body = body.split_top(24)
        heading = "Drives" if self._showing_drives else path_text(ui, self.folder, where.width)
        ui.canvas.text(heading, (where.x, where.centre[1]), theme.SMALL, theme.MUTED)
        field, body = body.split_top(ROW + 4)
        foot, body = body.split_bottom(ROW)
        up, home, pager, cancel = foot.columns(4)
        if self._whole_folder:
            take, body = body.split_bottom(ROW + 4)
            if widgets.button(ui, take, self._whole_folder, selected=True, enabled=not self._showing_drives):
                return self._choose(self.folder)

        wanted = self._typed.casefold()
        entries = [entry for entry in self._entries if wanted in _name(entry[0]).casefold()]
        rows, self._page = widgets.paged(ui, body, pager, entries, self._page, ROW, 4)
        chosen = []
        for (path, is_folder), row in rows:
            name = _name(path)
            detail = "folder" if is_folder else ""
            enabled = is_folder or not self._whole_folder
            if widgets.button(ui, row, path_text(ui, name), detail, name=f"entry {name}", enabled=enabled):
                chosen.append(path)
        if ui.focus in (None, "Previous page") and rows and self._needs_focus and not self._whole_folder:
            ui.focus_on(f"entry {_name(rows[0][0][0])}")
        self._needs_focus = False
        if not rows:
            empty = (
                "Nothing here has that name."
                if wanted
                else f"No folders or {' or '.join(self._suffixes)} files here."
            )
            ui.canvas.text(self._error or empty, body.centre, colour=theme.MUTED, align=0.5, fit=body.width)

        entering = ui.focus == FIELD and "enter" in ui.controls.raw.presses
        self._typed = widgets.text_field(ui, field, FIELD, self._typed, 4096)
        if entering and self._typed:
            typed = self.folder / os.path.expanduser(self._typed.strip().strip('"'))  # noqa: PTH111
            chosen.append(entries[0][0] if entries and not os.path.exists(typed) else typed)  # noqa: PTH110
        at_root = self.folder == self.folder.parent
        if widgets.button(ui, up, "Up", enabled=not self._showing_drives and (not at_root or bool(drives()))):
            if at_root:
                self._list_drives()
                ui.reset_focus()
            else:
                chosen.append(self.folder.parent)
        if widgets.button(ui, home, "Home"):
            chosen.append(Path.home())
        if widgets.button(ui, cancel, "Cancel"):
            return Go.BACK
        if chosen and os.path.isdir(chosen[0]):  # noqa: PTH112  (Path's own raises on a name that is too long)
            self._enter(chosen[0].resolve())
            ui.reset_focus()
            return None
        if chosen and self._whole_folder:
            raise BadInputError(f"{path_text(ui, chosen[0])} is not a folder.")
        return self._choose(chosen[0]) if chosen else None


def drives() -> list[Path]:
    """The root of each drive on Windows. Other systems have theirs within the one tree of folders."""
    if sys.platform != "win32":
        return []
    present = ctypes.windll.kernel32.GetLogicalDrives()  # a bit for each letter, from A
    return [Path(f"{letter}:\\") for bit, letter in enumerate(string.ascii_uppercase) if present >> bit & 1]


def _name(path: Path) -> str:
    return path.name or str(path)  # a drive's root has no name


def first_folder() -> Path:
    """The working folder; but an app that is double-clicked on a Mac begins at the root of the disk."""
    here = Path.cwd()
    return Path.home() if here == here.parent else here
