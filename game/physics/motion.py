"""How one body moves and turns, and what an impulse does to it."""

import math

from game.jit import Array, Record, inner
from game.physics.kernels import (
    Bivector,
    Vec,
    along,
    bidot,
    bivector,
    capped,
    dot,
    length,
    minus,
    put,
    swept,
    times,
    to_world,
    vec,
    wedge,
)

AIR_DRAG = 0.02  # of the speed and the spin, each second
CONTACT_DRAG = 0.6  # of the spin, each second; without it a 120-cell rolls on like a ball
ROLLING_RESISTANCE = 0.04  # of gravity: how fast a rolling ball's rim slows, so that it comes to a full stop
CARRY_TURNING = 150.0  # radians a second squared
AXIS_PAIRS = ((0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3))


@inner
def respond(body: Record, momentum: Bivector) -> Bivector:
    """The spin that an angular momentum gives."""
    if body.even:
        k = body.inverse_inertia[0]
        return (
            k * momentum[0],
            k * momentum[1],
            k * momentum[2],
            k * momentum[3],
            k * momentum[4],
            k * momentum[5],
        )
    rows = body.response
    return (
        bidot(bivector(rows[0]), momentum),
        bidot(bivector(rows[1]), momentum),
        bidot(bivector(rows[2]), momentum),
        bidot(bivector(rows[3]), momentum),
        bidot(bivector(rows[4]), momentum),
        bidot(bivector(rows[5]), momentum),
    )


@inner
def strike(body: Record, arm: Vec, impulse: Vec) -> None:
    if body.inverse_mass:
        put(body.velocity, along(vec(body.velocity), impulse, body.inverse_mass))
        momentum = wedge(arm, impulse)
        spin = respond(body, momentum)
        for k in range(6):
            body.momentum[k] += momentum[k]
            body.spin[k] += spin[k]


@inner
def velocity_at(body: Record, arm: Vec) -> Vec:
    return along(vec(body.velocity), swept(bivector(body.spin), arm), 1.0)


@inner
def give(body: Record, arm: Vec, direction: Vec) -> Vec:
    """The velocity that an impulse `direction` would add to the point that it strikes."""
    return along(swept(respond(body, wedge(arm, direction)), arm), direction, body.inverse_mass)


@inner
def _orient_inertia(body: Record, axes: Array) -> None:
    """Set the response and the spin to what they are with these axes."""
    if not body.even:
        for row in range(6):
            for column in range(6):
                body.response[row, column] = 0.0
        for k in range(6):
            plane = wedge(vec(axes[AXIS_PAIRS[k][0]]), vec(axes[AXIS_PAIRS[k][1]]))
            for row in range(6):
                for column in range(6):
                    body.response[row, column] += body.inverse_inertia[k] * plane[row] * plane[column]
    spin = respond(body, bivector(body.momentum))
    for k in range(6):
        body.spin[k] = spin[k]


@inner
def _turn(axes: Array, spin: Bivector, seconds: float, turned: Array) -> None:
    for k in range(4):
        start = axis = vec(axes[k])
        for order in (4.0, 3.0, 2.0, 1.0):  # the series of the exponential
            axis = along(start, swept(spin, axis), seconds / order)
        for done in range(k):
            axis = along(axis, vec(turned[done]), -dot(axis, vec(turned[done])))
        put(turned[k], times(axis, 1 / length(axis)))


@inner
def advance(body: Record, work: Record, settings: Record, seconds: float) -> None:
    put(body.at, along(vec(body.at), vec(body.velocity), seconds))
    if body.inverse_mass and not (
        body.touching or body.carried
    ):  # it gained its speed during the step, not before it
        body.at[1] += settings.gravity * seconds**2 / 2
    if not body.even:  # take the spin from halfway through the step, or a tumbling body gains energy
        for _ in range(2):
            _turn(body.axes, bivector(body.spin), seconds / 2, work.axes)
            _orient_inertia(body, work.axes)
    _turn(body.axes, bivector(body.spin), seconds, body.axes)
    _orient_inertia(body, body.axes)


@inner
def _carry(body: Record, settings: Record, seconds: float) -> None:
    wanted = minus(vec(settings.carry_velocity), vec(body.velocity))
    put(body.velocity, along(vec(body.velocity), capped(wanted, settings.carry_acceleration * seconds), 1.0))
    error = 1e-18
    for k in range(6):
        error += (settings.carry_spin[k] - body.spin[k]) ** 2
    share = min(1.0, CARRY_TURNING * seconds / math.sqrt(error))
    for k in range(6):
        body.spin[k] += share * (settings.carry_spin[k] - body.spin[k])
        body.momentum[k] = 0.0
    for k in range(6):
        plane = wedge(vec(body.axes[AXIS_PAIRS[k][0]]), vec(body.axes[AXIS_PAIRS[k][1]]))
        amount = bidot(plane, bivector(body.spin)) / body.inverse_inertia[k]
        for row in range(6):
            body.momentum[row] += amount * plane[row]


@inner
def accelerate(body: Record, settings: Record, seconds: float) -> None:
    """Gravity and drag, or the hand that carries it."""
    if body.carried:
        _carry(body, settings, seconds)
        return
    drag = settings.drag * seconds
    body.velocity[1] -= settings.gravity * seconds
    put(body.velocity, capped(times(vec(body.velocity), 1 / (1 + AIR_DRAG * drag)), settings.max_speed))
    spin = math.sqrt(bidot(bivector(body.spin), bivector(body.spin)))
    if spin:
        slower = spin / (1 + (AIR_DRAG + CONTACT_DRAG * body.touching) * drag)
        if body.ball and body.touching:
            slower -= ROLLING_RESISTANCE * abs(settings.gravity) * drag / body.radius
        kept = min(max(slower, 0.0), settings.max_spin) / spin
        for k in range(6):
            body.momentum[k] *= kept
            body.spin[k] *= kept


@inner
def place_parts(body: Record, parts: Array) -> None:
    """Bring all that follows from a body's place and axes up to date."""
    _orient_inertia(body, body.axes)
    for index in range(body.first_part, body.end_part):
        part = parts[index]
        put(part.at, along(vec(body.at), to_world(body.axes, vec(part.own_at)), 1.0))
        for k in range(4):
            put(part.axes[k], to_world(body.axes, vec(part.own_axes[k])))
        for k in range(4):
            reach = part.rounding
            for axis in range(4):
                reach += abs(part.axes[axis, k]) * part.size[axis] / 2
            part.reach[k] = min(reach, part.radius)
