"""Quick tests of which bodies and parts may meet in this tick."""

from game.jit import Array, Record, inner
from game.physics.records import FIRST_BODY, PLAYER
from game.physics.vectors import bi_length, bivector, dot, length, sub, vec

SPECULATIVE_DISTANCE = 0.02  # cells: parts this close have a contact even at rest, so it does not flicker
KNOCKING_TRAVEL = 0.15  # cells in a tick: a hit this fast could knock a resting body deep into a wall


@inner
def predict_travel(bodies: Array, settings: Record) -> None:
    """Find how far each body may move in this tick. Contacts reach that far, so nothing is jumped."""
    seconds = settings.seconds
    for body in bodies[FIRST_BODY:]:
        body.travel = body.knock_travel = 0.0
        body.paired = body.touching = False
        if body.awake:
            acceleration = settings.carry_acceleration if body.carried else abs(settings.gravity)
            body.travel = seconds * (length(vec(body.velocity)) + acceleration * seconds)
            if not body.ball:
                body.travel += seconds * bi_length(bivector(body.spin)) * body.radius
    for index in range(FIRST_BODY, len(bodies)):
        body = bodies[index]
        if body.travel > KNOCKING_TRAVEL:
            for other in range(FIRST_BODY, len(bodies)):
                near = bodies[other]
                room = length(sub(vec(body.position), vec(near.position))) - body.radius - near.radius
                if other != index and near.inverse_mass and room < body.travel + near.travel:
                    # A light body leaves at twice the speed of the heavy one that hits it.
                    near.knock_travel = max(near.knock_travel, 2 * body.travel)


@inner
def contact_margin(a: Record, b: Record) -> float:
    """The separation within which the loose body a may meet b."""
    travel = a.travel + b.travel
    return SPECULATIVE_DISTANCE + (travel if b.inverse_mass else max(travel, a.knock_travel))


@inner
def bodies_may_meet(bodies: Array, a: int, b: int) -> bool:
    if bodies[b].lost or (b == PLAYER and bodies[a].carried):
        return False
    offset = sub(vec(bodies[a].position), vec(bodies[b].position))
    limit = bodies[a].radius + bodies[b].radius + contact_margin(bodies[a], bodies[b])
    return dot(offset, offset) < limit * limit


@inner
def parts_may_meet(a: Record, b: Record, margin: float) -> bool:
    for k in range(4):
        if abs(a.position[k] - b.position[k]) > a.extent[k] + b.extent[k] + margin:
            return False
    return length(sub(vec(a.position), vec(b.position))) <= a.radius + b.radius + margin
