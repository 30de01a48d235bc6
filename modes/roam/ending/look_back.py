"""After a win the camera draws back, and the slice follows a bead along the route that was taken."""

from collections.abc import Sequence

import numpy as np

from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.chamber import TrailPoint
from game.roam.detours import without_detours
from game.roam.entities.prize import Prize
from game.roam.movement import LEVEL, UPWARD
from game.roam.run import Run
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose, slerp
from game.space.rotations import ease
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.world.collider import WALKER
from game.world.entity import of_type
from game.world.scene import Scene
from modes.roam.ending.vantage import vantage
from modes.roam.looks.look import shaped
from modes.screen import Choice, Next, Screen

PULL_BACK_SECONDS = 1.8
REST_SECONDS = 1.2  # at each end of the route
BEAD_SPEED = 5.0  # cells a second
MAX_ROUTE_SECONDS = 9.0  # for the whole route
HIDDEN_SLOWDOWN = 3.0  # the bead is this much slower along the hidden direction
MAX_POINTS = 120
ROUTE_HEIGHT_CELLS = 0.8  # above the ground
OVERRUN_CELLS = 1.0  # that the player may have gone on since taking a prize


def downsample(points: Matrix) -> Matrix:
    return points[np.linspace(0, len(points) - 1, min(len(points), MAX_POINTS)).round().astype(int)]


class LookBack:
    def __init__(self, last: Pose, route: Matrix, scene: Scene) -> None:
        """`route` has a point in each row."""
        self.seconds = 0.0
        self._last = last
        self.route = downsample(route)
        self._eye, self._frame = vantage(scene, self.route, last.eye)
        self._turn = slerp(last.frame, self._frame)[0]
        ana = self._frame[:, ANA]
        strides = np.diff(self.route, axis=0)
        self._distances = np.cumsum(
            [0, *(np.linalg.norm(strides, axis=1) + HIDDEN_SLOWDOWN * np.abs(strides @ ana))]
        )

    @property
    def shown(self) -> bool:
        """Whether the bead has gone the whole way once."""
        return self.seconds > self._route_seconds + 2 * REST_SECONDS

    @property
    def _route_seconds(self) -> float:
        return min(max(float(self._distances[-1]) / BEAD_SPEED, 1), MAX_ROUTE_SECONDS)

    def view(self, still: bool) -> tuple[Pose, list[Drawable]]:
        """With `still`, nothing moves: the whole route shows from the slice in which it ended."""
        bead = self.bead(still)
        ana = self._frame[:, ANA]
        amount = 1.0 if still else ease(self.seconds / PULL_BACK_SECONDS)
        eye = self._eye + ((bead - self._eye) @ ana) * ana
        pose = Pose(self._last.eye + (eye - self._last.eye) * amount, self._turn(amount))
        ball = Solid(shaped("ball", 0.8), bead, colour=theme.TEXT, glow=0.8)
        return pose, [Beam(self.route, theme.ACCENT, 0.1), ball] if amount > 0.3 else []

    def bead(self, still: bool) -> Vector:
        duration = self._route_seconds
        share = 1.0 if still else (self.seconds % (duration + 2 * REST_SECONDS) - REST_SECONDS) / duration
        return np.array(
            [np.interp(share * self._distances[-1], self._distances, each) for each in self.route.T]
        )


class EndCard(Screen):
    """A strip along the bottom, which leaves the look back in sight."""

    still = False

    def __init__(self, title: str, text: str, choices: Sequence[Choice]) -> None:
        self.title, self.text, self.choices = title, text, choices

    def frame(self, ui: Ui) -> Next:
        width = min(ui.area.width - 28, 860)
        size = theme.BODY - 1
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


def route_taken(run: Run, height: float) -> Matrix:
    """The route taken, less its detours, at this height above the ground."""
    assert run.chamber
    now = run.context.orientation
    trail = [*run.chamber.trail, TrailPoint(run.player.body_pose, now)]
    drop = (WALKER.below - height) * run.player.mover.walking * UPWARD
    eyes = now.point(np.array([orientation.point_before(pose.eye) for pose, orientation in trail]))
    points = now.point(np.array([orientation.point_before(pose.eye - drop) for pose, orientation in trail]))
    return np.array(points[without_detours(run.scene, eyes, run.chamber.errands)])


def route_to_prize(run: Run, height: float) -> Matrix:
    """A gem can be taken from the next slice, so the route goes on to where the gem itself is."""
    route = route_taken(run, height)
    gap = run.context.gap
    taken = [prize for prize in of_type(Prize, run.entities) if prize.on and not prize.body]
    near = [prize.at for prize in taken if gap(prize.at) <= prize.reach + OVERRUN_CELLS]
    return np.vstack([route, np.where(LEVEL, min(near, key=gap), route[-1])]) if near else route
