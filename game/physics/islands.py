"""Loose bodies that touch form an island. It is solved by itself, and it sleeps and wakes as one."""

from typing import NamedTuple

from game.jit import Array, Record, inner, kernel
from game.physics.motion import update_parts
from game.physics.records import FIRST_BODY
from game.physics.vectors import BI_ZERO, ZERO, bi_length, bi_put, bivector, length, mul_add, put, vec

SLEEP_SPEED = 0.02  # cells a second, of a body's fastest point
SLEEP_SECONDS = 0.5  # longer than any hop or rocking stays that slow


class Island(NamedTuple):
    bodies: Array  # indices
    contacts: Array


@inner
def is_simulated(body: Record) -> bool:
    return body.awake and body.inverse_mass > 0


@inner
def fastest_point_speed(body: Record) -> float:
    """An upper bound."""
    return length(vec(body.velocity)) + bi_length(bivector(body.spin)) * body.radius


@inner
def _root(bodies: Array, index: int) -> int:
    while bodies[index].island != index:
        bodies[index].island = bodies[bodies[index].island].island
        index = bodies[index].island
    return index


@inner
def find_islands(
    bodies: Array, contacts: Array, body_order: Array, contact_order: Array, ends: Array
) -> None:
    """Join bodies by union-find, then sort them and their contacts by island, with a counting sort."""
    for index in range(len(bodies)):
        ends[index, 0] = ends[index, 1] = 0
        if is_simulated(bodies[index]):
            bodies[index].island = index
    for contact in contacts:
        if bodies[contact.b].inverse_mass:
            bodies[_root(bodies, contact.a)].island = _root(bodies, contact.b)
    for index in range(len(bodies)):
        if is_simulated(bodies[index]):
            bodies[index].island = _root(bodies, index)
            ends[bodies[index].island, 0] += 1
    for contact in contacts:
        ends[bodies[contact.a].island, 1] += 1
    for column in range(2):  # each count becomes its island's start, and then, as that is filled, its end
        start = 0
        for root in range(len(bodies)):
            count = ends[root, column]
            ends[root, column] = start
            start += count
    for index in range(len(bodies)):
        if is_simulated(bodies[index]):
            body_order[ends[bodies[index].island, 0]] = index
            ends[bodies[index].island, 0] += 1
    for index in range(len(contacts)):
        root = bodies[contacts[index].a].island
        contact_order[ends[root, 1]] = index
        ends[root, 1] += 1


@inner
def island_at(root: int, body_order: Array, contact_order: Array, ends: Array) -> Island:
    """The island of which this body is the root. It is empty for any other body."""
    before = max(root - 1, 0)  # row 0 is the world, whose island is empty
    return Island(body_order[ends[before, 0] : ends[root, 0]], contact_order[ends[before, 1] : ends[root, 1]])


@inner
def wake_island(bodies: Array, sleeper: Record) -> None:
    if sleeper.inverse_mass and not sleeper.awake:
        for body in bodies[FIRST_BODY:]:
            if body.island == sleeper.island and body.inverse_mass and not (body.awake or body.lost):
                body.awake = True
                body.rest_seconds = 0.0


@inner
def _stop(body: Record) -> None:
    body.awake = False
    put(body.velocity, ZERO)
    bi_put(body.spin, BI_ZERO)


@kernel
def finalize(bodies: Array, parts: Array, contacts: Array, all_settings: Array) -> int:
    """End a tick: move the parts, and put resting islands to sleep. Counts the bodies lost just now."""
    settings = all_settings[0]
    lost = 0
    for body in bodies[FIRST_BODY:]:
        if not body.awake:
            continue
        if not body.inverse_mass:
            put(body.position, mul_add(vec(body.position), vec(body.velocity), settings.seconds))
        update_parts(body, parts)
        resting = fastest_point_speed(body) <= (SLEEP_SPEED if body.touching else 0.0)  # a drifter drifts on
        body.rest_seconds = body.rest_seconds + settings.seconds if resting and not body.carried else 0.0
    for contact in contacts:
        b = bodies[contact.b]
        if contact.b >= FIRST_BODY and b.awake and not b.inverse_mass:  # what a moving door touches
            bodies[contact.a].rest_seconds = 0.0
    for body in bodies[FIRST_BODY:]:
        if is_simulated(body):
            root = bodies[body.island]
            root.rest_seconds = min(root.rest_seconds, body.rest_seconds)
    for body in bodies[FIRST_BODY:]:
        if is_simulated(body):
            for k in range(4):
                body.lost |= not settings.low[k] < body.position[k] < settings.high[k]
            lost += body.lost
            if body.lost or bodies[body.island].rest_seconds >= SLEEP_SECONDS:
                _stop(body)
    return lost
