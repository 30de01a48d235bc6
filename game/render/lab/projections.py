"""Drawing the whole shape, with the section lit inside it."""

from dataclasses import replace

import numpy as np

from game.lab.perspective import EYE_4D, in_perspective
from game.lab.specimens import LabShape, Slice, normalised
from game.render.lab.drawing import (
    GOLD,
    HAZE,
    LIGHT,
    SIDE_VIEW,
    VIEW,
    WHITE,
    WIRE_RADIUS,
    Facets,
    LabDrawing,
    Wires,
    direction_colours,
    facets,
    lerp,
    polygon_edges,
    wires,
)
from game.render.lab.sections import FEW_SIDES, degenerate_wires, section_mesh, surface_mesh, triangulated
from game.render.palette import Palette
from game.space.axes import Matrix, Vector
from game.space.cuts import CrossSection
from game.space.polytopes import group_sums
from game.space.products import polygon

FEW_EDGES = 130  # up to here every edge can be followed, so hidden ones are dimmed less
MANY_EDGES = 4000  # beyond this, hidden ones are left out
MAX_PLANE_LEVEL = 2.0  # in radii: a cutting plane that is farther off is drawn here
AMBER = np.array([1.0, 0.76, 0.28])
DISC = polygon(72, 1)


def projection_drawing(found: Slice, palette: Palette) -> LabDrawing:
    return _projection(found, palette) if found.specimen.dimension == 4 else _cut_open(found, palette)


def wire_frame_drawing(found: Slice, palette: Palette) -> LabDrawing:
    """A 4D shape in perspective along w, with no section. Cells that face away from the 4D eye are dimmed."""
    specimen, pose = found.specimen, found.pose
    eye = -EYE_4D * specimen.radius * pose[3]  # in the shape's own axes
    own, facing, colours = _edges(specimen, eye, palette)
    count = len(own)
    if count > MANY_EDGES:
        own, facing, colours = own[facing > 0], facing[facing > 0], colours[facing > 0]
    posed = own @ (pose.T / specimen.radius)
    ends = in_perspective(posed, EYE_4D)
    nearness = np.clip(0.55 - 0.5 * ends @ VIEW[2], 0, 1)
    dim = 0.75 if count <= FEW_EDGES else 0.3
    opacity = lerp(np.array(dim), np.array(1.0), facing[:, None]) * (0.35 + 0.65 * nearness)
    radii = (
        WIRE_RADIUS
        * np.clip(16 / count**0.5, 0.45 if count > MANY_EDGES else 0.7, 1.6)
        * (EYE_4D / (EYE_4D + posed[..., 3])) ** 1.3
    )
    lines = wires(
        ends, lerp(HAZE, lerp(colours, WHITE, 0.35), 0.25 + 0.75 * facing[:, None, None]), opacity, radii
    )
    return LabDrawing(radius=1.17, wires=(lines,), glass=_glass_cells(found, eye, palette))


def _projection(found: Slice, palette: Palette) -> LabDrawing:
    specimen = found.specimen
    drawing = wire_frame_drawing(found, palette)
    (lines,) = drawing.wires
    scale = EYE_4D / (EYE_4D + max(found.offset / specimen.radius, -1)) / specimen.radius
    if found.degenerate:
        return replace(drawing, wires=(lines, degenerate_wires(found, scale)))
    shell = section_mesh(found, palette, scale, gold=True)
    light = 0.5 + 0.5 * shell.facets.normals @ (VIEW.T @ LIGHT)
    body = facets(
        shell.facets.corners, AMBER, (0.1 + 0.42 * light**2) * (1 if len(lines.ends) <= FEW_EDGES else 0.7)
    )
    few = found.sides <= FEW_SIDES
    back = wires(shell.back_edges.ends, GOLD, 0.35)
    front = wires(shell.edges.ends, GOLD, 0.95, shell.edges.radii * (1.3 if few else 1.1))
    return replace(
        drawing, glass=(*drawing.glass, body), wires=(lines, front, back) if few else (lines, front)
    )


def _edges(specimen: LabShape, eye: Vector, palette: Palette) -> tuple[Matrix, Vector, Matrix]:
    """The edges' ends, how plainly the 4D eye sees each (0 to 1), and the colours of their cells."""
    if specimen.curved:
        own = specimen.curved.lines
        normals = specimen.curved.normals(own, own)
        return own, _facing(normals[:, 0], own[:, 0], eye), direction_colours(normals, palette, smooth=True)
    whole = specimen.polytope
    half_edges = whole.half_edges
    count = len(whole.edges)
    cells = _facing(specimen.normals, whole.cell_centres, eye)
    seen = np.flatnonzero(cells.take(half_edges.cell))
    edge, cell = half_edges.edge.take(seen), half_edges.cell.take(seen)
    weights = np.bincount(edge, cells[cell], count)
    tones = direction_colours(specimen.normals, palette) * cells[:, None]
    colours = group_sums(edge, tones.take(cell, axis=0), count) / np.maximum(weights, 1e-9)[:, None]
    return specimen.vertices[whole.edges], np.minimum(weights / 2, 1), colours[:, None]


