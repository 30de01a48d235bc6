"""The teacher's table of a class: a row for each hand-in, and a mark for each thing in the pack."""

from enum import Enum
from itertools import groupby
from pathlib import Path

from game.errors import CannotSaveError
from game.puzzle.moves import counted
from game.storage.class_folders import FolderUse, save_folder
from game.storage.collecting import Collected, MarkedResult, collect, write_class_sheet
from game.storage.files import home, unused_path
from game.storage.proofs import Check
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from game.ui.wording import format_time, path_text
from modes.dialogs import Loading
from modes.screen import Go, Next, Over, Screen, Shell

SHEET = "class.csv"
ROW = 32
NAME_WIDTH = 250  # with the count of wins
MIN_MARK_PITCH = 20
MAX_MARK_PITCH = 110
MAX_HEADINGS = 9
WIDTH, HEIGHT = 876, 552


class Mark(Enum):
    """The checks, grouped by what they ask of the teacher. The values are the legend's words."""

    CHECKED = "checked"
    UNCHECKED = "unchecked"
    HELPED = "helped"
    DOUBTFUL = "edited or copied"
    UNSOLVED = "not solved"


MARKS: dict[Check | None, Mark] = {
    Check.CHECKED: Mark.CHECKED,
    **dict.fromkeys((Check.UNCHECKED, Check.DIVERGED), Mark.UNCHECKED),
    **dict.fromkeys((Check.AUTOPILOT, Check.AIDED), Mark.HELPED),
    **dict.fromkeys((Check.EDITED, Check.COPIED, Check.CHANGED), Mark.DOUBTFUL),
    None: Mark.UNSOLVED,
}
COLOURS = {Mark.HELPED: theme.ACCENT, Mark.DOUBTFUL: theme.BAD}  # of those that need a closer look


def collect_from(shell: Shell, folder: Path) -> Next:
    def show(collected: Collected) -> Next:
        save_folder(shell.progress, FolderUse.COLLECT, folder)
        try:
            write_class_sheet(sheet := unused_path(folder / SHEET), collected.rows)
        except CannotSaveError:  # a folder into which pupils drop files may be read-only
            write_class_sheet(sheet := unused_path(home() / "exports" / SHEET), collected.rows)
        return ClassTable(collected, sheet)

    return Over(
        Loading(shell, "Playing everyone's moves", lambda report: collect(folder, None, report), show)
    )


class ClassTable(Screen):
    scenery = True
    parent = Go.CLASS

    def __init__(self, collected: Collected, sheet: Path) -> None:
        self._hand_ins = [list(rows) for _, rows in groupby(collected.rows, lambda row: row.file)]
        self._unread = collected.unread
        packs = {tuple(row.result.level for row in rows) for rows in self._hand_ins}
        self._longest = max(map(len, packs))
        self._headings = packs.pop() if len(packs) == 1 and self._longest <= MAX_HEADINGS else ()
        self._sheet = sheet
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        ui.focus_on(ui.focus or "Back")
        saved = f"The whole table is in {path_text(ui, self._sheet, 600)}"
        title = f"The class: {counted(len(self._hand_ins), 'hand-in')}"
        if self._unread:
            title += f", and {counted(len(self._unread), 'file')} not read"
        foot, body = widgets.dialog(ui, WIDTH, HEIGHT, title, saved).split_bottom(36)
        pitch = min(max((body.width - NAME_WIDTH) / self._longest, MIN_MARK_PITCH), MAX_MARK_PITCH)
        if self._headings:
            head, body = body.split_top(16, 4)
            for number, heading in enumerate(self._headings):
                at = (head.x + NAME_WIDTH + (number + 0.5) * pitch, head.centre[1])
                ui.canvas.text(heading, at, theme.SMALL - 1, theme.MUTED, align=0.5, fit=pitch - 6)
        items: list[list[MarkedResult] | str] = [*self._hand_ins, *self._unread]
        shown, self._page = widgets.paged(ui, body, foot.place(150, 36, 1), items, self._page, ROW, 4)
        chosen = None
        for number, (item, row) in enumerate(shown, 1):
            if isinstance(item, str):
                at = (row.x + 12, row.centre[1])
                ui.canvas.text(f"Not read: {item}", at, theme.SMALL, theme.BAD, fit=row.width - 24)
            elif _draw_hand_in(ui, row, f"Pupil {number}", item, pitch):
                chosen = item
        _draw_legend(ui, (foot.x + 124, foot.centre[1]))
        if widgets.button(ui, foot.place(100, 36, 0), "Back"):
            return Go.BACK
        return Over(PupilPage(chosen)) if chosen else None


