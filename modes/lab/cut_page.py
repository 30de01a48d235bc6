"""The page on which a shape is turned and cut."""

import cmath
import math
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from game.controls.actions import Action
from game.engine.synth import Sound
from game.lab import captions
from game.lab.slicer import ShapeSlicer, Spin
from game.render.lab.projections import projection_drawing
from game.render.lab.sections import section_thumbnail
from game.space.axes import Plane
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab import readout
from modes.lab.exports import Export, PictureExport, file_stem_of, rotation_exports, slice_exports
from modes.lab.figures import Figure, projection_panel, section_panel
from modes.lab.layout import (
    CUT_KEYS,
    TURN_KEYS,
    DragTracker,
    LabLayout,
    keyed_button,
    keyed_slider,
    labelled,
    titled,
)
from modes.lab.page import TAB_LABELS, LabPage, Tab
from modes.lab.section_strip import SectionStrip
from modes.lab.viewports import Viewports
from modes.screen import Shell

TURN_RATE = math.radians(55)
SLIDE_RATE = 0.45  # radii in a second
DRAG_RATE = math.radians(0.4)  # for each unit that the pointer moves
# By dimension, for the projection and the section: the planes of a sideways and of an upward drag.
DRAGS = {
    3: ((Plane.XZ, Plane.YZ), (Plane.XY, Plane.XY)),
    4: ((Plane.XW, Plane.YW), (Plane.XZ, Plane.YZ)),
}
SIDEBAR = 164


class Extra(Enum):
    """What stands beside the two pictures."""

    NONE = auto()
    COUNTERPART = auto()
    MATRIX = auto()


EXTRA_LABELS = {Extra.COUNTERPART: "Beside 3D", Extra.MATRIX: "Matrix"}


class _Panels(NamedTuple):
    sidebar: Rect
    projection: Rect
    section: Rect
    extra: Rect
    strip: Rect


