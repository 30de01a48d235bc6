import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import ConvexHull, HalfspaceIntersection
from scipy.stats import special_ortho_group

from game.space import tesseract
from game.space.axes import Face, Plane
from game.space.rotations import rotation
from game.space.shapes import shape_name
from game.space.tesseract import angles_of, is_double, leading_with, project, section, turned

VERTEX, EDGE, FACE, CELL = range(4)
dimensions = st.sampled_from([3, 4])
seeds = st.integers(0, 10**6)


def any_pose(dimension, seed):
    return special_ortho_group.rvs(dimension, random_state=seed)


def facing(*normal):
    """A pose whose cut has this normal in the shape's own axes, made without the code under test."""
    basis, _ = np.linalg.qr(np.column_stack([normal, np.eye(len(normal))]))
    return basis.T[::-1]


@pytest.mark.parametrize(
    ("normal", "volume", "corners", "sides", "name"),
    [
        ((1, 0, 0, 0), 1, 8, [4] * 6, "a cube"),
        ((1, 1, 0, 0), math.sqrt(2), 8, [4] * 6, "a box"),
        ((1, 1, 1, 0), 3 * math.sqrt(3) / 4, 12, [4] * 6 + [6] * 2, "a hexagonal prism"),
        ((1, 1, 1, 1), 4 / 3, 6, [3] * 8, "a regular octahedron"),
        ((1, 0, 0), 1, 4, [2] * 4, "a square"),
        ((1, 1, 0), math.sqrt(2), 4, [2] * 4, "a rectangle"),
        ((1, 1, 1), 3 * math.sqrt(3) / 4, 6, [2] * 6, "a regular hexagon"),
    ],
)
def test_central_sections_are_the_known_ones(normal, volume, corners, sides, name):
    dimension = len(normal)
    preset = leading_with(dimension - sum(normal), dimension)
    assert preset[-1] == pytest.approx(np.array(normal[::-1]) / math.sqrt(sum(normal)))
    for pose in (facing(*normal), preset):
        cut = section(pose, 0)
        assert cut.volume == pytest.approx(volume)
        assert len(cut.corners) == corners
        assert sorted(len(side.corners) for side in cut.sides) == sides
        assert shape_name(cut) == name


@pytest.mark.parametrize(
    ("dimension", "part", "offset", "name", "volume"),
    [
        (4, VERTEX, 1, "a point", 0),
        (4, VERTEX, -0.5, "a regular tetrahedron", 1 / 3),
        (4, VERTEX, 0.25, "a truncated tetrahedron", (1.5**3 - 4 * 0.5**3) / 3),
        (4, EDGE, math.sqrt(3) / 2, "a line", 0),
        (4, EDGE, math.sqrt(3) / 6, "a triangular prism", math.sqrt(3) / 2),
        (4, FACE, math.sqrt(0.5), "a flat square", 0),
        (4, FACE, math.sqrt(0.5) - 0.5, "a cube", 1),
        (4, CELL, 0.5, "a cube", 1),
        (4, CELL, 0.5001, "nothing", 0),
        (3, VERTEX, math.sqrt(3) / 6, "a regular triangle", math.sqrt(3) / 2),
        (3, EDGE, math.sqrt(0.5), "a line", 0),
        (3, FACE, -0.5, "a square", 1),
    ],
)
def test_cuts_off_centre_and_grazing_cuts(dimension, part, offset, name, volume):
    cut = section(leading_with(part, dimension), offset)
    assert (shape_name(cut), cut.volume) == (name, pytest.approx(volume))


@given(dimensions, seeds, st.floats(-0.49, 0.49))
def test_any_section_agrees_with_the_intersection_of_half_spaces(dimension, seed, offset):
    pose = any_pose(dimension, seed)
    normals = np.vstack([pose.T, -pose.T])
    walls = np.column_stack([normals[:, :-1], normals[:, -1] * offset - 0.5])
    hull = ConvexHull(HalfspaceIntersection(walls, np.zeros(dimension - 1)).intersections)
    cut = section(pose, offset)
    assert cut.volume == pytest.approx(hull.volume)
    assert sum(side.area for side in cut.sides) == pytest.approx(hull.area)
    assert len(cut.corners) == len(hull.vertices)
    assert shape_name(cut).startswith("a")
    for side in cut.sides:
        own = np.column_stack([side.corners, np.full(len(side.corners), offset)]) @ pose
        assert own[:, side.face.axis] == pytest.approx(side.face.sign / 2)


@pytest.mark.parametrize("dimension", [3, 4])
def test_rounding_errors_in_the_pose_do_not_tear_a_face_that_lies_in_the_cut(dimension):
    tilts = dict(zip(tesseract.planes(dimension)[-2:], (1e-9, 3e-9), strict=True))
    assert section(turned(tilts, dimension), 0.5).volume == pytest.approx(1)


def test_the_slices_add_up_to_the_whole_tesseract():
    pose, offsets = any_pose(4, 1), np.linspace(-1, 1, 81)
    assert np.trapezoid([section(pose, at).volume for at in offsets], offsets) == pytest.approx(1, abs=1e-4)


def test_a_quarter_turn_in_zw_swaps_the_z_faces_for_the_w_faces():
    before, after = (
        {side.face: tuple(side.normal) for side in section(rotation(Plane.ZW, angle), 0).sides}
        for angle in (0, math.pi / 2)
    )
    before[Face.ANA], before[Face.KATA] = before.pop(Face.MINUS_Z), before.pop(Face.PLUS_Z)
    assert after == before


def test_the_parts_of_a_tesseract():
    assert (len(tesseract.corners(4)), len(tesseract.edges(4)), len(tesseract.edges(3))) == (16, 32, 12)
    squares = np.vstack([tesseract.squares(face, 4) for face in Face])
    assert len(np.unique(squares, axis=0)) == 24
    assert np.linalg.norm(squares - np.roll(squares, 1, axis=1), axis=2) == pytest.approx(1)


@pytest.mark.parametrize(
    ("offset", "kept"), [(-1, [[0, 0], [4, 0], [0, 2]]), (1, [[2, 1], [0, 2], [0, 1]]), (3, [])]
)
def test_the_part_of_a_triangle_beyond_a_cut(offset, kept):
    assert tesseract.beyond(np.array([[0.0, 0], [4, 0], [0, 2]]), offset).tolist() == kept


def test_in_projection_what_is_twice_as_far_is_half_the_size():
    assert project(np.array([[1.0, 2, 3, 0], [1, 2, 3, 2]]), 2).tolist() == [[1, 2, 3], [0.5, 1, 1.5]]


@given(dimensions, seeds, st.booleans())
def test_any_pose_can_be_taken_apart_into_plane_turns(dimension, seed, square):
    pose = any_pose(dimension, seed)
    if square:  # half turns and zeros on the diagonal are the hard cases
        quarters = np.random.default_rng(seed).integers(0, 4, 6) * math.pi / 2
        pose = turned(dict(zip(tesseract.planes(dimension), quarters, strict=False)), dimension)
    assert turned(angles_of(pose), dimension) == pytest.approx(pose)


@given(st.lists(st.integers(-1, 1), min_size=6, max_size=6))
def test_a_rotation_is_double_when_no_direction_keeps_still(speeds):
    rates = dict(zip(Plane, speeds, strict=True))
    velocity = np.zeros((4, 4))
    for plane, rate in rates.items():
        velocity[plane.value] = rate
    assert is_double(rates) == (np.linalg.matrix_rank(velocity - velocity.T) == 4)
