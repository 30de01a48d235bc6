"""The direction in which a vertex, an edge, a face or a cell of a polytope is the first to meet a cut."""

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.polytopes import Polytope

CANDIDATE_PARTS = 12  # of the outermost, which are tried after the preferred one
MIN_LEAD = 1e-4  # of the radius: a part that is ahead of the other vertices by less is level with them


def perpendicular(vector: Vector, points: Matrix, span: int) -> Vector:
    """What is left of the vector square to the flat through these points, which has `span` dimensions."""
    along = np.linalg.svd(points - points.mean(axis=0), full_matrices=False).Vh[:span]
    return vector - along @ vector @ along


def first_direction(polytope: Polytope, span: int, preferred: int) -> Vector:
    """A unit vector square to one part that has `span` dimensions, and along which that part alone is first.

    The line from the origin to the part serves for a symmetric shape, and the sum of the normals of the
    cells round it serves for any convex one. In a star no such part need be outermost, and then the one
    that comes nearest is taken.
    """
    vertices, half_edges = polytope.vertices, polytope.half_edges
    owners = (half_edges.tail, half_edges.edge, half_edges.face, half_edges.cell)[span]
    centres = (vertices, vertices[polytope.edges].mean(axis=1), polytope.face_centres, polytope.cell_centres)
    parts = np.unique(owners)
    outermost = parts[np.argsort(-np.linalg.norm(centres[span][parts], axis=1))[:CANDIDATE_PARTS]]
    radius = np.linalg.norm(vertices, axis=1).max() or 1.0
    best_lead = -np.inf
    best = np.array([0.0, 0, 0, -1])
    for part in (preferred, *outermost):
        own = owners == part
        corners = np.union1d(half_edges.tail[own], half_edges.head[own]) if span else np.array([part])
        points = vertices[corners]
        normals = polytope.normals[np.unique(half_edges.cell[own])]
        for outward in (points.mean(axis=0) / radius, normals.sum(axis=0)):
            direction = perpendicular(outward, points, span)
            if (length := np.linalg.norm(direction)) < MIN_LEAD:
                continue
            heights = vertices @ direction / length / radius
            lead = heights[corners].min() - np.delete(heights, corners).max(initial=-1)
            if lead > MIN_LEAD:
                return direction / length
            if lead > best_lead + MIN_LEAD:
                best_lead = lead
                best = direction / length
    return best
