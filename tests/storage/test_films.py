import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy.ndimage import uniform_filter

from game.errors import BadInputError
from game.storage import films


def sky(shift, size=(161, 91)):
    """A slow gradient, which shows any bands, with a bright square that moves."""
    x, y = np.meshgrid(np.linspace(0, 1, size[0]), np.linspace(0, 1, size[1]))
    pixels = np.stack([30 + 90 * x, 40 + 90 * y, 160 - 60 * x * y], axis=-1)
    pixels[41:50, 11 + 7 * shift : 20 + 7 * shift] = 255, 210, 90
    return Image.fromarray(pixels.astype(np.uint8))


def test_a_gif_keeps_every_frame_and_its_gradients(tmp_path):
    shifts = [0, 1, 1, 2, 3]
    films.write_film(tmp_path / "a.gif", map(sky, shifts))
    with Image.open(tmp_path / "a.gif") as gif:
        for shift, frame in zip(shifts, ImageSequence.Iterator(gif), strict=True):
            assert (frame.info["duration"], frame.info["loop"]) == (40, 0)
            error = np.asarray(frame.convert("RGB"), float) - sky(shift)
            assert np.abs(uniform_filter(error, (4, 4, 1))).mean() < 1  # bands would survive the blur
            assert np.abs(error).max() < 24


def test_an_mp4_of_odd_size_plays_at_its_rate(tmp_path):
    reader = pytest.importorskip("imageio_ffmpeg").read_frames
    films.write_film(tmp_path / "a.MP4", map(sky, range(10)), 50)
    facts, *frames = reader(str(tmp_path / "a.MP4"))
    assert (facts["size"], facts["fps"], facts["codec"], len(frames)) == ((162, 92), 50, "h264", 10)


def test_without_the_extra_an_mp4_is_refused_before_a_frame_is_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(films, "find_spec", lambda _: None)
    with pytest.raises(BadInputError, match=r"mp4 extra.*imageio-ffmpeg"):
        films.write_film(tmp_path / "a.mp4", map(pytest.fail, ["drawn"]))
