"""The widgets. Each draws itself and returns what the player did with it.

The focus knows a widget by its `name`, or else by its label. Code that asks about one gives it a name.
"""

import math
from collections.abc import Sequence
from typing import TypeVar

from game.controls.actions import Action
from game.ui import icons, theme
from game.ui.frame import Interaction, Ui
from game.ui.rect import Rect

PAD = 16

T = TypeVar("T")


def panel(ui: Ui, rect: Rect) -> None:
    ui.canvas.box(rect, theme.PANEL, theme.RADIUS + 4)


def dialog(ui: Ui, width: float, height: float, title: str, subtitle: str = "", down: float = 0.5) -> Rect:
    """A titled panel, by default in the middle of the screen. Returns the room under the title."""
    room = ui.area.inset(12)
    rect = room.place(min(width, room.width), min(height, room.height), 0.5, down)
    ui.canvas.box(rect, theme.PANEL._replace(alpha=0.97), theme.RADIUS + 8)
    head, body = rect.inset(28, 22).split_top(theme.TITLE + 6)
    ui.canvas.text(title, (head.x, head.centre[1]), theme.TITLE - 4, bold=True, fit=head.width)
    if subtitle:
        _, body = body.split_top(ui.canvas.paragraph(subtitle, body, theme.BODY - 1, theme.MUTED), 14)
    return body


def heading(ui: Ui, rect: Rect, text: str) -> Rect:
    """A quiet title over a group of widgets. Returns the room under it."""
    head, rest = rect.split_top(22, 6)
    ui.canvas.text(text, (head.x + 2, head.centre[1]), theme.SMALL, theme.MUTED, bold=True)
    return rest


def blank_button(
    ui: Ui, name: str, rect: Rect, adjustable: bool = False, selected: bool = False
) -> Interaction:
    """A button with nothing on it, for screens that draw their own contents on it."""
    state = ui.interact(name, rect, adjustable)
    ui.canvas.box(rect, theme.HOVER if state.lit or selected else theme.RAISED, theme.RADIUS)
    if state.lit:
        ui.canvas.box(rect, theme.ACCENT, theme.RADIUS, stroke=2)
    return state


def button(
    ui: Ui,
    rect: Rect,
    label: str,
    detail: str | None = None,
    *,
    name: str | None = None,
    selected: bool = False,
    enabled: bool = True,
    stacked: bool = False,
) -> bool:
    """Draw a button, and say whether it was chosen.

    With a `detail`, even an empty one, the label is on the left. If the button is tall or `stacked`, the
    label is above.
    """
    canvas, (x, y) = ui.canvas, rect.centre
    if enabled:
        chosen = blank_button(ui, name or label, rect, selected=selected).chosen
    else:
        chosen = False
        canvas.box(rect, theme.RAISED.faded(0.45), theme.RADIUS)
    colour = theme.FAINT if not enabled else theme.ACCENT if selected else theme.TEXT
    size = theme.BODY if rect.height >= 36 else theme.SMALL
    inner = rect.inset(PAD, 0)
    if detail is None:
        canvas.text(label, (x, y), size, colour, align=0.5, bold=True, fit=rect.width - 8)
    elif (stacked or rect.height >= 54) and detail:
        canvas.text(label, (inner.x, y - 10), size + 1, colour, bold=True, fit=inner.width)
        canvas.text(detail, (inner.x, y + 12), theme.SMALL, theme.MUTED, fit=inner.width)
    else:
        taken = min(canvas.width(detail, theme.SMALL), inner.width * 0.6)
        canvas.text(label, (inner.x, y), size, colour, bold=True, fit=inner.width - taken - 4)
        canvas.text(detail, (inner.right, y), theme.SMALL, theme.MUTED, align=1, fit=taken + 1)
    return chosen


def main_button(ui: Ui, rect: Rect, label: str, detail: str) -> bool:
    """The one obvious thing to do on a screen."""
    state = ui.interact(label, rect)
    inner = rect.inset(PAD + 4, 0)
    y = rect.centre[1]
    ui.canvas.box(rect, theme.ACCENT.toward(theme.NIGHT, 0 if state.lit else 0.14), theme.RADIUS)
    if state.lit:
        ui.canvas.box(rect.inset(-4), theme.TEXT, theme.RADIUS + 4, stroke=2)
    words = inner.width - 36
    ui.canvas.text(label, (inner.x, y - 12), theme.HEADING, theme.NIGHT, bold=True, fit=words)
    ui.canvas.text(detail, (inner.x, y + 15), theme.BODY - 1, theme.NIGHT, fit=words)
    icons.play(ui.canvas, (inner.right - 14, y), 12, theme.NIGHT)
    return state.chosen


