"""Casting a layer's rays at things: capsules, balls and convex polytopes."""

import math
from typing import NamedTuple

from game.jit import Array, inlined, inner
from game.render.eye.kernels.layer import Layer, Lens, from_middle

NEAREST_CELLS = 0.2  # ahead of the eye


class Things(NamedTuple):
    """Places are as the level eye sees them. A polytope lies within its capsule, which is a ball."""

    starts: Array
    ends: Array
    radii: Array
    first_planes: Array  # one more than there are things; those with no planes are round
    planes: Array  # a normal and an offset, for each cell
    plane_tones: Array
    tones: Array


@inlined
def _span(things: Things, number: int, axis: int, radius: float) -> tuple[float, float]:
    """The least and the most that a ray which meets it may go along an axis, as it goes 1 forward."""
    start, end = things.starts[number], things.ends[number]
    near, far = max(min(start[2], end[2]) - radius, NEAREST_CELLS), max(start[2], end[2]) + radius
    low, high = min(start[axis], end[axis]) - radius, max(start[axis], end[axis]) + radius
    return min(low / near, low / far), max(high / near, high / far)


@inlined
def _indices(low: float, high: float, pitch: float, count: int) -> tuple[int, int]:
    return max(math.ceil(low / pitch + count / 2 - 0.5), 0), min(
        math.ceil(high / pitch + count / 2 - 0.5), count
    )


@inlined
def _meet_capsule(a: Array, b: Array, radius: float, x: float, y: float, w: float) -> tuple[float, float]:
    """The depth of the ray's entry into the ball of the capsule that it passes nearest, and how it is lit."""
    ex, ey, ez, ew = b[0] - a[0], b[1] - a[1], b[2] - a[2], b[3] - a[3]
    per_square = 1 / (x * x + y * y + 1 + w * w)
    passing = (a[0] * x + a[1] * y + a[2] + a[3] * w) * per_square
    slant = ex * x + ey * y + ez + ew * w
    lead = a[0] * ex + a[1] * ey + a[2] * ez + a[3] * ew - passing * slant
    along = min(
        max(-lead / (ex * ex + ey * ey + ez * ez + ew * ew - slant * slant * per_square + 1e-12), 0), 1
    )
    depth = passing + along * slant * per_square
    dx, dy = depth * x - a[0] - along * ex, depth * y - a[1] - along * ey
    dz, dw = depth - a[2] - along * ez, depth * w - a[3] - along * ew
    chord = radius * radius - dx * dx - dy * dy - dz * dz - dw * dw
    return depth - math.sqrt(chord * per_square) if chord > 0 else -1.0, 0.95 + 0.25 * dy / radius


@inlined
def _meet_planes(planes: Array, first: int, end: int, x: float, y: float, w: float) -> tuple[float, int]:
    """The depth at which a ray enters them all, or -1; and the last that it enters."""
    near, far, met = -1.0, 1e9, first
    for number in range(first, end):
        slope = planes[number, 0] * x + planes[number, 1] * y + planes[number, 2] + planes[number, 3] * w
        depth = planes[number, 4] / (slope if slope else 1e-30)
        if slope >= 0:
            far = min(far, depth)
        elif depth > near:
            near, met = depth, number
        if near >= far:
            return -1.0, met
    return near, met


@inner
def cast_at_things(things: Things, lens: Lens, ana: float, layer: Layer) -> None:
    """A small thing would fall between two layers, so its rays lean toward it by up to half their gap."""
    width, rows = layer.depths.shape
    for number in range(len(things.radii)):
        start, end = things.starts[number], things.ends[number]
        ahead = max(0.5 * (start[2] + end[2]), NEAREST_CELLS)
        radius = max(things.radii[number], 0.7 * lens.pitch * ahead)
        w = min(
            max(0.5 * (start[3] + end[3]) / ahead, ana - lens.layer_pitch / 2), ana + lens.layer_pitch / 2
        )
        low, high = _span(things, number, 3, radius)
        if max(start[2], end[2]) + radius <= NEAREST_CELLS or not low <= w <= high:
            continue
        first_plane, end_plane = things.first_planes[number], things.first_planes[number + 1]
        low, high = _span(things, number, 0, radius)
        left, right = _indices(low, high, lens.pitch, width)
        low, high = _span(things, number, 1, radius)
        bottom, top = _indices(low - lens.rise, high - lens.rise, lens.pitch, rows)
        for column in range(left, right):
            for row in range(bottom, top):
                x, y = (
                    lens.pitch * from_middle(column, width),
                    lens.rise + lens.pitch * from_middle(row, rows),
                )
                if first_plane < end_plane:
                    depth, plane = _meet_planes(things.planes, first_plane, end_plane, x, y, w)
                    tone, shade = things.plane_tones[plane], 0.9 + 0.2 * things.planes[plane, 1]
                else:
                    depth, shade = _meet_capsule(start, end, radius, x, y, w)
                    tone, plane = things.tones[number], -1
                if NEAREST_CELLS < depth < layer.depths[column, row]:
                    layer.depths[column, row] = depth
                    layer.tones[column, row] = tone
                    layer.surfaces[column, row] = (1 << 30) + plane
                    layer.shades[column, row] = shade
