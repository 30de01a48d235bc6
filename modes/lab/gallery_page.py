"""Choosing a shape: from the catalogue, as any duoprism, or from a file."""

from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np

from game.lab.catalogue import SHAPES, specimen
from game.lab.slicer import ShapeSlicer
from game.lab.specimens import LabShape, Slice
from game.render.lab.drawing import LabDrawing
from game.render.lab.projections import projection_drawing
from game.render.lab.sections import section_thumbnail
from game.render.palette import Palette
from game.space.frames import parse_turns
from game.storage.specimens import SHAPE_FILES, open_shape
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.dialogs import Loading
from modes.file_chooser import FileChooser, first_folder
from modes.lab.cut_page import CutPage
from modes.lab.exports import Export, PictureExport
from modes.lab.figures import Figure, Panel
from modes.lab.layout import LabLayout, keyed_button, labelled
from modes.lab.page import LabPage
from modes.lab.viewports import Viewports
from modes.screen import Go, Next, Over, Shell

THUMBNAIL_POSE = parse_turns("yw=26,zw=17,xw=20")
COLUMNS = 6
GROUPS = (6, 4, 6)  # the regular shapes, the round ones, and the prisms
SIDES = [str(sides) for sides in range(3, 31)]


def shape_page(shell: Shell, shown: LabShape) -> CutPage:
    """The page for cutting a shape, which opens with the shape in motion."""
    if shown.middle.any():  # the lab measures offsets from a file's middle
        shown = replace(shown, middle=np.zeros(4))
    listing = SHAPES.get(shown.key)
    slicer = ShapeSlicer(shown, specimen(listing.counterpart) if listing and listing.counterpart else None)
    slicer.start_demo(moving=not shell.settings.values.reduced_motion)
    return CutPage(shell, slicer, listing.about if listing else "")


class GalleryPage(LabPage):
    first_focus = "tesseract"

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._slices: dict[str, Slice] = {}
        self._pending_slice: Future[Slice] | None = None
        self._pointed = ""
        self._loaded: LabShape | None = None
        self._folder = first_folder()
        self.reset()

    @property
    def moving(self) -> bool:
        return len(self._slices) < len(SHAPES) or self._loaded is not None

    @property
    def sentence(self) -> str:
        if self._pointed in SHAPES:
            return SHAPES[self._pointed].about
        return "Make a duoprism of any two polygons, or open a 4OFF file from Stella4D or Miratope."

    def reset(self) -> None:
        self._sides = [2, 5]

    def exports(self) -> list[Export]:
        def gallery() -> Figure:
            slices = (self._slices.get(name) or specimen(name).slice(THUMBNAIL_POSE, 0) for name in SHAPES)
            panels = [Panel(found.specimen.title, "", "", partial(_thumbnail, found)) for found in slices]
            ends = list(accumulate(GROUPS, initial=0))
            return Figure("Shapes in four dimensions", [panels[a:b] for a, b in pairwise(ends)])

        return [PictureExport("All these shapes", "shapes", gallery)]

    def control(self, ui: Ui, layout: LabLayout) -> "Next | LabPage":
        chosen = self._loaded
        self._loaded = None
        self._pointed = ui.focus or ""
        for name, tile in _tiles(layout):
            touch = ui.interact(name, tile)
            ui.canvas.box(
                tile, theme.ACCENT if touch.lit else theme.RAISED, theme.RADIUS, stroke=2 if touch.lit else 1
            )
            chosen = specimen(name) if touch.chosen else chosen
        *steppers, make, file = labelled(ui, layout.lower, "More").columns(4)
        for number, (label, rect) in enumerate(zip(("Sides in xy", "Sides in zw"), steppers, strict=True)):
            self._sides[number] = widgets.stepper(ui, rect, label, SIDES, self._sides[number], 0.42)
        if keyed_button(ui, make, "Make the duoprism"):
            chosen = specimen("{}-{}-duoprism".format(*(SIDES[index] for index in self._sides)))
        if keyed_button(ui, file, "Open a file"):
            return Over(FileChooser("Open a 4OFF file", self._folder, SHAPE_FILES, self._load))
        return shape_page(self._shell, chosen) if chosen else None

    def draw(self, ui: Ui, layout: LabLayout, viewports: Viewports) -> None:
        self._make_next()
        for name, tile in _tiles(layout):
            if found := self._slices.get(name):
                label, picture = tile.inset(4).split_bottom(22, 0)
                viewports.show(ui, picture, found, partial(_thumbnail, found, ui.palette))
                ui.canvas.text(found.specimen.title, label.centre, theme.SMALL, align=0.5, fit=label.width)

    def _make_next(self) -> None:
        """The shapes are built one at a time, off the main thread."""
        if self._pending_slice and wait([self._pending_slice], timeout=0.02).done:
            found = self._pending_slice.result()
            self._pending_slice = None
            self._slices[found.specimen.key] = found
        if not self._pending_slice and (waiting := [name for name in SHAPES if name not in self._slices]):
            name = min(waiting, key=lambda name: name == "torus")  # it takes longest
            self._pending_slice = self._shell.jobs.submit(lambda: specimen(name).slice(THUMBNAIL_POSE, 0))

    def _load(self, path: Path) -> Next:
        def keep(loaded: LabShape) -> Next:
            self._loaded = loaded
            return Go.RESUME

        self._folder = path.parent
        return Over(Loading(self._shell, f"Opening {path.name}", lambda _: open_shape(path)(), keep))


def _thumbnail(found: Slice, palette: Palette) -> LabDrawing:
    """The section in its colours, within the wires of the whole."""
    lines = projection_drawing(found, palette).wires[0]
    section = section_thumbnail(found, palette)
    return replace(section, radius=1.15, wires=(lines._replace(radii=1.8 * lines.radii), *section.wires))


def _tiles(layout: LabLayout) -> list[tuple[str, Rect]]:
    room = layout.stage._replace(height=layout.upper.bottom - layout.stage.y - 4)
    tiles = [
        tile
        for count, row in zip(GROUPS, room.rows(len(GROUPS)), strict=True)
        for tile in row.columns(COLUMNS)[(COLUMNS - count) // 2 :][:count]
    ]
    return list(zip(SHAPES, tiles, strict=True))
