"""The contact constraint, solved by sequential impulses with soft steps, as in Erin Catto's Box2D.

A contact point has an anchor r on each body, and a normal n from a to b. It asks that the separation s never
be negative. The separation changes at the normal velocity

    vn = n . (v_b + spin_b r_b - v_a - spin_a r_a)

An impulse p n on b, and its opposite on a, adds p K to vn, where for each body K gains

    1 / mass + (r ^ n) . inverse_inertia (r ^ n)

So the impulse that brings vn to a target is (target - vn) / K, and 1 / K is the point's *normal mass*. The
wedge ^ stands where 3D has a cross product; nothing else here depends on the dimension.

Each point is solved as if it were alone, one after another (Gauss-Seidel). Its impulse is *accumulated*, and
it is the sum that may not pull, so a later pass can take back what an earlier one overdid. The sums are
applied again at the start of the next substep (*warm starting*), so a stack begins in balance.

The target depends on the separation. Over a substep of h seconds:

- s > 0: the contact is *speculative*. The target -s / h lets the gap close, and no more.
- s < 0: the contact is *soft*, a damped spring with the normal mass m, the angular frequency w and the
  damping ratio z. An implicit step of it asks for p = -m h (w² (s + h vn') + 2 z w vn'), where vn' is vn
  after the impulse. Solving for p, with c = h w (2 z + h w), gives

      p = c / (1 + c) * (old p - m (vn + s w / (2 z + h w)))

  The last term is the *bias*, and c / (1 + c) is the *mass scale*.

A second pass with no bias (*relaxing*) takes back the speed that the spring gave, so an overlap adds no
energy. Friction is one impulse in the three tangent directions, no longer than p times the coefficient.
"""

import math
from typing import NamedTuple

from game.jit import Record, inner
from game.physics.motion import apply_impulse, inverse_mass_response, point_velocity
from game.physics.records import FIRST_BODY, PLAYER, WORLD
from game.physics.vectors import (
    ZERO,
    Vec,
    add,
    bi_length,
    bivector,
    clamp_length,
    dot,
    length,
    mul_add,
    put,
    reject,
    scale,
    sub,
    to_world,
    vec,
)

RESTITUTION_THRESHOLD = 0.05  # cells a second
MIN_HOP_SECONDS = 0.05  # of rising; a body that would hop for less stays down
IMPACT_DISTANCE = 1e-3  # cells: more than gravity adds to a substep, so that no hit is cushioned unseen
TOUCH_DISTANCE = 0.005  # cells
STALE_MASS_ANGLE = 0.01  # radians in a substep: a faster turn needs its effective masses found again
PLAYER_FORCE = 40.0  # slides a mass of up to 6.8 over a floor, with the usual gravity and friction


class Softness(NamedTuple):
    bias_rate: float
    mass_scale: float
    max_push_out_speed: float


@inner
def make_soft(hertz: float, damping_ratio: float, max_push_out_speed: float, h: float) -> Softness:
    omega = 2 * math.pi * hertz
    c = h * omega * (2 * damping_ratio + h * omega)
    return Softness(omega / (2 * damping_ratio + h * omega), c / (1 + c), max_push_out_speed)


@inner
def _relative_velocity(a: Record, b: Record, anchor_a: Vec, anchor_b: Vec) -> Vec:
    return sub(point_velocity(b, anchor_b), point_velocity(a, anchor_a))


@inner
def _apply_impulses(a: Record, b: Record, anchor_a: Vec, anchor_b: Vec, impulse: Vec) -> None:
    apply_impulse(a, anchor_a, scale(impulse, -1.0))
    apply_impulse(b, anchor_b, impulse)


@inner
def _relative_response(a: Record, b: Record, anchor_a: Vec, anchor_b: Vec, impulse: Vec) -> Vec:
    """What `_apply_impulses` would add to the relative velocity."""
    response = inverse_mass_response(a, anchor_a, impulse)
    return add(response, inverse_mass_response(b, anchor_b, impulse)) if b.inverse_mass else response


