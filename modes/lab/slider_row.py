"""A row of sliders for a set of sliders, which the keys, the stick and a drag on the pictures also work."""

from game.lab.captions import format_signed
from game.lab.sliders import LIFT, SliderSet
from game.space.axes import Plane
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.layout import CUT_KEYS, TURN_KEYS, DragTracker, keyed_slider

KEY_RATE = 0.35  # of a slider's range in a second
DRAG_LENGTH = 420  # for its whole range
COLD = theme.MUTED.toward(theme.HOVER, 0.5)


def slider_row(ui: Ui, row: Rect, sliders: SliderSet, drag_tracker: DragTracker, pictures: Rect) -> None:
    """A sideways drag works the first slider, and one up or down the second."""
    pull = drag_tracker.drag(ui, pictures)
    count = len(sliders.sliders)
    cells = row.place(min(row.width, 520 * count), row.height).columns(count)
    for number, (slider, cell) in enumerate(zip(sliders.sliders, cells, strict=True)):
        plane = Plane.ZW if slider.name == LIFT else slider.plane
        keys = TURN_KEYS[plane] if plane else CUT_KEYS
        value = sliders.targets[slider.name]
        shown = f"{value:z.0f}°".replace("-", "−") if slider.plane else format_signed(value)
        value = keyed_slider(
            ui, cell, slider.label, value, (slider.low, slider.high, slider.step), shown, *keys
        )
        push = ui.controls.axis(*keys) * KEY_RATE * ui.dt
        if pull and number == min(pull[0], count - 1):
            push += pull[1] / DRAG_LENGTH
        sliders.set(slider, value + push * slider.span)


def closeness_bar(ui: Ui, rect: Rect, closeness: float) -> None:
    word = "Matched" if closeness >= 1 else ("Cold", "Cool", "Warm", "Hot")[int(4 * closeness)]
    colour = theme.GOOD if closeness >= 1 else COLD.toward(theme.ACCENT, closeness)
    label, track = rect.split_left(74)
    ui.canvas.text(word, (label.right, label.centre[1]), theme.SMALL, colour, align=1, bold=True)
    track = track.place(track.width, 8)
    ui.canvas.box(track, theme.RAISED, 4)
    ui.canvas.box(track._replace(width=max(8, track.width * closeness)), colour, 4)
