"""The section of a polytope by a hyperplane: a polyhedron with one side for each cell that is cut."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from game.space.axes import Matrix, Vector
from game.space.polytopes import HalfEdges, Indices, Polytope, run_means

ON_PLANE_TOLERANCE = 1e-9  # of the shape's size: a vertex this near the hyperplane lies in it


@dataclass(frozen=True, eq=False)
class CrossSection:
    """A cut's polyhedron. If the polytope is convex, each side runs anticlockwise from outside."""

    points: Matrix  # x, y and z of each vertex, once
    segments: Indices  # pairs of points: the border of one side after that of another, each in no order
    cells: Indices  # the cell that each segment borders

    @cached_property
    def triangles(self) -> Matrix:
        """Three corners for each segment: the middle of its side, and its ends. `cells` tags these too."""
        lengths = np.bincount(self.cells)
        lengths = lengths[lengths > 0]
        corners = np.empty((len(self.cells), 3, 3))
        corners[:, 1:] = self.points.take(self.segments, axis=0)
        corners[:, 0] = run_means(corners[:, 1], lengths).repeat(lengths, axis=0)
        return corners

    @property
    def volume(self) -> float:
        """The enclosed volume, which is right only where the polytope is convex."""
        return float(np.linalg.det(self.triangles - self.points[:1, None]).sum() / 6)

    def polygons(self) -> list[tuple[int, list[int]]]:
        """Each side's cell and its loop of points. A cell that is not convex may give several.

        In a star's cell that has only one side, a loop may have to take a segment backward.
        """
        successors: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        predecessors: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for cell, (tail, head) in zip(self.cells.tolist(), self.segments.tolist(), strict=True):
            successors[cell, tail].append(head)
            predecessors[cell, head].append(tail)
        polygons = []
        for cell, start in list(successors):
            while successors[cell, start]:
                loop: list[int] = []
                point = start
                while not loop or point != start:
                    ahead, behind = (
                        (successors, predecessors) if successors[cell, point] else (predecessors, successors)
                    )
                    if not ahead[cell, point]:  # the file's cell is not closed
                        break
                    loop.append(point)
                    point = ahead[cell, point].pop()
                    behind[cell, point].remove(loop[-1])
                if len(loop) >= 3:
                    polygons.append((cell, loop))
        return polygons


EMPTY_SECTION = CrossSection(np.zeros((0, 3)), np.zeros((0, 2), np.intp), np.zeros(0, np.intp))


def cut(polytope: Polytope, frame: Matrix, centre: Vector) -> CrossSection:
    """The section at w = 0, once each vertex v has gone to frame @ v + centre. The frame may also stretch.

    A cut that only grazes a vertex, an edge or a face gives no sides, or one.
    """
    return cut_all([polytope], polytope.vertices @ frame.T + centre)


def cut_all(polytopes: Sequence[Polytope], posed: Matrix) -> CrossSection:
    """One section of several, whose vertices are `posed` one after another. Their cells count on too."""
    firsts, counts, edges, half_edges = _concatenated(tuple(polytopes))
    heights = posed[:, 3]
    lowest, highest = np.minimum.reduceat(heights, firsts), np.maximum.reduceat(heights, firsts)
    near = ON_PLANE_TOLERANCE * (highest - lowest)
    if ((lowest > near) | (highest < -near)).all():
        return EMPTY_SECTION
    # Vertices in the hyperplane count as below it, unless that leaves none above.
    above = heights > np.where(highest > near, near, -near).repeat(counts)
    climb = above.view(np.int8).take(half_edges.head) - above.view(np.int8).take(half_edges.tail)
    # A face's loop rises through the hyperplane as often as it falls, so the two lists pair off.
    rising, falling = (climb > 0).nonzero()[0], (climb < 0).nonzero()[0]
    crossed = np.not_equal(*above.take(edges.T))
    tail, head = edges[crossed].T
    start, end = posed.take(tail, axis=0), posed.take(head, axis=0)
    points = start[:, :3] + (end - start)[:, :3] * (start[:, 3:] / (start[:, 3:] - end[:, 3:]))
    segments = (crossed.cumsum() - 1).take(half_edges.edge.take(np.array([falling, rising]).T))
    section = CrossSection(points, segments, half_edges.cell.take(rising))
    on_plane = np.abs(heights) <= near.repeat(counts)
    if not on_plane.any():
        return section
    own_ids = len(posed) + np.arange(len(points))
    return _welded(section, np.where(on_plane[tail], tail, np.where(on_plane[head], head, own_ids)))


@lru_cache(8)
def _concatenated(polytopes: tuple[Polytope, ...]) -> tuple[Indices, Indices, Indices, HalfEdges]:
    """Each polytope's first vertex and count of vertices; and the edges and half-edges of them all."""
    sizes = np.array([(len(p.cells), len(p.faces), len(p.edges), *[len(p.vertices)] * 2) for p in polytopes])
    firsts = sizes.cumsum(axis=0) - sizes  # in the order of `HalfEdges`
    if len(polytopes) == 1:
        return firsts[:, -1], sizes[:, -1], polytopes[0].edges, polytopes[0].half_edges
    numbered = list(zip(polytopes, firsts, strict=True))
    edges = np.concatenate([each.edges + first[-1] for each, first in numbered])
    half_edges = np.hstack([np.array(each.half_edges) + first[:, None] for each, first in numbered])
    return firsts[:, -1], sizes[:, -1], edges, HalfEdges(*half_edges)


def _welded(section: CrossSection, ids: Indices) -> CrossSection:
    """The section with points of the same id merged, less the segments and sides that then vanish."""
    _, first, renumbered = np.unique(ids, return_index=True, return_inverse=True)
    segments = renumbered[section.segments]
    long = segments[:, 0] != segments[:, 1]
    segments, cells = segments[long], section.cells[long]
    wide = np.bincount(cells)[cells] >= 3
    return CrossSection(section.points[first], segments[wide], cells[wide])
