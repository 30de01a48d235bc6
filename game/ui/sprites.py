"""Small square pictures for the canvas, kept at their exact pixel sizes in one texture."""

from collections.abc import Callable, Hashable

import numpy as np
from PIL import Image

from game.engine.gpu import byte_image, texels
from game.ui.shelves import ShelfPacker

SHEET_PIXELS = 1536  # holds every block at the palette's size on a 4K screen


class SpriteSheet:
    """Sprites packed in shelves. Once `full`, it must be cleared between two frames."""

    def __init__(self) -> None:
        self.texture = byte_image(1, 1, colour=True)  # until it is needed
        self.clear()

    @property
    def full(self) -> bool:
        return self._packer.full

    def clear(self) -> None:
        self._places: dict[tuple[Hashable, int], tuple[int, int]] = {}
        self._packer = ShelfPacker(SHEET_PIXELS)

    def place(self, key: Hashable, side: int, make: Callable[[int], Image.Image]) -> tuple[int, int] | None:
        """Where the sprite lies, or None if there is no room. `make` is given its side, and returns RGBA."""
        if (key, side) not in self._places:
            if (corner := self._packer.place(side, side)) is None:
                return None
            if self.texture.x_size != SHEET_PIXELS:
                self.texture.x_size = self.texture.y_size = SHEET_PIXELS
            u, v = corner
            page = texels(self.texture, np.uint8).reshape(SHEET_PIXELS, SHEET_PIXELS, 4)
            page[v : v + side, u : u + side] = np.asarray(make(side))[..., [2, 1, 0, 3]]
            self._places[key, side] = corner
        return self._places[key, side]
