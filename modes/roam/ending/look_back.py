"""After a win the camera draws back, and the slice follows a bead along the way that was taken."""

from collections.abc import Callable, Sequence

import numpy as np

from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.detours import without_detours
from game.roam.entities.prize import Prize
from game.roam.movement import LEVEL, UPWARD
from game.roam.run import Run
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose, slerp
from game.space.rotations import ease
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.world.body import WALKER
from game.world.entity import of_type
from game.world.scene import Scene
from modes.roam.ending.route_plans import RoutePlans
from modes.roam.ending.vantage import vantage
from modes.roam.looks.parts import shaped
from modes.screen import Choice, Go, Next, Screen

DRAWING_BACK = 1.8  # seconds
REST = 1.2  # seconds at each end of the way
PACE = 5.0  # cells a second
LONGEST = 9.0  # seconds for the whole way
HIDDEN_WEIGHT = 3.0  # the bead is this much slower along the hidden direction
MOST_POINTS = 120
OVERRUN = 1.0  # cells that the player may have gone on since taking a prize


def thinned(points: Matrix) -> Matrix:
    return points[np.linspace(0, len(points) - 1, min(len(points), MOST_POINTS)).round().astype(int)]


class LookBack:
    def __init__(self, last: Pose, way: Matrix, world: Scene) -> None:
        """`way` has a point in each row."""
        self.seconds = 0.0
        self._last, self._way = last, thinned(way)
        self._plans = RoutePlans(world, self._way)
        self._eye, self._frame = vantage(world, self._way, last.eye)
        self._turn = slerp(last.frame, self._frame)[0]
        ana = self._frame[:, ANA]
        strides = np.diff(self._way, axis=0)
        self._along = np.cumsum(
            [0, *(np.linalg.norm(strides, axis=1) + HIDDEN_WEIGHT * np.abs(strides @ ana))]
        )

    def view(self, still: bool) -> tuple[Pose, list[Drawable]]:
        """With `still`, nothing moves: the whole way shows from the slice in which it ended."""
        bead, ana = self._bead(still), self._frame[:, ANA]
        amount = 1.0 if still else ease(self.seconds / DRAWING_BACK)
        eye = self._eye + ((bead - self._eye) @ ana) * ana
        pose = Pose(self._last.eye + (eye - self._last.eye) * amount, self._turn(amount))
        ball = Solid(shaped("ball", 0.8), bead, colour=theme.TEXT, glow=0.8)
        return pose, [Beam(self._way, theme.ACCENT, 0.1), ball] if amount > 0.3 else []

    def draw(self, ui: Ui) -> None:
        self._plans.draw(ui, self._bead(ui.settings.reduced_motion))

    def _bead(self, still: bool) -> Vector:
        lasting = min(max(self._along[-1] / PACE, 1), LONGEST)
        share = 1.0 if still else (self.seconds % (lasting + 2 * REST) - REST) / lasting
        return np.array([np.interp(share * self._along[-1], self._along, each) for each in self._way.T])


class EndCard(Screen):
    """A strip along the bottom, which leaves the look back in sight."""

    still = False

    def __init__(
        self, title: str, text: str, choices: Sequence[Choice], escape: Callable[[], Next] | None
    ) -> None:
        self.title, self.text, self.choices, self._escape = title, text, choices, escape

    def back(self) -> Next:
        return self._escape() if self._escape else Go.BACK

    def frame(self, ui: Ui) -> Next:
        width, size = min(ui.area.width - 28, 860), theme.BODY - 1
        words = len(ui.canvas.wrap(self.text, width - 40, size)) * size * theme.LEADING
        card = ui.area.inset(14).place(width, words + 106, 0.5, 1)
        widgets.panel(ui, card)
        row, rest = card.inset(20, 12).split_bottom(40)
        head, rest = rest.split_top(32, 0)
        ui.canvas.text(
            self.title, head.centre, theme.HEADING, theme.ACCENT, align=0.5, bold=True, fit=head.width
        )
        ui.canvas.paragraph(self.text, rest, size, align=0.5)
        cells = zip(self.choices, row.columns(len(self.choices)), strict=True)
        chosen = [choice for choice, cell in cells if widgets.button(ui, cell, choice.label)]
        return chosen[0].act() if chosen else None


def way_taken(run: Run, height: float) -> Matrix:
    """The way taken, less its detours, at this height above the ground."""
    assert run.chamber
    eyes = np.array([*(pose.eye for pose in run.chamber.trail), run.player.mover.eye])
    eyes = eyes[without_detours(run.scene, eyes, run.chamber.errands)]
    return eyes - (WALKER.below - height) * run.player.mover.walking * UPWARD


def way_to_the_prize(run: Run, height: float) -> Matrix:
    """A gem can be taken from the next slice, so the way goes on to where the gem itself is."""
    way, gap = way_taken(run, height), run.context.gap
    taken = [prize for prize in of_type(Prize, run.entities) if prize.on and not prize.body]
    near = [prize.at for prize in taken if gap(prize.at) <= prize.reach + OVERRUN]
    return np.vstack([way, np.where(LEVEL, min(near, key=gap), way[-1])]) if near else way
