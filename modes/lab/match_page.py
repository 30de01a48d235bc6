"""The page for the game of matching a section."""

from functools import partial

from game.engine.synth import Sound
from game.lab.match import ROUNDS, STARS, MatchGame
from game.render.lab.drawing import LabDrawing
from game.render.lab.sections import section_drawing, with_outline_of
from game.render.palette import Palette
from game.space.rng import fresh_seed
from game.storage.lab_record import lab_record, save_match
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.exports import Export, PictureExport, slice_exports
from modes.lab.figures import Figure, Panel, projection_panel
from modes.lab.layout import DragTracker, LabLayout, keyed_button
from modes.lab.page import LabPage
from modes.lab.slider_row import closeness_bar, slider_row
from modes.lab.viewports import Viewports
from modes.screen import Shell

MAX_STARS = STARS * len(ROUNDS)


class MatchPage(LabPage):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._drag_tracker = DragTracker()
        self.reset()

    @property
    def moving(self) -> bool:
        return self.game.round.moving

    @property
    def sentence(self) -> str:
        game, best, now = self.game, self._best, self.game.round
        if game.over:
            result = f"All matched: {game.stars} of {MAX_STARS} stars in {game.seconds:.0f} seconds."
            if (game.stars, -game.seconds) > (best.stars, -best.seconds):
                return f"{result} That is your best yet."
            return (
                f"{result} Your best is {best.stars} in {best.seconds:.0f} seconds." if best.stars else result
            )
        shape = now.current.specimen.title.lower()
        if now.won:
            return f"Matched: {now.target.name}, cut from the {shape}."
        if now.plan.planes:
            moves = "Turn it and slide the cut" if now.plan.slides else "Turn it"
        else:
            moves = "Slide the cut"
        return f"The gold section is somewhere in the {shape}. {moves} until yours fits."

    def reset(self) -> None:
        self.game = MatchGame(fresh_seed())
        self._best = lab_record(self._shell.progress)
        self.first_focus = self.game.round.sliders.sliders[0].label

    def exports(self) -> list[Export]:
        current = self.game.round.current
        shown = Figure.of("Match the section", *self._panels())
        return [
            PictureExport("This round", "match", lambda: shown),
            *slice_exports(current.specimen.title, current),
        ]

    def control(self, ui: Ui, layout: LabLayout) -> None:
        game = self.game
        # The hint stands clear of the next round's button, so that a second click there costs no stars.
        _, next_button, hint_button = layout.lower.place(
            min(layout.lower.width, 840), layout.lower.height
        ).columns(3)
        if not game.round.won:
            slider_row(ui, layout.upper, game.round.sliders, self._drag_tracker, layout.stage)
            last = game.round.hints + 1 >= len(game.round.answer)
            if keyed_button(
                ui, hint_button, "Show me, for no stars" if last else "Hint, for one star", name="Hint"
            ):
                game.round.hint()
        elif keyed_button(
            ui, next_button, "Play again" if game.over else "Next round", selected=True, name="Next"
        ):
            if game.over:
                self.reset()
            else:
                game.next_round()
            self.first_focus = self.game.round.sliders.sliders[0].label
            self.refocus = True
            return
        if game.advance(ui.dt, ui.settings.reduced_motion):
            self._shell.audio.play(Sound.WIN if game.over else Sound.CHIME)
            self.first_focus = "Next"
            self.refocus = True
            if game.over:
                save_match(self._shell.progress, game.stars, game.seconds)

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        now = self.game.round
        head, stage = layout.stage.split_top(34, 0)
        self._score(ui, head.place(min(head.width, 1040), head.height))
        viewports.panels(ui, stage, self._panels())
        if now.won:
            x, y = layout.upper.centre
            for star in range(STARS):
                colour = theme.ACCENT if star < now.stars else theme.FAINT
                icons.star(ui.canvas, (x + 44 * (star - 1), y - 2), 18, colour, star < now.stars)

    def _panels(self) -> list[Panel]:
        now = self.game.round
        wanted = partial(section_drawing, now.target, gold=True)

        def compared(palette: Palette) -> LabDrawing:
            own = section_drawing(now.current, palette)
            return own if now.won else with_outline_of(own, wanted(palette))

        return [
            projection_panel(now.current),
            Panel("Yours", "", now.current.name.capitalize(), compared, (now.current, now.won), theme.TEXT),
            Panel("To match", "", "", wanted, now.target),
        ]

    def _score(self, ui: Ui, rect: Rect) -> None:
        game = self.game
        y = rect.centre[1]
        ui.canvas.text(f"Round {len(game.rounds)} of {len(ROUNDS)}", (rect.x, y), bold=True)
        closeness_bar(ui, rect.place(340, rect.height)._replace(x=rect.centre[0] - 210), game.round.closeness)
        icons.star(ui.canvas, (rect.right - 10, y), 10, theme.ACCENT)
        ui.canvas.text(f"{game.stars} of {MAX_STARS}", (rect.right - 28, y), align=1, bold=True)
