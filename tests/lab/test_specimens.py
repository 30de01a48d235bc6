from collections import Counter
from math import pi, sqrt, tan

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import ConvexHull
from scipy.stats import special_ortho_group

from game.errors import BadInputError
from game.lab.catalogue import SHAPES, shape_name, specimen
from game.lab.curved import MAJOR_RADIUS, MINOR_RADIUS
from game.lab.specimens import LabShape
from game.space.axes import Face, Plane
from game.space.frames import parse_turns
from game.space.polytopes import Polytope, hull
from game.space.products import Polyhedron, duoprism, polygon, prism
from game.space.rotations import rotation
from game.space.surfaces import surface
from game.space.turns import rotation_leading_with
from tests.lab.samples import enclosed_volume

FLAT = [name for name in SHAPES if name not in ("hypersphere", "spherinder", "duocylinder", "torus")]
COUNTERPARTS = sorted({listing.counterpart for listing in SHAPES.values()} - {""})
ROOT_5 = sqrt(5)
KNOWN = {
    "5-cell": (5, 10, 10, 5, ROOT_5 / 96),
    "tesseract": (16, 32, 24, 8, 1),
    "16-cell": (8, 24, 32, 16, 1 / 6),
    "24-cell": (24, 96, 96, 24, 2),
    "120-cell": (600, 1200, 720, 120, 15 / 4 * (105 + 47 * ROOT_5)),
    "600-cell": (120, 720, 1200, 600, 25 / 4 * (2 + ROOT_5)),
    "tetrahedral-prism": (8, 16, 14, 6, sqrt(2) / 12),
    "octahedral-prism": (12, 30, 28, 10, sqrt(2) / 3),
    "dodecahedral-prism": (40, 80, 54, 14, (15 + 7 * ROOT_5) / 4),
    "icosahedral-prism": (24, 72, 70, 22, 5 * (3 + ROOT_5) / 12),
    "3-3-duoprism": (9, 18, 15, 6, 3 / 16),
    "4-7-duoprism": (28, 56, 39, 11, 7 / 4 / tan(pi / 7)),
}
ELL = np.array([(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)], float)


def any_pose(dimension, seed):
    return special_ortho_group.rvs(dimension, random_state=seed)


def led_by(name, part, offset=0.0):
    shape = specimen(name)
    return shape.slice(rotation_leading_with(shape.first_directions[part]), offset)


