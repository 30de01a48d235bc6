"""While the view turns into the hidden direction, the plane that stays put is marked."""

import numpy as np

from game.render.things.drawables import Beam, Drawable
from game.roam.movement import UPWARD
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP, Pose
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from modes.roam.hud import layout

FADE_SECONDS = 0.6
LINE_CELLS = 14.0


class TurnMark:
    def __init__(self) -> None:
        self._before: Matrix | None = None
        self._fixed_direction = np.zeros(4)  # the level direction that the turn leaves alone
        self._seconds_left = 0.0

    def follow(self, level: Matrix, seconds: float) -> None:
        before, self._before = self._before, level
        self._seconds_left -= seconds
        swing = (level[:, ANA] - before[:, ANA]) @ level if before is not None else np.zeros(4)
        if (size := np.hypot(swing[RIGHT], swing[FORWARD])) > 1e-3:
            self._fixed_direction = (
                swing[FORWARD] * level[:, RIGHT] - swing[RIGHT] * level[:, FORWARD]
            ) / size
            self._seconds_left = FADE_SECONDS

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
        card = layout.notice(area)
        widgets.panel(ui, card)
        words = "Left, right and up stay put" if sideways else "Ahead, behind and up stay put"
        ui.canvas.text(words, card.centre, theme.BODY - 2, align=0.5)
