"""The editor's pictures: the cursor's slice, the map of every slice, and the brushes."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from game.engine.display import Display
from game.puzzle.animation import frame_after, pose, size_at
from game.puzzle.edit_state import EditState
from game.puzzle.editing import Brush
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.puzzle.stage import StageBlock
from game.render.stage import pieces
from game.render.stage.draw_options import WHITE, DrawOptions
from game.render.stage.drawing import IN_FRONT, Drawing, Y
from game.render.stage.framing import Framing
from game.render.stage.map_view import MapTransition, draw_map
from game.render.stage.row import fit_row
from game.render.stage.scene import FIRST_SORT, StageScene
from game.render.stage.sky import StageSky
from game.render.stage.slice_view import draw_slice
from game.render.stage.themes import theme_named
from game.space.axes import Axis
from game.space.rotations import ease
from game.ui.frame import Ui
from game.ui.rect import Point, Rect
from modes.puzzle.camera import StageCamera
from modes.puzzle.editor.dioramas import Annotations, Diorama, draw_annotations, draw_brush
from modes.puzzle.editor.layout import EditorLayout
from modes.puzzle.entry import OWN
from modes.puzzle.layout import stage_alone

TURN_SECONDS = 0.45
GROUND = WHITE.faded(0.1)
SKY_DIMMING = 0.6  # over the sky, so that thin lines show against it
SLICE_BUTTONS_HEIGHT = 26  # the height of the line under the dioramas
BRUSH_CELL_SIZE = 17
MIN_TOP_LAYER = 2


class EditorViews:
    def __init__(self, display: Display, camera: StageCamera) -> None:
        self.camera = camera
        self.slice_buttons: dict[int, Point] = {}  # where each diorama's goes
        self._sky = StageSky(display)
        self._look = theme_named(OWN)
        self._slice = StageScene(display, FIRST_SORT, shadows=True)
        self._map, self._brushes = (StageScene(display, FIRST_SORT + n) for n in (1, 2))
        self._rooms: list[tuple[Rect, list[Diorama]]] = []
        self._drawn: dict[StageScene, object] = {}
        self._turning: tuple[EditState, Turn] | None = None
        self._turned_for = 0.0
        self._top = 0

    @property
    def busy(self) -> bool:
        return self._turning is not None

    def close(self) -> None:
        for part in (self._slice, self._map, self._brushes, self._sky):
            part.close()

    def show_turn(self, before: EditState, turn: Turn) -> None:
        self._turning = (before, turn)
        self._turned_for = 0.0

    def make_room(self, work: EditState) -> None:
        """Leave room for the layer above all else.

        The room only ever grows, so that the pictures seldom shift.
        """
        stage = work.stage
        highest = np.argwhere(stage.blocks)[:, Axis.Y].max(initial=work.cursor[Axis.Y]) + 1
        others = (cell[Axis.Y] for cell in (stage.player, stage.goal, *stage.gems))
        self._top = min(max(self._top, int(highest), *others, MIN_TOP_LAYER), stage.size - 1)

    def dioramas_at(self, pointer: Point) -> list[Diorama]:
        return [one for room, dioramas in self._rooms if room.contains(pointer) for one in dioramas]

    def draw(self, ui: Ui, layout: EditorLayout, work: EditState, notes: Annotations) -> None:
        self._turned_for += math.inf if ui.settings.reduced_motion else ui.dt
        if self._turned_for >= TURN_SECONDS:
            self._turning = None
        work, turn = self._turning or (work, None)
        progress = ease(self._turned_for / TURN_SECONDS) if turn else 0.0
        # The views show the slice that the player is in, and turn about them: here the cursor stands in.
        pivot = work.cursor if turn else (0, 0, 0, work.cursor[Axis.W])
        stage = replace(work.stage, player=pivot)
        middle = (work.stage.size - 1) / 2
        origin = (pose(stage, turn, progress).rotation @ np.subtract(pivot, middle))[:3] + middle
        moment = AnimationFrame(stage, origin, origin, turn, progress)
        options = DrawOptions(
            ui.palette, self._look, frame_after(work.turns), with_player=False, all_paths=True
        )
        self._sky.show(self._look, SKY_DIMMING)
        self._rooms = []
        key = work.stage, work.turns, pivot, turn, progress, notes, ui.palette
        if layout.stage and ui.panels_hidden:
            self._draw_slice(ui, stage_alone(ui.area), key, moment, options, work, notes)
            self._hide(self._map)
            return
        if layout.stage:
            self._draw_slice(ui, layout.stage, key, moment, options, work, notes)
        else:
            self._hide(self._slice)
        self._draw_map(
            ui, layout.map, key, moment, options, work, notes, all_slices_shown=layout.stage is None
        )

    def draw_brushes(self, ui: Ui, room: Rect, places: dict[Brush, Point]) -> None:
        def draw() -> Drawing:
            drawing = Drawing(Framing(scale=BRUSH_CELL_SIZE), list(StageBlock))
            for brush, (x, y) in places.items():
                draw_brush(drawing, brush, (x * drawing.right - y * drawing.up) / BRUSH_CELL_SIZE)
            return drawing

        self._show(ui, self._brushes, room, places, draw)

    def hide_brushes(self) -> None:
        self._hide(self._brushes)

    def _draw_slice(
        self,
        ui: Ui,
        room: Rect,
        key: object,
        moment: AnimationFrame,
        options: DrawOptions,
        work: EditState,
        notes: Annotations,
    ) -> None:
        stage = work.stage
        diorama = Diorama(self._slice, work.cursor[Axis.W], np.zeros(3))
        extent = np.array([stage.size, self._top + 1, 1 if stage.flat else stage.size])
        self.camera.follow(np.array(list(product((0, 1), repeat=3))) * (extent - 1), room, math.inf)

        def draw() -> Drawing:
            now = pose(moment.stage, moment.turn, moment.progress)
            drawing = draw_slice(self.camera.framing, moment, now, options)
            drawing.floors((extent - 1) / 2 * (1, 0, 1) - 0.5 * Y, extent, GROUND, GROUND, False)
            start = now.rotation @ np.subtract(stage.player, moment.stage.player)
            if size := float(size_at(start[Axis.W])):
                pieces.draw_player(drawing, moment.origin + start[:3], size=size)
            if not moment.turn:
                draw_annotations(drawing, diorama, stage, notes, options.colours, lit=True)
            return drawing

        self._show(ui, self._slice, room, (key, self.camera.framing), draw)
        if not moment.turn:
            self._rooms.append((room, [diorama]))

    def _draw_map(
        self,
        ui: Ui,
        room: Rect,
        key: object,
        moment: AnimationFrame,
        options: DrawOptions,
        work: EditState,
        notes: Annotations,
        all_slices_shown: bool,
    ) -> None:
        inner = room.inset(4).split_bottom(SLICE_BUTTONS_HEIGHT, 0)[1]
        space = replace(self.camera.map_space(inner, all_slices_shown, whole=True), top=self._top)
        row = fit_row(moment.stage, space)
        dioramas = [Diorama(self._map, w, row.place((0, 0, 0, w))) for w in row.slices if not moment.turn]

        def draw() -> Drawing:
            drawing = draw_map(space, moment, pose(moment.stage, moment.turn, moment.progress), options)
            transition = MapTransition.at(moment, space)
            start = np.array([work.stage.player], float)
            if size := float(transition.shows(start)[0]):
                pieces.draw_player(drawing, transition.place(start)[0], size=size, depth_bias=IN_FRONT + 3)
            for one in dioramas:
                draw_annotations(drawing, one, work.stage, notes, options.colours, one.w == work.cursor[3])
            return drawing

        self._show(ui, self._map, room, (key, space), draw)
        self._rooms.append((room, dioramas))
        self.slice_buttons = {}
        for diorama in dioramas:
            corners = self._map.project(row.place(row.corners(diorama.w)) - 0.5 * Y)
            below = corners[:, 1].max() + 0.45 * row.framing.scale + SLICE_BUTTONS_HEIGHT / 2
            self.slice_buttons[diorama.w] = round(corners[:, 0].mean()), round(below)

    def _show(self, ui: Ui, scene: StageScene, room: Rect, key: object, draw: Callable[[], Drawing]) -> None:
        """`key` must cover all that `draw` draws."""
        if self._drawn.get(scene) != (key := (key, room, ui.area, ui.canvas.scale)):
            self._drawn[scene] = key
            drawing = draw()
            # Any brush may show, and compiling a new shader would stall a stroke.
            drawing.highest_kind = max(StageBlock)
            scene.show(drawing, self._look, ui.canvas.pixels(room.inset(-12, -8)), ui.canvas.scale)

    def _hide(self, scene: StageScene) -> None:
        scene.hide()
        self._drawn.pop(scene, None)
