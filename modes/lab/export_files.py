"""Writing the lab's exports into the game's folder, under a progress bar."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, Queue

from PIL.Image import Image

from game.lab.models import USUAL_MM
from game.lab.picture_style import Background, PictureStyle
from game.render.palette import palette_for
from game.storage.files import home, unused_path, write_atomically
from game.storage.films import RATE, write_film
from game.storage.models import write_model
from game.storage.pictures import write_picture
from game.storage.sheets import write_sheet
from game.ui.frame import Ui
from modes.dialogs import Loading
from modes.lab.exports import Export, FilmExport, MeasuresExport, ModelExport, PictureExport, SeriesExport
from modes.lab.figure_camera import FigureCamera, FigureLayout
from modes.lab.figures import Figure
from modes.screen import Go, Next, Screen, Shell

MAX_QUEUED_FRAMES = 4  # frames that may wait for the encoder


@dataclass
class ExportOptions:
    """The choices in the export dialog, which last until the lab is closed. Pixels are of the longer side."""

    background: Background = Background.WHITE
    labels: bool = True
    picture_pixels: int = 1920
    film_pixels: int = 960
    film_format: str = ".gif"
    model_mm: int = USUAL_MM
    model_format: str = ".stl"

    @property
    def style(self) -> PictureStyle:
        return PictureStyle(self.background, self.labels)


def exporting(shell: Shell, export: Export, options: ExportOptions) -> Screen:
    """The screen that writes the file, and then says where it is."""

    def path_for(suffix: str) -> Path:
        return unused_path(home() / "exports" / f"{export.file_stem}{suffix}")

    if isinstance(export, FilmExport):
        numbered = options.film_format == ".png" or options.background is Background.NONE
        path = _frames_folder(export) / "frame.png" if numbered else path_for(options.film_format)
        return Filming(shell, export, options, path)
    # The picture is drawn here, where the engine is, and only written on another thread.
    picture = None
    if isinstance(export, PictureExport):
        picture = figure_picture(shell, export.figure(), options.picture_pixels, options.style)

    def write(report: Callable[[float], None]) -> str:
        report(0.1)
        if picture:
            write_picture(path := path_for(".png"), picture)
        elif isinstance(export, ModelExport):
            model = export.model(max(options.model_mm, export.min_mm))
            report(0.8)  # it raises once the player has cancelled
            write_model(path := path_for(options.model_format), model.mesh)
            return f"{path}. It measures {model.dimensions}."
        elif isinstance(export, SeriesExport):
            rows = export.rows()
            report(0.9)
            write_sheet(path := path_for(".csv"), rows[0], (row.values() for row in rows))
        elif isinstance(export, MeasuresExport):
            write_atomically(path := path_for(".json"), json.dumps(export.measures(), indent=1).encode())
        return str(path)

    return Loading(shell, "Exporting", write, lambda written: _saved(shell, written))


def _frames_folder(export: FilmExport) -> Path:
    """One with nothing to be seen in it was left by a film that never finished, and is used again."""
    folder = home() / "exports" / f"{export.file_stem}-frames"
    return unused_path(folder, lambda each: each.is_file() or any(each.glob("[!.]*")))


def figure_picture(shell: Shell, figure: Figure, longest_side: int, style: PictureStyle) -> Image:
    with closing(_camera(shell, figure, longest_side, style)) as camera:
        return camera.picture(figure)


def _camera(shell: Shell, figure: Figure, longest_side: int, style: PictureStyle) -> FigureCamera:
    size = FigureLayout.of(figure, style.labels).size(longest_side)
    return FigureCamera(shell.display, size, palette_for(shell.settings.values.colour_blind), style)


def _saved(shell: Shell, written: str) -> Next:
    shell.tell(f"Saved {written}")
    return Go.RESUME


class Filming(Loading[str]):
    """Frames are drawn here, where the engine is, and encoded on another thread."""

    def __init__(self, shell: Shell, film: FilmExport, options: ExportOptions, path: Path) -> None:
        self._count = count = round(film.seconds * RATE)
        self._camera = _camera(shell, film.figure(), options.film_pixels, options.style)
        self._figures = (film.figure_at(n / (count if film.loops else count - 1)) for n in range(count))
        self._frames: Queue[Image] = Queue()
        super().__init__(
            shell,
            "Filming",
            lambda report: write_film(path, self._taken(report)),
            lambda written: _saved(shell, written),
        )

    def frame(self, ui: Ui) -> Next:
        for _, figure in zip(range(MAX_QUEUED_FRAMES - self._frames.qsize()), self._figures, strict=False):
            self._frames.put(self._camera.picture(figure))
        return super().frame(ui)

    def close(self) -> None:
        super().close()
        self._camera.close()

    def _taken(self, report: Callable[[float], None]) -> Iterator[Image]:
        done = 0
        while done < self._count:
            report(done / self._count)  # it raises once the player has cancelled
            with suppress(Empty):
                yield self._frames.get(timeout=0.1)
                done += 1