def label(ui: Ui, rect: Rect, title: str, detail: str) -> None:
    """Two lines that name what the buttons beside them act on."""
    inner = rect.inset(12, 0)
    y = rect.centre[1]
    ui.canvas.box(rect, theme.RAISED.faded(0.45), theme.RADIUS)
    ui.canvas.text(title, (inner.x, y - 10), bold=True, fit=inner.width)
    ui.canvas.text(detail, (inner.x, y + 11), theme.SMALL - 1, theme.MUTED, fit=inner.width)


def _labelled_row(
    ui: Ui, rect: Rect, label: str, adjustable: bool, share: float = 0.5, name: str | None = None
) -> tuple[Interaction, Rect]:
    """A blank button with its label on the left. Returns the `share` of it that is left for the value."""
    state = blank_button(ui, name or label, rect, adjustable)
    inner = rect.inset(PAD, 0)
    ui.canvas.text(label, (inner.x, rect.centre[1]), theme.BODY - 1, fit=inner.width * (1 - share))
    return state, inner.place(inner.width * share, rect.height, 1)


def toggle(ui: Ui, rect: Rect, label: str, on: bool) -> bool:
    state, room = _labelled_row(ui, rect, label, adjustable=False, share=42 / (rect.width - 2 * PAD))
    on ^= state.chosen
    track = room.place(40, 22, 1)
    ui.canvas.box(track, theme.ACCENT if on else theme.NIGHT, 11)
    knob = (track.right - 11 if on else track.x + 11, track.centre[1])
    ui.canvas.circle(knob, 8, theme.NIGHT if on else theme.MUTED)
    return on


def slider(
    ui: Ui, rect: Rect, label: str, value: float, span: tuple[float, float, float], shown: str
) -> float:
    """`span` is the least value, the greatest and the step."""
    low, high, step = span
    state, room = _labelled_row(ui, rect, label, adjustable=True, share=0.62)
    track = room.place(room.width - 62, 6, 0)
    wanted = value + state.nudge * step
    if state.dragged and ui.pointer and (ui.pointer[0] > track.x - PAD or value <= low + step):
        wanted = low + (ui.pointer[0] - track.x) / track.width * (high - low)
    if wanted != value:
        value = round(min(max(low + round((wanted - low) / step) * step, low), high), 6)
    filled = track._replace(width=track.width * min(max((value - low) / (high - low), 0), 1))
    ui.canvas.box(track, theme.NIGHT, 3)
    ui.canvas.box(filled, theme.ACCENT, 3)
    ui.canvas.circle((filled.right, track.centre[1]), 8, theme.TEXT)
    ui.canvas.text(shown, (room.right, rect.centre[1]), theme.SMALL, theme.MUTED, align=1)
    return value


def stepper(ui: Ui, rect: Rect, label: str, options: Sequence[str], index: int, share: float = 0.55) -> int:
    """One of `options`, between two arrows. Returns the new index."""
    state, room = _labelled_row(ui, rect, label, adjustable=True, share=share)
    back = ui.clicked and ui.pointer is not None and room.x - PAD < ui.pointer[0] < room.centre[0]
    if state.chosen:
        index += -1 if back else 1
    index = (index + state.nudge) % len(options)
    y = rect.centre[1]
    icons.chevron(ui.canvas, (room.x + 5, y), (-1, 0), 6, theme.MUTED)
    icons.chevron(ui.canvas, (room.right - 5, y), (1, 0), 6, theme.MUTED)
    ui.canvas.text(options[index], room.centre, theme.BODY - 1, align=0.5, bold=True, fit=room.width - 28)
    return index


