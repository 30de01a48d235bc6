"""Showing the player which button does what, as it is bound now and on the device in use."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

from game.controls.actions import Action
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect

HEIGHT = 24
ARROWS = {"arrow_up": (0, -1), "arrow_down": (0, 1), "arrow_left": (-1, 0), "arrow_right": (1, 0)}
NAMES = {
    **{"escape": "Esc", "lshift": "Shift", "rshift": "Right Shift", "lalt": "Alt", "ralt": "Right Alt"},
    **{"lcontrol": "Ctrl", "rcontrol": "Right Ctrl", "page_up": "PgUp", "page_down": "PgDn"},
    **{"mouse1": "Click", "mouse2": "Middle click", "mouse3": "Right mouse"},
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


def button_name(ui: Ui, button: str | None) -> str:
    if button is None:
        return "unbound"
    if len(button) == 1:
        return (ui.layout.get(button) or button).upper()
    return (
        NAMES.get(button)
        or button.replace("control+", "cmd+" if sys.platform == "darwin" else "ctrl+")
        .replace("_", " ")
        .title()
    )


def key_name(ui: Ui, action: Action) -> str:
    """The action's button, for use in a sentence."""
    return button_name(ui, ui.bindings.shown(action, ui.on_pad))


def _caps(ui: Ui, actions: Sequence[Action]) -> list[tuple[str, float]]:
    """Each cap's text, or its arrow key, with its width. All ways of one stick share a cap."""
    buttons = [ui.bindings.shown(action, ui.on_pad) for action in actions]
    names = [button if button in ARROWS else button_name(ui, button) for button in buttons]
    if len(names) > 1 and all(name.startswith("Shift+Arrow") for name in names):
        names = ["Shift+arrows"]
    elif len(names) > 1 and len(whole := {name.split()[0] for name in names}) == 1:
        names = list(whole)
    return [
        (name, HEIGHT if name in ARROWS else max(HEIGHT, ui.canvas.width(name, theme.SMALL - 1, True) + 14))
        for name in names
    ]


def hint_width(ui: Ui, hint: KeyHint) -> float:
    label = ui.canvas.width(hint.label, theme.SMALL) + 5 if hint.label else -3
    return sum(width + 3 for _, width in _caps(ui, hint.actions)) + label


def draw_hint(ui: Ui, hint: KeyHint, at: Point, align: float = 0) -> None:
    """Key caps and then a label, centred on `at` in height."""
    x, y = at[0] - align * hint_width(ui, hint), at[1]
    for name, width in _caps(ui, hint.actions):
        cap = Rect(x, y - HEIGHT / 2, width, HEIGHT)
        ui.canvas.box(cap, theme.KEYCAP, 6)
        if name in ARROWS:
            icons.arrow(ui.canvas, cap.centre, ARROWS[name], 5.5, theme.TEXT)
        else:
            ui.canvas.text(name, cap.centre, theme.SMALL - 1, align=0.5, bold=True)
        x += width + 3
    ui.canvas.text(hint.label, (x + 5, y), theme.SMALL, theme.TEXT)


def hint_bar(ui: Ui, hints: tuple[KeyHint, ...], within: Rect) -> None:
    """Hints in pills, centred along the bottom of `within`, on as many lines as they need."""
    space, pitch = 14, HEIGHT + 16

    def draw() -> None:
        lines: list[list[tuple[KeyHint, float]]] = [[]]
        widths = [hint_width(ui, hint) + space for hint in hints]
        even = sum(widths) / math.ceil(sum(widths) / within.width)
        for hint, width in zip(hints, widths, strict=True):
            filled = sum(taken for _, taken in lines[-1])
            if filled and (filled + width > within.width or filled > even):
                lines.append([])
            lines[-1].append((hint, width))
        for number, line in enumerate(reversed(lines)):
            pill = within.place(sum(taken for _, taken in line) + 2, HEIGHT + 12, 0.5, 1)
            pill = pill._replace(y=pill.y - number * pitch)
            ui.canvas.box(pill, theme.PANEL, theme.RADIUS)
            x = pill.x + 8
            for hint, width in line:
                draw_hint(ui, hint, (x, pill.centre[1]))
                x += width

    if hints:
        ui.canvas.remember((hints, within, ui.key_names), draw)
