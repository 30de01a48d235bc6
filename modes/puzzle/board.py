"""The two pictures of a run, the slice and the map, and the sounds that go with them."""

import math
from dataclasses import replace

import numpy as np

from game.engine.synth import Sound
from game.puzzle.animation import pose
from game.puzzle.moves import Turn
from game.puzzle.run import PuzzleRun
from game.puzzle.stage import StageBlock
from game.render.stage.cards import Cards, CardTable
from game.render.stage.rings import Ring, draw_ring, tip_rings
from game.render.stage.slice_view import Dressing, draw_slice, extent, flat_extent
from game.render.stage.stage_map import Chart, chart, draw_map
from game.space.axes import Axis, Plane
from game.ui.frame import Ui
from modes.puzzle import labels
from modes.puzzle.camera import StageCamera
from modes.puzzle.layout import PuzzleLayout, lay_out
from modes.puzzle.skies import Sky
from modes.screen import Shell

ROOM_FOR_HANDLES = np.array([0, 1.4, 0])


class Board:
    def __init__(self, shell: Shell, run: PuzzleRun, sky: Sky) -> None:
        self.run = run
        self.camera = StageCamera(run.stage.flat)
        self.rings: list[Ring] = []  # those that can be taken hold of
        self.chart: Chart | None = None
        self.won_for = 0.0
        self._audio, self._sky = shell.audio, sky
        self._table = CardTable(shell.display)
        self._clock = 0.0
        self._framed: object = None

    def close(self) -> None:
        self._table.close()

    def layout(self, ui: Ui) -> PuzzleLayout:
        return lay_out(ui.area, self.run.stage.flat)

    def advance(self, ui: Ui) -> None:
        """Let the solver think and the motions catch up."""
        animator, calm = self.run.animator, ui.settings.reduced_motion
        self.camera.orbit(ui)
        self.run.think(ui.dt)
        for motion in animator.advance(math.inf if calm else ui.dt):
            self._audio.play(Sound.TURN if motion.turn else Sound.BUMP if motion.falls else Sound.STEP)
        self._clock += 0 if calm else ui.dt
        arrived = self.run.stage.won and not animator.busy
        if arrived and not self.won_for:
            self._audio.play(Sound.WIN)
        self.won_for = self.won_for + max(ui.dt, 1e-3) if arrived else 0.0

    def draw(self, ui: Ui, dressing: Dressing, lit: Plane | None = None) -> None:
        """`lit` is the ring that is being handled."""
        run, moment, layout = self.run, self.run.animator.moment, self.layout(ui)
        if not run.animator.settled:
            dressing = Dressing()
        dressing = self._dressed(ui, replace(dressing, preview=None) if run.animator.busy else dressing)
        # Making room for a preview would pull a handle on the stage out from under the pointer.
        self._frame(ui, None if lit and Axis.Y in lit.value else dressing.preview)
        now = pose(moment.stage, moment.turn, moment.progress)
        where = self.chart = chart(moment.stage, self.camera.map_yaw, layout.chart)
        on_map = draw_map(where, moment, now, dressing, ui.palette)
        on_stage = draw_slice(self.camera.lens, moment, now, dressing, ui.palette)
        handles = tip_rings(self.camera.lens, moment.body) if self._on_gyro and not run.animator.busy else []
        for cards, rings in ((on_map, where.rings), (on_stage, handles)):
            self._draw_rings(ui, cards, rings, lit)
        self.rings = where.rings + [ring for ring in handles if ring.plane in run.options.planes]
        self._table.show([on_map, on_stage], ui.canvas.scale, self._sky)
        labels.draw_map_labels(ui, where, layout)
        labels.draw_ring_labels(ui, [ring for ring in self.rings if ring.plane in run.options.planes])
        labels.draw_stage_labels(ui, self.camera.lens, moment, layout, dressing.trail[-1:])

    def draw_as_backdrop(self, ui: Ui) -> None:
        """Only the slice, in the middle, for when another screen is open above."""
        moment, room = self.run.animator.moment, lay_out(ui.area, flat=False).stage
        lens = self.camera.lens
        lens = replace(lens, centre=room.centre) if moment.stage.flat else lens
        self._frame(ui, None)
        now = pose(moment.stage, moment.turn, moment.progress)
        cards = draw_slice(lens, moment, now, self._dressed(ui, Dressing()), ui.palette)
        self._table.show([cards], ui.canvas.scale, self._sky)

    @property
    def _on_gyro(self) -> bool:
        stage = self.run.stage
        return stage.underfoot is StageBlock.GYRO and not (stage.flat or stage.won)

    def _dressed(self, ui: Ui, dressing: Dressing) -> Dressing:
        won_for = 0 if ui.settings.reduced_motion else self.won_for
        return replace(dressing, facing=tuple(self.run.animator.facing), clock=self._clock, won_for=won_for)

    def _frame(self, ui: Ui, preview: Turn | None) -> None:
        """The camera holds still in a turn, so that the player stays put on the screen."""
        animator, room = self.run.animator, self.layout(ui).stage
        moment = animator.moment
        cut = self._framed != (animator, room) or (ui.settings.reduced_motion and not moment.turn)
        self._framed = (animator, room)
        cells = flat_extent(moment) if moment.stage.flat else extent(moment, preview)
        if self._on_gyro:
            cells = np.concatenate([cells, [moment.origin + ROOM_FOR_HANDLES]])
        self.camera.follow(cells, room, math.inf if cut else 0 if moment.turn else ui.dt)

    def _draw_rings(self, ui: Ui, cards: Cards, rings: list[Ring], lit: Plane | None) -> None:
        turn, progress = self.run.animator.scrub or (self.run.animator.moment.turn, 0.0)
        for ring in rings:
            moving = turn is not None and turn.plane is ring.plane
            dragged = turn.sign * progress if turn and moving else 0.0
            live = moving or ring.plane in self.run.options.planes
            draw_ring(cards, ring, ui.palette, dragged, live, moving or lit is ring.plane)
