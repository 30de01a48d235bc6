"""A world's bodies as the arrays of its file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.formats.body_limits import (
    MAX_PARTS,
    ShapeLoader,
    check_body,
    check_crowding,
    check_part,
    shape_loader,
)
from game.space import off_file
from game.space.axes import Matrix, Vector
from game.space.frames import is_rotation
from game.space.polytopes import Polytope
from game.space.regular import REGULAR, UNIT_BOX, regular
from game.world.rigid import MAX_SPEED, MAX_SPIN, BodyPart, Colour, RigidBody, balanced, part_of
from game.world.scene_keys import within

SHAPES = ("ball", "box", *(name for name in REGULAR if name != "tesseract"))  # then the file's polytopes
BODY_COLUMNS = {"at": 4, "frame": 16, "velocity": 4, "spin": 6, "fixed": 1, "log mass": 1}
BODY_COLUMNS |= {"friction": 1, "bounce": 1, "colour": 3}
PART_COLUMNS = {"body": 1, "shape": 1, "size": 4, "at": 4, "frame": 16, "colour": 3}
# A saved body is in play, so these are wider than what a scene file may start one with.
RANGES = {
    "velocity": (-2 * MAX_SPEED, 2 * MAX_SPEED),
    "spin": (-2 * MAX_SPIN, 2 * MAX_SPIN),
    "log mass": (-30, 30),
    "colour": (-1, 1),
}
NO_COLOUR = (-1, -1, -1)
BETWEEN_TEXTS = "\f"


def body_arrays(bodies: tuple[RigidBody, ...]) -> dict[str, NDArray[Any]]:
    numbers: dict[Polytope | None, int] = {None: 0, UNIT_BOX: 1}
    used = dict.fromkeys(part.polytope for body in bodies for part in body.parts)
    if used.keys() - numbers.keys():
        numbers |= {regular(name): number for number, name in enumerate(SHAPES) if number > 1}
    others = [polytope for polytope in used if polytope and polytope not in numbers]
    numbers |= {polytope: number for number, polytope in enumerate(others, len(SHAPES))}
    parts = [
        [row, numbers[part.polytope], *part.size, *part.at, *part.frame.flat, *(part.colour or NO_COLOUR)]
        for row, body in enumerate(bodies)
        for part in body.parts
    ]
    arrays = {"bodies": np.array([_body_row(body) for body in bodies]), "parts": np.array(parts)}
    if others:
        arrays["polytopes"] = np.frombuffer(BETWEEN_TEXTS.join(map(_as_off, others)).encode(), np.uint8)
    return arrays


def stored_bodies(found: Mapping[str, NDArray[Any]]) -> tuple[RigidBody, ...]:
    stored = found.get("polytopes", np.zeros(0)).astype(np.uint8).tobytes()
    texts = stored.decode(errors="replace").split(BETWEEN_TEXTS) if stored else []
    load = shape_loader(lambda number: off_file.parse_off(texts[int(number)], "'polytopes'"))
    rows = found.get("bodies", ())
    parts: list[list[BodyPart]] = [[] for _ in rows]
    for number, row in enumerate(found.get("parts", ())):
        with within(f"'parts' row {number}"):
            values = _named(row, PART_COLUMNS)
            parts[_index(values, "body", len(rows))].append(_part(values, len(texts), load))
    bodies = []
    for number, row in enumerate(rows):
        with within(f"'bodies' row {number}"):
            bodies.append(check_body(_body(_named(row, BODY_COLUMNS), tuple(parts[number]))))
    check_crowding(bodies)
    return tuple(bodies)


def _body_row(body: RigidBody) -> list[float]:
    motion = [*body.at, *body.frame.flat, *body.velocity, *body.spin]
    return [*motion, body.fixed, np.log10(body.mass), body.friction, body.bounce, *(body.colour or NO_COLOUR)]


def _as_off(polytope: Polytope) -> str:
    counts = f"{len(polytope.vertices)} {len(polytope.faces)} 0 {len(polytope.cells)}"
    lists = ([len(each), *each] for each in (*polytope.faces, *polytope.cells))
    rows = (" ".join(map(str, row)) for row in (*polytope.vertices.tolist(), *lists))
    return "\n".join(["4OFF", counts, *rows])


def _named(row: Vector, columns: dict[str, int]) -> dict[str, Vector]:
    values = dict(zip(columns, np.split(row, np.cumsum([*columns.values()])[:-1]), strict=True))
    for key, (low, high) in RANGES.items():
        if key in values and not ((low <= values[key]) & (values[key] <= high)).all():
            raise BadInputError(f"its {key} must be from {low:g} to {high:g}.")
    return values


def _index(values: dict[str, Vector], key: str, count: int) -> int:
    if (number := float(values[key][0])) not in range(count):
        raise BadInputError(f"there is no {key} {number:g}.")
    return int(number)


def _frame(numbers: Vector) -> Matrix:
    frame = numbers.reshape(4, 4)
    if not is_rotation(frame):
        raise BadInputError("its frame is not a rotation.")
    return frame


def _colour(numbers: Vector) -> Colour | None:
    red, green, blue = numbers.tolist()
    return None if min(red, green, blue) < 0 else (red, green, blue)


def _part(values: dict[str, Vector], polytopes: int, load: ShapeLoader) -> BodyPart:
    shape, size = _index(values, "shape", len(SHAPES) + polytopes), values["size"]
    polytope = part_of(SHAPES[shape]).polytope if shape < len(SHAPES) else load(str(shape - len(SHAPES)))
    return check_part(
        BodyPart(polytope, size, values["at"], _frame(values["frame"]), _colour(values["colour"]))
    )


def _body(values: dict[str, Vector], parts: tuple[BodyPart, ...]) -> RigidBody:
    if not 0 < len(parts) <= MAX_PARTS:
        raise BadInputError(f"it has {len(parts)} rows in 'parts'. A body has 1 to {MAX_PARTS}.")
    return RigidBody(
        balanced(parts),
        values["at"],
        _frame(values["frame"]),
        values["velocity"],
        values["spin"],
        bool(values["fixed"][0]),
        10 ** float(values["log mass"][0]) / sum(part.measures.hypervolume for part in parts),
        float(values["friction"][0]),
        float(values["bounce"][0]),
        _colour(values["colour"]),
    )
