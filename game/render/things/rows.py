"""Drawables as the rows of numbers that the shaders read. Each shader's first lines name its columns."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.render.palette import Colour, Palette
from game.render.things.drawables import Beam, GhostBoxes
from game.render.things.facets import Placed, cell_colours, projection_of, sections_of
from game.render.things.pieces import Pieces, distances
from game.render.things.surroundings import DROP, floors_under
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose
from game.space.polytopes import Indices, Polytope
from game.space.regular import UNIT_BOX
from game.world.scene import Scene

# A facet's row and a ball's begin alike: colour and opacity; glow, highlight, ghost and radius; a mirror.
COLOUR = slice(0, 3)
OPACITY, GLOW, HIGHLIGHT, GHOST, RADIUS, MIRROR_AXIS, MIRROR_LEVEL = range(3, 10)
HEADER_WIDTH = 12
# A facet's row goes on with its triangle, as facets.py describes. The shader needs all but the last normal.
EDGE_START, NORMAL, NORMAL_ACROSS = slice(16, 20), slice(24, 28), slice(28, 32)
FACET_WIDTH = 28
WIDEST_ROW = 32

NO_COLOUR = (-1, -1, -1)
SHADOW_SPREAD = 2.0  # a shadow reaches this many times as far as its piece does

Triangles: TypeAlias = tuple[Matrix, Indices]  # and the cell that each lies in


class Slicer:
    """Makes the rows of facets. It keeps each polytope's triangles while it and the slice stay put."""

    def __init__(self) -> None:
        self._cache: dict[Hashable, Triangles] = {}
        self._used: dict[Hashable, Triangles] = {}

    def forget_unused(self) -> None:
        self._cache = self._used
        self._used = {}

    def rows(self, pieces: Pieces, ghosts: Vector, pose: Pose, palette: Palette) -> list[Matrix]:
        """The sections of the polytopes that the slice may cut, and then the ghosts of those with one."""
        rows = []
        near = np.abs((pieces.at - pose.eye) @ pose.frame[:, ANA]) <= pieces.radii
        headers = _headers(pieces, np.zeros_like(ghosts))
        for number, polytope, (triangles, cells) in self._triangles(pieces, near, pose, sections_of):
            colours = cell_colours(polytope, pieces.colours[number], palette).take(cells, axis=0)
            rows.append(_facet_rows(headers[number], colours, triangles))
        if not ghosts.any():
            return rows
        headers = _headers(pieces, ghosts)
        for number, _, (triangles, _) in self._triangles(pieces, ghosts != 0, pose, _projections_of):
            rows.append(_facet_rows(headers[number], _linear(pieces.colours[number]), triangles))
        return rows

    def _triangles(
        self,
        pieces: Pieces,
        wanted: NDArray[np.bool_],
        pose: Pose,
        make: Callable[[Sequence[Placed], Pose], list[Triangles]],
    ) -> list[tuple[int, Polytope, Triangles]]:
        """Each wanted polytope, with its number and what `make` gives. That is called once, for the new."""
        ana = pose.frame[:, ANA]
        hyperplane = rounded_key(np.append(ana, ana @ pose.eye))
        matrices = pieces.frames * pieces.sizes[:, None]
        chosen: list[tuple[int, Polytope, Hashable]] = []
        new: dict[Hashable, Placed] = {}
        for number in np.flatnonzero(wanted).tolist():
            if polytope := pieces.polytopes[number]:
                at, matrix = pieces.at[number], matrices[number]
                key = (polytope, at.tobytes(), matrix.tobytes(), hyperplane, make)
                chosen.append((number, polytope, key))
                if key not in self._cache:
                    new[key] = polytope, at, matrix
        if new:
            self._cache.update(zip(new, make([*new.values()], pose), strict=True))
        self._used.update({key: self._cache[key] for _, _, key in chosen})
        return [(number, polytope, self._cache[key]) for number, polytope, key in chosen]


def rounded_key(values: Vector) -> bytes:
    """Equal for values that differ only by rounding. Adding 0 turns -0 into 0."""
    return (values.round(7) + 0.0).tobytes()


def _facet_rows(header: Vector, colours: ArrayLike, triangles: Matrix) -> Matrix:
    rows = np.empty((len(triangles), WIDEST_ROW))
    rows[:, :HEADER_WIDTH] = header
    rows[:, COLOUR] = colours
    rows[:, HEADER_WIDTH:] = triangles
    return rows


def front_and_silhouette(facets: Matrix, eye: Vector) -> tuple[Matrix, Matrix]:
    """Of a slicer's rows, those that are turned to the eye; and of these, those on a silhouette."""
    front = facets[np.vecdot(facets[:, EDGE_START] - eye, facets[:, NORMAL]) < 0]
    on_silhouette = np.vecdot(front[:, EDGE_START] - eye, front[:, NORMAL_ACROSS]) >= 0
    return front[:, :FACET_WIDTH], front[on_silhouette, :FACET_WIDTH]


def _projections_of(placed: Sequence[Placed], pose: Pose) -> list[Triangles]:
    projections = (projection_of(*each, pose) for each in placed)
    return [(triangles, np.zeros(len(triangles), np.intp)) for triangles in projections]


