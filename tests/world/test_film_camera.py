import io

import numpy as np
import pytest

from game.errors import BadInputError
from game.formats.scene_file import parse_scene
from game.formats.scene_heading import parse_heading
from game.formats.world_file import decode_world, encode_world
from game.space.frames import ANA, FORWARD, RIGHT, Pose, parse_turns
from game.world.film_camera import Shot
from modes.camera_path import CameraPath

SCENE = """format = 1
size = 8
body = [
    { shape = "ball", at = [1, 1, 1, 1], name = "Ball" },
    { shape = "box", at = [3, 1, 1, 1], name = "twin" },
    { shape = "box", at = [5, 1, 1, 1], name = "twin" },
]
"""
DEFAULT = Shot(Pose(np.array([1.0, 2, 3, 4]), parse_turns("xz=5")), 90, 10)
TOUR = """[camera]
at = [0, 0, 0, 0]
facing = "yz=10"
key = [
    { seconds = 4, at = [8, 1, 0, -3], facing = "wz=20, xw=50,xz=-10" },
    { seconds = 1, at = [2, 1, 0, 3], facing = "xz=90,yz=10", fov = 50 },
    { seconds = 2, facing = "" },
]"""


def scene(camera):
    return parse_scene(SCENE + camera, "s.toml", None)


def shots(camera, times):
    return CameraPath(scene(camera).camera).shots(np.array(times, float), DEFAULT)


def test_the_camera_passes_through_its_keys_and_then_stays():
    facings = ["yz=10", "xz=90,yz=10", "", *["zw=-20,xw=50,xz=-10"] * 2]
    found = shots(TOUR, [0, 1, 2, 4, 9])
    for shot, facing in zip(found, facings, strict=True):
        assert shot.pose.frame == pytest.approx(parse_turns(facing))
        assert shot.fov == 50
    assert found[1].pose.eye == pytest.approx([2, 1, 0, 3])
    assert found[4].pose.eye == pytest.approx([8, 1, 0, -3])


def test_it_moves_without_jolts_and_never_overshoots():
    found = shots(TOUR, np.linspace(-0.5, 4.5, 1001))
    numbers = np.array([[*shot.pose.eye, *shot.pose.frame.flat] for shot in found])
    assert np.abs(np.diff(numbers, 2, axis=0)).max() < 20 * 0.005**2
    assert numbers[:, 1].max() == pytest.approx(1) and numbers[:, 3].max() == pytest.approx(3)
    assert all(np.allclose(shot.pose.frame.T @ shot.pose.frame, np.eye(4)) for shot in found)


def test_without_easing_a_full_turn_is_steady_and_level():
    orbit = '[camera]\nease = false\nfacing = "yz=20"\nkey = [{ seconds = 4, facing = "xz=360,yz=20" }]'
    for second, shot in enumerate(shots(orbit, range(5))):
        assert shot.pose.frame == pytest.approx(parse_turns(f"xz={90 * second},yz=20"))
        assert (shot.pose.eye.tolist(), shot.fov) == ([1, 2, 3, 4], 90)


@pytest.mark.parametrize("speed", [1, 200])
def test_a_followed_body_stays_in_the_slice_and_in_the_picture_and_does_not_shake_it(speed):
    following = '[camera]\nfollow = "ball"\nfacing = "xz=0"\nkey = [{ seconds = 4, facing = "xw=70,zw=-40" }]'
    times = np.linspace(0, 4, 101)
    path = speed * np.transpose([times, np.abs(np.sin(9 * times)), 0 * times, np.sin(5 * times)])
    found = CameraPath(scene(following).camera).shots_following(times, DEFAULT, path, radius=1)
    seen = np.array([shot.pose.to_view(at) for shot, at in zip(found, path, strict=True)])
    assert np.abs(seen[:, ANA]).max() < 1e-9
    assert (np.abs(seen[:, RIGHT:FORWARD]).max(axis=1) < 0.5 * seen[:, FORWARD]).all()
    if speed == 1:
        assert np.ptp([shot.pose.eye[1] for shot in found[20:80]]) < 0.2


@pytest.mark.parametrize(
    "camera", [TOUR, "[camera]", "[camera]\nfollow = 3\ndistance = 4\nsmoothing = 0\nghosts = false"]
)
def test_a_camera_is_kept_in_a_world_file_and_leaves_the_digest_alone(camera):
    typed = scene(camera)
    assert typed.camera and decode_world(io.BytesIO(encode_world(typed)), "w").camera == typed.camera
    assert parse_heading(SCENE + camera, "").digest == parse_heading(SCENE, "").digest


@pytest.mark.parametrize(
    ("camera", "told"),
    [
        ('[camera]\nfollow = "bal"', "no body is named 'bal'. Did you mean 'ball'"),
        ('[camera]\nfollow = "twin"', "2 bodies are named 'twin'.*follow = 2"),
        ("[camera]\nfollow = 4", "no body 4"),
        ("[camera]\nfollow = true", "not a whole number"),
        ("[camera]\nfollow = 1\nat = [1, 1, 1, 1]", "'facing' and 'distance'"),
        ("[camera]\ndistance = 3", "Add 'follow'"),
        ("[camera]\nhour = 3", "only the land"),
        ("[[camera]]\nfov = 50", r"\[\[camera.key\]\]"),
        ("[[camera.keys]]\nseconds = 1", "Did you mean 'key'"),
        ("[[camera.key]]\ntime = 1", "Did you mean 'seconds'"),
        ("[[camera.key]]\nfov = 50", r"\[\[camera.key\]\] 1: 'seconds' is missing"),
        ("[[camera.key]]\nseconds = 1\n[[camera.key]]\nseconds = 1", "two keys have seconds = 1"),
        ("[camera]\nfov = 50\n[[camera.key]]\nseconds = 0\nfov = 60", "'fov' is given here"),
        ('[camera]\nfacing = "xq=5"', "facing: the turn 'xq=5'"),
        ('[camera]\nfacing = "xw=1e300"', "facing: .* is not a number from"),
        ("[camera]\nat = [1, 2, 3]", "at: .* is not four numbers"),
    ],
)
def test_a_mistake_in_the_camera_is_named(camera, told):
    with pytest.raises(BadInputError, match=f"s.toml: camera: .*{told}"):
        scene(camera)
