"""The 3D pictures of a run: the main view and the two side views."""

import math
from dataclasses import replace

import numpy as np

from game.engine.display import Display
from game.play.run import Run
from game.render.section import SectionView
from game.render.sight import MAX_ORBS, Grade, Orb, Sight
from game.space.axes import Matrix, Plane
from game.space.frames import Pose
from game.space.rotations import rotation
from game.ui.frame import Ui
from game.world.grid import Grid
from game.world.world import Spotlight
from modes.backdrop import Backdrop
from modes.roam.layout import side_view

FLARE = np.array([1.0, 0.36, 0.2])
MARKER = (0.06, 0.7, 0.4)
SOFTWARE_SIDE_VIEW_EVERY = 4  # frames


def sight_of(run: Run, pose: Pose) -> Sight:
    flares = [(flare.at, FLARE * flare.brightness) for flare in run.flares]
    markers = sorted(run.journey.markers, key=lambda at: math.dist(at, pose.eye))[:MAX_ORBS]
    return Sight(
        pose,
        torch=run.torch,
        orbs=[*(Orb(at, 0.5, tuple(glow)) for at, glow in flares), *(Orb(at, 0.5, MARKER) for at in markers)],
        spotlights=[Spotlight(at, tuple(7 * glow)) for at, glow in flares],
        buried=run.mover.ghost,
    )


class Picture:
    def __init__(self, display: Display, grid: Grid) -> None:
        self.backdrop = Backdrop(display, grid)
        self._sides = {sign: SectionView(display, self.backdrop.volume, sort=10) for sign in (-1, 1)}
        self._every = SOFTWARE_SIDE_VIEW_EVERY if display.software else 1
        self._frames = 0

    def draw(self, ui: Ui, sight: Sight, sides_of: Matrix | None, moving: bool = True) -> None:
        """`sides_of` is the frame from which the side views turn; None hides them."""
        sight = self.backdrop.draw(ui, sight, moving)
        self._frames += 1
        for sign, view in self._sides.items():
            if sides_of is None:
                view.hide()
            elif not view.showing or (self._frames + (sign > 0) * 2) % self._every == 0:
                turned = Pose(sight.pose.eye, sides_of @ rotation(Plane.ZW, sign * math.pi / 2))
                # The same grade as the main view where it can be, so that they share one compiled shader.
                grade = Grade.MEDIUM if sight.grade is Grade.HIGH else sight.grade
                aside = replace(sight, pose=turned, fov=100, grade=grade)
                view.draw(aside, ui.canvas.pixels(side_view(ui.area, sign)))

    def close(self) -> None:
        for view in self._sides.values():
            view.close()
        self.backdrop.close()