def _linear(colour: Colour | None) -> tuple[float, float, float]:
    return colour.linear if colour else NO_COLOUR


def _headers(pieces: Pieces, ghosts: Vector) -> Matrix:
    """The three texels with which the row of a facet or a ball begins, but for the colour."""
    headers = np.zeros((len(ghosts), HEADER_WIDTH))
    headers[:, OPACITY : HIGHLIGHT + 1] = pieces.looks
    headers[:, GHOST] = ghosts
    headers[:, RADIUS] = pieces.radii
    if pieces.mirror:
        headers[:, MIRROR_AXIS] = pieces.mirror.axis + 1  # 0 is for none
        headers[:, MIRROR_LEVEL] = pieces.mirror.level
    return headers


def _axes(frames: Matrix) -> Matrix:
    """Each frame's four columns, end to end."""
    return frames.mT.reshape(-1, 16)


def ball_rows(pieces: Pieces, ghosts: Vector, pose: Pose) -> list[Matrix]:
    """Sections and then ghosts, each from far to near, as their soft edges blend with what is behind."""
    if not pieces.balls.any():
        return []
    rows = np.hstack([_headers(pieces, np.zeros_like(ghosts)), pieces.at, _axes(pieces.frames)])
    rows[:, COLOUR] = [_linear(colour) for colour in pieces.colours]
    in_view = pose.to_view(pieces.at)
    order = np.argsort(-np.vecdot(in_view[:, :3], in_view[:, :3]))
    balls = order[pieces.balls[order]]
    cut = balls[np.abs(in_view[balls, ANA]) < pieces.radii[balls]]
    with_ghost = balls[ghosts[balls] != 0]
    ghost_rows = rows[with_ghost]
    ghost_rows[:, GHOST] = ghosts[with_ghost]
    return [rows[cut], ghost_rows]


def shadow_rows(pieces: Pieces, pose: Pose, scene: Scene, origin: Vector | float = 0.0) -> Matrix:
    """A shadow is cast by a box with rounded corners: a ball is all corner, and so is a rounder polytope."""
    opacity, glow, _ = pieces.looks.T
    darkness = opacity * (1 - glow)
    near = np.abs((pieces.at - pose.eye) @ pose.frame[:, ANA]) < SHADOW_SPREAD * pieces.radii
    chosen = np.flatnonzero(near & (darkness > 0))
    if not len(chosen):
        return np.empty((0, WIDEST_ROW))
    centres, radii = pieces.at[chosen], pieces.radii[chosen]
    drops, normals, on_blocks = floors_under(scene, centres, origin)
    is_box = np.array([pieces.polytopes[number] is UNIT_BOX for number in chosen])
    corner_radii = np.where(is_box, 0, 0.35 * radii + 0.65 * pieces.inradii[chosen])
    half_sizes = np.where(is_box[:, None], pieces.sizes[chosen] / 2, 0)
    # Under a pile they share one shadow between them, or it would be black.
    feet = centres * (1, 0, 1, 1)
    overlaps = np.exp(-((distances(feet, feet) / (1.5 * radii)) ** 2)).sum(axis=1)
    first_texel = np.transpose([drops, corner_radii, darkness[chosen] / overlaps**0.7, on_blocks])
    rows = np.hstack([first_texel, centres, normals, half_sizes, _axes(pieces.frames[chosen])])
    return rows[drops < DROP]


def box_rows(boxes: GhostBoxes) -> Matrix:
    count = len(boxes.centres)
    colour = boxes.colour.faded(-1) if boxes.keeps_colour else boxes.colour  # the sign tells the shader
    half_edges = _axes(boxes.frame * boxes.size[..., None, :] / 2)
    return np.hstack(
        [
            np.broadcast_to(colour, (count, 4)),
            boxes.centres,
            np.broadcast_to(half_edges, (count, 16)),
            _touching_sides(boxes),
        ]
    )


def _touching_sides(boxes: GhostBoxes) -> NDArray[np.bool_]:
    """For each box, whether another lies against each of its four minus sides, and its four plus sides."""
    centres = boxes.centres @ boxes.frame  # along the boxes' own axes
    steps = np.vstack([-np.eye(4), np.eye(4)]) * boxes.size[..., None, :]
    return np.isin(_position_hashes(centres[:, None] + steps), _position_hashes(centres))


def _position_hashes(points: Matrix) -> NDArray[np.int64]:
    """One number for each point, equal for those that round to the same 1024th of a cell."""
    hashes: NDArray[np.int64] = np.rint(points * 1024).astype(np.int64) @ 40503 ** np.arange(4)
    return hashes


def beam_rows(beam: Beam) -> Matrix:
    """A row for each segment, which also knows the points before and after it, for its joints."""
    starts, ends = beam.points[:-1], beam.points[1:]
    before = np.vstack([starts[:1], starts[:-1]])
    after = np.vstack([ends[1:], ends[-1:]])
    lengths = np.linalg.norm(ends - starts, axis=1)
    style = np.zeros((len(lengths), 4))
    style[:, 0] = beam.radius
    style[:, 1] = lengths.cumsum() - lengths  # how far along the beam the segment starts
    colours = np.broadcast_to(beam.colour, style.shape)
    rows: Matrix = np.hstack([colours, style, before, starts, ends, after])[lengths > 0]
    return rows
