"""After a win, a ground view in the corner follows a bead along the route that was taken."""

import math

import numpy as np

from game.engine.display import Display
from game.render.ground.camera import OrbitCamera
from game.render.things.drawables import Beam
from game.roam.movement import UPWARD
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.axes import Matrix, Vector
from game.space.frames import Pose
from game.ui import theme
from game.ui.frame import Ui
from game.world.collider import WALKER
from modes.roam.ending.look_back import ROUTE_HEIGHT_CELLS, LookBack
from modes.roam.ground_view.orbit import PITCH_RADIANS, SHOULDER_RADIANS
from modes.roam.ground_view.view import GroundView
from modes.roam.hud import layout

SORT_OVER_SECTION = 12
SWAY_RADIANS = 0.25
MAZE_CELLS_PER_SECOND = 8.0
TITLE = "Your way from outside. Up is the fourth direction."


def maze_route(run: Run, seconds: float) -> tuple[Matrix, Vector]:
    """The latest part of the way through the rooms, so long after setting out, and its end."""
    rooms = run.guide.rooms
    assert rooms
    trail = run.log.trail
    legs = min(seconds * MAZE_CELLS_PER_SECOND / (rooms.side + 1), len(trail) - 1)
    leg = int(legs)
    drop = UPWARD * (rooms.side / 2 - WALKER.below) * run.player.mover.walking
    points = np.array([rooms.centre(room) for room in trail[max(leg - 6, 0) : leg + 2]]) - drop
    here = min(leg, 6)
    bead = points[here] + (points[-1] - points[here]) * (legs - leg)
    return np.vstack([points[: here + 1], bead]), bead


class RouteView:
    def __init__(self, display: Display, run: Run) -> None:
        self._view = GroundView(display, run, SORT_OVER_SECTION)
        self._run = run
        self._seconds = 0.0

    def draw(self, ui: Ui, snapshot: Snapshot, look_back: LookBack | None) -> None:
        """Without a look back, the route is that through a maze's rooms."""
        still = ui.settings.reduced_motion
        self._seconds += ui.dt
        if look_back:
            lift = UPWARD * (WALKER.below - ROUTE_HEIGHT_CELLS) * self._run.player.mover.walking
            route, bead = look_back.route + lift, look_back.bead(still) + lift
        else:
            route, bead = maze_route(self._run, math.inf if still else self._seconds)
        area = layout.route_view(ui.area)
        sway = 0 if still else SWAY_RADIANS * math.sin(0.4 * self._seconds)
        camera = OrbitCamera(np.eye(3), SHOULDER_RADIANS + sway, PITCH_RADIANS)
        self._view.draw(ui, area, snapshot, Pose(bead, np.eye(4)), camera, [Beam(route, theme.ACCENT)])
        ui.canvas.circle(area.centre, 7, theme.NIGHT)
        ui.canvas.circle(area.centre, 5, theme.TEXT)
        ui.canvas.box(area.inset(-2), theme.MUTED, 5, stroke=3)
        title = area.place(area.width, 26, 0, 0)
        ui.canvas.box(title, theme.PANEL)
        ui.canvas.text(TITLE, title.centre, theme.SMALL, align=0.5, fit=title.width - 8)

    def close(self) -> None:
        self._view.close()
