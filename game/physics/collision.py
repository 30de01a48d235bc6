"""Finding all of a tick's contacts, and waking whatever a moving body is about to touch."""

import math
from typing import NamedTuple

from game.jit import Array, Record, inner, kernel
from game.physics.broad_phase import bodies_may_meet, contact_margin, parts_may_meet, predict_travel
from game.physics.distance import closest_points, separation_along
from game.physics.hulls import Hulls
from game.physics.islands import is_simulated, wake_island
from game.physics.manifold import (
    MERGE_DISTANCE,
    add_candidate,
    add_points_as_candidates,
    clip_cells,
    inherit_impulses,
    set_points,
)
from game.physics.records import BLOCKS, FIRST_BODY, PLAYER, WORLD
from game.physics.seams import SAME_COSINE, STEP_HEIGHT, other_part, share_planes, smooth_normal
from game.physics.sweep import sweep
from game.physics.terrain import NO_ROOM, Terrain, find_boxes
from game.physics.vectors import ZERO, Vec, add, dot, mul_add, put, scale, sub, vec

UNMERGED_CONTACTS = 8  # of one part with blocks; any more join those that have the same normal
MAX_MERGED_HEIGHT = 0.1  # cells between the separations of contacts that are joined


class Geometry(NamedTuple):
    bodies: Array
    parts: Array
    hulls: Hulls
    terrain: Terrain


@inner
def _last_contact(part: Record, old: Array, part_b: int, box_id: int) -> int:
    index = part.last_contact
    while index >= 0 and (old[index].part_b != part_b or old[index].box_id != box_id):
        index = old[index].next
    return index


@inner
def _find_neighbours(geometry: Geometry, a: int, part: Record, pairs: Array, work: Record) -> int:
    """List in `pairs` the boxes of blocks and the parts that this part of body a may meet, and count them."""
    bodies, parts = geometry.bodies, geometry.parts
    margin = contact_margin(bodies[a], bodies[WORLD])
    count = find_boxes(geometry.terrain, work, part, margin, pairs)
    if count == NO_ROOM:
        return NO_ROOM
    for pair in pairs[:count]:
        pair.b, pair.part_b = WORLD, BLOCKS
        pair.margin = margin
    for b in range(len(bodies)):
        if bodies[b].paired or not bodies_may_meet(bodies, a, b):
            continue
        margin = contact_margin(bodies[a], bodies[b])
        for part_b in range(bodies[b].first_part, bodies[b].end_part):
            if parts_may_meet(part, parts[part_b], margin):
                if count == len(pairs):
                    return NO_ROOM
                pair = pairs[count]
                pair.b, pair.part_b = b, part_b
                pair.box_id = 0
                pair.margin = margin
                count += 1
    return count


@inner
def _sweep_neighbours(
    geometry: Geometry, body: Record, part: Record, pairs: Array, old: Array, work: Record, seconds: float
) -> int:
    """Measure the pairs, move those within their margins to the front, and count them."""
    count = 0
    for index in range(len(pairs)):
        pair = pairs[index]
        other = other_part(pair, geometry.parts, geometry.terrain)
        last = _last_contact(part, old, pair.part_b, pair.box_id)
        hint = vec(old[last].normal) if last >= 0 else ZERO
        if last < 0 and count and pair.part_b == BLOCKS:  # the box before is often just like it
            normal = vec(pairs[count - 1].normal)
            if separation_along(part, other, geometry.hulls, normal) > -STEP_HEIGHT:
                hint = normal
        path = scale(sub(vec(body.velocity), vec(geometry.bodies[pair.b].velocity)), seconds)
        if sweep(pair, part, other, geometry.hulls, work, path, hint):
            pair.on_seam = pair.compared = False
            pairs[count] = pair
            count += 1
    return count


@inner
def _find_candidates(geometry: Geometry, pair: Record, part: Record, work: Record) -> None:
    """Settle a pair's normal, and leave in `work` the points at which it may touch."""
    other = other_part(pair, geometry.parts, geometry.terrain)
    work.candidate_count = 0
    start = vec(part.position)
    put(part.position, add(start, vec(pair.shift)))
    if smooth_normal(pair, part, other, geometry.hulls, geometry.terrain, work):
        normal, on_a = vec(pair.normal), vec(pair.on_a)
        if not (part.rounding or other.rounding):
            clip_cells(part, other, geometry.hulls, work, normal, on_a, vec(pair.on_b), pair.margin)
        deepest = math.inf
        for k in range(work.candidate_count):
            deepest = min(deepest, work.separations[k])
        if not pair.on_seam and pair.separation < deepest - MERGE_DISTANCE:
            add_candidate(work, mul_add(on_a, normal, part.rounding), pair.separation)
    put(part.position, start)


@inner
def _contact_to_join(pair: Record, contacts: Array) -> int:
    """A large body on rough ground would otherwise have thousands of contacts. -1 if it needs its own."""
    if pair.part_b == BLOCKS and len(contacts) >= UNMERGED_CONTACTS:
        separation = pair.separation + dot(vec(pair.normal), vec(pair.shift))
        for index in range(len(contacts) - 1, -1, -1):
            contact = contacts[index]
            parallel = dot(vec(contact.normal), vec(pair.normal)) > SAME_COSINE
            if parallel and (
                pair.on_seam or abs(contact.points[0].separation - separation) < MAX_MERGED_HEIGHT
            ):
                return index
    return -1


