"""The message queue: cards of words that stay for as long as they take to read, and then fade."""

from dataclasses import dataclass
from enum import Enum, auto

from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import CapsInText, fill_in_keys
from game.ui.rect import Rect

LETTERS_PER_SECOND = 18
NOTICE_SECONDS = 1.2  # before reading begins
FADE_SECONDS = 0.4
MIN_HEADLINE_SECONDS = 5.8
MAX_WIDTH = 620
MAX_NEWS_SHOWN = 2
KEY_HINTS_HEIGHT = 100
TYPICAL_NEWS_HEIGHT = 66


class Slot(Enum):
    HEADLINE = auto()  # one at a time, where the screen has room for it: a goal, a hint or a state
    NEWS = auto()  # over any screen, and low on it: what has just happened


@dataclass(frozen=True)
class Message:
    title: str
    text: str
    slot: Slot = Slot.HEADLINE
    literal: bool = False  # unless so, an action named as `{ANA}` is shown as its key

    @property
    def seconds(self) -> float:
        reading = NOTICE_SECONDS + len(self.text) / LETTERS_PER_SECOND
        return max(reading, MIN_HEADLINE_SECONDS) if self.slot is Slot.HEADLINE else reading


class MessageQueue:
    """A message's time runs only while it shows."""

    def __init__(self) -> None:
        self._seconds_left: dict[Message, float] = {}

    def waiting(self, slot: Slot) -> list[Message]:
        return [message for message in self._seconds_left if message.slot is slot]

    def post(self, message: Message) -> None:
        """Add it behind the others of its slot. One that is already waiting begins its time again."""
        self._seconds_left[message] = message.seconds

    def tell(self, text: str) -> None:
        self.post(Message("", text, Slot.NEWS, literal=True))

    def interrupt(self, message: Message) -> None:
        """Show it at once, in place of the others of its slot."""
        self.clear(message.slot)
        self.post(message)

    def withdraw(self, message: Message) -> None:
        self._seconds_left.pop(message, None)

    def clear(self, slot: Slot) -> None:
        for message in self.waiting(slot):
            del self._seconds_left[message]

    def draw_headline(self, ui: Ui, room: Rect, seconds: float) -> list[Rect]:
        """Draw it at the top of `room`, and take `seconds` from its time. Returns its card, if any."""
        return [self._draw(ui, message, room, 0, seconds) for message in self.waiting(Slot.HEADLINE)[:1]]

    def draw_news(self, ui: Ui) -> None:
        """Low on the screen, unless it would cover more buttons there than at the top."""
        if not (news := self.waiting(Slot.NEWS)):
            return
        height = min([ui.area.height - KEY_HINTS_HEIGHT, *(rect.y for rect in ui.keep_clear)])
        room = ui.area.place(ui.area.width - 40, height, 0.5, 0).inset(0, 4)

        def buttons_covered(down: int) -> int:
            return sum(
                map(room.place(MAX_WIDTH, TYPICAL_NEWS_HEIGHT, 0.5, down).overlaps, ui.widgets.values())
            )

        down = min((1, 0), key=buttons_covered)
        for message in news[:MAX_NEWS_SHOWN]:
            card = self._draw(ui, message, room, down, ui.dt)
            _, room = room.split_bottom(card.height) if down else room.split_top(card.height)

    def _draw(self, ui: Ui, message: Message, room: Rect, down: float, seconds: float) -> Rect:
        card = draw_message(ui, message, room, down, min(self._seconds_left[message] / FADE_SECONDS, 1))
        self._seconds_left[message] -= 0 if ui.panels_hidden else seconds
        if self._seconds_left[message] <= 0:
            del self._seconds_left[message]
        return card


def draw_message(ui: Ui, message: Message, room: Rect, down: float = 0, opacity: float = 1) -> Rect:
    """A card that fits its words, centred at the top (or with `down` = 1 the bottom) of `room`."""
    canvas = ui.canvas
    caps = CapsInText()
    size = theme.BODY - 1
    pitch = size * theme.LEADING
    max_width = min(room.width, MAX_WIDTH) - 2 * widgets.PAD
    text = message.text if message.literal else fill_in_keys(ui, message.text, caps.placeholder)
    lines = widgets.even_lines(ui, text, max_width, size)
    title_height = 28 if message.title else 0
    widths = [canvas.width(message.title, theme.HEADING, True), *(canvas.width(line, size) for line in lines)]
    width = min(max(widths) + 2, max_width) + 2 * widgets.PAD
    card = room.place(width, title_height + len(lines) * pitch + 18, 0.5, down)
    canvas.box(card, theme.PANEL.faded(opacity), theme.RADIUS + 4)
    if message.slot is Slot.NEWS:  # it may lie over another panel
        canvas.box(card, theme.MUTED.faded(opacity), theme.RADIUS + 4, stroke=1)
    head, body = card.inset(widgets.PAD, 9).split_top(title_height, 0)
    gold = theme.ACCENT.faded(opacity)
    canvas.text(message.title, head.centre, theme.HEADING, gold, align=0.5, bold=True, fit=head.width)
    for line, row in zip(lines, body.rows(len(lines), pitch, 0), strict=True):
        caps.draw(ui, line, row.centre, size, opacity)
    return card
