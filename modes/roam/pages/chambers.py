"""The list of a pack's chambers, an act at a time, with their pictures and what has been won."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path

from PIL.Image import DecompressionBombError

from game.engine.picture_view import PictureView
from game.render.palette import GOAL, Colour
from game.roam.entities.prize import Prize
from game.storage import chambers
from game.storage.chambers import ChamberFile, ChamberPack
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.entity import of_type
from modes.dialogs import Loading
from modes.roam.looks.colours import BONUS_BLUE
from modes.roam.scene_activity import Playlist, SceneActivity
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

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
            if file.chamber:
                report(number / len(pack.files))

    return Loading(shell, pack.title, read, lambda _: ChamberPage(shell, pack))


class ChamberPage(Screen):
    scenery = True

    def __init__(self, shell: Shell, pack: ChamberPack) -> None:
        self._shell, self._pack = shell, pack
        self._stills: dict[Path, PictureView | None] = {}
        self._page = 0

    def open(self) -> None:
        progress, files = self._shell.progress, self._pack.files
        self._results = {file: chambers.result_of(progress, file) for file in files}
        self._next = chambers.first_not_won(progress, self._pack)
        self._has_own = self._pack is chambers.game_chambers() and any(chambers.own_folder().glob("*.toml"))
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
        chosen = [
            file
            for file, cell in zip(files[self._page * per_page :], cells, strict=False)
            if self._tile(ui, file, cell)
        ]
        if not self._focused and self._next:
            ui.focus_on(self._next.path.name)
        self._focused = True
        if widgets.button(ui, bottom.place(120, 36, 0), "Back"):
            return Go.HOME
        if self._has_own and widgets.button(ui, bottom.place(200, 36, 1), "Your chambers"):
            return Over(chamber_list(self._shell, chambers.read_chamber_pack(chambers.own_folder())))
        if chosen and chosen[0].mistake:
            self._shell.tell(chosen[0].mistake)
        return (
            Over(open_chamber(self._shell, chosen[0], self._pack)) if chosen and chosen[0].chamber else None
        )

    def back(self) -> Next:
        return Go.HOME

    def beneath(self, ui: Ui) -> None:
        for still in filter(None, self._stills.values()):
            still.show(None)

    def close(self) -> None:
        for still in filter(None, self._stills.values()):
            still.viewport.close()

    def _tile(self, ui: Ui, file: ChamberFile, cell: Rect) -> bool:
        canvas, result, chamber = ui.canvas, self._results[file], file.chamber
        chosen = widgets.blank_button(ui, file.path.name, cell).chosen
        foot, picture = cell.inset(6).split_bottom(44, 2)
        if chamber is None:
            lines = canvas.wrap(file.mistake.removeprefix(f"{file.path}: "), picture.width - 12, 13)
            canvas.paragraph("\n".join(lines[:5]), picture.inset(6), 13, theme.BAD)
        elif still := self._still(file):
            still.show(canvas.pixels(picture))
        else:
            sky = chamber.sky
            canvas.box(picture, Colour(*(part ** (1 / 2.2) for part in sky.zenith)))
            canvas.fade(picture, Colour(*(part ** (1 / 2.2) for part in sky.horizon)), (0, -1))
        state = "Won" if result.won else "Next" if file == self._next else ""
        title = file.name if chamber else file.path.name
        canvas.text(title, (foot.x + 6, foot.y + 14), theme.BODY - 1, bold=True, fit=foot.width - 66)
        canvas.text(state, (foot.x + 6, foot.y + 34), 13, theme.GOOD if result.won else theme.MUTED)
        stars = [(GOAL, result.won)] if chamber else []
        if chamber and any(prize.extra for prize in of_type(Prize, chamber.entities)):
            stars.append((BONUS_BLUE, result.extra))
        for number, (colour, filled) in enumerate(reversed(stars)):
            icons.star(canvas, (foot.right - 16 - 25 * number, foot.centre[1]), 10, colour, filled)
        return chosen

    def _still(self, file: ChamberFile) -> PictureView | None:
        if file.path not in self._stills:
            self._stills[file.path] = None
            with suppress(OSError, DecompressionBombError):  # a chamber needs no picture
                self._stills[file.path] = PictureView(self._shell.display, file.picture)
        return self._stills[file.path]


def _by_act(files: tuple[ChamberFile, ...]) -> list[tuple[str, list[ChamberFile]]]:
    acts: dict[str, list[ChamberFile]] = {}
    for act, run in groupby(files, lambda file: file.chamber.act if file.chamber else ""):
        acts.setdefault(act, []).extend(run)
    return list(acts.items()) if len(acts) <= MAX_TABS else [("", list(files))]