@inner
def _make_contacts(
    geometry: Geometry, a: int, part_a: int, pairs: Array, contacts: Array, work: Record
) -> int:
    """Turn the pairs of one part into contacts, and count them."""
    bodies, part = geometry.bodies, geometry.parts[part_a]
    count = 0
    for pair in pairs:
        _find_candidates(geometry, pair, part, work)
        if not work.candidate_count:
            continue
        index = _contact_to_join(pair, contacts[:count])
        if index >= 0:
            contact = contacts[index]
            add_points_as_candidates(contact, work, bodies[a], vec(pair.shift))
        elif count == len(contacts):
            return NO_ROOM
        else:
            contact = contacts[count]
            count += 1
            other = geometry.parts[pair.part_b]
            contact.a, contact.b = a, pair.b
            contact.part_a, contact.part_b = part_a, pair.part_b
            contact.box_id = pair.box_id
            contact.rounding_a, contact.rounding_b = part.rounding, other.rounding
            contact.thickness = min(part.thickness, other.thickness)
            contact.substep_seconds = math.inf
            put(contact.normal, vec(pair.normal))
            for k in range(4):
                offset = part.position[k] - other.position[k]
                contact.sidestep[k] = math.copysign(part.extent[k] + other.extent[k] - abs(offset), offset)
            wake_island(bodies, bodies[pair.b])
        set_points(contact, work, bodies[a], bodies[pair.b], vec(pair.shift))
    return count


@inner
def _wake_touched(geometry: Geometry, mover: int, work: Record) -> None:
    """Wake what the player or a moving fixed body is about to touch."""
    bodies, parts = geometry.bodies, geometry.parts
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        if body.awake or body.lost or not body.inverse_mass or not bodies_may_meet(bodies, index, mover):
            continue
        margin = contact_margin(body, bodies[mover])
        for part in parts[body.first_part : body.end_part]:
            for other in parts[bodies[mover].first_part : bodies[mover].end_part]:
                limit = margin + part.rounding + other.rounding
                may_meet = not body.awake and parts_may_meet(part, other, margin)
                if may_meet and closest_points(part, other, geometry.hulls, work, ZERO, limit)[0] <= limit:
                    wake_island(bodies, body)


@inner
def _next_unpaired(bodies: Array) -> int:
    for index in range(FIRST_BODY, len(bodies)):
        if is_simulated(bodies[index]) and not bodies[index].paired:
            return index
    return -1


@kernel
def collide(geometry: Geometry, old: Array, new: Array, pairs: Array, scratch: Array, settings: Array) -> int:
    """Fill `new` with contacts and count them, or answer NO_ROOM. `old` holds those of the last tick."""
    bodies, parts = geometry.bodies, geometry.parts
    work = scratch[0]
    predict_travel(bodies, settings[0])
    for index in range(PLAYER, len(bodies)):
        if bodies[index].awake and not bodies[index].inverse_mass:
            _wake_touched(geometry, index, work)
    count = 0
    while True:
        a = _next_unpaired(bodies)
        if a < 0:
            return count
        body = bodies[a]
        body.paired = True
        for part_a in range(body.first_part, body.end_part):
            part = parts[part_a]
            found = _find_neighbours(geometry, a, part, pairs, work)
            if found == NO_ROOM:
                return NO_ROOM
            found = _sweep_neighbours(geometry, body, part, pairs[:found], old, work, settings[0].seconds)
            share_planes(pairs[:found], part, bodies, parts, geometry.hulls, geometry.terrain)
            made = _make_contacts(geometry, a, part_a, pairs[:found], new[count:], work)
            if made == NO_ROOM:
                return NO_ROOM
            for contact in new[count : count + made]:
                last = _last_contact(part, old, contact.part_b, contact.box_id)
                if last >= 0:
                    inherit_impulses(contact, old[last], work)
            count += made


@kernel
def link_contacts(parts: Array, old: Array, new: Array) -> None:
    """Chain each part's contacts together, for the next tick to look up."""
    for contact in old:
        parts[contact.part_a].last_contact = -1
    for index in range(len(new)):
        part = parts[new[index].part_a]
        new[index].next = part.last_contact
        part.last_contact = index


@kernel
def deepest_overlap(
    bodies: Array, parts: Array, probes: Array, hulls: Hulls, scratch: Array
) -> tuple[int, float, Vec]:
    """The body that a part is deepest in, or -1; the depth; and the way out. A carried one is left out."""
    probe = probes[0]
    found, deepest, way_out = -1, 0.0, ZERO
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        if body.carried or body.lost:
            continue
        for part in parts[body.first_part : body.end_part]:
            if parts_may_meet(part, probe, 0.0):
                separation, normal, _, _ = closest_points(part, probe, hulls, scratch[0], ZERO, part.rounding)
                if part.rounding - separation > deepest:
                    found, deepest, way_out = index, part.rounding - separation, normal
    return found, deepest, way_out
