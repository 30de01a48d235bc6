"""Small square pictures for the canvas, kept at their exact pixel sizes in one texture."""

from collections.abc import Callable, Hashable

import numpy as np
from PIL import Image

from game.engine.gpu import byte_image, texels

SHEET_PIXELS = 1536  # holds every block at the palette's size on a 4K screen


class SpriteSheet:
    """Sprites packed in shelves. Once `full`, it must be cleared between two frames."""

    def __init__(self) -> None:
        self.texture = byte_image(1, 1, colour=True)  # until it is needed
        self.clear()

    def clear(self) -> None:
        self._places: dict[tuple[Hashable, int], tuple[int, int]] = {}
        self._u = self._v = self._shelf = 0
        self.full = False

    def place(self, key: Hashable, side: int, make: Callable[[int], Image.Image]) -> tuple[int, int] | None:
        """Where the sprite lies, or None if there is no room. `make` is given its side, and returns RGBA."""
        if (key, side) not in self._places:
            if self._u + side > SHEET_PIXELS:
                self._u = 0
                self._v += self._shelf
                self._shelf = 0
            self.full |= self._v + side > SHEET_PIXELS
            if self.full:
                return None
            if self.texture.x_size != SHEET_PIXELS:
                self.texture.x_size = self.texture.y_size = SHEET_PIXELS
            page = texels(self.texture, np.uint8).reshape(SHEET_PIXELS, SHEET_PIXELS, 4)
            page[self._v : self._v + side, self._u : self._u + side] = np.asarray(make(side))[
                ..., [2, 1, 0, 3]
            ]
            self._places[key, side] = self._u, self._v
            self._u += side
            self._shelf = max(self._shelf, side)
        return self._places[key, side]
