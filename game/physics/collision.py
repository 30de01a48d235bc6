"""Finding all of a tick's contacts, and waking whatever an awake body is about to touch."""

import math

from game.jit import Array, Record, inner, package_kernel
from game.physics.contacts import SAME_POINT, add_candidate, choose_points, clip_cells, inherit_forces
from game.physics.distance import DEEP, gap_along, separation
from game.physics.hulls import Hulls
from game.physics.kernels import ZERO, Vec, along, bidot, bivector, dot, length, minus, put, vec
from game.physics.records import BLOCKS, FIRST_BODY, PLAYER, WORLD
from game.physics.terrain import Terrain, find_boxes, shape_as_box, without_seams

NEAR = 0.02  # cells: parts this close have a contact even at rest, so that it does not flicker
FAST = 0.15  # cells in a tick: a hit at this speed could knock a resting body deep into a wall
LIP = 0.005  # cells: a body slides over a step this low, since at rest it has sunk a little into its floor
DOWN, UP = (0.0, -1.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0)


@inner
def _apart(a: Record, b: Record, margin: float) -> bool:
    for k in range(4):
        if abs(a.at[k] - b.at[k]) > a.reach[k] + b.reach[k] + margin:
            return True
    return length(minus(vec(a.at), vec(b.at))) > a.radius + b.radius + margin


@inner
def _touch(
    contact: Record,
    bodies: Array,
    parts: Array,
    old: Array,
    hulls: Hulls,
    terrain: Terrain,
    work: Record,
    within: float,
) -> bool:
    """Fill in a contact whose bodies, parts and tag are set, if its parts are `within` that distance."""
    a, b = parts[contact.part_a], parts[contact.part_b]
    earlier = a.last_contact
    while earlier >= 0 and (old[earlier].part_b != contact.part_b or old[earlier].tag != contact.tag):
        earlier = old[earlier].earlier
    hint = vec(old[earlier].normal) if earlier >= 0 else ZERO
    rounding = a.rounding + b.rounding
    gap, normal, on_a, on_b = separation(a, b, hulls, work, hint, within + rounding)
    if gap - rounding > within:
        return False
    on_seam = False
    if not rounding and abs(normal[1]) < 0.5:
        for upright in (DOWN, UP):
            if abs(gap_along(a, b, hulls, upright)) < LIP:
                normal, on_seam = upright, True
    if contact.part_b == BLOCKS:
        exposed = without_seams(terrain, work, b, normal, on_b, vec(a.at))
        on_seam |= dot(exposed, normal) < 1 - 1e-9
        if not dot(exposed, exposed) and gap < -DEEP:  # buried, so it must rise
            gap, exposed, on_seam = gap_along(a, b, hulls, DOWN), DOWN, False
        if not dot(exposed, exposed):
            return False
        normal = exposed
    work.found = 0
    if not rounding:
        clip_cells(a, b, hulls, work, normal, on_a, on_b, within)
    deepest = math.inf
    for k in range(work.found):
        deepest = min(deepest, work.gaps[k])
    if not on_seam and gap - rounding < deepest - SAME_POINT:
        add_candidate(work, along(on_a, normal, a.rounding), gap - rounding)
    if not work.found:
        return False
    put(contact.normal, normal)
    choose_points(contact, work, vec(bodies[contact.a].at), vec(bodies[contact.b].at))
    if earlier >= 0:
        inherit_forces(contact, old[earlier])
    return True


@inner
def _predict(bodies: Array, settings: Record) -> None:
    """How far each body may move in this tick. Contacts reach that far, so nothing is jumped."""
    seconds = settings.seconds
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        turning = (
            0.0 if body.ball else math.sqrt(bidot(bivector(body.spin), bivector(body.spin))) * body.radius
        )
        speeding = settings.carry_acceleration if body.carried else abs(settings.gravity)
        body.travel = seconds * (length(vec(body.velocity)) + turning + speeding * seconds) * body.awake
        body.shove, body.paired, body.touching = 0.0, False, False
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        if body.travel > FAST:
            for other in range(FIRST_BODY, len(bodies)):
                near = bodies[other]
                room = length(minus(vec(body.at), vec(near.at))) - body.radius - near.radius
                if other != index and room < body.travel + near.travel:
                    near.shove = max(near.shove, 2 * body.travel)  # a light body leaves twice as fast


