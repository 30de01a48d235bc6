"""The level list: the game's packs, Endless and the player's own. Every level is open from the start."""

from pathlib import Path

from game.controls.actions import Action, Context
from game.storage.bookmarks import Bookmark
from game.storage.packs import campaign, own_levels, own_pack_folders, read_pack_or_error
from game.storage.puzzles import Results, levels_folder
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.pictures import Pictures
from game.ui.rect import Rect
from modes.puzzle.ending import Tesseract
from modes.puzzle.endless_page import EndlessPage
from modes.puzzle.entry import ENDLESS, OWN, entry_at
from modes.puzzle.pack_page import PackPage
from modes.puzzle.play import open_level
from modes.puzzle.resume import resume, resume_pack
from modes.puzzle.sharing import paste_level
from modes.puzzle.sidebar import page_list
from modes.puzzle.thumbnails import Thumbnails
from modes.puzzle.tiles import StarTally, draw_tally
from modes.screen import Go, HandIn, Next, Screen, Shell

HEADER_HEIGHT = 84
EXIT_BUTTONS = {"Main menu": Go.HOME, "Replays": Go.REPLAYS}
ENDLESS_DESCRIPTION = "A level for any par and seed, and one for each day that is the same for everyone."
OWN_LEVELS_DESCRIPTION = "Make one in the editor. It is saved as a text file, and a folder of them is a pack."


