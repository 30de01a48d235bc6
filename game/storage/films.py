"""Writing films: a GIF, or with the optional extra an MP4. Frames are encoded as they come."""

import tempfile
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from game.errors import BadInputError
from game.storage.files import cannot_save, write_atomically

FILM_FORMATS = (".gif", ".mp4")
RATE = 25  # a GIF times its frames in hundredths of a second, so it cannot keep to 30 or 60
MOST_FRAMES = 60 * RATE

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
GRAIN = 8  # in levels of 255: about the gap between neighbours in a palette


def can_write_mp4() -> bool:
    return find_spec("imageio_ffmpeg") is not None


def check_film(path: Path) -> None:
    """Refuse a film that could not be written, before its frames are drawn."""
    if path.suffix.lower() == ".mp4" and not can_write_mp4():
        raise BadInputError(f"{path}: MP4 needs the mp4 extra (pip install imageio-ffmpeg). Or write a .gif.")


def write_film(path: Path, frames: Iterable[Image.Image], rate: float = RATE) -> None:
    """One or more RGB frames of one size. Any name but `.mp4` gets a GIF that loops."""
    check_film(path)
    rest = iter(frames)
    first = next(rest)
    if path.suffix.lower() != ".mp4":
        write_atomically(path, b"".join(_gif(chain([first], rest), rate)))
        return
    try:
        data = _mp4(first.size, chain([first], rest), rate)
    except (OSError, RuntimeError) as error:
        raise cannot_save(path, f"FFmpeg failed: {str(error).strip().splitlines()[-1]}") from error
    write_atomically(path, data)


def _gif(frames: Iterable[Image.Image], rate: float) -> Iterator[bytes]:
    """Each frame is the part that changed, with a palette of its own."""
    before = None
    for frame in frames:
        if before is None:
            yield from GifImagePlugin.getheader(Image.new("P", frame.size), info={"loop": 0})[0]
        changed = ImageChops.difference(frame, before).getbbox() if before else (0, 0, *frame.size)
        left, top, right, bottom = changed or (0, 0, 1, 1)
        corner = (left - left % len(BAYER), top - top % len(BAYER))  # so that the grain stays in place
        part = _in_256_colours(frame.crop((*corner, right, bottom)))
        yield from GifImagePlugin.getdata(part, corner, duration=1000 / rate, include_color_table=True)
        before = frame
    yield b";"


def _in_256_colours(picture: Image.Image) -> Image.Image:
    """Colours go to what is large, such as a sky, to what is varied, and to what is small and bright.

    A fixed grain hides the bands. Error diffusion would crawl from frame to frame, and compress badly.
    """
    sample = picture.resize((min(picture.width, 200), min(picture.height, 150)), Image.Resampling.NEAREST)
    packed = np.asarray(sample.convert("RGBX")).view(np.uint32)
    distinct = Image.frombytes("RGBX", (len(found := np.unique(packed)), 1), found.tobytes()).convert("RGB")
    shares = sample.quantize(96), distinct.quantize(120), distinct.quantize(40, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for share in shares for level in share.getpalette() or []])
    grain = np.tile(BAYER * GRAIN // BAYER.size, (picture.height // 4 + 1, picture.width // 4 + 1))
    over = Image.fromarray(grain[: picture.height, : picture.width].astype(np.uint8)).convert("RGB")
    grainy = ImageChops.add(picture, over, offset=1 - GRAIN // 2)
    return grainy.quantize(palette=palette, dither=Image.Dither.NONE)


def _mp4(size: tuple[int, int], frames: Iterable[Image.Image], rate: float) -> bytes:
    """H.264 in 4:2:0, which slide programs play. Its sides must be even, so an odd one is stretched."""
    import imageio_ffmpeg

    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "film.mp4"
        writer = imageio_ffmpeg.write_frames(
            str(draft),
            size,
            fps=rate,
            quality=None,
            codec="libx264",
            macro_block_size=1,
            output_params=["-crf", "17", "-vf", "scale=ceil(iw/2)*2:ceil(ih/2)*2", "-movflags", "+faststart"],
        )
        writer.send(None)
        try:
            for frame in frames:
                writer.send(frame.tobytes())
        finally:
            writer.close()
        return draft.read_bytes()
