"""The keys of a world file, and reading each one's array: its header is checked before it is unpacked."""

import io
import math
import zipfile
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from game.errors import BadInputError
from game.formats.stored_bodies import BODY_COLUMNS, PART_COLUMNS
from game.formats.stored_halls import HALL_ROWS, HALL_TABLES
from game.space import off_file
from game.world.rigid import MAX_ALL_PARTS, MAX_BODIES
from game.world.scene import MAX_SHAPES, MAX_SPOTLIGHTS, check_size

MAX_NAME = 200
FARTHEST = 1e6
# The shape of each array of numbers. In a table of rows, the first number is the most that it may have.
ARRAYS = {
    "format": (),
    "start": (4,),
    "facing": (4, 4),
    "builder": (5, 4),
    "room": (),
    "walk": (),
    "dark": (),
    "gravity": (),
    "drag": (),
}
TABLES = {
    "spheres": (MAX_SHAPES, 6),
    "boxes": (MAX_SHAPES, 25),
    "spotlights": (MAX_SPOTLIGHTS, 7),
    "bodies": (MAX_BODIES, sum(BODY_COLUMNS.values())),
    "parts": (MAX_ALL_PARTS, sum(PART_COLUMNS.values())),
    **HALL_TABLES,
}
TEXTS = {"name": MAX_NAME, "scene": 2**21}  # the most characters
SMALL_KEYS = (*ARRAYS, *TABLES, *TEXTS, "polytopes")
KEYS = (*SMALL_KEYS, "blocks")
ROW_CONTENTS = {
    "spheres": "x, y, z, w, radius, material",
    "boxes": "a centre, four half sizes, a material and a 4x4 rotation",
    "spotlights": "x, y, z, w, red, green, blue",
    "bodies": ", ".join(BODY_COLUMNS),
    "parts": ", ".join(PART_COLUMNS),
    **HALL_ROWS,
}


def read_array(archive: zipfile.ZipFile, key: str) -> NDArray[Any] | None:
    if f"{key}.npy" not in archive.namelist():
        return None
    with archive.open(f"{key}.npy") as member:
        head = io.BytesIO(member.read(2**14))
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(head) == (1, 0) else npy.read_array_header_2_0
        )
        shape, _, dtype = read_header(head)
        _check_header(key, shape, dtype)
        member.seek(0)
        array = npy.read_array(member, allow_pickle=False)
    if key in ("blocks", "polytopes", *TEXTS):
        return array
    numbers = array.astype(float).reshape(ARRAYS[key] if key in ARRAYS else (-1, TABLES[key][1]))
    if not (ordinary := np.abs(numbers) <= FARTHEST).all():
        row = f" row {ordinary.all(axis=1).argmin()}" if key in TABLES else ""
        raise BadInputError(
            f"'{key}'{row} must hold ordinary numbers between -{FARTHEST:,.0f} and {FARTHEST:,.0f}."
        )
    return numbers


def _check_header(key: str, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
    if key in TEXTS:
        if shape or dtype.kind != "U" or dtype.itemsize > 4 * TEXTS[key]:
            raise BadInputError(f"'{key}' must be one string of at most {TEXTS[key]:,} characters.")
    elif dtype.kind not in "biuf":
        raise BadInputError(f"'{key}' holds {dtype}, not numbers. Save a plain array of numbers.")
    elif key == "polytopes":
        if dtype != np.uint8 or math.prod(shape) > 2 * off_file.MAX_BYTES:
            raise BadInputError(f"'polytopes' must be at most {2 * off_file.MAX_BYTES:,} bytes of 4OFF text.")
    elif key == "blocks":
        if len(shape) != 4 or min(shape) < 1:
            raise BadInputError(
                f"'blocks' has shape {shape}. It must have four axes [x, y, z, w], none empty."
            )
        check_size(shape)
    elif key in ARRAYS:
        if math.prod(shape) != math.prod(ARRAYS[key]):
            raise BadInputError(f"'{key}' has shape {shape}. It must have shape {ARRAYS[key]}.")
    else:
        most, columns = TABLES[key]
        if math.prod(shape) and shape[-1:] != (columns,):
            raise BadInputError(
                f"'{key}' row 0 has {math.prod(shape[-1:])} numbers. "
                f"Each row needs {columns}: {ROW_CONTENTS[key]}."
            )
        if math.prod(shape) > most * columns:
            raise BadInputError(f"'{key}' has shape {shape}. The limit is {most:,} rows.")
