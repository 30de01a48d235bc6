"""The page that shows how the picture is made: a fan of rays on a plan, beside the view that they give."""

import math
from functools import partial

from game.controls.actions import Action
from game.lab.rays import HALF_WIDTH, Eye, cast
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint, hint_width
from game.ui.rect import Rect
from modes.lab.exports import Export, PictureExport, film_export
from modes.lab.figures import Figure
from modes.lab.layout import DragTracker, LabLayout, content_area, keyed_button, keyed_slider, labelled
from modes.lab.page import LabPage
from modes.lab.ray_pictures import PlanLayout, draw_plan, draw_view, ray_figure
from modes.lab.viewports import Viewports

SENTENCES = {
    12: "Each ray leaves the eye, stops at the first wall, and paints one stripe of the view: "
    "in that wall’s colour, and the taller the nearer it is.",
    40: "The eye sends out a fan of rays, and each paints one stripe of the view "
    "with the first wall that it meets: the nearer the wall, the taller the stripe.",
    240: "With enough rays the stripes become a picture: the game does just this with a ray for every pixel, "
    "on a plan that has four directions instead of two.",
}
TURN_KEYS = (Action.LAB_XZ_MINUS, Action.LAB_XZ_PLUS)
WALK_KEYS = (Action.LAB_YZ_MINUS, Action.LAB_YZ_PLUS)
STICK = (Action.LAB_XW_MINUS, Action.LAB_XW_PLUS), (Action.LAB_YW_MINUS, Action.LAB_YW_PLUS)
FOLLOW_KEYS = (Action.CUT_KATA, Action.CUT_ANA)
TURN_RATE, SPIN_RATE = math.radians(70), math.radians(16)
WALK_SPEED = 2.2
FOLLOW_RATE = 0.35  # of the fan's width in a second
FILM_SECONDS = 12  # for the eye to turn right round


class RayPage(LabPage):
    first_focus = "Spin"

    def __init__(self) -> None:
        self._drag_trackers = DragTracker(), DragTracker()
        self.reset()

    @property
    def moving(self) -> bool:
        return self._spinning

    @property
    def sentence(self) -> str:
        return SENTENCES[self.count]

    @property
    def followed(self) -> int:
        """The ray that is picked out in both pictures."""
        return min(int(self._across * self.count), self.count - 1)

    def reset(self) -> None:
        self.eye = Eye()
        self.count = 40
        self._spinning = False
        self._across = 0.69

    def exports(self) -> list[Export]:
        def figure_at(progress: float) -> Figure:
            return ray_figure(self.eye.turned(-math.tau * progress), self.count, self.followed)

        return [
            PictureExport("Plan and view", "rays", partial(figure_at, 0)),
            film_export("The eye turning", "rays", figure_at, FILM_SECONDS, loops=True),
        ]

    def control(self, ui: Ui, layout: LabLayout) -> None:
        across, up = (ui.controls.axis(*keys) for keys in STICK)
        turn = (ui.controls.axis(*TURN_KEYS) + across) * TURN_RATE
        if self._spinning:
            turn += SPIN_RATE
        self.eye = self.eye.turned(-turn * ui.dt)
        if walk := ui.controls.axis(*WALK_KEYS) + up:
            self.eye = self.eye.moved(self.eye.forward * walk * WALK_SPEED * ui.dt)
        plan, view = layout.stage.columns(2, 10)
        if pointer := self._drag_trackers[0].pointer(ui, plan):
            self.eye = self.eye.placed(*PlanLayout(content_area(plan)).under(pointer))
        if self._drag_trackers[1].pointer(ui, view) and not ui.clicked:
            self.eye = self.eye.turned(ui.motion[0] / view.width * 2 * HALF_WIDTH)
        self._ray_row(ui, labelled(ui, layout.upper, "Fan"))
        self._eye_row(ui, labelled(ui, layout.lower, "Eye"))

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        plan, view = layout.stage.columns(2, 10)
        fan = cast(self.eye, self.count)
        draw_plan(ui, plan, self.eye, fan, self.followed)
        draw_view(ui, view, fan, self.followed)

    def _ray_row(self, ui: Ui, row: Rect) -> None:
        counts, slider = row.split_left(row.width * 0.42, 20)
        for count, cell in zip(SENTENCES, counts.columns(len(SENTENCES), 6), strict=True):
            if keyed_button(ui, cell, f"{count} rays", selected=count == self.count):
                self.count = count
        number = self.followed + 1
        wanted = keyed_slider(ui, slider, "Follow", number, (1, self.count, 1), f"ray {number}", *FOLLOW_KEYS)
        if wanted != number:
            self._across = (wanted - 0.5) / self.count
        self._across = min(max(self._across + ui.controls.axis(*FOLLOW_KEYS) * FOLLOW_RATE * ui.dt, 0), 1)

    def _eye_row(self, ui: Ui, row: Rect) -> None:
        spin, rest = row.split_left((row.width * 0.42 - 12) / 3, 20)
        if keyed_button(ui, spin, "Spin", Action.SPIN, selected=self._spinning) or ui.pressed(Action.SPIN):
            self._spinning = not self._spinning
        if ui.settings.key_hints:
            x = rest.x
            turn, walk = STICK if ui.on_pad else (TURN_KEYS, WALK_KEYS)
            drag = KeyHint((), "" if ui.on_pad else "Or drag either picture")
            for hint in (KeyHint(turn, "Turn"), KeyHint(walk[::-1], "Walk"), drag):
                draw_hint(ui, hint, (x, rest.centre[1]))
                x += hint_width(ui, hint) + 20
