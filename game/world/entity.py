"""Entities: everything in a scene that is neither a block nor a fixed shape. The kinds are in `game.roam`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from game.space.axes import Vector
from game.world.reorientation import Reorientation
from game.world.rigid import RigidBody
from game.world.scene_keys import PLACE, Keys, SceneKey, Values, name

if TYPE_CHECKING:
    from game.world.scene import Scene

T = TypeVar("T")

TICKS_PER_SECOND = 60  # of the rules and the physics, whatever the frame rate
PART_KEYS = {"at": SceneKey(PLACE), "name": SceneKey(name, "")}


class Intrusion(NamedTuple):
    """How far a box is inside a solid entity."""

    depth: float
    normal: Vector  # a unit vector that leads out


class Entity:
    """A kind overrides what it needs. `context` is the run's `TickContext`, from the layer above."""

    at: Vector
    id = -1  # given by the `EntityList` that holds it
    trace_radius = 0.0  # of a ball round `at` outside which `raycast` never hits
    blocks_player = False  # whether the player's moves must ask `intrusion`

    def start(self, context: Any) -> None:
        """Called once, as it enters a run."""

    def stop(self, context: Any) -> None:
        """Called once, as `context.despawn` takes it out."""

    def before_physics(self, context: Any) -> None:
        """Called in each tick between the player's move and the bodies', for one that moves a fixed body."""

    def tick(self, context: Any) -> None:
        """Called sixty times a second, after the player and the bodies have moved."""

    def raycast(self, start: Vector, direction: Vector) -> tuple[float, Vector] | None:
        """The distance at which a ray enters it, which is 0 from inside, and the outward normal there."""
        return None

    def intrusion(self, low: list[float], high: list[float]) -> Intrusion | None:
        """How far an upright box is inside it."""
        return None

    def between_ticks(self, amount: float) -> Self:
        """The entity as it is to be drawn, this far from the last tick but one to the last."""
        return self


@dataclass(eq=False, kw_only=True)
class PlacedEntity(Entity):
    """An entity that scene files name. It has a field for each of its keys, and a run plays with a copy."""

    TABLE: ClassVar[str]  # as in [[door]]
    KEYS: ClassVar[Keys]
    MOST: ClassVar[int] = 64  # in one scene
    KINDS: ClassVar[list[type["PlacedEntity"]]] = []

    at: Vector

    def __init_subclass__(cls) -> None:
        if "TABLE" in vars(cls):
            cls.KINDS.append(cls)

    @classmethod
    def of(cls, values: Values) -> Self:
        return cls(**values)

    def check(self, scene: "Scene") -> None:
        """Raise `BadInputError` if it names something that the scene lacks."""

    def prepare(self, scene: "Scene") -> None:
        """Work out whatever depends on the rest of the scene. Only a copy that passes `check` is asked."""

    def reorient(self, turn: Reorientation) -> None:
        """Follow a turn of the whole scene. Copies share arrays, so replace them and change none."""
        self.at = turn.point(self.at)

    def solids(self) -> tuple[RigidBody, ...]:
        """The fixed bodies that belong to it, as they begin."""
        return ()


@dataclass(eq=False, kw_only=True)
class Part(PlacedEntity):
    """A piece of a chamber's mechanism. While it is `on` it gives the signal of its name."""

    name: str = ""
    on: bool = False

    @property
    def inputs(self) -> Mapping[str, tuple[str, ...]]:
        """The signals that it listens to, under the key that lists them."""
        return {key: getattr(self, key) for key in ("needs", "until") if key in self.KEYS}


def of_type(kind: type[T], entities: Iterable[object]) -> list[T]:
    return [entity for entity in entities if isinstance(entity, kind)]


class EntityList:
    """The entities of a run, in the order of adding. It may be changed while it is being iterated."""

    def __init__(self) -> None:
        self._by_id: dict[int, Entity] = {}
        self._ids = count()

    def __iter__(self) -> Iterator[Entity]:
        return (entity for entity in list(self._by_id.values()) if entity.id in self._by_id)

    def __contains__(self, entity: Entity) -> bool:
        return self._by_id.get(entity.id) is entity

    def add(self, entity: Entity) -> None:
        entity.id = next(self._ids)
        self._by_id[entity.id] = entity

    def remove(self, *entities: Entity) -> None:
        for entity in entities:
            del self._by_id[entity.id]
