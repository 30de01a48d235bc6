"""The [[body]] tables of a scene file."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from game.errors import BadInputError
from game.space.axes import Cell, Matrix
from game.space.polytopes import Polytope
from game.space.regular import REGULAR
from game.world import scene_keys as keys
from game.world.blocks import BOTTOMS, TOPS
from game.world.rigid import MAX_SPEED, BodyPart, RigidBody, balanced, part_of
from game.world.scene_keys import SceneKey, Values, within
from game.world.world import World

MAX_BODIES = 1000
MAX_PARTS = 64  # in one body
MAX_ALL_PARTS = 4000
MAX_NESTED = 20_000  # pairs of parts that begin inside each other; each pair is a contact to solve
MAX_ALL_VERTICES = 60_000  # in the .off files of one scene
SMALLEST, LARGEST = 0.02, 32.0  # cells across a part that moves
LARGEST_FIXED = 1000.0
FARTHEST = 10_000.0
HEART = 0.6  # of a part's size: if only its rim is in a wall, the physics eases it out

ShapeLoader = Callable[[str], Polytope]  # gives the convex, centred polytope in a file

PLACE = keys.four(keys.number(-FARTHEST, FARTHEST))
SIZE = keys.four(keys.number(SMALLEST, LARGEST_FIXED), or_one=True)
_NAMED = keys.one_of({name: name for name in ("ball", "box", *REGULAR)} | {"tesseract": "box"})


def _shape(value: object) -> str:
    name = keys.string(value)
    return name if name.lower().endswith(".off") else _NAMED(name)


PART_KEYS = {
    "shape": SceneKey(_shape),
    "size": SceneKey(SIZE, np.ones(4)),
    "at": SceneKey(PLACE, np.zeros(4)),
    "turn": SceneKey(keys.turn, np.eye(4)),
    "colour": SceneKey(keys.colour, None),
}
BODY_KEYS = PART_KEYS | {
    "shape": SceneKey(_shape, None),
    "size": SceneKey(SIZE, None),
    "at": SceneKey(PLACE),
    "velocity": SceneKey(keys.four(keys.number(-MAX_SPEED, MAX_SPEED)), np.zeros(4)),
    "spin": SceneKey(keys.spin, np.zeros(6)),
    "fixed": SceneKey(keys.flag, False),
    "mass": SceneKey(keys.number(1e-6, 1e9), None),
    "friction": SceneKey(keys.number(0, 100), RigidBody.friction),
    "bounce": SceneKey(keys.number(0, 1), RigidBody.bounce),
    "name": SceneKey(keys.line, ""),
    "part": keys.tables(MAX_PARTS),
}


def shape_loader(read_polytope: Callable[[str], Polytope]) -> ShapeLoader:
    vertices = 0

    @cache
    def load(path: str) -> Polytope:
        nonlocal vertices
        polytope = read_polytope(path)
        vertices += len(polytope.vertices)
        if vertices > MAX_ALL_VERTICES:
            raise BadInputError(
                f"the bodies' files have more than the limit of {MAX_ALL_VERTICES:,} vertices."
            )
        if not polytope.convex:
            raise BadInputError(
                f"{path} is not convex, as a star or a compound is not, so it cannot be a body. "
                "Build it from convex [[body.part]] tables."
            )
        return polytope.centred(1)

    return load


def make_body(world: World, load: ShapeLoader, values: Values) -> RigidBody:
    if bool(values["shape"]) == bool(values["part"]):
        raise BadInputError("shape: a body has either a shape, or [[body.part]] tables.")
    if values["part"] and values["size"] is not None:
        raise BadInputError("size: a body of parts has none. Give each part its own.")
    if np.linalg.norm(values["velocity"]) > MAX_SPEED:
        raise BadInputError(f"velocity: the limit is {MAX_SPEED:g} cells a second.")
    whole = {"shape": values["shape"], "size": np.ones(4) if values["size"] is None else values["size"]}
    parts = keys.each("body.part", values["part"], PART_KEYS, partial(_part, load)) or (
        _part(load, whole | {"at": np.zeros(4), "turn": np.eye(4), "colour": None}),
    )
    as_typed = ("at", "velocity", "spin", "fixed", "friction", "bounce", "colour", "name")
    body = RigidBody(balanced(parts), frame=values["turn"], **{key: values[key] for key in as_typed})
    if not body.fixed:
        if (size := max(part.size.max() for part in parts)) > LARGEST:
            raise BadInputError(
                f"size: {size:g} is over the limit of {LARGEST:g} for a body that is not fixed."
            )
        if wall := _wall_round(world, body):
            raise BadInputError(f"at: the body is inside {wall}. Move it clear.")
    return replace(body, density=values["mass"] / body.hypervolume) if values["mass"] else body


def check_crowding(bodies: tuple[RigidBody, ...]) -> None:
    if sum(len(body.parts) for body in bodies) > MAX_ALL_PARTS:
        raise BadInputError(f"the bodies have more than the limit of {MAX_ALL_PARTS:,} parts in all.")
    moving = [body for body in bodies if not body.fixed]
    centres, reaches, nested = np.zeros((0, 4)), np.zeros(0), 0
    for body in moving:
        own_centres = np.array([body.at + body.frame @ part.at for part in body.parts])
        own_reaches = np.array([part.size.min() / 4 for part in body.parts])
        apart = np.linalg.norm(own_centres[:, None] - centres, axis=2)
        nested += int((apart < own_reaches[:, None] + reaches).sum())
        centres, reaches = np.vstack([centres, own_centres]), np.append(reaches, own_reaches)
    if nested > MAX_NESTED:
        raise BadInputError(f"over {MAX_NESTED:,} pairs of parts begin inside each other. Spread them out.")


def _part(load: ShapeLoader, values: Values) -> BodyPart:
    shape, size = values["shape"], values["size"]
    if shape != "box" and np.ptp(size):
        raise BadInputError("size: only a box has four edges. Give one number, the diameter.")
    with within("shape"):
        part = BodyPart(load(shape), size) if shape.lower().endswith(".off") else part_of(shape, size)
    return replace(part, at=values["at"], frame=values["turn"], colour=values["colour"])


def _wall_round(world: World, body: RigidBody) -> str:
    """Words for a block or a solid that reaches the heart of one of the body's parts, if there is one."""
    for part in body.parts:
        heart = BodyPart(
            part.polytope, part.size * HEART, body.at + body.frame @ part.at, body.frame @ part.frame
        )
        if cell := _block_in(world, heart):
            return f"the {world.block(cell).label.lower()} block at {list(cell)}"
        for shape in world.shapes_near(heart.at, 0):
            if shape.distance(heart.at) < 0:
                return f"[[solid]] {world.shapes.index(shape) + 1}"
    return ""


def _block_in(world: World, part: BodyPart) -> Cell | None:
    """Tries the point of each solid block that is nearest the part's centre, so it never cries wolf."""
    low = np.floor(part.at - part.radius).clip(0).astype(int)
    high = np.ceil(part.at + part.radius).clip(0).astype(int)
    window = world.blocks[tuple(map(slice, low, high))]
    cells = np.argwhere(TOPS[window] > 0) + low
    kinds = world.blocks[tuple(cells.T)]
    points: Matrix = np.clip(part.at, cells, cells + 1)
    points[:, 1] = np.clip(part.at[1], cells[:, 1] + BOTTOMS[kinds], cells[:, 1] + TOPS[kinds])
    nearest = np.argsort(np.linalg.norm(points - part.at, axis=1), kind="stable")[:256]
    inside = nearest[part.depth(points[nearest]) > 0]
    return tuple(cells[inside[0]].tolist()) if len(inside) else None
