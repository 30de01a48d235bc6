"""The 4D eye in play: it keeps the retina fresh, sways it, and says what it is."""

import math
from collections.abc import Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING

import numpy as np

from game.render.eye.kernels.picture import Picture
from game.render.eye.view import RetinaCamera, RetinaView
from game.render.section.drivers import AnyVolume
from game.render.things.drawables import Drawable
from game.roam.camera import Camera
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.axes import Face, Matrix
from game.space.frames import Pose
from game.space.regular import CUBE_EDGES
from game.space.rotations import ease
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.roam.hud import layout
from modes.roam.looks.table import drawables_of
from modes.screen import Shell

if TYPE_CHECKING:
    from game.render.eye.sights import SightBuilder

TITLE = "The 4D eye"
CAPTION = (
    "A 4D creature sees a solid picture, as you see a flat one. All that you ever saw is its middle layer."
)
WAITING = "It is opening. The first time takes a few seconds."
OPENING_SECONDS = 2.5
SWAY_SECONDS = 10.0
YAW, YAW_SWAY = math.radians(26), math.radians(14)
PITCH, PITCH_SWAY = math.radians(-11), math.radians(3)
DEPTH = 0.8  # of the solid, over its width
MIDDLE_LAYER = np.array([(-1.0, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])


def _load(run: Run, volume: AnyVolume) -> "SightBuilder":
    """It needs numba, which is slow to import and slower to compile."""
    from game.render.eye.retina import load_kernels
    from game.render.eye.sights import SightBuilder

    load_kernels()
    return SightBuilder(run.scene, volume)


class FourDEye:
    """Its rays are cast in the background, so a slow picture never holds up a frame."""

    def __init__(self, shell: Shell, run: Run, volume: AnyVolume, sort: int) -> None:
        self._shell = shell
        self._run = run
        self._sights = shell.jobs.submit(_load, run, volume)
        self._casting: Future[Picture] | None = None
        self._view = RetinaView(shell.display, sort)
        self._seconds = 0.0  # since its first picture showed

    def draw(self, ui: Ui, snapshot: Snapshot, more: Iterable[Drawable]) -> None:
        self._refresh(ui, snapshot, more)
        if self._view.has_picture:
            self._seconds += ui.dt
            self._draw_solid(ui)
        card = layout.eye_caption(ui.area)
        ui.canvas.text(TITLE, (card.x, card.y + 14), theme.HEADING, theme.ACCENT, bold=True)
        ui.canvas.paragraph(
            CAPTION if self._view.has_picture else WAITING, card.split_top(32, 0)[1], theme.SMALL
        )

    def shut(self) -> None:
        self._view.hide()
        self._casting = None
        self._seconds = 0.0

    def close(self) -> None:
        self._view.close()

    def _refresh(self, ui: Ui, snapshot: Snapshot, more: Iterable[Drawable]) -> None:
        waits = not self._shell.display.windowed  # nobody is then waiting for the next frame
        if not (waits or self._sights.done()):
            return
        if self._casting and (waits or self._casting.done()):
            self._view.show_picture(self._casting.result())
            self._casting = None
        if not self._casting:
            camera = Camera.of(snapshot.pose.frame).upright()
            pose = Pose(snapshot.pose.eye, camera.heading)
            drawables = [*drawables_of(snapshot.entities), *more]
            edits = self._run.builder.version
            sight = self._sights.result().sight(pose, camera.pitch, drawables, ui.palette, edits)
            self._casting = self._shell.jobs.submit(sight.picture)

    def _draw_solid(self, ui: Ui) -> None:
        still, area = ui.settings.reduced_motion, ui.area
        opened = 1.0 if still else ease(self._seconds / OPENING_SECONDS)
        phase = math.tau * (self._seconds - OPENING_SECONDS) / SWAY_SECONDS
        yaw = YAW if still else YAW + YAW_SWAY * math.cos(phase)
        pitch = PITCH if still else PITCH + PITCH_SWAY * math.sin(0.7 * phase)
        zoom = min(0.33 * area.width, 0.5 * area.height)
        camera = RetinaCamera(
            np.array([1, self._view.aspect, DEPTH * opened]),
            yaw * opened,
            pitch * opened,
            (-0.04, 0.02),
            (2 * zoom / area.width, 2 * zoom / area.height),
        )
        self._view.draw(ui.canvas.pixels(area), camera, opened)
        _draw_frame(ui, area, camera, opened)


def _draw_frame(ui: Ui, area: Rect, camera: RetinaCamera, opacity: float) -> None:
    def shown(places: Matrix) -> Matrix:
        return camera.project(places) * area[2:] + area[:2]

    colours = {face.sign: ui.palette.faces[face].toward(theme.TEXT, 0.25) for face in (Face.KATA, Face.ANA)}
    sides = CUBE_EDGES[..., 2].mean(axis=1).tolist()
    for (start, end), side in zip(shown(CUBE_EDGES).tolist(), sides, strict=True):
        ui.canvas.line(start, end, colours.get(side, theme.MUTED).faded(0.4 * opacity), 1.2)
    ui.canvas.path(shown(MIDDLE_LAYER).tolist(), theme.ACCENT.faded(0.85), 2, closed=True)
    for side, name in ((-1, "kata"), (0, "your slice"), (1, "ana")):
        x, y = shown(np.array([1, -1, side])).tolist()
        ink = colours.get(side, theme.ACCENT).faded(opacity)
        ui.canvas.circle((x, y), 3, ink)
        card = Rect(x + 5, y - 4, ui.canvas.width(name, theme.SMALL, True) + 12, 20)
        ui.canvas.box(card, theme.NIGHT.faded(0.75 * opacity), 8)
        ui.canvas.text(name, card.centre, theme.SMALL, ink, align=0.5, bold=True)
