"""The scene file: a TOML text that people type by hand."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.errors import BadInputError, NewerFormatError
from game.formats import scene_blocks, scene_tables, scene_trees
from game.formats.body_limits import check_crowding, shape_loader
from game.formats.scene_bodies import BODY_KEYS, make_body
from game.formats.scene_camera import check_camera
from game.space.polytopes import Polytope
from game.toml_advice import parse_toml
from game.world import scene_keys as keys
from game.world.grid import DenseGrid
from game.world.references import check_references
from game.world.rigid import GRAVITY, MAX_BODIES
from game.world.scene import MAX_SHAPE_CELLS, MAX_SIDE, MAX_SPOTLIGHTS, Scene, Spotlight, check_size
from game.world.scene_keys import PLACE, SceneKey, Values, within

FORMAT = 1
MAX_BYTES = 2**20

SPOTLIGHT_KEYS = {
    "at": SceneKey(PLACE),
    "colour": SceneKey(keys.colour, (1.0, 0.92, 0.8)),
    "power": SceneKey(keys.number(0, 1000), 10.0),
}
KEYS = {
    "format": SceneKey(keys.number(1, FORMAT, whole=True)),
    "name": SceneKey(keys.line, ""),
    "size": SceneKey(keys.four(keys.number(1, MAX_SIDE, whole=True), or_one=True)),
    "start": SceneKey(PLACE, None),
    "facing": SceneKey(keys.turn, np.eye(4)),
    "walk": SceneKey(keys.flag, False),
    "dark": SceneKey(keys.flag, False),
    "gravity": SceneKey(keys.number(-100, 100), GRAVITY),
    "drag": SceneKey(keys.number(0, 100), 1.0),
    "found_in": keys.NAMES,  # only a find in the land has a use for it
    **scene_blocks.KEYS,
    "tree": keys.tables(scene_trees.MAX_TREES),
    "spotlight": keys.tables(MAX_SPOTLIGHTS),
    "body": keys.tables(MAX_BODIES),
    **scene_tables.KEYS,
}


def read_top_level(text: str, source: object) -> tuple[Values, Values]:
    """The file's table as it was typed, and as `KEYS` reads it."""
    with within(source):
        table = parse_toml(text)
    found = next((value for key, value in table.items() if key.lower() == "format"), None)
    if isinstance(found, int) and found > FORMAT:
        raise NewerFormatError(source, found, FORMAT)
    with within(source):
        return table, keys.read_table(table, KEYS)


def parse_scene(text: str, source: object, read_polytope: Callable[[str], Polytope]) -> Scene:
    return build_scene(read_top_level(text, source)[1], source, read_polytope)


def build_scene(values: Values, source: object, read_polytope: Callable[[str], Polytope]) -> Scene:
    """From what `read_top_level` gave."""
    with within(source):
        scene = _terrain(values)
        make = partial(make_body, scene, shape_loader(read_polytope))
        scene.bodies = keys.each("body", values["body"], BODY_KEYS, make)
        with within("body"):
            check_crowding(scene.bodies)
        scene_tables.read_tables(scene, values)
        check_references(scene)
        check_camera(scene)
    return scene


def _terrain(values: Values) -> Scene:
    """The scene with its blocks, solids and lights."""
    size = tuple(values["size"].astype(int).tolist())
    with within("size"):
        check_size(size)
    fills, solids = scene_blocks.read_layout(values, size)
    blocks = np.zeros(size, np.uint8)
    scene = Scene(
        DenseGrid(blocks),
        shapes=tuple(solids),
        spotlights=keys.each("spotlight", values["spotlight"], SPOTLIGHT_KEYS, _spotlight),
        **{key: values[key] for key in ("start", "facing", "name", "walk", "dark", "gravity", "drag")},
    )
    with within("solid"):
        low, high = scene.extent()
        check_size(tuple((high - low).tolist()))
        if np.prod(2 * scene.shape_bounds[1] + 1, axis=1).sum() > MAX_SHAPE_CELLS:
            raise BadInputError(f"they span more than the limit of {MAX_SHAPE_CELLS:,} cells in all.")
    for fill in fills:
        fill.paint(blocks)
    keys.each("tree", values["tree"], scene_trees.KEYS, partial(scene_trees.plant, blocks))
    return scene


def _spotlight(values: Values) -> Spotlight:
    red, green, blue = (values["power"] * shown**2.2 for shown in values["colour"])  # to linear light
    return Spotlight(values["at"], (red, green, blue))
