"""A shape on show in the lab, and its slices.

A *pose* is the rotation that the shape has been given, and its size tells the dimension. The cut lies across
the last axis: the hyperplane w = offset, or for a 3D shape the plane z = offset. A 3D shape is kept as a
prism of thickness 1, on the axes x, y, thickness and z, so that the same code cuts both kinds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.errors import BadInputError
from game.space.axes import Axis, Matrix, Vector
from game.space.cuts import EMPTY_SECTION, CrossSection, cut
from game.space.first_parts import first_direction, perpendicular
from game.space.polytopes import Indices, Polytope
from game.space.section_names import graze_name, non_convex_name, polygon_name, solid_name
from game.space.turns import rotation_leading_with
from game.space.winding import oriented

SHAPE_AXES = {3: [0, 1, 3], 4: [0, 1, 2, 3]}


def normalised(vectors: Matrix) -> Matrix:
    return vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors)), 1e-300)[..., None]


@dataclass(frozen=True, eq=False)
class SmoothSurface:
    """What is true of the smooth shape that a polytope of many cells stands for."""

    lines: Matrix  # the ends of short segments, which are drawn in place of its edges
    round_axes: tuple[tuple[int, ...], ...]  # it is round in each of these groups of axes
    first_directions: Mapping[str, tuple[float, ...]]
    hypervolume: float | None = None
    hole: float = 0.0  # for a torus, the radius of the circle in xy that runs through it

    def normals(self, points: Matrix, cell_normals: Matrix) -> Matrix:
        """The true normals at these points, given those of their cells."""
        if self.hole:
            points = points - self.hole * normalised(points * (np.arange(points.shape[-1]) < 2))
        same_group = np.zeros((points.shape[-1],) * 2)
        for axes in self.round_axes:
            same_group[np.ix_(axes, axes)] = 1
        return normalised(points * (cell_normals**2 @ same_group > 1e-6))


@dataclass(frozen=True, eq=False)
class LabShape:
    title: str
    polytope: Polytope  # round the origin
    dimension: int = 4
    curved: SmoothSurface | None = None
    key: str = ""  # its name in the catalogue
    middle: Vector = field(default_factory=lambda: np.zeros(4))  # where its file had it

    @classmethod
    def of(cls, title: str, polytope: Polytope) -> "LabShape":
        """A shape from a file. The slow work is done here, so that the first frame is not held up."""
        middle = polytope.vertices.mean(axis=0)
        centred = oriented(Polytope(polytope.vertices - middle, polytope.faces, polytope.cells))
        _ = centred.half_edges, centred.convex
        return cls(title, centred, middle=middle)

    @property
    def hidden_axis(self) -> Axis:
        """The axis along which the cut slides."""
        return Axis(self.dimension - 1)

    @cached_property
    def vertices(self) -> Matrix:
        return self.polytope.vertices[:, SHAPE_AXES[self.dimension]]

    @cached_property
    def normals(self) -> Matrix:
        """The normals of the cells, or of a 3D shape's faces."""
        return self.polytope.normals[:, SHAPE_AXES[self.dimension]]

    @cached_property
    def radius(self) -> float:
        return float(np.linalg.norm(self.vertices, axis=1).max()) or 1.0

    @cached_property
    def counts(self) -> dict[str, int]:
        whole = self.polytope
        if self.dimension == 4:
            parts = len(whole.vertices), len(whole.edges), len(whole.faces), len(whole.cells)
            return dict(zip(("vertices", "edges", "faces", "cells"), parts, strict=True))
        vertices, faces = len(whole.vertices) // 2, len(whole.cells) - 2
        return {"vertices": vertices, "edges": (len(whole.edges) - vertices) // 2, "faces": faces}

    @property
    def hypervolume(self) -> float | None:
        if self.curved:
            return self.curved.hypervolume
        return self.polytope.measures.hypervolume if self.polytope.convex else None

    @cached_property
    def first_directions(self) -> dict[str, Vector]:
        """For each kind of part, the direction in which one of them lies square to the cut."""
        if self.curved:
            return {
                name: normalised(np.array(direction, float))
                for name, direction in self.curved.first_directions.items()
            }
        half_edges = self.polytope.half_edges
        cell = int(self.normals[:, -1].argmin())
        half_edge = int(np.flatnonzero(half_edges.cell == cell)[self._lowest_half_edge(cell)])
        face = int(half_edges.face[half_edge])
        ends = [int(half_edges.tail[half_edge]), int(half_edges.head[half_edge])]
        vertex = min(ends, key=lambda end: self.vertices[end].sum())
        if self.dimension == 3:
            edge = self.vertices[ends]
            return {
                "face": self.normals[cell],
                "edge": normalised(perpendicular(edge[0], edge, 1)),
                "vertex": normalised(self.vertices[vertex]),
            }
        parts = (
            ("cell", 3, cell),
            ("face", 2, face),
            ("edge", 1, int(half_edges.edge[half_edge])),
            ("vertex", 0, vertex),
        )
        return {name: first_direction(self.polytope, span, part) for name, span, part in parts}

    def first_pose(self, part: str | None) -> Matrix:
        """The pose in which that kind of part meets the cut first. With none, the shape is not turned."""
        if part is None:
            return np.eye(self.dimension)
        if not self.first_directions:
            raise BadInputError(f"{self.title}: it is the same from every side, so no part can come first.")
        if part not in self.first_directions:
            *others, last = self.first_directions
            why = "it is curved, and " if self.curved else ""
            raise BadInputError(
                f"{self.title}: {why}'{part}' cannot come first. Choose {', '.join(others)} or {last}."
            )
        return rotation_leading_with(self.first_directions[part])

    def offset_range(self, pose: Matrix) -> tuple[float, float]:
        """The first and the last offset at which the cut meets it."""
        heights = self.vertices @ pose[-1]
        return float(heights.min()), float(heights.max())

    def placed_range(self, pose: Matrix) -> tuple[float, float]:
        """`offset_range` for the shape where its file had it, without the last digits, which are rounding."""
        low, high = (float(f"{end + self.middle_offset(pose):.13g}") for end in self.offset_range(pose))
        return low, high

    def placed_slice(self, pose: Matrix, offset: float) -> "Slice":
        """The slice of the shape where its file had it, turned about the file's origin."""
        return self.slice(pose, offset - self.middle_offset(pose))

    def middle_offset(self, pose: Matrix) -> float:
        return float(pose[-1] @ self.middle[: self.dimension])

    def slice(self, pose: Matrix, offset: float) -> "Slice":
        frame = np.eye(4)
        own = SHAPE_AXES[self.dimension]
        frame[np.ix_(own, own)] = pose
        return Slice(self, pose, offset, cut(self.polytope, frame, np.array([0, 0, 0, -offset])))

    def _lowest_half_edge(self, cell: int) -> int:
        """The cell's half-edge whose face and edge lie most toward the minus end of every axis."""
        half_edges = self.polytope.half_edges
        own = half_edges.cell == cell
        tails, heads = self.vertices[half_edges.tail[own]], self.vertices[half_edges.head[own]]
        faces = self.polytope.face_centres[half_edges.face[own]][:, SHAPE_AXES[self.dimension]]
        height = (tails + heads + 4 * faces) @ np.arange(1, self.dimension + 1)
        return int(np.where((tails == heads).all(axis=1), np.inf, height).argmin())


class BallShape(LabShape):
    """A ball or a hypersphere of radius 1. Every section is the central one, shrunk."""

    @cached_property
    def _central(self) -> CrossSection:
        return super().slice(np.eye(self.dimension), 0).section

    @cached_property
    def radius(self) -> float:
        return 1.0

    def offset_range(self, pose: Matrix) -> tuple[float, float]:
        return -1.0, 1.0

    def slice(self, pose: Matrix, offset: float) -> "Slice":
        if abs(offset) >= 1:
            return Slice(self, pose, offset, EMPTY_SECTION)
        shrunk = np.where(np.arange(3) < self.dimension - 1, (1 - offset**2) ** 0.5, 1)
        central = self._central
        return Slice(
            self, pose, offset, CrossSection(central.points * shrunk, central.segments, central.cells)
        )


@dataclass(frozen=True, eq=False)
class Slice:
    specimen: LabShape
    pose: Matrix
    offset: float
    section: CrossSection

    @property
    def placed_offset(self) -> float:
        return self.offset + self.specimen.middle_offset(self.pose)

    @cached_property
    def sides(self) -> int:
        return len(np.unique(self.section.cells)) if self.specimen.dimension == 4 else len(self.outline[0])

    @property
    def degenerate(self) -> bool:
        """Whether the cut misses the shape, or only touches it."""
        return self.sides < self.specimen.dimension

    @cached_property
    def outline(self) -> tuple[Matrix, Indices]:
        """A 3D shape's section: the two ends of each side, and the face that it is cut from."""
        ends = self.section.points[self.section.segments]
        cells = self.section.cells
        kept = (ends[..., 2] > 0).all(axis=1) & (cells < len(self.specimen.polytope.cells) - 2)
        return ends[kept, :, :2], cells[kept]

    @property
    def size(self) -> float | None:
        """The volume or the area. A star overlaps itself, and has none that all would agree on."""
        if self.degenerate:
            return 0.0
        if isinstance(self.specimen, BallShape):
            square = 1 - self.offset**2
            return np.pi * (square if self.specimen.dimension == 3 else 4 / 3 * square**1.5)
        known = self.specimen.curved or self.specimen.polytope.convex
        return self.section.volume if known else None

    @cached_property
    def name(self) -> str:
        flat = self.specimen.dimension == 3
        if self.degenerate:
            return graze_name(len(self.section.points) // (2 if flat else 1))
        if isinstance(self.specimen, BallShape):
            return "a disc" if flat else "a ball"
        if self.specimen.curved:
            return "a flat shape" if flat else "a solid"
        if flat:
            return polygon_name(self.outline[0])
        return solid_name(self.section) if self.specimen.polytope.convex else non_convex_name(self.section)

    def embedded(self, points: Matrix) -> Matrix:
        """The points, taken from the cut's coordinates to those of the space round it."""
        return np.insert(points, points.shape[-1], self.offset, axis=-1)

    def local_normals(self, points: Matrix, cells: Indices) -> Matrix:
        """The shape's normals, in its own axes, at a row of points of the section on each of these cells."""
        specimen = self.specimen
        cell_normals = np.broadcast_to(specimen.normals[cells, None], (*points.shape[:2], specimen.dimension))
        if not specimen.curved:
            return cell_normals
        own = self.embedded(points) @ self.pose
        return specimen.curved.normals(own, own if isinstance(specimen, BallShape) else cell_normals)
