"""What surrounds the pictures: the heading, the turn buttons, the message line and the toolbar."""

from collections.abc import Mapping
from typing import NamedTuple

from game.controls.actions import Action
from game.controls.buttons import on_pad
from game.puzzle.moves import Turn, counted
from game.puzzle.run import PuzzleRun
from game.puzzle.stage import StageBlock
from game.puzzle.stars import STARS
from game.render.palette import Colour
from game.space.axes import Plane
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.rect import Point, Rect
from modes.puzzle.entry import LevelEntry
from modes.puzzle.keys import TURN_ACTIONS
from modes.puzzle.labels import plane_name

GLASS = Colour(1, 1, 1, 0.09)


class Message(NamedTuple):
    text: str
    colour: Colour = theme.TEXT


def draw_stars(ui: Ui, at: Point, earned: int, size: float) -> None:
    """Centred on `at`."""
    for n in range(STARS):
        colour = theme.ACCENT if n < earned else theme.FAINT
        icons.star(ui.canvas, (at[0] + (n - 1) * 2.3 * size, at[1]), size, colour, filled=n < earned)


def draw_heading(ui: Ui, room: Rect, entry: LevelEntry, run: PuzzleRun) -> None:
    canvas, (turns, steps), par = ui.canvas, run.history.score, run.par
    canvas.text(entry.heading, (room.x, room.y + 10), theme.SMALL, theme.MUTED, fit=room.width)
    size = (
        theme.HEADING + 2 if canvas.width(entry.name, theme.HEADING + 2, True) <= room.width else theme.BODY
    )
    canvas.text(entry.name, (room.x, room.y + 36), size, bold=True, fit=room.width)
    y, tally = room.y + 66, counted(turns, "turn")
    canvas.text(
        tally, (room.x, y), colour=theme.BAD if par is not None and turns > par else theme.ACCENT, bold=True
    )
    target = f"par {par}" if par is not None else "par …" if run.thinking else "no solution"
    after = room.x + canvas.width(tally, bold=True) + 10
    canvas.text(f"{target}  ·  {counted(steps, 'step')}", (after, y), theme.SMALL + 1, theme.MUTED)
    lines = canvas.wrap(entry.level.hint, room.width, theme.SMALL + 1)
    canvas.paragraph("\n".join(lines[:6]), room.split_top(82, 4)[1], theme.SMALL + 1)


def turn_buttons(ui: Ui, room: Rect, run: PuzzleRun, marked: Turn | None) -> tuple[Turn | None, bool]:
    """The turn that is pointed at, if any, and whether it was clicked."""
    stage = run.stage
    planes = [Plane.XW] if stage.flat else [Plane.XW, Plane.ZW, Plane.XZ]
    if not stage.flat and StageBlock.GYRO in stage.blocks:
        planes += [Plane.XY, Plane.YZ, Plane.YW]
    pointed, clicked = None, False
    for plane, row in zip(
        planes,
        room.rows(len(planes), min(34, room.height / 6 - 4) if len(planes) > 3 else 36, 4),
        strict=True,
    ):
        name, buttons = row.split_left(76, 4)
        live = plane in run.options.planes
        ui.canvas.text(
            "spin" if plane is Plane.XZ else "",
            (name.x + 32, name.centre[1]),
            theme.SMALL - 1,
            theme.MUTED,
            align=1,
        )
        plane_name(ui, plane, (name.right - 20, name.centre[1] - 1), theme.BODY + 1, 1 if live else 0.4)
        for sign, cell in zip((-1, 1), buttons.columns(2, 4), strict=True):
            turn = Turn(plane, sign)
            touch = ui.touch(str(turn), cell)
            _turn_button(ui, cell, turn, turn in run.options.turns, touch.lit or turn == marked)
            if touch.lit:
                pointed, clicked = turn, touch.chosen
    return pointed, clicked


def _turn_button(ui: Ui, cell: Rect, turn: Turn, allowed: bool, lit: bool) -> None:
    canvas, y = ui.canvas, cell.centre[1]
    canvas.box(cell, (theme.HOVER if lit else GLASS) if allowed else GLASS.faded(0.3), 8)
    if lit and allowed:
        canvas.box(cell, theme.ACCENT, 8, stroke=2)
    colour = theme.TEXT if allowed else theme.FAINT.faded(0.7)
    canvas.text(
        "+" if turn.sign > 0 else "−", (cell.x + 18, y - 1), theme.HEADING, colour, align=0.5, bold=True
    )
    button = ui.bindings.shown(TURN_ACTIONS[turn], ui.on_pad)
    if button and on_pad(button) == ui.on_pad:
        name = keycaps.button_name(ui, button)
        tone = theme.MUTED if allowed else colour
        canvas.text(
            name, (cell.right - 12, y), theme.SMALL - 1, tone, align=1, bold=True, fit=cell.width - 40
        )


def draw_message(ui: Ui, room: Rect, message: Message) -> None:
    """A long message, such as a mistake in a file, grows upward."""
    size = theme.BODY - 1
    lines = ui.canvas.wrap(message.text, room.width - 40, size)[:5]
    width = max(ui.canvas.width(line, size) for line in lines) + 32
    card = room.place(width, len(lines) * size * theme.LEADING + 11, 0.5, 1)
    ui.canvas.box(card, theme.PANEL, theme.RADIUS)
    ui.canvas.paragraph("\n".join(lines), card.inset(0, 5), size, message.colour, 0.5)


def toolbar(ui: Ui, room: Rect, tools: Mapping[KeyHint, bool]) -> list[Action]:
    """A button for each tool, which is dim unless its value is true. Returns the actions clicked."""
    bare = not ui.settings.key_hints or sum(keycaps.hint_width(ui, hint) + 22 for hint in tools) > room.width
    shown = {
        hint: KeyHint((), hint.label) if bare else hint
        for hint in tools
        if not bare or len(hint.actions) == 1
    }
    widths = [keycaps.hint_width(ui, hint) + 18 for hint in shown.values()]
    x, clicked = room.centre[0] - (sum(widths) + 4 * len(widths)) / 2, []
    for (hint, face), width in zip(shown.items(), widths, strict=True):
        cell = Rect(x, room.y, width, room.height)
        touch = ui.touch(hint.label, cell) if len(hint.actions) == 1 and tools[hint] else None
        ui.canvas.box(cell, theme.RAISED if touch and touch.lit else theme.PANEL.faded(0.75), theme.RADIUS)
        keycaps.draw_hint(ui, face, (x + 6 + 2 * bare, cell.centre[1]))
        if not tools[hint]:
            ui.canvas.box(cell, theme.PANEL.faded(0.62), theme.RADIUS)
        if touch and touch.chosen:
            clicked.append(hint.actions[0])
        x += width + 4
    return clicked
