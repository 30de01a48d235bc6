"""Shrines and finds: small scene files that stand in the land. The menu imports this, so it has no numba."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, cached_property
from importlib import resources
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.formats.scene_file import build_scene, read_top_level
from game.formats.scene_tables import KINDS
from game.space.axes import GROUND_AXES, Axis, Cell, Plane, Vector, cell_at
from game.world import scene_keys as keys
from game.world.blocks import SOLID, Block, Blocks
from game.world.collider import WALKER
from game.world.rigid import RigidBody
from game.world.scene import Scene
from game.world.scene_keys import Values, within
from game.world.stamps import CellBox

MAX_SIZE = (25, 32, 25, 25)
MAX_DEPTH = 12  # cells below the ground
MAX_ORNAMENT_PARTS = 24
MAX_SOLID_CELLS = 2**22  # in the boxes round all the solids
OWN_GROUND = Block.GRASS  # below the entrance, it stands for whatever the land has there
SOLID_TOLERANCE = 1e-6  # cells: far more than machines differ by in a turned solid's distances
QUARTER_TURN = np.array([[0, 0, -1, 0], [0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]])  # x toward z


class Habitat(Enum):
    """The kinds of country that a find's `found_in` may name."""

    FIELDS = "fields"
    WOODS = "woods"
    DESERT = "desert"
    MOUNTAINS = "mountains"
    WATER = "water"


@dataclass(frozen=True, eq=False)
class Structure:
    """Places are in the scene's own coordinates."""

    key: str  # the file's stem
    name: str
    hint: str  # shown on coming near: it names the goal or the oddness, never the way
    clue: str  # the way, told on request
    moral: str  # the journal's line on why it is so
    habitats: frozenset[Habitat]
    blocks: Blocks  # indexed [x, y, z, w]
    middle: Cell  # on the ground: it is placed and turned by this
    entrance: Cell  # a walker's feet, on the ground too
    prize: Vector
    ornaments: tuple[RigidBody, ...]

    @cached_property
    def built(self) -> NDArray[np.bool_]:
        """For each [x, z, w], whether the column is anything but bare, level ground."""
        below, above = np.split(self.blocks, [self.entrance[Axis.Y]], axis=Axis.Y)
        return (below != OWN_GROUND).any(axis=Axis.Y) | above.any(axis=Axis.Y)

    @cached_property
    def radius(self) -> float:
        """Cells along the ground from the middle to the farthest built column, or to the entrance."""
        columns = np.vstack([np.argwhere(self.built), np.take(self.entrance, GROUND_AXES)])
        return math.sqrt(np.square(columns - np.take(self.middle, GROUND_AXES)).sum(axis=1).max())

    @cached_property
    def turned(self) -> "Structure":
        """The same after a quarter turn that carries x toward z. Its slices stay in their order along w."""
        shift = np.array([self.blocks.shape[Axis.Z], 0, 0, 0])
        middle, entrance = (
            cell_at(QUARTER_TURN @ np.add(cell, 0.5) + shift) for cell in (self.middle, self.entrance)
        )
        return replace(
            self,
            blocks=np.rot90(self.blocks, axes=Plane.XZ.value),
            middle=middle,
            entrance=entrance,
            prize=QUARTER_TURN @ self.prize + shift,
            ornaments=tuple(_turned_body(body, shift) for body in self.ornaments),
        )


def _turned_body(body: RigidBody, shift: NDArray[np.int64]) -> RigidBody:
    planes, rates = np.triu_indices(4, 1), np.zeros((4, 4))
    rates[planes] = body.spin
    spin = (QUARTER_TURN @ (rates - rates.T) @ QUARTER_TURN.T)[planes]
    return replace(body, at=QUARTER_TURN @ body.at + shift, frame=QUARTER_TURN @ body.frame, spin=spin)


@cache
def find_kinds() -> tuple[Structure, ...]:
    """The game's own, in the order of their keys."""
    return _read_folder("finds")


@cache
def shrine_kinds() -> dict[str, Structure]:
    """The shrines, by the names of their sites."""
    return {shrine.key: shrine for shrine in _read_folder("shrines")}


def _read_folder(name: str) -> tuple[Structure, ...]:
    files = {file.name: file for file in (resources.files("assets") / "land" / name).iterdir()}
    return tuple(
        parse_structure(file.read_text("utf-8"), name.removesuffix(".toml"), file)
        for name, file in sorted(files.items())
        if name.endswith(".toml")
    )


