"""Showing the player which button does what, as it is bound now and on the device in use."""

import math
import re
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.controls.actions import Action
from game.controls.placeholders import PLACEHOLDER, action_named
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect

CAP_HEIGHT = 24
HINT_SPACE = 14
HINT_LINE_PITCH = CAP_HEIGHT + 16
ARROW_WIDTH = 14
ARROW_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ARROW_DIRECTIONS |= {"y+": (0, -1), "y-": (0, 1), "x-": (-1, 0), "x+": (1, 0)}  # of a stick
# With no buttons of their own, these turns are made by looking, while the turn into w is held.
INTO_W = {
    Action.XW_MINUS: Action.LOOK_LEFT,
    Action.XW_PLUS: Action.LOOK_RIGHT,
    Action.ZW_MINUS: Action.LOOK_DOWN,
    Action.ZW_PLUS: Action.LOOK_UP,
}
BUTTON_NAMES = {
    **{"escape": "Esc", "lshift": "Shift", "rshift": "Right Shift", "lalt": "Alt", "ralt": "Right Alt"},
    **{"lcontrol": "Ctrl", "rcontrol": "Right Ctrl", "page_up": "PgUp", "page_down": "PgDn"},
    **{"mouse1": "Left click", "mouse2": "Middle click", "mouse3": "Right click"},
    **{"wheel_up": "Wheel up", "wheel_down": "Wheel down"},
    **{f"pad_face_{letter}": f"Pad {letter.upper()}" for letter in "abxy"},
    **{"pad_lshoulder": "LB", "pad_rshoulder": "RB", "pad_ltrigger": "LT", "pad_rtrigger": "RT"},
    **{"pad_lstick": "L-stick in", "pad_rstick": "R-stick in", "pad_back": "Select", "pad_start": "Start"},
    **{f"pad_dpad_{direction}": f"D-pad {direction}" for direction in ("up", "down", "left", "right")},
    **{
        f"pad_{side}_{half}": f"{side[0].upper()}-stick {direction}"
        for side in ("left", "right")
        for half, direction in (("x-", "left"), ("x+", "right"), ("y-", "down"), ("y+", "up"))
    },
}


class KeyHint(NamedTuple):
    actions: tuple[Action, ...]
    label: str


class KeyCap(NamedTuple):
    text: str
    arrows: tuple[Point, ...]  # their directions; they come after the text


class CapsInText:
    """Keys within a sentence. Each has a placeholder as wide as its cap, which wraps as one word."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def placeholder(self, name: str) -> str:
        word = f"¦¦{name.replace(' ', '·')}¦"
        self._names[word] = name
        return word

    def draw(self, ui: Ui, line: str, centre: Point, size: float, opacity: float) -> None:
        canvas = ui.canvas
        ink = theme.TEXT.faded(opacity)
        x, y = centre[0] - canvas.width(line, size) / 2, centre[1]
        for piece in re.split(r"(¦¦\S+?¦)", line):
            room = Rect(x, y - size / 2 - 2, canvas.width(piece, size), size + 4)
            if name := self._names.get(piece):
                canvas.box(room.place(max(room.width, size + 2), room.height), theme.KEYCAP.faded(opacity), 5)
                canvas.text(name, room.centre, size - 2, ink, align=0.5, bold=True)
            elif words := piece.strip():
                canvas.text(words, (x + canvas.width(piece[: piece.index(words)], size), y), size, ink)
            x = room.right


def button_name(ui: Ui, button: str | None) -> str:
    if button is None:
        return "unbound"
    if len(button) == 1:
        return (ui.layout.get(button) or button).upper()
    return (
        BUTTON_NAMES.get(button)
        or button.replace("control+", "cmd+" if sys.platform == "darwin" else "ctrl+")
        .replace("_", " ")
        .title()
    )


def buttons_for(ui: Ui, action: Action) -> list[str]:
    """What to hold and press for it, on the device in use. Empty if that device cannot do it."""
    if button := ui.button_for(action):
        return [button]
    if action not in INTO_W:
        return []
    held, pressed = ui.button_for(Action.LOOK_INTO_W), ui.button_for(INTO_W[action])
    return [held, pressed] if held and pressed else []


def key_name(ui: Ui, action: Action) -> str:
    """The action's button, for use in a sentence."""
    names = [button_name(ui, button) for button in buttons_for(ui, action)]
    return " + ".join(names) or button_name(ui, ui.bindings.button_to_show(action, ui.on_pad))


def _cap(ui: Ui, button: str) -> KeyCap:
    """An arrow key, or one direction of the wheel, a stick or the D-pad, is drawn as an arrow."""
    name = button_name(ui, button)
    found = re.search(r"(arrow_|wheel_|dpad_|pad_left_|pad_right_)(\w+[+-]?)$", button)
    if not (found and found[2] in ARROW_DIRECTIONS):
        return KeyCap(name, ())
    device = name.rpartition(" ")[0].removesuffix("Arrow")
    return KeyCap(device, (ARROW_DIRECTIONS[found[2]],))


