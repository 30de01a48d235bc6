"""Steadying a light body that bears a heavy load, such as a table's leg.

The solver passes a force through a body only as fast as that body's inertia lets it, so a table on light
legs wobbles as if they were rubber. But where an island comes to rest depends on its weights, and not on
inertia. So in an island that stands nearly still, a body is given about the inertia of what it bears,
and keeps its weight. As soon as anything there moves, the masses are true again.
"""

from game.jit import Array, Record, inner
from game.physics.islands import Island, fastest_point_speed
from game.physics.vectors import bi_put, bi_scale, bivector, put, scale, vec

MAX_STILL_SPEED = 0.35  # cells a second
MIN_LOAD_RATIO = 8.0  # to its own weight; a body that bears less is left as it is


@inner
def _multiply_inertia(body: Record, factor: float) -> None:
    body.inertia_scale *= factor
    body.inverse_mass /= factor
    put(body.moments, scale(vec(body.moments), factor))
    for row in range(6):
        bi_put(body.inverse_inertia[row], bi_scale(bivector(body.inverse_inertia[row]), 1 / factor))


@inner
def scale_inertia(bodies: Array, contacts: Array, island: Island, settings: Record) -> None:
    heaviest = 0.0
    for index in island.bodies:
        body = bodies[index]
        if body.carried or fastest_point_speed(body) > MAX_STILL_SPEED:
            return
        body.load = 0.0
        heaviest = max(heaviest, 1 / body.inverse_mass)
    standing = False
    for index in island.contacts:
        contact = contacts[index]
        for point in contact.points[: contact.count]:
            force = point.normal_impulse / contact.substep_seconds
            bodies[contact.a].load += force
            bodies[contact.b].load += force
            standing |= force > 0 and not bodies[contact.b].inverse_mass
    if not (standing and settings.gravity):
        return
    for index in island.bodies:
        body = bodies[index]
        borne = min(body.load / 2 / abs(settings.gravity), heaviest)  # it is pressed from two sides
        if borne * body.inverse_mass > MIN_LOAD_RATIO:
            factor = 2.0  # a power of two, which is undone exactly
            while factor < borne * body.inverse_mass:
                factor *= 2
            _multiply_inertia(body, factor)


@inner
def restore_inertia(bodies: Array, island: Island) -> None:
    for index in island.bodies:
        if bodies[index].inertia_scale != 1:
            _multiply_inertia(bodies[index], 1 / bodies[index].inertia_scale)