@inner
def _update_effective_masses(contact: Record, a: Record, b: Record) -> None:
    x, y, z, w = normal = vec(contact.normal)
    tangents = (-y, x, w, -z), (-z, -w, x, y), (-w, z, -y, x)  # the normal times the quaternions i, j and k
    for point in contact.points[: contact.count]:
        anchor_a, anchor_b = vec(point.anchor_a), vec(point.anchor_b)
        point.normal_mass = 1 / dot(normal, _relative_response(a, b, anchor_a, anchor_b, normal))
        # One mass serves all three tangents, so that friction opposes the slip. The largest row sum bounds
        # the response in every direction (Gershgorin), so this mass never overshoots.
        largest = 0.0
        for tangent in tangents:
            response = _relative_response(a, b, anchor_a, anchor_b, tangent)
            row_sum = 0.0
            for other in tangents:
                row_sum += abs(dot(response, other))
            largest = max(largest, row_sum)
        point.tangent_mass = 1 / largest


@inner
def prepare_contact(contact: Record, a: Record, b: Record, settings: Record, h: float) -> None:
    contact.friction = a.friction if contact.b == WORLD else math.sqrt(a.friction * b.friction)
    contact.restitution = max(a.restitution, b.restitution)
    if a.carried or b.carried:
        contact.restitution = 0.0
        if settings.carry_steady:
            contact.friction = 0.0
    if contact.b >= FIRST_BODY and b.awake and not b.inverse_mass:  # a door pushes; it does not bat
        contact.restitution = 0.0
    contact.impact_speed = 0.0
    contact.push_speed = 0.0
    if contact.b == PLAYER:
        contact.push_speed = max(-dot(vec(settings.player_velocity), vec(contact.normal)), 0.0)
    rescale = h / contact.substep_seconds  # the same forces, for a substep of another length
    contact.substep_seconds = h
    for point in contact.points[: contact.count]:
        point.normal_impulse *= rescale
        put(point.friction_impulse, scale(vec(point.friction_impulse), rescale))
        if contact.b == PLAYER:  # who steps out of an overlap, so that nothing is forced into a wall
            point.separation = max(point.separation, 0.0)
        point.initial_separation = point.separation
        if point.separation < TOUCH_DISTANCE:
            a.touching = b.touching = True
    _update_effective_masses(contact, a, b)


@inner
def apply_restitution(contact: Record, a: Record, b: Record, gravity: float, h: float) -> bool:
    """Answer the points that hit in this substep with one impulse at their middle. Says if it bounced.

    One impulse never adds energy, and a flat hit stays flat, which it would not if taken point by point.
    """
    normal = vec(contact.normal)
    threshold = RESTITUTION_THRESHOLD + MIN_HOP_SECONDS * abs(gravity * normal[1])
    anchor_a = anchor_b = ZERO
    separation = 0.0
    hits = 0
    for point in contact.points[: contact.count]:
        speed = -dot(normal, _relative_velocity(a, b, vec(point.anchor_a), vec(point.anchor_b)))
        if speed > threshold and speed * h + IMPACT_DISTANCE > point.separation:
            hits += 1
            anchor_a = add(anchor_a, vec(point.anchor_a))
            anchor_b = add(anchor_b, vec(point.anchor_b))
            separation += max(point.separation, 0.0)
    if not hits:
        return False
    anchor_a, anchor_b = scale(anchor_a, 1 / hits), scale(anchor_b, 1 / hits)
    if b.inverse_mass and not contact.rounding_b:
        # Angular momentum is kept only if the anchors are in line. They have slipped a little in this tick.
        offset = reject(sub(add(vec(a.position), anchor_a), add(vec(b.position), anchor_b)), normal)
        anchor_b = add(anchor_b, clamp_length(offset, contact.thickness / 10))
    speed = -dot(normal, _relative_velocity(a, b, anchor_a, anchor_b))
    if speed <= 0:
        return False
    if speed > contact.impact_speed:
        contact.impact_speed = speed
        put(contact.impact_position, add(vec(a.position), anchor_a))
    normal_mass = 1 / dot(normal, _relative_response(a, b, anchor_a, anchor_b, normal))
    if contact.restitution:
        impulse = normal_mass * speed * (1 + contact.restitution)
    else:
        impulse = normal_mass * max(speed - separation / hits / h, 0.0)
    _apply_impulses(a, b, anchor_a, anchor_b, scale(normal, impulse))
    slip = reject(_relative_velocity(a, b, anchor_a, anchor_b), normal)
    if length(slip) > 1e-9:
        tangent_mass = dot(slip, slip) / dot(slip, _relative_response(a, b, anchor_a, anchor_b, slip))
        friction = clamp_length(scale(slip, -tangent_mass), contact.friction * impulse)
        _apply_impulses(a, b, anchor_a, anchor_b, friction)
    return contact.restitution > 0


