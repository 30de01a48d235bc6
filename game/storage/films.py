"""Writing films: a GIF, numbered PNGs, or with FFmpeg an MP4. Frames are encoded as they come."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from game.errors import BadInputError, CannotSaveError
from game.storage.files import cannot_save, rerun_draft, write_atomically
from game.storage.numbered_frames import NUMBER_PLACEHOLDER, FrameNames, write_frames

FILM_FORMATS = (".gif", ".mp4", ".png")
RATE = 25  # frames a second, by default: a whole number of a GIF's hundredths of a second each
MAX_RATE = 120
MAX_GIF_RATE = 50  # browsers slow a frame that is shorter than two hundredths of a second
MAX_SECONDS = 60

KEEP_FRAME = 1  # a GIF's word for drawing the next frame over this one
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
DITHER_LEVELS = 8  # in levels of 255: about the gap between neighbours in a palette

# H.264 in 4:2:0, which slide programs play. Its sides must be even, so an odd one is stretched.
# A player guesses the colour space of an untagged film, often wrongly, so it is converted and tagged.
MP4_FILTERS = (
    "scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,"
    "format=yuv420p,"
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
)


def find_ffmpeg() -> str | None:
    """The program that comes with the mp4 extra, or else the system's."""
    if find_spec("imageio_ffmpeg"):
        import imageio_ffmpeg

        with suppress(RuntimeError):  # the extra has no program for this platform
            return str(imageio_ffmpeg.get_ffmpeg_exe())
    return shutil.which("ffmpeg")


def can_write_mp4() -> bool:
    return find_ffmpeg() is not None


def names_a_film(path: Path) -> bool:
    """For a command that also writes single pictures: a PNG is a film if its name has a place for numbers."""
    suffix = path.suffix.lower()
    return bool(NUMBER_PLACEHOLDER.search(path.stem)) if suffix == ".png" else suffix in FILM_FORMATS


def check_rate(rate: float) -> None:
    if not 1 <= rate <= MAX_RATE:
        raise BadInputError(f"--fps {rate:g}: a film has from 1 to {MAX_RATE} frames a second.")


def check_film(path: Path, rate: float = RATE) -> None:
    """Refuse a film that could not be written, before its frames are drawn."""
    suffix = path.suffix.lower()
    check_rate(rate)
    if suffix == ".png":
        FrameNames(path).check_free(0)
        FrameNames(path).check_free(1)  # where other programs begin
    elif suffix != ".mp4" and rate > MAX_GIF_RATE:
        raise BadInputError(
            f"--fps {rate:g}: a GIF cannot keep time above {MAX_GIF_RATE} frames a second. "
            "Use fewer, or write an .mp4 or numbered .png files."
        )
    elif suffix == ".mp4" and not can_write_mp4():
        raise BadInputError(
            f"{path}: MP4 needs FFmpeg. Install it so that the command 'ffmpeg' works, "
            "or add the game's mp4 extra (imageio-ffmpeg). Or write a .gif."
        )


def write_film(path: Path, frames: Iterable[Image.Image], rate: float = RATE) -> str:
    """Write one or more RGB frames of one size, and return words for what was written.

    A `.png` gets numbered files, which may also be RGBA. Any other name but `.mp4` gets a GIF that loops.
    """
    check_film(path, rate)
    if path.suffix.lower() == ".png":
        return write_frames(path, frames)
    rest = iter(frames)
    first = next(rest)
    if path.suffix.lower() == ".mp4":
        draft = rerun_draft(path, "mp4")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
        except OSError as error:
            raise cannot_save(path, error.strerror) from error
        try:
            data = _mp4(draft, first.size, chain([first], rest), rate)
        except OSError as error:
            raise CannotSaveError(
                f"{path}: not saved, as FFmpeg failed ({error}). A .gif needs no FFmpeg."
            ) from error
        finally:
            with suppress(OSError):
                draft.unlink()
    else:
        data = b"".join(_gif(chain([first], rest), rate))
    write_atomically(path, data)
    return str(path)


