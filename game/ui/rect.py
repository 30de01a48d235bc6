"""Rectangles in layout units, from the top left, and ways to divide them."""

from typing import NamedTuple

from game.ui.theme import GAP

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, point: Point | None) -> bool:
        return point is not None and self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Rect":
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def place(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Rect":
        """A rectangle within this one: 0 is flush left or top, 0.5 centred, 1 flush right or bottom."""
        x, y = self.x + (self.width - width) * across, self.y + (self.height - height) * down
        return Rect(x, y, width, height)

    def split_top(self, height: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        """A strip off the top, and the rest."""
        return self.place(self.width, height, 0, 0), self.place(self.width, self.height - height - gap, 0, 1)

    def split_bottom(self, height: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        """A strip off the bottom, and the rest."""
        return self.place(self.width, height, 0, 1), self.place(self.width, self.height - height - gap, 0, 0)

    def split_left(self, width: float, gap: float = GAP) -> tuple["Rect", "Rect"]:
        """A strip off the left, and the rest."""
        return self.place(width, self.height, 0, 0), self.place(self.width - width - gap, self.height, 1, 0)

    def columns(self, count: int, gap: float = GAP) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + n * (width + gap), self.y, width, self.height) for n in range(count)]

    def rows(self, count: int, height: float | None = None, gap: float = GAP) -> list["Rect"]:
        """Rows from the top, of the given height or sharing all of it."""
        height = height or (self.height - gap * (count - 1)) / count
        return [Rect(self.x, self.y + n * (height + gap), self.width, height) for n in range(count)]
