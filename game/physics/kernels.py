"""The vector arithmetic that the kernels share.

Kernels allocate nothing: vectors are tuples, and all else lives in the arrays of `records`.
"""

import math
from typing import TypeAlias

from game.jit import Array, inner

Vec: TypeAlias = tuple[float, float, float, float]
Bivector: TypeAlias = tuple[float, float, float, float, float, float]  # xy, xz, xw, yz, yw, zw

ZERO = (0.0, 0.0, 0.0, 0.0)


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
def times(v: Vec, factor: float) -> Vec:
    return v[0] * factor, v[1] * factor, v[2] * factor, v[3] * factor


@inner
def minus(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]


@inner
def along(start: Vec, direction: Vec, amount: float) -> Vec:
    return (
        start[0] + direction[0] * amount,
        start[1] + direction[1] * amount,
        start[2] + direction[2] * amount,
        start[3] + direction[3] * amount,
    )


@inner
def capped(v: Vec, most: float) -> Vec:
    size = length(v)
    return times(v, most / size) if size > most else v


@inner
def to_world(axes: Array, v: Vec) -> Vec:
    """`axes` holds one axis in each row: it is the transpose of a frame."""
    total = ZERO
    for k in range(4):
        total = along(total, vec(axes[k]), v[k])
    return total


@inner
def to_local(axes: Array, v: Vec) -> Vec:
    return dot(vec(axes[0]), v), dot(vec(axes[1]), v), dot(vec(axes[2]), v), dot(vec(axes[3]), v)


@inner
def bivector(array: Array) -> Bivector:
    return array[0], array[1], array[2], array[3], array[4], array[5]


@inner
def bidot(a: Bivector, b: Bivector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] + a[5] * b[5]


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
def swept(spin: Bivector, offset: Vec) -> Vec:
    """The velocity that a spin gives to the point at an offset."""
    xy, xz, xw, yz, yw, zw = spin
    x, y, z, w = offset
    return (
        -xy * y - xz * z - xw * w,
        xy * x - yz * z - yw * w,
        xz * x + yz * y - zw * w,
        xw * x + yw * y + zw * z,
    )
