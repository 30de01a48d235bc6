"""Bodies and other solids in the ground view. Each is its own shadow on the ground: y is dropped."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.render.ground.camera import OrbitCamera
from game.render.ground.mesh import QUAD, VERTEX_FLOATS, Vertices, vertices
from game.render.palette import Colour
from game.render.things.drawables import Capsules, Solid
from game.space.axes import GROUND_AXES, Matrix, Vector
from game.space.polytopes import Polytope

MAX_PARTS = 240
MAX_OPAQUE_RADIUS_CELLS = 2.5  # a door or a gate would hide the room
PANE_OPACITY = 0.45
MIN_CAPSULE_RADIUS_CELLS = 0.09  # thinner ones would be specks, unless they glow
UNPAINTED = Colour.of("d9dcf0")


def solid_meshes(
    solids: Sequence[Solid], camera: OrbitCamera, origin: Vector
) -> tuple[Vertices, Vertices, Vertices]:
    """Opaque triangles, translucent ones, and a square for each ball. Places are counted from `origin`."""
    facets = [np.empty((0, VERTEX_FLOATS), np.float32)]
    panes = facets.copy()
    balls = facets.copy()
    uvs = 2.0 * QUAD - 1
    square = uvs @ camera.axes[:2] - 0.5 * camera.axes[2]
    parts = [(solid, part) for solid in solids for part in solid.parts]
    for solid, part in parts[:MAX_PARTS]:
        centre = (solid.at + solid.frame @ part.at)[GROUND_AXES] - origin
        colour = np.array([*(part.colour or solid.colour or UNPAINTED)[:3], 1])
        if part.polytope is None:
            balls.append(vertices(centre + part.radius * square, colour, uvs))
            continue
        matrix = (solid.frame @ part.matrix)[GROUND_AXES].round(2)
        triangles, normals = _hull(part.polytope, matrix.tobytes())
        colours = np.tile(colour, (len(normals), 1, 1))
        colours[:, 0, :3] *= (camera.brightness(normals) + 0.3 * solid.glow)[:, None]
        large = part.radius > MAX_OPAQUE_RADIUS_CELLS
        if large:
            colours[..., 3] = PANE_OPACITY / len(solid.parts) ** 0.8
        front = normals @ camera.axes[2] < 0
        (panes if large else facets).append(
            vertices(centre + triangles[front], colours[front], np.full(2, 0.5))
        )
    return np.concatenate(facets), np.concatenate(panes), np.concatenate(balls)


def capsule_mesh(capsules: Capsules, camera: OrbitCamera, origin: Vector) -> Vertices:
    """A square for a ball at each end of each capsule."""
    shown = (capsules.radii >= MIN_CAPSULE_RADIUS_CELLS) | (capsules.glows == 1)
    centres = np.array([capsules.starts[shown], capsules.ends[shown]])[..., None, GROUND_AXES] - origin
    uvs = 2.0 * QUAD - 1
    squares = 1.3 * capsules.radii[shown, None, None] * (uvs @ camera.axes[:2] - camera.axes[2])
    return vertices(centres + squares, np.insert(capsules.colours[shown], 3, 1, axis=1)[:, None], uvs)


@lru_cache(2 * MAX_PARTS)
def _hull(polytope: Polytope, matrix: bytes) -> tuple[Matrix, Matrix]:
    """The triangles of its shadow under a 3 by 4 matrix, and their normals."""
    from scipy.spatial import ConvexHull  # slow to load, and the menu has no need of it

    points = polytope.vertices @ np.frombuffer(matrix).reshape(3, 4).T
    hull = ConvexHull(points, qhull_options="QJ")
    return points[hull.simplices], hull.equations[:, :3]
