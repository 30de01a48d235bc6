"""Words over a chamber that go away by themselves: the banner, and the news that one has met glass."""

from game.render.section.materials import GLASSES, PAINTS
from game.roam.movement import Mover
from game.space.axes import Axis
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import CapsInText, with_keys
from game.ui.rect import Rect
from game.world.body import touches
from game.world.world import World

LASTING, FADING = 5.0, 0.8  # seconds of moving about
AT_REST = 0.2  # time counts for this much while the player stands and reads
GLASS_SECONDS = 1.2
FEELER = 0.08  # cells


class Banner:
    def __init__(self) -> None:
        self._title = self._text = ""
        self._left = 0.0

    def say(self, title: str, text: str) -> None:
        self._title, self._text = title, text
        self.recall()

    def recall(self) -> None:
        self._left = LASTING + FADING

    def draw(self, ui: Ui, room: Rect, moving: bool) -> list[Rect]:
        self._left -= ui.dt * (1 if moving else AT_REST)
        if (opacity := min(self._left / FADING, 1)) <= 0:
            return []
        canvas, size, caps = ui.canvas, theme.BODY - 1, CapsInText()
        lines = widgets.even_lines(ui, with_keys(ui, self._text, caps.stand_in), room.width - 36, size)
        widths = [canvas.width(self._title, theme.HEADING, True), *(canvas.width(n, size) for n in lines)]
        card = room.place(min(max(widths) + 38, room.width), 46 + len(lines) * size * theme.LEADING, 0.5, 0)
        canvas.box(card, theme.PANEL.faded(opacity), theme.RADIUS + 4)
        head, rest = card.inset(18, 8).split_top(28, 0)
        gold = theme.ACCENT.faded(opacity)
        canvas.text(self._title, head.centre, theme.HEADING, gold, align=0.5, bold=True, fit=head.width)
        for line, row in zip(lines, rest.rows(len(lines), size * theme.LEADING, 0), strict=True):
            caps.draw(ui, line, row.centre, size, opacity)
        return [card]


class GlassNotice:
    """From close by a pane has no edges in view, so nothing else would say what has stopped the player."""

    def __init__(self) -> None:
        self._left = 0.0
        self._kind = GLASSES[0]

    def draw(self, ui: Ui, world: World, mover: Mover) -> list[Rect]:
        self._left -= ui.dt
        for ahead in (mover.eye + FEELER * face.normal for face in mover.stopped if face.axis != Axis.Y):
            for kind in (kind for kind in GLASSES if touches(world, mover.body, ahead, kind)):
                self._left, self._kind = GLASS_SECONDS, kind
        if self._left <= 0:
            return []
        sheen, area = PAINTS[self._kind].faded(0.3 * self._left / GLASS_SECONDS), ui.area
        ui.canvas.box(area, sheen.faded(0.5))
        for across, width in ((0.2, 70), (0.28, 18), (0.75, 40)):
            x = area.width * across
            ui.canvas.line((x + 0.3 * area.height, -width), (x, area.height + width), sheen, width)
        widgets.panel(ui, card := area.place(196, 36, 0.5, 0.68))
        ui.canvas.text("Glass is in the way", card.centre, theme.BODY - 2, align=0.5)
        return [card]
