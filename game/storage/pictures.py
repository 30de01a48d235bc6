"""Writing pictures: screenshots, renders and animated GIFs."""

import io
import time
from collections.abc import Iterable
from pathlib import Path

from PIL import Image

from game.storage.files import home, unused, write_atomically

PICTURE_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")


def write_picture(path: Path, picture: Image.Image) -> None:
    """In the format that its extension names; with none, as a PNG."""
    data = io.BytesIO()
    picture.save(data, Image.registered_extensions()[path.suffix.lower() or ".png"])
    write_atomically(path, data.getvalue())


def in_256_colours(picture: Image.Image) -> Image.Image:
    """A median cut keeps walls and skies smooth, and the widest spread keeps small bright things."""
    smooth = picture.quantize(176).getpalette() or []
    spread = picture.quantize(79, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(smooth + spread)
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def write_gif(path: Path, frames: Iterable[Image.Image], rate: float) -> None:
    reduced = (frame if frame.mode == "P" else in_256_colours(frame) for frame in frames)
    data = io.BytesIO()
    next(reduced).save(data, "GIF", save_all=True, append_images=reduced, duration=1000 / rate, loop=0)
    write_atomically(path, data.getvalue())


def keep_screenshot(picture: Image.Image) -> Path:
    path = unused(home() / "screenshots" / f"{time.strftime('%Y%m%d-%H%M%S')}.png")
    write_picture(path, picture)
    return path
