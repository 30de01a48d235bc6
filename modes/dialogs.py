"""Small screens that any mode may open: a list of choices, the pause menu, and a progress bar."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, wait
from typing import Generic, TypeVar

from game.errors import GameError
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.screen import Choice, Go, Next, Screen, Shell

T = TypeVar("T")
WIDTH = 460
MIN_ROW_PITCH = 40  # with its gap; more choices than fit at this pitch go in columns
WORK_SECONDS_PER_FRAME = 0.05  # seconds of a frame that are spent waiting for work


class Choices(Screen):
    """A dialog of buttons. Esc closes it, or calls `escape`. `down` is 0 at the top, 1 at the bottom."""

    def __init__(
        self,
        title: str,
        text: str,
        choices: Sequence[Choice],
        escape: Callable[[], Next] | None = None,
        down: float = 0.5,
    ) -> None:
        self.title, self.text, self.choices = title, text, choices
        self._escape, self._down = escape, down

    def back(self) -> Next:
        return self._escape() if self._escape else Go.BACK

    def frame(self, ui: Ui) -> Next:
        lines = len(ui.canvas.wrap(self.text, WIDTH - 56, theme.BODY - 1))
        text_height = lines * (theme.BODY - 1) * theme.LEADING + 14 if lines else 0
        height = 84 + text_height + len(self.choices) * (theme.ROW + theme.GAP)
        body = widgets.dialog(ui, WIDTH, height, self.title, self.text, self._down)
        columns = max(1, math.ceil(len(self.choices) * MIN_ROW_PITCH / body.height))
        count = math.ceil(len(self.choices) / columns)
        rows = zip(
            self.choices, (row for part in body.columns(columns) for row in part.rows(count)), strict=False
        )
        chosen = [choice for choice, row in rows if widgets.button(ui, row, choice.label)]
        return chosen[0].act() if chosen else None


class Pause(Choices):
    """The mode's own choices, among those that every mode has. `leave` may ask before it goes."""

    def __init__(
        self, text: str, choices: Sequence[Choice], leave: Callable[[], Next] = lambda: Go.HOME
    ) -> None:
        resume = Choice("Resume", lambda: Go.BACK)
        shared = [
            Choice("Hide the panels", lambda: Go.HIDE_PANELS),
            Choice("Settings", lambda: Go.SETTINGS),
            Choice("Keys", lambda: Go.KEYS),
        ]
        super().__init__("Paused", text, [resume, *choices, *shared, Choice("Main menu", leave)])


class Loading(Screen, Generic[T]):
    """Runs `work` off the main thread, then goes where `then` says.

    `work` is handed a function to call with the fraction done, which raises once the player has cancelled.
    """

    still = False

    def __init__(
        self,
        shell: Shell,
        title: str,
        work: Callable[[Callable[[float], None]], T],
        then: Callable[[T], Next],
    ) -> None:
        self._shell, self._title, self._then = shell, title, then
        self._fraction = 0.0
        self._cancelled = self._finished = False
        self._job = shell.jobs.submit(work, self._report)

    def frame(self, ui: Ui) -> Next:
        if not self._finished:
            # Waiting leaves the work the whole processor. The full bar is shown before going on, since
            # the next screen may hold the window for a moment while its shaders compile.
            self._finished = bool(wait([self._job], timeout=WORK_SECONDS_PER_FRAME).done)
            return _progress_dialog(ui, self._title, 1 if self._finished else self._fraction)
        _progress_dialog(ui, self._title, 1)  # this is the frame that stays up while the next screen opens
        try:
            return self._then(self._job.result())
        except GameError as error:
            self._shell.tell(str(error))
            return Go.BACK

    def close(self) -> None:
        self._cancelled = True

    def _report(self, fraction: float) -> None:
        if self._cancelled:
            raise CancelledError
        self._fraction = fraction


class ShaderWarmup(Screen):
    """Takes the steps that ready a screen's shaders, a few in each frame, and then gives way to it."""

    still = False

    def __init__(self, screen: Screen, plan: Callable[[Ui], Sequence[Callable[[], None]]]) -> None:
        """Once `plan` has been called, `screen` has something to close."""
        self._screen, self._plan = screen, plan
        self._steps: Sequence[Callable[[], None]] | None = None
        self._steps_done = 0
        self._handed_over = False

    def frame(self, ui: Ui) -> Next:
        if self._steps is None:
            self._steps = self._plan(ui)
        until = time.perf_counter() + WORK_SECONDS_PER_FRAME
        while self._steps_done < len(self._steps) and time.perf_counter() < until:
            self._steps[self._steps_done]()
            self._steps_done += 1
        cancelled = _progress_dialog(ui, "Preparing the picture", self._steps_done / len(self._steps))
        self._handed_over = not cancelled and self._steps_done == len(self._steps)
        return self._screen if self._handed_over else cancelled

    def close(self) -> None:
        if self._steps is not None and not self._handed_over:
            self._screen.close()


def _progress_dialog(ui: Ui, title: str, fraction: float) -> Next:
    bar, rest = widgets.dialog(ui, WIDTH + 120, 176, title).split_top(10, 22)
    widgets.progress_bar(ui, bar, fraction)
    clicked = widgets.button(ui, rest.place(140, theme.ROW, 1, 1), "Cancel") and ui.clicked
    return Go.BACK if clicked else None  # Esc cancels too, but not a press of Space or Enter made too early
