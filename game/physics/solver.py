"""Moving the bodies through one tick, an island at a time, in substeps.

A contact's spring is as stiff as its lighter body allows: a load F sinks it by about F h² / m. Masses go as
the fourth power of size, so thousands to one is common. More passes would cure that slowly, but the sinking
falls with the square of the number of substeps. So an island that has sunk too far takes its tick again with
more of them, and goes back to fewer once it can. Every other island keeps its eight.
"""

import math
from typing import NamedTuple

from game.jit import Array, Record, inner, kernel
from game.physics.contact_solver import (
    apply_restitution,
    make_soft,
    normal_velocity,
    prepare_contact,
    solve_contact,
    update_contact,
    warm_start,
)
from game.physics.islands import Island, find_islands, island_at
from game.physics.loads import restore_inertia, scale_inertia
from game.physics.motion import hinge_carried, integrate_position, integrate_velocity

SUBSTEPS = 8  # in a tick, at least
MAX_SUBSTEPS = 4096
MAX_POINT_STEPS = 60_000  # an island's contact points times its substeps, which bounds the cost of a tick
SIMILAR_MASS_RATIO = 4.0  # bodies within this of each other never need more substeps
CONTACT_HERTZ = 60.0  # of the spring that undoes an overlap, with the least number of substeps
DAMPING_RATIO = 10.0  # of that spring
MAX_PUSH_OUT_SPEED = 2.0  # cells a second
HEAVY_SUBSTEPS = 32  # only a heavy load needs more. Relaxing cannot slow one, so it is pushed out gently.
IMPACT_SUBSTEPS = 1024  # only a heavy blow needs more, and it is damping that stops one
MAX_OVERLAP = 0.02  # of the thinner part's thickness
SPARE_OVERLAP = 0.15  # of that: half as many substeps, which sink four times as far, would do
LOOKAHEAD_SECONDS = 0.05  # for which an overlap is taken to go on growing as it is
MAX_RESTITUTION_PASSES = 16  # in a substep; each carries a blow at least one body along a row


class SolverSpace(NamedTuple):
    """Arrays for the solver's own use, at least as long as the bodies or the contacts."""

    body_order: Array
    contact_order: Array
    ends: Array
    saved_bodies: Array
    saved_contacts: Array


@inner
def _substep(
    bodies: Array, contacts: Array, island: Island, work: Record, settings: Record, substeps: int
) -> None:
    h = settings.seconds / substeps
    damping_ratio = DAMPING_RATIO * math.sqrt(max(1.0, substeps / IMPACT_SUBSTEPS))
    push_out_speed = MAX_PUSH_OUT_SPEED * math.sqrt(min(1.0, HEAVY_SUBSTEPS / substeps))
    softness = make_soft(CONTACT_HERTZ * substeps / SUBSTEPS, damping_ratio, push_out_speed, h)
    for _ in range(MAX_RESTITUTION_PASSES):
        bounced = False
        for index in island.contacts:
            contact = contacts[index]
            bounced |= apply_restitution(contact, bodies[contact.a], bodies[contact.b], settings.gravity, h)
        if not bounced:
            break
    for index in island.bodies:
        integrate_velocity(bodies[index], settings, h)
    for index in island.contacts:
        contact = contacts[index]
        warm_start(contact, bodies[contact.a], bodies[contact.b])
    for use_bias in (True, False):  # solve and move, then relax
        for index in island.contacts:
            contact = contacts[index]
            solve_contact(contact, bodies[contact.a], bodies[contact.b], h, softness, use_bias)
        if use_bias:
            for index in island.bodies:
                integrate_position(bodies[index], work, settings, h)
            for index in island.contacts:
                contact = contacts[index]
                update_contact(contact, bodies[contact.a], bodies[contact.b], h)


@inner
def _substep_limit(bodies: Array, contacts: Array, island: Island) -> int:
    """More substeps cure only what unequal masses cause. A body that is wedged would overlap anyway."""
    total = heaviest = 0.0
    lightest = math.inf
    for index in island.bodies:
        mass = 1 / bodies[index].inverse_mass
        total += mass
        heaviest = max(heaviest, mass)
        lightest = min(lightest, mass)
    if heaviest <= SIMILAR_MASS_RATIO * lightest:
        return SUBSTEPS
    points = 0
    for index in island.contacts:
        points += contacts[index].count
    return max(SUBSTEPS, int(min(2 * total / lightest, MAX_SUBSTEPS, MAX_POINT_STEPS / points)))


@inner
def _worst_overlaps(bodies: Array, contacts: Array, island: Island) -> tuple[float, float]:
    """The deepest overlap, and the deepest that is not on its way out, as multiples of what is allowed."""
    deepest = growing = 0.0
    for index in island.contacts:
        contact = contacts[index]
        for point in contact.points[: contact.count]:
            if point.separation < 0 and point.normal_impulse:
                vn = normal_velocity(contact, point, bodies[contact.a], bodies[contact.b])
                depth = max(-vn, 0.0) * LOOKAHEAD_SECONDS - point.separation
                overlap = depth / (MAX_OVERLAP * contact.thickness)
                deepest = max(deepest, overlap)
                if point.separation < 0.9 * point.initial_separation:
                    growing = max(growing, overlap)
    return deepest, growing


@inner
def _copy_rows(source: Array, target: Array, indices: Array) -> None:
    for index in indices:
        target[index] = source[index]


@inner
def _solve_island(
    bodies: Array, contacts: Array, island: Island, space: SolverSpace, work: Record, settings: Record
) -> None:
    limit = _substep_limit(bodies, contacts, island)
    substeps = SUBSTEPS
    for index in island.bodies:
        substeps = max(substeps, min(bodies[index].substeps, limit))
        if bodies[index].carried:
            hinge_carried(bodies[index], settings)
    if substeps < limit:
        _copy_rows(bodies, space.saved_bodies, island.bodies)
        _copy_rows(contacts, space.saved_contacts, island.contacts)
    while True:
        h = settings.seconds / substeps
        for index in island.contacts:
            contact = contacts[index]
            prepare_contact(contact, bodies[contact.a], bodies[contact.b], settings, h)
        for _ in range(substeps):
            _substep(bodies, contacts, island, work, settings, substeps)
        deepest, growing = _worst_overlaps(bodies, contacts, island) if limit > SUBSTEPS else (0.0, 0.0)
        if growing <= 1 or substeps == limit:
            break
        substeps = min(limit, substeps * (2 if growing < 3 else 4))
        _copy_rows(space.saved_bodies, bodies, island.bodies)
        _copy_rows(space.saved_contacts, contacts, island.contacts)
    for index in island.bodies:
        bodies[index].substeps = substeps // 2 if deepest < SPARE_OVERLAP else substeps


@kernel
def solve(bodies: Array, contacts: Array, space: SolverSpace, scratch: Array, settings: Array) -> None:
    find_islands(bodies, contacts, space.body_order, space.contact_order, space.ends)
    for root in range(len(bodies)):
        island = island_at(root, space.body_order, space.contact_order, space.ends)
        if len(island.bodies):
            scale_inertia(bodies, contacts, island, settings[0])
            _solve_island(bodies, contacts, island, space, scratch[0], settings[0])
            restore_inertia(bodies, island)
