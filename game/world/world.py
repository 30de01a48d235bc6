"""A world: blocks, shapes, bodies, and how play begins there."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.space.axes import Cell, Matrix, Vector, cell_at
from game.space.frames import Pose
from game.world.blocks import GLOWS, HALF, SOLID, Block, Blocks, lookup
from game.world.halls.plan import HallPlan
from game.world.rigid import GRAVITY, RigidBody
from game.world.shapes import Shape
from game.world.sky import DAY, Sky

MAX_CELLS = 2**25  # counted with a margin of one cell all round
MAX_SIDE = 8192
MAX_SHAPES = 10_000
MAX_SPOTLIGHTS = 2


class Spotlight(NamedTuple):
    """A point of light whose shadows are traced for every pixel."""

    at: Vector
    power: tuple[float, float, float]  # red, green and blue, in linear light


@dataclass(eq=False)
class World:
    blocks: Blocks
    start: Vector | None = None  # the eye
    facing: Matrix = field(default_factory=lambda: np.eye(4))
    shapes: tuple[Shape, ...] = ()
    spotlights: tuple[Spotlight, ...] = ()
    room: int = 0  # in a maze, the cells along the side of a room
    halls: HallPlan | None = None  # in a maze of that style
    name: str = ""
    walk: bool = False  # whether play begins on foot
    dark: bool = False  # whether unlit places are too dark to see without the torch
    builder: Pose | None = None  # where its maker was when it was saved
    bodies: tuple[RigidBody, ...] = ()  # as they begin
    gravity: float = GRAVITY  # on bodies
    drag: float = 1.0  # a factor on their air and rolling resistance
    sky: Sky = DAY
    fittings: dict[str, Any] = field(default_factory=dict)  # its hint, signs and parts, as in a scene file
    warnings: tuple[str, ...] = ()  # about the file that it came from

    @property
    def needs_torch(self) -> bool:
        """Whether it is dark, with nothing to light it but perhaps its goal."""
        if not self.dark or self.spotlights:
            return False
        kinds = {
            *self.blocks[lookup(GLOWS, self.blocks)].tolist(),
            *(shape.material for shape in self.shapes),
        }
        return not any(GLOWS[kind] and kind != Block.GOAL for kind in kinds)

    def block(self, cell: Cell) -> Block:
        return Block(self.blocks[cell]) if self.holds(cell) else Block.AIR

    def holds(self, cell: Cell) -> bool:
        return all(0 <= index < side for index, side in zip(cell, self.blocks.shape, strict=True))

    def buries(self, eye: Vector) -> bool:
        """Whether there are whole blocks on every side of the eye, which may lie on a boundary."""
        corners = {cell_at(eye + shift) for shift in product((-1e-9, 0), repeat=4)}
        return all(SOLID[block] and not HALF[block] for block in map(self.block, corners))

    def find(self, block: Block) -> NDArray[np.int64]:
        """The cells that hold `block`, one to a row."""
        return np.transpose(np.unravel_index(np.flatnonzero(self.blocks == int(block)), self.blocks.shape))

    def shapes_near(self, point: Vector, distance: float) -> list[Shape]:
        if not self.shapes:
            return []
        centres, reaches = self.shape_bounds
        near = (np.abs(centres - point) <= reaches + distance).all(axis=1)
        return [self.shapes[index] for index in np.flatnonzero(near)]

    @cached_property
    def shape_bounds(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        centres = np.reshape([shape.centre for shape in self.shapes], (-1, 4))
        return centres, np.reshape([shape.reach for shape in self.shapes], (-1, 4))

    def extent(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The low and high corners of a box of cells that holds the blocks and all shapes."""
        centres, reaches = self.shape_bounds
        low = np.floor(centres - reaches).min(axis=0, initial=0)
        high = np.maximum(np.floor(centres + reaches).max(axis=0, initial=0) + 1, self.blocks.shape)
        return low.astype(np.int64), high.astype(np.int64)


def check_size(sides: Cell) -> None:
    cells = np.prod([side + 2 for side in sides], dtype=float)
    if max(sides) > MAX_SIDE or cells > MAX_CELLS:
        raise BadInputError(
            f"a world of {'x'.join(map(str, sides))} cells is too large. The limits are {MAX_SIDE} on a side "
            f"and {MAX_CELLS:,} in all, counting a margin of one cell."
        )