class LevelSelect(Screen):
    key_tab = Context.PUZZLE

    def __init__(self, shell: Shell, folder: Path | None = None, endless: bool = False) -> None:
        self._shell = shell
        self._results = Results(shell.progress)
        self._packs = {pack.folder.name: pack for pack in campaign()}
        self._looks = [*self._packs, ENDLESS, OWN]  # one for each page
        self._names: list[tuple[str, StarTally | None]] = [
            *((pack.title, StarTally.of(pack, self._results)) for pack in campaign()),
            ("Endless and daily", None),
            ("Your levels", None),
        ]
        self._resume_point = self._resume = resume(self._results)
        self._endless: EndlessPage | None = None
        self._photos = Pictures(shell.display)
        self._sheets = 1
        look, folder = (OWN, folder.absolute()) if folder else self._first_page()
        # A pack from elsewhere joins the player's own, so that there is a way back to it.
        self._visiting = [folder] if folder and folder.parent != levels_folder().absolute() else []
        if endless:
            self._turn_to(ENDLESS)
        else:
            self._turn_to(look, folder)

    def open(self) -> None:
        self._thumbnails = Thumbnails(self._shell.display)

    def close(self) -> None:
        self._thumbnails.close()
        self._photos.close()

    def beneath(self, ui: Ui) -> None:
        self._thumbnails.show(ui, [], self._look)
        self._photos.hide()

    def back(self) -> Next:
        if self._folder:
            self._turn_to(OWN)
            return None
        return Go.HOME

    def frame(self, ui: Ui) -> Next:
        room = ui.area.place(min(ui.area.width, 1280), min(ui.area.height, 720)).inset(theme.MARGIN)
        side, body = room.split_left(min(224, room.width * 0.27), 18)
        self._photos.hide()
        turned = self._follow_wheel(ui)
        leaving = self._sidebar(ui, side)
        head, body = body.split_top(HEADER_HEIGHT)
        page = self._page
        if isinstance(page, EndlessPage):
            self._heading(ui, head, "Endless and daily", ENDLESS_DESCRIPTION)
            chosen = page.draw(ui, body)
        else:
            chosen = self._pack(ui, head, body, page, turned)
        self._thumbnails.show(ui, page.pictures, self._look)
        return chosen or leaving

    def _first_page(self) -> tuple[str, Path | None]:
        """The page of the level last played; in the course, of the one that comes next."""
        last = self._results.bookmark()
        if last and (last.recipe or last.day):
            return ENDLESS, None
        if last and (path := last.path):
            in_pack = last.in_pack and path.parent != levels_folder().absolute() and path.parent.is_dir()
            return OWN, path.parent if in_pack else None
        return entry_at(self._resume_point.bookmark if self._resume_point else last or Bookmark()).look, None

    def _turn_to(self, look: str, folder: Path | None = None, sheet: int = 0) -> None:
        self._look = look
        self._folder = folder
        self._sheet = sheet
        self._sheets = 1
        self._page: EndlessPage | PackPage
        self._tally: StarTally | None = None
        self._resume_point = self._resume
        if look == ENDLESS:
            self._page = self._endless = self._endless or EndlessPage(self._shell, self)
        elif look == OWN and folder is None:
            self._page = PackPage(
                self._shell, self, self._photos, own_levels(), self._visiting + own_pack_folders()
            )
        else:
            pack = read_pack_or_error(folder) if folder else self._packs[look]
            self._page = PackPage(self._shell, self, self._photos, pack)
            self._tally = StarTally.of(pack, self._results)
            if folder:
                self._resume_point = resume_pack(self._results, pack)

    def _follow_wheel(self, ui: Ui) -> bool:
        """Past a page's last sheet, the wheel goes on to the next page. Returns whether it did."""
        step = ui.pressed(Action.PAGE_ON) - ui.pressed(Action.PAGE_BACK)
        if not step or 0 <= self._sheet + step < self._sheets:
            return False
        self._turn_to(self._looks[(self._looks.index(self._look) + step) % len(self._looks)])
        return True

    def _sidebar(self, ui: Ui, side: Rect) -> Next:
        point = self._resume_point
        where: Next = None
        top, side = side.split_top(56, 10)
        if point is None:
            widgets.button(ui, top, "Finished", enabled=False)
        elif widgets.button(ui, top, point.label, point.name):
            where = open_level(self._shell, point.bookmark)
        bottom, side = side.split_bottom(34, 6)
        more, side = side.split_bottom(34, 6)
        chosen = page_list(ui, side, self._names, self._looks.index(self._look))
        if chosen is not None:
            self._turn_to(self._looks[chosen])
        for (label, place), cell in zip(
            EXIT_BUTTONS.items(), bottom.columns(len(EXIT_BUTTONS), 6), strict=True
        ):
            if widgets.button(ui, cell, label):
                where = place
        paste, tesseract = more.columns(2, 6)
        if widgets.button(ui, tesseract, "Tesseract"):
            where = Tesseract(self._shell)
        if widgets.button(ui, paste, "Paste a code") or ui.pressed(Action.PASTE_LEVEL):
            where = open_level(self._shell, paste_level())
        return where

    def _heading(self, ui: Ui, head: Rect, title: str, words: str) -> None:
        ui.canvas.text(title, (head.x, head.y + 18), theme.TITLE - 6, bold=True, fit=head.width - 230)
        lines = ui.canvas.wrap(words, head.width - 130, theme.SMALL + 1)
        room = head.split_top(40, 0)[1]
        for number, line in enumerate([*lines[:1], " ".join(lines[1:])]):
            at = (room.x, room.y + 10 + 20 * number)
            ui.canvas.text(line, at, theme.SMALL + 1, theme.MUTED, fit=head.width - 130)

    def _pack(self, ui: Ui, head: Rect, body: Rect, page: PackPage, turned: bool) -> Next:
        pack = page.pack
        grid = page.grid(body)
        words = pack.description if self._tally else OWN_LEVELS_DESCRIPTION
        self._heading(ui, head, pack.title, words)
        if pack.error or page.empty:
            note = pack.error or f"Level files in this folder appear here:\n{pack.folder}"
            height = ui.canvas.paragraph(note, body, theme.BODY - 1, theme.BAD if pack.error else theme.TEXT)
            grid = page.grid(body.split_top(height)[1])
        pager, corner = head.place(228, 34, 1, 0).split_left(124)
        self._sheets = grid.sheets
        if not turned:
            self._sheet = widgets.pager(ui, pager, min(self._sheet, grid.sheets - 1), grid.sheets, 1)
        chosen = page.draw(ui, grid, self._sheet)
        if self._tally and self._tally.possible:
            draw_tally(ui, (corner.right, corner.centre[1]), self._tally, theme.BODY)
        if not self._tally and widgets.button(ui, corner, "New level"):
            return Go.EDITOR
        if self._folder and widgets.button(ui, head.place(112, 30, 1, 0.7), "Hand in"):
            return HandIn(self._folder)
        if isinstance(chosen, Path):
            self._turn_to(OWN, chosen)
            return None
        if self._look == OWN and page.changed():
            self._turn_to(OWN, self._folder, self._sheet)
        return chosen
