"""Choosing a contact's normal for parts that move.

A speculative contact is a plane between two parts, which neither may cross in this tick. Any plane that
separates them is safe, but most are in the way of a part that would have missed. So the plane is taken from
where the parts will be when they hit, or when they pass.
"""

from game.jit import Record, inner
from game.physics.distance import closest_points
from game.physics.hulls import Hulls
from game.physics.vectors import Vec, add, dot, put, scale, vec

HIT_DISTANCE = 2e-4  # cells
CLEAR_DISTANCE = 2e-3  # cells by which a path must clear a plane; no bounce begins from so far
MAX_ITERATIONS = 20


@inner
def _measure(
    pair: Record, a: Record, b: Record, hulls: Hulls, work: Record, path: Vec, time: float, hint: Vec
) -> None:
    """Fill in a pair as it is when a has gone that share of its path."""
    start = vec(a.position)
    rounding = a.rounding + b.rounding
    put(a.position, add(start, scale(path, time)))
    separation, normal, on_a, on_b = closest_points(a, b, hulls, work, hint, pair.margin + rounding)
    put(a.position, start)
    pair.time = time
    pair.separation = separation - rounding
    put(pair.shift, scale(path, time))
    put(pair.normal, normal)
    put(pair.on_a, on_a)
    put(pair.on_b, on_b)


@inner
def sweep(pair: Record, a: Record, b: Record, hulls: Hulls, work: Record, path: Vec, hint: Vec) -> bool:
    """Fill in a pair, unless its parts are beyond its margin. `path` is a's motion in a tick, seen from b.

    Along a straight path the distance is a convex function of time, so Newton's method never steps past a hit
    (conservative advancement). If it steps past the closest approach instead, bisection finds that.
    """
    _measure(pair, a, b, hulls, work, path, 0.0, hint)
    if pair.separation > pair.margin:
        return False
    closing_time, parting_time = 0.0, 2.0  # the latest at which they close, and the first at which they part
    for _ in range(MAX_ITERATIONS):
        closing = dot(vec(pair.normal), path)
        least = pair.separation + min(closing * pair.time, closing * (pair.time - 1))  # from this plane
        if pair.separation < HIT_DISTANCE or least > min(CLEAR_DISTANCE, pair.separation / 2):
            return True
        if closing > 0:
            closing_time = pair.time
        else:
            parting_time = pair.time
        if parting_time <= 1:
            time = (closing_time + parting_time) / 2
        else:
            time = min(pair.time + pair.separation / closing, 1.0)
        _measure(pair, a, b, hulls, work, path, time, vec(pair.normal))
    _measure(pair, a, b, hulls, work, path, closing_time, vec(pair.normal))
    return True
