"""Owns the display, runs the frames, and opens and closes the screens."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from game.controls.actions import Action, Context
from game.controls.bindings import RawInput
from game.controls.pointer import DoubleClickGuard
from game.engine.audio import Audio
from game.engine.devices import Devices
from game.engine.display import Display
from game.engine.memory import release_memory
from game.engine.synth import Sound
from game.engine.window import DesktopWindow
from game.errors import BadInputError, CannotSaveError
from game.render.section.drivers import backend_for
from game.storage.pictures import save_screenshot
from game.storage.progress import Progress
from game.storage.settings import SettingsFile
from game.storage.window_size import save_window_size
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.frame import Ui
from game.ui.messages import MessageQueue
from modes.destinations import destination
from modes.menu.scenery import Scenery
from modes.screen import Go, HandIn, InPack, Next, Over, Screen, Shell, Swap

MAX_FRAME_SECONDS = 0.25
RETRY_SECONDS = 1.0  # between tries at a locked progress file
FADE_SECONDS = 0.18
IDLE_AFTER_SECONDS = 0.4  # after the last input or movement, before a still screen goes idle
IDLE_POLL_SECONDS = 1 / 60  # between looks at the devices
UNFOCUSED_POLL_SECONDS = 0.05
# How often an idle screen still runs. With a poll it is under MAX_FRAME_SECONDS, so clocks lose no time.
IDLE_UPDATE_SECONDS = 0.18
SCENERY_FRAME_SECONDS = 1 / 20  # for the scenery of a menu that is left alone
SCENERY_STOPS_AFTER_SECONDS = 60  # after which it stops
IDLE_REDRAW_SECONDS = 4.0  # in case another window has been over this one
MIN_VSYNC_FRAME_SECONDS = 1 / 144  # for drivers that ignore vsync


class App:
    def __init__(
        self,
        display: Display,
        window: DesktopWindow | None,
        settings: SettingsFile,
        progress: Progress,
        messages: MessageQueue,
    ) -> None:
        self.display = display
        self._window = window
        self.shell = Shell(display, Audio(display), settings, progress, messages, ThreadPoolExecutor(2))
        self.devices = Devices(display) if display.windowed else None
        self.ui = Ui(Canvas(display))
        self.screens: list[Screen] = []
        self.idle = self._scenery_moving = False
        self._focus_beneath: list[str | None] = []
        self._scenery = Scenery(display)
        self._fade = 0.0
        self._seconds_without_input = self._seconds_since_draw = self._seconds_since_retry = 0.0
        self._focused = True
        self._warned = self._stopping = False
        self._double_clicks = DoubleClickGuard()

    def go(self, where: Next) -> None:
        if where is None:
            return
        self._seconds_without_input = 0.0
        if where is Go.QUIT:
            self._quit()
        elif where is Go.BACK and len(self.screens) > 1:
            self._close_top()
            self.ui.reset_focus(self._focus_beneath.pop())
        elif where is Go.BACK and self.screens:
            self.go(self.screens[0].parent)
        elif where is Go.RESUME:
            while len(self.screens) > 1:
                self.go(Go.BACK)
        elif where is Go.HIDE_PANELS:
            self.go(Go.RESUME)
            self.ui.panels_hidden = True
        elif isinstance(where, Go | InPack | HandIn):
            self.go(destination(where, self.shell, self.screens))
        elif isinstance(where, Over):
            self._focus_beneath.append(self.ui.focus)
            self._open(where.screen)
        elif isinstance(where, Swap):
            self._close_top()
            self._open(where.screen)
        else:
            had_world = any(Context.ROAM in screen.contexts for screen in self.screens)
            self._close_screens()
            release_memory(in_cycles=had_world)
            fades = self.display.windowed and not self.shell.settings.values.reduced_motion
            self._fade = FADE_SECONDS if fades else 0.0
            self._open(where)

    def tick(self, raw: RawInput, dt: float) -> None:
        where = self.update(raw, dt)
        overlap = (
            backend_for(self.display).overlaps_frames
            and Context.ROAM in self.screens[-1].contexts
            and where is None
        )
        self.display.draw(self._seconds_since_draw == 0, wait=not overlap)
        if where is not None:
            self._double_clicks.arm(raw.presses)
        self.go(Go.QUIT if raw.closing else where)

    def update(self, raw: RawInput, dt: float) -> Next:
        """All of a frame but the drawing: input, to actions, to the top screen, to what it shows."""
        ui, settings = self.ui, self.shell.settings
        top = self.screens[-1]
        if raw.focused and not self._focused:
            settings.reload()  # the player may have been editing the file
            self._seconds_without_input = 0.0  # and the window may have come back blank
        self._focused = raw.focused
        self.shell.audio.set_volume(settings.values.volume)
        if self._window and settings.values.fullscreen != ui.settings.fullscreen:
            self._window.set_fullscreen(settings.values.fullscreen)
        raw = self._double_clicks.filtered(raw, dt, in_world=Context.ROAM in top.contexts)
        ui.begin(raw, dt, top.contexts, settings.values, settings.bindings)
        self._hide_or_show_panels(top)
        for screen in self.screens[:-1]:
            screen.beneath(ui)
        try:
            where = top.frame(ui) or self._shared_keys(top)
        except (BadInputError, CannotSaveError) as error:
            self.shell.tell(str(error))
            ui.panels_hidden = False
            where = None
        self._end_frame(top, raw, dt)
        self._seconds_since_retry += dt
        if self.shell.progress.waiting_for_lock and self._seconds_since_retry > RETRY_SECONDS:
            self._seconds_since_retry = 0.0
            self.shell.progress.retry()
        if ui.any_chosen:
            self.shell.audio.play(Sound.CLICK)
        return where

    def run(self) -> None:
        """Play in the window until the last screen closes."""
        assert self.devices is not None
        last = time.perf_counter()
        while self.screens and not self._stopping:
            self.devices.grab_pointer(self.screens[-1].grabs_pointer)
            now = time.perf_counter()
            raw = self.devices.poll(self._is_bound, self.ui.settings.gamepad)
            self.ui.layout = self.devices.layout
            if self.advance(raw, now - last):
                last = now
            if self.idle:
                period = IDLE_POLL_SECONDS if raw.focused else UNFOCUSED_POLL_SECONDS
            else:
                period = MIN_VSYNC_FRAME_SECONDS if self.ui.settings.vsync else 0.0
            time.sleep(max(0.0, now + period - time.perf_counter()))
            if self.idle:
                self.display.draw(surface=False)

    def advance(self, raw: RawInput, elapsed: float) -> bool:
        """Run a frame, `elapsed` seconds after the last; or say that an idle game has no need to yet."""
        if self.idle and raw.quiet and raw.focused == self._focused:
            if elapsed < (SCENERY_FRAME_SECONDS if self._scenery_moving else IDLE_UPDATE_SECONDS):
                return False
        elif self.idle and (slept := elapsed - IDLE_POLL_SECONDS) > 0:
            # The time asleep counts, but not as time for which the waking key was held.
            asleep = RawInput(pointer=raw.pointer, focused=self._focused)
            self.go(self.update(asleep, min(slept, MAX_FRAME_SECONDS)))
            elapsed -= slept
        if self.screens:
            self.tick(raw, min(elapsed, MAX_FRAME_SECONDS))
        return True

    def stop(self) -> None:
        """Leave `run` after this frame. It may be called from a signal's handler."""
        self._stopping = True

    def close(self) -> None:
        self._close_screens()
        if self._window and (size := self._window.chosen_size):
            save_window_size(self.shell.progress, size)
        self.shell.progress.close()
        self.shell.jobs.shutdown(cancel_futures=True)
        self._scenery.close()
        self.ui.canvas.close()

    def _is_bound(self, button: str) -> bool:
        top = self.screens[-1]
        return top.captures_all_input or bool(self.shell.settings.bindings.meaning(button, top.contexts))

    def _hide_or_show_panels(self, top: Screen) -> None:
        """No menu is ever hidden. While the panels are, the keys for going back only bring them back."""
        ui = self.ui
        if not top.can_hide_panels:
            ui.panels_hidden = False
        elif ui.pressed(Action.HIDE_PANELS):
            ui.panels_hidden = not ui.panels_hidden
        elif ui.panels_hidden and (ui.pressed(Action.PAUSE) or ui.pressed(Action.BACK)):
            ui.panels_hidden = False
            ui.controls.pressed.clear()

    def _shared_keys(self, top: Screen) -> Next:
        ui, settings = self.ui, self.shell.settings
        if ui.pressed(Action.FULLSCREEN):
            settings.change("fullscreen", not settings.values.fullscreen)
        if ui.pressed(Action.SCREENSHOT):
            self.shell.tell(f"Saved {save_screenshot(self.display.screenshot())}")
            self.shell.audio.play(Sound.CLICK)  # with the panels hidden, the message waits
        if ui.pressed(Action.PAUSE) or ui.pressed(Action.BACK) or (top.grabs_pointer and not self._focused):
            return top.back()
        return Go.KEYS if ui.pressed(Action.SHOW_KEYS) else None

    def _end_frame(self, top: Screen, raw: RawInput, dt: float) -> None:
        canvas = self.ui.canvas
        animated = top.scenery and raw.focused and not self.ui.settings.reduced_motion
        self._scenery_moving = animated and self._seconds_without_input < SCENERY_STOPS_AFTER_SECONDS
        if self.screens[0].scenery:
            self._scenery.draw(self.ui, self._scenery_moving, hurried=not self.idle)
        else:
            self._scenery.hide()
        self.shell.messages.draw_news(self.ui)
        if self._fade > 0:
            canvas.box(canvas.area, theme.NIGHT.faded(self._fade / FADE_SECONDS))
            self._fade -= dt
        changed = canvas.end(blank=self.ui.panels_hidden)
        self._seconds_without_input = (
            self._seconds_without_input + dt if raw.quiet and (top.still or not raw.focused) else 0.0
        )
        self.idle = self._seconds_without_input > IDLE_AFTER_SECONDS
        self._seconds_since_draw += dt
        if changed or self._scenery_moving or not self.idle or self._seconds_since_draw > IDLE_REDRAW_SECONDS:
            self._seconds_since_draw = 0.0

    def _quit(self) -> None:
        """If the work in hand cannot be stored, stay open, once, so that the player can make room for it."""
        try:
            for screen in self.screens:
                screen.save()
        except CannotSaveError as error:
            if not self._warned:
                self._warned = True
                self.shell.tell(f"{error} Close the game again to leave without it.")
                return
        self._close_screens()

    def _open(self, screen: Screen) -> None:
        screen.open()
        self.screens.append(screen)
        self.ui.reset_focus()

    def _close_top(self) -> None:
        screen = self.screens.pop()
        try:
            screen.save()
        except CannotSaveError as error:
            self.shell.tell(str(error))
            print(error, file=sys.stderr)  # the window may be about to go
        screen.close()

    def _close_screens(self) -> None:
        while self.screens:
            self._close_top()
        self._focus_beneath.clear()
