"""A stage in its three pictures: the slice, the map and the dial. They know nothing of a run."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from game.engine.display import Display
from game.puzzle.animation import TurnPose, pose
from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import StageBlock
from game.render.stage.dial import Dial, draw_dial, fit_dial, pick_in_dial
from game.render.stage.draw_options import DrawOptions, nearest_turn_spot, pose_at, preview_turn
from game.render.stage.drawing import Drawing, Y
from game.render.stage.framing import Framing
from game.render.stage.map_view import draw_map, pick_in_map
from game.render.stage.rings import Ring, RingState, draw_rings, tip_rings
from game.render.stage.row import MapSpace
from game.render.stage.scene import FIRST_SORT, StagePick, StageScene
from game.render.stage.sky import StageSky
from game.render.stage.slice_view import draw_slice, extent, flat_extent, pick_in_slice
from game.render.stage.themes import plain_theme
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle import labels
from modes.puzzle.camera import StageCamera
from modes.puzzle.keys import turn_label

SLICE_LABELS_HEIGHT = 20  # the height of the line under the dioramas
HEADROOM_CELLS = 1.5 * Y  # for a gyro's handles, and for the goal held aloft


class StageViews:
    """In each frame call `begin`, then draw any of the pictures, then `end`."""

    def __init__(self, display: Display, flat: bool) -> None:
        self.camera = StageCamera(flat)
        self.rings: list[Ring] = []  # those that can be taken hold of
        self._sky = StageSky(display)
        self.slice = StageScene(display, FIRST_SORT, shadows=True)
        self.map, self.dial, self.second_map, self.legend = (
            StageScene(display, FIRST_SORT + n) for n in range(1, 5)
        )
        self._scenes = [self.slice, self.map, self.dial, self.second_map, self.legend]
        self._rooms: dict[StageScene, Rect] = {}  # of the scenes that show
        self._drawn: dict[StageScene, object] = {}
        self._dial: Dial | None = None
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

    def draw_slice(self, room: Rect, seconds: float, handles: RingState | None = None) -> None:
        """The camera eases toward the slice for `seconds`. `handles` are a gyro's."""
        moment = self._moment
        options = self._options
        camera = self.camera
        if seconds:
            # Making room for a preview would pull a handle on the stage out from under the pointer.
            preview = None if handles and handles.lit else options.preview
            cells = flat_extent(moment) if moment.stage.flat else extent(moment, preview)
            if moment.stage.underfoot is StageBlock.GYRO or moment.stage.won:
                cells = np.concatenate([cells, [moment.origin + HEADROOM_CELLS]])
            camera.follow(cells, room, seconds)
        drawing = draw_slice(camera.framing, moment, self._now, options)
        if handles:
            rings = [
                ring
                for ring in tip_rings(self.slice, camera.framing, moment.body)
                if ring.plane in handles.live
            ]
            draw_rings(drawing, rings, options.colours, handles)
            self.rings += rings
        self._rooms[self.slice] = room
        self._show(self.slice, drawing, self._ui.area)

    def draw_map(self, room: Rect, all_slices_shown: bool = False, whole: bool = False) -> None:
        """With `all_slices_shown`, a previewed turn adds the map that it would give, below this one."""
        moment = self._moment
        options = self._options
        if all_slices_shown and (turn := options.preview):
            room, lower = room.rows(2)
            there = nearest_turn_spot(moment.stage, turn)
            outcome = preview_turn(there, turn)
            then = replace(options.after(turn), with_player=bool(outcome.settled) or not turn.tips)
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
            labels.draw_caption(
                self._ui,
                lower,
                f"After {turn_label(turn)}" + where,
            )
        self._space = self._draw_row(self.map, room, moment, options, all_slices_shown, whole)

    def draw_dial(self, room: Rect, state: RingState) -> None:
        moment = self._moment
        options = self._options
        dial = self._dial = fit_dial(moment.stage, self.camera.dial_yaw, room.inset(0, 16))
        rings = dial.rings(self.dial)
        if self._stale(self.dial, room, moment, options, state, dial.framing):
            drawing = draw_dial(dial, moment, self._now, options)
            draw_rings(drawing, rings, options.colours, state)
            self._show(self.dial, drawing, room.inset(-12, -8))
        self.rings += rings
        labels.draw_dial_labels(self._ui, dial, room, options.colours)

    def draw_legend(self, room: Rect, kinds: list[StageBlock], gems: bool) -> None:
        """What each kind of block is, along a line that ends at the right of `room`."""
        entries = labels.draw_legend(self._ui, room, kinds, gems)
        if entries and self._stale(self.legend, room, None, self._options, tuple(entries)):
            self._show(self.legend, labels.legend_drawing(Framing(scale=14), entries), room)

    def pick(self, pointer: Point) -> list[StagePick]:
        """What lies under the pointer in the picture that it is on, nearest first."""
        on = {scene for scene, room in self._rooms.items() if room.inset(-10).contains(pointer)}
        if self.map in on and self._space:
            return pick_in_map(self.map, self._moment.stage, self._space, pointer)
        if self.dial in on and self._dial:
            return pick_in_dial(self.dial, self._dial, self._moment.stage, pointer)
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
        self,
        scene: StageScene,
        room: Rect,
        moment: AnimationFrame | None,
        options: DrawOptions,
        *more: Hashable,
    ) -> bool:
        """Note that `scene` shows, and say whether it would differ from its last drawing."""
        self._rooms[scene] = room
        key: tuple[object, ...] = (room, self._ui.area, self._ui.canvas.scale, *more)
        if moment:
            marks = options.preview, options.blamed, options.trail, options.pointed, options.with_player
            motion = moment.turn, moment.progress, tuple(moment.body - moment.origin), bool(moment.loose)
            key += (moment.stage, motion, marks, options.colours, options.look)
        stale = key != self._drawn.get(scene)
        self._drawn[scene] = key
        return stale or bool(moment and moment.loose)

    def _show(self, scene: StageScene, drawing: Drawing, bounds: Rect) -> None:
        canvas = self._ui.canvas
        look = self._options.look
        rich = scene is self.slice or self._moment.stage.flat
        scene.show(drawing, look if rich else plain_theme(look), canvas.pixels(bounds), canvas.scale)
