"""The page on which a tesseract, or a cube, is turned and cut."""

import cmath
import math

from game.controls.actions import Action
from game.engine.audio import Audio
from game.engine.synth import Sound
from game.lab.bench import REACH, Bench, Part, Spin
from game.space.axes import Plane
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab import readout, words
from modes.lab.layout import Grip, LabLayout, keyed_button, keyed_slider, labelled
from modes.lab.projection import draw_projection
from modes.lab.section import draw_section

TURN_KEYS = {plane: (Action[f"LAB_{plane.name}_MINUS"], Action[f"LAB_{plane.name}_PLUS"]) for plane in Plane}
CUT_KEYS = (Action.CUT_KATA, Action.CUT_ANA)
TURN_RATE = math.radians(55)
SLIDE_RATE = 0.45
DRAG_RATE = math.radians(0.4)  # for each unit that the pointer moves
# By dimension, for the projection and the section: the planes of a sideways and of an upward drag.
DRAGS = {
    3: ((Plane.XZ, Plane.YZ), (Plane.XY, Plane.XY)),
    4: ((Plane.XW, Plane.YW), (Plane.XZ, Plane.YZ)),
}


class CutPage:
    def __init__(self, dimension: int, audio: Audio) -> None:
        self.bench = Bench(dimension)
        self._audio = audio
        self._grips, self._dial_grip = (Grip(), Grip()), Grip()

    @property
    def moving(self) -> bool:
        return self.bench.moving

    @property
    def sentence(self) -> str:
        return words.explain(self.bench)

    def reset(self) -> None:
        self.bench.reset()

    def control(self, ui: Ui, layout: LabLayout) -> None:
        held = {plane: ui.controls.axis(*keys) * TURN_RATE * ui.dt for plane, keys in TURN_KEYS.items()}
        self.bench.turn(
            {plane: angle for plane, angle in held.items() if angle} | self._drag(ui, layout.stage)
        )
        self._turn_row(ui, labelled(ui, layout.upper, "Turn"))
        self._cut_row(ui, labelled(ui, layout.lower, "Cut"))
        self.bench.advance(ui.dt, at_once=ui.settings.reduced_motion)

    def draw(self, ui: Ui, stage: Rect) -> None:
        whole, cut, card = _panels(stage)
        section = self.bench.section()
        draw_projection(ui, whole, self.bench, section)
        draw_section(ui, cut, section)
        readout.draw(ui, card, self.bench)

    def _drag(self, ui: Ui, stage: Rect) -> dict[Plane, float]:
        """A drag keeps to one plane, so that the dials and the sentence have one thing to explain."""
        whole, cut, card = _panels(stage)
        for grip, rect, planes in zip(self._grips, (whole, cut), DRAGS[self.bench.dimension], strict=True):
            if pull := grip.pull(ui, rect):
                upright, distance = pull
                return {planes[upright]: distance * DRAG_RATE * (-1 if planes[upright] is Plane.XY else 1)}
        dial = readout.dials(card)[0]
        if (pointer := self._dial_grip.pointer(ui, dial)) and not ui.clicked:
            now = complex(*pointer) - complex(*dial.centre)
            return {self.bench.plane: cmath.phase((now - complex(*ui.motion)) * now.conjugate())}
        return {}

    def _turn_row(self, ui: Ui, row: Rect) -> None:
        bench = self.bench
        planes, spins = row.split_left(row.width - 208, 20)
        for plane, cell in zip(bench.planes, planes.columns(len(bench.planes), 6), strict=True):
            chosen = plane is bench.plane or (bench.spin is Spin.DOUBLE and plane is bench.plane.fixed)
            if keyed_button(ui, cell, str(plane), *TURN_KEYS[plane], selected=chosen):
                bench.choose(plane)
                self._audio.play(Sound.TURN)
        # Three dimensions have no room for a second plane that shares no axis with the first.
        single, *double = spins.columns(bench.dimension - 2, 6)
        spinning = bench.spin is Spin.SINGLE
        if keyed_button(ui, single, "Spin", Action.SPIN, selected=spinning):
            bench.toggle(Spin.SINGLE)
        elif ui.pressed(Action.SPIN):
            bench.toggle(Spin.DOUBLE if bench.spin is Spin.DOUBLE else Spin.SINGLE)
        if double and keyed_button(ui, double[0], "Double", selected=bench.spin is Spin.DOUBLE):
            bench.toggle(Spin.DOUBLE)

    def _cut_row(self, ui: Ui, row: Rect) -> None:
        bench, leading = self.bench, self.bench.leading
        presets, slider = row.split_left(row.width * 0.56, 20)
        parts = list(Part)[bench.dimension - 1 :: -1]
        for part, cell in zip(parts, presets.columns(len(parts), 6), strict=True):
            if keyed_button(ui, cell, f"{part.name.title()} first", selected=part is leading):
                bench.lead_with(part)
                self._audio.play(Sound.TURN)
        shown = words.signed(bench.offset)
        offset = keyed_slider(ui, slider, "Slide", bench.offset, (-REACH, REACH, 0.05), shown, *CUT_KEYS)
        offset += ui.controls.axis(*CUT_KEYS) * SLIDE_RATE * ui.dt
        if offset != bench.offset:
            bench.slide_to(offset)


def _panels(stage: Rect) -> tuple[Rect, Rect, Rect]:
    both, card = stage.split_left(stage.width - readout.WIDTH - 10, 10)
    whole, cut = both.columns(2, 10)
    return whole, cut, card