@inner
def normal_velocity(contact: Record, point: Record, a: Record, b: Record) -> float:
    return dot(vec(contact.normal), _relative_velocity(a, b, vec(point.anchor_a), vec(point.anchor_b)))


@inner
def warm_start(contact: Record, a: Record, b: Record) -> None:
    for point in contact.points[: contact.count]:
        impulse = mul_add(vec(point.friction_impulse), vec(contact.normal), point.normal_impulse)
        if dot(impulse, impulse):
            _apply_impulses(a, b, vec(point.anchor_a), vec(point.anchor_b), impulse)


@inner
def solve_contact(
    contact: Record, a: Record, b: Record, h: float, softness: Softness, use_bias: bool
) -> None:
    """Correct the accumulated impulses of each point: first along the normal, then friction."""
    normal = vec(contact.normal)
    # The first point takes more than its share. Relaxing goes backward, so that this tips nothing over.
    order = range(contact.count) if use_bias else range(contact.count - 1, -1, -1)
    for k in order:
        point = contact.points[k]
        anchor_a, anchor_b = vec(point.anchor_a), vec(point.anchor_b)
        vn = dot(normal, _relative_velocity(a, b, anchor_a, anchor_b))
        old = point.normal_impulse
        if not use_bias and vn < -RESTITUTION_THRESHOLD and old < -1e-6 * point.normal_mass * vn:
            continue  # a fresh hit, which `apply_restitution` answers in the next substep
        bias = 0.0
        mass_scale = 1.0
        if point.separation > 0:
            bias = point.separation / h
        elif use_bias:
            bias = max(point.separation * softness.bias_rate, -softness.max_push_out_speed)
            mass_scale = softness.mass_scale
        impulse = mass_scale * (old - point.normal_mass * (vn + bias))
        if contact.push_speed:
            pushed = min(impulse + point.normal_mass * contact.push_speed, PLAYER_FORCE * h / contact.count)
            impulse = max(impulse, pushed)
        point.normal_impulse = max(impulse, 0.0)
        if point.normal_impulse != old:
            _apply_impulses(a, b, anchor_a, anchor_b, scale(normal, point.normal_impulse - old))
    for k in order:
        point = contact.points[k]
        old_friction = vec(point.friction_impulse)
        max_friction = contact.friction * point.normal_impulse
        if max_friction or dot(old_friction, old_friction):
            anchor_a, anchor_b = vec(point.anchor_a), vec(point.anchor_b)
            slip = reject(_relative_velocity(a, b, anchor_a, anchor_b), normal)
            friction = clamp_length(mul_add(old_friction, slip, -point.tangent_mass), max_friction)
            put(point.friction_impulse, friction)
            _apply_impulses(a, b, anchor_a, anchor_b, sub(friction, old_friction))


@inner
def update_contact(contact: Record, a: Record, b: Record, h: float) -> None:
    """After the bodies have moved: turn the anchors with them, and bring the separations up to date.

    Box2D leaves its anchors as they were. Here one left behind would lie beside a thin rod that had turned,
    and an impulse there would spin it without limit.
    """
    normal = vec(contact.normal)
    drift = h * dot(normal, sub(vec(b.velocity), vec(a.velocity)))
    for point in contact.points[: contact.count]:
        anchor_a = mul_add(to_world(a.axes, vec(point.local_a)), normal, contact.rounding_a)
        point.separation += drift - dot(normal, sub(anchor_a, vec(point.anchor_a)))
        put(point.anchor_a, anchor_a)
        if b.inverse_mass:
            anchor_b = mul_add(to_world(b.axes, vec(point.local_b)), normal, -contact.rounding_b)
            point.separation += dot(normal, sub(anchor_b, vec(point.anchor_b)))
            put(point.anchor_b, anchor_b)
        if contact.b == PLAYER:  # who follows what gives way
            point.separation = max(point.separation - h * contact.push_speed, 0.0)
        if point.separation < TOUCH_DISTANCE:
            a.touching = b.touching = True
    if _turns_fast(a, h) or _turns_fast(b, h):
        _update_effective_masses(contact, a, b)


@inner
def _turns_fast(body: Record, h: float) -> bool:
    return not body.ball and h * bi_length(bivector(body.spin)) > STALE_MASS_ANGLE
