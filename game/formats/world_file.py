"""World files: a world as a NumPy archive, and back."""

import io
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from game.errors import BadInputError, NewerFormatError, nearest
from game.formats.stored_bodies import body_arrays, stored_bodies
from game.formats.stored_halls import hall_arrays, stored_halls
from game.formats.stored_scene import read_scene_text, scene_text
from game.formats.world_arrays import KEYS, MAX_NAME, SMALL_KEYS, read_array
from game.space.frames import Pose, is_orthonormal
from game.typed_text import valid_text
from game.world.blocks import KNOWN, MATERIALS, Block, lookup
from game.world.grid import DenseGrid
from game.world.rigid import GRAVITY
from game.world.scene import MAX_CELLS, MAX_SHAPE_CELLS, MAX_SHAPES, Scene, Spotlight, check_size
from game.world.shapes import Box, Shape, Sphere

FORMAT = 2
MAX_BYTES = 8 * MAX_CELLS + 2**24

HOW_TO_SAVE = "Save it as numpy.savez(path, format=1, blocks=array)."
MOST_WARNINGS = 5


def is_scene(path: Path) -> bool:
    """By its name, unless it is an archive: a world may be called anything. Notepad may add .txt."""
    return path.suffix.lower() in (".toml", ".txt") and not zipfile.is_zipfile(path)


def read_world(path: Path) -> Scene:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInputError(f"{path}: larger than the limit of {MAX_BYTES:,} bytes. Is it a world?")
        with path.open("rb") as file:
            return decode_world(file, str(path))
    except OSError as error:
        raise BadInputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def world_name(path: Path) -> str:
    """The name stored in a world file, read without the rest of it; else the file's own."""
    try:
        with zipfile.ZipFile(path) as archive:
            return _name(read_array(archive, "name")) or path.stem
    except Exception:  # opening the world will say what is wrong with it
        return path.stem


def _name(stored: NDArray[Any] | None) -> str:
    return "" if stored is None else valid_text(stored)


def decode_world(file: IO[bytes], source: str) -> Scene:
    try:
        file.seek(0)
        if file.read(len(npy.MAGIC_PREFIX)) == npy.MAGIC_PREFIX:
            raise BadInputError(f"it is a single array, as numpy.save writes. {HOW_TO_SAVE}")
        with zipfile.ZipFile(file) as archive:
            version = _whole(_required(archive, "format"), "format")
            if version > FORMAT:
                raise NewerFormatError(source, version, FORMAT)
            if version < 1:
                raise BadInputError(f"there is no format {version}. Save it with format={FORMAT}.")
            scene = _scene(archive)
            scene.warnings = tuple(f"{source}: {warning}" for warning in _unknown_keys(archive))
            return scene
    except NewerFormatError:
        raise
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}") from error
    except Exception as error:  # zipfile, zlib and numpy's header parser each fail in ways of their own
        raise BadInputError(
            f"{source}: not a whole world file ({error}). Make one with 'anakata maze' or numpy.savez."
        ) from error


def encode_world(scene: Scene) -> bytes:
    spheres = [shape for shape in scene.shapes if isinstance(shape, Sphere)]
    boxes = [shape for shape in scene.shapes if isinstance(shape, Box)]
    optional: dict[str, Any] = {
        "start": [] if scene.start is None else scene.start.tolist(),
        "facing": [] if np.array_equal(scene.facing, np.eye(4)) else scene.facing.tolist(),
        "builder": np.vstack(scene.builder).tolist() if scene.builder else [],
        "spheres": [[*shape.centre, shape.radius, shape.material] for shape in spheres],
        "boxes": [[*shape.centre, *shape.half, shape.material, *shape.axes.flat] for shape in boxes],
        "spotlights": [[*light.at, *light.power] for light in scene.spotlights],
        "name": scene.name[:MAX_NAME],
        **{key: getattr(scene, key) for key in ("room", "walk", "dark")},
    }
    arrays = {key: value for key, value in optional.items() if value}
    arrays |= {"gravity": scene.gravity, "drag": scene.drag, "scene": scene_text(scene)}
    if scene.bodies:
        arrays |= body_arrays(scene.bodies)
    if scene.halls:
        arrays |= hall_arrays(scene.halls)
    data = io.BytesIO()
    np.savez_compressed(data, format=FORMAT, blocks=scene.blocks.read(scene.blocks.bounds), **arrays)
    return data.getvalue()