class CutPage(LabPage):
    def __init__(self, shell: Shell, slicer: ShapeSlicer, about: str = "") -> None:
        self.slicer, self._shell, self._about = slicer, shell, about
        self.extra = Extra.COUNTERPART if slicer.counterpart else Extra.NONE
        self.first_focus = TAB_LABELS[Tab.GALLERY] if slicer.dimension == 4 else "Pass through"
        self._strip = SectionStrip(slicer)
        self._drag_trackers = (DragTracker(), DragTracker())
        self._dial_drag = DragTracker()

    @property
    def moving(self) -> bool:
        return self.slicer.moving or self._strip.stale

    @property
    def sentence(self) -> str:
        return captions.explain(self.slicer, self._about)

    def reset(self) -> None:
        self.slicer.reset()

    def exports(self) -> list[Export]:
        slicer = self.slicer
        found = slicer.slice()
        title = captions.pose_title(slicer.specimen, slicer.first_part)
        still = slice_exports(title, found)
        turning = rotation_exports(found, slicer.plane, double=slicer.spin is Spin.DOUBLE)
        if slicer.counterpart:
            cuts = (found, slicer.counterpart.slice())
            both = Figure(title, [[projection_panel(cut), section_panel(cut)] for cut in cuts])
            stem = file_stem_of(f"{slicer.specimen.title} and {slicer.counterpart.specimen.title}")
            still.append(PictureExport(EXTRA_LABELS[Extra.COUNTERPART], stem, lambda: both))
        return still + turning if slicer.spin is Spin.OFF else turning + still

    def control(self, ui: Ui, layout: LabLayout) -> Tab | None:
        panels = self._panels(layout.stage)
        held = {plane: ui.controls.axis(*keys) * TURN_RATE * ui.dt for plane, keys in TURN_KEYS.items()}
        if self.slicer.dimension == 3:  # so that the stick, which turns into w, tilts a 3D shape
            held[Plane.XZ], held[Plane.YZ] = held[Plane.XZ] + held[Plane.XW], held[Plane.YZ] + held[Plane.YW]
        self.slicer.turn({plane: angle for plane, angle in held.items() if angle} | self._drag(ui, panels))
        self._strip.control(ui, panels.strip)
        where = self._sidebar(ui, panels.sidebar)
        self._turn_row(ui, labelled(ui, layout.upper, "Turn"))
        self._cut_row(ui, labelled(ui, layout.lower, "Cut"))
        self.slicer.advance(ui.dt, instant=ui.settings.reduced_motion)
        return where

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        panels = self._panels(layout.stage)
        slicer = self.slicer
        viewports.panels(ui, panels.projection, [projection_panel(slicer.slice())])
        viewports.panels(ui, panels.section, [section_panel(slicer.slice())])
        self._strip.draw(ui, panels.strip, viewports)
        if self.extra is Extra.MATRIX:
            readout.draw(ui, panels.extra, slicer)
        elif self.extra is Extra.COUNTERPART and slicer.counterpart:
            found = slicer.counterpart.slice()
            room = titled(ui, panels.extra, found.specimen.title, "", found.name.capitalize(), theme.MUTED)
            for tile, draw in zip(room.rows(2, gap=0), (projection_drawing, section_thumbnail), strict=True):
                viewports.show(ui, tile, (found, draw), partial(draw, found, ui.palette))

    def _panels(self, stage: Rect) -> _Panels:
        sidebar, rest = stage.split_left(SIDEBAR, 10)
        width = {Extra.NONE: 0, Extra.COUNTERPART: max(152, 0.18 * rest.width), Extra.MATRIX: readout.WIDTH}[
            self.extra
        ]
        rest, extra = rest.split_left(rest.width - width, 0)
        strip, both = rest.split_bottom(min(0.2 * rest.height, rest.width / 9), 0)
        whole, section = both.columns(2, 0)
        return _Panels(sidebar, whole, section, extra, strip.inset(14, 0))

    def _sidebar(self, ui: Ui, rect: Rect) -> Tab | None:
        slicer, specimen = self.slicer, self.slicer.specimen
        size = (
            theme.HEADING
            if ui.canvas.width(specimen.title, theme.HEADING, True) < rect.width
            else theme.BODY - 1
        )
        ui.canvas.text(
            specimen.title, (rect.x + 2, rect.y + 18), size, theme.ACCENT, bold=True, fit=rect.width
        )
        for number, line in enumerate(captions.facts(specimen)):
            ui.canvas.text(
                line, (rect.x + 2, rect.y + 46 + 20 * number), theme.SMALL, theme.MUTED, fit=rect.width
            )
        solid = slicer.dimension == 4
        extras = [Extra.COUNTERPART, Extra.MATRIX] if slicer.counterpart else [Extra.MATRIX]
        count = len(extras) + (2 if solid else 1)
        height = min(36, (rect.height - 146) / count - 6)
        rows = iter(rect.place(rect.width, count * (height + 6) - 6, 0, 1).rows(count, height, 6))
        where = Tab.GALLERY if solid and keyed_button(ui, next(rows), TAB_LABELS[Tab.GALLERY]) else None
        if keyed_button(ui, next(rows), "Pass through", selected=bool(slicer.sweep_direction)):
            slicer.toggle_sweep()
        for extra in extras:
            if keyed_button(ui, next(rows), EXTRA_LABELS[extra], selected=extra is self.extra):
                self.extra = Extra.NONE if extra is self.extra else extra
        return where

    def _drag(self, ui: Ui, panels: _Panels) -> dict[Plane, float]:
        """This frame's turn by dragging. It keeps to one plane, so that the caption can explain it."""
        pictures = panels.projection, panels.section
        for drag_tracker, rect, planes in zip(
            self._drag_trackers, pictures, DRAGS[self.slicer.dimension], strict=True
        ):
            if pull := drag_tracker.drag(ui, rect):
                vertical, distance = pull
                return {planes[vertical]: distance * DRAG_RATE * (-1 if planes[vertical] is Plane.XY else 1)}
        dial = readout.dials(panels.extra)[0]
        if self.extra is Extra.MATRIX and (pointer := self._dial_drag.pointer(ui, dial)) and not ui.clicked:
            now = complex(*pointer) - complex(*dial.centre)
            return {self.slicer.plane: cmath.phase((now - complex(*ui.motion)) * now.conjugate())}
        return {}

    def _turn_row(self, ui: Ui, row: Rect) -> None:
        slicer = self.slicer
        planes, spins = row.split_left(row.width - 208, 20)
        for plane, cell in zip(slicer.planes, planes.columns(len(slicer.planes), 6), strict=True):
            chosen = plane is slicer.plane or (slicer.spin is Spin.DOUBLE and plane is slicer.plane.fixed)
            if keyed_button(ui, cell, str(plane), *TURN_KEYS[plane], selected=chosen):
                slicer.choose(plane)
                self._shell.audio.play(Sound.TURN)
        # Three dimensions have no room for a second plane that shares no axis with the first.
        single, *double = spins.columns(slicer.dimension - 2, 6)
        if keyed_button(ui, single, "Spin", Action.SPIN, selected=slicer.spin is Spin.SINGLE):
            slicer.toggle(Spin.SINGLE)
        elif ui.pressed(Action.SPIN):
            slicer.toggle(Spin.DOUBLE if slicer.spin is Spin.DOUBLE else Spin.SINGLE)
        if double and keyed_button(ui, double[0], "Double", selected=slicer.spin is Spin.DOUBLE):
            slicer.toggle(Spin.DOUBLE)

    def _cut_row(self, ui: Ui, row: Rect) -> None:
        slicer, leading, slider = self.slicer, self.slicer.first_part, row
        if leads := slicer.specimen.first_directions:
            presets, slider = row.split_left(row.width * 0.14 * len(leads), 20)
            for part, cell in zip(leads, presets.columns(len(leads), 6), strict=True):
                if keyed_button(ui, cell, f"{part.capitalize()} first", selected=part == leading):
                    slicer.turn_first(part)
                    self._shell.audio.play(Sound.TURN)
        radius = slicer.specimen.radius
        fraction = slicer.offset / slicer.specimen.radius
        wanted = keyed_slider(
            ui, slider, "Slide", fraction, (-1, 1, 0.05), captions.format_signed(slicer.offset), *CUT_KEYS
        )
        wanted += ui.controls.axis(*CUT_KEYS) * SLIDE_RATE * ui.dt
        if wanted != fraction:
            slicer.slide_to(wanted * radius)
