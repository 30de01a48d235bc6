"""The list of a pack's chambers, an act at a time, with their pictures and what has been won."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from itertools import groupby

from game.errors import BadInputError
from game.render.palette import GOAL, Colour
from game.render.section.uniforms import sky_colours
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberPack
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.pictures import Pictures
from game.ui.rect import Rect
from modes.dialogs import Loading
from modes.roam.looks.colours import BONUS_BLUE
from modes.roam.scene_activity import Playlist, SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, HandIn, InPack, Next, Over, Screen, Shell

COLUMNS = 3
ROWS = 2
MAX_TABS = 6


def chamber_activity(shell: Shell, file: ChamberFile, pack: ChamberPack | None = None) -> SceneActivity:
    playlist = Playlist(pack, partial(chamber_list, shell, pack)) if pack else None
    return SceneActivity(shell, file.path, file.name, playlist=playlist)


def open_chamber(shell: Shell, file: ChamberFile, pack: ChamberPack | None = None) -> Screen:
    return load_activity(shell, chamber_activity(shell, file, pack))


def chamber_list(shell: Shell, pack: ChamberPack) -> Screen:
    def read(report: Callable[[float], None]) -> None:
        for number, file in enumerate(pack.files):
            if file.heading:  # which is cached from now on
                report(number / len(pack.files))

    return Loading(shell, pack.title, read, lambda _: ChamberPage(shell, pack))


class ChamberPage(Screen):
    scenery = True

    def __init__(self, shell: Shell, pack: ChamberPack) -> None:
        self._shell, self._pack = shell, pack
        self._pictures = Pictures(shell.display)
        self._page = 0
        self._checks: dict[ChamberFile, Future[str]] = {}

    def open(self) -> None:
        progress, files = self._shell.progress, self._pack.files
        chambers.migrate_results(progress, files)
        self._results = {file: chambers.result_of(progress, file) for file in files}
        self._next = chambers.first_not_won(progress, self._pack)
        self._has_own = any(chambers.own_folder().glob("*.toml"))
        self._acts = _by_act(files)
        self._act = next((n for n, (_, each) in enumerate(self._acts) if self._next in each), 0)
        self._focused = False

    def frame(self, ui: Ui) -> Next:
        self.beneath(ui)
        won = sum(result.won for result in self._results.values())
        room = widgets.dialog(ui, 876, 552, f"{self._pack.title[:40]} · {won} of {len(self._results)} won")
        bottom, room = room.split_bottom(36)
        if len(self._acts) > 1 or self._acts[0][0]:
            top, room = room.split_top(36, 12)
            chosen_act = widgets.tabs(ui, top, [act or "Others" for act, _ in self._acts], self._act)
            if chosen_act != self._act:
                self._act = chosen_act
                self._page = 0
        files, per_page = self._acts[self._act][1], COLUMNS * ROWS
        self._page = widgets.pager(ui, bottom.place(170, 36), self._page, len(files), per_page)
        cells = [cell for row in room.rows(ROWS) for cell in row.columns(COLUMNS)]
        shown = files[self._page * per_page :][:per_page]
        self._check_one_of(shown)
        chosen = [file for file, cell in zip(shown, cells, strict=False) if self._tile(ui, file, cell)]
        if not self._focused and self._next:
            ui.focus_on(self._next.path.name)
        self._focused = True
        if widgets.button(ui, bottom.place(120, 36, 0), "Back"):
            return Go.HOME
        is_journey = self._pack is chambers.game_chambers()
        if is_journey and self._has_own and widgets.button(ui, bottom.place(200, 36, 1), "Your chambers"):
            return InPack(chambers.own_folder())
        if not is_journey and widgets.button(ui, bottom.place(120, 36, 1), "Hand in"):
            return HandIn(self._pack.files[0].path.parent)
        if not chosen:
            return None
        if error := self._error(chosen[0]):
            raise BadInputError(error)
        return Over(open_chamber(self._shell, chosen[0], self._pack))

    def back(self) -> Next:
        return Go.HOME

    def beneath(self, ui: Ui) -> None:
        self._pictures.hide()

    def close(self) -> None:
        self._pictures.close()

    def _check_one_of(self, shown: list[ChamberFile]) -> None:
        """Look for mistakes in the background. That builds a scene, so only one file is checked at a time."""
        unchecked = [file for file in shown if file not in self._checks and not file.is_shipped]
        busy = not all(check.done() for check in self._checks.values())
        self.still = not (unchecked or busy)
        if unchecked and not busy:
            self._checks[unchecked[0]] = self._shell.jobs.submit(unchecked[0].find_error)

    def _error(self, file: ChamberFile) -> str:
        """What is known so far to be wrong with it."""
        check = self._checks.get(file)
        return check.result() if check and check.done() else file.heading_error

    def _tile(self, ui: Ui, file: ChamberFile, cell: Rect) -> bool:
        canvas = ui.canvas
        result = self._results[file]
        error = self._error(file)
        heading = None if error else file.heading
        chosen = widgets.blank_button(ui, file.path.name, cell).chosen
        foot, picture = cell.inset(6).split_bottom(44, 2)
        if heading is None:
            lines = canvas.wrap(error.removeprefix(f"{file.path}: "), picture.width - 12, 13)
            canvas.paragraph("\n".join(lines[:5]), picture.inset(6), 13, theme.BAD)
        elif not self._pictures.show(ui, file.picture, picture):
            sky = heading.sky
            zenith, horizon = sky_colours(sky)
            canvas.box(picture, Colour(*(part ** (1 / 2.2) for part in zenith)))
            canvas.fade(picture, Colour(*(part ** (1 / 2.2) for part in horizon)), (0, -1))
        state = "Won" if result.won else "Next" if file == self._next and not error else ""
        title = f"{self._pack.files.index(file) + 1}. {file.name}" if heading else file.path.name
        canvas.text(title, (foot.x + 6, foot.y + 14), theme.BODY - 1, bold=True, fit=foot.width - 66)
        canvas.text(state, (foot.x + 6, foot.y + 34), 13, theme.GOOD if result.won else theme.MUTED)
        stars = [(GOAL, result.won)] if heading else []
        if heading and heading.has_extra_prize:
            stars.append((BONUS_BLUE, result.extra))
        for number, (colour, filled) in enumerate(reversed(stars)):
            icons.star(canvas, (foot.right - 16 - 25 * number, foot.centre[1]), 10, colour, filled)
        return chosen


def _by_act(files: tuple[ChamberFile, ...]) -> list[tuple[str, list[ChamberFile]]]:
    acts: dict[str, list[ChamberFile]] = {}
    for act, run in groupby(files, lambda file: file.heading.act if file.heading else ""):
        acts.setdefault(act, []).extend(run)
    return list(acts.items()) if len(acts) <= MAX_TABS else [("", list(files))]
