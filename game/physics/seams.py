"""Making flush blocks, solids and fixed bodies feel like one piece.

A resting body has sunk a little into its floor, so the next piece of that floor meets it with an edge (a
*ghost collision*). But a piece that lies flush behind a neighbour's contact plane can be reached only through
that plane, so it takes the neighbour's normal.
"""

import math

from game.jit import Array, Record, inner
from game.physics.distance import DEEP_OVERLAP, separation_along, support
from game.physics.hulls import Hulls
from game.physics.records import BLOCKS, PLAYER
from game.physics.terrain import Terrain, exposed_normal, shape_as_box
from game.physics.vectors import dot, mul_add, put, scale, sub, vec

STEP_HEIGHT = 0.005  # cells: a polytope slides over a step this low
FLUSH_DISTANCE = 0.002  # cells by which two surfaces may differ and still be one
BALL_FLUSH_DISTANCE = 1e-5  # a ball's normals are exact, and it feels the least tilt
MAX_PLANES = 32  # that are compared with the rest, for one part
DOWN, UP = (0.0, -1.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0)
SAME_COSINE = 1 - 1e-9


@inner
def other_part(pair: Record, parts: Array, terrain: Terrain) -> Record:
    """Part b of a pair. A box of blocks lasts only until the next call."""
    if pair.part_b == BLOCKS:
        shape_as_box(terrain, parts[BLOCKS], pair.box)
    return parts[pair.part_b]


@inner
def _is_scenery(pair: Record, bodies: Array) -> bool:
    return not bodies[pair.b].inverse_mass and pair.b != PLAYER


@inner
def _first_to_meet(pairs: Array, bodies: Array) -> int:
    """Of the pairs not yet compared, the one that meets soonest, and then the deepest. Else -1."""
    first, least = -1, (math.inf, math.inf)
    for index in range(len(pairs)):
        pair = pairs[index]
        waiting = _is_scenery(pair, bodies) and not (pair.compared or pair.on_seam)
        if waiting and pair.separation > -DEEP_OVERLAP:
            key = (pair.time if pair.separation < FLUSH_DISTANCE else 1 + pair.separation, pair.separation)
            if key < least:
                first, least = index, key
    return first


@inner
def share_planes(
    pairs: Array, part: Record, bodies: Array, parts: Array, hulls: Hulls, terrain: Terrain
) -> None:
    """Give each neighbour of a part the plane of any other with which it is flush."""
    tolerance = BALL_FLUSH_DISTANCE if part.rounding else FLUSH_DISTANCE
    for _ in range(min(len(pairs), MAX_PLANES)):
        first = _first_to_meet(pairs, bodies)
        if first < 0:
            return
        leader = pairs[first]
        leader.compared = True
        normal = vec(leader.normal)
        surface = mul_add(vec(leader.on_b), normal, -parts[leader.part_b].rounding)
        for index in range(len(pairs)):
            pair = pairs[index]
            if index == first or pair.on_seam or not _is_scenery(pair, bodies):
                continue
            if dot(normal, vec(pair.normal)) > SAME_COSINE:
                pair.compared = True
                continue
            other = other_part(pair, parts, terrain)
            height = dot(normal, sub(surface, support(other, hulls, scale(normal, -1.0)))) + other.rounding
            rising = dot(normal, sub(vec(bodies[leader.b].velocity), vec(bodies[pair.b].velocity)))
            if abs(height) < tolerance and abs(rising) < tolerance:
                pair.on_seam = True
                put(pair.normal, normal)
                put(pair.shift, vec(leader.shift))
                put(pair.on_a, vec(leader.on_a))


@inner
def smooth_normal(pair: Record, a: Record, b: Record, hulls: Hulls, terrain: Terrain, work: Record) -> bool:
    """Mend a normal that would trip a part, or push it into a block. False if none is left.

    Part a has been moved by the pair's shift.
    """
    normal = vec(pair.normal)
    if not (a.rounding or b.rounding) and abs(normal[1]) < 0.5:
        for upright in (DOWN, UP):
            if abs(separation_along(a, b, hulls, upright)) < STEP_HEIGHT:
                normal = upright
                pair.on_seam = True
    if pair.part_b == BLOCKS and pair.separation < 0 and not pair.on_seam:
        exposed = exposed_normal(terrain, work, b, normal, vec(pair.on_b), vec(a.position))
        if dot(exposed, exposed):
            pair.on_seam = dot(exposed, normal) < SAME_COSINE
            normal = exposed
        elif pair.separation + a.rounding < -DEEP_OVERLAP:  # buried, so it must rise
            normal = DOWN
            pair.separation = separation_along(a, b, hulls, DOWN) - a.rounding
        else:
            return False
    put(pair.normal, normal)
    return True
