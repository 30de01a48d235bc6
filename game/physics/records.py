"""The arrays that the kernels work on. Every `axes` holds one axis in each row."""

import numpy as np

# The first rows of the bodies, and of the parts. The world's fixed shapes are the parts that come next.
WORLD, PLAYER, FIRST_BODY = 0, 1, 2
BLOCKS = 0  # the part that stands for one box of blocks after another

MAX_POINTS = 8  # between two parts: the corners of a cube. With four, a tower creeps.
MAX_CANDIDATES = 512

_REAL, _WHOLE, _FLAG = np.float64, np.int64, np.bool_
_VECTOR, _BIVECTOR, _AXES = (_REAL, 4), (_REAL, 6), (_REAL, (4, 4))


def _record(**fields: object) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


BODY = _record(
    at=_VECTOR,
    axes=_AXES,  # the principal ones, about which its inertia is diagonal
    velocity=_VECTOR,
    momentum=_BIVECTOR,  # angular
    spin=_BIVECTOR,  # always follows from the momentum and the axes
    inverse_mass=_REAL,  # 0 for what never moves
    inverse_inertia=_BIVECTOR,  # in the planes of its own axes
    response=(_REAL, (6, 6)),  # the spin from a unit of momentum in each plane of the world
    radius=_REAL,
    friction=_REAL,
    bounce=_REAL,
    first_part=_WHOLE,
    end_part=_WHOLE,
    travel=_REAL,  # the farthest that a point of it may move in this tick
    shove=_REAL,  # how far a fast neighbour may knock it in this tick
    still=_REAL,  # seconds for which it has hardly moved
    island=_WHOLE,  # the same for bodies that sleep and wake together
    even=_FLAG,  # whether its inertia is the same in every plane
    ball=_FLAG,
    awake=_FLAG,
    lost=_FLAG,
    carried=_FLAG,
    paired=_FLAG,  # whether its contacts have been found in this tick
    touching=_FLAG,
)

PART = _record(
    at=_VECTOR,
    reach=_VECTOR,  # half the size of the box round it, along the world's axes
    axes=_AXES,
    size=_VECTOR,
    rounding=_REAL,  # a ball is a box of no size, rounded by its radius
    radius=_REAL,
    own_at=_VECTOR,  # in its body's axes
    own_axes=_AXES,
    first_vertex=_WHOLE,  # 0 for a box
    end_vertex=_WHOLE,
    first_cell=_WHOLE,
    end_cell=_WHOLE,
    last_contact=_WHOLE,  # the head of its list among the last tick's contacts, or -1
)

# Its edges and its neighbours are runs of rows in one table of pairs.
CELL = _record(normal=_VECTOR, offset=_REAL, first_edge=_WHOLE, first_neighbour=_WHOLE, end=_WHOLE)

# Between the parts of two bodies, a and b. Each field from `arm_a` on has a row for each point.
CONTACT = _record(
    a=_WHOLE,
    b=_WHOLE,
    part_a=_WHOLE,
    part_b=_WHOLE,
    tag=_WHOLE,  # tells boxes of blocks apart
    earlier=_WHOLE,  # the next in the list of part a
    normal=_VECTOR,  # from a toward b
    friction=_REAL,
    bounce=_REAL,
    push=_REAL,  # the speed at which the player walks into it
    impact=_REAL,  # the speed of the hardest hit in this tick
    impact_at=_VECTOR,
    count=_WHOLE,
    arm_a=(_REAL, (MAX_POINTS, 4)),  # from the centre of mass
    arm_b=(_REAL, (MAX_POINTS, 4)),
    gap=(_REAL, MAX_POINTS),
    first_gap=(_REAL, MAX_POINTS),  # as the tick began
    normal_mass=(_REAL, MAX_POINTS),
    sliding_mass=(_REAL, MAX_POINTS),
    pressure=(_REAL, MAX_POINTS),  # forces on b, which carry over to a tick of any length
    grip=(_REAL, (MAX_POINTS, 4)),
)

SCRATCH = _record(
    simplex=(_REAL, (5, 4)),  # differences between a point of b and a point of a
    sources=(_REAL, (5, 4)),  # those points of a
    weights=(_REAL, 5),
    trial=(_REAL, 5),
    system=(_REAL, (4, 5)),
    candidates=(_REAL, (MAX_CANDIDATES, 4)),
    gaps=(_REAL, MAX_CANDIDATES),
    spacing=(_REAL, MAX_CANDIDATES),
    found=_WHOLE,
    window=(_WHOLE, (2, 4)),
    box=(_WHOLE, (2, 4)),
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
    carry_spin=_BIVECTOR,
    carry_acceleration=_REAL,
)
