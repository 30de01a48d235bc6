"""The guided tour's page."""

from functools import partial

from game.engine.synth import Sound
from game.lab.sliders import UNFOLD, SliderValues, pose_of
from game.lab.tour import SNAP_FRACTION, STEPS, Prop, StepAttempt
from game.storage.lab_record import lab_record, save_step
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.exports import Export, PictureExport, film_export, slice_exports
from modes.lab.figures import Figure
from modes.lab.layout import DragTracker, LabLayout, keyed_button
from modes.lab.net_page import net_exports
from modes.lab.page import LabPage, Tab
from modes.lab.slider_row import closeness_bar, slider_row
from modes.lab.tour_figures import step_panels, step_slice
from modes.lab.viewports import Viewports
from modes.screen import Shell

FILM_SECONDS_PER_MOVE = 4
MAX_PANEL_WIDTH = 550
JAMMED = "The rope cannot pass through itself. Lift the strand ana, and keep it there until it is past."


class TourPage(LabPage):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._drag_tracker = DragTracker()
        self._focus_next_when_done = True  # whether the focus is still to be handed to Next
        self._done = set(lab_record(shell.progress).steps)
        self._go_to(next((n for n, step in enumerate(STEPS) if step.key not in self._done), 0))

    @property
    def moving(self) -> bool:
        return self.attempt.moving

    @property
    def sentence(self) -> str:
        attempt = self.attempt
        return (
            attempt.step.explanation
            if attempt.done
            else JAMMED
            if attempt.sliders.blocked
            else attempt.step.task
        )

    def reset(self) -> None:
        self._go_to(self.number)

    def exports(self) -> list[Export]:
        step, values = self.attempt.step, self.attempt.sliders.values
        if step.subject is Prop.NETS:
            return net_exports(values[UNFOLD], pose_of(values, 3))

        def figure(values: SliderValues) -> Figure:
            return Figure.of(step.title, *step_panels(step, values))

        stem = f"tour-{step.key}"
        seconds = FILM_SECONDS_PER_MOVE * len(step.moves)
        shown = film_export("This step, done", stem, lambda at: figure(step.values_at(at)), seconds)
        if isinstance(step.subject, str):
            return [shown, *slice_exports(step.title, step_slice(step.subject, *values.items()))]
        return [PictureExport("This step", stem, partial(figure, values)), shown]

    def control(self, ui: Ui, layout: LabLayout) -> Tab | None:
        attempt = self.attempt
        last = self.number == len(STEPS) - 1
        slider_row(ui, layout.upper, attempt.sliders, self._drag_tracker, layout.stage)
        back, show, forward = layout.lower.place(520, layout.lower.height).columns(3)
        label = ("Play Match" if last else "Next") if attempt.done else "Skip"
        if attempt.advance(ui.dt, ui.settings.reduced_motion):
            self._done.add(attempt.step.key)
            save_step(self._shell.progress, attempt.step.key)
            self._shell.audio.play(Sound.CHIME)
        if (
            attempt.done and self._focus_next_when_done and not ui.controls.raw.held
        ):  # not while the slider is in hand
            self._focus_next_when_done = False
            ui.focus_on("Next")
        step = -1 if self.number > 0 and keyed_button(ui, back, "Back") else 0
        if keyed_button(ui, show, "Show me"):
            if attempt.done:
                self.reset()
            self.attempt.show()
        if keyed_button(ui, forward, label, selected=attempt.done, name="Next"):
            step = 1
        if step > 0 and last:
            return Tab.MATCH
        if step:
            self._go_to(self.number + step)
            self.refocus = True
        return None

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        step, values = self.attempt.step, self.attempt.sliders.values
        head, stage = layout.stage.split_top(34, 0)
        self._heading(ui, head.place(min(head.width, 1040), head.height))
        panels = step_panels(step, values)
        viewports.panels(
            ui, stage.place(min(stage.width, MAX_PANEL_WIDTH * len(panels)), stage.height), panels
        )

    def _heading(self, ui: Ui, rect: Rect) -> None:
        attempt = self.attempt
        y = rect.centre[1]
        colour = theme.GOOD if attempt.done else theme.ACCENT
        ui.canvas.text(attempt.step.title, (rect.centre[0], y), theme.HEADING, colour, align=0.5, bold=True)
        for number, step in enumerate(STEPS):
            at = (rect.x + 8 + 18 * number, y)
            ui.canvas.circle(at, 4.5, theme.GOOD if step.key in self._done else theme.HOVER)
            if number == self.number:
                ui.canvas.circle(at, 8, theme.TEXT, stroke=1.5)
        if attempt.step.closeness:
            error = attempt.step.error(attempt.sliders.values)
            closeness_bar(
                ui, rect.place(220, rect.height, 1), min(max(1 - (error - SNAP_FRACTION) / 0.45, 0), 1)
            )

    def _go_to(self, number: int) -> None:
        self.number = number
        self.attempt = StepAttempt(STEPS[number])
        self.first_focus = STEPS[number].sliders[0].label
        self._focus_next_when_done = True
