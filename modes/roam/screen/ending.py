"""What shows behind the card at a win: the view draws back, and the route that was taken is traced."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.display import Display
from game.render.things.drawables import Drawable
from game.roam.routes.pilot import facing_in_a_slice
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.frames import FORWARD, Pose, slerp
from game.space.rotations import ease
from game.ui.frame import Ui
from game.world.collider import FLYER, slide
from game.world.entity import Entity
from modes.roam.ending.look_back import LookBack
from modes.roam.ending.net import Unfolding
from modes.roam.ending.route_view import RouteView

STEP_BACK_CELLS = 3.5


class Shot(NamedTuple):
    pose: Pose
    entities: Iterable[Entity]
    marks: Iterable[Drawable] = ()
    buried: bool = False  # whether the eye may be inside a block


def pose_after_win(run: Run, seconds: float) -> Pose:
    """The view so long after a win, as it faces the goal and draws back from it."""
    eye = run.pose.eye
    goal = run.guide.goal(run.pose.eye)
    camera = run.player.rig.camera
    frame = (camera if goal is None else facing_in_a_slice(camera, goal - eye, 0.5)).frame
    back = slide(run.scene, FLYER, eye, -STEP_BACK_CELLS * frame[:, FORWARD]).eye
    amount = ease(min(seconds, 1))
    return Pose(eye + (back - eye) * amount, slerp(run.pose.frame, frame)[0](amount))


class EndingView:
    def __init__(self, display: Display, run: Run, look_back: LookBack | Unfolding | None) -> None:
        """Without a `look_back`, the run is that of a maze."""
        self._run, self._look_back = run, look_back
        self._route_view = None if isinstance(look_back, Unfolding) else RouteView(display, run)
        self._seconds = 0.0

    def advance(self, ui: Ui, snapshot: Snapshot) -> Shot:
        """Draw the view in the corner, and say what the main picture is to show."""
        run, look_back, still = self._run, self._look_back, ui.settings.reduced_motion
        if self._route_view and not isinstance(look_back, Unfolding):
            self._route_view.draw(ui, snapshot, look_back)
        if look_back is None:
            self._seconds += ui.dt
            return Shot(pose_after_win(run, math.inf if still else self._seconds), run.entities)
        look_back.seconds += ui.dt
        pose, marks = look_back.view(still)
        return Shot(pose, run.entities if isinstance(look_back, LookBack) else (), marks, buried=True)

    def close(self) -> None:
        if self._route_view:
            self._route_view.close()