def text_field(
    ui: Ui, rect: Rect, label: str, text: str, limit: int, share: float = 0.7, name: str | None = None
) -> str:
    """Takes what is typed while it has the focus. Typing replaces text that is selected."""
    name = name or label
    keeps_arrows = ui.is_selected(name) and bool(text) and not ui.on_pad
    state, room = _labelled_row(ui, rect, label, adjustable=keeps_arrows, share=share, name=name)
    ui.take_typing(name)
    raw = ui.controls.raw
    if state.lit:
        erased = (*raw.presses, *raw.repeats).count("backspace")
        if ui.pressed(Action.SELECT_ALL):
            ui.select(name, True)
        if ui.is_selected(name) and (erased or raw.text or "delete" in raw.presses):
            text = ""
        if not text or state.nudge or "end" in raw.presses:
            ui.select(name, False)
        elif state.chosen and ui.clicked:
            ui.click_field(name)
        text = (text[: max(0, len(text) - erased)] + raw.text)[:limit]
    well = room.inset(0, 6)
    ui.canvas.box(well, theme.NIGHT, 6)
    tail = text
    while ui.canvas.width(tail) > well.width - 22:
        tail = tail[1:]
    if state.lit and ui.is_selected(name):
        ui.canvas.box(
            Rect(well.x + 8, well.y + 4, ui.canvas.width(tail) + 4, well.height - 8), theme.SELECTION, 3
        )
    ui.canvas.text(tail, (well.x + 10, well.centre[1]))
    if state.lit and not ui.is_selected(name):
        ui.canvas.box(
            Rect(well.x + 11 + ui.canvas.width(tail), well.y + 6, 2, well.height - 12), theme.ACCENT
        )
    return text


def number_field(ui: Ui, rect: Rect, label: str, number: int, share: float = 0.55) -> int:
    """A whole number of up to nine digits."""
    typed = text_field(ui, rect, label, str(number), 10, share)
    return int("".join(digit for digit in typed if digit in "0123456789").lstrip("0")[:9] or 0)


def tabs(ui: Ui, rect: Rect, labels: Sequence[str], index: int) -> int:
    ui.focus_on(ui.focus or f"tab {labels[index]}")
    widths = [ui.canvas.width(label, theme.SMALL, bold=True) for label in labels]
    padding = (rect.width - sum(widths) - 6 * (len(labels) - 1)) / len(labels)
    for number, (label, width) in enumerate(zip(labels, widths, strict=True)):
        cell, rect = rect.split_left(width + padding, 6)
        if button(ui, cell, label, name=f"tab {label}", selected=number == index):
            index = number
    return index


def pager(ui: Ui, rect: Rect, page: int, items: int, per_page: int) -> int:
    """Turns the pages of a long list, also by the wheel. Shows nothing where there is one page."""
    pages = math.ceil(items / per_page)
    if pages <= 1:
        return 0
    page += ui.pressed(Action.PAGE_ON) - ui.pressed(Action.PAGE_BACK)
    for direction, cell in (
        (-1, rect.place(rect.height, rect.height, 0)),
        (1, rect.place(rect.height, rect.height, 1)),
    ):
        page += direction * blank_button(ui, "Next page" if direction > 0 else "Previous page", cell).chosen
        icons.chevron(ui.canvas, cell.centre, (direction, 0), 6, theme.TEXT)
    page %= pages
    ui.canvas.text(f"{page + 1} of {pages}", rect.centre, theme.SMALL, theme.MUTED, align=0.5)
    return page


def paged(
    ui: Ui, room: Rect, corner: Rect, items: Sequence[T], page: int, height: float, gap: float = 6
) -> tuple[list[tuple[T, Rect]], int]:
    """The items that fit `room`, each with its row; and the page, which a pager in `corner` turns."""
    count = max(1, int((room.height + gap) / (height + gap)))
    return paged_cells(ui, room.rows(count, height, gap), corner, items, page)


def paged_cells(
    ui: Ui, cells: Sequence[Rect], corner: Rect, items: Sequence[T], page: int
) -> tuple[list[tuple[T, Rect]], int]:
    """As `paged`, for a page of any layout."""
    page = pager(ui, corner, page, len(items), len(cells))
    return list(zip(items[page * len(cells) :], cells, strict=False)), page


def progress_bar(ui: Ui, rect: Rect, fraction: float) -> None:
    ui.canvas.box(rect, theme.RAISED, rect.height / 2)
    filled = rect._replace(width=max(rect.height, rect.width * fraction))
    ui.canvas.box(filled, theme.ACCENT, rect.height / 2)


def even_lines(ui: Ui, text: str, width: float, size: float) -> list[str]:
    """Lines of even length read better than a full one and a stray word."""
    canvas = ui.canvas
    lines = []
    for part in text.splitlines():
        full = canvas.wrap(part, width, size) or [""]
        even = canvas.wrap(part, min(canvas.width(part, size) / len(full) + 3 * size, width), size)
        lines += even if len(even) == len(full) else full
    return lines