def _facing(normals: Matrix, points: Matrix, eye: Vector) -> Vector:
    """Whether each normal faces the eye, fading from 0 to 1 over a few degrees so that nothing flickers."""
    return np.clip(6 * np.vecdot(normals, normalised(eye - points)) + 0.3, 0, 1)


def _glass_cells(found: Slice, eye: Vector, palette: Palette) -> tuple[Facets, ...]:
    """The cells that the 4D eye sees, as tinted glass."""
    specimen, whole = found.specimen, found.specimen.polytope
    if specimen.curved or len(whole.edges) > FEW_EDGES:
        return ()
    half_edges = whole.half_edges
    facing = _facing(specimen.normals, whole.cell_centres, eye)
    seen = facing[half_edges.cell] > 0
    own = np.stack(
        [
            whole.face_centres[half_edges.face],
            whole.vertices[half_edges.tail],
            whole.vertices[half_edges.head],
        ],
        axis=1,
    )
    corners = in_perspective(own[seen] @ found.pose.T / specimen.radius, EYE_4D)
    cells = half_edges.cell[seen, None]
    return (facets(corners, direction_colours(specimen.normals, palette)[cells], 0.075 * facing[cells]),)


def _cut_open(found: Slice, palette: Palette) -> LabDrawing:
    """A 3D shape: solid beyond the plane, and an outline before it."""
    specimen, whole = found.specimen, found.specimen.polytope
    scale = 1 / specimen.radius
    sides = specimen.counts["faces"]
    level = min(max(found.offset * scale, -MAX_PLANE_LEVEL), MAX_PLANE_LEVEL)
    end = whole.half_edges.cell == len(whole.cells) - 1
    segments = np.column_stack([whole.half_edges.tail[end], whole.half_edges.head[end]])
    cells = whole.half_edges.face[end] - sides
    solid = CrossSection(specimen.vertices @ found.pose.T, segments, cells)
    if solid.volume < 0:
        solid = CrossSection(solid.points, segments[:, ::-1], cells)
    own = None
    lines = solid.points[segments[segments[:, 0] < segments[:, 1]]]
    if specimen.curved:
        own = specimen.curved.normals(solid.triangles @ found.pose, specimen.normals[cells, None])
        lines = specimen.curved.lines @ found.pose.T
    shell = surface_mesh(specimen, solid, own, found.pose, palette, scale, SIDE_VIEW)
    before = _clipped(
        wires(lines * scale, lerp(HAZE, WHITE, 0.5), 0.4 if specimen.curved else 0.8), level, -1
    )

    disc = np.insert(DISC * max(1.2**2 - 0.7 * level**2, 0.1) ** 0.5, 2, level - 1e-4, axis=1)
    rim = polygon_edges(disc)
    sheet = facets(np.insert(rim, 0, (0, 0, level - 1e-4), axis=1), GOLD, (0.16, 0.05, 0.05))
    drawn = [before, _clipped(shell.edges, level, 1), wires(rim, GOLD, 0.5)]
    solids = [shell.facets]
    if not found.degenerate:
        outline = found.outline[0] * scale
        solids.append(facets(np.insert(triangulated(outline), 2, level, axis=2), GOLD, normals=(0, 0.3, -1)))
        drawn.append(
            wires(np.insert(outline, 2, level, axis=2), lerp(GOLD, WHITE, 0.5), radii=2 * WIRE_RADIUS)
        )
    return LabDrawing(SIDE_VIEW, 1.25, tuple(solids), glass=(sheet,), wires=tuple(drawn), cut_at=level - 1e-5)


def _clipped(lines: Wires, level: float, direction: int) -> Wires:
    """The parts that lie past z = level, going that way."""
    heights = direction * (lines.ends[..., 2] - level)
    kept = heights.max(axis=1) > 0
    ends, heights = lines.ends[kept], heights[kept]
    short = np.minimum(heights, 0)
    fraction = short / np.minimum(short - heights[:, ::-1], -1e-12)
    return Wires(lerp(ends, ends[:, ::-1], fraction[..., None]), lines.colours[kept], lines.radii[kept])
