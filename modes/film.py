"""Writing what a screen shows as a film."""

from collections.abc import Callable
from pathlib import Path

from PIL.Image import Image

from game.controls.bindings import RawInput
from game.engine.display import Display
from game.storage.pictures import in_256_colours, write_gif
from modes.launch import make_app
from modes.screen import Screen, Shell

RATE = 12.5
MOST_FRAMES = 750  # a minute


def film(
    first: Callable[[Shell], Screen],
    path: Path,
    size: tuple[int, int],
    seconds: float,
    report: Callable[[float], None],
) -> None:
    """Film a screen until it has finished, speeded up to fit a minute. `seconds` is a guess at its length."""
    app = make_app(Display(size, window=False))
    screen = first(app.shell)
    app.go(screen)
    step = max(1 / RATE, seconds / (MOST_FRAMES - 2))
    frames: list[Image] = []
    steps, stride = 0, 1
    while not screen.finished:
        app.think(RawInput(), step)
        if steps % stride == 0 or screen.finished:
            if len(frames) == MOST_FRAMES:  # the guess was short, so go twice as fast from the beginning
                frames, stride = frames[::2], 2 * stride
            app.display.draw()
            frames.append(in_256_colours(app.display.screenshot()))
        steps += 1
        report(min(1, steps * step / seconds))
    write_gif(path, frames, RATE)
    app.close()
