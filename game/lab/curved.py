"""The round shapes, each as a polytope of many cells with the same volume, and lines to show its form."""

from itertools import product

import numpy as np

from game.lab.specimens import OWN_AXES, BallSpecimen, Curved, Specimen
from game.space.axes import Matrix
from game.space.polytopes import Polytope
from game.space.products import Polyhedron, circle, duoprism, polygon, prism, revolve, ring, uv_sphere
from game.space.winding import oriented

SIDES = 40
HOLE, TUBE = 1.0, 0.45  # a torus's two radii
ROD = np.array([[1.0, -1.0], [1.0, 1.0]])  # the profile of a cylinder of radius 1 and length 2
LOOP = polygon(48, 1)


def slab(solid: Polyhedron) -> Polytope:
    """A 3D shape as a Specimen keeps it."""
    thick = prism(solid)
    return oriented(Polytope(thick.vertices[:, [*OWN_AXES[3], 2]], thick.faces, thick.cells))


def ball() -> Specimen:
    curved = Curved(_segments(_globe_loops(8, 7)), ((0, 1, 2),), {})
    return BallSpecimen("Ball", slab(uv_sphere(SIDES, 1)), 3, curved)


def hypersphere() -> Specimen:
    """Its lines are Hopf circles: great circles that never meet, each linked with every other."""
    swing = LOOP @ (1, 1j)
    pairs = [
        np.column_stack([np.cos(tilt) * swing, np.sin(tilt) * swing * complex(*phase)])
        for tilt, count in ((0.35, 5), (0.8, 9), (1.25, 5))
        for phase in polygon(count, 1)
    ]
    curved = Curved(_segments([pair.view(float) for pair in pairs]), ((0, 1, 2, 3),), {}, np.pi**2 / 2)
    return BallSpecimen("Hypersphere", prism(uv_sphere(SIDES, 1)), 4, curved)


def cylinder() -> Specimen:
    ends = [np.insert(LOOP, 2, z, axis=1) for z in (-1, 1)]
    lines = np.vstack([_segments(ends), np.stack(ends, axis=1)[::4]])
    leads = {"End": (0, 0, -1), "Side": (0, -1, 0), "Rim": (0, -1, -1)}
    return Specimen("Cylinder", slab(revolve(ROD, circle(64, 1))), 3, Curved(lines, ((0, 1), (2,)), leads))


def spherinder() -> Specimen:
    ends = [np.insert(_globe_loops(4, 3), 3, w, axis=2) for w in (-1, 1)]
    lines = np.vstack([*map(_segments, ends), np.stack([end[-2, ::4] for end in ends], axis=1)])
    leads = {"End": (0, 0, 0, -1), "Side": (0, -1, 0, 0), "Rim": (0, -1, 0, -1)}
    curved = Curved(lines, ((0, 1, 2), (3,)), leads, 8 * np.pi / 3)
    return Specimen("Spherinder", prism(uv_sphere(SIDES, 1), 2), 4, curved)


def duocylinder() -> Specimen:
    """Its lines lie on the ridge where its two curved sides meet."""
    loops = np.array([np.hstack([LOOP, np.tile(point, (len(LOOP), 1))]) for point in polygon(12, 1)])
    lines = _segments(np.vstack([loops, loops[..., [2, 3, 0, 1]]]))
    leads = {"Side": (0, 0, 0, -1), "Ridge": (0, -1, 0, -1)}
    curved = Curved(lines, ((0, 1), (2, 3)), leads, np.pi**2)
    return Specimen("Duocylinder", duoprism(circle(64, 1), circle(64, 1)), 4, curved)


def doughnut() -> Specimen:
    solid = revolve(circle(20, TUBE) + np.array([HOLE, 0]), circle(SIDES, 1), closed=True)
    lines = _torus_lines([LOOP[::2] * TUBE], polygon(8, TUBE))
    curved = Curved(lines, ((0, 1, 2),), {"Side": (0, 0, -1), "Rim": (-1, 0, 0)}, hole=HOLE)
    return Specimen("Doughnut", slab(solid), 3, curved)


def torus() -> Specimen:
    """A ball carried round a circle."""
    bead = uv_sphere(24, TUBE)
    bead = bead._replace(vertices=bead.vertices[:, [2, 0, 1]] + (HOLE, 0, 0))
    loops = [np.insert(LOOP[::2], axis, 0, axis=1) * TUBE for axis in range(3)]
    lines = _torus_lines(loops, np.vstack([np.eye(3), -np.eye(3)]) * TUBE)
    leads = {"Side": (0, 0, 0, -1), "Rim": (-1, 0, 0, 0)}
    curved = Curved(lines, ((0, 1, 2, 3),), leads, 8 / 3 * np.pi**2 * HOLE * TUBE**3, HOLE)
    return Specimen("Torus", oriented(ring(bead, circle(SIDES, 1))), 4, curved)


def _segments(loops: Matrix | list[Matrix]) -> Matrix:
    return np.vstack([np.stack([loop, np.roll(loop, 1, axis=0)], axis=1) for loop in loops])


def _globe_loops(meridians: int, parallels: int) -> Matrix:
    across, up = LOOP.T
    loops = [(across * x, across * y, up) for x, y in polygon(2 * meridians, 1)[:meridians]]
    loops += [(across * r, up * r, 0 * up + z) for r, z in polygon(2 * parallels, 1)[:parallels]]
    return np.transpose(loops, (0, 2, 1))


def _torus_lines(hoops: list[Matrix], spots: Matrix) -> Matrix:
    """Hoops round the tube at twelve places, and a long circle through each spot on the tube."""

    def placed(on_tube: Matrix, rim: Matrix) -> Matrix:
        flat = (HOLE + on_tube[:, :1]) * rim
        return np.hstack([flat, np.broadcast_to(on_tube[:, 1:], (len(flat), on_tube.shape[1] - 1))])

    short = [placed(hoop, point) for hoop, point in product(hoops, polygon(12, 1))]
    return _segments(short + [placed(spot[None], LOOP) for spot in spots])
