"""Arithmetic on vectors and bivectors, for compiled code.

A bivector has one number for each plane. It plays the part that an axial vector has in 3D: a spin, a torque
or an angular momentum. `wedge` takes the place of the cross product of two vectors, and `spin_velocity` that
of the cross product of a spin and a vector.
"""

import math
from typing import TypeAlias

from game.jit import Array, inner

Vec: TypeAlias = tuple[float, float, float, float]
Bivector: TypeAlias = tuple[float, float, float, float, float, float]  # xy, xz, xw, yz, yw, zw

ZERO = (0.0, 0.0, 0.0, 0.0)
BI_ZERO = (0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
PLANE_AXES = ((0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3))


@inner
def vec(array: Array) -> Vec:
    return array[0], array[1], array[2], array[3]


@inner
def put(array: Array, v: Vec) -> None:
    array[0], array[1], array[2], array[3] = v


@inner
def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]


@inner
def length(v: Vec) -> float:
    return math.sqrt(dot(v, v))


@inner
def scale(v: Vec, factor: float) -> Vec:
    return v[0] * factor, v[1] * factor, v[2] * factor, v[3] * factor


@inner
def add(a: Vec, b: Vec) -> Vec:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]


@inner
def sub(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]


@inner
def mul_add(a: Vec, b: Vec, factor: float) -> Vec:
    """a + b * factor"""
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor, a[3] + b[3] * factor


@inner
def reject(v: Vec, normal: Vec) -> Vec:
    """The part of `v` that is perpendicular to a unit vector."""
    return mul_add(v, normal, -dot(v, normal))


@inner
def clamp_length(v: Vec, limit: float) -> Vec:
    return scale(v, limit / length(v)) if dot(v, v) > limit * limit else v


@inner
def to_world(axes: Array, v: Vec) -> Vec:
    """`axes` holds one axis in each row: it is the transpose of a frame."""
    total = scale(vec(axes[0]), v[0])
    total = mul_add(total, vec(axes[1]), v[1])
    total = mul_add(total, vec(axes[2]), v[2])
    return mul_add(total, vec(axes[3]), v[3])


@inner
def to_local(axes: Array, v: Vec) -> Vec:
    return dot(vec(axes[0]), v), dot(vec(axes[1]), v), dot(vec(axes[2]), v), dot(vec(axes[3]), v)


@inner
def bivector(array: Array) -> Bivector:
    return array[0], array[1], array[2], array[3], array[4], array[5]


@inner
def bi_put(array: Array, b: Bivector) -> None:
    array[0], array[1], array[2], array[3], array[4], array[5] = b


@inner
def bi_dot(a: Bivector, b: Bivector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] + a[5] * b[5]


@inner
def bi_length(b: Bivector) -> float:
    return math.sqrt(bi_dot(b, b))


@inner
def bi_scale(b: Bivector, factor: float) -> Bivector:
    return b[0] * factor, b[1] * factor, b[2] * factor, b[3] * factor, b[4] * factor, b[5] * factor


@inner
def bi_mul_add(a: Bivector, b: Bivector, factor: float) -> Bivector:
    """a + b * factor"""
    return (
        a[0] + b[0] * factor,
        a[1] + b[1] * factor,
        a[2] + b[2] * factor,
        a[3] + b[3] * factor,
        a[4] + b[4] * factor,
        a[5] + b[5] * factor,
    )


@inner
def bi_transform(rows: Array, b: Bivector) -> Bivector:
    """The product of a 6 by 6 matrix and a bivector."""
    return (
        bi_dot(bivector(rows[0]), b),
        bi_dot(bivector(rows[1]), b),
        bi_dot(bivector(rows[2]), b),
        bi_dot(bivector(rows[3]), b),
        bi_dot(bivector(rows[4]), b),
        bi_dot(bivector(rows[5]), b),
    )


@inner
def wedge(a: Vec, b: Vec) -> Bivector:
    return (
        a[0] * b[1] - a[1] * b[0],
        a[0] * b[2] - a[2] * b[0],
        a[0] * b[3] - a[3] * b[0],
        a[1] * b[2] - a[2] * b[1],
        a[1] * b[3] - a[3] * b[1],
        a[2] * b[3] - a[3] * b[2],
    )


@inner
def spin_velocity(spin: Bivector, offset: Vec) -> Vec:
    """The velocity that a spin gives to the point at an offset."""
    xy, xz, xw, yz, yw, zw = spin
    x, y, z, w = offset
    return (
        -xy * y - xz * z - xw * w,
        xy * x - yz * z - yw * w,
        xz * x + yz * y - zw * w,
        xw * x + yw * y + zw * z,
    )


@inner
def rotate(angles: Bivector, v: Vec) -> Vec:
    """Turn a vector by a small rotation, through the first terms of the exponential's series."""
    turned = v
    for order in (4.0, 3.0, 2.0, 1.0):
        turned = mul_add(v, spin_velocity(angles, turned), 1 / order)
    return turned
