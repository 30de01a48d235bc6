"""The points at which two parts touch, or soon may."""

import math

from game.jit import Record, inner
from game.physics.distance import plane, vertex
from game.physics.hulls import Hulls
from game.physics.kernels import ZERO, Vec, along, dot, length, minus, put, times, to_local, vec
from game.physics.records import MAX_CANDIDATES, MAX_POINTS

FACING = 0.1  # the least cosine between a cell's normal and the contact's; onto a steeper cell, points smear
SAME_POINT = 2e-3  # cells
OVERHANG = 1e-5  # cells that a point may lie outside a cell, so that equal cells keep their shared corners
STRAY_COST = 10.0  # cosine for each cell of distance: a cell must hold the nearest point, or very nearly


@inner
def _facing_cell(part: Record, hulls: Hulls, direction: Vec, point: Vec) -> int:
    """Of the cells that hold `point`, the one whose normal is most along `direction`."""
    direction, point = to_local(part.axes, direction), to_local(part.axes, minus(point, vec(part.at)))
    best, chosen = -math.inf, part.first_cell
    for index in range(part.first_cell, part.end_cell):
        cell = hulls.cells[index]
        stretch = part.size[0 if part.first_vertex else index // 2]
        score = (
            dot(vec(cell.normal), along(direction, point, STRAY_COST)) - STRAY_COST * cell.offset * stretch
        )
        if score > best:
            best, chosen = score, index
    return chosen


@inner
def add_candidate(work: Record, on_a: Vec, gap: float) -> None:
    if work.found < MAX_CANDIDATES:
        put(work.candidates[work.found], on_a)
        work.gaps[work.found] = gap
        work.found += 1


@inner
def _cast_edges(
    source: Record,
    cell: Record,
    target: Record,
    onto: Record,
    hulls: Hulls,
    work: Record,
    direction: Vec,
    within: float,
) -> None:
    """Cast a cell's edges along `direction` onto another cell. The ends of what lands are candidates."""
    normal, offset = plane(target, onto)
    slope = dot(normal, direction)
    if slope > -FACING:
        return
    for edge in range(cell.first_edge, cell.first_neighbour):
        tail = vertex(source, vec(hulls.vertices[hulls.pairs[edge, 0]]))
        head = vertex(source, vec(hulls.vertices[hulls.pairs[edge, 1]]))
        tail_gap, head_gap = (offset - dot(normal, tail)) / slope, (offset - dot(normal, head)) / slope
        if min(tail_gap, head_gap) > within:
            continue
        tail_lands = to_local(target.axes, minus(along(tail, direction, tail_gap), vec(target.at)))
        head_lands = to_local(target.axes, minus(along(head, direction, head_gap), vec(target.at)))
        first, last = 0.0, 1.0
        for row in range(onto.first_neighbour, onto.end):
            index = hulls.pairs[row, 0]
            fence = hulls.cells[index]
            limit = fence.offset * target.size[0 if target.first_vertex else index // 2] + OVERHANG
            tail_out = dot(vec(fence.normal), tail_lands) - limit
            head_out = dot(vec(fence.normal), head_lands) - limit
            if tail_out > 0 and head_out > 0:
                last = -1.0
                break
            if tail_out > 0:
                first = max(first, tail_out / (tail_out - head_out))
            elif head_out > 0:
                last = min(last, tail_out / (tail_out - head_out))
        if first <= last:
            for share in (first, last):
                gap = tail_gap + share * (head_gap - tail_gap)
                if gap <= within:
                    add_candidate(work, along(tail, minus(head, tail), share), gap)


@inner
def clip_cells(
    a: Record, b: Record, hulls: Hulls, work: Record, normal: Vec, on_a: Vec, on_b: Vec, within: float
) -> None:
    """Add the corners of the overlap of the two cells that face each other, as seen along the normal."""
    back = times(normal, -1.0)
    cell_a = hulls.cells[_facing_cell(a, hulls, normal, on_a)]
    cell_b = hulls.cells[_facing_cell(b, hulls, back, on_b)]
    _cast_edges(a, cell_a, b, cell_b, hulls, work, normal, within)
    from_a = work.found
    _cast_edges(b, cell_b, a, cell_a, hulls, work, back, within)
    for k in range(from_a, work.found):
        put(work.candidates[k], along(vec(work.candidates[k]), back, work.gaps[k]))


@inner
def choose_points(contact: Record, work: Record, centre_a: Vec, centre_b: Vec) -> None:
    """Keep the deepest candidate, and then always the one farthest from those kept."""
    chosen = 0
    for k in range(work.found):
        work.spacing[k] = math.inf
        if work.gaps[k] < work.gaps[chosen]:
            chosen = k
    contact.count = 0
    while contact.count < MAX_POINTS and work.spacing[chosen] > SAME_POINT:
        row, point, gap = contact.count, vec(work.candidates[chosen]), work.gaps[chosen]
        put(contact.arm_a[row], minus(point, centre_a))
        put(contact.arm_b[row], minus(along(point, vec(contact.normal), gap), centre_b))
        put(contact.grip[row], ZERO)
        contact.gap[row], contact.pressure[row] = gap, 0.0
        contact.count += 1
        farthest = -1.0
        for k in range(work.found):
            work.spacing[k] = min(work.spacing[k], length(minus(vec(work.candidates[k]), point)))
            if work.spacing[k] > farthest:
                farthest, chosen = work.spacing[k], k


@inner
def inherit_forces(contact: Record, old: Record) -> None:
    """Hand each force of the last tick to the nearest new point, so that a stack begins in balance."""
    normal = vec(contact.normal)
    for source in range(old.count):
        nearest, heir = math.inf, 0
        for row in range(contact.count):
            apart = minus(vec(contact.arm_a[row]), vec(old.arm_a[source]))
            if dot(apart, apart) < nearest:
                nearest, heir = dot(apart, apart), row
        grip = vec(old.grip[source])
        contact.pressure[heir] += old.pressure[source]
        put(contact.grip[heir], along(vec(contact.grip[heir]), along(grip, normal, -dot(grip, normal)), 1.0))
