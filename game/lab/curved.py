"""The round shapes, each as a polytope of many cells with the same volume, and lines to show its form."""

from itertools import product

import numpy as np

from game.lab.specimens import SHAPE_AXES, BallShape, LabShape, SmoothSurface
from game.space.axes import Matrix
from game.space.polytopes import Polytope
from game.space.products import Polyhedron, circle, duoprism, polygon, prism, revolve, ring, uv_sphere
from game.space.winding import oriented

SIDES = 40
MAJOR_RADIUS, MINOR_RADIUS = 1.0, 0.45  # a torus's two radii
CYLINDER_PROFILE = np.array([[1.0, -1.0], [1.0, 1.0]])  # the profile of a cylinder of radius 1 and length 2
UNIT_CIRCLE = polygon(48, 1)


def slab(solid: Polyhedron) -> Polytope:
    """A 3D shape as a LabShape keeps it."""
    thick = prism(solid)
    return oriented(Polytope(thick.vertices[:, [*SHAPE_AXES[3], 2]], thick.faces, thick.cells))


def ball() -> LabShape:
    curved = SmoothSurface(_segments(_sphere_grid_lines(8, 7)), ((0, 1, 2),), {})
    return BallShape("Ball", slab(uv_sphere(SIDES, 1)), 3, curved)


def hypersphere() -> LabShape:
    """The unit 4D ball. Its lines are Hopf circles: great circles, each linked with every other."""
    fibre = UNIT_CIRCLE @ (1, 1j)
    pairs = [
        np.column_stack([np.cos(tilt) * fibre, np.sin(tilt) * fibre * complex(*phase)])
        for tilt, count in ((0.35, 5), (0.8, 9), (1.25, 5))
        for phase in polygon(count, 1)
    ]
    curved = SmoothSurface(_segments([pair.view(float) for pair in pairs]), ((0, 1, 2, 3),), {}, np.pi**2 / 2)
    return BallShape("Hypersphere", prism(uv_sphere(SIDES, 1)), 4, curved)


def cylinder() -> LabShape:
    ends = [np.insert(UNIT_CIRCLE, 2, z, axis=1) for z in (-1, 1)]
    lines = np.vstack([_segments(ends), np.stack(ends, axis=1)[::4]])
    directions = {"end": (0, 0, -1), "side": (0, -1, 0), "rim": (0, -1, -1)}
    return LabShape(
        "Cylinder",
        slab(revolve(CYLINDER_PROFILE, circle(64, 1))),
        3,
        SmoothSurface(lines, ((0, 1), (2,)), directions),
    )


def spherinder() -> LabShape:
    ends = [np.insert(_sphere_grid_lines(4, 3), 3, w, axis=2) for w in (-1, 1)]
    lines = np.vstack([*map(_segments, ends), np.stack([end[-2, ::4] for end in ends], axis=1)])
    directions = {"end": (0, 0, 0, -1), "side": (0, -1, 0, 0), "rim": (0, -1, 0, -1)}
    curved = SmoothSurface(lines, ((0, 1, 2), (3,)), directions, 8 * np.pi / 3)
    return LabShape("Spherinder", prism(uv_sphere(SIDES, 1), 2), 4, curved)


def duocylinder() -> LabShape:
    """A disc times a disc. Its lines lie on the ridge where its two curved sides meet."""
    loops = np.array(
        [np.hstack([UNIT_CIRCLE, np.tile(point, (len(UNIT_CIRCLE), 1))]) for point in polygon(12, 1)]
    )
    lines = _segments(np.vstack([loops, loops[..., [2, 3, 0, 1]]]))
    directions = {"side": (0, 0, 0, -1), "ridge": (0, -1, 0, -1)}
    curved = SmoothSurface(lines, ((0, 1), (2, 3)), directions, np.pi**2)
    return LabShape("Duocylinder", duoprism(circle(64, 1), circle(64, 1)), 4, curved)


def doughnut() -> LabShape:
    solid = revolve(circle(20, MINOR_RADIUS) + np.array([MAJOR_RADIUS, 0]), circle(SIDES, 1), closed=True)
    lines = _torus_lines([UNIT_CIRCLE[::2] * MINOR_RADIUS], polygon(8, MINOR_RADIUS))
    curved = SmoothSurface(lines, ((0, 1, 2),), {"side": (0, 0, -1), "rim": (-1, 0, 0)}, hole=MAJOR_RADIUS)
    return LabShape("Doughnut", slab(solid), 3, curved)


def torus() -> LabShape:
    """A ball carried round a circle."""
    bead = uv_sphere(24, MINOR_RADIUS)
    bead = bead._replace(vertices=bead.vertices[:, [2, 0, 1]] + (MAJOR_RADIUS, 0, 0))
    loops = [np.insert(UNIT_CIRCLE[::2], axis, 0, axis=1) * MINOR_RADIUS for axis in range(3)]
    lines = _torus_lines(loops, np.vstack([np.eye(3), -np.eye(3)]) * MINOR_RADIUS)
    directions = {"side": (0, 0, 0, -1), "rim": (-1, 0, 0, 0)}
    curved = SmoothSurface(
        lines, ((0, 1, 2, 3),), directions, 8 / 3 * np.pi**2 * MAJOR_RADIUS * MINOR_RADIUS**3, MAJOR_RADIUS
    )
    return LabShape("Torus", oriented(ring(bead, circle(SIDES, 1))), 4, curved)


def _segments(loops: Matrix | list[Matrix]) -> Matrix:
    return np.vstack([np.stack([loop, np.roll(loop, 1, axis=0)], axis=1) for loop in loops])


def _sphere_grid_lines(meridians: int, parallels: int) -> Matrix:
    across, up = UNIT_CIRCLE.T
    loops = [(across * x, across * y, up) for x, y in polygon(2 * meridians, 1)[:meridians]]
    loops += [(across * r, up * r, 0 * up + z) for r, z in polygon(2 * parallels, 1)[:parallels]]
    return np.transpose(loops, (0, 2, 1))


def _torus_lines(hoops: list[Matrix], spots: Matrix) -> Matrix:
    """Hoops round the tube at twelve places, and a long circle through each spot on the tube."""

    def placed(on_tube: Matrix, rim: Matrix) -> Matrix:
        flat = (MAJOR_RADIUS + on_tube[:, :1]) * rim
        return np.hstack([flat, np.broadcast_to(on_tube[:, 1:], (len(flat), on_tube.shape[1] - 1))])

    short = [placed(hoop, point) for hoop, point in product(hoops, polygon(12, 1))]
    return _segments(short + [placed(spot[None], UNIT_CIRCLE) for spot in spots])
