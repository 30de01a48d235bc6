from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.spatial import ConvexHull

from game.errors import BadInputError
from game.space.cuts import cut
from game.space.frames import parse_turns, rotation_between
from game.space.off_file import parse_off
from game.space.polytopes import Polytope, hull
from game.space.regular import GOLDEN_RATIO, REGULAR, UNIT_BOX, box, regular

# Counts, and the hypervolume for edges of 1.
KNOWN = {
    "5-cell": (5, 10, 10, 5, 5**0.5 / 96),
    "tesseract": (16, 32, 24, 8, 1),
    "16-cell": (8, 24, 32, 16, 1 / 6),
    "24-cell": (24, 96, 96, 24, 2),
    "120-cell": (600, 1200, 720, 120, 15 / 4 * (105 + 47 * 5**0.5)),
    "600-cell": (120, 720, 1200, 600, 25 / 4 * GOLDEN_RATIO**3),
}
ANA = np.eye(4)[3]


def counts(polytope):
    return len(polytope.vertices), len(polytope.edges), len(polytope.faces), len(polytope.cells)


def as_off(polytope, decimals=17):
    lines = [" ".join(f"{number:.{decimals}f}" for number in vertex) for vertex in polytope.vertices]
    lines += [" ".join(map(str, (len(row), *row))) for row in (*polytope.faces, *polytope.cells)]
    return "\n".join(
        ["4OFF", f"{len(polytope.vertices)} {len(polytope.faces)} 0 {len(polytope.cells)}", *lines]
    )


def duoprism(sides, step):
    """Of a triangle and a polygon, which is a star if `step` is above 1."""
    first, second = (2 * np.pi * np.arange(n) / n for n in (sides, 3))

    def corners(step):
        return np.array([[np.cos(a), np.sin(a), np.cos(b), np.sin(b)] for a in step * first for b in second])

    convex = hull(corners(1))
    return Polytope(corners(step), convex.faces, convex.cells)


@pytest.mark.parametrize("name", REGULAR)
def test_regular_polytopes_have_their_counts_and_measures_and_stand_on_a_cell(name):
    polytope = regular(name)
    lengths = np.linalg.norm(np.subtract(*polytope.vertices[polytope.edges.T]), axis=1)
    hypervolume, centroid, moments = polytope.measures
    assert (*counts(polytope), hypervolume / lengths[0] ** 4) == approx(KNOWN[name])
    assert polytope.convex and np.ptp(lengths) < 1e-9 and np.linalg.norm(polytope.vertices[0]) == approx(0.5)
    assert centroid == approx(np.zeros(4), abs=1e-9)
    assert moments == approx(np.eye(4) * moments[0, 0], abs=1e-9)
    assert polytope.normals[:, 1].min() == approx(-1)


def test_centroid_and_moments_of_a_box_and_a_pyramid():
    edges, frame = np.array([1, 2, 3, 4.0]), parse_turns("xw=30,yz=20,xy=10")
    posed = Polytope(box(edges).vertices @ frame.T + [5, 6, 7, 8], UNIT_BOX.faces, UNIT_BOX.cells)
    hypervolume, centroid, moments = posed.measures
    assert (hypervolume, *centroid) == approx((24, 5, 6, 7, 8))
    assert moments == approx(frame @ np.diag(edges**2 / 12) @ frame.T)
    pyramid = hull(np.vstack([UNIT_BOX.vertices[::2] * [1, 1, 1, 0], ANA])).measures
    assert (pyramid.hypervolume, pyramid.centroid[3], pyramid.moments[3, 3]) == approx((1 / 4, 1 / 5, 2 / 75))


@pytest.mark.parametrize("name", REGULAR)
def test_sections_are_the_hulls_and_watertight_also_through_vertices(name):
    polytope, rng = regular(name), np.random.default_rng(0)
    firsts = polytope.vertices[3], polytope.vertices[polytope.edges[0]].sum(axis=0), polytope.face_centres[0]
    for way in (*firsts, polytope.normals[0], *rng.normal(size=(2, 4))):
        frame = rotation_between(way / np.linalg.norm(way), ANA, np.eye(4)[0])
        posed = polytope.vertices @ frame.T
        levels = posed[np.unique(posed[:, 3].round(9), return_index=True)[1], 3][1:-1]
        for offset in (*rng.permutation(levels)[:4], 0.03):
            heights = posed[:, 3] - offset
            points = [*posed[np.abs(heights) < 1e-9]]
            for a, b in polytope.edges[heights[polytope.edges].prod(axis=1) < 0]:
                if min(abs(heights[a]), abs(heights[b])) > 1e-9:
                    points.append(posed[a] + (posed[b] - posed[a]) * heights[a] / (heights[a] - heights[b]))
            section = cut(polytope, frame, -offset * ANA)
            assert section.volume == approx(ConvexHull(np.array(points)[:, :3]).volume)
            assert len(section.points) == len(points)
            assert len(points) - len(section.segments) // 2 + len(section.polygons()) == 2
            segments = Counter(map(tuple, section.segments.tolist()))
            assert all(segments[b, a] == times == 1 for (a, b), times in segments.items())
            normals = (polytope.normals @ frame.T)[section.cells]
            heights = np.einsum("ijk,ik->ij", section.triangles, normals[:, :3]) + offset * normals[:, 3:]
            assert np.abs(heights - polytope.offsets[0]).max() < 1e-9


