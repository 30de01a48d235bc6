"""Writing pictures: screenshots, renders and animated GIFs."""

import io
import time
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from game.storage.files import home, unused, write_atomically


def write_png(path: Path, picture: Image.Image) -> None:
    data = io.BytesIO()
    picture.save(data, "PNG")
    write_atomically(path, data.getvalue())


def write_gif(path: Path, frames: Iterable[Image.Image], rate: float) -> None:
    # Covering the whole range keeps small bright things, which a median cut gives up for smoother walls.
    reduced = (frame.quantize(255, Image.Quantize.MAXCOVERAGE) for frame in frames)
    data = io.BytesIO()
    next(reduced).save(data, "GIF", save_all=True, append_images=reduced, duration=1000 / rate, loop=0)
    write_atomically(path, data.getvalue())


def keep_screenshot(picture: Image.Image) -> Path:
    path = unused(home() / "screenshots" / f"{time.strftime('%Y%m%d-%H%M%S')}.png")
    write_png(path, picture)
    return path
