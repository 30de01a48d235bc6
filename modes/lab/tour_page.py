"""The guided tour's page."""

import math
from functools import lru_cache, partial

from game.engine.synth import Sound
from game.lab.match import slice_at
from game.lab.rods import hand, knot
from game.lab.sliders import LIFT, PULL, STACK, pose_of
from game.lab.specimens import Slice
from game.lab.tour import SNAP_FRACTION, STEPS, Prop, StepAttempt
from game.render.lab.props import capsules_drawing
from game.render.lab.retinas import retina_drawing
from game.space.axes import Axis, Plane
from game.space.turns import compose_rotations
from game.storage.lab_record import lab_record, save_step
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.layout import DragTracker, LabLayout, keyed_button, titled
from modes.lab.net_page import draw_nets
from modes.lab.page import LabPage, Tab
from modes.lab.slider_row import closeness_bar, slider_row
from modes.lab.viewports import Viewports
from modes.screen import Shell

NEARLY_FACE_ON = compose_rotations({Plane.YZ: math.radians(-10), Plane.XZ: math.radians(-12)}, 3)
FROM_THE_SIDE = compose_rotations({Plane.YZ: math.radians(-14), Plane.XZ: math.radians(-58)}, 3)
EYES = (
    ("A flat eye", "sees a line", "A tesseract and a ball"),
    ("Our eye", "sees a picture", "The line is its middle row"),
    ("A 4D eye", "sees a solid", "Our picture is its middle layer"),
)
JAMMED = "The rope cannot pass through itself. Lift the strand ana, and keep it there until it is past."


@lru_cache(1)
def _slice(shape: str, *values: tuple[str, float]) -> Slice:
    """The slice for these sliders: the same object while nothing moves, so that its pictures are kept."""
    return slice_at(shape, "", dict(values))


def _draw_retinas(ui: Ui, stage: Rect, viewports: Viewports, stacked: float) -> None:
    """Each eye begins as the one before it, and grows as the slider passes through its own stretch."""
    for dimension, (rect, words) in enumerate(zip(stage.columns(len(EYES), 0), EYES, strict=True)):
        grown = min(stacked, dimension)
        draw = partial(retina_drawing, min(grown, 1), max(grown - 1, 0), ui.palette)
        if stacked >= dimension - 1:
            viewports.show(ui, titled(ui, rect, *words), ("retina", grown), draw)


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
        left, right = stage.place(min(stage.width, 1100), stage.height).columns(2, 0)
        key = (step.key, *values.items())
        palette = ui.palette
        if isinstance(step.subject, str):
            found = _slice(step.subject, *values.items())
            viewports.projection(ui, left, found)
            viewports.section(ui, right, found)
        elif step.subject is Prop.NETS:
            draw_nets(ui, stage, viewports, values)
        elif step.subject is Prop.RETINAS:
            _draw_retinas(ui, stage, viewports, values[STACK])
        elif step.subject is Prop.KNOT:
            rope = knot(values[LIFT], values[PULL])
            room = titled(ui, left, "From the front", "", "What is ana of our space is tinted")
            viewports.show(ui, room, key, lambda: capsules_drawing(rope, NEARLY_FACE_ON, palette))
            viewports.show(
                ui,
                titled(ui, right, "From the side", "", ""),
                key,
                lambda: capsules_drawing(rope, FROM_THE_SIDE, palette),
            )
        else:
            flat = step.subject is Prop.FLAT_HAND
            yours = hand(flat).turned(pose_of(values, 4))
            hidden = Axis.Z if flat else Axis.W
            foot = f"What has left {'the plane' if flat else 'our space'} is tinted"
            room = titled(ui, left, "Yours", "a right hand" if self.attempt.done else "a left hand", foot)
            viewports.show(ui, room, key, lambda: capsules_drawing(yours, NEARLY_FACE_ON, palette, hidden))
            room = titled(ui, right, "The goal", "a right hand", "")
            viewports.show(
                ui,
                room,
                step.key,
                lambda: capsules_drawing(hand(flat, right=True), NEARLY_FACE_ON, palette),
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
