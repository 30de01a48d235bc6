"""Packing small pictures into one square texture, for the glyphs and the sprites."""


class ShelfPacker:
    """Lays rectangles side by side in rows. Once one has found no room it is `full`, and takes no more."""

    def __init__(self, side: int) -> None:
        self.full = False
        self._side = side
        self._u = self._v = 0
        self._shelf_height = 0

    def place(self, width: int, height: int) -> tuple[int, int] | None:
        """The corner of a new rectangle, or None if there is no room."""
        if self._u + width > self._side:
            self._u = 0
            self._v += self._shelf_height
            self._shelf_height = 0
        self.full |= self._v + height > self._side
        if self.full:
            return None
        corner = self._u, self._v
        self._u += width
        self._shelf_height = max(self._shelf_height, height)
        return corner
