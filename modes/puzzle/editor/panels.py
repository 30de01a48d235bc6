"""The buttons round the editor's pictures."""

from game.controls.actions import Action, Context
from game.puzzle.edit_state import EditState
from game.puzzle.editing import Brush
from game.puzzle.moves import Turn
from game.space.axes import Axis, Plane
from game.ui import keycaps, theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.rect import Point, Rect
from modes.puzzle.editor.brush_tool import BRUSH_ACTIONS
from modes.puzzle.hud import TRANSLUCENT_WHITE
from modes.puzzle.keys import DIRECTIONS, TURN_ACTIONS, turn_label

CONTEXTS = (Context.PUZZLE, Context.EDITOR)
PLANES = (Plane.XW, Plane.ZW, Plane.XY, Plane.YZ, Plane.YW)
MAX_KEY_WIDTH = 48  # under a brush's name
HEADER_HEIGHT = 20


def editor_key(ui: Ui, action: Action) -> str:
    return keycaps.key_name(ui, action) if ui.button_for(action) else ""


def _chip(ui: Ui, name: str, cell: Rect, selected: bool = False, clear: bool = False) -> bool:
    """A button's ground. A `clear` one lets a picture show through."""
    touch = ui.interact(name, cell)
    solid = theme.HOVER if touch.lit or selected else theme.PANEL.faded(0.75)
    ui.canvas.box(cell, TRANSLUCENT_WHITE.faded(1 + touch.lit + selected) if clear else solid, 8)
    if selected:
        ui.canvas.box(cell, theme.ACCENT, 8, stroke=2)
    return touch.chosen


def _chip_with_words(ui: Ui, name: str, cell: Rect, words: str, selected: bool = False) -> bool:
    chosen = _chip(ui, name, cell, selected)
    colour = theme.ACCENT if selected else theme.TEXT
    ui.canvas.text(words, cell.centre, theme.SMALL - 1, colour, align=0.5, bold=True)
    return chosen


def brush_bar(ui: Ui, room: Rect, brush: Brush) -> tuple[Brush, dict[Brush, Point]]:
    """The brush that is now chosen, and where each one's picture goes."""
    chosen = brush
    places = {}
    size = theme.SMALL - 1
    keys = {one: editor_key(ui, BRUSH_ACTIONS[one]) for one in Brush}
    widths = {
        one: max(ui.canvas.width(str(one), size, True), min(ui.canvas.width(key, size - 1), MAX_KEY_WIDTH))
        for one, key in keys.items()
    }
    spare = (room.width + 4 - sum(width + 4 for width in widths.values())) / len(Brush)
    x, y = room.x, room.centre[1]
    for one, key in keys.items():
        cell = room._replace(x=x, width=widths[one] + spare)
        chosen = one if _chip(ui, str(one), cell, one is brush, clear=True) else chosen
        left = x + (spare - 30) / 2
        colour = theme.ACCENT if one is brush else theme.TEXT
        ui.canvas.text(str(one), (left + 30, y - 7 if key else y), size, colour, bold=True)
        ui.canvas.text(key, (left + 30, y + 10), size - 1, theme.MUTED, fit=cell.right - left - 30)
        places[one] = (left + 11, y)
        x = cell.right + 4
    return chosen, places


def height_buttons(ui: Ui, room: Rect, work: EditState) -> EditState:
    size = work.level.stage.size
    pitch = min(34, (room.height - HEADER_HEIGHT) / size)
    head, room = room.place(room.width, HEADER_HEIGHT + size * pitch).split_top(HEADER_HEIGHT, 0)
    ui.canvas.text("Height", (head.centre[0], head.y + 8), theme.SMALL - 1, align=0.5, bold=True)
    for y, cell in zip(reversed(range(size)), room.inset(8, 0).rows(size, pitch - 3, 3), strict=True):
        if _chip_with_words(ui, f"Height {y}", cell, str(y), y == work.cursor[Axis.Y]):
            work = work.cursor_along(Axis.Y, y)
    return work


def slice_buttons(ui: Ui, places: dict[int, Point], work: EditState) -> EditState:
    """The first and the last also lead to slices that the map has no room for."""
    for w, (x, y) in places.items():
        cell = Rect(x - 34, y - 11, 68, 22)
        if _chip_with_words(ui, f"Slice {w}", cell, f"Slice {w}", w == work.cursor[Axis.W]):
            work = work.cursor_along(Axis.W, w)
        for side, words in ((-1, "‹"), (1, "›")):  # noqa: RUF001
            if w + side not in places and 0 <= w + side < work.level.stage.size:
                more = Rect(x - 11 + 48 * side, cell.y, 22, 22)
                if _chip_with_words(ui, f"Slice {w + side}", more, words):
                    work = work.cursor_along(Axis.W, w + side)
    return work


def turn_panel(ui: Ui, room: Rect, work: EditState) -> list[Action]:
    """The turns, and under them the cursor's keys. Returns the actions that were clicked."""
    head, room = room.split_top(HEADER_HEIGHT, 0)
    ui.canvas.text("Turn the stage", (head.x + 2, head.y + 8), theme.SMALL - 1, bold=True)
    planes = [plane for plane in PLANES if work.can_turn(Turn(plane, 1))]
    height = min(28, max(22, (room.height - 109) / 6 - 3))
    clicked = []
    *rows, last = room.rows(len(planes) + 1, height, 3)
    for plane, row in zip(planes, rows, strict=True):
        for sign, cell in zip((-1, 1), row.columns(2, 3), strict=True):
            turn = Turn(plane, sign)
            words = f"{'Tip' if turn.tips else 'Turn'} {turn_label(turn)}"
            if _keyed_chip(ui, str(turn), cell, words, TURN_ACTIONS[turn]):
                clicked.append(TURN_ACTIONS[turn])
    if work.turns and _keyed_chip(ui, "Turn back", last, "Turn back", Action.RESTART, True):
        clicked.append(Action.RESTART)
    hints = (
        KeyHint(tuple(DIRECTIONS), "Cursor"),
        KeyHint((Action.CURSOR_DOWN, Action.CURSOR_UP), "Height"),
        KeyHint((Action.CURSOR_KATA, Action.CURSOR_ANA), "Slice"),
        KeyHint((Action.NEXT_BRUSH,), "Brush") if ui.on_pad else KeyHint((Action.ORBIT_DRAG,), "Orbit"),
    )
    fitting = int((room.bottom - last.bottom) // 27) * ui.settings.key_hints
    for number, hint in enumerate(hints[: max(fitting, 0)][::-1]):
        keycaps.draw_hint(ui, hint, (room.x, room.bottom - 13 - 27 * number))
    return clicked


def _keyed_chip(ui: Ui, name: str, cell: Rect, words: str, action: Action, selected: bool = False) -> bool:
    chosen = _chip(ui, name, cell, selected)
    y = cell.centre[1]
    ui.canvas.text(words, (cell.x + 8, y), theme.SMALL - 1)
    ui.canvas.text(
        editor_key(ui, action), (cell.right - 7, y), theme.SMALL - 1, theme.ACCENT, align=1, bold=True
    )
    return chosen
