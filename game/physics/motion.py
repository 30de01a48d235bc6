"""How one body moves and turns, and what an impulse does to it."""

import math

from game.jit import Array, Record, inner, kernel
from game.physics.vectors import (
    BI_ZERO,
    PLANE_AXES,
    Bivector,
    Vec,
    add,
    bi_dot,
    bi_length,
    bi_mul_add,
    bi_put,
    bi_scale,
    bi_transform,
    bivector,
    clamp_length,
    dot,
    length,
    mul_add,
    put,
    reject,
    rotate,
    scale,
    spin_velocity,
    sub,
    to_world,
    vec,
    wedge,
)

AIR_DRAG = 0.02  # of the speed and the spin, each second
CONTACT_DRAG = 0.6  # of the spin, each second; without it a 120-cell rolls on like a ball
ROLLING_RESISTANCE = 0.04  # of gravity: how fast a rolling ball's rim slows, so that it comes to a full stop
CARRY_TURN_ACCELERATION = 150.0  # radians a second squared
UNIT_AXES = ((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0), (0.0, 0.0, 0.0, 1.0))


@inner
def _spin_from(body: Record, angular_impulse: Bivector) -> Bivector:
    if body.isotropic and not body.carried:
        return bi_scale(angular_impulse, body.inverse_inertia[0, 0])
    return bi_transform(body.inverse_inertia, angular_impulse)


@inner
def apply_impulse(body: Record, anchor: Vec, impulse: Vec) -> None:
    if body.inverse_mass:
        put(body.velocity, mul_add(vec(body.velocity), impulse, body.inverse_mass))
        bi_put(body.spin, bi_mul_add(bivector(body.spin), _spin_from(body, wedge(anchor, impulse)), 1.0))


@inner
def point_velocity(body: Record, anchor: Vec) -> Vec:
    return add(vec(body.velocity), spin_velocity(bivector(body.spin), anchor))


@inner
def inverse_mass_response(body: Record, anchor: Vec, impulse: Vec) -> Vec:
    """The velocity that an impulse would add to the point where it is applied."""
    turning = spin_velocity(_spin_from(body, wedge(anchor, impulse)), anchor)
    return mul_add(turning, impulse, body.inverse_mass)


@inner
def _principal_plane(body: Record, k: int) -> Bivector:
    return wedge(vec(body.axes[PLANE_AXES[k][0]]), vec(body.axes[PLANE_AXES[k][1]]))


@inner
def _principal_inertia(body: Record, k: int) -> float:
    return body.moments[PLANE_AXES[k][0]] + body.moments[PLANE_AXES[k][1]]


@inner
def _clear_inverse_inertia(body: Record) -> None:
    for row in range(6):
        bi_put(body.inverse_inertia[row], BI_ZERO)


@inner
def _add_inverse_inertia(body: Record, plane: Bivector, inertia: float) -> None:
    plane_over_inertia = bi_scale(plane, 1 / inertia)
    for row in range(6):
        sums = body.inverse_inertia[row]
        bi_put(sums, bi_mul_add(bivector(sums), plane_over_inertia, plane[row]))


@inner
def update_inverse_inertia(body: Record) -> None:
    _clear_inverse_inertia(body)
    for k in range(6):
        _add_inverse_inertia(body, _principal_plane(body, k), _principal_inertia(body, k))


@inner
def hinge_carried(body: Record, settings: Record) -> None:
    """Let impulses turn a carried body only along the turn that its carrier wants, as if on a hinge."""
    _clear_inverse_inertia(body)
    body.stalled = False
    if settings.carry_turn_rate and not settings.carry_steady:
        turn = bivector(settings.carry_turn)
        inertia = 0.0
        for k in range(6):
            inertia += _principal_inertia(body, k) * bi_dot(_principal_plane(body, k), turn) ** 2
        _add_inverse_inertia(body, turn, inertia)


@inner
def _ratchet_carried(body: Record, settings: Record) -> None:
    """A contact may slow that turn. If it would reverse it, the hinge locks for the rest of the tick."""
    turn = bivector(settings.carry_turn)
    rate = bi_dot(bivector(body.spin), turn)
    if rate < 0:
        body.stalled = True
        _clear_inverse_inertia(body)
    bi_put(body.spin, bi_scale(turn, min(max(rate, 0.0), settings.carry_turn_rate)))


@inner
def _follow_carrier(body: Record, settings: Record, h: float) -> None:
    change = clamp_length(
        sub(vec(settings.carry_velocity), vec(body.velocity)), settings.carry_acceleration * h
    )
    put(body.velocity, add(vec(body.velocity), change))
    turn = bivector(settings.carry_turn)
    rate = max(bi_dot(bivector(body.spin), turn), 0.0) + CARRY_TURN_ACCELERATION * h
    bi_put(body.spin, bi_scale(turn, 0.0 if body.stalled else min(rate, settings.carry_turn_rate)))


@inner
def integrate_velocity(body: Record, settings: Record, h: float) -> None:
    """Apply gravity and drag for `h` seconds, or the hand that carries the body."""
    if body.carried:
        _follow_carrier(body, settings, h)
        return
    drag = settings.drag * h
    body.velocity[1] -= settings.gravity * h / body.inertia_scale
    put(body.velocity, clamp_length(scale(vec(body.velocity), 1 / (1 + AIR_DRAG * drag)), settings.max_speed))
    rate = bi_length(bivector(body.spin))
    if rate:
        damping = AIR_DRAG + CONTACT_DRAG if body.touching else AIR_DRAG
        slower = rate / (1 + damping * drag)
        if body.ball and body.touching:
            slower -= ROLLING_RESISTANCE * abs(settings.gravity) * drag / body.radius
        bi_put(body.spin, bi_scale(bivector(body.spin), max(slower, 0.0) / rate))


