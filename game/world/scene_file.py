"""The scene file: a TOML text that people type by hand. A new kind of table is a row of KEYS and a maker."""

import tomllib
from collections.abc import Callable
from functools import partial

import numpy as np

from game.errors import BadInputError, NewerFormatError
from game.space.polytopes import Polytope
from game.typed_text import toml_advice
from game.world import scene_keys as keys
from game.world.blocks import MATERIALS, Block, Blocks
from game.world.rigid import GRAVITY
from game.world.scene import Scene, Sign
from game.world.scene_bodies import (
    BODY_KEYS,
    MAX_BODIES,
    PLACE,
    SIZE,
    ShapeLoader,
    check_crowding,
    make_body,
    shape_loader,
)
from game.world.scene_keys import SceneKey, Values, within
from game.world.shapes import Box, Shape, Sphere
from game.world.world import MAX_SIDE, MAX_SPOTLIGHTS, Spotlight, World, check_size
from game.world.world_file import MAX_SHAPE_CELLS

FORMAT = 1
MAX_BYTES = 2**20
MAX_FILLS = 10_000
MAX_FILLED = 2**30  # cells, counting each as often as it is filled
MAX_SOLIDS = 2000
MAX_SIGNS = 200

_CELL = keys.four(keys.number(0, MAX_SIDE, whole=True))
FILL_KEYS = {
    "from": SceneKey(_CELL),
    "to": SceneKey(_CELL, None),
    "block": SceneKey(keys.one_of({block.label.lower(): block for block in Block})),
}
SOLID_KEYS = {
    "shape": SceneKey(keys.one_of({"ball": Sphere, "box": Box})),
    "size": SceneKey(SIZE),
    "at": SceneKey(PLACE),
    "turn": SceneKey(keys.turn, np.eye(4)),
    "block": SceneKey(keys.one_of({block.label.lower(): block for block in MATERIALS}), Block.WALL),
}
SPOTLIGHT_KEYS = {
    "at": SceneKey(PLACE),
    "colour": SceneKey(keys.colour, (1.0, 0.92, 0.8)),
    "power": SceneKey(keys.number(0, 1000), 10.0),
}
SIGN_KEYS = {"at": SceneKey(PLACE), "text": SceneKey(keys.line), "colour": SceneKey(keys.colour, None)}
KEYS = {
    "format": SceneKey(keys.number(1, FORMAT, whole=True)),
    "name": SceneKey(keys.line, ""),
    "hint": SceneKey(keys.line, ""),
    "size": SceneKey(keys.four(keys.number(1, MAX_SIDE, whole=True), or_one=True)),
    "start": SceneKey(PLACE, None),
    "facing": SceneKey(keys.turn, np.eye(4)),
    "walk": SceneKey(keys.flag, False),
    "dark": SceneKey(keys.flag, False),
    "gravity": SceneKey(keys.number(-100, 100), GRAVITY),
    "drag": SceneKey(keys.number(0, 100), 1.0),
    "fill": keys.tables(MAX_FILLS),
    "solid": keys.tables(MAX_SOLIDS),
    "spotlight": keys.tables(MAX_SPOTLIGHTS),
    "sign": keys.tables(MAX_SIGNS),
    "body": keys.tables(MAX_BODIES),
}


def parse_scene(text: str, source: object, read_polytope: Callable[[str], Polytope]) -> Scene:
    """`source` names the text in error messages. `read_polytope` reads a path that stands in it."""
    with within(source):
        table = _toml(text)
    found = next((value for key, value in table.items() if key.lower() == "format"), None)
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(source, found, FORMAT)
    with within(source):
        return _scene(keys.read_table(table, KEYS), shape_loader(read_polytope))


def _toml(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"not valid TOML: {error}. {toml_advice(text, error)}") from error


def _scene(values: Values, load: ShapeLoader) -> Scene:
    world = _world(values)
    world.bodies = keys.each("body", values["body"], BODY_KEYS, partial(make_body, world, load))
    with within("body"):
        check_crowding(world.bodies)
    signs = keys.each("sign", values["sign"], SIGN_KEYS, lambda sign: Sign(**sign))
    return Scene(world, signs, values["hint"])


def _world(values: Values) -> World:
    size = tuple(values["size"].astype(int).tolist())
    with within("size"):
        check_size(size)
    world = World(
        np.zeros(size, np.uint8),
        shapes=keys.each("solid", values["solid"], SOLID_KEYS, _solid),
        spotlights=keys.each("spotlight", values["spotlight"], SPOTLIGHT_KEYS, _spotlight),
        **{key: values[key] for key in ("start", "facing", "name", "walk", "dark", "gravity", "drag")},
    )
    with within("solid"):
        low, high = world.extent()
        check_size(tuple((high - low).tolist()))
        if np.prod(2 * world.shape_bounds[1] + 1, axis=1).sum() > MAX_SHAPE_CELLS:
            raise BadInputError(f"they span more than the limit of {MAX_SHAPE_CELLS:,} cells in all.")
    fills = keys.each("fill", values["fill"], FILL_KEYS, partial(_fill, world.blocks))
    if sum(region.size for region, _ in fills) > MAX_FILLED:
        raise BadInputError(f"fill: they cover more than the limit of {MAX_FILLED:,} cells in all.")
    for region, block in fills:
        region[...] = block
    return world


def _fill(blocks: Blocks, values: Values) -> tuple[Blocks, Block]:
    corners = {key: values[key].astype(int) for key in ("from", "to") if values[key] is not None}
    for key, corner in corners.items():
        if (corner >= blocks.shape).any():
            last = [side - 1 for side in blocks.shape]
            raise BadInputError(f"{key}: {corner.tolist()} is outside the size. The last cell is {last}.")
    both = np.array(list(corners.values()))
    return blocks[tuple(map(slice, both.min(axis=0), both.max(axis=0) + 1))], values["block"]


def _solid(values: Values) -> Shape:
    if values["shape"] is Box:
        return Box(values["at"], values["size"] / 2, values["block"], values["turn"])
    if np.ptp(values["size"]):
        raise BadInputError("size: only a box has four edges. Give one number, the diameter.")
    return Sphere(values["at"], float(values["size"][0]) / 2, values["block"])


def _spotlight(values: Values) -> Spotlight:
    red, green, blue = (values["power"] * shown**2.2 for shown in values["colour"])  # to linear light
    return Spotlight(values["at"], (red, green, blue))
