"""Writing pictures: screenshots and renders."""

import io
import time
from pathlib import Path

from PIL import Image

from game.storage.files import home, unused_path, write_atomically

PICTURE_FORMATS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
TRANSPARENT_FORMATS = (".png", ".webp", ".tif", ".tiff")  # a GIF has no partial opacity, for soft edges


def write_picture(path: Path, picture: Image.Image) -> None:
    """In the format that its extension names; with none, as a PNG."""
    data = io.BytesIO()
    picture.save(data, Image.registered_extensions()[path.suffix.lower() or ".png"])
    write_atomically(path, data.getvalue())


def save_screenshot(picture: Image.Image) -> Path:
    path = unused_path(home() / "screenshots" / f"{time.strftime('%Y%m%d-%H%M%S')}.png")
    write_picture(path, picture)
    return path