@inner
def _euler_equations(moments: Vec, spin: Bivector) -> Bivector:
    """The rate at which a free body's spin changes, in its own principal planes.

    Write the spin as a skew matrix W, and the moments as a diagonal matrix M. The angular momentum is
    L = MW + WM. It is constant in the world, so the body sees L' = LW - WL = MW² - W²M, and in the plane
    of the axes i and j

        w' = (m_i - m_j) / (m_i + m_j) * (W e_i) . (W e_j)

    That fraction never passes 1, however thin the body, so the spin is safe to integrate. The momentum is
    not: the least error in it, divided by a rod's tiny inertia about its length, would be an enormous spin.
    """
    mx, my, mz, mw = moments
    x = spin_velocity(spin, UNIT_AXES[0])
    y = spin_velocity(spin, UNIT_AXES[1])
    z = spin_velocity(spin, UNIT_AXES[2])
    w = spin_velocity(spin, UNIT_AXES[3])
    return (
        (mx - my) / (mx + my) * dot(x, y),
        (mx - mz) / (mx + mz) * dot(x, z),
        (mx - mw) / (mx + mw) * dot(x, w),
        (my - mz) / (my + mz) * dot(y, z),
        (my - mw) / (my + mw) * dot(y, w),
        (mz - mw) / (mz + mw) * dot(z, w),
    )


@inner
def _twice_energy(body: Record, local_spin: Bivector) -> float:
    total = 0.0
    for k in range(6):
        total += _principal_inertia(body, k) * local_spin[k] ** 2
    return total


@inner
def _set_axes(body: Record, axes: Array) -> None:
    """Gram-Schmidt, so that rounding errors never add up."""
    for k in range(4):
        axis = vec(axes[k])
        for done in range(k):
            axis = reject(axis, vec(body.axes[done]))
        put(body.axes[k], scale(axis, 1 / length(axis)))


@inner
def _tumble(body: Record, work: Record, h: float) -> None:
    """Turn a body whose inertia differs between planes, by a step of the classical Runge-Kutta method.

    The axes follow in two rotations (the commutator-free method of Celledoni, Marthinsen and Owren).
    """
    for k in range(6):
        bi_put(work.planes[k], _principal_plane(body, k))
    moments = vec(body.moments)
    spin_1 = bi_transform(work.planes, bivector(body.spin))
    slope_1 = _euler_equations(moments, spin_1)
    spin_2 = bi_mul_add(spin_1, slope_1, h / 2)
    slope_2 = _euler_equations(moments, spin_2)
    spin_3 = bi_mul_add(spin_1, slope_2, h / 2)
    slope_3 = _euler_equations(moments, spin_3)
    spin_4 = bi_mul_add(spin_1, slope_3, h)
    slope_4 = _euler_equations(moments, spin_4)
    slopes = bi_mul_add(bi_mul_add(slope_1, slope_4, 1.0), bi_mul_add(slope_2, slope_3, 1.0), 2.0)
    spin = bi_mul_add(spin_1, slopes, h / 6)
    spin = bi_scale(spin, math.sqrt(_twice_energy(body, spin_1) / _twice_energy(body, spin)))

    middle = bi_scale(bi_mul_add(spin_2, spin_3, 1.0), h / 6)
    early = bi_mul_add(bi_mul_add(middle, spin_1, h / 4), spin_4, -h / 12)
    late = bi_mul_add(bi_mul_add(middle, spin_4, h / 4), spin_1, -h / 12)
    for k in range(4):
        put(work.axes[k], to_world(body.axes, rotate(early, rotate(late, UNIT_AXES[k]))))
    _set_axes(body, work.axes)

    world_spin = BI_ZERO
    for k in range(6):
        world_spin = bi_mul_add(world_spin, _principal_plane(body, k), spin[k])
    bi_put(body.spin, world_spin)
    update_inverse_inertia(body)


@inner
def integrate_position(body: Record, work: Record, settings: Record, h: float) -> None:
    put(body.position, mul_add(vec(body.position), vec(body.velocity), h))
    if body.carried:
        _ratchet_carried(body, settings)
    elif not body.touching:  # it gained its speed during the substep, not before it
        body.position[1] += settings.gravity * h**2 / 2
    rate = bi_length(bivector(body.spin))
    if rate < 1e-12:
        return
    if rate > settings.max_spin:
        bi_put(body.spin, bi_scale(bivector(body.spin), settings.max_spin / rate))
    if body.isotropic or body.carried:
        for k in range(4):
            put(work.axes[k], rotate(bi_scale(bivector(body.spin), h), vec(body.axes[k])))
        _set_axes(body, work.axes)
    else:
        _tumble(body, work, h)


@inner
def update_parts(body: Record, parts: Array) -> None:
    """Move a body's parts to where it now is."""
    for part in parts[body.first_part : body.end_part]:
        put(part.position, add(vec(body.position), to_world(body.axes, vec(part.local_position))))
        for k in range(4):
            put(part.axes[k], to_world(body.axes, vec(part.local_axes[k])))
        for k in range(4):
            extent = part.rounding
            for axis in range(4):
                extent += abs(part.axes[axis, k]) * part.size[axis] / 2
            part.extent[k] = min(extent, part.radius)


@kernel
def refresh(bodies: Array, parts: Array, index: int) -> None:
    """Bring up to date all that follows from a pose that was set by hand."""
    body = bodies[index]
    update_parts(body, parts)
    if body.inverse_mass:
        update_inverse_inertia(body)
