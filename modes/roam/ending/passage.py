"""What follows a win on a journey through a pack: a line of words over the look back, and then the next."""

from game.controls.actions import Action
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.messages import Message
from modes.roam.ending.look_back import LookBack
from modes.roam.ending.net import Unfolding
from modes.screen import Choice, Next, Screen

HINT_GAP = 28
SHADE = theme.NIGHT.faded(0.95)
SHADE_MARGIN = 130


class Passage(Screen):
    """With `goes_on`, it makes the first choice by itself once all has been seen and read. Esc stays."""

    still = False

    def __init__(self, message: Message, sight: LookBack | Unfolding, onward: Choice, goes_on: bool) -> None:
        self.message = message
        self._sight, self._onward, self._goes_on = sight, onward, goes_on

    def frame(self, ui: Ui) -> Next:
        sight = self._sight
        if isinstance(sight, Unfolding) and not (sight.shown or ui.settings.reduced_motion):
            return None
        self._draw(ui)
        due = self._goes_on and sight.shown and sight.seconds > self.message.seconds
        return self._onward.act() if due or ui.pressed(Action.CONFIRM) else None

    def _draw(self, ui: Ui) -> None:
        """Along the bottom, or beside a net, which is tall."""
        canvas, size = ui.canvas, theme.BODY - 1
        beside = isinstance(self._sight, Unfolding)
        width = min(0.27 * ui.area.width, 320) if beside else min(ui.area.width - 40, 760)
        height = len(canvas.wrap(self.message.text, width, size)) * size * theme.LEADING + 76
        room = ui.area.inset(16).place(width, height, 0 if beside else 0.5, 1)
        if beside:
            canvas.fade(ui.area.place(width + SHADE_MARGIN, ui.area.height, 0), SHADE, (1, 0))
        else:
            canvas.fade(ui.area.place(ui.area.width, height + SHADE_MARGIN, 0.5, 1), SHADE, (0, -1))
        head, rest = room.split_top(32, 0)
        keys, rest = rest.split_bottom(32)
        canvas.text(
            self.message.title, head.centre, theme.HEADING, theme.ACCENT, align=0.5, bold=True, fit=width
        )
        canvas.paragraph(self.message.text, rest, size, align=0.5)
        hints = KeyHint((Action.CONFIRM,), self._onward.label), KeyHint((Action.PAUSE,), "stay")
        x = keys.centre[0] - (sum(hint_width(ui, hint) for hint in hints) + HINT_GAP) / 2
        for hint in hints:
            draw_hint(ui, hint, (x, keys.centre[1]))
            x += hint_width(ui, hint) + HINT_GAP
