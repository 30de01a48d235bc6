"""Where things lie on the free-roam screen. Kata is always on the left and ana on the right."""

from game.ui.rect import Rect

EDGE = 14
SIDE_VIEW = (184, 112)
CORNER = 200
GAUGE = (460, 60)


def side_view(area: Rect, sign: int) -> Rect:
    return area.inset(EDGE).place(*SIDE_VIEW, sign > 0, 1)


def gauge(area: Rect) -> Rect:
    return middle(area).place(*GAUGE, 0.5, 0)


def middle(area: Rect) -> Rect:
    """The column between the corners, for captions and hints."""
    return area.inset(EDGE + CORNER, EDGE)
