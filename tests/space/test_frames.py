import numpy as np
import pytest

from game.errors import BadInputError
from game.roam.camera import Camera
from game.space.axes import Plane
from game.space.frames import (
    aligned_frames,
    levelled,
    nearest_aligned,
    parse_turns,
    slerp,
    straightened,
    tilt,
)
from game.space.rotations import quarter_turn, rotation
from tests.worlds import any_frame


def is_rotation(matrix):
    return np.allclose(matrix.T @ matrix, np.eye(4), rtol=0, atol=1e-9) and np.linalg.det(matrix) > 0


@pytest.mark.parametrize("plane", Plane)
def test_a_turn_carries_its_first_axis_toward_its_second(plane):
    a, b = plane.value
    assert quarter_turn(plane, 1)[:, a].tolist() == np.eye(4)[b].tolist()


def test_quarter_turns_generate_the_192_rotations_of_the_tesseract():
    found, frontier = set(), [np.eye(4, dtype=int)]
    while frontier:
        if (key := tuple((matrix := frontier.pop()).flat)) not in found:
            found.add(key)
            frontier += [matrix @ quarter_turn(plane, 1) for plane in Plane]
    assert len(found) == 192
    assert found == {tuple(frame.astype(int).flat) for frame in aligned_frames()}


def test_the_frame_stays_true_for_a_million_turns():
    rng, camera = np.random.default_rng(0), Camera(np.eye(4), free=True)
    for angles in rng.uniform(-0.1, 0.1, (1_000_000 // 6 + 1, 6)).tolist():
        camera = camera.turned(dict(zip(Plane, angles, strict=True)))
    assert is_rotation(camera.frame)


def test_the_frame_stays_true_when_turned_right_round_again_and_again():
    rng, camera = np.random.default_rng(0), Camera(parse_turns("xz=10"))
    for _ in range(300):
        behind = rng.normal(size=4) * 10 ** rng.uniform(-9, -1) - camera.heading[:, 2]
        camera = camera.facing(behind)
        assert is_rotation(camera.frame)
        assert camera.frame[:, 2] == pytest.approx(behind / np.linalg.norm(behind))


def test_turning_is_a_steady_path_of_rotations():
    rng = np.random.default_rng(1)
    for end in [*aligned_frames(), *(any_frame(rng) for _ in range(50))]:
        at, angle = slerp(np.eye(4), end)
        assert is_rotation(at(0.3))
        assert np.allclose(at(0.5) @ at(0.5), end)
        assert angle <= np.pi


def test_frames_snap_level_and_straighten():
    rng = np.random.default_rng(2)
    for aligned in aligned_frames()[::7]:
        frame = any_frame(rng)
        assert np.array_equal(nearest_aligned(aligned @ parse_turns("xw=20,yz=-25")), aligned)
        assert is_rotation(levelled(frame)) and levelled(frame)[1, 1] == 1
        assert is_rotation(levelled(aligned))
        assert is_rotation(straightened(frame)) and tilt(straightened(frame)) == 0


def test_turns_multiply_from_left_to_right():
    expected = rotation(Plane.XW, np.pi / 6) @ rotation(Plane.ZW, -np.pi / 9)
    assert np.allclose(parse_turns(" XW = 30, wz=20 "), expected)


@pytest.mark.parametrize("text", ["xq=3", "xx=3", "xw", "xw=far", "xw=nan", "xw=inf"])
def test_a_bad_turn_is_named(text):
    with pytest.raises(BadInputError, match=text):
        parse_turns(text)
