"""Two ways to play the real game from a test: offscreen in this process, and in a window under Xvfb."""

import contextlib
import json
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from unittest import mock

from game.controls.bindings import RawInput
from game.roam.command import TICK
from game.ui.canvas import Canvas
from modes.launch import make_app

ROOT = Path(__file__).parent.parent
DEADLINE_SECONDS = 240  # only a hang may reach it: on a busy machine, compiling the physics takes minutes
DRAWN_EVERY = 8  # frames, where no one looks at the picture


def record_words(canvas):
    """Return a list that always holds the text of the canvas's latest frame."""
    words, remembered = [], {}
    canvas._cache.clear()

    def begin(*args):
        words.clear()
        Canvas.begin(canvas, *args)

    def text(text, *args, **kwargs):
        Canvas.text(canvas, text, *args, **kwargs)
        words.append(text)

    def remember(key, draw):
        start = len(words)
        Canvas.draw_cached(canvas, key, lambda: (draw(), remembered.update({key: words[start:]})))
        words[start:] = remembered[key]
        if len(remembered) > len(canvas._cache):
            for stale in remembered.keys() - canvas._cache.keys():
                del remembered[stale]

    canvas.begin, canvas.text, canvas.draw_cached = begin, text, remember
    return words


def draw_seldom(display):
    """Draw one frame in `DRAWN_EVERY`. Each is still thought through, and gives the engine all to draw."""
    draw, turns, stale = display.draw, cycle(range(DRAWN_EVERY)), False

    def draw_in_turn(surface=True, wait=True):
        nonlocal stale
        wanted, due = surface or stale, next(turns) == 0
        stale = wanted and not due
        draw(wanted and due, wait)

    display.draw = draw_in_turn


@contextlib.contextmanager
def private_clipboard():
    """Leave the system's clipboard alone. Yields a list whose last text is the one that is pasted."""
    copied = [""]
    with mock.patch.multiple("pyperclip", copy=copied.append, paste=lambda: copied[-1]):
        yield copied


class Player:
    """Feeds raw input to an offscreen app. Positions are in pixels."""

    def __init__(self, display, size=(640, 360), dt=1 / 30):
        display.resize(size)
        self.app = make_app(display)
        self.shell, self.ui = self.app.shell, self.app.ui
        self.dt = dt
        self.pointer = None
        self._words = record_words(self.ui.canvas)

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def words(self):
        return " ".join(self._words)

    def go(self, where):
        self.app.go(where)
        self.tick()

    def tick(self, frames=1, **raw):
        for _ in range(frames):
            self.app.tick(RawInput(pointer=self.pointer, **raw), self.dt)

    def wait(self, seconds):
        self.tick(round(seconds / self.dt))

    def until(self, condition, seconds=DEADLINE_SECONDS):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, on {self.screen}: {self.words}"
            self.tick()

    def press(self, *buttons):
        for button in buttons:
            self.tick(presses=(button,), held={button: 1.0})
            self.tick()

    def hold(self, buttons, seconds):
        self.tick(round(seconds / self.dt), held=dict.fromkeys(buttons.split(), 1.0))

    def point(self, x, y, **raw):
        before, self.pointer = self.pointer or (0, 0), (x, y)
        self.tick(motion=(x - before[0], y - before[1]), **raw)

    def click(self, name):
        self.point(*(value * self.ui.canvas.scale for value in self.ui.widgets[name].centre))
        self.press("mouse1")

    def screenshot(self, path=None):
        self.app.display.draw()
        picture = self.app.display.screenshot()
        if path:
            picture.save(path)
        return picture


@contextlib.contextmanager
def virtual_screen(size=(1280, 810)):
    """Start Xvfb on a free display, and yield its name. Keys do not repeat, however late they are let go."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "{}x{}x24".format(*size), "-nolisten", "tcp"]
    server = subprocess.Popen(
        [*command, "-noreset", "-ardelay", "60000"], pass_fds=[write], stderr=subprocess.DEVNULL
    )
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            yield f":{pipe.readline().strip()}"
    finally:
        server.terminate()
        server.wait()


class Window:
    """The `anakata` command in a real window, worked by xdotool and watched through tests/probe.py."""

    def __init__(self, screen, home, *arguments):
        self._report = Path(home) / f"probe-{time.monotonic_ns()}.json"
        self._report.parent.mkdir(parents=True, exist_ok=True)
        self._env = os.environ | {"DISPLAY": screen, "ANAKATA_HOME": str(home)}
        command = [sys.executable, "-m", "tests.probe", self._report, *map(str, arguments)]
        self.process = subprocess.Popen(command, env=self._env, cwd=ROOT)
        self.id = self.until(lambda state: state["frame"] > 2)["window"]
        self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)
        self.settle()

    @property
    def state(self):
        """`screen` (its class's name), `words`, `widgets` (their centres in pixels), `focus`, `frame`."""
        return json.loads(self._report.read_text()) if self._report.exists() else None

    def until(self, condition, seconds=DEADLINE_SECONDS):
        deadline = time.monotonic() + seconds
        while not ((state := self.state) and condition(state)):
            assert self.process.poll() is None, "the game has stopped"
            assert time.monotonic() < deadline, f"still waiting, at {state}"
            time.sleep(0.02)
        return state

    def see(self, words):
        return self.until(lambda state: words in state["words"])

    def settle(self):
        """Wait until the input so far has had its effect, and the game is ready for more.

        One frame may be under way, the next collects the events and the third acts on them.
        In free roam they then wait for a tick of the rules.
        """
        start = self.state["frame"]
        self.until(lambda state: state["frame"] >= start + 3)
        self.wait(2 * TICK)
        return self.until(lambda state: not state["deaf"])

    def wait(self, seconds):
        """By the game's clock, which on a busy machine is the slower one."""
        start = self.state["seconds"]
        return self.until(lambda state: state["seconds"] > start + seconds)

    def pose_at_rest(self):
        return self.until(lambda state: state["pose"] == self.wait(0.1)["pose"])["pose"]

    def on(self, screen):
        return self.until(lambda state: state["screen"] == screen)

    def run(self, *words):
        return subprocess.check_output(list(map(str, words)), env=self._env, text=True)

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def chord(self, *keys):
        """Press keys one after another, and then let go of them all."""
        for verb, order in (("keydown", keys), ("keyup", keys[::-1])):
            for key in order:
                self.xdotool(verb, key)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.xdotool("key", key)
            self.settle()

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.id, round(x), round(y))
        self.settle()

    def click(self, name):
        self.point(*self.until(lambda state: name in state["widgets"])["widgets"][name])
        self.xdotool("click", 1)
        self.settle()

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.until(lambda state: state["size"] == [width, height])
        self.settle()

    def screenshot(self, path):
        from PIL import ImageGrab

        shown = self.state["frame"] + 3 * DRAWN_EVERY  # a frame shows once the next is drawn
        self.until(lambda state: state["frame"] > shown)
        ImageGrab.grab((0, 0, *self.state["size"]), xdisplay=self._env["DISPLAY"]).save(path)

    def close(self):
        self.process.kill()
        self.process.wait()
