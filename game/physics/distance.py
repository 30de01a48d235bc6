"""How far apart two convex parts are, or how deep in each other, and along which direction."""

import math

from game.jit import Record, inner
from game.physics.hulls import Hulls
from game.physics.kernels import ZERO, Vec, along, dot, length, minus, put, times, to_local, to_world, vec

CLEARANCE = 0.02  # cells: parts are measured this far apart, where the line between them has a sure direction
TOUCHING = 1e-4  # cells: a shorter line has none
PRECISION = 1e-6  # cells: the search ends when it can gain no more than this
DEEP = 0.05  # cells: an overlap that resting never causes, so the last tick's normal may be the wrong way out
MAX_STEPS = 40


@inner
def vertex(part: Record, local: Vec) -> Vec:
    size = part.size
    stretched = local[0] * size[0], local[1] * size[1], local[2] * size[2], local[3] * size[3]
    return along(vec(part.at), to_world(part.axes, stretched), 1.0)


@inner
def plane(part: Record, cell: Record) -> tuple[Vec, float]:
    """A cell's normal and offset in the world. Only boxes stretch unevenly, which turns no normal."""
    n, size = vec(cell.normal), part.size
    stretch = length((n[0] * size[0], n[1] * size[1], n[2] * size[2], n[3] * size[3]))
    normal = to_world(part.axes, n)
    return normal, cell.offset * stretch + dot(normal, vec(part.at))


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
    return vertex(part, best)


@inner
def _weigh_flat(work: Record, count: int) -> bool:
    """Put in `trial` the weights of the point nearest the origin in the simplex's flat, if it spans one."""
    system, origin, size = work.system, vec(work.simplex[0]), count - 1
    for row in range(size):
        side = minus(vec(work.simplex[row + 1]), origin)
        system[row, 4] = -dot(side, origin)
        for column in range(size):
            system[row, column] = dot(side, minus(vec(work.simplex[column + 1]), origin))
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
def _reduce(work: Record, count: int) -> int:
    """Wolfe's step: move the weights to the simplex's point nearest the origin, and drop unused corners."""
    weights, trial = work.weights, work.trial
    while _weigh_flat(work, count):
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
def _shortest_line(
    a: Record, b: Record, hulls: Hulls, work: Record, shift: Vec, guess: Vec, enough: float
) -> tuple[Vec, Vec]:
    """The start and the span of the shortest line from a to a shifted b (Gilbert, Johnson and Keerthi).

    It stops early, with a longer line, once they are surely more than `enough` apart.
    """
    start, span, distance, count = ZERO, guess, math.inf, 0
    for _ in range(MAX_STEPS):
        source = support(a, hulls, span)
        corner = minus(along(support(b, hulls, times(span, -1.0)), shift, 1.0), source)
        at_least = dot(corner, span) / distance
        if count and (distance - at_least < PRECISION or at_least > enough):
            break
        put(work.simplex[count], corner)
        put(work.sources[count], source)
        work.weights[count] = 0.0
        count = _reduce(work, count + 1)
        start, span = ZERO, ZERO
        for k in range(count):
            start = along(start, vec(work.sources[k]), work.weights[k])
            span = along(span, vec(work.simplex[k]), work.weights[k])
        before, distance = distance, length(span)
        if count == 5 or distance < TOUCHING or distance >= before:
            break
    return start, span


@inner
def gap_along(a: Record, b: Record, hulls: Hulls, normal: Vec) -> float:
    return dot(normal, minus(support(b, hulls, times(normal, -1.0)), support(a, hulls, normal)))


@inner
def _best_cell(a: Record, b: Record, hulls: Hulls) -> tuple[float, Vec]:
    """The gap and the normal of the cell of a that b is least far behind."""
    best, best_normal = -math.inf, ZERO
    for index in range(a.first_cell, a.end_cell):
        normal, offset = plane(a, hulls.cells[index])
        if dot(normal, vec(b.at)) - offset > best:
            gap = dot(normal, support(b, hulls, times(normal, -1.0))) - offset
            if gap > best:
                best, best_normal = gap, normal
    return best, best_normal


@inner
def separation(
    a: Record, b: Record, hulls: Hulls, work: Record, hint: Vec, enough: float
) -> tuple[float, Vec, Vec, Vec]:
    """The gap (negative for an overlap), the normal from a to b, and the nearest points, without rounding.

    `hint` is the normal of a moment ago, or zero. Overlapping parts are drawn apart along the best normal so
    far and measured there, which can only give a better one.
    """
    normal = hint
    gap = gap_along(a, b, hulls, normal) if dot(hint, hint) else -math.inf
    if gap < -DEEP:
        start, span = _shortest_line(a, b, hulls, work, ZERO, minus(vec(b.at), vec(a.at)), enough)
        if length(span) >= TOUCHING:
            return length(span), times(span, 1 / length(span)), start, along(start, span, 1.0)
        gap, normal = _best_cell(a, b, hulls)
        other_gap, other_normal = _best_cell(b, a, hulls)
        if other_gap > gap:
            gap, normal = other_gap, times(other_normal, -1.0)
    start, end = ZERO, ZERO
    for _ in range(3):
        shift = times(normal, max(0.0, CLEARANCE - gap))
        start, span = _shortest_line(a, b, hulls, work, shift, normal, math.inf)
        end = minus(along(start, span, 1.0), shift)
        before, normal = normal, times(span, 1 / length(span))
        gap = dot(normal, minus(end, start))
        if dot(before, normal) > 0.999:
            break
    return gap, normal, start, end
