"""The menu page of the sandbox: a new land or plain to build in, and the saved lands and worlds."""

from functools import partial
from pathlib import Path

from game.controls.actions import Context
from game.formats.land_file import SUFFIX, is_land
from game.formats.world_file import world_name
from game.roam.run import Run
from game.space.rng import fresh_seed
from game.storage.lands import SavedLand, saved_lands
from game.storage.worlds import SavedWorld, saved_worlds
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from game.world.plain import make_plain
from modes.dialogs import Choices
from modes.file_chooser import FileChooser, first_folder
from modes.roam.activity import Activity, free_play_text
from modes.roam.expedition.activity import saved_land_activity
from modes.roam.land.activity import LandActivity
from modes.roam.land.kernels import start_kernels_early
from modes.roam.pages.saved_rows import noun, rename_and_remove, when_saved
from modes.roam.scene_activity import SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Choice, Go, Next, Over, Screen, Shell

WORLDS_PER_PAGE = 6
WELCOME = "Press {TOOLS} for tools, such as a whole room. {KATA} and {ANA} slide you along w."


class NewWorld(Activity):
    def greeting(self, ui: Ui, run: Run) -> Message:
        return Message(run.scene.name, f"{WELCOME}\n{free_play_text(ui, self.building)}")


class SandboxPage(Screen):
    scenery = True
    parent = Go.ROAM_MENU
    key_tab = Context.BUILD

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._seed = fresh_seed()
        self._page = 0

    def open(self) -> None:
        self._list()
        start_kernels_early(self._shell.display)

    def _list(self) -> None:
        saved: list[SavedLand | SavedWorld] = [each for each in saved_lands() if not each.is_expedition]
        saved += saved_worlds()
        self._saved = sorted(saved, key=lambda each: -each.modified)
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(ui, 876, 552, "Sandbox", "Walk and build in four dimensions.")
        bottom, body = body.split_bottom(36)
        left, right = body.split_left(0.33 * body.width, 20)
        chosen = [
            self._new_worlds(ui, widgets.heading(ui, left, "Start")),
            self._listing(ui, widgets.heading(ui, right, "Your lands and worlds"), bottom.place(200, 36, 1)),
        ]
        chosen.append(Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else None)
        return next(filter(None, chosen), None)

    def _start(self, activity: Activity) -> Next:
        return Over(load_activity(self._shell, activity))

    def _new_worlds(self, ui: Ui, rect: Rect) -> Next:
        land, seed, plain, file = rect.rows(4, 62)
        chosen = None
        if widgets.main_button(ui, land, "New land", "It has no end"):
            chosen = self._start(LandActivity(self._shell, self._seed, building=True))
        self._seed = widgets.number_field(ui, seed._replace(height=theme.ROW), "Seed", self._seed)
        if widgets.button(ui, plain, "Empty plain", "Small, for a world to share"):
            chosen = self._start(NewWorld("Sandbox", make_plain, building=True))
        if widgets.button(ui, file, "Open a file", "A friend's world, or a scene"):
            chosen = Over(
                FileChooser("Open a world", first_folder(), (".npz", ".toml", SUFFIX), self._opened)
            )
        return chosen

    def _opened(self, path: Path) -> Next:
        if is_land(path):
            return self._start(saved_land_activity(self._shell, path, building=True))
        choices = [
            Choice("Play", partial(self._start, SceneActivity(self._shell, path))),
            Choice("Build", partial(self._start, SceneActivity(self._shell, path, building=True))),
        ]
        text = "A file from outside your worlds is never changed: saving makes a copy among them."
        return Over(Choices(world_name(path), text, [*choices, Choice("Cancel", lambda: Go.BACK)]))

    def _listing(self, ui: Ui, rect: Rect, corner: Rect) -> Next:
        if not self._saved:
            ui.canvas.paragraph(
                "Your lands, and the worlds that you save, will be listed here.",
                rect.inset(2),
                colour=theme.FAINT,
            )
        chosen = None
        shown, self._page = widgets.paged_cells(
            ui, rect.rows(WORLDS_PER_PAGE, gap=6), corner, self._saved, self._page
        )
        for saved, row in shown:
            label, buttons = row.split_left(row.width - 312, 4)
            widgets.label(ui, label, saved.name, f"{_kind(saved)}, {when_saved(saved)}")
            starts, changes = buttons.split_left(132, 4)
            play, build = starts.columns(2, 4)
            if widgets.button(ui, play, "Play", name=f"Play {saved.path}"):
                chosen = self._start(self._activity(saved, building=False))
            if widgets.button(ui, build, "Build", name=str(saved.path)):
                chosen = self._start(self._activity(saved, building=True))
            chosen = rename_and_remove(ui, self._shell, changes, saved, self._list) or chosen
        return chosen

    def _activity(self, saved: SavedLand | SavedWorld, building: bool) -> Activity:
        if isinstance(saved, SavedLand):
            return LandActivity(self._shell, saved.path, saved.name, building)
        return SceneActivity(self._shell, saved.path, saved.name, building=building)


def _kind(saved: SavedLand | SavedWorld) -> str:
    return "unsaved work" if isinstance(saved, SavedWorld) and saved.autosave else noun(saved)
