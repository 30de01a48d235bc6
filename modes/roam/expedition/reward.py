"""The card that follows a polytope: the region's fact, in a picture and a sentence, and what is given."""

from collections.abc import Sequence

from game.expedition.task import Task
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from modes.roam.expedition.sketches import draw_sketch
from modes.screen import Choice, Next, Screen

WIDTH, HEIGHT = 340, 548
SKETCH_HEIGHT = 190


class RewardCard(Screen):
    """The card for a region that is won.

    It stands at the side, so that the polytope and the companion stay in sight.
    """

    still = False

    def __init__(self, task: Task, choices: Sequence[Choice]) -> None:
        self._task, self._choices = task, choices
        self._seconds = 0.0

    def frame(self, ui: Ui) -> Next:
        region, canvas = self._task.region, ui.canvas
        self._seconds += ui.dt
        card = ui.area.inset(14).place(WIDTH, HEIGHT, 1)
        widgets.panel(ui, card)
        title, rest = card.inset(20, 14).split_top(30, 4)
        about, rest = rest.split_top(18, 8)
        caption, rest = rest.split_top(22, 0)
        sketch, rest = rest.split_top(SKETCH_HEIGHT, 6)
        buttons, words = rest.split_bottom(len(self._choices) * 44 - 6)
        count = self._task.expedition.journey.polytopes
        canvas.text(f"The {region.polytope}", (title.x, title.centre[1]), theme.HEADING + 2, bold=True)
        canvas.text(f"{count} of 6", (title.right, title.centre[1]), theme.BODY, theme.ACCENT, align=1)
        made_of = f"A 4D solid, whose sides are {region.made_of}"
        canvas.text(made_of, (about.x, about.centre[1]), theme.SMALL, theme.MUTED)
        canvas.line((caption.x, caption.y), (caption.right, caption.y), theme.FAINT, 1)
        sketched = f"{region.sketched}, seen from outside"
        canvas.text(sketched, (caption.x, caption.centre[1] + 3), theme.SMALL, bold=True)
        draw_sketch(ui, sketch, self._task, self._seconds)
        _, words = words.split_top(canvas.paragraph(region.fact, words, theme.BODY - 1), 10)
        gift = fill_in_keys(ui, region.gift)
        if count == 1:
            gift += " Each shape adds to your jump, too."
        canvas.paragraph(gift, words, theme.SMALL + 1, theme.ACCENT)
        rows = zip(self._choices, buttons.rows(len(self._choices), gap=6), strict=True)
        chosen = [choice for choice, row in rows if widgets.button(ui, row, choice.label)]
        return chosen[0].act() if chosen else None
