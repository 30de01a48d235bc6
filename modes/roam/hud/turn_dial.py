"""While the turn into w is held: a track for each way to drag, with a notch at every quarter."""

import math

from game.controls.actions import Action
from game.roam.run import Run
from game.roam.turning import QUARTER, SETTLE_ANGLE, Subject, TurnGesture
from game.space.axes import Face
from game.space.frames import FORWARD, RIGHT, UP
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import key_name
from game.ui.rect import Point, Rect
from modes.roam.hud.aids import SIDES

QUARTER_LENGTH = 78
NOTCH_RADIUS = QUARTER_LENGTH * SETTLE_ANGLE / QUARTER
AIM_RADIUS = 34  # of the aim's half circle
QUARTERS_SHOWN = 2  # to each side
DIRECTIONS = ((1.0, 0.0), (0.0, -1.0), (math.sqrt(0.5), -math.sqrt(0.5)))  # on the screen, for a `Drag`
# At the minus and the plus end of each track.
LABELS = {
    Subject.VIEW: (("swing kata into view", "swing ana into view"), ("face kata", "face ana")),
    Subject.BODY: (("", "hide its width"), ("", "hide its height"), ("", "hide its depth: {keys}")),
}
NOTCH_NAMES = {1: "¼", 2: "½"}
SHADE = theme.NIGHT.faded(0.6)


def draw_turn_dial(ui: Ui, run: Run) -> None:
    gesture = run.gesture
    if gesture.subject is Subject.AIM or (gesture.subject is None and run.hand.grip and run.hand.aim):
        _draw_aim(ui, run.hand.aim)
    if gesture.subject in (None, Subject.AIM) or gesture.only_toward:
        return
    centre = _body_on_screen(ui, run) if gesture.subject is Subject.BODY else ui.area.centre
    for way, labels in enumerate(LABELS[gesture.subject]):
        _draw_track(ui, gesture, centre, way, labels)


def _draw_aim(ui: Ui, degrees: int) -> None:
    """Seen from above, with the slice straight ahead, kata on the left and ana on the right."""
    canvas, (x, y) = ui.canvas, ui.area.centre
    card = Rect(x + 120, y - 44, 150, 88)
    foot = (card.centre[0], card.y + 12 + AIM_RADIUS + 6)
    side = 1 if degrees > 0 else -1
    colour = ui.palette.faces[Face.ANA] if degrees else theme.TEXT

    def on_rim(angle: float) -> tuple[float, float]:
        return foot[0] + AIM_RADIUS * math.sin(math.radians(angle)), foot[1] - AIM_RADIUS * math.cos(
            math.radians(angle)
        )

    widgets.panel(ui, card)
    canvas.path([on_rim(angle) for angle in range(-90, 91, 15)], theme.FAINT, 1.5)
    canvas.line(foot, on_rim(0), theme.FAINT, 1.5)
    for sign, (_, face, _) in SIDES.items():
        icons.ana_kata_mark(
            canvas, (foot[0] + sign * (AIM_RADIUS + 16), foot[1] - 4), sign, 6, ui.palette.faces[face]
        )
    canvas.line(foot, on_rim(degrees), colour, 3)
    canvas.circle(on_rim(degrees), 4.5, colour)
    label = f"Throw {abs(degrees)}° {SIDES[side][0]}"
    canvas.text(label, (foot[0], card.bottom - 17), theme.SMALL, align=0.5, bold=True)


def _body_on_screen(ui: Ui, run: Run) -> Point:
    """Near enough: a carried body is straight ahead, and a little low."""
    x, y = ui.area.centre
    if not run.hand.grip:
        return x, y
    offset = run.pose.to_view(run.hand.grip.live.at)
    focal_length = ui.area.width / 2 / math.tan(math.radians(ui.settings.fov) / 2)
    scale = focal_length / max(offset[FORWARD], 1.0)
    room = ui.area.inset(QUARTERS_SHOWN * QUARTER_LENGTH + 30)
    return (
        min(max(x + scale * offset[RIGHT], room.x), room.right),
        min(max(y - scale * offset[UP], room.y), room.bottom),
    )


def _draw_track(ui: Ui, gesture: TurnGesture, centre: Point, way: int, labels: tuple[str, str]) -> None:
    """The one that is being dragged along is longer, and has the knob."""
    canvas, direction = ui.canvas, DIRECTIONS[way]
    turn = gesture.turn if gesture.turn and gesture.turn.way == way else None

    def at(quarters: float) -> Point:
        length = quarters * QUARTER_LENGTH
        return centre[0] + length * direction[0], centre[1] + length * direction[1]

    shown = QUARTERS_SHOWN if turn else 1
    settling = gesture.settling_quarters() if turn else None
    canvas.line(at(-shown), at(shown), SHADE, 6)
    canvas.line(at(-shown), at(shown), theme.TEXT, 2)
    for notch in range(-shown, shown + 1):
        if not notch and gesture.turn and not turn:
            continue
        lit = settling is not None and (settling - notch) % 4 == 0
        canvas.circle(at(notch), NOTCH_RADIUS, SHADE)
        canvas.circle(at(notch), NOTCH_RADIUS, theme.ACCENT if lit else theme.TEXT, 4 if lit else 1.5)
        canvas.text(NOTCH_NAMES.get(abs(notch), ""), at(notch), theme.BODY, align=0.5, bold=True)
    if turn:
        knob = at((turn.angle / QUARTER + 2) % 4 - 2)
        canvas.circle(knob, 9, theme.NIGHT)
        canvas.circle(knob, 7, theme.ACCENT)
    keys = key_name(ui, Action.HOLD_FARTHER)
    for sign, label in zip((-1, 1), labels, strict=True):
        x, y = at(sign)
        if label and way == 0:  # under its quarter, and outward from there
            _draw_label(ui, label.format(keys=keys), (x - sign * NOTCH_RADIUS, y + 2 * NOTCH_RADIUS), sign)
        elif label:
            side = -1 if way == 1 else 1
            _draw_label(ui, label.format(keys=keys), (x + side * (NOTCH_RADIUS + 6), y), side)


def _draw_label(ui: Ui, words: str, at: Point, side: int) -> None:
    """Draw words to the left or the right of `at`."""
    width = ui.canvas.width(words, theme.SMALL, True) + 16
    card = Rect(*at, 0, 0).place(width, 24, 0.5 - side / 2)
    ui.canvas.box(card, theme.PANEL, 8)
    ui.canvas.text(words, card.centre, theme.SMALL, align=0.5, bold=True)
