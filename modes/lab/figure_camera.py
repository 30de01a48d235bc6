"""Turning a figure into one picture: its panels drawn off the screen, on a background, with their words."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from game.engine.display import Display
from game.lab.picture_style import Background, PictureStyle
from game.render.lab.camera import LabCamera
from game.render.lab.drawing import LabDrawing
from game.render.lab.paper import for_paper
from game.render.palette import Colour, Palette
from game.ui import theme
from game.ui.glyphs import advance, font_for
from game.ui.rect import Point
from modes.lab.figures import Figure, Panel

PAPER = Colour(1, 1, 1)
PAPER_INK = Colour.of("171a2b")
PAPER_MUTED_INK = Colour.of("50556e")
# The size of the words, as a share of a panel's side, by how many panels there are across.
TEXT_SHARES = {1: 0.042, 2: 0.048, 3: 0.058}
CROWDED_TEXT_SHARE = 0.082
SIDE_MARGIN = 0.12  # of a panel's side
MAX_CELL_WIDTH = 1.8
# Heights, in sizes of text.
TITLE_BAND = 3.0
LINE_HEIGHT = 1.35
BAND_PADDING = 0.85
ROW_GAP = 1.4  # so that one row's captions are not taken for the next one's
MIN_TEXT_PIXELS = 4  # smaller words are left out
UNHINTED_PIXELS = 40
MIN_LABEL_ROOM = 0.9  # sizes of text, for a side to hold its name
DARK_SIDE_LEVEL = 132  # of 255: a darker side is named in white


class FigureLayout(NamedTuple):
    """Where things go, in sides of a panel. A band is the room for words above or below a row."""

    columns: int
    text: float
    title_band: float
    bands: list[tuple[float, float]]

    @classmethod
    def of(cls, figure: Figure, labels: bool) -> "FigureLayout":
        columns = max(map(len, figure.rows))
        text = TEXT_SHARES.get(max(columns, len(figure.rows)), CROWDED_TEXT_SHARE) if labels else 0.0
        foot_lines = 2 if columns > 2 else 1

        def band(lines: int, words: Sequence[str]) -> float:
            return text * (lines * LINE_HEIGHT + BAND_PADDING) if any(words) else 0.0

        bands = [
            (band(1, [panel.title for panel in row]), band(foot_lines, [panel.foot for panel in row]))
            for row in figure.rows
        ]
        bands[:-1] = [(above, below and below + ROW_GAP * text) for above, below in bands[:-1]]
        return cls(columns, text, text * TITLE_BAND * _title_scale(columns) if figure.title else 0.0, bands)

    @property
    def height(self) -> float:
        return self.title_band + sum(1 + above + below for above, below in self.bands)

    def size(self, longest_side: int) -> tuple[int, int]:
        """The pixels that it fills without waste. They are even, as video needs."""
        width = self.columns + 2 * SIDE_MARGIN
        side = longest_side / max(width, self.height)
        return 2 * round(side * width / 2), 2 * round(side * self.height / 2)


def _title_scale(columns: int) -> float:
    return 1.0 if columns in TEXT_SHARES else 1.35


class FigureCamera:
    """Pictures of one size and style. They are RGBA on no background, and otherwise RGB."""

    def __init__(
        self, display: Display, size: tuple[int, int], palette: Palette, style: PictureStyle
    ) -> None:
        self._display = display
        self._size = size
        self._palette = palette
        self._style = style
        self._dark = style.background is Background.DARK
        self._ink = theme.TEXT if self._dark else PAPER_INK
        self._muted_ink = theme.MUTED if self._dark else PAPER_MUTED_INK
        self._cameras: dict[tuple[int, int], LabCamera] = {}

    def picture(self, figure: Figure) -> Image.Image:
        width, height = self._size
        layout = FigureLayout.of(figure, self._style.labels)
        side = min(width / layout.columns, height / layout.height)
        margin = min(SIDE_MARGIN * side, (width - side * layout.columns) / 2) / 2
        cell = min((width - 2 * margin) / layout.columns, MAX_CELL_WIDTH * side)
        text = side * layout.text
        page = Image.new("RGBA", self._size, PAPER.faded(0).levels)
        y = (height - side * layout.height) / 2
        title_size = 1.4 * text * _title_scale(layout.columns)
        title_place = (width / 2, y + 0.6 * side * layout.title_band)
        _write(page, [(figure.title, True, self._ink)], title_place, title_size, width)
        y += side * layout.title_band
        for row, (above, below) in zip(figure.rows, layout.bands, strict=True):
            for number, panel in enumerate(row):
                x = (width - cell * len(row)) / 2 + cell * number
                top = y + side * above
                self._draw(page, panel, (int(x), int(top)), (max(int(cell), 1), max(int(side), 1)), text)
                words = [(panel.title, True, self._ink), (panel.meaning, False, self._muted_ink)]
                _write(page, words, (x + cell / 2, y + 0.5 * side * above), text, cell)
                lines = panel.foot.split(", ", 1) if layout.columns > 2 else [panel.foot]
                for count, line in enumerate(lines):
                    place = (x + cell / 2, top + side + text * LINE_HEIGHT * (count + 0.6))
                    _write(page, [(line, False, self._muted_ink if count else self._ink)], place, text, cell)
            y += side * (above + 1 + below)
        if self._style.background is Background.NONE:
            return page
        backdrop = Image.new("RGBA", self._size, (theme.NIGHT if self._dark else PAPER).levels)
        return Image.alpha_composite(backdrop, page).convert("RGB")

    def close(self) -> None:
        while self._cameras:
            self._cameras.popitem()[1].close()

    def _draw(
        self, page: Image.Image, panel: Panel, corner: tuple[int, int], size: tuple[int, int], text: float
    ) -> None:
        if size not in self._cameras:
            self._cameras[size] = LabCamera(self._display, size, glow=self._dark)
        camera = self._cameras[size]
        drawing = panel.draw(self._palette)
        drawing = drawing if self._dark else for_paper(drawing)
        picture = camera.picture(drawing)
        _name_sides(picture, camera, drawing, text)
        page.alpha_composite(picture, corner)


def _name_sides(picture: Image.Image, camera: LabCamera, drawing: LabDrawing, text: float) -> None:
    for label in drawing.labels if text >= MIN_TEXT_PIXELS else ():
        if label.room / camera.viewport.pixel >= MIN_LABEL_ROOM * text:
            x, y = camera.viewport.scene.project(label.at).tolist()
            if label.colour is None:
                beneath = picture.crop((x - text / 2, y - text / 2, x + text / 2, y + text / 2)).convert("L")
                ink = PAPER if np.asarray(beneath).mean() < DARK_SIDE_LEVEL else PAPER_INK
            else:
                ink = Colour(*label.colour.tolist())
            _write(picture, [(label.text, True, ink)], (x, y), text, picture.width)


def _write(
    page: Image.Image, phrases: Sequence[tuple[str, bool, Colour]], centre: Point, size: float, room: float
) -> None:
    """One line of phrases, each with whether it is bold and its colour, and shrunk to fit the room."""
    letters = [(letter, bold, ink) for words, bold, ink in phrases if words for letter in f"{words}  "][:-2]
    length = sum(advance(letter, 1000, bold) for letter, bold, _ in letters) / 1000
    size = min(size, 0.96 * room / length) if length else 0
    if size < MIN_TEXT_PIXELS:
        return
    # Small letters are drawn large and reduced, as the font's hinting would space them unevenly.
    factor = math.ceil(UNHINTED_PIXELS / size)
    pixels = int(size * factor)
    line = Image.new("RGBA", (math.ceil((length + 1) * pixels), 2 * pixels))
    draw = ImageDraw.Draw(line)
    pen = pixels / 2
    for letter, bold, ink in letters:
        draw.text((pen, 1.36 * pixels), letter, ink.levels, font_for(letter, pixels, bold), "ls")
        pen += advance(letter, pixels, bold)
    line = line.reduce(factor)
    page.alpha_composite(line, (round(centre[0] - line.width / 2), round(centre[1] - line.height / 2)))