def _scene(archive: zipfile.ZipFile) -> Scene:
    found = {key: array for key in SMALL_KEYS if (array := read_array(archive, key)) is not None}
    shapes = {
        (row := f"'{key}' row {number}"): make(numbers, row)
        for key, make in (("spheres", _sphere), ("boxes", _box))
        for number, numbers in enumerate(found.get(key, ()))
    }
    scene = Scene(
        DenseGrid(_blocks(_required(archive, "blocks"))),
        start=found["start"].astype(float) if "start" in found else None,
        facing=_rotation(found.get("facing", np.eye(4)), "'facing'"),
        shapes=tuple(shapes.values()),
        spotlights=tuple(Spotlight(row[:4], tuple(row[4:].clip(0))) for row in found.get("spotlights", ())),
        room=_whole(found.get("room", np.array(0)), "room"),
        name=_name(found.get("name")),
        walk=bool(found.get("walk")),
        dark=bool(found.get("dark")),
        builder=_builder(found["builder"]) if "builder" in found else None,
        bodies=stored_bodies(found),
        gravity=float(found.get("gravity", GRAVITY)),
        drag=float(found.get("drag", 1)),
    )
    if abs(scene.gravity) > 100 or not 0 <= scene.drag <= 100:
        raise BadInputError("'gravity' must be from -100 to 100, and 'drag' from 0 to 100.")
    if scene.room and (
        scene.room < 0 or any((side - 1) % (scene.room + 1) or side == 1 for side in scene.blocks.bounds.size)
    ):
        raise BadInputError(f"'room' is {scene.room}, which does not fit the blocks. Leave it out.")
    scene.halls = stored_halls(found, scene.room, scene.blocks.bounds.size)
    _check_shapes(scene, list(shapes))
    read_scene_text(scene, _name(found.get("scene")))
    return scene


def _check_shapes(scene: Scene, rows: list[str]) -> None:
    if len(rows) > MAX_SHAPES:
        raise BadInputError(f"it has {len(rows):,} shapes, and the limit is {MAX_SHAPES:,}.")
    centres, reaches = scene.shape_bounds
    spans = np.prod(2 * reaches + 1, axis=1)
    if spans.sum() > MAX_SHAPE_CELLS:
        raise BadInputError(
            f"the limit is {MAX_SHAPE_CELLS:,} cells spanned by all shapes. "
            f"The largest is {rows[spans.argmax()]}."
        )
    low, high = scene.extent()
    try:
        check_size(tuple((high - low).tolist()))
    except BadInputError as error:
        outside = np.maximum(reaches - centres, centres + reaches - scene.blocks.bounds.size).max(axis=1)
        place = ", ".join(f"{part:g}" for part in centres[outside.argmax()])
        raise BadInputError(
            f"{rows[outside.argmax()]}, at ({place}), is too far from the blocks. With it, {error}"
        ) from error


def _unknown_keys(archive: zipfile.ZipFile) -> list[str]:
    found = [name.removesuffix(".npy") for name in archive.namelist()]
    unknown = [key for key in found if key not in KEYS][:MOST_WARNINGS]
    return [f"{key!r:.40} is not a key of a world{nearest(key, KEYS)}, and is ignored." for key in unknown]


def _required(archive: zipfile.ZipFile, key: str) -> NDArray[Any]:
    array = read_array(archive, key)
    if array is None:
        raise BadInputError(f"it has no '{key}'. {HOW_TO_SAVE}")
    return array


def _whole(number: NDArray[Any], key: str) -> int:
    if number != int(number):
        raise BadInputError(f"'{key}' is {number}. It must be a whole number.")
    return int(number)


def _blocks(array: NDArray[Any]) -> NDArray[np.uint8]:
    known = (array >= 0) & (array <= max(Block).value)
    if array.dtype.kind == "f":
        known &= array == np.floor(array)
    known &= lookup(KNOWN, np.where(known, array, 0).astype(np.uint8))
    if not known.all():
        cell = tuple(map(int, np.unravel_index(known.argmin(), array.shape)))
        raise BadInputError(
            f"cell {cell} holds {array[cell]}. Blocks are whole numbers from 0 to {max(Block):d}."
        )
    return np.ascontiguousarray(array, np.uint8)


def _orthonormal(matrix: NDArray[Any], where: str) -> NDArray[np.float64]:
    if not is_orthonormal(matrix):
        raise BadInputError(
            f"{where} holds a matrix that is not a rotation. Its columns must be orthonormal."
        )
    return matrix


def _rotation(matrix: NDArray[Any], where: str) -> NDArray[np.float64]:
    if np.linalg.det(_orthonormal(matrix, where)) < 0:
        raise BadInputError(
            f"{where} is a mirror image, not a rotation: its determinant is -1. Negate one of its columns."
        )
    return matrix


def _builder(rows: NDArray[Any]) -> Pose:
    return Pose(rows[0], _rotation(rows[1:], "'builder'"))


def _material(number: float, sizes: NDArray[Any], where: str) -> Block:
    if number not in MATERIALS:
        raise BadInputError(f"{where} has material {number:g}. Use the number of a whole, solid block.")
    if (sizes <= 0).any():
        raise BadInputError(f"{where} has a size of {sizes.min():g}. Sizes must be above 0.")
    return Block(int(number))


def _sphere(row: NDArray[Any], where: str) -> Shape:
    return Sphere(row[:4], float(row[4]), _material(row[5], row[4:5], where))


def _box(row: NDArray[Any], where: str) -> Shape:
    axes = _orthonormal(row[9:].reshape(4, 4), where)
    axes = axes * [np.sign(np.linalg.det(axes)), 1, 1, 1]  # a box is its own mirror image
    return Box(row[:4], row[4:8], _material(row[8], row[4:8], where), axes)
