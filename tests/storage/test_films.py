import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy.ndimage import uniform_filter

from game.errors import BadInputError, CannotSaveError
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


def test_a_gif_spends_nothing_on_the_pixels_between_those_that_change(tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (90, 160, 3), np.uint8)
    changed = noise.copy()
    changed[:4, :4] = changed[-4:, -4:] = 255
    films.write_film(tmp_path / "one.gif", [Image.fromarray(noise)])
    films.write_film(tmp_path / "two.gif", map(Image.fromarray, (noise, changed)))
    assert (tmp_path / "two.gif").stat().st_size < 1.1 * (tmp_path / "one.gif").stat().st_size
    with Image.open(tmp_path / "two.gif") as gif:
        first, second = (np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(gif))
    assert np.array_equal(first[4:-4], second[4:-4]) and second[-4:, -4:].min() > 200


def test_an_mp4_of_odd_size_plays_at_its_rate(tmp_path):
    reader = pytest.importorskip("imageio_ffmpeg").read_frames
    films.write_film(tmp_path / "a.MP4", map(sky, range(10)), 50)
    facts, *frames = reader(str(tmp_path / "a.MP4"))
    assert (facts["size"], facts["fps"], facts["codec"], len(frames)) == ((162, 92), 50, "h264", 10)


@pytest.fixture
def no_extra(tmp_path, monkeypatch):
    """The mp4 extra is missing, and the only programs are those that the test puts in its folder."""
    monkeypatch.setattr(films, "find_spec", lambda _: None)
    monkeypatch.setenv("PATH", str(tmp_path))


def test_without_ffmpeg_an_mp4_is_refused_before_a_frame_is_drawn(tmp_path, no_extra):
    with pytest.raises(BadInputError, match=r"Install it.*mp4 extra.*imageio-ffmpeg"):
        films.write_film(tmp_path / "a.mp4", map(pytest.fail, ["drawn"]))


@pytest.mark.skipif(os.name != "posix", reason="needs a link")
def test_the_systems_ffmpeg_writes_colours_that_a_player_shows_truly(tmp_path, no_extra):
    ffmpeg = pytest.importorskip("imageio_ffmpeg").get_ffmpeg_exe()
    (tmp_path / "ffmpeg").symlink_to(ffmpeg)
    films.write_film(tmp_path / "a.mp4", [Image.new("RGB", (64, 48), (30, 200, 60))] * 3)
    as_bt709 = ["-vf", "scale=in_color_matrix=bt709", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
    played = subprocess.run([ffmpeg, "-i", tmp_path / "a.mp4", *as_bt709], capture_output=True, check=True)
    assert b"yuv420p(tv, bt709/bt709/iec61966-2-1" in played.stderr
    assert np.abs(np.frombuffer(played.stdout, np.uint8).reshape(-1, 3) - [30, 200, 60]).max() <= 3


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_ffmpegs_own_complaint_is_told(tmp_path, no_extra):
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\necho Unknown encoder >&2\nexit 1")
    (tmp_path / "ffmpeg").chmod(0o755)
    with pytest.raises(CannotSaveError, match="Unknown encoder"):
        films.write_film(tmp_path / "a.mp4", map(sky, range(10)))
    assert not (tmp_path / "a.mp4").exists()


@pytest.mark.parametrize("rate", [1, 7.5, 12, 24, 29.97, 30, 48, 49.9, 50])
def test_a_gif_keeps_time_at_any_rate(tmp_path, rate):
    films.write_film(tmp_path / "a.gif", [Image.new("RGB", (4, 4))] * 60, rate)
    with Image.open(tmp_path / "a.gif") as gif:
        lengths = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert min(lengths) >= 20
    assert np.cumsum(lengths) == pytest.approx(1000 * np.arange(1, 61) / rate, abs=5.001)


def greys(*levels):
    return [Image.new("RGB", (4, 4), (level,) * 3) for level in levels]


def levels_in(folder):
    return {path.name: Image.open(path).convert("L").getpixel((0, 0)) for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("a.png", "a-0000.png", "a-0001.png"),
        ("[é]##b.PNG", "[é]00b.PNG", "[é]01b.PNG"),
        ("%03d.png", "000.png", "001.png"),
        ("take #2 %d.png", "take #2 0.png", "take #2 1.png"),
    ],
)
def test_a_shorter_film_replaces_all_the_frames_of_a_longer_one(tmp_path, name, first, second):
    folder = tmp_path / "new"
    films.write_film(folder / name, greys(*range(12)), 60)
    assert films.write_film(folder / name, greys(50, 60), 60) == f"{folder / first} to {second}"
    assert levels_in(folder) == {first: 50, second: 60}


def test_frames_spare_every_file_that_is_not_their_own(tmp_path):
    films.write_film(tmp_path / "a.png", greys(1, 2, 3))
    films.write_film(tmp_path / "a-0.png", greys(4))
    (tmp_path / "a-0002.png").rename(tmp_path / "a-0900.png")
    for name in ("a.png", "a-0003.png", "a-1.png"):
        greys(9)[0].save(tmp_path / name)
    before = levels_in(tmp_path)
    with pytest.raises(BadInputError, match=r"a-0003\.png is in the way"):
        films.write_film(tmp_path / "a.png", greys(5, 6, 7, 8))
    assert levels_in(tmp_path) == before
    films.write_film(tmp_path / "a.png", greys(5))
    del before["a-0001.png"]
    assert levels_in(tmp_path) == before | {"a-0000.png": 5}


def test_white_stays_pure_white_in_a_gif(tmp_path):
    pages = [Image.new("RGB", (200, 120), "white") for _ in range(2)]
    for shift, page in enumerate(pages):
        page.paste(sky(shift), (10 * shift, 0))
    films.write_film(tmp_path / "a.gif", pages)
    with Image.open(tmp_path / "a.gif") as gif:
        for page, frame in zip(pages, ImageSequence.Iterator(gif), strict=True):
            assert np.asarray(frame.convert("RGB"))[np.asarray(page).min(axis=2) == 255].min() == 255


def test_a_rerun_clears_away_the_frames_of_a_film_that_was_killed(tmp_path, monkeypatch):
    def killed():
        yield from greys(1, 2, 3)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("shutil.rmtree", lambda *_, **__: None)
        films.write_film(tmp_path / "a.png", killed())
    assert len(list(tmp_path.glob(".*/*.png"))) == 3
    films.write_film(tmp_path / "a.png", greys(5))
    assert levels_in(tmp_path) == {"a-0000.png": 5}


def test_a_rerun_clears_away_an_mp4_that_was_killed(tmp_path, monkeypatch):
    pytest.importorskip("imageio_ffmpeg")
    monkeypatch.chdir(tmp_path)
    path = Path("-take 1%d.mp4")  # FFmpeg must not take it for an option or a pattern
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", lambda *_, **__: None)
        films.write_film(path, map(sky, range(3)))
    assert len(list(tmp_path.iterdir())) == 2
    films.write_film(path, map(sky, range(3)))
    assert list(tmp_path.iterdir()) == [tmp_path / path]
