"""Saving the shape as it is cut: a picture, a film, a model or its measures."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty, Queue

from PIL.Image import Image

from game.lab.measures import measures, printable
from game.lab.specimens import Slice
from game.render.lab.camera import LabCamera, sweep
from game.render.palette import palette_for
from game.storage.files import home, unused_path, write_atomically
from game.storage.films import RATE, can_write_mp4, write_film
from game.storage.models import write_model
from game.storage.pictures import write_picture
from game.ui.frame import Ui
from modes.dialogs import Choices, Loading
from modes.screen import Choice, Go, Next, Over, Shell

PICTURE, FILM = (1920, 1080), (960, 540)
FRAMES = 5 * RATE
MAX_QUEUED_FRAMES = 4  # frames that may wait for the encoder


def export_choices(shell: Shell, found: Slice) -> Choices:
    def export(suffix: str) -> Next:
        path = unused_path(home() / "exports" / f"{found.specimen.title.lower().replace(' ', '-')}{suffix}")
        if suffix in (".gif", ".mp4"):
            return Over(Filming(shell, found, path))
        if suffix == ".png":
            with closing(_camera(shell, PICTURE)) as camera:
                write_picture(path, camera.picture(found))
        elif suffix == ".json":
            write_atomically(path, json.dumps(measures(found), indent=1).encode())
        else:
            write_model(path, printable(found))
        return _saved(shell, path)

    labels = {".png": "Picture (PNG)", ".gif": "Film of it passing through (GIF)"}
    labels |= {".mp4": "The same film (MP4)"} if can_write_mp4() else {}
    labels |= {".stl": "Model to print (STL)", ".obj": "Model (OBJ)", ".json": "Measures (JSON)"}
    choices = [Choice(label, partial(export, suffix)) for suffix, label in labels.items()]
    return Choices(
        "Export", "The shape as it is turned and cut now.", [*choices, Choice("Back", lambda: Go.BACK)]
    )


def _camera(shell: Shell, size: tuple[int, int]) -> LabCamera:
    return LabCamera(shell.display, size, palette_for(shell.settings.values.colour_blind), both=True)


def _saved(shell: Shell, path: Path) -> Next:
    shell.tell(f"Saved {path}")
    return Go.RESUME


class Filming(Loading[str]):
    """Frames are drawn here, where the engine is, and encoded on another thread."""

    def __init__(self, shell: Shell, found: Slice, path: Path) -> None:
        self._camera = _camera(shell, FILM)
        self._slices = sweep(found, FRAMES)
        self._frames: Queue[Image] = Queue()
        super().__init__(
            shell,
            "Filming",
            lambda report: write_film(path, self._taken(report)),
            lambda _: _saved(shell, path),
        )

    def frame(self, ui: Ui) -> Next:
        for _, found in zip(range(MAX_QUEUED_FRAMES - self._frames.qsize()), self._slices, strict=False):
            self._frames.put(self._camera.picture(found))
        return super().frame(ui)

    def close(self) -> None:
        super().close()
        self._camera.close()

    def _taken(self, report: Callable[[float], None]) -> Iterator[Image]:
        done = 0
        while done < FRAMES:
            report(done / FRAMES)  # it raises once the player has cancelled
            with suppress(Empty):
                yield self._frames.get(timeout=0.1)
                done += 1
