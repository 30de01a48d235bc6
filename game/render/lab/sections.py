"""Drawing a section: a solid with each side in its cell's colour, or for a 3D shape a flat figure."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.lab.specimens import LabShape, Slice, normalised
from game.render.lab.drawing import (
    EYE_DISTANCE,
    FACE_ON,
    GOLD,
    HAZE,
    VIEW,
    WHITE,
    WIRE_RADIUS,
    Facets,
    LabDrawing,
    Label,
    Wires,
    direction_colours,
    facets,
    lerp,
    wires,
)
from game.render.palette import Palette
from game.space.axes import Face, Matrix
from game.space.cuts import CrossSection
from game.space.polytopes import Indices, group_sums
from game.space.surfaces import surface

CREASE_COSINE = 0.8  # cells of a curved shape meet in an edge if the cosine between them is less
MAX_EAR_CLIPPED_SEGMENTS = 400  # segments of a section that is not convex, beyond which fans must do
FEW_SIDES = 30  # up to here, edges at the back are a help and not a clutter


class SurfaceMesh(NamedTuple):
    facets: Facets
    edges: Wires
    back_edges: Wires
    labels: Callable[[], tuple[Label, ...]]


def section_drawing(found: Slice, palette: Palette, gold: bool = False) -> LabDrawing:
    """The section alone. With `gold`, no colour or label tells which cells it is cut from."""
    scale = 1 / found.specimen.radius
    if found.degenerate:
        return LabDrawing(
            VIEW if found.specimen.dimension == 4 else FACE_ON, wires=(degenerate_wires(found, scale),)
        )
    if found.specimen.dimension == 3:
        return _flat(found, palette, gold)
    shell = section_mesh(found, palette, scale, gold)
    hidden_wires = (shell.back_edges,) if found.sides <= FEW_SIDES else ()
    return LabDrawing(
        solids=(shell.facets,),
        wires=(shell.edges,),
        hidden_wires=hidden_wires,
        labels=() if gold else shell.labels(),
    )


def section_thumbnail(found: Slice, palette: Palette) -> LabDrawing:
    """The section for a small tile: with bold edges, and no labels or hidden edges."""
    if found.degenerate or found.specimen.dimension == 3:
        drawing = section_drawing(found, palette)
    else:
        shell = section_mesh(found, palette, 1 / found.specimen.radius)
        drawing = LabDrawing(solids=(shell.facets,), wires=(shell.edges,))
    return replace(
        drawing, labels=(), wires=tuple(part._replace(radii=2.2 * part.radii) for part in drawing.wires)
    )


def with_outline_of(drawing: LabDrawing, other: LabDrawing) -> LabDrawing:
    """Another section's edges laid over this one, to compare the two."""
    traced = tuple(wires(part.ends, GOLD, 1.0, 1.7 * WIRE_RADIUS) for part in other.wires)
    return replace(drawing, hidden_wires=traced, labels=())


def degenerate_wires(found: Slice, scale: float) -> Wires:
    """The point, the edge or the face that the cut only touches."""
    points = found.section.points * scale * (1, 1, found.specimen.dimension == 4)
    ends = points[found.section.segments] if len(points) > 2 else np.stack([points, points[::-1]], axis=1)
    return wires(ends, GOLD, radii=3 * WIRE_RADIUS)


def section_mesh(found: Slice, palette: Palette, scale: float, gold: bool = False) -> SurfaceMesh:
    section, specimen = found.section, found.specimen
    own = found.local_normals(section.triangles, section.cells) if specimen.curved else None
    colours = None if gold else palette
    return surface_mesh(specimen, section, own, found.pose[:3], colours, scale, VIEW)


def surface_mesh(
    specimen: LabShape,
    solid: CrossSection,
    own_normals: Matrix | None,
    to_seen: Matrix,
    palette: Palette | None,
    scale: float,
    view: Matrix,
) -> SurfaceMesh:
    """A solid's facets and edges. A curved shape gives a normal for each corner, which `to_seen` turns."""
    corners = solid.triangles * scale
    cells = solid.cells
    spans = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas = group_sums(cells, spans, len(specimen.normals))
    normals = normalised(areas[cells])
    front = np.vecdot(normals, -EYE_DISTANCE * view[2] - corners[:, 0]) > 0
    own = specimen.normals[cells, None] if own_normals is None else own_normals
    colours = (
        direction_colours(own, palette, bool(specimen.curved))
        if palette
        else np.broadcast_to(0.92 * GOLD, (len(cells), 1, 3))
    )
    if own_normals is not None:
        shown = facets(corners[front], colours[front], normals=normalised(own_normals[front] @ to_seen.T))
    elif specimen.polytope.convex:
        shown = facets(corners[front], colours[front], normals=normals[front, None])
    else:
        normals = np.where(front[:, None], normals, -normals)
        uneven = len(cells) <= MAX_EAR_CLIPPED_SEGMENTS and (np.vecdot(spans, areas[cells]) < 0).any()
        triangles, rows = _ear_clipped(solid, scale) if uneven else (corners, np.arange(len(cells)))
        shown = facets(triangles, colours[rows], normals=normals[rows, None])
        front = np.ones_like(front)

    a, b = _neighbours(solid)
    seen = front[a] | front[b]
    sharp = np.ones(len(a), bool)
    if specimen.curved:
        sharp = np.abs(np.vecdot(specimen.normals[cells[a]], specimen.normals[cells[b]])) < CREASE_COSINE
    # A smooth outline is traced too, in its own colour, since triangles have jagged edges and wires do not.
    drawn, hidden = (sharp & seen) | (front[a] != front[b]), sharp & ~seen
    near = np.where(front[a], a, b)[drawn]
    tones = lerp(colours[near, -1:], WHITE, np.where(sharp[drawn], 0.62, 0.1)[:, None, None])
    tones = tones if palette else 0.6 * colours[near, -1:]
    thickness = WIRE_RADIUS * np.clip(14 / len(a) ** 0.5, 0.5, 1.3)
    edges = wires(corners[near, 1:], tones, radii=thickness)
    back_edges = wires(corners[a[hidden], 1:], 0.1 * WHITE, 0.16)
    return SurfaceMesh(
        shown, edges, back_edges, lambda: _face_labels(specimen, corners[front], cells[front], areas, view)
    )


