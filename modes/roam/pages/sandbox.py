"""The menu page of the sandbox: new worlds to build in, and the saved ones."""

import time
from functools import partial
from pathlib import Path

from game.controls.actions import Context
from game.formats.world_file import world_name
from game.roam.run import Run
from game.space.rng import fresh_seed
from game.storage.worlds import SavedWorld, remove_world, rename_world, saved_worlds
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from game.world.landscape import make_lakeland, make_landscape, make_plain
from modes.dialogs import Choices
from modes.file_chooser import FileChooser, first_folder
from modes.roam.activity import Activity, free_play_text
from modes.roam.building.saving import NamePrompt
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Choice, Go, Next, Over, Screen, Shell

WORLDS_PER_PAGE = 6
WELCOME = "Press {TOOLS} for tools, such as a whole room. {KATA} and {ANA} slide you along w."


class NewWorld(Activity):
    def greeting(self, ui: Ui, run: Run) -> Message:
        return Message(run.scene.name, f"{WELCOME}\n{free_play_text(ui)}")


class SandboxPage(Screen):
    scenery = True
    parent = Go.ROAM_MENU
    key_tab = Context.BUILD

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._seed = fresh_seed()
        self._page = 0

    def open(self) -> None:
        self._saved = saved_worlds()

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(ui, 876, 552, "Sandbox", "Walk and build in four dimensions.")
        bottom, body = body.split_bottom(36)
        left, right = body.split_left(0.33 * body.width, 20)
        chosen = [
            self._new_worlds(ui, widgets.heading(ui, left, "A new world")),
            self._listing(ui, widgets.heading(ui, right, "Your worlds"), bottom.place(200, 36, 1)),
        ]
        chosen.append(Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else None)
        return next(filter(None, chosen), None)

    def _start(self, activity: Activity) -> Next:
        return Over(load_activity(self._shell, activity))

    def _new_worlds(self, ui: Ui, rect: Rect) -> Next:
        lakes, hills, seed, plain, file = rect.rows(5, 62)
        chosen = None
        if widgets.main_button(ui, lakes, "Lakeland", "Start building here"):
            chosen = self._start(NewWorld("Lakeland", partial(make_lakeland, self._seed), building=True))
        if widgets.button(ui, hills, "Landscape", "Hills and caves, to explore"):
            chosen = self._start(Activity("Landscape", partial(make_landscape, self._seed)))
        self._seed = widgets.number_field(ui, seed._replace(height=theme.ROW), "Seed", self._seed)
        if widgets.button(ui, plain._replace(y=plain.y - 20), "Empty plain", "33 cells each way"):
            chosen = self._start(NewWorld("Sandbox", make_plain, building=True))
        if widgets.button(ui, file, "Open a file", "A friend's world, or a scene"):
            chosen = Over(FileChooser("Open a world", first_folder(), (".npz", ".toml"), self._opened))
        return chosen

    def _opened(self, path: Path) -> Next:
        choices = [
            Choice("Play", partial(self._start, SceneActivity(self._shell, path))),
            Choice("Build", partial(self._start, SceneActivity(self._shell, path, building=True))),
        ]
        text = "A file from outside your worlds is never changed: saving makes a copy among them."
        return Over(Choices(world_name(path), text, [*choices, Choice("Cancel", lambda: Go.BACK)]))

    def _listing(self, ui: Ui, rect: Rect, corner: Rect) -> Next:
        if not self._saved:
            ui.canvas.paragraph(
                "Worlds that you save will be listed here.", rect.inset(2), colour=theme.FAINT
            )
        chosen = None
        shown, self._page = widgets.paged_cells(
            ui, rect.rows(WORLDS_PER_PAGE, gap=6), corner, self._saved, self._page
        )
        for saved, row in shown:
            label, buttons = row.split_left(row.width - 312, 4)
            when = time.strftime("%d %b, %H:%M", time.localtime(saved.modified))
            widgets.label(ui, label, saved.name, f"unsaved work, {when}" if saved.autosave else when)
            starts, changes = buttons.split_left(132, 4)
            (play, build), (rename, remove) = starts.columns(2, 4), changes.columns(2, 4)
            if widgets.button(ui, play, "Play", name=f"Play {saved.path}"):
                chosen = self._start(SceneActivity(self._shell, saved.path, saved.name))
            if widgets.button(ui, build, "Build", name=str(saved.path)):
                chosen = self._start(SceneActivity(self._shell, saved.path, saved.name, building=True))
            if widgets.button(ui, rename, "Rename", name=f"Rename {saved.path}"):
                chosen = Over(NamePrompt(saved.name, partial(self._rename, saved), "Rename"))
            if widgets.button(ui, remove, "Remove", name=f"Remove {saved.path}"):
                chosen = self._ask_to_remove(saved)
        return chosen

    def _rename(self, saved: SavedWorld, name: str) -> Next:
        rename_world(saved, name)
        self._saved = saved_worlds()
        self._page = 0
        return Go.BACK

    def _ask_to_remove(self, saved: SavedWorld) -> Next:
        def remove() -> Next:
            self._shell.tell(f"Moved to {remove_world(saved.path)}")
            self._saved = saved_worlds()
            return Go.BACK

        choices = [Choice("Keep it", lambda: Go.BACK), Choice("Remove it", remove)]
        text = f"“{saved.name}” leaves the list. Its file goes to the folder worlds/removed."
        return Over(Choices("Remove this world?", text, choices))
