import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.lab.catalogue import specimen
from game.lab.rays import HALF_WIDTH, WALLS, Eye, cast
from game.lab.slicer import TWEEN_SECONDS, ShapeSlicer, Spin
from game.space.axes import Face, Plane
from game.space.rotations import quarter_turn, rotation
from game.space.turns import rotation_leading_with


def run(slicer, seconds):
    """The pose in each frame."""
    poses = [slicer.pose]
    for _ in range(round(seconds * 30)):
        slicer.advance(1 / 30)
        poses.append(slicer.pose)
    return np.array(poses)


def test_quarter_turns_queue_up_and_are_about_the_viewers_axes():
    slicer = ShapeSlicer(specimen("tesseract"))
    slicer.choose(Plane.ZW)
    run(slicer, TWEEN_SECONDS / 2)
    assert 0.3 < slicer.pose[3, 2] < 0.9
    slicer.choose(Plane.XW)
    run(slicer, 2 * TWEEN_SECONDS)
    assert slicer.pose == pytest.approx(quarter_turn(Plane.XW, 1) @ quarter_turn(Plane.ZW, 1))
    assert not slicer.moving


@given(
    st.sampled_from(["cell", "face", "edge", "vertex"]), st.lists(st.floats(-4, 4), min_size=6, max_size=6)
)
def test_a_preset_is_reached_smoothly_and_rigidly_from_anywhere(part, angles):
    slicer = ShapeSlicer(specimen("tesseract"))
    slicer.turn(dict(zip(Plane, angles, strict=True)))
    slicer.slide_to(0.8)
    slicer.turn_first(part)
    poses = run(slicer, TWEEN_SECONDS + 0.1)
    assert np.abs(np.diff(poses, axis=0)).max() < 0.5
    assert np.allclose(poses @ poses.swapaxes(1, 2), np.eye(4))
    assert np.allclose(slicer.pose, rotation_leading_with(slicer.specimen.first_directions[part]))
    assert (slicer.first_part, slicer.offset) == (part, pytest.approx(0))


@pytest.mark.parametrize("plane", Plane)
def test_a_spin_leaves_the_fixed_plane_still_and_a_double_one_leaves_nothing(plane):
    for spin, still in ((Spin.SINGLE, list(plane.fixed.value)), (Spin.DOUBLE, [])):
        slicer = ShapeSlicer(specimen("tesseract"))
        slicer.toggle(spin)
        slicer.choose(plane)
        run(slicer, 1)
        assert [axis for axis in range(4) if slicer.pose[axis, axis] == 1] == still


@pytest.mark.parametrize(("degrees", "ends_at"), [(87, 90), (94, 90), (70, 70), (2, 2)])
def test_a_turn_by_hand_that_stops_near_a_quarter_is_finished(degrees, ends_at):
    slicer = ShapeSlicer(specimen("tesseract"))
    slicer.turn({Plane.XW: math.radians(degrees)})
    slicer.turn({})
    run(slicer, 2)
    assert slicer.pose == pytest.approx(rotation(Plane.XW, math.radians(ends_at)))


def test_a_cube_has_no_turns_into_w():
    slicer = ShapeSlicer(specimen("cube"))
    slicer.turn({Plane.XW: 1.0})
    assert slicer.pose.tolist() == np.eye(3).tolist()


def test_a_counterpart_leads_alike_and_passes_through_in_step():
    slicer = ShapeSlicer(specimen("tesseract"), specimen("cube"))
    slicer.turn_first("vertex")
    run(slicer, 2)
    assert slicer.counterpart.slice().name == "a regular hexagon"
    slicer.toggle_sweep()
    offsets = []
    for _ in range(150):
        slicer.advance(0.1)
        offsets.append(slicer.offset)
        assert slicer.counterpart.offset == pytest.approx(slicer.offset * math.sqrt(3) / 2)
    assert (min(offsets), max(offsets)) == pytest.approx((-1, 1), abs=0.03)


def test_rays_at_a_flat_wall_all_have_its_depth():
    fan = cast(Eye(5.5, 2.0, math.pi), 5)
    assert fan.depths == pytest.approx([1] * 5)
    assert set(fan.faces) == {Face.PLUS_Z}
    assert fan.ends[:, 0] == pytest.approx(5.5 - HALF_WIDTH * np.array([-0.8, -0.4, 0, 0.4, 0.8]))


@given(st.floats(0, 11), st.floats(0, 10), st.floats(-4, 4))
def test_each_ray_crosses_only_air_and_ends_on_the_face_that_it_names(x, z, heading):
    eye = Eye(heading=heading).placed(x, z)
    fan = cast(eye, 12)
    for end, cell, face in zip(fan.ends, fan.cells, fan.faces, strict=True):
        direction = np.linspace(eye.position, end, 300)[:-1]
        assert not WALLS[tuple(direction.astype(int).T)].any()
        assert WALLS[tuple(cell)]
        assert (end - cell - 0.5) @ face.normal[[0, 2]] == pytest.approx(0.5)
        assert np.abs(end - cell - 0.5).max() == pytest.approx(0.5)


def test_the_eye_slides_along_a_wall_and_never_enters_it():
    eye = Eye(3.5, 1.5)
    for _ in range(30):
        eye = eye.moved(np.array([0.1, -0.1]))
    assert eye.x == pytest.approx(6.5)
    assert 1.2 < eye.z < 1.5
    assert eye.placed(-5, 3) == eye.placed(0.5, 0.5) == eye
