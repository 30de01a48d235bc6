"""The pictures of a run, the words on them, and the sounds that go with them."""

import math
from dataclasses import replace

import numpy as np

from game.controls.actions import Action
from game.engine.synth import Sound
from game.puzzle.animation import frame_after
from game.puzzle.run import PuzzleRun
from game.render.stage.draw_options import DrawOptions
from game.render.stage.rings import RingState
from game.render.stage.themes import StageTheme
from game.space.axes import Axis, Plane
from game.ui import theme
from game.ui.frame import Ui
from modes.puzzle import labels
from modes.puzzle.compass import draw_compass
from modes.puzzle.handles import Handle, place_handles
from modes.puzzle.layout import SOLVED_CARD_HEIGHT, Enlarged, Panels, PuzzleLayout, lay_out, stage_alone
from modes.puzzle.views import StageViews
from modes.screen import Shell

ENLARGED_BY = {Action.PUZZLE_MAP: Enlarged.MAP, Action.PUZZLE_DIAL: Enlarged.GLOBE}
FILM_MAP_SHARE = 0.32  # of the picture's height


class Board:
    def __init__(self, shell: Shell, run: PuzzleRun, look: StageTheme, panels: Panels) -> None:
        self.run = run
        self.views = StageViews(shell.display, run.stage.flat)
        self.camera = self.views.camera
        self.enlarged = Enlarged.NOTHING
        self.handles: list[Handle] = []
        self.won_for = 0.0
        self._audio = shell.audio
        self._look = look
        self._panels = panels
        self._clock = 0.0
        self._framed: object = None
        self._history = run.history
        self._frame = frame_after(run.history.moves)

    def close(self) -> None:
        self.views.close()

    def layout(self, ui: Ui) -> PuzzleLayout:
        layout = lay_out(ui.area, self.run.stage.flat, self.enlarged, self._panels)
        if ui.panels_hidden and layout.stage:
            return replace(layout, stage=stage_alone(ui.area), neighbours=(), map=None, globe=None)
        return layout

    def enlarge_for(self, actions: list[Action]) -> None:
        """Enlarge the picture that is asked for, or shrink it if it is large already."""
        for action in actions:
            if (part := ENLARGED_BY.get(action)) and not self.run.stage.flat:
                self.enlarged = Enlarged.NOTHING if self.enlarged is part else part

    def advance(self, ui: Ui) -> None:
        """Let the solver think and the motions catch up."""
        animator = self.run.animator
        reduced_motion = ui.settings.reduced_motion
        self.camera.orbit(ui)
        self.run.advance_search(ui.dt)
        gems = len(animator.moment.stage.gems)
        for motion in animator.advance(math.inf if reduced_motion else ui.dt):
            heavy = motion.falls or motion.loose
            self._audio.play(Sound.TURN if motion.turn else Sound.BUMP if heavy else Sound.STEP)
        if len(animator.moment.stage.gems) < gems:
            self._audio.play(Sound.CLICK)
        self._clock += 0 if reduced_motion else ui.dt
        if self.run.stage.won:
            self.enlarged = Enlarged.NOTHING
        arrived = self.run.stage.won and not animator.busy
        if arrived and not self.won_for:
            self._audio.play(Sound.WIN)
        if arrived and not (reduced_motion or self.run.stage.flat):
            stage = self.run.stage
            blocks = np.argwhere(stage.blocks[..., stage.player[Axis.W]]).astype(float)
            self.camera.swing_to_see(np.array(stage.player[:3], float), blocks, ui.dt)
        self.won_for = self.won_for + max(ui.dt, 1e-3) if arrived else 0.0

    def options(self, ui: Ui) -> DrawOptions:
        """The options for drawing, with nothing pointed out."""
        run = self.run
        if run.history is not self._history:
            self._history = run.history
            self._frame = frame_after(run.history.moves)
        frame = run.animator.current_rotation(self._frame)
        return DrawOptions(
            ui.palette,
            self._look,
            frame,
            facing=tuple(run.animator.facing),
            clock=self._clock,
            won_for=0 if ui.settings.reduced_motion else self.won_for,
            marks=run.marks.seen_in(frame),
            all_paths=run.shows_paths,
        )

    def draw(self, ui: Ui, options: DrawOptions, lit: Plane | None = None, holds_still: bool = False) -> None:
        """`lit` is the ring that is being handled. The camera `holds_still` under a pointer on a handle."""
        animator = self.run.animator
        layout = self.layout(ui)
        views = self.views
        moment = animator.moment
        rings = self._ring_state(lit)
        if not animator.settled:
            options = self.options(ui)
        elif animator.busy:
            options = replace(options, preview=None)
        options = replace(options, with_neighbours=bool(layout.neighbours))
        views.begin(ui, moment, options, veil=0 if layout.stage else 0.7)
        self.handles = []
        if layout.stage:
            at_rest = not (animator.busy or moment.turn)
            turns = self.run.options.handles if at_rest and not ui.panels_hidden else []
            seconds = self._follow_seconds(ui)
            views.draw_slice(layout.stage, seconds, layout.neighbours, bool(turns), not holds_still)
            if turns:
                self.handles = place_handles(
                    views.slice, moment, turns, views.pieces, layout.stage.inset(-60, -20)
                )
            covered = [handle.rect for handle in self.handles]
            labels.draw_stage_labels(ui, views.slice, moment, layout.stage, options, covered)
        if layout.map:
            views.draw_map(layout.map, all_slices_shown=self.enlarged is Enlarged.MAP)
        if layout.globe:
            views.draw_globe(layout.globe, rings)
        views.end()
        labels.draw_ring_labels(ui, [ring for ring in views.rings if ring.plane in rings.live])
        draw_compass(ui, layout.compass, self.camera, options.colours, moment.stage.flat)

    def draw_as_backdrop(self, ui: Ui) -> None:
        """Draw only the slice, for when another screen is open above."""
        _, room = ui.area.inset(0.15 * ui.area.width, 3 * theme.MARGIN).split_top(SOLVED_CARD_HEIGHT)
        self.views.begin(ui, self.run.animator.moment, self.options(ui))
        self.views.draw_slice(room, self._follow_seconds(ui))
        self.views.end()

    def draw_for_film(self, ui: Ui) -> None:
        """The slice and the map alone, filling the picture."""
        room = ui.area.inset(theme.MARGIN)
        views = self.views
        views.begin(ui, self.run.animator.moment, self.options(ui))
        if self.run.stage.flat:
            room, whole = room.columns(2)
            views.draw_globe(whole, self._ring_state(None))
        else:
            row, room = room.split_top(FILM_MAP_SHARE * room.height)
            views.draw_map(row)
        views.draw_slice(room, self._follow_seconds(ui))
        views.end()

    def _follow_seconds(self, ui: Ui) -> float:
        """The seconds for which the camera moves. It holds still in a turn, so that the player stays put."""
        animator = self.run.animator
        turning = animator.moment.turn is not None
        framed = (animator, ui.area, self.enlarged, ui.panels_hidden)
        cut = self._framed != framed or (ui.settings.reduced_motion and not turning)
        self._framed = framed
        return math.inf if cut else 0 if turning else ui.dt

    def _ring_state(self, lit: Plane | None) -> RingState:
        animator = self.run.animator
        turn, progress = animator.scrub or (animator.moment.turn, 0.0)
        live = frozenset(self.run.options.planes)
        if turn is None:
            return RingState(live, lit)
        return RingState(live | {turn.plane}, turn.plane, turn.sign * progress)
