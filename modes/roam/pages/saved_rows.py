"""What every row in a list of saved lands or worlds has: when it was saved, Rename and Remove."""

import time
from collections.abc import Callable

from game.storage.lands import SavedLand, remove_land, rename_land
from game.storage.worlds import SavedWorld, remove_world, rename_world
from game.ui import widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.dialogs import Choices
from modes.roam.building.saving import NamePrompt
from modes.screen import Choice, Go, Next, Over, Shell


def noun(saved: SavedLand | SavedWorld) -> str:
    if isinstance(saved, SavedLand):
        return "expedition" if saved.is_expedition else "land"
    return "world"


def when_saved(saved: SavedLand | SavedWorld) -> str:
    return time.strftime("%d %b, %H:%M", time.localtime(saved.modified))


def rename_and_remove(
    ui: Ui, shell: Shell, rect: Rect, saved: SavedLand | SavedWorld, changed: Callable[[], None]
) -> Next:
    def rename(name: str) -> Next:
        if isinstance(saved, SavedLand):
            rename_land(saved.path, name)
        else:
            rename_world(saved, name)
        changed()
        return Go.BACK

    def remove() -> Next:
        moved = (remove_land if isinstance(saved, SavedLand) else remove_world)(saved.path)
        shell.tell(f"Moved to {moved}")
        changed()
        return Go.BACK

    left, right = rect.columns(2, 4)
    renaming = widgets.button(ui, left, "Rename", name=f"Rename {saved.path}")
    if widgets.button(ui, right, "Remove", name=f"Remove {saved.path}"):
        choices = [Choice("Keep it", lambda: Go.BACK), Choice("Remove it", remove)]
        folder = "lands" if isinstance(saved, SavedLand) else "worlds"
        text = f"“{saved.name}” leaves the list. Its file goes to the folder {folder}/removed."
        return Over(Choices(f"Remove this {noun(saved)}?", text, choices))
    return Over(NamePrompt(saved.name, rename, "Rename", noun(saved))) if renaming else None