@inner
def _next_unpaired(bodies: Array) -> int:
    for index in range(PLAYER, len(bodies)):
        if bodies[index].awake and not bodies[index].paired:
            return index
    return -1


@inner
def _may_meet(bodies: Array, one: int, other: int) -> bool:
    a, b = bodies[one], bodies[other]
    if b.paired or b.lost or not (a.inverse_mass or b.inverse_mass):
        return False
    if min(one, other) == PLAYER and (a.carried or b.carried):
        return False
    apart, reach = minus(vec(a.at), vec(b.at)), a.radius + b.radius + a.travel + b.travel + a.shove + NEAR
    return dot(apart, apart) < reach * reach


@inner
def _margin(bodies: Array, index_a: int, index_b: int) -> float:
    a, b = bodies[index_a], bodies[index_b]
    knocked = (
        0.0
        if a.inverse_mass and b.inverse_mass
        else max(a.shove * (a.inverse_mass > 0), b.shove * (b.inverse_mass > 0))
    )
    return NEAR + max(a.travel + b.travel, knocked)


@inner
def _wake_island(bodies: Array, sleeper: Record) -> None:
    if sleeper.inverse_mass and not sleeper.awake:
        for index in range(FIRST_BODY, len(bodies)):
            body = bodies[index]
            if body.island == sleeper.island and body.inverse_mass and not (body.awake or body.lost):
                body.awake, body.still = True, 0.0


@package_kernel
def collide(
    bodies: Array,
    parts: Array,
    old: Array,
    new: Array,
    hulls: Hulls,
    terrain: Terrain,
    scratch: Array,
    settings: Array,
) -> int:
    """Fill `new` with contacts and count them. If it is full, the count is its length."""
    work, count = scratch[0], 0
    _predict(bodies, settings[0])
    bodies[PLAYER].paired = False
    while True:
        one = _next_unpaired(bodies)
        if one < 0:
            return count
        bodies[one].paired = True
        for other in range(len(bodies)):
            if not _may_meet(bodies, one, other):
                continue
            a, b = max(one, other), min(one, other)  # the world and the player are always b
            within = _margin(bodies, a, b)
            for part_a in range(bodies[a].first_part, bodies[a].end_part):
                boxes = find_boxes(terrain, work, parts[part_a], within) if b == WORLD else 0
                # Boxes of blocks take their turn before the parts of the world, which are its fixed shapes.
                for turn in range(-boxes, bodies[b].end_part - bodies[b].first_part):
                    part_b, tag = bodies[b].first_part + turn, 0
                    if turn < 0:
                        part_b = BLOCKS
                        tag = shape_as_box(parts[BLOCKS], terrain.boxes[turn + boxes], work.window)
                    if _apart(parts[part_a], parts[part_b], within):
                        continue
                    if count == len(new):
                        return count
                    contact = new[count]
                    contact.a, contact.b, contact.tag = a, b, tag
                    contact.part_a, contact.part_b = part_a, part_b
                    if _touch(contact, bodies, parts, old, hulls, terrain, work, within):
                        count += 1
                        _wake_island(bodies, bodies[other])


@package_kernel
def deepest_overlap(
    bodies: Array, parts: Array, probes: Array, hulls: Hulls, scratch: Array
) -> tuple[int, float, Vec]:
    """The body that a part is deepest in, or -1; the depth; and the way out. A carried one is left out."""
    probe, found, deepest, way_out = probes[0], -1, 0.0, ZERO
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        for number in range(body.first_part, body.end_part):
            part = parts[number]
            if not (body.carried or body.lost or _apart(part, probe, 0.0)):
                gap, normal, _, _ = separation(part, probe, hulls, scratch[0], ZERO, part.rounding)
                if part.rounding - gap > deepest:
                    found, deepest, way_out = index, part.rounding - gap, normal
    return found, deepest, way_out
