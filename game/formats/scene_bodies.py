"""The [[body]] tables of a scene file."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.errors import BadInputError
from game.formats.body_limits import MAX_FRICTION, MAX_PARTS, ShapeLoader, check_body, check_part
from game.space.axes import Cell, Matrix
from game.space.regular import REGULAR
from game.world import scene_keys as keys
from game.world.blocks import BOTTOMS, TOPS, Block
from game.world.rigid import MAX_SPEED, BodyPart, RigidBody, balanced, part_of
from game.world.scene import Scene
from game.world.scene_keys import PLACE, SIZE, SceneKey, Values, within
from game.world.stamps import CellBox

HEART = 0.6  # of a part's size: if only its rim is in a wall, the physics eases it out

_NAMED = keys.shape_among({name: name for name in ("ball", "box", *REGULAR) if name != "tesseract"})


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
    "friction": SceneKey(keys.number(0, MAX_FRICTION), RigidBody.friction),
    "bounce": SceneKey(keys.number(0, 1), RigidBody.bounce),
    "name": SceneKey(keys.line, ""),
    "part": keys.tables(MAX_PARTS),
}


def make_body(scene: Scene, load: ShapeLoader, values: Values) -> RigidBody:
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
    check_body(body)
    if not body.fixed and (wall := _wall_round(scene, body)):
        raise BadInputError(f"at: the body is inside {wall}. Move it clear.")
    return replace(body, density=values["mass"] / body.hypervolume) if values["mass"] else body


def _part(load: ShapeLoader, values: Values) -> BodyPart:
    shape, size = values["shape"], values["size"]
    with within("shape"):
        part = BodyPart(load(shape), size) if shape.lower().endswith(".off") else part_of(shape, size)
    return check_part(replace(part, at=values["at"], frame=values["turn"], colour=values["colour"]))


def _wall_round(scene: Scene, body: RigidBody) -> str:
    """Words for a block or a solid that reaches the heart of one of the body's parts, if there is one."""
    for part in body.parts:
        heart = BodyPart(
            part.polytope, part.size * HEART, body.at + body.frame @ part.at, body.frame @ part.frame
        )
        if cell := _block_in(scene, heart):
            return f"the {Block(scene.blocks.get(cell)).label.lower()} block at {list(cell)}"
        for shape in scene.shapes_near(heart.at, 0):
            if shape.distance(heart.at) < 0:
                return f"[[solid]] {scene.shapes.index(shape) + 1}"
    return ""


def _block_in(scene: Scene, part: BodyPart) -> Cell | None:
    """Tries the point of each solid block that is nearest the part's centre, so it never cries wolf."""
    box = CellBox.covering(part.at - part.radius, part.at + part.radius).within(scene.blocks.bounds)
    if box is None:
        return None
    cells = np.argwhere(TOPS[scene.blocks.read(box)] > 0) + box.low
    kinds = scene.blocks.take(cells)
    points: Matrix = np.clip(part.at, cells, cells + 1)
    points[:, 1] = np.clip(part.at[1], cells[:, 1] + BOTTOMS[kinds], cells[:, 1] + TOPS[kinds])
    nearest = np.argsort(np.linalg.norm(points - part.at, axis=1), kind="stable")[:256]
    inside = nearest[part.depth(points[nearest]) > 0]
    return tuple(cells[inside[0]].tolist()) if len(inside) else None
