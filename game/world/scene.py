"""A scene: blocks, shapes, bodies and entities, and how play begins there."""

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import BadInputError
from game.space.axes import Cell, Matrix, Vector, cell_at
from game.space.frames import Pose
from game.world.blocks import GLOWS, HALF, SOLID, Block, lookup
from game.world.entity import Part, PlacedEntity, of_type
from game.world.film_camera import FilmCamera
from game.world.flatland import Flatland
from game.world.grid import BlockGrid
from game.world.halls.plan import HallPlan
from game.world.intents import Intent
from game.world.rigid import GRAVITY, RigidBody
from game.world.shapes import Shape
from game.world.sky import DAY, Sky

MAX_CELLS = 2**25  # counted with a margin of one cell all round
MAX_SIDE = 8192
MAX_SHAPES = 10_000
MAX_SHAPE_CELLS = 2**25  # spanned by all shapes
MAX_GOALS = 4096  # blocks that are led to; any other still wins
MAX_SPOTLIGHTS = 2


class Spotlight(NamedTuple):
    """A point of light whose shadows are traced for every pixel."""

    at: Vector
    power: tuple[float, float, float]  # red, green and blue, in linear light


class Ability(Enum):
    """A move that a chamber may allow."""

    SLIDE = "slide"  # along the hidden direction
    TURN = "turn"  # into it, by quarters
    TILT = "tilt"  # into it, by any angle
    JUMP = "jump"
    FLY = "fly"
    CARRY = "carry"
    TWIST = "twist"  # what is carried
    THROW = "throw"


Abilities = frozenset[Ability]


class Ambience(Enum):
    GARDEN = "garden"
    CLOISTER = "cloister"
    WORKSHOP = "workshop"
    OBSERVATORY = "observatory"


@dataclass(frozen=True)
class Walkthrough:
    """A chamber's hints and proof."""

    clue: tuple[str, ...] = ()  # the hints in words, from the gentlest
    extra_clue: tuple[str, ...] = ()  # those for the harder prize
    discover: bool = False  # whether things leave no ghost until they have been found
    moral: str = ""  # said after the win
    flat: Flatland | None = None
    idea: Abilities = frozenset()  # without these it cannot be won
    solution: tuple[Intent, ...] = ()
    extra_solution: tuple[Intent, ...] = ()  # from the start to the harder prize
    false_start: tuple[Intent, ...] = ()  # the obvious plan, which can be carried out and does not win


@dataclass(eq=False)
class Scene:
    blocks: BlockGrid
    start: Vector | None = None  # the eye
    facing: Matrix = field(default_factory=lambda: np.eye(4))
    shapes: tuple[Shape, ...] = ()
    spotlights: tuple[Spotlight, ...] = ()
    bodies: tuple[RigidBody, ...] = ()  # as they begin
    entities: tuple[PlacedEntity, ...] = ()  # likewise: signs, and a chamber's parts
    room: int = 0  # in a maze, the cells along the side of a room
    halls: HallPlan | None = None  # in a maze of that style
    walk: bool = False  # whether play begins on foot
    cursor: bool = False  # whether play begins with the free cursor
    wade: bool = False  # whether the player goes through bodies, shoving them aside
    moves: Abilities | None = None  # None where the scene sets no limits
    gravity: float = GRAVITY  # on bodies
    drag: float = 1.0  # a factor on their air and rolling resistance
    sky: Sky = DAY
    country: float | None = None  # how far along the lake it stands, from 0 to 1; None for an empty horizon
    unfolds: bool = False  # whether a win shows its eight sides unfolding into a net
    hour: float | None = None  # the time of day, where the day goes by
    dark: bool = False  # whether unlit places are too dark to see without the torch
    sound: Ambience | None = None
    name: str = ""
    act: str = ""  # its tab in a list of chambers
    hint: str = ""
    walkthrough: Walkthrough = Walkthrough()
    camera: FilmCamera | None = None  # for films of it
    builder: Pose | None = None  # where its maker was when it was saved
    warnings: tuple[str, ...] = ()  # about the file that it came from

    @property
    def is_chamber(self) -> bool:
        return self.moves is not None or bool(of_type(Part, self.entities))

    @property
    def turns(self) -> bool:
        """Whether it has a gyro."""
        return any(entity.TABLE == "gyro" for entity in self.entities)

    @property
    def abilities(self) -> Abilities:
        """The moves that it allows as a chamber."""
        if self.moves is not None:
            return self.moves
        return frozenset(Ability) - {Ability.FLY} if self.walk else frozenset(Ability)

    @property
    def all_bodies(self) -> tuple[RigidBody, ...]:
        """The scene's own bodies, and then those of its entities, such as the leaves of doors."""
        return (*self.bodies, *(solid for entity in self.entities for solid in entity.solids()))

    @property
    def needs_torch(self) -> bool:
        """Whether it is dark, with nothing to light it but perhaps its goal."""
        if not self.dark or self.spotlights:
            return False
        blocks = self.blocks.read(self.blocks.bounds)
        kinds = {*blocks[lookup(GLOWS, blocks)].tolist(), *(shape.material for shape in self.shapes)}
        return not any(GLOWS[kind] and kind != Block.GOAL for kind in kinds)

    def goals(self) -> NDArray[np.float64]:
        """The centre of each goal block and each shape of that material, a row for each."""
        shapes = (shape.centre for shape in self.shapes if shape.material is Block.GOAL)
        return np.reshape([*self.blocks.find(Block.GOAL)[:MAX_GOALS] + 0.5, *shapes], (-1, 4))

    def buries(self, eye: Vector) -> bool:
        """Whether there are whole blocks on every side of the eye, which may lie on a boundary."""
        hair = max(1e-9, float(np.spacing(np.abs(eye).max())))
        corners = {cell_at(eye + shift) for shift in product((-hair, 0), repeat=4)}
        return all(SOLID[block] and not HALF[block] for block in map(self.blocks.get, corners))

    def shapes_near(self, point: Vector, distance: float | Vector) -> list[Shape]:
        """The shapes whose bounding boxes come within this distance along every axis."""
        if not self.shapes:
            return []
        centres, reaches = self.shape_bounds
        near = (np.abs(centres - point) <= reaches + distance).all(axis=1)
        return [self.shapes[index] for index in np.flatnonzero(near)]

    @cached_property
    def shape_bounds(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        centres = np.reshape([shape.centre for shape in self.shapes], (-1, 4))
        return centres, np.reshape([shape.reach for shape in self.shapes], (-1, 4))

    def extent(
        self, near: Vector | None = None, reach: float = 0.0
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The low and high corners of a box of cells that holds the blocks and all shapes.

        Of endless blocks it holds only those within `reach` of `near`, if that is given.
        """
        bounds = self.blocks.bounds if near is None else self.blocks.bounds_near(near, reach)
        centres, reaches = self.shape_bounds
        low = np.vstack([np.floor(centres - reaches), bounds.low]).min(axis=0)
        high = np.vstack([np.floor(centres + reaches) + 1, bounds.high]).max(axis=0)
        return low.astype(np.int64), high.astype(np.int64)


def check_size(sides: Cell) -> None:
    cells = np.prod([side + 2 for side in sides], dtype=float)
    if max(sides) > MAX_SIDE or cells > MAX_CELLS:
        raise BadInputError(
            f"a world of {'x'.join(map(str, sides))} cells is too large. The limits are {MAX_SIDE} on a side "
            f"and {MAX_CELLS:,} in all, counting a margin of one cell."
        )
