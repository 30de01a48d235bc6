"""A row of sliders for a set of knobs, which the keys, the stick and a drag on the pictures also work."""

from game.lab.knobs import LIFT, Knobs
from game.lab.words import signed
from game.space.axes import Plane
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.layout import CUT_KEYS, TURN_KEYS, Grip, keyed_slider

KEY_RATE = 0.35  # of a knob's range in a second
DRAG_LENGTH = 420  # for its whole range
COLD = theme.MUTED.toward(theme.HOVER, 0.5)


def knob_row(ui: Ui, row: Rect, knobs: Knobs, grip: Grip, pictures: Rect) -> None:
    """A sideways drag works the first knob, and one up or down the second."""
    pull, count = grip.pull(ui, pictures), len(knobs.knobs)
    cells = row.place(min(row.width, 520 * count), row.height).columns(count)
    for number, (knob, cell) in enumerate(zip(knobs.knobs, cells, strict=True)):
        plane = Plane.ZW if knob.name == LIFT else knob.plane
        keys, value = TURN_KEYS[plane] if plane else CUT_KEYS, knobs.wanted[knob.name]
        shown = f"{value:z.0f}°".replace("-", "−") if knob.plane else signed(value)
        value = keyed_slider(ui, cell, knob.name, value, (knob.low, knob.high, knob.step), shown, *keys)
        push = ui.controls.axis(*keys) * KEY_RATE * ui.dt
        if pull and number == min(pull[0], count - 1):
            push += pull[1] / DRAG_LENGTH
        knobs.set(knob, value + push * knob.span)


def warmth_bar(ui: Ui, rect: Rect, warmth: float) -> None:
    word = "Matched" if warmth >= 1 else ("Cold", "Cool", "Warm", "Hot")[int(4 * warmth)]
    colour = theme.GOOD if warmth >= 1 else COLD.toward(theme.ACCENT, warmth)
    label, track = rect.split_left(74)
    ui.canvas.text(word, (label.right, label.centre[1]), theme.SMALL, colour, align=1, bold=True)
    track = track.place(track.width, 8)
    ui.canvas.box(track, theme.RAISED, 4)
    ui.canvas.box(track._replace(width=max(8, track.width * warmth)), colour, 4)
