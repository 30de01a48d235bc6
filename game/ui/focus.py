"""Which widget has the focus, and how the arrows move it."""

import math
from collections.abc import Iterable

from game.controls.actions import Action
from game.ui.rect import Rect

ARROWS = {
    Action.MENU_UP: (0, -1),
    Action.MENU_DOWN: (0, 1),
    Action.MENU_LEFT: (-1, 0),
    Action.MENU_RIGHT: (1, 0),
}


class Focus:
    """Knows the widgets of one frame by name, so that the next frame's keys can move among them."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name
        self.dragging: str | None = None  # the widget on which the mouse button went down
        self.deselected: set[str] = set()  # the text fields whose text is not selected
        self.clicked_fields: set[str] = set()
        self.clear()

    def clear(self) -> None:
        self.widgets: dict[str, Rect] = {}
        self.sliders: set[str] = set()  # they take left and right for themselves
        self.fields: set[str] = set()  # they take what is typed

    def move(self, actions: Iterable[Action]) -> None:
        names = list(self.widgets)
        if not names:
            return
        name = self.name if self.name in self.widgets else names[0]
        for action in actions:
            if action is Action.MENU_NEXT:
                name = names[(names.index(name) + 1) % len(names)]
            elif action in ARROWS and not (ARROWS[action][0] and name in self.sliders):
                name = self._neighbour(name, ARROWS[action])
        self.name = name

    def _neighbour(self, name: str, direction: tuple[int, int]) -> str:
        """The nearest widget that way, by preference one in line; past the last, the farthest back."""
        here = self.widgets[name]

        def cost(other: str) -> float:
            there = self.widgets[other]
            across = max(there.x - here.right, here.x - there.right)
            down = max(there.y - here.bottom, here.y - there.bottom)
            apart, aside = (across, down) if direction[0] else (down, across)
            if apart < -1:
                return math.inf
            dx, dy = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
            ahead = dx * direction[0] + dy * direction[1]
            wrapping = 0 if ahead > 0 else 1e5
            return wrapping + math.copysign(apart + 1, ahead) + 3 * max(aside, 0) + abs(dx + dy - ahead) / 1e3

        best = min(self.widgets, key=cost)
        return best if cost(best) < math.inf else name
