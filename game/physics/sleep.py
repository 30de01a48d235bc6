"""The end of a tick: bodies that touch form islands, and an island that has come to rest sleeps."""

import math

from game.jit import Array, Record, inner, package_kernel
from game.physics.kernels import ZERO, bidot, bivector, length, put, vec
from game.physics.motion import place_parts
from game.physics.records import FIRST_BODY

RESTING_SPEED = 0.02  # cells a second, of a body's fastest point
RESTING_SECONDS = 0.5  # longer than any hop or rocking stays that slow


@inner
def _root(bodies: Array, index: int) -> int:
    while bodies[index].island != index:
        bodies[index].island = bodies[bodies[index].island].island
        index = bodies[index].island
    return index


@inner
def _stop(body: Record) -> None:
    body.awake = False
    put(body.velocity, ZERO)
    for k in range(6):
        body.momentum[k] = body.spin[k] = 0.0


@package_kernel
def settle(bodies: Array, parts: Array, contacts: Array, all_settings: Array) -> int:
    """Returns the number of bodies that were lost just now."""
    settings, lost = all_settings[0], 0
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        if not body.awake:
            continue
        place_parts(body, parts)
        body.island = index
        if not body.inverse_mass:
            body.still = 0.0
            continue
        spin = bivector(body.spin)
        speed = length(vec(body.velocity)) + math.sqrt(bidot(spin, spin)) * body.radius
        slowest = RESTING_SPEED if body.touching else 0.0  # a drifter drifts on
        resting = speed <= slowest and not body.carried
        body.still = body.still + settings.seconds if resting else 0.0
        for k in range(4):
            body.lost |= not settings.low[k] < body.at[k] < settings.high[k]
        if body.lost:
            _stop(body)
            lost += 1
    for contact in contacts:
        a, b = bodies[contact.a], bodies[contact.b]
        if contact.b >= FIRST_BODY and a.awake and b.awake:
            if a.inverse_mass and b.inverse_mass:
                bodies[_root(bodies, contact.a)].island = _root(bodies, contact.b)
            else:  # what a moving fixed body touches stays awake
                a.still = b.still = 0.0
    for index in range(FIRST_BODY, len(bodies)):
        if bodies[index].awake:
            root = bodies[index].island = _root(bodies, index)
            bodies[root].still = min(bodies[root].still, bodies[index].still)
    for body in bodies[FIRST_BODY:]:
        if body.awake and bodies[body.island].still >= RESTING_SECONDS:
            _stop(body)
    return lost


@package_kernel
def list_contacts(parts: Array, old: Array, new: Array) -> None:
    """Chain each part's contacts together, for the next tick to look up."""
    for contact in old:
        parts[contact.part_a].last_contact = -1
    for index in range(len(new)):
        part = parts[new[index].part_a]
        new[index].earlier, part.last_contact = part.last_contact, index


@package_kernel
def refresh(bodies: Array, parts: Array, index: int) -> None:
    """For a body that was moved by hand."""
    place_parts(bodies[index], parts)
