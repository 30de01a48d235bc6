"""A stage in its three pictures: the slice, the map and the globe. They know nothing of a run."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from game.engine.display import Display
from game.puzzle.animation import TurnPose, pose
from game.puzzle.motion import AnimationFrame
from game.render.stage.draw_options import (
    DrawOptions,
    nearest_still,
    nearest_turn_spot,
    pose_at,
    preview_turn,
)
from game.render.stage.drawing import Drawing, Y
from game.render.stage.globe import Globe, draw_globe, fit_globe, pick_in_globe
from game.render.stage.map_view import draw_map, pick_in_map
from game.render.stage.marks import draw_wheel, piece_places
from game.render.stage.rings import Ring, RingState, draw_rings
from game.render.stage.row import MapSpace
from game.render.stage.scene import FIRST_SORT, StagePick, StageScene
from game.render.stage.scenery import draw_neighbour, room_corners
from game.render.stage.sky import StageSky
from game.render.stage.slice_view import draw_slice, extent, flat_extent, pick_in_slice
from game.space.axes import Matrix
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle import labels
from modes.puzzle.camera import StageCamera
from modes.puzzle.handles import DIAL_REACH_CELLS
from modes.puzzle.keys import turn_label

SLICE_LABELS_HEIGHT = 20  # of the line under the dioramas
ORNAMENT_ROOM_CELLS = 0.35 * Y
HEADROOM_CELLS = 1.5 * Y  # for the goal held aloft


class StageViews:
    """In each frame call `begin`, then draw any of the pictures, then `end`."""

    def __init__(self, display: Display, flat: bool) -> None:
        self.camera = StageCamera(flat)
        self.rings: list[Ring] = []  # those that can be taken hold of
        self._sky = StageSky(display)
        self.slice = StageScene(display, FIRST_SORT, shadows=True)
        self.map, self.globe, self.second_map = (StageScene(display, FIRST_SORT + n) for n in range(1, 4))
        self._scenes = [self.slice, self.map, self.globe, self.second_map]
        self._rooms: dict[StageScene, Rect] = {}  # of the scenes that show
        self._drawn: dict[StageScene, object] = {}
        self._globe: Globe | None = None
        self._space: MapSpace | None = None

    def close(self) -> None:
        for scene in self._scenes:
            scene.close()
        self._sky.close()

    def begin(self, ui: Ui, moment: AnimationFrame, options: DrawOptions, veil: float = 0.0) -> None:
        self._ui = ui
        self._moment = moment
        self._options = options
        self._now: TurnPose = pose_at(moment)
        self._sky.show(options.look, veil)
        self._rooms = {}
        self.rings = []

    def end(self) -> None:
        for scene in self._scenes:
            if scene not in self._rooms:
                scene.hide()
                self._drawn.pop(scene, None)

    @property
    def pieces(self) -> Matrix:
        """Where the things that nothing may cover lie in the slice's scene."""
        return piece_places(self._moment, self._now)

    def draw_slice(
        self,
        room: Rect,
        seconds: float,
        neighbours: Sequence[Rect] = (),
        wheel: bool = False,
        frames_preview: bool = True,
    ) -> None:
        """The camera eases toward the slice for `seconds`. The `wheel` is the ring that carries handles."""
        moment = self._moment
        options = self._options
        camera = self.camera
        if seconds:
            preview = options.preview if frames_preview else None
            cells = flat_extent(moment) if moment.stage.flat else extent(moment, preview)
            cells = np.concatenate([cells, cells + ORNAMENT_ROOM_CELLS])
            if options.look.indoors:
                cells = np.concatenate([cells, room_corners(moment)])
            if moment.stage.won:
                cells = np.concatenate([cells, [moment.origin + HEADROOM_CELLS]])
            camera.follow(cells, room, seconds)
        drawing = draw_slice(camera.framing, moment, self._now, options)
        if wheel and not moment.stage.flat:
            draw_wheel(drawing, moment.body, DIAL_REACH_CELLS)
        still = nearest_still(moment)
        tops = {
            side: draw_neighbour(drawing, still, side, place, options.at_nearest_still(moment))
            for side, place in zip((-1, 1), () if options.preview else neighbours, strict=False)
        }
        self._rooms[self.slice] = room
        self._show(self.slice, drawing, self._ui.area)
        for side, top in tops.items():
            if top is not None and moment.turn is None:
                labels.draw_neighbour_name(self._ui, self.slice.project(top), side)

    def draw_map(self, room: Rect, all_slices_shown: bool = False, whole: bool = False) -> None:
        """With `all_slices_shown`, a previewed turn adds the map that it would give, below this one."""
        moment = self._moment
        options = self._options
        if all_slices_shown and (turn := options.preview):
            room, lower = room.rows(2)
            there = nearest_turn_spot(moment.stage, turn)
            outcome = preview_turn(there, turn)
            then = replace(
                options.after(turn, there.size), with_player=bool(outcome.settled) or not turn.tips
            )
            self._draw_row(
                self.second_map,
                lower,
                AnimationFrame.still(outcome.settled or outcome.turned),
                then,
                all_slices_shown,
                whole,
            )
            where = ", made at the gold ring" if outcome.settled else ", were it allowed"
            labels.draw_caption(self._ui, room, "Now")
            labels.draw_caption(self._ui, lower, f"After {turn_label(turn)}{where}")
        self._space = self._draw_row(self.map, room, moment, options, all_slices_shown, whole)

    def draw_globe(self, room: Rect, state: RingState) -> None:
        moment = self._moment
        options = self._options
        globe = self._globe = fit_globe(moment.stage, self.camera.globe_yaw, room.inset(0, 12))
        rings = globe.rings(self.globe)
        if self._stale(self.globe, room, moment, options, state, globe.framing):
            drawing = draw_globe(globe, moment, self._now, options)
            draw_rings(drawing, rings, options.colours, state)
            self._show(self.globe, drawing, room.inset(-12, -8))
        self.rings += rings
        labels.draw_globe_labels(self._ui, globe, room, options.colours)

    def pick(self, pointer: Point) -> list[StagePick]:
        """What lies under the pointer in the picture that it is on, nearest first."""
        on = {scene for scene, room in self._rooms.items() if room.inset(-10).contains(pointer)}
        if self.map in on and self._space:
            return pick_in_map(self.map, self._moment.stage, self._space, pointer)
        if self.globe in on and self._globe:
            return pick_in_globe(self.globe, self._globe, self._moment.stage, pointer)
        return pick_in_slice(self.slice, self._moment, pointer) if self.slice in on else []

    def _draw_row(
        self,
        scene: StageScene,
        room: Rect,
        moment: AnimationFrame,
        options: DrawOptions,
        all_slices_shown: bool,
        whole: bool,
    ) -> MapSpace:
        space = self.camera.map_space(
            room.inset(4).split_bottom(SLICE_LABELS_HEIGHT, 0)[1], all_slices_shown, whole
        )
        if self._stale(scene, room, moment, options, space):
            now = self._now if moment is self._moment else pose(moment.stage)
            self._show(scene, draw_map(space, moment, now, options), room.inset(-12, -8))
        if moment.turn is None:
            labels.draw_slice_names(self._ui, scene, moment.stage, space, options)
        return space

    def _stale(
        self, scene: StageScene, room: Rect, moment: AnimationFrame, options: DrawOptions, *more: Hashable
    ) -> bool:
        """Note that `scene` shows, and say whether it would differ from its last drawing."""
        self._rooms[scene] = room
        pointed_out = options.preview, options.blamed, options.trail, options.pointed, options.marks
        style = options.with_player, options.all_paths, options.colours, options.look
        motion = moment.turn, moment.progress, tuple(moment.body - moment.origin), bool(moment.loose)
        key = (room, self._ui.area, self._ui.canvas.scale, moment.stage, motion, pointed_out, style, more)
        stale = key != self._drawn.get(scene)
        self._drawn[scene] = key
        return stale or bool(moment.loose)

    def _show(self, scene: StageScene, drawing: Drawing, bounds: Rect) -> None:
        canvas = self._ui.canvas
        scene.show(drawing, self._options.look, canvas.pixels(bounds), canvas.scale)
