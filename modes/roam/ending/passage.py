"""What follows a win on a journey through a pack: a line of words over the look back, and then the next."""

from collections.abc import Callable

from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from modes.roam.ending.look_back import LookBack
from modes.roam.ending.net import Unfolding
from modes.screen import Choice, Go, Next, Screen

BUTTONS_WIDTH = 440
BUTTON_HEIGHT = 34
SHADE = theme.NIGHT.faded(0.95)
SHADE_MARGIN = 130


class Passage(Screen):
    """The screen after a win. With `goes_on`, it goes `onward` by itself once all has been seen and read."""

    still = False

    def __init__(
        self,
        message: Message,
        sight: LookBack | Unfolding,
        onward: Choice,
        goes_on: bool,
        save_replay: Callable[[], None],
    ) -> None:
        self._save_replay = save_replay
        self.message = message
        self._sight, self._onward, self._goes_on = sight, onward, goes_on

    def frame(self, ui: Ui) -> Next:
        sight = self._sight
        if isinstance(sight, Unfolding) and not (sight.shown or ui.settings.reduced_motion):
            return None
        onward, stay, save = self._draw(ui)
        chosen = widgets.button(ui, onward, self._onward.label)
        if widgets.button(ui, stay, "Stay"):
            return Go.BACK
        if widgets.button(ui, save, "Save the replay"):
            self._save_replay()
        due = self._goes_on and sight.shown and sight.seconds > self.message.seconds
        return self._onward.act() if due or chosen else None

    def _draw(self, ui: Ui) -> list[Rect]:
        """Along the bottom, or beside a net, which is tall. Returns the places of the three buttons."""
        canvas, size = ui.canvas, theme.BODY - 1
        beside = isinstance(self._sight, Unfolding)
        width = min(0.3 * ui.area.width, 320) if beside else min(ui.area.width - 40, 760)
        buttons_height = 2 * BUTTON_HEIGHT + theme.GAP if beside else BUTTON_HEIGHT
        lines = widgets.even_lines(ui, self.message.text, width, size)
        height = len(lines) * size * theme.LEADING + 46 + buttons_height
        room = ui.area.inset(14).place(width, height, 0 if beside else 0.5, 1)
        if beside:
            canvas.fade(ui.area.place(width + SHADE_MARGIN, ui.area.height, 0), SHADE, (1, 0))
        else:
            canvas.fade(ui.area.place(ui.area.width, height + SHADE_MARGIN, 0.5, 1), SHADE, (0, -1))
        head, rest = room.split_top(32, 0)
        row, rest = rest.split_bottom(buttons_height)
        canvas.text(
            self.message.title, head.centre, theme.HEADING, theme.ACCENT, align=0.5, bold=True, fit=width
        )
        canvas.paragraph("\n".join(lines), rest, size, align=0.5)
        if beside:
            upper, lower = row.rows(2)
            return [*upper.columns(2), lower]
        return row.place(min(width, BUTTONS_WIDTH), row.height).columns(3)
