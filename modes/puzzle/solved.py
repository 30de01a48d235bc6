"""The card that follows a win. It sits above the stage, where the celebration goes on."""

from collections.abc import Callable, Sequence

from game.puzzle.stars import STARS, Record
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.puzzle.hud import draw_stars
from modes.puzzle.layout import SOLVED_CARD_HEIGHT
from modes.screen import Choice, Go, Next, Screen

STAR_SECONDS = 0.25
IDLE_AFTER_SECONDS = 3.0
VERDICTS = {
    1: ("Solved", "It can be done in fewer turns."),
    2: ("Solved at par", "The third star is for doing it without help."),
    3: ("Perfect", "At par, without help."),
}
NO_PAR = ("Solved", "No better solution is known.")


class Solved(Screen):
    """`par` is None where the level is too large to search and its file states none.

    A `remark` takes the place of the one about the stars. Unless `starred`, none are shown.
    """

    def __init__(
        self,
        win: Record,
        par: int | None,
        choices: Sequence[Choice],
        on_frame: Callable[[], Next],
        remark: str = "",
        starred: bool = True,
    ) -> None:
        self._stars = win.stars
        self._score = win.score
        self._par = par
        self._remark = remark
        self._starred = starred
        self._choices = choices
        self._on_frame = on_frame
        self._shown_for = 0.0

    def frame(self, ui: Ui) -> Next:
        self._shown_for += ui.dt
        self.still = self._shown_for > IDLE_AFTER_SECONDS
        card = ui.area.inset(theme.MARGIN).place(620, SOLVED_CARD_HEIGHT, 0.5, 0)
        widgets.panel(ui, card)
        buttons, words = card.inset(22, 18).split_bottom(theme.ROW)
        title, remark = NO_PAR if self._par is None else VERDICTS[self._stars]
        tally = self._score if self._par is None else f"{self._score}; par {self._par}"
        ui.canvas.text(title, (words.x, words.y + 16), theme.TITLE - 4, bold=True)
        ui.canvas.text(
            f"{tally}. {self._remark or remark}", (words.x, words.y + 48), theme.SMALL + 1, theme.MUTED
        )
        shown = STARS if ui.settings.reduced_motion else int(self._shown_for / STAR_SECONDS)
        if self._starred:
            draw_stars(ui, (words.right - 54, words.y + 17), min(self._stars, shown), 16)
        cells = zip(self._choices, buttons.columns(len(self._choices)), strict=True)
        chosen = [choice for choice, cell in cells if widgets.button(ui, cell, choice.label)]
        return chosen[0].act() if chosen else self._on_frame()

    def back(self) -> Next:
        return Go.PUZZLES
