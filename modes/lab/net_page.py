"""The page on which a cube and a tesseract unfold side by side."""

import math
from functools import partial

from game.controls.actions import Action
from game.lab.sliders import UNFOLD, Slider, SliderSet, SliderValues, pose_of
from game.render.lab.drawing import VIEW
from game.render.lab.props import net_drawing
from game.space.axes import Plane
from game.space.rotations import ease
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.layout import DragTracker, LabLayout, keyed_button, titled
from modes.lab.page import LabPage
from modes.lab.slider_row import slider_row
from modes.lab.viewports import Viewports

SLIDERS = (Slider(UNFOLD, 0, 1, 0.04), Slider.turn(Plane.XZ, -180, 180))
CYCLE = 12.0  # seconds to open and shut
CAPTIONS = {3: ("Cube", "six squares, hinged on edges"), 4: ("Tesseract", "eight cubes, hinged on squares")}


def draw_nets(ui: Ui, stage: Rect, viewports: Viewports, values: SliderValues) -> None:
    view = VIEW @ pose_of(values, 3)
    for (dimension, caption), rect in zip(CAPTIONS.items(), stage.columns(2, 0), strict=True):
        draw = partial(net_drawing, dimension, values[UNFOLD], view, ui.palette)
        viewports.show(ui, titled(ui, rect, *caption, ""), (dimension, *values.items()), draw)


class NetPage(LabPage):
    first_focus = "Play"

    def __init__(self, playing: bool) -> None:
        self._drag_tracker = DragTracker()
        self.reset()
        self._playing = playing

    @property
    def moving(self) -> bool:
        return self._playing or self.sliders.moving

    @property
    def sentence(self) -> str:
        return (
            "A cube’s squares swing out through the third dimension until they lie in a plane. "
            "A tesseract’s cubes swing out through the fourth until they lie in our space."
        )

    def reset(self) -> None:
        self.sliders = SliderSet(SLIDERS)
        self._playing = False
        self._seconds = 0.0

    def control(self, ui: Ui, layout: LabLayout) -> None:
        before = self.sliders.targets[UNFOLD]
        slider_row(ui, layout.upper, self.sliders, self._drag_tracker, layout.stage)
        button = layout.lower.place(180, layout.lower.height)
        if keyed_button(ui, button, "Play", Action.SPIN, selected=self._playing) or ui.pressed(Action.SPIN):
            self._playing = not self._playing
        if self.sliders.targets[UNFOLD] != before:  # the player has taken over
            self._playing = False
        if self._playing:
            self._seconds += ui.dt
            self.sliders.set(SLIDERS[0], ease(0.5 - 0.55 * math.cos(math.tau * self._seconds / CYCLE)))
        self.sliders.advance(ui.dt, ui.settings.reduced_motion)

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        draw_nets(ui, layout.stage, viewports, self.sliders.values)
