"""Moving the bodies through one tick without letting their contacts close, by sequential impulses."""

import math

from game.jit import Array, Record, inner, package_kernel
from game.physics.kernels import ZERO, Vec, along, capped, dot, length, minus, put, times, vec
from game.physics.motion import accelerate, advance, give, strike, velocity_at
from game.physics.records import FIRST_BODY, PLAYER, WORLD

STEPS = 8  # in a tick; masses are very unequal in 4D, and with four a heavy body sinks into a light one
STIFFNESS = 2 * math.pi * 60  # radians a second, of the spring that undoes an overlap: a cycle in 8 steps
DAMPING = 10.0  # that spring's ratio
MAX_PUSH_OUT = 3.0  # cells a second
SLOWEST_BOUNCE = 0.05  # cells a second
SHORTEST_HOP = 0.05  # seconds of rising; a body that would hop for less stays down
EARLY = 1e-3  # cells: more than gravity adds to a step, so that no hit is cushioned before it is seen
MAX_BOUNCES = 16  # passes in a step, each of which carries a blow at least one body along a row
PLAYER_FORCE = 40.0  # slides a mass of up to 6.8 over a floor, with the usual gravity and friction


@inner
def _closing(a: Record, b: Record, arm_a: Vec, arm_b: Vec) -> Vec:
    """The velocity of a's point as seen from b's."""
    return minus(velocity_at(a, arm_a), velocity_at(b, arm_b))


@inner
def _exchange(a: Record, b: Record, arm_a: Vec, arm_b: Vec, impulse: Vec) -> None:
    strike(a, arm_a, times(impulse, -1.0))
    strike(b, arm_b, impulse)


@inner
def _yielding(a: Record, b: Record, arm_a: Vec, arm_b: Vec, direction: Vec) -> Vec:
    return along(give(a, arm_a, direction), give(b, arm_b, direction), 1.0)


@inner
def _driven(body: Record) -> bool:
    return body.awake and not body.inverse_mass


@inner
def _prepare(contact: Record, a: Record, b: Record, settings: Record) -> None:
    x, y, z, w = normal = vec(contact.normal)
    tangents = (-y, x, w, -z), (-z, -w, x, y), (-w, z, -y, x)  # the normal times the quaternions i, j and k
    contact.friction, contact.bounce = math.sqrt(a.friction * b.friction), max(a.bounce, b.bounce)
    contact.push, contact.impact = 0.0, 0.0
    if contact.b == WORLD:
        contact.friction = a.friction
    if contact.b == PLAYER:
        contact.push = -dot(vec(settings.player_velocity), normal)
    if a.carried or b.carried or (contact.b >= FIRST_BODY and (_driven(a) or _driven(b))):
        contact.bounce = 0.0
    a.touching = b.touching = True
    for row in range(contact.count):
        arm_a, arm_b = vec(contact.arm_a[row]), vec(contact.arm_b[row])
        contact.normal_mass[row] = 1 / dot(normal, _yielding(a, b, arm_a, arm_b, normal))
        # One mass for all three tangents, so that friction opposes the slip. The least one never overshoots.
        most = 0.0
        for tangent in tangents:
            slip = _yielding(a, b, arm_a, arm_b, tangent)
            most = max(
                most, abs(dot(slip, tangents[0])) + abs(dot(slip, tangents[1])) + abs(dot(slip, tangents[2]))
            )
        contact.sliding_mass[row] = 1 / most
        contact.first_gap[row] = contact.gap[row]
        if contact.b == PLAYER:  # who steps out of an overlap, so that nothing is forced into a wall
            contact.gap[row] = max(contact.gap[row], 0.0)


@inner
def _bounce(contact: Record, a: Record, b: Record, gravity: float, seconds: float) -> bool:
    """One blow, at the middle of the points that hit in this step. A single blow never adds energy."""
    normal = vec(contact.normal)
    slowest = SLOWEST_BOUNCE + SHORTEST_HOP * abs(gravity * normal[1])
    arm_a, arm_b, gap, hits = ZERO, ZERO, 0.0, 0
    for row in range(contact.count):
        speed = dot(normal, _closing(a, b, vec(contact.arm_a[row]), vec(contact.arm_b[row])))
        if speed > slowest and speed * seconds + EARLY > contact.gap[row]:
            hits += 1
            gap += (contact.gap[row] - gap) / hits
            arm_a = along(arm_a, minus(vec(contact.arm_a[row]), arm_a), 1 / hits)
            arm_b = along(arm_b, minus(vec(contact.arm_b[row]), arm_b), 1 / hits)
    if not hits:
        return False
    speed = dot(normal, _closing(a, b, arm_a, arm_b))
    if speed > contact.impact:
        contact.impact = speed
        put(contact.impact_at, along(vec(a.at), arm_a, 1.0))
    if not contact.bounce:  # taken point by point, a flat hit would set the body spinning
        excess = max(speed - max(gap, 0.0) / seconds, 0.0)
        _exchange(
            a, b, arm_a, arm_b, times(normal, excess / dot(normal, _yielding(a, b, arm_a, arm_b, normal)))
        )
        return False
    blow = (1 + contact.bounce) * speed / dot(normal, _yielding(a, b, arm_a, arm_b, normal))
    _exchange(a, b, arm_a, arm_b, times(normal, blow))
    slip = _closing(a, b, arm_a, arm_b)
    slip = along(slip, normal, -dot(slip, normal))
    if length(slip) > 1e-9:
        stopping = times(slip, dot(slip, slip) / dot(slip, _yielding(a, b, arm_a, arm_b, slip)))
        _exchange(a, b, arm_a, arm_b, capped(stopping, contact.friction * blow))
    return True


