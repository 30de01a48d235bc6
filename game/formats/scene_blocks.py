"""The [[fill]], [[solid]] and [[group]] tables of a scene file, with their copies and patterns."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np

from game.errors import BadInputError
from game.formats.scene_trees import cell_noise
from game.space.axes import Axis, Cell, Matrix, Vector
from game.world import scene_keys as keys
from game.world.blocks import MATERIALS, Block, Blocks
from game.world.scene import MAX_SIDE
from game.world.scene_keys import PLACE, SIZE, SceneKey, Values
from game.world.shapes import Box, Shape, Sphere

MAX_FILLS = 10_000
MAX_FILLED = 2**30  # cells, counting each as often as it is filled
MAX_SOLIDS = 2000
MAX_COPIES = 1000

T = TypeVar("T")


def _several(read: Callable[[object], T], depth: int = 0) -> Callable[[object], list[T]]:
    """One value or a list of them, where a value is itself a list if `depth` is 1."""

    def read_all(value: object) -> list[T]:
        listed = isinstance(value, list) and value and (not depth or isinstance(value[0], list))
        return [read(item) for item in value] if listed and isinstance(value, list) else [read(value)]

    return read_all


def _axes(value: object) -> tuple[Axis, ...]:
    letters = keys.line(value).upper().replace(" ", "")
    if not set(letters) <= set(Axis.__members__):
        raise BadInputError(f"'{letters.lower()}' is not a set of axes. Write it as \"xzw\".")
    return tuple(Axis[letter] for letter in sorted(set(letters)))


_CELL = keys.four(keys.number(0, MAX_SIDE, whole=True))
COPY_KEYS = {
    "copies": SceneKey(_several(keys.number(1, MAX_COPIES, whole=True)), []),
    "step": SceneKey(_several(PLACE, 1), []),
}
FILL_KEYS = COPY_KEYS | {
    "from": SceneKey(_CELL),
    "to": SceneKey(_CELL, None),
    "block": SceneKey(_several(_several(keys.one_of({block.label.lower(): block for block in Block})))),
    "pattern": SceneKey(_several(_axes), [(Axis.X, Axis.Z)]),
    "round": SceneKey(_axes, ()),
    "rough": SceneKey(keys.number(0, 1), 0.0),
}
SOLID_KEYS = COPY_KEYS | {
    "shape": SceneKey(keys.shape_among({"ball": Sphere, "box": Box})),
    "size": SceneKey(SIZE),
    "at": SceneKey(PLACE),
    "turn": SceneKey(keys.turn, np.eye(4)),
    "block": SceneKey(keys.one_of({block.label.lower(): block for block in MATERIALS}), Block.WALL),
}
TABLES = {"fill": keys.tables(MAX_FILLS), "solid": keys.tables(MAX_SOLIDS)}
GROUP_KEYS = COPY_KEYS | TABLES | {"at": SceneKey(_several(PLACE, 1), [np.zeros(4)])}
KEYS = TABLES | {"group": keys.tables(MAX_SOLIDS)}


@dataclass(frozen=True, eq=False)
class Fill:
    low: Vector
    high: Vector  # included
    blocks: list[list[Block]]  # a list for each slice along w, in turn
    patterns: list[tuple[Axis, ...]]  # likewise: the axes along which those blocks alternate
    round: tuple[Axis, ...]
    rough: float  # by how much of its squared radius a round fill's rim is ragged

    def paint(self, blocks: Blocks) -> None:
        region = blocks[tuple(map(slice, self.low.astype(int), self.high.astype(int) + 1))]
        places = np.indices(region.shape, sparse=True)
        radii = sum(((2 * places[axis] + 1) / region.shape[axis] - 1) ** 2 for axis in self.round)
        if self.rough and self.round:
            radii = radii + self.rough * cell_noise([places[axis] + self.low[axis] for axis in self.round])
        within = np.broadcast_to(radii <= 1, region.shape)
        period = math.lcm(len(self.blocks), len(self.patterns))
        for w in range(min(period, region.shape[Axis.W])):
            kinds, pattern = self.blocks[w % len(self.blocks)], self.patterns[w % len(self.patterns)]
            turns = sum(places[axis] for axis in pattern) % len(kinds) if len(kinds) > 1 else 0
            painted = np.broadcast_to(np.array(kinds, np.uint8)[turns], region.shape)
            np.copyto(
                region[..., w::period],
                painted[..., w::period],
                where=self.round == () or within[..., w::period],
            )


def read_layout(values: Values, size: Cell) -> tuple[list[Fill], list[Shape]]:
    """The scene's own fills and solids, and then those of its groups."""
    fills: list[Fill] = []
    solids: list[Shape] = []

    def add_fill(shifts: Matrix, fill: Values) -> None:
        for shift in _copies(fill, shifts, MAX_FILLS - len(fills)):
            fills.append(_fill(size, fill, shift))

    def add_solid(shifts: Matrix, solid: Values) -> None:
        shape = _solid(solid)
        for shift in _copies(solid, shifts, MAX_SOLIDS - len(solids)):
            solids.append(replace(shape, centre=shape.centre + shift))

    def add(tables: Values, shifts: Matrix, prefix: str = "") -> None:
        keys.each(f"{prefix}fill", tables["fill"], FILL_KEYS, partial(add_fill, shifts))
        keys.each(f"{prefix}solid", tables["solid"], SOLID_KEYS, partial(add_solid, shifts))

    add(values, np.zeros((1, 4)))
    keys.each(
        "group",
        values["group"],
        GROUP_KEYS,
        lambda group: add(group, _copies(group, np.array(group["at"]), MAX_FILLS), "group."),
    )
    if sum(np.prod(fill.high - fill.low + 1) for fill in fills) > MAX_FILLED:
        raise BadInputError(f"fill: they cover more than the limit of {MAX_FILLED:,} cells in all.")
    return fills, solids


def _copies(values: Values, shifts: Matrix, room: int) -> Matrix:
    if len(values["copies"]) != len(values["step"]):
        raise BadInputError("copies: give a step for each number, as in copies = 3 and step = [2, 0, 0, 0].")
    if len(shifts) * math.prod(values["copies"]) > room:
        raise BadInputError(
            f"with their copies, the limits are {MAX_FILLS:,} fills and {MAX_SOLIDS:,} solids."
        )
    for copies, step in zip(values["copies"], values["step"], strict=True):
        shifts = (shifts[:, None] + np.outer(np.arange(copies), step)).reshape(-1, 4)
    return shifts


def _fill(size: Cell, values: Values, shift: Vector) -> Fill:
    corners = {
        key: np.floor(values[key] + shift).astype(int) for key in ("from", "to") if values[key] is not None
    }
    for key, corner in corners.items():
        if (corner >= size).any() or (corner < 0).any():
            last = [side - 1 for side in size]
            raise BadInputError(f"{key}: {corner.tolist()} is outside the size. The last cell is {last}.")
    both = np.array(list(corners.values()))
    looks = (values[key] for key in ("block", "pattern", "round", "rough"))
    return Fill(both.min(axis=0), both.max(axis=0), *looks)


def _solid(values: Values) -> Shape:
    if values["shape"] is Box:
        return Box(values["at"], values["size"] / 2, values["block"], values["turn"])
    if np.ptp(values["size"]):
        raise BadInputError("size: only a box has four edges. Give one number, the diameter.")
    return Sphere(values["at"], float(values["size"][0]) / 2, values["block"])
