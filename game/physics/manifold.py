"""A contact's manifold: the points at which two parts touch, or soon may."""

import math

from game.jit import Record, inner
from game.physics.distance import world_plane, world_vertex
from game.physics.hulls import Hulls
from game.physics.records import MAX_CANDIDATES, MAX_POINTS
from game.physics.vectors import ZERO, Vec, add, dot, mul_add, put, reject, scale, sub, to_local, vec

MIN_FACING_COSINE = 0.1  # between a cell's normal and the contact's; onto a steeper cell, points smear
MERGE_DISTANCE = 2e-3  # cells
CLIP_TOLERANCE = 1e-5  # cells outside a cell, so that equal cells keep their shared corners
DISTANCE_PENALTY = 10.0  # cosine for each cell of distance: the facing cell must hold the closest point


@inner
def _facing_cell(part: Record, hulls: Hulls, direction: Vec, point: Vec) -> int:
    """Of the cells that hold `point`, the one whose normal is most along `direction`."""
    direction, point = to_local(part.axes, direction), to_local(part.axes, sub(point, vec(part.position)))
    best, chosen = -math.inf, part.first_cell
    for index in range(part.first_cell, part.end_cell):
        cell = hulls.cells[index]
        stretch = part.size[0 if part.first_vertex else index // 2]
        score = (
            dot(vec(cell.normal), mul_add(direction, point, DISTANCE_PENALTY))
            - DISTANCE_PENALTY * cell.offset * stretch
        )
        if score > best:
            best, chosen = score, index
    return chosen


@inner
def _swap_candidates(work: Record, i: int, j: int) -> None:
    point = vec(work.candidates[i])
    put(work.candidates[i], vec(work.candidates[j]))
    put(work.candidates[j], point)
    work.separations[i], work.separations[j] = work.separations[j], work.separations[i]
    work.spacing[i], work.spacing[j] = work.spacing[j], work.spacing[i]


@inner
def reduce_candidates(work: Record, limit: int) -> None:
    """Keep the deepest candidate, and then always the one farthest from those kept."""
    chosen = kept = 0
    for k in range(work.candidate_count):
        work.spacing[k] = math.inf  # its squared distance from the nearest that is kept
        if work.separations[k] < work.separations[chosen]:
            chosen = k
    while kept < limit and chosen >= 0:
        _swap_candidates(work, kept, chosen)
        point = vec(work.candidates[kept])
        kept += 1
        chosen = -1
        farthest = MERGE_DISTANCE**2
        for k in range(kept, work.candidate_count):
            offset = sub(vec(work.candidates[k]), point)
            work.spacing[k] = min(work.spacing[k], dot(offset, offset))
            if work.spacing[k] > farthest:
                farthest, chosen = work.spacing[k], k
    work.candidate_count = kept


@inner
def add_candidate(work: Record, on_a: Vec, separation: float) -> None:
    if work.candidate_count == MAX_CANDIDATES:  # a cell may have thousands of corners
        reduce_candidates(work, 4 * MAX_POINTS)
    put(work.candidates[work.candidate_count], on_a)
    work.separations[work.candidate_count] = separation
    work.candidate_count += 1


@inner
def _clip_edges(
    source: Record,
    cell: Record,
    target: Record,
    onto: Record,
    hulls: Hulls,
    work: Record,
    direction: Vec,
    margin: float,
    source_is_a: bool,
) -> None:
    """Cast a cell's edges along `direction` onto another cell. The ends of what lands are candidates."""
    normal, offset = world_plane(target, onto)
    slope = dot(normal, direction)
    if slope > -MIN_FACING_COSINE:
        return
    for edge in range(cell.first_edge, cell.first_neighbour):
        tail = world_vertex(source, vec(hulls.vertices[hulls.pairs[edge, 0]]))
        head = world_vertex(source, vec(hulls.vertices[hulls.pairs[edge, 1]]))
        tail_gap, head_gap = (offset - dot(normal, tail)) / slope, (offset - dot(normal, head)) / slope
        if min(tail_gap, head_gap) > margin:
            continue
        tail_lands = to_local(target.axes, sub(mul_add(tail, direction, tail_gap), vec(target.position)))
        head_lands = to_local(target.axes, sub(mul_add(head, direction, head_gap), vec(target.position)))
        first, last = 0.0, 1.0
        for row in range(onto.first_neighbour, onto.end):
            index = hulls.pairs[row, 0]
            side = hulls.cells[index]
            limit = side.offset * target.size[0 if target.first_vertex else index // 2] + CLIP_TOLERANCE
            tail_out = dot(vec(side.normal), tail_lands) - limit
            head_out = dot(vec(side.normal), head_lands) - limit
            if tail_out > 0 and head_out > 0:
                last = -1.0
                break
            if tail_out > 0:
                first = max(first, tail_out / (tail_out - head_out))
            elif head_out > 0:
                last = min(last, tail_out / (tail_out - head_out))
        if first <= last:
            for share in (first, last):
                separation = tail_gap + share * (head_gap - tail_gap)
                if separation <= margin:
                    point = mul_add(tail, sub(head, tail), share)
                    add_candidate(
                        work, point if source_is_a else mul_add(point, direction, separation), separation
                    )


@inner
def clip_cells(
    a: Record, b: Record, hulls: Hulls, work: Record, normal: Vec, on_a: Vec, on_b: Vec, margin: float
) -> None:
    """Add the corners of the overlap of the two cells that face each other, as seen along the normal."""
    back = scale(normal, -1.0)
    cell_a = hulls.cells[_facing_cell(a, hulls, normal, on_a)]
    cell_b = hulls.cells[_facing_cell(b, hulls, back, on_b)]
    _clip_edges(a, cell_a, b, cell_b, hulls, work, normal, margin, True)
    _clip_edges(b, cell_b, a, cell_a, hulls, work, back, margin, False)


@inner
def set_points(contact: Record, work: Record, a: Record, b: Record, shift: Vec) -> None:
    """Make the best candidates a contact's points. They were found with body a moved by `shift`."""
    reduce_candidates(work, MAX_POINTS)
    normal = vec(contact.normal)
    contact.count = work.candidate_count
    for k in range(contact.count):
        point = contact.points[k]
        on_a = vec(work.candidates[k])
        anchor_a = sub(on_a, add(vec(a.position), shift))
        anchor_b = sub(mul_add(on_a, normal, work.separations[k]), vec(b.position))
        put(point.anchor_a, anchor_a)
        put(point.anchor_b, anchor_b)
        put(point.local_a, to_local(a.axes, mul_add(anchor_a, normal, -contact.rounding_a)))
        put(point.local_b, to_local(b.axes, mul_add(anchor_b, normal, contact.rounding_b)))
        point.separation = work.separations[k] + dot(normal, shift)
        point.normal_impulse = 0.0
        put(point.friction_impulse, ZERO)


@inner
def add_points_as_candidates(contact: Record, work: Record, a: Record, shift: Vec) -> None:
    """The reverse of `set_points`, so that a contact can take in more."""
    for point in contact.points[: contact.count]:
        on_a = add(add(vec(a.position), shift), vec(point.anchor_a))
        add_candidate(work, on_a, point.separation - dot(vec(contact.normal), shift))


@inner
def inherit_impulses(contact: Record, old: Record, work: Record) -> None:
    """Hand each impulse of the last tick to the nearest new point, for warm starting.

    The points also keep their order, because the solver's errors depend on it: a new order shakes a stack.
    """
    contact.substep_seconds = old.substep_seconds
    normal, points = vec(contact.normal), contact.points
    for index in range(old.count):
        source = old.points[index]
        nearest, least = 0, math.inf
        for k in range(contact.count):
            offset = sub(vec(points[k].anchor_a), vec(source.anchor_a))
            if dot(offset, offset) < least:
                nearest, least = k, dot(offset, offset)
        if nearest > index:
            work.spare_point[0] = points[index]
            points[index] = points[nearest]
            points[nearest] = work.spare_point[0]
            nearest = index
        point = points[nearest]
        impulse = mul_add(vec(source.friction_impulse), vec(old.normal), source.normal_impulse)
        point.normal_impulse += max(dot(impulse, normal), 0.0)
        put(point.friction_impulse, add(vec(point.friction_impulse), reject(impulse, normal)))