def parse_structure(text: str, key: str, source: object) -> Structure:
    _, values = read_top_level(text, source)
    with within(source):
        _check_limits(values)
    scene = build_scene(values, source, _refuse_polytope)
    with within(source):
        with within("found_in"):
            habitat = keys.one_of({habitat.value: habitat for habitat in Habitat})
            habitats = frozenset(map(habitat, values["found_in"]) if values["found_in"] else Habitat)
        if sum(len(body.parts) for body in scene.bodies) > MAX_ORNAMENT_PARTS:
            raise BadInputError(f"body: a find's bodies may have {MAX_ORNAMENT_PARTS} parts in all.")
        for table, places in (("prize", scene.entities), ("body", scene.bodies)):
            if not all(scene.blocks.bounds.holds(cell_at(each.at)) for each in places):
                raise BadInputError(f"{table}: at: it is outside the size. Move it in.")
        blocks = _with_solids(scene)
        prize = scene.entities[0].at
        if SOLID[blocks[cell_at(prize)]]:
            raise BadInputError("prize: at: it is inside a block. Move it clear.")
        with within("start"):
            entrance = _entrance(values["start"], blocks)
    words = (scene.name, scene.hint, " ".join(scene.walkthrough.clue), scene.walkthrough.moral)
    x, _, z, w = (side // 2 for side in blocks.shape)
    middle = (x, entrance[Axis.Y], z, w)
    return Structure(key, *words, habitats, blocks, middle, entrance, prize, scene.bodies)


def _refuse_polytope(name: str) -> NoReturn:
    raise BadInputError(f"a find is one file, so it cannot use {name}. Choose a shape by its name.")


def _check_limits(values: Values) -> None:
    """Check all the limits that can be checked before the scene is built."""
    if (values["size"] > MAX_SIZE).any():
        raise BadInputError(f"size: the limit for a find is {list(MAX_SIZE)}.")
    if not values["name"]:
        raise BadInputError("'name' is missing. Add it, for the journal.")
    if values["start"] is None:
        raise BadInputError("'start' is missing. Add it: the eye of a walker on the ground at the edge.")
    if len(values["prize"]) != 1:
        raise BadInputError(f"prize: a find has exactly one, and this has {len(values['prize'])}.")
    for table in (*KINDS, "spotlight"):
        if table != "prize" and values[table]:
            raise BadInputError(f"{table}: a find holds only fills, solids, bodies and a prize. Remove it.")


def _with_solids(scene: Scene) -> Blocks:
    """The land has only blocks, so a solid becomes the cells whose centres are in it."""
    if sum(np.prod(2 * shape.reach + 1) for shape in scene.shapes) > MAX_SOLID_CELLS:
        raise BadInputError(f"solid: in a find they may span {MAX_SOLID_CELLS:,} cells in all.")
    blocks = scene.blocks.read(scene.blocks.bounds).copy()
    for shape in scene.shapes:
        around = CellBox.covering(shape.centre - shape.reach, shape.centre + shape.reach)
        if box := around.within(scene.blocks.bounds):
            centres = np.moveaxis(np.indices(box.size), 0, -1) + box.low + 0.5
            blocks[box.window][shape.distance(centres) < SOLID_TOLERANCE] = shape.material
    return blocks


def _entrance(eye: Vector, blocks: Blocks) -> Cell:
    """Where a walker who begins with this eye comes to stand."""
    x, y, z, w = cell_at(eye - (0, WALKER.below - 0.5, 0, 0))
    if not CellBox((0, 0, 0, 0), blocks.shape).holds((x, y, z, w)):
        raise BadInputError(f"it is outside the size. The eye is {WALKER.below} above the feet.")
    column = SOLID[blocks[x, :, z, w]]
    if column[y : y + 2].any():
        raise BadInputError(f"the walker is inside a block. The eye is {WALKER.below} above the feet.")
    if not column[:y].any():
        raise BadInputError('there is no ground under it. Fill the lowest layer with "grass".')
    ground = int(np.flatnonzero(column[:y])[-1]) + 1
    if ground > MAX_DEPTH:
        raise BadInputError(f"a find may reach {MAX_DEPTH} cells below the ground, and this has {ground}.")
    return x, ground, z, w
