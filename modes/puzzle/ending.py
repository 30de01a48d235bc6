"""The tesseract that finished chapters build: after each one, and whole at the end of the course."""

from collections.abc import Sequence
from dataclasses import replace

from game.engine.synth import Sound
from game.puzzle.moves import counted
from game.puzzle.stars import STARS
from game.render.stage.monument import ARRIVAL_SECONDS, Wing, draw_monument
from game.render.stage.ornaments import draw_specks
from game.render.stage.scene import FIRST_SORT, StageScene
from game.render.stage.sky import StageSky
from game.render.stage.themes import theme_named
from game.storage.packs import Pack, course
from game.storage.puzzles import Results
from game.ui import theme, widgets
from game.ui.frame import Ui
from modes.puzzle import hud
from modes.puzzle.entry import files_of, is_finished
from modes.screen import Choice, Go, Next, Screen, Shell

TEXT_WIDTH = 330


class Tesseract(Screen):
    """The blocks of `chapter` fly in. With `at_end`, the words are those that close the course."""

    def __init__(
        self, shell: Shell, choices: Sequence[Choice] = (), chapter: Pack | None = None, at_end: bool = False
    ) -> None:
        results = Results(shell.progress)
        self._shell = shell
        self._choices = [*choices, Choice("All levels", lambda: Go.PUZZLES)]
        self.wings = [
            Wing(theme_named(pack.folder.name), is_finished(pack, results), pack == chapter)
            for pack in course()
        ]
        built = sum(wing.built for wing in self.wings)
        self._look = replace(theme_named((chapter or course()[-1]).folder.name), lanterns=built > 0)
        tally = f"{built} of {counted(len(self.wings), 'chapter')} built."
        self._title = f"{chapter.title} is complete" if chapter else "Your tesseract"
        self._text = (
            f"Each chapter that you finish adds its stone to a tesseract, and lights its lanterns. {tally}"
        )
        if at_end:
            self._title = "The end of the course"
            self._text = _closing_words(results, tally if built < len(self.wings) else "")
        self._seconds = 0.0

    def open(self) -> None:
        self._sky = StageSky(self._shell.display)
        self._scene = StageScene(self._shell.display, FIRST_SORT)
        if any(wing.arriving for wing in self.wings):
            self._shell.audio.play(Sound.WIN)

    def close(self) -> None:
        self._scene.close()
        self._sky.close()

    def back(self) -> Next:
        return Go.PUZZLES

    def frame(self, ui: Ui) -> Next:
        self.still = ui.settings.reduced_motion
        self._seconds = ARRIVAL_SECONDS if self.still else self._seconds + ui.dt
        page = ui.area.place(min(ui.area.width, 1280), ui.area.height).inset(2 * theme.MARGIN, theme.MARGIN)
        side, room = page.split_left(TEXT_WIDTH)
        drawing = draw_monument(self.wings, room, self._seconds)
        draw_specks(drawing, self._look, self._seconds)
        self._sky.show(self._look)
        self._scene.show(drawing, self._look, ui.canvas.pixels(ui.area), ui.canvas.scale)
        side = side.split_top(theme.MARGIN, 0)[1]
        for words, size, colour in (
            (self._title, theme.TITLE - 4, theme.TEXT),
            (self._text, theme.BODY - 1, hud.SOFT_TEXT),
        ):
            side = side.split_top(ui.canvas.paragraph(words, side, size, colour), 14)[1]
        rows = side._replace(width=220).rows(len(self._choices), theme.ROW)
        chosen = [
            choice
            for choice, row in zip(self._choices, rows, strict=True)
            if widgets.button(ui, row, choice.label)
        ]
        return chosen[0].act() if chosen else None


def _closing_words(results: Results, unfinished: str) -> str:
    records = [results.record(file.level) for file in files_of(course()) if file.level]
    wins = [record for record in records if record]
    waiting = len(records) - len(wins)
    left = f"Still to solve: {counted(waiting, 'level')}." if waiting else "Every level is solved."
    return (
        "You began as a flat creature on a single square. This is the room that you have just walked, seen "
        "from outside: every slice at once, with the small cube farthest along w. "
        "Each chapter gave its stone.\n\n"
        f"You hold {sum(win.stars for win in wins)} of {STARS * len(records)} stars. {left} {unfinished}"
    )
