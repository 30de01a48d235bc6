"""The dialog in which the player chooses what to export from a page of the lab, and sees how it will look."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import TypeVar

from PIL import Image

from game.lab.measures import SERIES_COUNT
from game.lab.picture_style import Background, PictureStyle
from game.storage.films import can_write_mp4
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from modes.lab.export_files import ExportOptions, exporting, figure_picture
from modes.lab.exports import Export, FilmExport, ModelExport, PictureExport, SeriesExport
from modes.lab.figure_camera import FigureLayout
from modes.screen import Go, Next, Over, Screen, Shell

T = TypeVar("T")

WIDTH = 850
HEIGHT = 530
PREVIEW_SIDE = 372
MIN_PREVIEW_PIXELS = 960  # it is drawn at this size and shrunk, or its words would be left out
MAX_PREVIEW_PIXELS = 1500  # the canvas's sheet of sprites holds no more
CHECKER_COUNT = 24
MAX_OPTION_ROWS = 5
PICTURE_PIXELS = (960, 1920, 3840)
FILM_PIXELS = (640, 960, 1280, 1920)
MODEL_MM = (30, 40, 60, 80, 100, 150, 200)
BACKGROUNDS = {Background.WHITE: "White", Background.NONE: "Transparent", Background.DARK: "Dark"}
MODEL_FORMATS = {".stl": "STL", ".obj": "OBJ"}


class Kind(Enum):
    PICTURE = "Picture"
    FILM = "Film"
    MODEL = "Model"
    NUMBERS = "Numbers"


KINDS = {PictureExport: Kind.PICTURE, FilmExport: Kind.FILM, ModelExport: Kind.MODEL}


class ExportDialog(Screen):
    def __init__(self, shell: Shell, exports: Sequence[Export], options: ExportOptions) -> None:
        self._shell = shell
        self._options = options
        groups = {kind: [it for it in exports if KINDS.get(type(it), Kind.NUMBERS) is kind] for kind in Kind}
        self._groups = {kind: group for kind, group in groups.items() if group}
        self._kind = next(iter(self._groups))
        self._chosen = {kind: group[0] for kind, group in self._groups.items()}
        self._figure = cache(lambda export: export.figure())
        self._film_formats = {".gif": "GIF", ".mp4": "MP4", ".png": "Numbered PNGs"}
        if not can_write_mp4():
            del self._film_formats[".mp4"]

    @property
    def export(self) -> Export:
        return self._chosen[self._kind]

    def frame(self, ui: Ui) -> Next:
        body = widgets.dialog(ui, WIDTH, HEIGHT, "Export")
        form, side = body.split_left(body.width - PREVIEW_SIDE - 24, 24)
        tabs, form = form.split_top(36, 16)
        kinds = list(self._groups)
        self._kind = kinds[widgets.tabs(ui, tabs, [kind.value for kind in kinds], kinds.index(self._kind))]
        first, *rows = form.rows(MAX_OPTION_ROWS, theme.ROW)
        labels = {export: export.label for export in self._groups[self._kind]}
        self._chosen[self._kind] = _choice(ui, first, "Subject", labels, self.export)
        if isinstance(self.export, ModelExport):
            self._model_rows(ui, rows, self.export.min_mm)
        elif self._kind is not Kind.NUMBERS:
            self._picture_rows(ui, rows)
        self._preview(ui, side.place(PREVIEW_SIDE, PREVIEW_SIDE, 0, 0))
        ui.canvas.paragraph(self._note(), side.place(side.width, 46, 0, 1), theme.SMALL, theme.MUTED)
        save, back = form.place(form.width, theme.ROW, 0, 1).columns(2)
        if widgets.button(ui, save, "Save", selected=True):
            return Over(exporting(self._shell, self.export, self._options))
        return Go.BACK if widgets.button(ui, back, "Back") else None

    def _picture_rows(self, ui: Ui, rows: Sequence[Rect]) -> None:
        options = self._options
        layout = FigureLayout.of(self._figure(self.export), options.labels)

        def sizes(sides: Sequence[int]) -> dict[int, str]:
            return {side: "{} × {}".format(*layout.size(side)) for side in sides}

        options.background = _choice(ui, rows[0], "Background", BACKGROUNDS, options.background)
        options.labels = widgets.toggle(ui, rows[1], "Labels", options.labels)
        if self._kind is Kind.PICTURE:
            options.picture_pixels = _choice(
                ui, rows[2], "Size", sizes(PICTURE_PIXELS), options.picture_pixels
            )
            return
        options.film_pixels = _choice(ui, rows[2], "Size", sizes(FILM_PIXELS), options.film_pixels)
        if options.background is Background.NONE:
            _choice(ui, rows[3], "Format", {".png": self._film_formats[".png"]}, ".png")
        else:
            options.film_format = _choice(ui, rows[3], "Format", self._film_formats, options.film_format)

    def _model_rows(self, ui: Ui, rows: Sequence[Rect], min_mm: int) -> None:
        options = self._options
        sizes = {mm: f"{mm} mm" for mm in MODEL_MM if mm >= min_mm}
        shown = max(options.model_mm, min_mm)
        if (chosen := _choice(ui, rows[0], "Longest side", sizes, shown)) != shown:
            options.model_mm = chosen
        options.model_format = _choice(ui, rows[1], "Format", MODEL_FORMATS, options.model_format)

    def _note(self) -> str:
        export = self.export
        transparent = self._options.background is Background.NONE
        if isinstance(export, PictureExport):
            return "A PNG picture" + (", with dark lines that suit a light slide." if transparent else ".")
        if isinstance(export, FilmExport):
            only = " Only numbered PNGs can be transparent." if transparent else ""
            return f"A film of {export.seconds:g} seconds{' that loops' if export.loops else ''}.{only}"
        if isinstance(export, ModelExport):
            return "A watertight model in millimetres, ready for a 3D printer."
        if isinstance(export, SeriesExport):
            return f"A CSV file for a spreadsheet, with {SERIES_COUNT} sections from end to end."
        return "A JSON file with the counts, the volumes and the matrix."

    def _preview(self, ui: Ui, rect: Rect) -> None:
        export = self.export
        is_picture = self._kind in (Kind.PICTURE, Kind.FILM)
        style = self._options.style if is_picture else PictureStyle()

        def make(side: int) -> Image.Image:
            picture = figure_picture(self._shell, self._figure(export), max(side, MIN_PREVIEW_PIXELS), style)
            picture = picture.convert("RGBA")
            picture.thumbnail((side, side), Image.Resampling.LANCZOS)
            if style.background is Background.NONE:
                picture = Image.alpha_composite(_checkers(side).crop((0, 0, *picture.size)), picture)
            square = Image.new("RGBA", (side, side))
            square.paste(picture, ((side - picture.width) // 2, (side - picture.height) // 2))
            return square

        ui.canvas.box(rect, theme.NIGHT, theme.RADIUS)
        side = min(rect.width - 16, MAX_PREVIEW_PIXELS / ui.canvas.scale)
        ui.canvas.sprite(rect.place(side, side), (export, style), make)


def _choice(ui: Ui, rect: Rect, label: str, words: Mapping[T, str], chosen: T) -> T:
    values = list(words)
    return values[widgets.stepper(ui, rect, label, list(words.values()), values.index(chosen), share=0.68)]


def _checkers(side: int) -> Image.Image:
    """The usual pattern for what is transparent."""
    cells = [255 - 24 * ((x + y) % 2) for y in range(CHECKER_COUNT) for x in range(CHECKER_COUNT)]
    board = Image.frombytes("L", (CHECKER_COUNT, CHECKER_COUNT), bytes(cells))
    return board.resize((side, side), Image.Resampling.NEAREST).convert("RGBA")
