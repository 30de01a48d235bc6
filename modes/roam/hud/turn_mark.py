"""While the view turns into the hidden direction, the plane that stays put is marked."""

import numpy as np

from game.render.things.drawables import Beam, Drawable
from game.roam.movement import UPWARD
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP, Pose
from game.ui import icons, theme, widgets
from game.ui.frame import Ui
from modes.roam.hud import layout

LINGER = 0.6  # seconds
REACH = 14.0  # cells


class TurnMark:
    def __init__(self) -> None:
        self._before: Matrix | None = None
        self._kept = np.zeros(4)  # the level direction that the turn leaves alone
        self._left = 0.0

    def follow(self, level: Matrix, seconds: float) -> None:
        before, self._before = self._before, level
        self._left -= seconds
        swing = (level[:, ANA] - before[:, ANA]) @ level if before is not None else np.zeros(4)
        if (size := np.hypot(swing[RIGHT], swing[FORWARD])) > 1e-3:
            self._kept = (swing[FORWARD] * level[:, RIGHT] - swing[RIGHT] * level[:, FORWARD]) / size
            self._left = LINGER

    def drawables(self, feet: Vector) -> list[Drawable]:
        if self._left <= 0:
            return []
        return [Beam(feet + 0.05 * UPWARD + np.outer([-REACH, REACH], self._kept), theme.ACCENT, 0.05)]

    def draw(self, ui: Ui, pose: Pose) -> None:
        """The plane passes through the eye. So it is either a line down the view, or the view's own rim."""
        if self._left <= 0:
            return
        colour, area, (x, y) = theme.ACCENT.faded(self._left / LINGER), ui.area, ui.area.centre
        kept = self._kept @ pose.frame
        sideways = abs(kept[RIGHT]) > np.hypot(kept[FORWARD], kept[UP])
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
