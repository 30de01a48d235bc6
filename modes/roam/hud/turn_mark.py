"""A turn into the hidden direction: the plane that stays put, and then where ana and kata now lead."""

import numpy as np

from game.render.things.drawables import Beam, Drawable
from game.roam.camera import Camera
from game.roam.movement import UPWARD
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP, Pose
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.messages import Message, draw_message
from game.ui.rect import Rect
from modes.roam.hud import layout

FADE_SECONDS = 0.6
LINE_CELLS = 14.0
EXPLANATION_SECONDS = 6.0
MAX_EXPLANATIONS = 4  # in one visit
MIN_EXPLAINED_SINE = 0.25
WAYS = {(RIGHT, 1): "right", (RIGHT, -1): "left", (FORWARD, 1): "forward", (FORWARD, -1): "backward"}


def explanation(before: Matrix, after: Matrix) -> str:
    """Where ana and kata lead after a turn, in terms of the view before it. Empty for a slight turn."""
    ana = after[:, ANA] @ before
    axis = RIGHT if abs(ana[RIGHT]) > abs(ana[FORWARD]) else FORWARD
    if abs(ana[axis]) < MIN_EXPLAINED_SINE:
        return "Ana and kata have changed places." if ana[ANA] < 0 else ""
    sign = 1 if ana[axis] > 0 else -1
    ways = f"your old {WAYS[axis, sign]}, and kata your old {WAYS[axis, -sign]}"
    if abs(ana[axis]) > 0.95:
        return f"You see a new slice. Ana now means {ways}."
    if Camera(after).is_aligned:
        return "Your slice is square again."
    return f"Your slice is slanted. Ana is now partly {ways}."


class TurnMark:
    def __init__(self) -> None:
        self._before: Matrix | None = None
        self._fixed_direction = np.zeros(4)  # the level direction that the turn leaves alone
        self._seconds_left = 0.0
        self._start: Matrix | None = None  # of the turn that is under way
        self._explanation = ""
        self._explanations = 0

    def follow(self, level: Matrix, seconds: float) -> None:
        before, self._before = self._before, level
        self._seconds_left -= seconds
        swing = (level[:, ANA] - before[:, ANA]) @ level if before is not None else np.zeros(4)
        if (size := np.hypot(swing[RIGHT], swing[FORWARD])) > 1e-3:
            self._fixed_direction = (
                swing[FORWARD] * level[:, RIGHT] - swing[RIGHT] * level[:, FORWARD]
            ) / size
            self._seconds_left = FADE_SECONDS
            if self._start is None:
                self._start = before
        elif self._start is not None and self._seconds_left <= 0:
            self._explanation = (
                explanation(self._start, level) if self._explanations < MAX_EXPLANATIONS else ""
            )
            self._explanations += bool(self._explanation)
            self._start = None

    def forget(self) -> None:
        """A turn that the player did not make is neither marked nor explained."""
        self._before = self._start = None
        self._seconds_left = 0.0
        self._explanation = ""

    def drawables(self, feet: Vector) -> list[Drawable]:
        if self._seconds_left <= 0:
            return []
        return [
            Beam(
                feet + 0.05 * UPWARD + np.outer([-LINE_CELLS, LINE_CELLS], self._fixed_direction),
                theme.ACCENT,
                0.05,
            )
        ]

    def draw_explanation(self, ui: Ui) -> list[Rect]:
        if not (self._explanation and -EXPLANATION_SECONDS < self._seconds_left <= 0):
            return []
        room = layout.middle(ui.area)._replace(height=layout.notice(ui.area).y - 2 * layout.EDGE)
        return [draw_message(ui, Message("", self._explanation), room, down=1)]

    def draw(self, ui: Ui, pose: Pose) -> None:
        """The plane passes through the eye. So it is either a line down the view, or the view's own rim."""
        if self._seconds_left <= 0:
            return
        colour = theme.ACCENT.faded(self._seconds_left / FADE_SECONDS)
        area = ui.area
        x, y = ui.area.centre
        fixed = self._fixed_direction @ pose.frame
        sideways = abs(fixed[RIGHT]) > np.hypot(fixed[FORWARD], fixed[UP])
        if sideways:
            for sign in (-1, 1):
                ui.canvas.fade(area.place(70, area.height, sign > 0), colour.faded(0.45), (-sign, 0))
                icons.arrow(ui.canvas, (x + sign * 50, y), (sign, 0), 22, colour)
        else:
            ui.canvas.line((x, 0), (x, area.height), colour.faded(0.7), 2)
