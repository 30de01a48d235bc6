"""The page on which a cube and a tesseract unfold side by side."""

import math
from functools import partial

from game.controls.actions import Action
from game.lab.models import net_model, net_wire_frame_model
from game.lab.motions import with_pauses
from game.lab.sliders import UNFOLD, Slider, SliderSet, pose_of
from game.space.axes import Matrix, Plane
from game.space.rotations import ease
from game.ui.frame import Ui
from modes.lab.exports import Export, ModelExport, PictureExport, film_export
from modes.lab.figures import net_figure, net_panels
from modes.lab.layout import DragTracker, LabLayout, keyed_button
from modes.lab.page import LabPage
from modes.lab.slider_row import slider_row
from modes.lab.viewports import Viewports

SLIDERS = (Slider(UNFOLD, 0, 1, 0.04), Slider.turn(Plane.XZ, -180, 180))
CYCLE = 12.0  # seconds to open and shut
FILM_SECONDS = 6


def net_exports(opened: float, pose: Matrix) -> list[Export]:
    both = partial(net_figure, pose=pose)
    tesseract = partial(both, dimensions=[4])
    return [
        PictureExport("Both nets", "nets", partial(both, opened)),
        PictureExport("Tesseract", "tesseract-net", partial(tesseract, opened)),
        PictureExport("Cube", "cube-net", partial(both, opened, dimensions=[3])),
        film_export("Both unfolding", "nets", lambda at: both(with_pauses(at)), FILM_SECONDS),
        film_export(
            "Tesseract unfolding", "tesseract-net", lambda at: tesseract(with_pauses(at)), FILM_SECONDS
        ),
        ModelExport("Eight cubes, unfolded", "tesseract-net", partial(tesseract, 1), net_model),
        ModelExport(
            "Wire frame",
            "tesseract-net-wire-frame",
            partial(tesseract, opened),
            partial(net_wire_frame_model, opened),
        ),
    ]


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

    def exports(self) -> list[Export]:
        return net_exports(self.sliders.values[UNFOLD], pose_of(self.sliders.values, 3))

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
        values = self.sliders.values
        viewports.panels(ui, layout.stage, net_panels(values[UNFOLD], pose_of(values, 3)))