def _ear_clipped(solid: CrossSection, scale: float) -> tuple[Matrix, Indices]:
    """Triangles that keep within sides that have notches, each with a row of `solid` from the same cell."""
    mesh = surface(solid)
    return mesh.points[mesh.triangles] * scale, np.searchsorted(solid.cells, mesh.cells)


def _neighbours(solid: CrossSection) -> tuple[Indices, Indices]:
    """For each edge, the two segments that run along it."""
    tail, head = solid.segments.T
    keys = np.minimum(tail, head) * len(solid.points) + np.maximum(tail, head)
    order = keys.argsort()
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return order[firsts], order[np.append(firsts[1:], len(order)) - 1]


def _direction(specimen: LabShape, cell: int) -> Face | None:
    """The direction that a cell faces, if the shape is a box."""
    normal = specimen.normals[cell]
    if len(specimen.normals) != 8 or np.abs(specimen.normals).sum() > 8 + 1e-6:
        return None
    return Face.of(int(np.abs(normal).argmax()), normal.sum())


def _face_labels(
    specimen: LabShape, corners: Matrix, cells: Indices, areas: Matrix, view: Matrix
) -> tuple[Label, ...]:
    labels = []
    for cell in set(cells.tolist()) if len(specimen.normals) == 8 else ():
        if (face := _direction(specimen, cell)) is not None:
            side = corners[cells == cell]
            seen = abs(areas[cell] @ normalised(EYE_DISTANCE * view[2] + side[0, 0])) / 2
            length = 2 * np.linalg.norm((side[:, 1] - side[0, 0]) @ view[:2].T, axis=1).max()
            labels.append(Label(str(face), side[0, 0], float(seen / max(length, 1e-9))))
    return tuple(labels)


def triangulated(outline: Matrix) -> Matrix:
    """Triangles that fill a flat figure, which may have holes: a row of trapezia between each two heights."""
    levels = np.unique(outline[..., 1].round(9))
    low, high = levels[:-1, None], levels[1:, None]
    (x0, y0), (x1, y1) = outline.transpose(1, 2, 0)
    crossed = (np.minimum(y0, y1) < (low + high) / 2) & ((low + high) / 2 < np.maximum(y0, y1))
    row, side = crossed.nonzero()
    ys = np.hstack([low[row], high[row]])
    xs = x0[side, None] + (ys - y0[side, None]) * ((x1 - x0)[side] / (y1 - y0)[side])[:, None]
    order = np.lexsort((xs.sum(axis=1), row))[: len(row) // 2 * 2]
    trapezia = np.stack([xs[order], ys[order]], axis=-1).reshape(-1, 4, 2)
    return trapezia[:, [0, 1, 2, 2, 1, 3]].reshape(-1, 3, 2)


def _flat(found: Slice, palette: Palette, gold: bool) -> LabDrawing:
    (outline, cells), specimen = found.outline, found.specimen
    colours = GOLD if gold else direction_colours(found.local_normals(outline, cells), palette, True)
    ends = np.insert(outline / specimen.radius, 2, 0, axis=2)
    inside = np.insert(triangulated(ends[..., :2]), 2, 0, axis=2)
    labels = []
    for (a, b), cell in zip(ends, cells.tolist(), strict=True) if len(cells) <= 6 and not gold else ():
        if (face := _direction(specimen, cell)) is not None:
            beside = (a + b) / 2 + 0.13 * normalised(found.pose @ specimen.normals[cell] * (1, 1, 0))
            labels.append(
                Label(str(face), beside, float(np.linalg.norm(b - a)), np.array(palette.faces[face][:3]))
            )
    glass = facets(inside, 0.8 * GOLD) if gold else facets(inside, HAZE, 0.17)
    edges = wires(ends, colours, radii=5 * WIRE_RADIUS)
    return LabDrawing(FACE_ON, 1.12, glass=(glass,), wires=(edges,), labels=tuple(labels))
