"""The scene file: a TOML text that people type by hand. A new kind of table is a row of KEYS and a maker."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from game.errors import BadInputError, NewerFormatError
from game.space.polytopes import Polytope
from game.world import scene_blocks
from game.world import scene_keys as keys
from game.world.rigid import GRAVITY
from game.world.scene import Scene, Sign
from game.world.scene_bodies import (
    BODY_KEYS,
    MAX_BODIES,
    PLACE,
    check_crowding,
    make_body,
    shape_loader,
)
from game.world.scene_keys import SceneKey, Values, within
from game.world.sky import DAY, SKIES
from game.world.world import MAX_SIDE, MAX_SPOTLIGHTS, Spotlight, World, check_size
from game.world.world_file import MAX_SHAPE_CELLS

FORMAT = 1
MAX_BYTES = 2**20
MAX_SIGNS = 200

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
    "sky": SceneKey(keys.one_of({sky.name: sky for sky in SKIES}), DAY),
    **scene_blocks.KEYS,
    "spotlight": keys.tables(MAX_SPOTLIGHTS),
    "sign": keys.tables(MAX_SIGNS),
    "body": keys.tables(MAX_BODIES),
}


def read_values(text: str, source: object, known: Mapping[str, SceneKey]) -> Values:
    with within(source):
        table = keys.parse_toml(text)
    found = next((value for key, value in table.items() if key.lower() == "format"), None)
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(source, found, FORMAT)
    with within(source):
        return keys.read_table(table, known) | {"typed": table}


def make_scene(values: Values, read_polytope: Callable[[str], Polytope]) -> Scene:
    world, load = _world(values), shape_loader(read_polytope)
    world.bodies = keys.each("body", values["body"], BODY_KEYS, partial(make_body, world, load))
    with within("body"):
        check_crowding(world.bodies)
    signs = keys.each("sign", values["sign"], SIGN_KEYS, lambda sign: Sign(**sign))
    return Scene(world, signs, values["hint"])


def _world(values: Values) -> World:
    size = tuple(values["size"].astype(int).tolist())
    with within("size"):
        check_size(size)
    fills, solids = scene_blocks.read_layout(values, size)
    world = World(
        np.zeros(size, np.uint8),
        shapes=tuple(solids),
        spotlights=keys.each("spotlight", values["spotlight"], SPOTLIGHT_KEYS, _spotlight),
        **{key: values[key] for key in ("start", "facing", "name", "walk", "dark", "gravity", "drag", "sky")},
    )
    with within("solid"):
        low, high = world.extent()
        check_size(tuple((high - low).tolist()))
        if np.prod(2 * world.shape_bounds[1] + 1, axis=1).sum() > MAX_SHAPE_CELLS:
            raise BadInputError(f"they span more than the limit of {MAX_SHAPE_CELLS:,} cells in all.")
    for fill in fills:
        fill.paint(world.blocks)
    return world


def _spotlight(values: Values) -> Spotlight:
    red, green, blue = (values["power"] * shown**2.2 for shown in values["colour"])  # to linear light
    return Spotlight(values["at"], (red, green, blue))