def cuts_of(shape):
    """At random, through vertices, and a hair from vertices."""
    for pose in [any_pose(shape.dimension, 1), *map(rotation_leading_with, shape.first_directions.values())]:
        levels = np.unique((shape.vertices @ pose[-1]).round(11))
        middle, low = levels[len(levels) // 2], levels[len(levels) // 4]
        for offset in (0.03 * shape.radius, middle, low, middle - 3e-8, middle - 1e-5):
            yield shape.slice(pose, offset)


def printed_volume(section):
    mesh = surface(section)
    return enclosed_volume(mesh.points[mesh.triangles])


@pytest.mark.parametrize("name", KNOWN)
def test_counts_and_hypervolumes_are_the_closed_forms(name):
    shape = specimen(name)
    assert (*shape.counts.values(), shape.hypervolume) == approx(KNOWN[name])


@pytest.mark.parametrize(
    ("name", "part", "offset", "called", "size"),
    [
        ("tesseract", "cell", 0, "a cube", 1),
        ("tesseract", "face", 0, "a box", sqrt(2)),
        ("tesseract", "edge", 0, "a hexagonal prism", 3 * sqrt(3) / 4),
        ("tesseract", "vertex", 0, "a regular octahedron", 4 / 3),
        ("tesseract", "vertex", 1, "a point", 0),
        ("tesseract", "vertex", -0.5, "a regular tetrahedron", 1 / 3),
        ("tesseract", "vertex", 0.25, "a truncated tetrahedron", (1.5**3 - 4 * 0.5**3) / 3),
        ("tesseract", "edge", sqrt(3) / 2, "a line", 0),
        ("tesseract", "edge", sqrt(3) / 6, "a triangular prism", sqrt(3) / 2),
        ("tesseract", "face", sqrt(0.5), "a flat quadrilateral", 0),
        ("tesseract", "cell", 0.5, "a cube", 1),
        ("tesseract", "cell", 0.5001, "nothing", 0),
        ("16-cell", "vertex", 0, "a regular octahedron", sqrt(2) / 3),
        ("24-cell", "cell", 0, "a cuboctahedron", 5 * sqrt(2) / 3),
        ("24-cell", "vertex", 0, "a rhombic dodecahedron", 2),
        ("600-cell", "vertex", -(3 + ROOT_5) / 4, "a regular icosahedron", 5 * (3 + ROOT_5) / 12),
        ("cube", "face", -0.5, "a square", 1),
        ("cube", "edge", 0, "a rectangle", sqrt(2)),
        ("cube", "edge", sqrt(0.5), "a line", 0),
        ("cube", "vertex", 0, "a regular hexagon", 3 * sqrt(3) / 4),
        ("cube", "vertex", sqrt(3) / 6, "a regular triangle", sqrt(3) / 2),
        ("tetrahedron", "edge", 0, "a square", 1 / 4),
    ],
)
def test_the_famous_sections(name, part, offset, called, size):
    found = led_by(name, part, offset)
    assert (found.name, found.size) == (called, approx(size))


def assert_each_part_comes_first(shape):
    for span, part in enumerate(reversed(shape.first_directions)):
        heights = shape.vertices @ shape.first_pose(part)[-1]
        first = shape.vertices[heights < heights.min() + 1e-9]
        assert np.linalg.matrix_rank(first - first[0], 1e-9) == span


@pytest.mark.parametrize("name", [*FLAT, "3-100-duoprism", "cube", "dodecahedron", "triangular-prism"])
def test_each_lead_meets_the_cut_with_a_part_of_that_kind(name):
    assert_each_part_comes_first(specimen(name))


@pytest.mark.parametrize("seed", range(8))
def test_a_lopsided_or_notched_file_also_leads_with_each_kind_of_part(seed):
    points = np.random.default_rng(seed).normal(size=(12, 4)) * (9, 3, 1, 0.3) + 5
    assert_each_part_comes_first(LabShape.of("lopsided", hull(points[ConvexHull(points).vertices])))
    ell = duoprism(ELL, polygon(4, 1))
    turned = Polytope(ell.vertices @ any_pose(4, seed), ell.faces, ell.cells)
    assert_each_part_comes_first(LabShape.of("ell", turned))


def test_a_star_has_a_cell_square_to_the_cut_where_none_is_outermost():
    star = polygon(5, 1)[[0, 2, 4, 1, 3]]
    shape = LabShape.of("star", duoprism(star, star))
    assert np.abs(shape.normals @ shape.first_pose("cell")[-1]).max() == approx(1)


@pytest.mark.parametrize("name", FLAT)
def test_sections_are_scipys_hulls_and_print_watertight_also_through_vertices(name):
    shape = specimen(name)
    for found in cuts_of(shape):
        if found.degenerate:
            continue
        posed = shape.vertices @ found.pose.T - (0, 0, 0, found.offset)
        a, b = posed[shape.polytope.edges.T]
        a, b = (ends[a[:, 3] * b[:, 3] < 0] for ends in (a, b))
        points = np.vstack([a + (b - a) * (a / (a - b + 1e-300))[:, 3:], posed[np.abs(posed[:, 3]) < 1e-9]])
        volume = ConvexHull(points[:, :3], qhull_options="QJ").volume
        assert (found.size, printed_volume(found.section)) == approx((volume, volume), rel=1e-4, abs=1e-7)


@pytest.mark.parametrize(
    ("name", "turn", "offset", "volume"),
    [
        ("hypersphere", "xw=30", 0.6, 4 / 3 * pi * 0.8**3),
        ("spherinder", "", 0.3, 4 / 3 * pi),
        ("spherinder", "xw=90", 0.6, 2 * pi * 0.8**2),
        ("duocylinder", "", 0.6, pi * 1.6),
        ("duocylinder", "yw=45", 0, 16 / 3 * sqrt(2)),
        ("torus", "", 0, 2 * pi**2 * MAJOR_RADIUS * MINOR_RADIUS**2),
        ("torus", "", 0.2, 2 * pi**2 * MAJOR_RADIUS * (MINOR_RADIUS**2 - 0.04)),
        ("torus", "xw=90", 0, 8 / 3 * pi * MINOR_RADIUS**3),
    ],
)
def test_curved_sections_have_their_volumes_and_print_watertight(name, turn, offset, volume):
    found = specimen(name).slice(parse_turns(turn), offset)
    assert (found.size, printed_volume(found.section)) == approx((volume, volume), rel=0.012)


@pytest.mark.parametrize("name", ["spherinder", "duocylinder", "torus"])
def test_the_slices_of_a_curved_shape_add_up_to_its_hypervolume(name):
    shape, pose = specimen(name), any_pose(4, 2)
    offsets = np.linspace(*shape.offset_range(pose), 41)
    slices = [shape.slice(pose, at) for at in offsets]
    assert np.trapezoid([found.size for found in slices], offsets) == approx(shape.hypervolume, rel=0.004)
    assert printed_volume(slices[13].section) == approx(slices[13].size, rel=1e-3)


@pytest.mark.parametrize("name", COUNTERPARTS)
def test_a_counterparts_outline_encloses_its_area(name):
    found = specimen(name).slice(any_pose(3, 3), 0.1)
    assert abs(np.linalg.det(found.outline[0]).sum()) / 2 == approx(found.size, rel=0.003)
    assert found.size > 0.1


def test_a_shape_with_a_notch_prints_watertight_with_no_overlap():
    shape = LabShape.of("ell", duoprism(ELL, polygon(4, 0.5**0.5)))
    assert shape.hypervolume is None
    mesh = surface(shape.slice(np.eye(4), 0.1).section)
    a, b, c = mesh.points[mesh.triangles.T]
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == approx(2 * 5 + 12)
    pose, offsets = any_pose(4, 4), np.linspace(-3, 3, 61)
    volumes = [printed_volume(shape.slice(pose, at).section) for at in offsets]
    assert min(volumes) >= 0 and np.trapezoid(volumes, offsets) == approx(5, rel=0.003)


def test_a_star_closes_up_too():
    shape = LabShape.of("star", duoprism(polygon(5, 1)[[0, 2, 4, 1, 3]], polygon(3, 1)))
    found = shape.slice(any_pose(4, 5), 0.1)
    assert found.size is None and printed_volume(found.section) > 0


def test_a_star_with_only_one_side_still_leaves_no_edge_open():
    triangles = (0, 1, 2), (0, 4, 5), (3, 1, 5), (3, 4, 2)
    squares = (0, 1, 3, 4), (0, 2, 3, 5), (1, 2, 4, 5)
    tetrahemihexahedron = Polyhedron(np.vstack([np.eye(3), -np.eye(3)]), triangles + squares)
    shape = LabShape.of("one-sided", prism(tetrahemihexahedron))
    for seed in range(6):
        found = shape.slice(any_pose(4, seed), 0.1)
        corners = surface(found.section).triangles.tolist()
        edges = Counter(frozenset(edge) for a, b, c in corners for edge in ((a, b), (b, c), (c, a)))
        assert all(count % 2 == 0 for count in edges.values())
        assert set(map(frozenset, found.section.segments.tolist())) <= set(edges)


def test_a_quarter_turn_in_zw_swaps_the_z_cells_for_the_w_cells():
    shape = specimen("tesseract")
    for angle, hidden in ((0, {Face.ANA, Face.KATA}), (pi / 2, {Face.MINUS_Z, Face.PLUS_Z})):
        normals = shape.normals[shape.slice(rotation(Plane.ZW, angle), 0).section.cells]
        assert {face for face in Face if (normals @ face.normal).max() < 0.5} == hidden


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" 120 Cell", "120-cell"),
        ("600cell", "600-cell"),
        ("8-cell", "tesseract"),
        ("5x7 duoprism", "5-7-duoprism"),
    ],
)
def test_names_are_taken_as_people_type_them(typed, name):
    assert shape_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"), [("teseract", "nearest is 'tesseract'"), ("2-5-duoprism", "3 to 100")]
)
def test_a_wrong_name_says_why(typed, cause):
    with pytest.raises(BadInputError, match=cause):
        shape_name(typed)