def _gif(frames: Iterable[Image.Image], rate: float) -> Iterator[bytes]:
    """Each frame is the part that changed, with a palette of its own. Unchanged pixels are transparent."""
    before = None
    for number, frame in enumerate(frames):
        hundredths = round(100 * (number + 1) / rate) - round(100 * number / rate)  # errors never add up
        if before is None:
            yield from GifImagePlugin.getheader(Image.new("P", frame.size), info={"loop": 0})[0]
        changed = ImageChops.difference(frame, before).getbbox() if before else (0, 0, *frame.size)
        left, top, right, bottom = changed or (0, 0, 1, 1)
        corner = (left - left % len(BAYER), top - top % len(BAYER))  # so that the dither stays in place
        box = (*corner, right, bottom)
        part = _quantize(frame.crop(box))
        options = {"duration": 10 * hundredths, "include_color_table": True, "disposal": KEEP_FRAME}
        if before is not None:
            unchanged = (np.asarray(frame.crop(box)) == np.asarray(before.crop(box))).all(axis=2)
            colours = part.getpalette() or []
            options["transparency"] = len(colours) // 3
            part.putpalette([*colours, 0, 0, 0])
            part.paste(options["transparency"], mask=Image.fromarray(unchanged))
        yield from GifImagePlugin.getdata(part, corner, **options)
        before = frame
    yield b";"


def _quantize(picture: Image.Image) -> Image.Image:
    """Colours go to what is large, such as a sky, to what is varied, and to what is small and bright.

    An ordered dither hides the bands. Error diffusion would crawl from frame to frame, and compress badly.
    """
    sample = picture.resize((min(picture.width, 200), min(picture.height, 150)), Image.Resampling.NEAREST)
    packed = np.asarray(sample.convert("RGBX")).view(np.uint32)
    distinct = Image.frombytes("RGBX", (len(found := np.unique(packed)), 1), found.tobytes()).convert("RGB")
    shares = sample.quantize(96), distinct.quantize(119), distinct.quantize(39, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    levels = [level for share in shares for level in share.getpalette() or []]
    palette.putpalette([*levels, 255, 255, 255])
    dither = np.tile(BAYER * DITHER_LEVELS // BAYER.size, (picture.height // 4 + 1, picture.width // 4 + 1))
    over = Image.fromarray(dither[: picture.height, : picture.width].astype(np.uint8)).convert("RGB")
    dithered = ImageChops.add(picture, over, offset=1 - DITHER_LEVELS // 2)
    quantized = dithered.quantize(palette=palette, dither=Image.Dither.NONE)
    # Pillow matches colours only to within a few levels, which would show as a grey box on a white slide.
    quantized.paste(len(levels) // 3, mask=picture.convert("L").point(lambda level: 255 * (level == 255)))
    return quantized


def _mp4(draft: Path, size: tuple[int, int], frames: Iterable[Image.Image], rate: float) -> bytes:
    with tempfile.TemporaryFile() as log:
        source = f"-loglevel error -f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {rate} -i -"
        encoding = f"-vf {MP4_FILTERS} -c:v libx264 -crf 17 -movflags +faststart -f mp4"
        command = [find_ffmpeg() or "ffmpeg", *source.split(), *encoding.split(), f"file:{draft}"]
        no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        ffmpeg = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=log, stderr=log, creationflags=no_console
        )
        assert ffmpeg.stdin
        try:
            with suppress(BrokenPipeError), ffmpeg.stdin:  # if FFmpeg stops early, its log says why
                for frame in frames:
                    ffmpeg.stdin.write(frame.tobytes())
        finally:
            status = ffmpeg.wait()
        if status:
            log.seek(0)
            raise OSError(log.readline().decode(errors="replace").strip() or f"exit status {status}")
        return draft.read_bytes()
