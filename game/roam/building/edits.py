"""The commands that take no time: edits to the scene, and what the menus do to a run."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from game.space.axes import Matrix, Vector
from game.space.frames import Pose
from game.world.entity import PlacedEntity
from game.world.rigid import RigidBody
from game.world.stamps import UPRIGHT, CellBox, Lean, Stamp


@dataclass(frozen=True)
class Fill:
    """Write whatever of a stamp lies within the world."""

    stamp: Stamp
    select: CellBox | None = None  # the selection afterward, if it changes
    lean: Lean = UPRIGHT  # of the selection afterward
    joined: bool = False  # whether it is undone together with the step before


@dataclass(frozen=True)
class SetStart:
    eye: Vector | None
    facing: Matrix
    walk: bool


@dataclass(frozen=True)
class SetEntities:
    entities: tuple[PlacedEntity, ...]


@dataclass(frozen=True)
class PlaceBody:
    body: RigidBody
    pose: Pose | None  # None takes it away


class Undo:
    pass


class Redo:
    pass


@dataclass(frozen=True)
class TakeToy:
    """A new body arrives in the hand. With none, the one in hand is put away."""

    body: RigidBody | None


@dataclass(frozen=True)
class Reset:
    """Put the bodies and the parts as they began; with `restart`, the player and the clock too."""

    restart: bool = False


@dataclass(frozen=True)
class Help:
    """The player of a chamber has been given a hint, or has watched its solution."""

    MOST: ClassVar[int] = 99  # hints that are counted

    solution: bool = False


class Order:
    """A command that some kind of run adds, and carries out in its `_obey`."""


SceneEdit: TypeAlias = Fill | SetStart | SetEntities | PlaceBody | Undo | Redo
Edit: TypeAlias = SceneEdit | TakeToy | Reset | Help | Order
