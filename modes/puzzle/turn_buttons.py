"""The turn buttons. Each shows its key, the stage's colours as it would leave them, and what becomes what."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.puzzle.moves import Turn
from game.puzzle.run import PuzzleRun
from game.puzzle.stage import Stage, StageBlock
from game.render.palette import Colour
from game.space.axes import Axis, Face, Plane
from game.space.rotations import quarter_turn
from game.ui import icons, keycaps, theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle.camera import StageCamera
from modes.puzzle.compass import arrows, on_screen
from modes.puzzle.keys import DIRECTIONS, TURN_ACTIONS, turn_label

HEADING = "Turns: this way now = that way after"
MAX_ROW_HEIGHT = 43
ROW_GAP = 4
HEADER_HEIGHT = 20
FACE_NAMES = {Face.PLUS_Y: "sky", Face.MINUS_Y: "floor", Face.ANA: "ana", Face.KATA: "kata"}
PANEL_COLOUR = theme.PANEL.faded(0.75)
KEYCAP_SIZE = 15


def planes_in(stage: Stage) -> list[Plane]:
    """Those in which some block of the stage allows a turn."""
    if stage.flat:
        return [Plane.XW]
    tips = [Plane.XY, Plane.YZ, Plane.YW] if StageBlock.GYRO in stage.blocks else []
    return [Plane.XW, Plane.ZW, *tips, Plane.XZ]


def carried(turn: Turn, face: Face, backward: bool = False) -> Face:
    """The direction that `face` becomes, or going `backward` the one that becomes it."""
    matrix = quarter_turn(turn.plane, -turn.sign if backward else turn.sign)
    axis = int(np.abs(matrix[:, face.axis]).argmax())
    return Face.of(axis, face.sign * matrix[axis, face.axis])


def changes(turn: Turn) -> list[tuple[Face, Face]]:
    """What becomes what, the change that matters most first."""
    first, second = turn.plane.value
    if turn.tips:
        sources = [carried(turn, Face.MINUS_Y, backward=True), Face.PLUS_Y]
    else:
        sources = [Face.of(second, 1), Face.of(first, 1)]
    return [(face, carried(turn, face)) for face in sources]


def turn_buttons(
    ui: Ui, room: Rect, run: PuzzleRun, camera: StageCamera, colours: list[Colour], marked: Turn | None
) -> tuple[Turn | None, bool]:
    """The turn that is pointed at, if any, and whether it was clicked."""
    head, room = room.split_top(HEADER_HEIGHT, 0)
    cells = _cells(room, *planes_in(run.stage))
    allowed = frozenset(run.options.turns)
    touches = {turn: ui.interact(name, cell) for turn, (name, cell) in cells.items()}
    pointed = next((turn for turn, touch in touches.items() if touch.lit), None)

    def draw() -> None:
        ui.canvas.text(HEADING, (head.x + 2, head.y + 8), theme.SMALL - 1, bold=True)
        for turn, (_, cell) in cells.items():
            _draw_button(ui, cell, turn, camera, colours, turn in allowed, turn in (pointed, marked))

    view = camera.framing.yaw, camera.framing.pitch
    ui.canvas.draw_cached((room, len(cells), allowed, pointed, marked, view, *colours, ui.key_names), draw)
    return pointed, pointed is not None and touches[pointed].chosen


@lru_cache(2)
def _cells(room: Rect, *planes: Plane) -> dict[Turn, tuple[str, Rect]]:
    """Each turn's name and place."""
    return {
        (turn := Turn(plane, sign)): (str(turn), cell)
        for plane, row in zip(planes, _rows(room, len(planes)), strict=False)
        for sign, cell in zip((-1, 1), row.columns(2, ROW_GAP), strict=True)
    }


