"""Filming a screen that plays by itself."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL.Image import Image

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.storage.films import MAX_SECONDS, RATE, write_film
from game.ui.messages import Slot
from modes.launch import make_app
from modes.screen import Screen, Shell


def film(
    first: Callable[[Shell], Screen],
    path: Path,
    size: tuple[int, int],
    seconds: float,
    report: Callable[[float], None],
    rate: float = RATE,
) -> str:
    """Film a screen until it has finished, speeded up to fit a minute, and return words for what was written.

    `seconds` is a guess at its length.
    """
    app = make_app(Display(size, window=False))
    app.shell.messages.clear(Slot.NEWS)  # they have been printed, and are no part of the picture
    max_frames = int(MAX_SECONDS * rate)
    step = max(1 / rate, seconds / (max_frames - 2))

    def steps() -> Iterator[Screen]:
        screen = first(app.shell)
        app.go(screen)
        while not screen.finished:
            app.update(RawInput(), step)
            yield screen

    def frames(count: int) -> Iterator[Image]:
        filmed = set(np.linspace(0, count - 1, min(count, max_frames)).round().tolist())
        for number, _ in enumerate(steps()):
            if number in filmed:
                app.display.draw()
                yield app.display.screenshot()
            report(number / count)

    try:
        count = sum(1 for _ in steps())  # a run with nothing drawn finds its true length
        return write_film(path, frames(count), rate)
    finally:
        app.close()
