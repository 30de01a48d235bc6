"""How far apart two convex parts are, or how deep in each other, and along which direction."""

import math

from game.jit import Record, inner
from game.physics.hulls import Hulls
from game.physics.vectors import (
    ZERO,
    Vec,
    add,
    dot,
    length,
    mul_add,
    put,
    scale,
    sub,
    to_local,
    to_world,
    vec,
)

MEASURING_DISTANCE = 0.02  # cells: at this distance, the line between two parts has a sure direction
MIN_DISTANCE = 1e-4  # cells: a shorter line has none
TOLERANCE = 1e-6  # cells: the search ends when it can gain no more than this
DEEP_OVERLAP = 0.05  # cells: resting never causes this, so the last tick's normal may be the wrong way out
MAX_GJK_ITERATIONS = 40


@inner
def world_vertex(part: Record, local: Vec) -> Vec:
    size = part.size
    stretched = local[0] * size[0], local[1] * size[1], local[2] * size[2], local[3] * size[3]
    return add(vec(part.position), to_world(part.axes, stretched))


@inner
def world_plane(part: Record, cell: Record) -> tuple[Vec, float]:
    """A cell's normal and offset in the world. Only boxes stretch unevenly, which turns no normal."""
    n, size = vec(cell.normal), part.size
    stretch = length((n[0] * size[0], n[1] * size[1], n[2] * size[2], n[3] * size[3]))
    normal = to_world(part.axes, n)
    return normal, cell.offset * stretch + dot(normal, vec(part.position))


@inner
def support(part: Record, hulls: Hulls, direction: Vec) -> Vec:
    """The vertex that lies farthest along `direction`."""
    x, y, z, w = local = to_local(part.axes, direction)
    best = math.copysign(0.5, x), math.copysign(0.5, y), math.copysign(0.5, z), math.copysign(0.5, w)
    if part.first_vertex:
        farthest, chosen = -math.inf, part.first_vertex
        for index in range(part.first_vertex, part.end_vertex):
            height = dot(vec(hulls.vertices[index]), local)
            if height > farthest:
                farthest, chosen = height, index
        best = vec(hulls.vertices[chosen])
    return world_vertex(part, best)


@inner
def _solve_barycentric(work: Record, count: int) -> bool:
    """Put in `trial` the weights of the point nearest the origin in the simplex's flat, if it spans one."""
    system, origin, size = work.system, vec(work.simplex[0]), count - 1
    for row in range(size):
        side = sub(vec(work.simplex[row + 1]), origin)
        system[row, 4] = -dot(side, origin)
        for column in range(size):
            system[row, column] = dot(side, sub(vec(work.simplex[column + 1]), origin))
    for pivot in range(size):
        if system[pivot, pivot] < 1e-14:
            return False
        for row in range(size):
            if row != pivot:
                factor = system[row, pivot] / system[pivot, pivot]
                for column in range(5):
                    system[row, column] -= factor * system[pivot, column]
    work.trial[0] = 1.0
    for row in range(size):
        work.trial[row + 1] = system[row, 4] / system[row, row]
        work.trial[0] -= work.trial[row + 1]
    return True


@inner
def _reduce_simplex(work: Record, count: int) -> int:
    """Wolfe's step: move the weights to the simplex's point nearest the origin, and drop unused corners."""
    weights, trial = work.weights, work.trial
    while _solve_barycentric(work, count):
        share, leaving = 1.0, -1
        for k in range(count):
            if trial[k] < 0 and weights[k] / (weights[k] - trial[k]) < share:
                share, leaving = weights[k] / (weights[k] - trial[k]), k
        for k in range(count):
            weights[k] += share * (trial[k] - weights[k])
        if leaving < 0:
            break
        count -= 1
        weights[leaving] = weights[count]
        put(work.simplex[leaving], vec(work.simplex[count]))
        put(work.sources[leaving], vec(work.sources[count]))
    return count


@inner
def _gjk(
    a: Record, b: Record, hulls: Hulls, work: Record, shift: Vec, guess: Vec, cutoff: float
) -> tuple[Vec, Vec]:
    """The start and the span of the shortest line from a to a shifted b (Gilbert, Johnson and Keerthi).

    It stops early, with a longer line, once they are surely more than `cutoff` apart.
    """
    start, span = ZERO, guess
    distance = math.inf
    count = 0
    for _ in range(MAX_GJK_ITERATIONS):
        source = support(a, hulls, span)
        corner = sub(add(support(b, hulls, scale(span, -1.0)), shift), source)
        lower_bound = dot(corner, span) / distance
        if count and (distance - lower_bound < TOLERANCE or lower_bound > cutoff):
            break
        put(work.simplex[count], corner)
        put(work.sources[count], source)
        work.weights[count] = 0.0
        count = _reduce_simplex(work, count + 1)
        start, span = ZERO, ZERO
        for k in range(count):
            start = mul_add(start, vec(work.sources[k]), work.weights[k])
            span = mul_add(span, vec(work.simplex[k]), work.weights[k])
        before, distance = distance, length(span)
        if count == 5 or distance < MIN_DISTANCE or distance >= before:
            break
    return start, span


@inner
def separation_along(a: Record, b: Record, hulls: Hulls, normal: Vec) -> float:
    return dot(normal, sub(support(b, hulls, scale(normal, -1.0)), support(a, hulls, normal)))


@inner
def _max_cell_separation(a: Record, b: Record, hulls: Hulls) -> tuple[float, Vec]:
    """The separation and the normal of the cell of a that b is least far behind."""
    best, best_normal = -math.inf, ZERO
    for index in range(a.first_cell, a.end_cell):
        normal, offset = world_plane(a, hulls.cells[index])
        if dot(normal, vec(b.position)) - offset > best:
            separation = dot(normal, support(b, hulls, scale(normal, -1.0))) - offset
            if separation > best:
                best, best_normal = separation, normal
    return best, best_normal


@inner
def closest_points(
    a: Record, b: Record, hulls: Hulls, work: Record, hint: Vec, cutoff: float
) -> tuple[float, Vec, Vec, Vec]:
    """The separation, the normal from a to b, and the closest points, all without rounding.

    `hint` is the normal of a moment ago, or zero. Overlapping parts are drawn apart along the best normal so
    far and measured there, which can only give a better one.
    """
    normal = hint
    separation = separation_along(a, b, hulls, normal) if dot(hint, hint) else -math.inf
    if separation < -DEEP_OVERLAP:
        start, span = _gjk(a, b, hulls, work, ZERO, sub(vec(b.position), vec(a.position)), cutoff)
        if length(span) >= MIN_DISTANCE:
            return length(span), scale(span, 1 / length(span)), start, add(start, span)
        separation, normal = _max_cell_separation(a, b, hulls)
        other_separation, other_normal = _max_cell_separation(b, a, hulls)
        if other_separation > separation:
            separation, normal = other_separation, scale(other_normal, -1.0)
    start, end = ZERO, ZERO
    for _ in range(3):
        shift = scale(normal, max(0.0, MEASURING_DISTANCE - separation))
        start, span = _gjk(a, b, hulls, work, shift, normal, math.inf)
        end = sub(add(start, span), shift)
        before, normal = normal, scale(span, 1 / length(span))
        separation = dot(normal, sub(end, start))
        if dot(before, normal) > 0.999:
            break
    return separation, normal, start, end