class PupilPage(Screen):
    """One hand-in, a row for each thing, with any that needs a closer look first."""

    def __init__(self, rows: list[MarkedResult]) -> None:
        self._rows = sorted(rows, key=lambda row: MARKS[row.check] not in COLOURS)
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        first = self._rows[0]
        foot, body = widgets.dialog(ui, WIDTH, HEIGHT, first.player, first.file[-80:]).split_bottom(36)
        shown, self._page = widgets.paged(ui, body, foot.place(170, 36, 1), self._rows, self._page, ROW, 4)
        for row, rect in shown:
            y = rect.centre[1]
            ui.canvas.box(rect, theme.RAISED.faded(0.45), theme.RADIUS)
            _draw_mark(ui, (rect.x + 18, y), MARKS[row.check])
            ui.canvas.text(row.result.level, (rect.x + 36, y), theme.SMALL + 1, bold=True, fit=170)
            ui.canvas.text(_score(row), (rect.x + 214, y), theme.SMALL, theme.MUTED, fit=190)
            colour = COLOURS.get(MARKS[row.check], theme.MUTED)
            ui.canvas.text(row.note, (rect.x + 412, y), theme.SMALL, colour, fit=rect.width - 422)
        return Go.BACK if widgets.button(ui, foot.place(120, 36, 0), "Back") else None


def _score(row: MarkedResult) -> str:
    result = row.result
    if not result.solved:
        return "Not solved"
    parts = [
        result.seconds is not None and format_time(result.seconds),
        result.turns is not None and counted(result.turns, "turn"),
        result.stars and counted(result.stars, "star"),
        result.hints and counted(result.hints, "hint"),
    ]
    return " · ".join(part for part in parts if part) or "Solved"


def _draw_hand_in(ui: Ui, rect: Rect, name: str, rows: list[MarkedResult], pitch: float) -> bool:
    """Where there are too many marks to show, those that need a closer look come first."""
    chosen = widgets.blank_button(ui, name, rect).chosen
    y = rect.centre[1]
    ui.canvas.text(rows[0].player, (rect.x + 12, y), theme.SMALL + 1, bold=True, fit=NAME_WIDTH - 90)
    solved = sum(row.result.solved and MARKS[row.check] not in COLOURS for row in rows)
    ui.canvas.text(
        f"{solved} of {len(rows)}", (rect.x + NAME_WIDTH - 4, y), theme.SMALL, theme.MUTED, align=1
    )
    room = round((rect.width - NAME_WIDTH) / pitch)
    if len(rows) > room:
        rows = sorted(rows, key=lambda row: (MARKS[row.check] not in COLOURS, not row.result.solved))[:room]
    for number, row in enumerate(rows):
        _draw_mark(ui, (rect.x + NAME_WIDTH + (number + 0.5) * pitch, y), MARKS[row.check])
    return chosen


def _draw_legend(ui: Ui, start: Point) -> None:
    x, y = start
    for mark in Mark:
        _draw_mark(ui, (x, y), mark)
        ui.canvas.text(mark.value, (x + 12, y), theme.SMALL - 1, theme.MUTED)
        x += ui.canvas.width(mark.value, theme.SMALL - 1) + 32


def _draw_mark(ui: Ui, at: Point, mark: Mark) -> None:
    """The shapes differ as well as the colours."""
    x, y = at
    if mark is Mark.UNSOLVED:
        ui.canvas.circle(at, 2.5, theme.FAINT)
    elif mark is Mark.CHECKED:
        ui.canvas.path([(x - 6, y), (x - 2, y + 5), (x + 6, y - 5)], theme.GOOD, 2.5)
    elif mark is Mark.UNCHECKED:
        ui.canvas.circle(at, 6, theme.MUTED, stroke=2)
    elif mark is Mark.HELPED:
        ui.canvas.polygon([(x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y)], theme.ACCENT)
    else:
        ui.canvas.polygon([(x, y - 8), (x + 8, y + 7), (x - 8, y + 7)], theme.BAD)
        ui.canvas.text("!", (x, y + 1), 12, theme.NIGHT, align=0.5, bold=True)
