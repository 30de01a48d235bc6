"""A ray's walk over the ground from column to column, for kernels. land/trace.glsl walks in the same way.

A column's x, z and w count columns of its level, from the home column.
"""

from typing import NamedTuple

from game.jit import Array, inlined

UNDERSIDE, TOP_SIDE = 2, 3  # as `Face`


class LevelRay(NamedTuple):
    x: float
    z: float
    w: float
    per_x: float  # 1 over its direction along x
    per_z: float
    per_w: float


@inlined
def level_ray(eye: Array, along_x: float, along_z: float, along_w: float) -> LevelRay:
    """The ray from `eye` in a level direction. A tiny amount is added, since 1 / 0 would lead to NaN."""
    return LevelRay(
        eye[0], eye[2], eye[3], 1 / (along_x + 1e-30), 1 / (along_z + 1e-30), 1 / (along_w + 1e-30)
    )


@inlined
def leave_column(ray: LevelRay, x: int, z: int, w: int, level: int) -> tuple[float, int, int, int, int, int]:
    """Where the ray leaves a column.

    Returns the ray's parameter there; the x, z and w of the next column; the `Face` by which the ray enters
    that one; and the number of the boundary between them, which is even at the edge of a wider column.
    """
    up_x, up_z, up_w = int(ray.per_x > 0), int(ray.per_z > 0), int(ray.per_w > 0)
    exit_x = (((x + up_x) << level) - ray.x) * ray.per_x
    exit_z = (((z + up_z) << level) - ray.z) * ray.per_z
    far = min(exit_x, exit_z, (((w + up_w) << level) - ray.w) * ray.per_w)
    if far == exit_x:
        return far, x + 2 * up_x - 1, z, w, 1 - up_x, x + up_x
    if far == exit_z:
        return far, x, z + 2 * up_z - 1, w, 5 - up_z, z + up_z
    return far, x, z, w + 2 * up_w - 1, 7 - up_w, w + up_w


@inlined
def column_word(pages: Array, words: Array, home: Array, x: int, z: int, w: int, level: int) -> int:
    """A column's word in a `ColumnStore`. `home` is the x, z and w of the home column, modulo 1024."""
    x, z, w = x + (home[0] >> level), z + (home[1] >> level), w + (home[2] >> level)
    slot = pages[level, x >> 4 & 15, z >> 4 & 15, w >> 4 & 15]
    return words[slot, (x & 15) << 8 | (z & 15) << 4 | w & 15]
