"""What surrounds the pictures: the heading, the message line and the toolbar."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from game.controls.actions import Action
from game.puzzle.moves import counted
from game.puzzle.run import PuzzleRun
from game.puzzle.stars import STARS
from game.render.palette import Colour
from game.render.stage.pieces import GEM
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.rect import Point, Rect
from modes.puzzle.entry import LevelEntry
from modes.puzzle.layout import PuzzleLayout

TRANSLUCENT_WHITE = Colour(1, 1, 1, 0.09)
TOOL_BACKING = theme.PANEL.faded(0.6)  # the stage and its clouds may be as light as the words
SOFT_TEXT = theme.TEXT.faded(0.75)  # grey would be lost against a coloured sky
GEM_TEXT = GEM[1].toward(theme.TEXT, 0.4)


class Message(NamedTuple):
    text: str
    colour: Colour = theme.TEXT


def draw_stars(ui: Ui, at: Point, earned: int, size: float) -> None:
    """Draw the row of stars, centred on `at`."""
    for n in range(STARS):
        colour = theme.ACCENT if n < earned else theme.MUTED
        icons.star(ui.canvas, (at[0] + (n - 1) * 2.3 * size, at[1]), size, colour, filled=n < earned)


def draw_heading(ui: Ui, layout: PuzzleLayout, entry: LevelEntry, run: PuzzleRun) -> None:
    """The level's name and the score; and under them its caption, and its clue once that is given."""
    canvas = ui.canvas
    turns, steps = run.history.score
    par = run.par
    tally = counted(turns, "turn")
    unknown = "par …" if run.computing_par else "no solution" if run.unsolvable else "par unknown"
    rest = f"{unknown if par is None else f'par {par}'}  ·  {counted(steps, 'step')}"
    name = entry.short_name or entry.name
    x, y, width, _ = layout.title
    size = theme.HEADING + 4 if canvas.width(name, theme.HEADING + 4, True) <= width else theme.BODY
    canvas.text(name, (x, y + 18), size, bold=True, fit=width)
    over = par is not None and turns > par
    canvas.text(tally, (x, y + 45), theme.SMALL + 1, theme.BAD if over else theme.ACCENT, bold=True)
    canvas.text(rest, (x + canvas.width(tally, theme.SMALL + 1, True) + 9, y + 45), theme.SMALL, SOFT_TEXT)
    gems = len(run.stage.gems)
    gems_needed = f"Needs {counted(gems, 'gem')} to open the goal." if gems else ""
    caption = [(entry.heading, SOFT_TEXT), (entry.level.hint, theme.TEXT), (gems_needed, GEM_TEXT)]
    map_fills_screen = layout.map is not None and layout.stage is None
    paragraphs = (*([] if map_fills_screen else caption), (run.clue, theme.ACCENT))
    canvas.draw_cached((paragraphs, layout.notes), lambda: _draw_notes(ui, layout.notes, paragraphs))


def _draw_notes(ui: Ui, room: Rect, paragraphs: Sequence[tuple[str, Colour]]) -> None:
    """Draw them in the largest type at which they fit."""
    for size in (theme.SMALL, theme.SMALL - 1, theme.SMALL - 3):
        wrapped = [(ui.canvas.wrap(text, room.width, size), colour) for text, colour in paragraphs if text]
        lines_left = int((room.height - 6 * len(wrapped)) / size / theme.LEADING)
        if sum(len(lines) for lines, _ in wrapped) <= lines_left:
            break
    for lines, colour in wrapped:
        shown = lines[: max(lines_left, 0)]
        lines_left -= len(shown)
        room = room.split_top(ui.canvas.paragraph("\n".join(shown), room, size, colour), 6)[1]


def draw_message(ui: Ui, room: Rect, message: Message) -> None:
    """A long message, such as a mistake in a file, grows upward."""
    size = theme.BODY - 1
    lines = ui.canvas.wrap(message.text, room.width - 40, size)[:5]
    width = max(ui.canvas.width(line, size) for line in lines) + 32
    card = room.place(width, len(lines) * size * theme.LEADING + 11, 0.5, 1)
    ui.canvas.box(card, theme.PANEL.faded(0.85), theme.RADIUS)
    ui.canvas.paragraph("\n".join(lines), card.inset(0, 5), size, message.colour, 0.5)


class Toolbar:
    """A row of buttons, which is laid out again only when it changes."""

    def __init__(self, align: float = 0.5) -> None:
        self._align = align  # 0 is flush left, and 1 flush right
        self._key: object = None
        self._buttons: list[tuple[KeyHint, KeyHint, Rect]] = []

    def draw(self, ui: Ui, room: Rect, tools: Mapping[Action, tuple[str, bool]]) -> list[Action]:
        """Each tool has a label, and is dim unless its value is true. Returns the actions clicked."""
        offered = [action for action in tools if not ui.on_pad or ui.button_for(action)]
        hints = [KeyHint((action,), tools[action][0]) for action in offered]
        names = ui.key_names
        if self._key != (key := (hints, room, names, ui.settings.key_hints, ui.canvas.scale)):
            self._key = key
            self._buttons = _lay_out_tools(ui, room, hints, self._align)
        clicked = []
        states = []
        for hint, _, cell in self._buttons:
            (action,) = hint.actions
            enabled = tools[hint.actions[0]][1]
            touch = ui.interact(hint.label, cell) if enabled else None
            states.append((enabled, bool(touch and touch.lit)))
            if touch and touch.chosen:
                clicked.append(action)
        ui.canvas.draw_cached((*self._buttons, *states, names), lambda: self._draw(ui, states))
        return clicked

    def _draw(self, ui: Ui, states: list[tuple[bool, bool]]) -> None:
        for (_, face, cell), (enabled, lit) in zip(self._buttons, states, strict=True):
            ui.canvas.box(cell, theme.HOVER if lit else TOOL_BACKING, theme.RADIUS)
            if enabled:
                keycaps.draw_hint(ui, face, (cell.x + (6 if face.actions else 8), cell.centre[1]))
            else:
                words = "  ".join([*(keycaps.key_name(ui, action) for action in face.actions), face.label])
                ui.canvas.text(words, cell.centre, theme.SMALL, theme.TEXT.faded(0.55), align=0.5)


def _lay_out_tools(
    ui: Ui, room: Rect, hints: list[KeyHint], align: float
) -> list[tuple[KeyHint, KeyHint, Rect]]:
    """Each tool, its face and its place. The keys are left off where they would not fit."""
    bare = not ui.settings.key_hints or sum(keycaps.hint_width(ui, hint) + 22 for hint in hints) > room.width
    faces = [KeyHint((), hint.label) if bare else hint for hint in hints]
    widths = [keycaps.hint_width(ui, face) + 18 for face in faces]
    lefts = accumulate(
        (width + 4 for width in widths), initial=room.x + align * (room.width - sum(widths) - 4 * len(widths))
    )
    return [
        (hint, face, Rect(x, room.y, width, room.height))
        for hint, face, x, width in zip(hints, faces, lefts, widths, strict=False)
    ]