def _caps(ui: Ui, actions: Sequence[Action]) -> list[tuple[KeyCap, float]]:
    """Each cap with its width. All directions of one stick share a cap."""
    buttons = dict.fromkeys(button for action in actions for button in buttons_for(ui, action))
    caps: list[KeyCap] = []
    for cap in (_cap(ui, button) for button in buttons):
        if caps and cap.arrows and cap.text and cap.text == caps[-1].text:
            cap = KeyCap(cap.text, caps.pop().arrows + cap.arrows)
        if len(set(cap.arrows)) == len(set(ARROW_DIRECTIONS.values())):  # all four need no arrows drawn
            cap = KeyCap(cap.text.replace("Shift+", "Shift+arrows"), ())
        caps.append(cap)
    widths = (
        ui.canvas.width(cap.text, theme.SMALL - 1, True) + ARROW_WIDTH * len(cap.arrows) for cap in caps
    )
    return [
        (cap, max(CAP_HEIGHT, width + (10 if cap.arrows else 14)))
        for cap, width in zip(caps, widths, strict=True)
    ]


def hint_width(ui: Ui, hint: KeyHint) -> float:
    label = ui.canvas.width(hint.label, theme.SMALL) + 5 if hint.label else -3
    return sum(width + 3 for _, width in _caps(ui, hint.actions)) + label


def draw_hint(ui: Ui, hint: KeyHint, at: Point, align: float = 0) -> None:
    """Key caps and then a label, centred on `at` in height."""
    x, y = at[0] - align * hint_width(ui, hint), at[1]
    for (text, arrows), width in _caps(ui, hint.actions):
        ui.canvas.box(Rect(x, y - CAP_HEIGHT / 2, width, CAP_HEIGHT), theme.KEYCAP, 6)
        ui.canvas.text(
            text, (x + (width - ARROW_WIDTH * len(arrows)) / 2, y), theme.SMALL - 1, align=0.5, bold=True
        )
        for number, arrow in enumerate(reversed(arrows)):
            middle = x + width - (3 if text else 5) - ARROW_WIDTH * (number + 0.5)
            icons.arrow(ui.canvas, (middle, y), arrow, 4.5 if text else 5.5, theme.TEXT)
        x += width + 3
    ui.canvas.text(hint.label, (x + 5, y), theme.SMALL, theme.TEXT)


def _hint_lines(ui: Ui, hints: tuple[KeyHint, ...], width: float) -> list[list[tuple[KeyHint, float]]]:
    """Each hint with its width, in lines of about even length."""
    lines: list[list[tuple[KeyHint, float]]] = [[]]
    widths = [hint_width(ui, hint) + HINT_SPACE for hint in hints]
    even = sum(widths) / math.ceil(sum(widths) / width)
    for hint, needed in zip(hints, widths, strict=True):
        filled = sum(taken for _, taken in lines[-1])
        if filled and (filled + needed > width or filled > even):
            lines.append([])
        lines[-1].append((hint, needed))
    return lines


def hint_bar_height(ui: Ui, hints: tuple[KeyHint, ...], width: float) -> float:
    return HINT_LINE_PITCH * len(_hint_lines(ui, hints, width))


def hint_bar(ui: Ui, hints: tuple[KeyHint, ...], within: Rect) -> None:
    """Hints in pills, centred along the bottom of `within`, on as many lines as they need."""

    def draw() -> None:
        for number, line in enumerate(reversed(_hint_lines(ui, hints, within.width))):
            pill = within.place(sum(taken for _, taken in line) + 2, CAP_HEIGHT + 12, 0.5, 1)
            pill = pill._replace(y=pill.y - number * HINT_LINE_PITCH)
            ui.canvas.box(pill, theme.PANEL, theme.RADIUS)
            x = pill.x + 8
            for hint, width in line:
                draw_hint(ui, hint, (x, pill.centre[1]))
                x += width

    if hints:
        ui.canvas.draw_cached((hints, within, ui.key_names), draw)


def fill_in_keys(ui: Ui, text: str, wrap: Callable[[str], str] = str) -> str:
    """Fill in the key of each action named as `{ANA}`. All other braces stay as they are."""

    def fill(found: re.Match[str]) -> str:
        if not (action := action_named(found[1])):
            return found[0]
        if ui.on_pad and not buttons_for(ui, action):
            return f"“{action.label}” ({key_name(ui, Action.PAUSE)}, More actions)"
        return wrap(key_name(ui, action))

    return PLACEHOLDER.sub(fill, text)
