"""Short messages that stay for as long as they take to read: low on the screen, unless buttons are there."""

from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect

SHOWN_AT_ONCE = 2
LETTERS_A_SECOND = 18
CLEAR_OF_HINTS = 100
USUAL_HEIGHT = 66


def _covered(ui: Ui, strip: Rect) -> int:
    return sum(strip.meets(widget) for widget in ui.widgets.values())


class Toasts:
    def __init__(self) -> None:
        self.waiting: dict[str, float] = {}

    def tell(self, message: str) -> None:
        self.waiting[message] = 1.2 + len(message) / LETTERS_A_SECOND

    def draw(self, ui: Ui) -> None:
        if not self.waiting:
            return
        width = min(640, ui.area.width - 40)
        height = min([ui.area.height - CLEAR_OF_HINTS, *(rect.y for rect in ui.keep_clear)])
        room = ui.area.place(width, height, 0.5, 0).inset(0, 4)
        above, below = (_covered(ui, room.place(width, USUAL_HEIGHT, 0, down)) for down in (0, 1))
        low = below <= above
        for message in list(self.waiting)[:SHOWN_AT_ONCE]:
            card = widgets.caption(ui, room, "", message, down=low)
            ui.canvas.box(card, theme.MUTED, theme.RADIUS + 4, stroke=1)  # it may lie over another panel
            _, room = (room.split_bottom if low else room.split_top)(card.height)
            self.waiting[message] -= ui.dt
            if self.waiting[message] <= 0:
                del self.waiting[message]