@inner
def _press(contact: Record, a: Record, b: Record, seconds: float, push_out: bool) -> None:
    """Correct the forces at each point: first along the normal, then friction."""
    normal = vec(contact.normal)
    spring = seconds * STIFFNESS * (2 * DAMPING + seconds * STIFFNESS)
    for row in range(contact.count):
        arm_a, arm_b = vec(contact.arm_a[row]), vec(contact.arm_b[row])
        gap, before, mass = contact.gap[row], contact.pressure[row], contact.normal_mass[row] / seconds
        speed = dot(normal, _closing(a, b, arm_a, arm_b))
        if not push_out and speed > SLOWEST_BOUNCE and before < 1e-6 * mass * speed:
            continue  # a hit, for the next step to bounce
        if gap > 0:
            force = before + mass * (speed - gap / seconds)
        elif push_out:
            parting = min(-gap * STIFFNESS / (2 * DAMPING + seconds * STIFFNESS), MAX_PUSH_OUT)
            force = (before + mass * (speed + parting)) * spring / (1 + spring)
        else:
            force = before + mass * speed
        if contact.push > 0:
            force = max(force, min(force + mass * contact.push, PLAYER_FORCE / contact.count))
        contact.pressure[row] = max(force, 0.0)
        if contact.pressure[row] != before:
            _exchange(a, b, arm_a, arm_b, times(normal, (contact.pressure[row] - before) * seconds))
    for row in range(contact.count):
        grip, limit = vec(contact.grip[row]), contact.friction * contact.pressure[row]
        if limit or dot(grip, grip):
            arm_a, arm_b = vec(contact.arm_a[row]), vec(contact.arm_b[row])
            slip = _closing(a, b, arm_a, arm_b)
            slip = along(slip, normal, -dot(slip, normal))
            wanted = capped(along(grip, slip, contact.sliding_mass[row] / seconds), limit)
            put(contact.grip[row], wanted)
            _exchange(a, b, arm_a, arm_b, times(minus(wanted, grip), seconds))


@inner
def _repeat_forces(contact: Record, a: Record, b: Record, seconds: float) -> None:
    for row in range(contact.count):
        force = along(vec(contact.grip[row]), vec(contact.normal), contact.pressure[row])
        if dot(force, force):
            _exchange(a, b, vec(contact.arm_a[row]), vec(contact.arm_b[row]), times(force, seconds))


@inner
def _narrow_gaps(contact: Record, a: Record, b: Record, seconds: float) -> None:
    for row in range(contact.count):
        closing = _closing(a, b, vec(contact.arm_a[row]), vec(contact.arm_b[row]))
        contact.gap[row] -= seconds * dot(vec(contact.normal), closing)
        if contact.b == PLAYER:  # who follows what gives way
            contact.gap[row] = max(contact.gap[row] - seconds * max(contact.push, 0.0), 0.0)


@package_kernel
def solve(bodies: Array, contacts: Array, scratch: Array, all_settings: Array) -> None:
    settings = all_settings[0]
    seconds = settings.seconds / STEPS
    for contact in contacts:
        _prepare(contact, bodies[contact.a], bodies[contact.b], settings)
    for _ in range(STEPS):
        for _ in range(MAX_BOUNCES):
            bounced = False
            for contact in contacts:
                bounced |= _bounce(contact, bodies[contact.a], bodies[contact.b], settings.gravity, seconds)
            if not bounced:
                break
        for body in bodies[FIRST_BODY:]:
            if body.awake and body.inverse_mass:
                accelerate(body, settings, seconds)
        for contact in contacts:
            _repeat_forces(contact, bodies[contact.a], bodies[contact.b], seconds)
        # The second pass takes back the speed that pushing out gave, so that an overlap adds no energy.
        for push_out in (True, False):
            for contact in contacts:
                _press(contact, bodies[contact.a], bodies[contact.b], seconds, push_out)
            if push_out:
                for contact in contacts:
                    _narrow_gaps(contact, bodies[contact.a], bodies[contact.b], seconds)
                for body in bodies[FIRST_BODY:]:
                    if body.awake:
                        advance(body, scratch[0], settings, seconds)