def _rows(room: Rect, count: int) -> list[Rect]:
    """In two columns where the room is low and wide."""
    columns = room.columns(2) if room.width > 4.5 * room.height and count > 1 else [room]
    each = -(-count // len(columns))
    height = min(MAX_ROW_HEIGHT, (room.height + ROW_GAP) / each - ROW_GAP)
    return [row for column in columns for row in column.rows(each, height, ROW_GAP)]


def _draw_button(
    ui: Ui, cell: Rect, turn: Turn, camera: StageCamera, colours: list[Colour], allowed: bool, lit: bool
) -> None:
    """One that cannot be made from here is hollow, but still legible, since a plan may need it later."""
    canvas = ui.canvas
    (_, y) = cell.centre
    spread = min(cell.height / 4, 10)
    canvas.box(cell, theme.HOVER if lit else theme.RAISED if allowed else PANEL_COLOUR, 8)
    if lit and allowed:
        canvas.box(cell, theme.ACCENT, 8, stroke=2)
    ink = theme.TEXT if allowed else theme.MUTED
    if button := ui.button_for(TURN_ACTIONS[turn]):
        key = keycaps.button_name(ui, button)
        tone = theme.ACCENT if allowed else ink
        canvas.text(key, (cell.x + 18, y - spread + 1), theme.BODY - 1, tone, align=0.5, bold=True, fit=34)
    name = turn_label(turn) if turn.counts else "spin"
    canvas.text(name, (cell.x + 18, y + spread), theme.SMALL - 3, ink, align=0.5)
    _draw_picture(ui, (cell.x + 52, y), min(cell.height / 2 - 3, 17), turn, camera, colours)
    for line, change in zip((-1, 1), changes(turn), strict=True):
        _draw_change(ui, Rect(cell.x + 71, y + line * spread, cell.width - 73, 0), change, camera, colours)


def _draw_picture(
    ui: Ui, at: Point, reach: float, turn: Turn, camera: StageCamera, colours: Sequence[Colour]
) -> None:
    """A tile with the colours that would then lie along its axes, and a mark where ana would point."""
    flat = not camera.framing.pitch
    axes = (Axis.X,) if flat else (Axis.X, Axis.Z, Axis.Y) if turn.tips else (Axis.X, Axis.Z)
    directions = {face: reach * np.array(on_screen(camera, face)) for face in Face if face.axis in axes}
    if not flat:
        x, z = 0.72 * directions[Face.PLUS_X], 0.72 * directions[Face.PLUS_Z]
        ui.canvas.polygon(
            [tuple(at + corner) for corner in (x + z, x - z, -x - z, z - x)], theme.LINE.faded(0.7)
        )
    for face, direction in directions.items():
        source = carried(turn, face, backward=True)
        changed = source.axis != face.axis
        ui.canvas.line(
            at,
            tuple(at + direction),
            colours[source.axis].faded(1 if changed else 0.6),
            2.6 if changed else 1.4,
        )
    leading = changes(turn)[0]
    tip = directions[leading[1]]
    colour = colours[leading[0].axis]
    if leading[0].axis is Axis.W:
        ui.canvas.circle(tuple(at + 0.85 * tip), 6.5, theme.NIGHT)
        icons.ana_kata_mark(ui.canvas, tuple(at + 0.85 * tip), leading[0].sign, 4, colour)
    else:
        icons.chevron(ui.canvas, tuple(at + 0.9 * tip), tuple(tip / np.linalg.norm(tip)), 4, colour)


def _draw_change(
    ui: Ui, line: Rect, change: tuple[Face, Face], camera: StageCamera, colours: Sequence[Colour]
) -> None:
    """Such as "ana = →": both ends are in the colour of the path, which it keeps."""
    colour = colours[change[0].axis]
    keys = arrows(camera)
    size = theme.SMALL - 2
    falling = change[1] is Face.MINUS_Y  # "fall ←" is plainer than "← = floor"
    words, change = (
        (FACE_NAMES | {Face.MINUS_Y: "fall"}, (change[1], change[0])) if falling else (FACE_NAMES, change)
    )
    widths = [ui.canvas.width(words[face], size, True) if face in words else KEYCAP_SIZE for face in change]
    squeeze = min(1, (line.width - 12) / sum(widths))
    x = line.centre[0] - (squeeze * sum(widths) + 12) / 2
    for face, width in zip(change, widths, strict=True):
        middle = (x + squeeze * width / 2, line.y)
        if face in FACE_NAMES:
            ui.canvas.text(words[face], (middle[0], line.y - 1), size * squeeze, colour, align=0.5, bold=True)
        else:
            right, away = DIRECTIONS[keys[face]]
            ui.canvas.box(
                Rect(middle[0] - KEYCAP_SIZE / 2, line.y - KEYCAP_SIZE / 2, KEYCAP_SIZE, KEYCAP_SIZE),
                colour,
                4,
            )
            icons.arrow(ui.canvas, middle, (right, -away), 4, theme.NIGHT)
        x += squeeze * width + 12
        if face is change[0] and not falling:
            ui.canvas.text("=", (x - 6, line.y - 1), size, theme.TEXT, align=0.5, bold=True)


def change_in_words(turn: Turn, camera: StageCamera) -> str:
    """Such as "ana becomes right, and right becomes kata"."""
    sides = {(1, 0): "right", (-1, 0): "left", (0, 1): "away", (0, -1): "toward you"}
    names = {face: f"the {word}" if face.axis is Axis.Y else word for face, word in FACE_NAMES.items()}
    names |= {face: sides[DIRECTIONS[action]] for face, action in arrows(camera).items()}
    return ", and ".join(f"{names[old]} becomes {names[new]}" for old, new in changes(turn))