def test_cuts_that_graze_or_miss():
    for w in (-0.5, 0.5):
        section = cut(UNIT_BOX, np.diag([1, 2, 3, 1.0]), w * ANA)
        assert (len(section.points), len(section.polygons()), section.volume) == (8, 6, approx(6))
    for section in (cut(UNIT_BOX, np.eye(4), ANA), cut(UNIT_BOX, parse_turns("xw=45"), 0.5**0.5 * ANA)):
        assert section.volume == approx(0) and len(section.polygons()) <= 2
    assert cut(UNIT_BOX, rotation_between(np.full(4, 0.5), ANA, ANA), ANA).triangles.shape == (0, 3, 3)


def test_stars_compounds_and_open_shapes_are_not_convex_but_can_be_cut():
    faces = tuple(tuple(vertex + 16 for vertex in face) for face in UNIT_BOX.faces)
    cells = tuple(tuple(face + 24 for face in cell) for cell in UNIT_BOX.cells)
    vertices = np.vstack([UNIT_BOX.vertices, UNIT_BOX.vertices @ parse_turns("xy=45")])
    compound = Polytope(vertices, UNIT_BOX.faces + faces, UNIT_BOX.cells + cells)
    lidless = Polytope(UNIT_BOX.vertices, UNIT_BOX.faces, UNIT_BOX.cells[1:])
    flat = box(np.array([1, 1, 1, 0.0]))
    assert duoprism(5, 1).convex
    for polytope in (duoprism(5, 2), compound, lidless, flat):
        assert not polytope.convex
        section = cut(polytope, parse_turns("xw=20,yw=35"), 0.1 * ANA)
        assert section.polygons() and np.isfinite(section.triangles).all()


def test_a_file_with_every_habit_reads_as_a_clean_one():
    faces = list(combinations(range(5), 3))
    cells = [[n for n, face in enumerate(faces) if gone not in face] for gone in range(5)]
    lines = [
        "# a banner",
        "4OFF # kind",
        "5\t10 99 5",
        "",
        "-.5 0 1E-16 0",
        ".5 0 0 0 ",
        "0 1 0 0",
        "0 0 1 0",
    ]
    lines += ["0 0 0 1 255 0 0", "# faces", *(f"3 {a} {b} {c}\t0.5 0.5 1" for a, b, c in faces)]
    lines += [f"4 {' '.join(map(str, cell))}\t255 128 0" for cell in cells]
    polytope = parse_off("\r\n".join(lines), "habits.off")
    assert (*counts(polytope), polytope.measures.hypervolume) == approx((5, 10, 10, 5, 1 / 24))


def test_rounded_coordinates_keep_their_cells_and_stay_convex():
    polytope = parse_off(as_off(regular("120-cell"), decimals=3), "rounded.off")
    assert counts(polytope) == KNOWN["120-cell"][:4] and polytope.convex
    assert polytope.measures.hypervolume == approx(regular("120-cell").measures.hypervolume, rel=5e-3)


@pytest.mark.parametrize(
    ("line", "typed", "message"),
    [
        (1, "OFF", "line 1: .*3D"),
        (1, "solid cube", "line 1: .*4OFF"),
        (2, "16 24 32", "line 2: .*Geomview"),
        (2, "999999999 24 32 8", "line 2: .*limit is 30,000"),
        (2, "16 24 32 9", "line 50: the file ends after 8 of its 9 cells"),
        (2, "16 24 32 7", "line 50: there is more"),
        (5, "0 0 nan 0", "line 5: a vertex"),
        (5, "0,5 0 0 0", "line 5: a vertex"),
        (20, "4 0 1 2", "line 20: a face"),
        (20, "4 0 1 2 16", "line 20: 16 is out of range"),
        (50, "6 0 1 2 3 4 -1", "line 50: -1 is out of range"),
    ],
)
def test_a_mistake_names_its_line(line, typed, message):
    lines = as_off(UNIT_BOX).splitlines()
    lines[line - 1] = typed
    with pytest.raises(BadInputError, match=f"^box.off: {message}"):
        parse_off("\n".join(lines), "box.off")
