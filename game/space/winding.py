"""Which way round the faces run, in a polytope that is not convex."""

from functools import cached_property

import numpy as np

from game.space.polytopes import Indices, Polytope, Rims


class WoundPolytope(Polytope):
    """Its rims wind by how the cells join, and not by where its middle is, so that its sections close up.

    Some stars have only one side, like a Möbius strip. In those, each cell is wound on its own.
    """

    @cached_property
    def rims(self) -> Rims:
        rims = super().rims
        # A wall is a face as one cell has it. Two walls that run along the same edge of a cell, or that
        # are the same face, must run against each other.
        starts = np.diff(rims.cell * len(self.faces) + rims.face, prepend=-1) != 0
        wall = starts.cumsum() - 1
        along = _pairs(rims.cell * len(self.edges) + rims.edge)
        across = np.flatnonzero(starts)[_pairs(rims.face[starts])]
        kept, flipped = _windings(wall, rims.tail, np.hstack([along, across]))
        if (one_sided := kept == flipped).any():
            by_cell = _windings(wall, rims.tail, along) + 2 * len(wall)
            kept, flipped = np.where(one_sided, by_cell, (kept, flipped))
        backward, piece = flipped < kept, np.minimum(kept, flipped)
        centres = self.cell_centres[rims.cell], self.face_centres[rims.face]
        corners = np.stack([*centres, self.vertices[rims.tail], self.vertices[rims.head]], axis=1)
        volumes = np.linalg.det(corners) * np.where(backward, -1, 1)
        backward ^= np.bincount(piece, volumes)[piece] < 0  # that piece was inside out
        tail, head = np.where(backward, (rims.head, rims.tail), (rims.tail, rims.head))
        return rims._replace(tail=tail, head=head)


def wound(polytope: Polytope) -> Polytope:
    return polytope if polytope.convex else WoundPolytope(polytope.vertices, polytope.faces, polytope.cells)


def _windings(wall: Indices, tails: Indices, pairs: Indices) -> Indices:
    """For each rim, the group of walls that agree with it as it stands, and the group for it reversed."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    (a, b), count = pairs, wall[-1] + 1
    clash = tails[a] == tails[b]
    # Node n is a wall as it stands, and node n + count the same wall reversed.
    links = np.hstack([[wall[a], wall[b] + count * clash], [wall[a] + count, wall[b] + count * ~clash]])
    graph = coo_array((np.ones(links.shape[1]), (links[0], links[1])), shape=(2 * count, 2 * count))
    return connected_components(graph, directed=False)[1].reshape(2, count)[:, wall].astype(np.intp)


def _pairs(keys: Indices) -> Indices:
    """Two rows of places, of the keys that come exactly twice."""
    order = keys.argsort()
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    return order[firsts[counts == 2] + np.array([[0], [1]])]
