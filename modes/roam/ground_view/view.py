"""The ground view of a run: it keeps the survey round the player fresh, and chooses what stands in it."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from game.engine.display import Display
from game.render.ground.camera import OrbitCamera
from game.render.ground.survey import Ground, survey
from game.render.ground.view import GroundRenderer, pixels_per_cell
from game.render.things.drawables import Beam, Capsules, Drawable, Solid
from game.roam.camera import Camera
from game.roam.mazes.halls import HallDecor
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.axes import GROUND_AXES, Axis, Cell, Vector, cell_at
from game.space.frames import Pose
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import LIQUID, SOLID
from game.world.collider import WALKER
from game.world.scene import Ability
from game.world.stamps import CellBox
from modes.roam.ground_view import marks
from modes.roam.ground_view.orbit import Orbit
from modes.roam.hud.gauge import gauge_marks
from modes.roam.looks.look import GaugeMark
from modes.roam.looks.table import drawables_of

REACH_CELLS = 13
CHAMBER_REACH_CELLS = 16
SLACK_CELLS = 3  # that the player may go before the ground is surveyed again
LEVEL_SLACK_CELLS = 1.4  # likewise up or down: more than a jump
MAX_ALTITUDE_CELLS = 128
THING_HEIGHT_CELLS = 8  # above or below the eye, beyond which a thing is on other ground


class GroundView:
    def __init__(self, display: Display, run: Run, sort: int) -> None:
        self._renderer = GroundRenderer(display, sort)
        self._run = run
        self._reach = CHAMBER_REACH_CELLS if run.chamber else REACH_CELLS
        self._orbit: Orbit | None = None
        self._ground: Ground | None = None
        self._centre = np.zeros(4)
        self._surveyed: Hashable = None

    def follow_player(self, ui: Ui, area: Rect, snapshot: Snapshot, more: Iterable[Drawable]) -> None:
        """Draw it in play. Looking round orbits it."""
        camera = Camera.of(snapshot.pose.frame).upright()
        self._orbit = self._orbit or Orbit(camera.heading, camera.pitch)
        orbit = self._orbit.follow(camera.heading, camera.pitch, ui.dt)
        pose = Pose(snapshot.pose.eye, camera.heading)
        project = self.draw(ui, area, snapshot, pose, orbit, more)
        slides = snapshot.abilities is None or Ability.SLIDE in snapshot.abilities
        labels = marks.draw_slide_arrows(ui, project, slides)
        marks.draw_pins(ui, project, self._pins(snapshot), labels)
        marks.draw_player(ui, project)

    def draw(
        self,
        ui: Ui,
        area: Rect,
        snapshot: Snapshot,
        pose: Pose,
        camera: OrbitCamera,
        more: Iterable[Drawable],
    ) -> marks.Projection:
        """The ground round a level pose, with the things and the lines that are on it."""
        things = (each for each in snapshot.entities if not isinstance(each, HallDecor))
        drawables = [*drawables_of(things), *more]
        solids = [each for each in drawables if isinstance(each, Solid) and self._is_found(each.at, pose.eye)]
        solids.sort(key=lambda solid: math.dist(solid.at, pose.eye))
        ground = self._ground_around(pose.eye)
        capsules = [self._within_reach(each, pose.eye) for each in drawables if isinstance(each, Capsules)]
        pixels = ui.canvas.pixels(area)
        self._renderer.draw(pixels, ground, camera, pose, self._reach, solids, ui.palette, capsules)
        project = marks.Projection(area, pixels_per_cell(area.width, area.height, self._reach), camera, pose)
        marks.draw_lines(ui, project, (each for each in drawables if isinstance(each, Beam)))
        return project

    def hide(self) -> None:
        self._renderer.hide()

    def forget_orbit(self) -> None:
        """It will open behind the player again, with ana up."""
        self._orbit = None

    def close(self) -> None:
        self._renderer.close()

    def _ground_around(self, eye: Vector) -> Ground:
        run = self._run
        centre, on_foot = self._place_to_survey(eye)
        rooms = self._rooms_on_storey(eye)
        slack = np.full(4, float(SLACK_CELLS))
        slack[Axis.Y] = LEVEL_SLACK_CELLS if on_foot else 0.5
        key = (run.scene, run.builder.version, on_foot, rooms)
        if self._ground is None or key != self._surveyed or (np.abs(centre - self._centre) > slack).any():
            self._surveyed = key
            self._centre = np.floor(centre) + 0.5
            self._ground = survey(run.scene, cell_at(centre), self._reach + SLACK_CELLS, on_foot, rooms)
        return self._ground

    def _place_to_survey(self, eye: Vector) -> tuple[Vector, bool]:
        """A point just above the feet, or a flyer's eye. From the open air it is the ground below."""
        scene = self._run.scene
        place = eye.copy()
        if self._run.player.mover.walking:
            place[Axis.Y] -= WALKER.below - 0.55
            return place, True
        if not (scene.room or scene.shapes):
            x, y, z, w = cell_at(eye)
            box = CellBox((x, y - MAX_ALTITUDE_CELLS, z, w), (1, 2 * MAX_ALTITUDE_CELLS, 1, 1))
            filled = np.flatnonzero((SOLID | LIQUID)[scene.blocks.read(box)])
            if len(filled) and filled[-1] < MAX_ALTITUDE_CELLS:
                place[Axis.Y] = box.low[Axis.Y] + filled[-1] + 1.5
                return place, True
        return place, False

    def _rooms_on_storey(self, eye: Vector) -> frozenset[Cell] | None:
        """Those that have been visited; or None, outside a maze."""
        rooms = self._run.guide.rooms
        if rooms is None or (here := rooms.at(eye)) is None:
            return None
        return frozenset(room for room in self._run.log.visited if room[Axis.Y] == here[Axis.Y]) | {here}

    def _is_found(self, at: Vector, eye: Vector) -> bool:
        offset = np.abs(at - eye)
        if offset[GROUND_AXES].max() > self._reach or offset[Axis.Y] > THING_HEIGHT_CELLS:
            return False
        if (rooms := self._run.guide.rooms) is None or (here := rooms.at(eye)) is None:
            return True
        sides = (rooms.at(at + shift) for shift in (-0.5, 0.5))  # a gate belongs to both of its rooms
        return any(room and room[Axis.Y] == here[Axis.Y] and room in self._run.log.visited for room in sides)

    def _within_reach(self, capsules: Capsules, eye: Vector) -> Capsules:
        """Those beyond it have no size."""
        offsets = capsules.starts - eye
        near = np.linalg.norm(offsets[:, GROUND_AXES], axis=1) <= self._reach
        return replace(
            capsules, radii=capsules.radii * near * (np.abs(offsets[:, Axis.Y]) <= THING_HEIGHT_CELLS)
        )

    def _pins(self, snapshot: Snapshot) -> Sequence[GaugeMark]:
        eye = snapshot.pose.eye
        pins = gauge_marks(snapshot, with_bodies=bool(self._run.chamber))  # toys are too many to name
        return [*pins, *sorted(self._untried_doors(snapshot), key=lambda pin: math.dist(pin.at, eye))]

    def _untried_doors(self, snapshot: Snapshot) -> Iterator[GaugeMark]:
        if snapshot.maze is None or (rooms := self._run.guide.rooms) is None:
            return
        for room, seen in snapshot.maze.map.rooms.items():
            if room[Axis.Y] == snapshot.maze.room[Axis.Y] and math.dist(room, snapshot.maze.room) < 2:
                for face in (face for face, tried in seen.doors.items() if not tried):
                    name = "Gate" if face in seen.locks else "Door"
                    if face.axis == Axis.Y:
                        name += " above" if face.sign > 0 else " below"
                    yield GaugeMark(rooms.doorway(room, face), theme.ACCENT, name)
