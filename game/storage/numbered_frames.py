"""Writing a film as numbered PNG files, for a video editor."""

import io
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.errors import BadInputError, CannotSaveError
from game.storage.files import cannot_save, replace_file, rerun_draft

NUMBER_PLACEHOLDER = re.compile(r"#{2,9}|%(0[1-9])?d")  # as Blender and FFmpeg write it
# Each frame holds its own name under this key. A file without it is someone else's, and so is a renamed copy.
NAME_KEY = "Anakata film frame"


class FrameNames:
    """`shot.png` gives `shot-0000.png` and so on. In `shot###.png` or `shot%03d.png` it fills the mark."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        name = path.name if NUMBER_PLACEHOLDER.search(path.stem) else f"{path.stem}-####{path.suffix}"
        *_, mark = NUMBER_PLACEHOLDER.finditer(name)
        self._before = name[: mark.start()]
        self._after = name[mark.end() :]
        self._digits = len(mark[0]) if mark[0].startswith("#") else int(mark[1] or 1)

    def path(self, number: int) -> Path:
        return self.folder / f"{self._before}{number:0{self._digits}}{self._after}"

    def earlier_frames(self) -> list[Path]:
        """The frames that an earlier film of this name left."""
        files = self.folder.iterdir()
        digits = (file.name.removeprefix(self._before).removesuffix(self._after) for file in files)
        paths = {self.path(int(text)) for text in digits if text.isascii() and text.isdigit()}
        return sorted(filter(_is_frame, paths))

    def check_free(self, number: int) -> None:
        """Refuse to replace anything but a frame of an earlier film."""
        path = self.path(number)
        if os.path.lexists(path) and not _is_frame(path):
            raise BadInputError(
                f"{path} is in the way, and is not a frame of an earlier film. Move it, or use another name."
            )


def _is_frame(path: Path) -> bool:
    try:
        if path.is_symlink() or not path.is_file():
            return False
        with Image.open(path, formats=["PNG"]) as picture:
            return bool(picture.info.get(NAME_KEY) == os.fsencode(path.name).hex())
    except (OSError, ValueError, Image.DecompressionBombError):
        return False


def write_frames(path: Path, frames: Iterable[Image.Image]) -> str:
    """Replace the frames of an earlier film, once all the new ones are drawn. Returns words for the files."""
    names = FrameNames(path)
    drafts = rerun_draft(path, "frames")
    written: list[Path] = []
    try:
        drafts.mkdir(parents=True, exist_ok=True)
        earlier = names.earlier_frames()
        if kept := next((frame for frame in earlier if not os.access(frame, os.W_OK)), None):
            raise CannotSaveError(
                f"{kept}: not saved, as it is read-only. Allow writing, or use another name."
            )
        for number, frame in enumerate(frames):
            names.check_free(number)
            written.append(names.path(number))
            (drafts / written[-1].name).write_bytes(_png(frame, written[-1].name))
        for old in earlier:
            old.unlink()
        for new in written:
            replace_file(drafts / new.name, new)
    except OSError as error:
        raise cannot_save(path, error.strerror) from error
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return f"{written[0]} to {written[-1].name}" if len(written) > 1 else str(written[0])


def _png(frame: Image.Image, name: str) -> bytes:
    notes = PngInfo()
    notes.add_text(NAME_KEY, os.fsencode(name).hex())
    data = io.BytesIO()
    frame.save(data, "PNG", pnginfo=notes)
    return data.getvalue()
