"""Which way round the faces run, in a polytope that is not convex."""

from functools import cached_property

import numpy as np

from game.space.polytopes import HalfEdges, Indices, Polytope


class OrientedPolytope(Polytope):
    """A polytope whose half-edges wind by how the cells join, so that its sections close up.

    Some stars have only one side, like a Möbius strip. In those, each cell is wound on its own.
    """

    @cached_property
    def half_edges(self) -> HalfEdges:
        half_edges = super().half_edges
        # A half-face is a face as one cell has it. Two that run along the same edge of a cell, or that
        # are the same face, must run against each other.
        starts = np.diff(half_edges.cell * len(self.faces) + half_edges.face, prepend=-1) != 0
        half_face = starts.cumsum() - 1
        along = _pairs(half_edges.cell * len(self.edges) + half_edges.edge)
        across = np.flatnonzero(starts)[_pairs(half_edges.face[starts])]
        kept, flipped = _windings(half_face, half_edges.tail, np.hstack([along, across]))
        if (one_sided := kept == flipped).any():
            by_cell = _windings(half_face, half_edges.tail, along) + 2 * len(half_face)
            kept, flipped = np.where(one_sided, by_cell, (kept, flipped))
        backward = flipped < kept
        component = np.minimum(kept, flipped)
        centres = self.cell_centres[half_edges.cell], self.face_centres[half_edges.face]
        corners = np.stack([*centres, self.vertices[half_edges.tail], self.vertices[half_edges.head]], axis=1)
        volumes = np.linalg.det(corners) * np.where(backward, -1, 1)
        backward ^= np.bincount(component, volumes)[component] < 0  # that piece was inside out
        tail, head = np.where(
            backward, (half_edges.head, half_edges.tail), (half_edges.tail, half_edges.head)
        )
        return half_edges._replace(tail=tail, head=head)


def oriented(polytope: Polytope) -> Polytope:
    return (
        polytope if polytope.convex else OrientedPolytope(polytope.vertices, polytope.faces, polytope.cells)
    )


def _windings(half_face: Indices, tails: Indices, pairs: Indices) -> Indices:
    """For each half-edge, the component of half-faces that agree with it, and with its reverse."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    a, b = pairs
    count = half_face[-1] + 1
    clash = tails[a] == tails[b]
    # Node n is a half-face as it stands, and node n + count the same one reversed.
    links = np.hstack(
        [[half_face[a], half_face[b] + count * clash], [half_face[a] + count, half_face[b] + count * ~clash]]
    )
    graph = coo_array((np.ones(links.shape[1]), (links[0], links[1])), shape=(2 * count, 2 * count))
    return connected_components(graph, directed=False)[1].reshape(2, count)[:, half_face].astype(np.intp)


def _pairs(keys: Indices) -> Indices:
    """Two rows of places, of the keys that come exactly twice."""
    order = keys.argsort()
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    return order[firsts[counts == 2] + np.array([[0], [1]])]
