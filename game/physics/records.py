"""The arrays that the kernels work on. Every `axes` holds one axis in each row."""

import numpy as np

# The first rows of the bodies, and of the parts. The world's fixed shapes are the parts that come next.
WORLD, PLAYER, FIRST_BODY = 0, 1, 2
BLOCKS = 0  # the part that stands for one box of blocks after another

MAX_POINTS = 8  # between two parts: the corners of a cube. With four, a tower creeps.
MAX_CANDIDATES = 512

_REAL, _INT, _FLAG = np.float64, np.int64, np.bool_
_VECTOR, _BIVECTOR, _AXES = (_REAL, 4), (_REAL, 6), (_REAL, (4, 4))


def _record(**fields: object) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


BODY = _record(
    position=_VECTOR,  # of the centre of mass
    axes=_AXES,  # the principal ones, about which its inertia is diagonal
    velocity=_VECTOR,
    spin=_BIVECTOR,  # its angular velocity, in the world's planes
    inverse_mass=_REAL,  # 0 for what no impulse moves
    moments=_VECTOR,  # the sum of mass times x squared along each axis; a plane's inertia adds two of them
    inverse_inertia=(_REAL, (6, 6)),  # in the world's planes
    radius=_REAL,
    friction=_REAL,
    restitution=_REAL,
    first_part=_INT,
    end_part=_INT,
    travel=_REAL,  # the farthest that a point of it may move in this tick
    knock_travel=_REAL,  # how far a fast neighbour may knock it in this tick
    rest_seconds=_REAL,  # for which it has hardly moved
    load=_REAL,  # the sum of the normal forces on it
    inertia_scale=_REAL,  # 1, except while the solver runs: see `loads`
    substeps=_INT,  # with which its island begins the next tick
    island=_INT,  # the same for bodies that are solved, sleep and wake together
    isotropic=_FLAG,  # whether its inertia is the same in every plane
    ball=_FLAG,
    awake=_FLAG,  # of a fixed body or the player: whether it is moving
    lost=_FLAG,
    carried=_FLAG,
    stalled=_FLAG,  # whether something has stopped its carrier from turning it in this tick
    paired=_FLAG,  # whether its contacts have been found in this tick
    touching=_FLAG,
)

PART = _record(
    position=_VECTOR,
    extent=_VECTOR,  # half the size of its bounding box, along the world's axes
    axes=_AXES,
    size=_VECTOR,
    rounding=_REAL,  # a ball is a box of no size, rounded by its radius
    radius=_REAL,
    thickness=_REAL,  # across its narrowest direction
    local_position=_VECTOR,  # in its body's axes
    local_axes=_AXES,
    first_vertex=_INT,  # 0 for a box
    end_vertex=_INT,
    first_cell=_INT,
    end_cell=_INT,
    last_contact=_INT,  # the head of its list among the last tick's contacts, or -1
)

# Its edges and its neighbours are runs of rows in one table of pairs.
CELL = _record(normal=_VECTOR, offset=_REAL, first_edge=_INT, first_neighbour=_INT, end=_INT)

POINT = _record(
    anchor_a=_VECTOR,  # from the centre of mass, along the world's axes
    anchor_b=_VECTOR,
    local_a=_VECTOR,  # the anchor in its body's axes, less a ball's rounding, which does not turn with it
    local_b=_VECTOR,
    separation=_REAL,  # negative for an overlap
    initial_separation=_REAL,  # as the tick began
    normal_mass=_REAL,
    tangent_mass=_REAL,
    normal_impulse=_REAL,  # on b, in one substep
    friction_impulse=_VECTOR,
)

# Between the parts of two bodies. Body a is always a loose one.
CONTACT = _record(
    a=_INT,
    b=_INT,
    part_a=_INT,
    part_b=_INT,
    box_id=_INT,  # tells boxes of blocks apart
    next=_INT,  # in the list of part a
    normal=_VECTOR,  # from a toward b
    sidestep=_VECTOR,  # along each axis, the move that would take part a's bounding box clear of b's
    rounding_a=_REAL,
    rounding_b=_REAL,
    thickness=_REAL,  # of the thinner part
    friction=_REAL,
    restitution=_REAL,
    push_speed=_REAL,  # at which the player walks into it
    impact_speed=_REAL,  # of the hardest hit in this tick
    impact_position=_VECTOR,
    substep_seconds=_REAL,  # for which its impulses act
    count=_INT,
    points=(POINT, MAX_POINTS),
)

# What the narrow phase knows of one neighbour of a part, before it makes a contact of it.
PAIR = _record(
    b=_INT,
    part_b=_INT,
    box=(_INT, (2, 4)),  # for blocks: its corners, in slabs
    box_id=_INT,
    margin=_REAL,  # the separation within which they may meet in this tick
    time=_REAL,  # the share of the tick at which they meet, or pass
    shift=_VECTOR,  # how far a has moved by then, as seen from b; the next four are measured there
    separation=_REAL,
    normal=_VECTOR,
    on_a=_VECTOR,  # the closest points, without rounding
    on_b=_VECTOR,
    on_seam=_FLAG,  # whether the normal was replaced, so that those points no longer lie along it
    compared=_FLAG,  # whether the others have been tested against its plane
)

SCRATCH = _record(
    simplex=(_REAL, (5, 4)),  # differences between a point of b and a point of a
    sources=(_REAL, (5, 4)),  # those points of a
    weights=(_REAL, 5),
    trial=(_REAL, 5),
    system=(_REAL, (4, 5)),
    candidates=(_REAL, (MAX_CANDIDATES, 4)),  # points of a
    separations=(_REAL, MAX_CANDIDATES),
    spacing=(_REAL, MAX_CANDIDATES),
    candidate_count=_INT,
    window=(_INT, (2, 4)),
    box=(_INT, (2, 4)),
    spare_point=(POINT, (1,)),
    planes=(_REAL, (6, 6)),
    axes=_AXES,
)

SETTINGS = _record(
    seconds=_REAL,  # of this tick
    gravity=_REAL,
    drag=_REAL,
    max_speed=_REAL,
    max_spin=_REAL,
    low=_VECTOR,  # bodies beyond these corners are lost
    high=_VECTOR,
    player_velocity=_VECTOR,
    carry_velocity=_VECTOR,
    carry_acceleration=_REAL,
    carry_turn=_BIVECTOR,  # of length 1: the only way in which the carried body may turn
    carry_turn_rate=_REAL,  # radians a second
    carry_steady=_FLAG,  # whether it turns whatever is in the way, and has no friction
)
