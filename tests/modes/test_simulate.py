"""Series and films from the command line."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.formats.scene_camera import parse_camera_file
from game.physics.playback import Playback
from game.space.frames import ANA
from game.storage.scenes import example_scenes, read_scene
from modes import photographer
from modes.scene_film import film_times, scene_shots

MANUAL = (Path(__file__).parents[2] / "docs" / "films.md").read_text(encoding="utf-8")
# A red ball leaves the slice along w at once.
SCENE = """format = 1
size = 8
start = [4, 4, 0, 4]
gravity = 0
body = [
    { shape = "ball", at = [4, 4, 4, 4], size = 2, velocity = [0, 0, 0, 100], colour = "red", name = "=1+1" },
    { shape = "box", at = [4, 4, -20, 4], fixed = true },
]
"""


@pytest.fixture(autouse=True)
def scene(tmp_path):
    (tmp_path / "a.toml").write_text(SCENE)


@pytest.fixture
def small_display(display, monkeypatch):
    """Commands draw on the tests' own display, and what they leave on it is cleared away."""
    made = []
    scene_view = photographer.SceneView
    monkeypatch.setattr(photographer, "Display", lambda size, **_: display.resize(size) or display)
    monkeypatch.setattr(photographer, "SceneView", lambda *given: made.append(scene_view(*given)) or made[-1])
    yield
    for view in made:
        view.close()


def reds(folder):
    pictures = (np.asarray(Image.open(path), int) for path in sorted(folder.iterdir()))
    return [int((pixels[..., 0] > 1.5 * pixels[..., 1:].max(axis=2)).sum()) for pixels in pictures]


def test_a_series_ends_where_the_json_does_and_keeps_names_as_text(call, tmp_path):
    status, out, err = call("simulate a.toml --seconds 0.33 --every 0.11 --json -o a.CSV")
    with (tmp_path / "a.CSV").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert status == 0 and "Wrote a.CSV" in err
    assert list(rows[0])[:6] == ["seconds", "body", "x", "y", "z", "w"]
    assert [row["seconds"] for row in rows[::2]] == ["0.0", "0.11", "0.22", "0.33"]
    assert [row["body"] for row in rows[-2:]] == ["'=1+1", "2"]
    for row, body in zip(rows[-2:], json.loads(out)["bodies"], strict=True):
        assert [float(row[axis]) for axis in "xyzw"] == body["at"]
    call("simulate a.toml --seconds 1 -o a.csv")
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + 2 * 11


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("simulate a.toml --seconds 1 --every 0.1", "Add -o SERIES.csv"),
        ("simulate a.toml --seconds 1 --every 0.1 -o a.gif", "--fps"),
        ("simulate a.toml --seconds 3600 --every 0.01 -o a.csv", "720,002 rows, and the limit is 500,000"),
        ("simulate a.toml --seconds 1 --fps 60 -o a.gif", "above 50"),
        ("simulate a.toml --seconds 1 --quality best -o a.gif", "no quality 'best'"),
        ("render a.toml --camera a.toml -o a.gif", "no [camera]"),
        ("render a.toml --camera a.toml --sweep w=1 -o a.gif", "Give one"),
        ("example tumbling -o b.toml", "no example 'tumbling'"),
    ],
)
def test_a_mistake_is_refused_before_any_work(call, tmp_path, line, told):
    status, _, err = call(line)
    assert status == 2 and told in err
    assert [path.name for path in tmp_path.iterdir()] == ["a.toml"]


def test_frames_keep_the_scenes_time_until_it_would_pass_a_minute():
    assert film_times(0.1, 30) == pytest.approx([0, 1 / 30, 2 / 30, 0.1])
    assert len(film_times(60, 25)) == len(film_times(600, 25)) == 1500
    assert film_times(600, 25)[-1] == 600


@pytest.mark.parametrize(("camera", "stays"), [("", False), ("[camera]\nfollow = 1", True)])
def test_only_a_followed_body_stays_in_the_film(call, tmp_path, small_display, camera, stays):
    (tmp_path / "a.toml").write_text(SCENE + camera)
    assert call("simulate a.toml --seconds 0.4 --fps 5 --resolution 96x54 -o film/a.png")[0] == 0
    first, _, last = reds(tmp_path / "film")
    assert first > 150 and last == pytest.approx(first if stays else 0, abs=20)


@pytest.mark.parametrize("ghosts", [True, False])
def test_a_film_may_leave_out_the_ghosts(call, tmp_path, small_display, ghosts):
    near = SCENE.replace("0, 0, 0, 100]", "0, 0, 0, 0]").replace("[4, 4, 4, 4]", "[4, 4, 4, 5.5]")
    (tmp_path / "a.toml").write_text(f"{near}[camera]\nghosts = {str(ghosts).lower()}")
    (tmp_path / "b.toml").write_text(near.replace("5.5]", "500]"))
    for name in "ab":
        assert call(f"simulate {name}.toml --seconds 0 --resolution 96x54 -o {name}.png")[0] == 0
    seen, empty = (Image.open(tmp_path / f"{name}-0000.png").tobytes() for name in "ab")
    assert (seen != empty) == ghosts


def test_render_films_the_key_poses_of_a_cameras_file(call, tmp_path, small_display):
    (tmp_path / "c.toml").write_text("[camera]\nfov = 90\n[[camera.key]]\nseconds = 1\nfov = 40")
    assert call("render a.toml --camera c.toml --fps 3 --resolution 96x54 -o film/a.png")[0] == 0
    wide, nearer, nearest = reds(tmp_path / "film")
    assert 150 < wide < nearer - 50 < nearest - 100


def test_the_manuals_tesseract_tumbles_down_its_ramp_and_through_w_in_the_cameras_slice(call, tmp_path):
    assert call(re.search(r"anakata (example \S+ -o tumble.toml)", MANUAL)[1])[0] == 0
    scene = read_scene(tmp_path / "tumble.toml")
    shown = [parse_camera_file(text, "") for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)]
    assert shown[0] == scene.camera
    times, playback = film_times(8, 10), Playback(scene)
    poses = [playback.poses_at(time) for time in times]
    for shot, now in zip(scene_shots(scene, times), poses, strict=True):
        assert shot.pose.to_view(now.at[0])[ANA] == pytest.approx(0, abs=1e-9)
    _, height, _, w = poses[-1].at[0]
    assert 1.5 < height < 3 and w > 10
    assert sum(np.linalg.norm(now.spins[0]) for now in poses) / 10 > 4 * np.pi


def test_every_example_is_listed_and_printed_whole(call):
    assert call("example")[1].split() == list(example_scenes())
    assert call("example Ramps")[1] == example_scenes()["ramps"].read_text(encoding="utf-8")
