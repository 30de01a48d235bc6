"""What the lab's pages share: where things go, framed pictures, and buttons that show their keys."""

import math
from typing import NamedTuple

from game.controls.actions import Action
from game.render.palette import Colour
from game.space.axes import Plane
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.rect import Point, Rect

MAX_PAGE_WIDTH = 1480
ROW = 36
LABEL = 58
TITLE = 46
FOOT = 40
DRAG_THRESHOLD = 5  # how far the pointer must go before a click is a drag
TURN_KEYS = {plane: (Action[f"LAB_{plane.name}_MINUS"], Action[f"LAB_{plane.name}_PLUS"]) for plane in Plane}
CUT_KEYS = (Action.CUT_KATA, Action.CUT_ANA)


class LabLayout(NamedTuple):
    head: Rect
    sentence: Rect
    stage: Rect
    upper: Rect  # the two rows of controls
    lower: Rect

    @classmethod
    def of(cls, area: Rect) -> "LabLayout":
        page = area.place(min(area.width, MAX_PAGE_WIDTH), area.height).inset(theme.MARGIN, 14)
        head, rest = page.split_top(ROW)
        sentence, rest = rest.split_top(2 * theme.BODY * theme.LEADING + 6)
        controls, stage = rest.split_bottom(2 * ROW + theme.GAP, 14)
        upper, lower = controls.place(min(controls.width, 1040), controls.height).rows(2)
        return cls(head, sentence.place(min(sentence.width, 940), sentence.height), stage, upper, lower)


def sentence(ui: Ui, rect: Rect, text: str) -> None:
    """Draw the text centred, in lines of about equal length."""
    canvas = ui.canvas
    width = ui.canvas.width(text)
    lines = canvas.wrap(text, rect.width if width <= rect.width else min(rect.width, width / 2 + 60))
    for number, line in enumerate(lines):
        down = (number - (len(lines) - 1) / 2) * theme.BODY * theme.LEADING
        canvas.text(line, (rect.centre[0], rect.centre[1] + down), align=0.5)


def picture(ui: Ui, rect: Rect, title: str, meaning: str, foot: str, ink: Colour = theme.MUTED) -> Rect:
    """A panel with words above and below. Returns the room between them."""
    widgets.panel(ui, rect)
    inner = rect.inset(widgets.PAD, 0)
    taken = ui.canvas.width(title, bold=True) + 10
    ui.canvas.text(title, (inner.x, rect.y + 24), bold=True)
    ui.canvas.text(meaning, (inner.x + taken, rect.y + 25), theme.SMALL, theme.MUTED, fit=inner.width - taken)
    ui.canvas.text(foot, (rect.centre[0], rect.bottom - 20), theme.SMALL, ink, align=0.5, fit=inner.width)
    return content_area(rect)


def titled(ui: Ui, rect: Rect, title: str, meaning: str, foot: str, ink: Colour = theme.MUTED) -> Rect:
    """Words above and below a 3D picture, which a panel would hide. Returns the room between them."""
    canvas, (x, _) = ui.canvas, rect.centre
    taken = canvas.width(title, bold=True)
    more = canvas.width(meaning, theme.SMALL) + 10
    if not meaning or taken + more >= rect.width - 8:
        more = 0
    canvas.text(title, (x - more / 2, rect.y + 18), align=0.5, bold=True, fit=rect.width)
    if more:
        canvas.text(meaning, (x + (taken + more) / 2, rect.y + 19), theme.SMALL, theme.MUTED, align=1)
    if canvas.width(foot, theme.SMALL) > rect.width - 8:
        foot = foot.partition(",")[0]
    canvas.text(foot, (x, rect.bottom - 13), theme.SMALL, ink, align=0.5, fit=rect.width)
    return Rect(rect.x, rect.y + 28, rect.width, rect.height - 50)


def content_area(panel: Rect) -> Rect:
    return panel.inset(widgets.PAD, 0)._replace(y=panel.y + TITLE, height=panel.height - TITLE - FOOT)


def labelled(ui: Ui, row: Rect, label: str) -> Rect:
    """Name a row of controls. Returns the room for them."""
    name, rest = row.split_left(LABEL, 0)
    ui.canvas.text(label, (name.x, name.centre[1]), theme.BODY - 1, theme.MUTED)
    return rest


def keyed_button(
    ui: Ui, rect: Rect, label: str, *keys: Action, selected: bool = False, name: str = ""
) -> bool:
    """A button that shows the keys for the same job, if hints are on and there is room."""
    chosen = widgets.blank_button(ui, name or label, rect).chosen
    hint = KeyHint(keys, "")
    x, y = rect.centre
    size = theme.BODY - 1
    words = ui.canvas.width(label, size, bold=True)
    whole = words + 8 + hint_width(ui, hint)
    if any(map(ui.button_for, keys)) and ui.settings.key_hints and whole <= rect.width - 4:
        draw_hint(ui, hint, (x + whole / 2, y), align=1)
        x -= (whole - words) / 2
    ui.canvas.text(label, (x, y), size, theme.ACCENT if selected else theme.TEXT, align=0.5, bold=True)
    return chosen


def keyed_slider(
    ui: Ui, rect: Rect, label: str, value: float, span: tuple[float, float, float], shown: str, *keys: Action
) -> float:
    value = widgets.slider(ui, rect, label, value, span, shown)
    hint = KeyHint(keys, "")
    start = widgets.PAD + ui.canvas.width(label, theme.BODY - 1) + 8
    if ui.settings.key_hints and start + hint_width(ui, hint) < 0.38 * rect.width:  # where the track begins
        draw_hint(ui, hint, (rect.x + start, rect.centre[1]))
    return value


class DragTracker:
    """The mouse's hold on a picture, which unlike a widget never takes the keyboard's focus."""

    def __init__(self) -> None:
        self._start: Point | None = None
        self._vertical: bool | None = None

    def pointer(self, ui: Ui, rect: Rect) -> Point | None:
        """Where the pointer is, for as long as a press that began in `rect` lasts."""
        if ui.clicked or not ui.mouse_down:
            self._start = ui.pointer if ui.clicked and rect.contains(ui.pointer) else None
            self._vertical = None
        return ui.pointer if self._start else None

    def drag(self, ui: Ui, rect: Rect) -> tuple[bool, float] | None:
        """Whether the drag set off up or down, and how far it has gone up, or else right, in this frame."""
        pointer = self.pointer(ui, rect)
        if (
            pointer
            and self._start
            and self._vertical is None
            and math.dist(pointer, self._start) > DRAG_THRESHOLD
        ):
            self._vertical = abs(pointer[1] - self._start[1]) > abs(pointer[0] - self._start[0])
        if self._vertical is None:
            return None
        return self._vertical, -ui.motion[1] if self._vertical else ui.motion[0]
