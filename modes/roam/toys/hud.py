"""What the screen says about bodies: the keys that apply now, and the aim of a throw."""

import math

from game.controls.actions import Action
from game.roam.run import Run
from game.space.axes import Face
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint
from game.ui.rect import Rect
from modes.roam.activity import ALONG_W, MOVE
from modes.roam.aids import SIDES

TAKE = KeyHint((Action.TAKE,), "take")
TO_GHOST = KeyHint((Action.TO_GHOST,), "to a ghost")
CARRYING = (
    KeyHint((Action.TAKE,), "put down"),
    KeyHint((Action.THROW,), "throw"),
    KeyHint((Action.TURN_BODY,), "turn it"),
    KeyHint((Action.AIM_KATA, Action.AIM_ANA), "aim kata/ana"),
    ALONG_W,
)
TURNING = (
    KeyHint((Action.TURN_BODY,), "stop turning"),
    KeyHint((Action.SWAP_KATA, Action.SWAP_ANA), "width to kata/ana"),
    KeyHint((Action.KATA, Action.ANA), "roll"),
    MOVE._replace(label="quarter turns"),
)
TURNING_TEXT = "Look round to turn it freely; with {LOOK_INTO_W}, toward kata or ana. {ALIGN} squares it up."
DIAL = 34  # the radius of the aim's half circle


def hints(run: Run, turning: bool, otherwise: tuple[KeyHint, ...]) -> tuple[KeyHint, ...]:
    if run.hand.grip:
        return TURNING if turning else CARRYING
    aimed = any(live.aimed_at for live in run.bodies.live.values())
    return (*(TAKE,) * aimed, *otherwise[:2], TO_GHOST, *otherwise[2:])


def draw_aim(ui: Ui, degrees: int) -> None:
    """Seen from above, with the slice straight ahead, kata on the left and ana on the right."""
    canvas, (x, y) = ui.canvas, ui.area.centre
    card = Rect(x + 120, y - 44, 150, 88)
    foot = (card.centre[0], card.y + 12 + DIAL + 6)
    side = 1 if degrees > 0 else -1
    colour = ui.palette.faces[Face.ANA] if degrees else theme.TEXT

    def on_rim(angle: float) -> tuple[float, float]:
        return foot[0] + DIAL * math.sin(math.radians(angle)), foot[1] - DIAL * math.cos(math.radians(angle))

    widgets.panel(ui, card)
    canvas.path([on_rim(angle) for angle in range(-90, 91, 15)], theme.FAINT, 1.5)
    canvas.line(foot, on_rim(0), theme.FAINT, 1.5)
    for sign, (_, face, _) in SIDES.items():
        icons.ana_kata_mark(
            canvas, (foot[0] + sign * (DIAL + 16), foot[1] - 4), sign, 6, ui.palette.faces[face]
        )
    canvas.line(foot, on_rim(degrees), colour, 3)
    canvas.circle(on_rim(degrees), 4.5, colour)
    label = f"Throw {abs(degrees)}° {SIDES[side][0]}"
    canvas.text(label, (foot[0], card.bottom - 17), theme.SMALL, align=0.5, bold=True)
